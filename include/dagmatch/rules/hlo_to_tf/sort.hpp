// sort and top_k. tf.TopKV2 is stable, and is TensorFlow's only sort. It has no
// place for NaN, so it is given integers.
#pragma once

#include "dagmatch/dialects/hlo.hpp"
#include "dagmatch/rules/hlo_to_tf/scalar_body.hpp"

namespace dagmatch::packs::hlo_to_tf {

/// Tells whether one value of a comparator is the same function of its left
/// elements as another is of its right ones.
class Mirror {
public:
  explicit Mirror(mlir::Block &comparator) : comparator(comparator) {}

  bool reflects(Value left, Value right) {
    auto [entry, isNew] = seen.try_emplace({left, right}, false);
    if (!isNew)
      return entry->second;
    bool holds = compare(left, right);
    return seen[{left, right}] = holds;
  }

private:
  bool compare(Value left, Value right) {
    bool isInside = left.getParentBlock() == &comparator ||
                    right.getParentBlock() == &comparator;
    if (!isInside && left == right)
      return true;
    mlir::Operation *first = left.getDefiningOp();
    mlir::Operation *second = right.getDefiningOp();
    if (!first || !second) {
      auto argument = llvm::dyn_cast<mlir::BlockArgument>(left);
      return argument && argument.getOwner() == &comparator &&
             argument.getArgNumber() % 2 == 0 &&
             right == comparator.getArgument(argument.getArgNumber() + 1);
    }
    bool areBothInside =
        first->getBlock() == &comparator && second->getBlock() == &comparator;
    if ((!areBothInside && liftedArity(first) != 0) ||
        first->getName() != second->getName() ||
        left.getType() != right.getType() ||
        first->getNumOperands() != second->getNumOperands() ||
        (!areBothInside && first->getNumOperands() != 0) ||
        first->getRawDictionaryAttrs() != second->getRawDictionaryAttrs() ||
        first->getPropertiesAsAttribute() != second->getPropertiesAsAttribute())
      return false;
    return llvm::all_of_zip(first->getOperands(), second->getOperands(),
                            [&](Value a, Value b) { return reflects(a, b); });
  }

  mlir::Block &comparator;
  llvm::DenseMap<std::pair<Value, Value>, bool> seen;
};

struct SortKey {
  /// In the comparator, as a function of the left elements.
  Value value;
  bool descends = false, isTotal = false;
};

struct Sorting {
  std::int64_t axis = 0;
  /// The most significant first.
  llvm::SmallVector<SortKey> keys;
};

/// What a compare op of a checked body compares by, if it is well-formed.
inline std::optional<Comparison> comparisonOf(mlir::Operation *op) {
  return readComparison(op, op->getOperand(0));
}

/// The key of `order`, if that is a strict comparison of one.
inline std::optional<SortKey> sortKeyOf(mlir::Operation *order,
                                        Mirror &mirror) {
  Value left = order->getOperand(0), right = order->getOperand(1);
  std::optional<Comparison> how = comparisonOf(order);
  if (!how || isIn(left, Complex) ||
      (how->tfOp != "tf.Less" && how->tfOp != "tf.Greater"))
    return std::nullopt;
  bool isGreater = how->tfOp == "tf.Greater";
  if (mirror.reflects(left, right))
    return SortKey{left, isGreater, how->isTotal};
  if (mirror.reflects(right, left))
    return SortKey{right, !isGreater, how->isTotal};
  return std::nullopt;
}

/// Whether `test` is the comparison `tfOp` in the same order as `order`.
inline bool comparesAlike(mlir::Operation *test, mlir::Operation *order,
                          llvm::StringRef tfOp) {
  std::optional<Comparison> how = comparisonOf(test);
  std::optional<Comparison> model = comparisonOf(order);
  return how && model && how->tfOp == tfOp && how->isTotal == model->isTotal;
}

/// Reads a lexicographic comparator. Empty if it is of another kind.
inline llvm::SmallVector<SortKey> readKeys(mlir::Block &comparator) {
  constexpr auto a = var<"a">;
  constexpr auto b = var<"b">;
  constexpr auto rest = var<"rest">;
  constexpr auto order = var<"order", mlir::Operation *>;
  constexpr auto tie = var<"tie", mlir::Operation *>;
  constexpr auto first = m_Compare(a, b).as(order);
  constexpr auto second = m_AnyOf(m_Compare(a, b), m_Compare(b, a)).as(tie);
  constexpr auto isEqual = [](mlir::Operation *tie, mlir::Operation *order) {
    return comparesAlike(tie, order, "tf.Equal");
  };
  constexpr auto isUnequal = [](mlir::Operation *tie, mlir::Operation *order) {
    return comparesAlike(tie, order, "tf.NotEqual");
  };
  constexpr auto step =
      m_AnyOf(m_Or(first, m_And(second, rest)).where(isEqual, tie, order),
              m_Select(second, rest, first).where(isEqual, tie, order),
              m_Select(second, first, rest).where(isUnequal, tie, order),
              m_Compare(_, _).as(order))
          .in(dialects::Hlo);

  Mirror mirror(comparator);
  llvm::SmallVector<SortKey> keys;
  for (Value value = comparator.back().getOperand(0); value;) {
    if (value.getParentBlock() != &comparator)
      return {};
    const auto match = step.match(value);
    auto key = match ? sortKeyOf(match[order], mirror) : std::nullopt;
    if (!key)
      return {};
    keys.push_back(*key);
    value = match[maybe(rest)].value_or(Value());
  }
  return keys;
}

inline Declinable<Sorting> readSort(mlir::Operation *op) {
  OpReader reader(op);
  if (elementsOf(op->getOperands()) != elementsOf(op->getResults()))
    return decline("it needs a result like each operand");
  Values all(op->getOperands());
  llvm::append_range(all, op->getResults());
  requireOneShape(reader, all);
  ElementTypes pairs;
  for (Value operand : op->getOperands())
    pairs.append(2, elementOf(operand));
  requireBody(reader, op->getRegion(0), pairs,
              mlir::IntegerType::get(op->getContext(), 1));
  Value x = all.front();
  std::int64_t axis =
      findAttr(op, "dimension") ? reader.integer<"dimension">() : -1;
  axis += axis < 0 ? rankOf(x) : 0;
  if (!reader.areAxes<"dimension">(axis, x) || !reader.verdict())
    return reader.verdict();
  reader.require(shapeOf(x)[axis] <= llvm::maxIntN(32),
                 "the shape is too large for TensorFlow");
  Sorting sort{axis, readKeys(op->getRegion(0).front())};
  reader.require(!sort.keys.empty(),
                 "its comparator is no strict comparison of one key after "
                 "another");
  return reader.give(sort);
}

/// Integers that descend where `x` is in the order of `key`.
inline Value rankingOf(Builder &b, Value x, const SortKey &key) {
  if (isIn(x, Bool))
    x = castTo(b, x, b.getI8Type());
  if (isIn(x, Float) && !key.isTotal) {
    Value zero = real(b, x, 0);
    x = select(b, test(b, "tf.Equal", x, zero), zero, x);
  }
  if (isIn(x, Float))
    x = totalOrderKey(b, x);
  return key.descends ? x : apply(b, "tf.Invert", x);
}

/// The `count` greatest along the last axis, and their positions.
inline mlir::Operation *topK(Builder &b, Value x, Value k, std::int64_t count) {
  Dims shape = join({shapeOf(x).drop_back(), count});
  mlir::OperationState state(b.getLoc(), "tf.TopKV2");
  state.addOperands({x, k});
  for (mlir::Type element : {elementOf(x), mlir::Type(b.getI32Type())})
    state.addTypes(mlir::RankedTensorType::get(shape, element));
  state.addAttribute("sorted", b.getBoolAttr(true));
  return static_cast<mlir::OpBuilder &>(b).create(state);
}

inline Value reorder(Builder &b, Value x, Value positions) {
  return gatherAlong(b, x, positions, rankOf(x) - 1, rankOf(x) - 1);
}

/// Sorts by the least significant key first.
inline Values emitSort(Builder &b, mlir::Operation *op, const Sorting &sort) {
  Values results(op->getOperands()), pairs;
  if (isEmpty(results.front()))
    return results;
  std::int64_t rank = rankOf(results.front());
  Dims order = join({otherAxes(rank, sort.axis), sort.axis});
  for (Value operand : op->getOperands())
    pairs.append(2, transpose(b, operand, order));
  LiftedBody lifted(b, op->getRegion(0), pairs);
  Value size = sizeAlong(b, pairs.front(), rank - 1, b.getI32Type());
  Value positions;
  for (const SortKey &key : llvm::reverse(sort.keys)) {
    Value ranking = rankingOf(b, lifted(key.value), key);
    if (positions)
      ranking = reorder(b, ranking, positions);
    Value next = topK(b, ranking, size, shapeOf(ranking).back())->getResult(1);
    positions = positions ? reorder(b, positions, next) : next;
  }
  // For a result with no use, any value of its type will do.
  for (auto [i, result] : llvm::enumerate(results))
    if (!op->getResult(i).use_empty())
      result = transpose(b, reorder(b, pairs[2 * i], positions),
                         sortingOrder(order));
  return results;
}

inline Declinable<std::int64_t> readTopK(mlir::Operation *op, Value x) {
  OpReader reader(op);
  if (op->getNumResults() != 2 || reader.shape(x).empty())
    return decline("it needs an operand of some rank, and two results");
  std::int64_t k = reader.integer<"k">(), size = shapeOf(x).back();
  reader.require(0 <= k && (k <= size || size == dynamicSize) &&
                     llvm::isInt<32>(std::max(k, size)),
                 "k is out of range");
  // Only MHLO's op has the attribute.
  reader.require(!findAttr(op, "largest") ||
                     findAttr(op, "largest") ==
                         mlir::BoolAttr::get(op->getContext(), true),
                 "TensorFlow finds only the largest elements");
  requireOneShape(reader, op->getResults());
  reader.requireResultShape(join({shapeOf(x).drop_back(), k}));
  reader.require(isIn(x, Bool | Integer | Float) &&
                     elementOf(reader.result()) == elementOf(x) &&
                     elementOf(op->getResult(1)).isSignlessInteger(32),
                 "it is not defined on this element type");
  return reader.give(k);
}

/// Floats rank in their total order, with NaN beyond the infinities.
inline Values emitTopK(Builder &b, mlir::Operation *, Value x, std::int64_t k) {
  Value ranking = rankingOf(b, x, {{}, /*descends=*/true, /*isTotal=*/true});
  Values results(
      topK(b, ranking, integers(b, b.getI32Type(), k, {}), k)->getResults());
  if (isIn(x, Float))
    results[0] = reorder(b, x, results[1]);
  return results;
}

} // namespace dagmatch::packs::hlo_to_tf
