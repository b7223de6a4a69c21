// A piece of IR in the shape of a pattern.
#pragma once

#include "dagmatch/detail/check/build/open_constant.hpp"

namespace dagmatch::check::detail {

/// A block with one argument for each free value of a pattern. Its last op uses
/// the root.
struct Instance {
  mlir::Block &block() const { return holder.get()->getRegion(0).front(); }

  void pickConstants(Choices &choices, LandmarkCache &landmarks,
                     bool mayBeDense = true) const {
    std::vector<Element> nearby = literals;
    // A related constant is picked after the one that it is related to.
    for (const bool isRelated : {false, true})
      for (const OpenConstant &constant : constants)
        if (isRelated == bool(constant.other)) {
          const std::vector<Element> values =
              constant.pick(choices, landmarks, nearby, mayBeDense);
          constant.set(values);
          nearby.push_back(values[0]);
        }
  }

  bool hasSampledConstant() const {
    return !llvm::all_of(constants, std::mem_fn(&OpenConstant::isEnumerated));
  }

  /// Calls `visit` with each free value that a lambda can reach made a
  /// constant, or made another such value, and then puts it back.
  void forEachProbe(llvm::function_ref<void()> visit) const {
    const auto tryAs = [&](mlir::Value free, mlir::Value stand) {
      const auto uses =
          llvm::to_vector(llvm::make_pointer_range(free.getUses()));
      free.replaceAllUsesWith(stand);
      visit();
      for (mlir::OpOperand *use : uses)
        use->set(free);
    };
    for (auto [i, free] : llvm::enumerate(probed)) {
      const ElementType type = *ElementType::of(free.getType());
      for (const double number : {0, 1, -1, 2}) {
        if (type.isComplex())
          break;
        auto builder = mlir::OpBuilder::atBlockBegin(&block());
        const mlir::Value constant = createConstant(
            builder, constantRow, free.getType(), fromDouble(type, number));
        tryAs(free, constant);
        constant.getDefiningOp()->erase();
      }
      for (const mlir::Value other : llvm::ArrayRef(probed).take_front(i))
        if (other.getType() == free.getType())
          tryAs(free, other);
    }
  }

  DetachedOp holder;
  /// Null if these choices give no valid IR.
  mlir::Operation *root = nullptr;
  std::vector<std::string> argumentNames;
  /// Each is 1 until it is set.
  std::vector<OpenConstant> constants;
  /// The numbers that the pattern and its guards spell out.
  std::vector<Element> literals;
  /// The value that each capture stands for, or whose type it does.
  std::map<std::string, mlir::Value> captures;
  /// The guards and negations that a match of this form has passed, but for the
  /// negations on open constants.
  std::vector<const Syntax *> tests;
  std::set<Alternative> alternatives;
  Coverage coverage;
  /// Whether the ops by meaning have their unsigned forms.
  bool isUnsigned = false;
  /// Its shapes are one of all within the bounds, or its ops move elements.
  bool shapesMatter = false;
  /// The free values that a lambda can reach, and how to make one a constant.
  std::vector<mlir::Value> probed;
  Row constantRow;
  Rows rows;
};

} // namespace dagmatch::check::detail
