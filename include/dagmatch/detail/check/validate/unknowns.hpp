// The variables of a claim about two functions: their arguments, and whatever
// comes from an op that has no semantics.
#pragma once

#include "dagmatch/detail/check/decide/refinement.hpp"

namespace dagmatch::check::detail {

/// How the values of two functions become terms.
struct Modelling {
  /// Otherwise one element stands for all of its tensor, of any size. That
  /// holds only through elementwise ops, so the others have no semantics.
  bool hasWholeTensors = false;
  /// A function such as `sin` of a constant may come out as another libm has
  /// it.
  bool allowsOtherLibm = false;
  /// Each call and loop ends. A counterexample then holds, and a proof does
  /// not.
  bool eventsReturn = false;
  bool hasPoison = true;
  unsigned indexWidth = 64;
};

class Unknowns {
public:
  enum class Origin : std::uint8_t {
    /// Only this can take any value, so that a counterexample may rest on it.
    Argument,
    /// Whether an event returns.
    Return,
    /// What an event gives or decides, such as the number that a load reads.
    Event,
    /// What has no value that is worth showing.
    Opaque
  };

  struct Entry {
    /// The name of an argument, or else of what has no semantics.
    std::string name;
    Origin origin;
    Tensor tensor;
    std::vector<Refinement::Input> inputs;
  };

  Unknowns(Graph &graph, const Modelling &modelling)
      : graph(graph), modelling(modelling) {}

  /// Nothing for a value that is only a token, such as a memref. All that is
  /// known of two tokens is whether they are equal.
  std::optional<Shape> shapeFor(mlir::Type type) const {
    constexpr std::int64_t mostWholeElements = 256;
    auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
    if (!ElementType::of(type) ||
        (shaped && !llvm::isa<mlir::VectorType, mlir::RankedTensorType>(type)))
      return std::nullopt;
    if (!shaped)
      return Shape();
    auto vector = llvm::dyn_cast<mlir::VectorType>(type);
    bool isSmall = !vector || !vector.isScalable();
    Shape shape;
    std::int64_t count = 1;
    for (const std::int64_t size : shaped.getShape()) {
      isSmall &= size >= 0 && size <= mostWholeElements / count;
      // With one element for all, a size tells only whether it is 1.
      shape.push_back(size < 0 ? 2 : size);
      if (size == 0 || llvm::MulOverflow(count, shape.back(), count))
        return std::nullopt;
    }
    return isSmall || !modelling.hasWholeTensors ? std::optional(shape)
                                                 : std::nullopt;
  }

  Tensor value(mlir::Type type, std::string name, Origin origin) {
    const std::optional<Shape> shape = shapeFor(type);
    if (!shape && origin != Origin::Argument)
      origin = Origin::Opaque;
    return add(shape ? *ElementType::of(type, modelling.indexWidth)
                     : integerType(64, true),
               shape.value_or(Shape()), shape && modelling.hasPoison,
               std::move(name), origin);
  }

  Term truth(std::string name, Origin origin = Origin::Event) {
    if (origin == Origin::Return && modelling.eventsReturn)
      return Term::constant(graph, true);
    return add(truthType, {}, false, std::move(name), origin).lane(0).value;
  }

  /// Those on which some of `nodes` depend.
  std::vector<const Entry *> under(llvm::ArrayRef<Node *> nodes) const {
    const llvm::DenseSet<Node *> used(nodes.begin(), nodes.end());
    std::vector<const Entry *> found;
    for (const Entry &entry : entries)
      if (llvm::any_of(entry.inputs, [&](const Refinement::Input &input) {
            return used.contains(input.bits) || used.contains(input.poison);
          }))
        found.push_back(&entry);
    return found;
  }

  Graph &graph;
  const Modelling modelling;

private:
  Tensor add(ElementType type, const Shape &shape, bool mayBePoison,
             std::string name, Origin origin) {
    Entry &entry =
        entries.emplace_back(Entry{std::move(name), origin, {shape, {}}, {}});
    for (std::int64_t left = modelling.hasWholeTensors ? sizeOf(shape) : 1;
         left > 0; --left) {
      const Term bits = Term::variable(graph, type.width),
                 isPoison = Term::variable(graph, 1);
      entry.inputs.push_back({type, bits.node, isPoison.node});
      entry.tensor.lanes.push_back(
          {bits.as(type), mayBePoison ? isPoison : bits.truth(false)});
    }
    return entry.tensor;
  }

  std::deque<Entry> entries;
};

using Origin = Unknowns::Origin;
using Tensors = std::vector<Tensor>;

inline Tensor select(Term condition, const Tensor &a, const Tensor &b) {
  Tensor result{a.shape, {}};
  for (std::size_t i = 0; i < std::max(a.lanes.size(), b.lanes.size()); ++i)
    result.lanes.push_back(
        {select(condition, a.lane(i).value, b.lane(i).value),
         select(condition, a.lane(i).poison, b.lane(i).poison)});
  return result;
}

/// Equal for tensors that are computed in the same way.
inline std::vector<Node *> nodesOf(llvm::ArrayRef<Tensor> tensors) {
  std::vector<Node *> nodes;
  for (const Tensor &tensor : tensors) {
    for (const Lane &lane : tensor.lanes)
      nodes.insert(nodes.end(), {lane.value.node, lane.poison.node});
    nodes.push_back(nullptr);
  }
  return nodes;
}

} // namespace dagmatch::check::detail
