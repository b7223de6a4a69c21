// A constant whose value a pattern leaves open, and the values to try for it.
#pragma once

#include "dagmatch/detail/check/build/inputs.hpp"
#include "dagmatch/detail/check/build/landmarks.hpp"
#include "dagmatch/detail/check/build/op_factory.hpp"
#include "dagmatch/detail/check/encode/program.hpp"

namespace dagmatch::check::detail {

/// One for a splat, and none if `op` is no constant.
inline std::vector<Element> elementsOf(mlir::Operation *op) {
  if (!op || op->getNumOperands() || op->getNumResults() != 1)
    return {};
  return elementsOf(
      findAttr(op, valueNameOf(op)),
      ElementType::of(op->getResult(0).getType()).value_or(ElementType()));
}

struct OpenConstant {
  std::string name;
  mlir::Operation *op = nullptr;
  /// The captures and tests that stand for it.
  std::vector<const Syntax *> mentions = {};
  /// The constant that it must be related to, if any.
  mlir::Value other = nullptr;
  /// All that its elements can be, if those are few.
  std::vector<Element> options = {};
  /// How many of its elements can differ.
  std::size_t lanes = 1;
  bool isReachedByLambda = false;

  ElementType type() const {
    return *ElementType::of(op->getResult(0).getType());
  }

  void set(llvm::ArrayRef<Element> values) const {
    storeAttr(op, valueNameOf(op),
              attributeOf(op->getResult(0).getType(), values));
  }

  std::string text() const {
    std::vector<std::string> parts;
    for (const Element &element : elementsOf(op))
      parts.push_back(toString(element));
    return parts.size() == 1 ? parts[0] : "[" + llvm::join(parts, ", ") + "]";
  }

  /// Whether `pick` can give every value that a match could hold.
  bool isEnumerated() const {
    return lanes == 1 && (type().width <= 8 || !options.empty());
  }

  /// `nearby` are the other numbers of the rule.
  std::vector<Element> pick(Choices &choices, LandmarkCache &landmarks,
                            llvm::ArrayRef<Element> nearby,
                            bool mayBeDense) const {
    const Element first = pickOne(choices, landmarks, nearby);
    if (lanes == 1 || !mayBeDense || choices.choose(2) == 0)
      return {first};
    // Two values, laid out so that the first, second or last element stands
    // out.
    const Element second = pickOne(choices, landmarks, nearby);
    const std::size_t odd =
        choices.pick(std::array<std::size_t, 3>{0, 1, lanes - 1});
    std::vector<Element> values(lanes, odd == 0 ? second : first);
    values[odd] = odd == 0 ? first : second;
    return values;
  }

private:
  Element pickOne(Choices &choices, LandmarkCache &landmarks,
                  llvm::ArrayRef<Element> nearby) const {
    const ElementType element = type();
    if (!options.empty())
      return choices.pick(options);
    // Each kind gets an equal share, however many values it has.
    std::vector<std::vector<Element>> kinds = {other ? relatives()
                                                     : edgeValues(element)};
    if (element.width <= 8) {
      std::vector<Element> &rest = kinds.emplace_back();
      for (unsigned bits = 0; bits < 1U << element.width; ++bits)
        if (llvm::none_of(kinds[0], [&](const Element &known) {
              return known.bits == bits;
            }))
          rest.emplace_back(llvm::APInt(element.width, bits), element);
    } else if (other) {
      kinds.push_back(edgeValues(element));
    } else {
      kinds.push_back(Landmarks::near(nearby, element));
      // Amounts to shift by, and widths.
      std::vector<Element> &small = kinds.emplace_back();
      for (unsigned n = 0; n <= element.width; ++n)
        small.push_back(fromDouble(element, n));
    }
    std::erase_if(kinds, std::mem_fn(&std::vector<Element>::empty));
    const std::size_t kind =
        choices.choose(kinds.size() + (element.width > 8 && !other));
    return kind < kinds.size() ? choices.pick(kinds[kind])
                               : choices.pick(landmarks.of(element));
  }

  /// What a relation most often asks for.
  std::vector<Element> relatives() const {
    const ElementType element = type();
    std::vector<Element> values;
    const auto add = [&](const Element &value) {
      if (llvm::none_of(values, [&](const Element &known) {
            return known.bits == value.bits;
          }))
        values.push_back(value);
    };
    const std::vector<Element> of = elementsOf(other.getDefiningOp());
    const bool isAlike = !of.empty() && of[0].type == element;
    if (isAlike && Parameter<double>::accepts(element))
      add(fromDouble(element, 1 / Parameter<double>::read(of[0])));
    for (const double number : {0.0, 1.0, -1.0, -0.0})
      add(fromDouble(element, number));
    if (isAlike)
      for (const Element &each : Landmarks::near(of[0], element))
        add(each);
    return values;
  }
};

} // namespace dagmatch::check::detail
