// The regions of reduce, scatter, sort and the like, which compute on scalars.
// To *lift* one is to build its ops again on whole tensors. They stay HLO ops,
// which the elementwise rules then map.
#pragma once

#include "dagmatch/rules/hlo_to_tf/elementwise_checks.hpp"
#include "dagmatch/rules/hlo_to_tf/reduce.hpp"
#include "dagmatch/rules/hlo_to_tf/tf_sizes.hpp"

namespace dagmatch::packs::hlo_to_tf {

using ElementTypes = llvm::SmallVector<mlir::Type>;

inline ElementTypes elementsOf(mlir::ValueRange values) {
  return llvm::map_to_vector<6>(values, elementOf);
}

/// Bounds the recursion over a body.
inline constexpr std::size_t maxBodyOps = 512;

/// On scalars these give their operand.
inline bool onlyReshapes(mlir::Operation *op) {
  return llvm::is_contained({"broadcast_in_dim", "reshape"},
                            op->getName().stripDialect());
}

/// How many operands an op that can be lifted takes, and -1 for any other.
inline int liftedArity(mlir::Operation *op) {
  auto isOneOf = [&](std::initializer_list<llvm::StringRef> names) {
    return llvm::is_contained(names, op->getName().stripDialect());
  };
  if (!isHlo(op) || op->getNumResults() != 1 || op->getNumRegions() != 0)
    return -1;
  if (isOneOf({"constant"}))
    return 0;
  if (onlyReshapes(op) || isOneOf({"abs",
                                   "bitcast_convert",
                                   "ceil",
                                   "convert",
                                   "cosine",
                                   "exponential",
                                   "exponential_minus_one",
                                   "floor",
                                   "imag",
                                   "is_finite",
                                   "log",
                                   "log_plus_one",
                                   "logistic",
                                   "negate",
                                   "not",
                                   "real",
                                   "rsqrt",
                                   "sign",
                                   "sine",
                                   "sqrt",
                                   "square",
                                   "tanh"}))
    return 1;
  if (isOneOf({"add", "and", "atan2", "compare", "complex", "divide", "maximum",
               "minimum", "multiply", "or", "power", "remainder", "shift_left",
               "shift_right_arithmetic", "shift_right_logical", "subtract",
               "xor"}))
    return 2;
  return isOneOf({"clamp", "select"}) ? 3 : -1;
}

inline bool isTfScalar(Value value) {
  return isTfTensor(value.getType()) && isScalar(value);
}

/// Checks that `body` can be lifted, and has these arguments and results.
inline bool requireBody(OpReader &reader, mlir::Region &body,
                        llvm::ArrayRef<mlir::Type> arguments,
                        llvm::ArrayRef<mlir::Type> results) {
  if (!reader.require(body.hasOneBlock() && !body.front().empty() &&
                          isHlo(&body.front().back()) &&
                          body.front().back().getName().stripDialect() ==
                              "return",
                      "its body must be one block that ends in a return") ||
      !reader.require(llvm::hasNItemsOrLess(body.front(), maxBodyOps),
                      "its body has too many ops"))
    return false;
  mlir::Block &block = body.front();
  auto areScalarsOf = [](mlir::ValueRange values,
                         llvm::ArrayRef<mlir::Type> elements) {
    return llvm::all_of(values, isTfScalar) &&
           llvm::equal(elementsOf(values), elements);
  };
  reader.require(areScalarsOf(block.getArguments(), arguments) &&
                     areScalarsOf(block.back().getOperands(), results),
                 "its body takes or gives other types than it must");
  for (mlir::Operation &op : block) {
    for (Value operand : op.getOperands()) {
      mlir::Operation *source = operand.getDefiningOp();
      reader.require(!source || (source->getBlock() == &block
                                     ? source->isBeforeInBlock(&op)
                                     : source != body.getParentOp()),
                     "its body uses a value before its definition");
    }
    if (&op != &block.back())
      reader.require(liftedArity(&op) == int(op.getNumOperands()) &&
                         llvm::all_of(op.getOperands(), isTfScalar) &&
                         isTfScalar(op.getResult(0)) &&
                         (!onlyReshapes(&op) || op.getOperand(0).getType() ==
                                                    op.getResult(0).getType()),
                     "its body holds an op that is not elementwise on scalars");
  }
  reader.requireKernelRank<"tf.SelectV2">(rankOf(reader.result()),
                                          maxSelectRank);
  return bool(reader.verdict());
}

/// Checks a body that combines two sets of the results' elements into one. It
/// may work in wider types than `inputs` have.
inline bool requireCombiner(OpReader &reader, mlir::Region &body,
                            mlir::ValueRange inputs) {
  ElementTypes results = elementsOf(body.getParentOp()->getResults());
  for (auto [input, result] : llvm::zip(inputs, results)) {
    bool isSameKind = false;
    for (Types kind : {Bool, Integer, Float, Complex})
      isSameKind |= isIn(input, kind) && isIn(result, kind);
    reader.require(isSameKind && widthOf(elementOf(input)) <= widthOf(result),
                   "the result's type cannot hold the operand's elements");
  }
  ElementTypes arguments = results;
  arguments.append(results);
  return requireBody(reader, body, arguments, results);
}

/// The one op of a body of two arguments, if it takes those in this
/// order, or in any where that does not matter. Null otherwise.
inline mlir::Operation *soleOpOf(mlir::Region &body) {
  if (!body.hasOneBlock() || body.front().empty())
    return nullptr;
  mlir::Block &block = body.front();
  mlir::Operation *op = &block.front();
  if (block.getNumArguments() != 2 || op->getNumResults() != 1 ||
      op->getNextNode() != &block.back() ||
      !llvm::equal(op->getResults(), block.back().getOperands()))
    return nullptr;
  bool commutes = llvm::is_contained(
      {"add", "and", "maximum", "minimum", "multiply", "or", "xor"},
      op->getName().stripDialect());
  return llvm::equal(op->getOperands(), block.getArguments()) ||
                 (commutes && llvm::equal(op->getOperands(),
                                          llvm::reverse(block.getArguments())))
             ? op
             : nullptr;
}

/// The name of that op without its dialect, if it is defined on the body's
/// type. Empty otherwise.
inline llvm::StringRef soleOpName(mlir::Region &body) {
  mlir::Operation *op = soleOpOf(body);
  if (!op)
    return {};
  llvm::StringRef name = op->getName().stripDialect();
  Types types = llvm::is_contained({"and", "or", "xor"}, name) ? Bool | Integer
                : name == "subtract"                           ? Numeric
                                                               : AnyType;
  return isIn(op->getResult(0), types) ? name : llvm::StringRef();
}

/// Whether the scalar `known` changes nothing under `combiner`.
inline bool isIdentity(const Known &known, Combiner combiner) {
  if (!known)
    return false;
  mlir::Type element = elementOf(known->value());
  if (!isIn(element, Complex))
    return known->splat() == identityOf(combiner, element);
  auto dense = llvm::dyn_cast<mlir::DenseElementsAttr>(known->attribute());
  if (!dense || !dense.isSplat() || dense.getElementType() != element ||
      (combiner != Combiner::Add && combiner != Combiner::Multiply))
    return false;
  auto number = dense.getSplatValue<std::complex<llvm::APFloat>>();
  return number.imag().isPosZero() &&
         number.real().isExactlyValue(combiner == Combiner::Multiply);
}

/// The values of a checked body on tensors of one shape, built on demand.
class LiftedBody {
public:
  LiftedBody(Builder &b, mlir::Region &body, mlir::ValueRange arguments)
      : b(b), block(body.front()), model(arguments.front()) {
    for (auto [scalar, tensor] : llvm::zip(block.getArguments(), arguments))
      lifted[scalar] = tensor;
  }

  Value operator()(Value scalar) {
    if (Value known = lifted.lookup(scalar))
      return known;
    Value tensor = lift(scalar);
    return lifted[scalar] = tensor;
  }

  Values results() {
    Values tensors;
    for (Value scalar : block.back().getOperands())
      tensors.push_back((*this)(scalar));
    return tensors;
  }

private:
  Value lift(Value scalar) {
    if (scalar.getParentBlock() != &block)
      return spread(scalar);
    mlir::Operation *op = scalar.getDefiningOp();
    if (onlyReshapes(op))
      return (*this)(op->getOperand(0));
    mlir::OperationState state(b.getLoc(), op->getName());
    state.attributes = op->getRawDictionaryAttrs();
    state.propertiesAttr = op->getPropertiesAsAttribute();
    for (Value operand : op->getOperands())
      state.addOperands((*this)(operand));
    bool isConstant = state.operands.empty();
    state.addTypes(isConstant ? scalar.getType() : tensorLike(scalar));
    Value value = static_cast<mlir::OpBuilder &>(b).create(state)->getResult(0);
    return isConstant ? spread(value) : value;
  }

  /// HLO's broadcast where it can, since that is dropped if it is needless.
  Value spread(Value scalar) {
    if (rankOf(model) == 0 || !isStatic(shapeOf(model)))
      return spreadLike(b, scalar, model);
    llvm::StringRef dialect = block.back().getName().getDialectNamespace();
    return build(
        b, (dialect + ".broadcast_in_dim").str(), scalar, tensorLike(scalar),
        b.getNamedAttr("broadcast_dimensions", b.getDenseI64ArrayAttr({})));
  }

  mlir::Type tensorLike(Value scalar) const {
    return mlir::RankedTensorType::get(shapeOf(model), elementOf(scalar));
  }

  Builder &b;
  mlir::Block &block;
  Value model;
  llvm::SmallDenseMap<Value, Value> lifted;
};

/// What a checked combiner gives for each element of these tensors.
inline Values combine(Builder &b, mlir::Region &body, mlir::ValueRange old,
                      mlir::ValueRange next) {
  Values arguments(old);
  llvm::append_range(arguments, next);
  return LiftedBody(b, body, arguments).results();
}

/// Casts each of `values` to the element type of its result of `op`.
inline Values promote(Builder &b, mlir::Operation *op,
                      mlir::ValueRange values) {
  Values promoted;
  for (auto [value, result] : llvm::zip(values, op->getResults()))
    promoted.push_back(castTo(b, value, elementOf(result)));
  return promoted;
}

/// Checks that `values` are ranked and may have one shape.
inline void requireOneShape(OpReader &reader, mlir::ValueRange values) {
  for (Value value : values)
    reader.requireRanked(value);
  reader.require(
      mlir::succeeded(mlir::verifyCompatibleShapes(values.getTypes())),
      "its operands or results differ in shape");
}

/// Checks the operands of a reduce or reduce_window, inputs and then initial
/// values, and its body.
inline bool requireReducer(OpReader &reader, mlir::Operation *op) {
  unsigned count = op->getNumResults();
  if (!reader.require(op->getNumOperands() == 2 * count,
                      "it needs an input and an initial value for each result"))
    return false;
  mlir::ValueRange inputs = op->getOperands().take_front(count);
  requireOneShape(reader, inputs);
  requireOneShape(reader, op->getResults());
  for (auto [input, init] :
       llvm::zip(inputs, op->getOperands().drop_front(count)))
    reader.require(isScalar(init) && elementOf(init) == elementOf(input),
                   "the initial value must be a scalar of the operand's type");
  return requireCombiner(reader, op->getRegion(0), inputs);
}

} // namespace dagmatch::packs::hlo_to_tf
