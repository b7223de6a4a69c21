// Turns a block of IR into terms.
#pragma once

#include "dagmatch/detail/check/encode/step.hpp"
#include "dagmatch/detail/check/encode/validity.hpp"

#include <mlir/IR/Block.h>

namespace dagmatch::check::detail {

/// With more elements than this, a tensor is too large to evaluate whole.
inline constexpr std::int64_t maxElements = 4096;

/// What a block computes. It keeps no reference to the IR.
struct Program {
  /// The operands of its last op.
  std::vector<Tensor> outputs;
  /// Where the whole program has no meaning.
  Term undefined;
  /// What the guards of its rule state. It is undefined elsewhere.
  Term precondition;
  /// Why there are no outputs, if there are none.
  std::string problem;
  /// The problem is a fault of the IR, and not a gap in the semantics.
  bool isIllFormed = false;

  std::vector<Element> constants;
  /// The fast-math flags that some op has.
  unsigned fastMath = 0;
  /// How many ops round, and how many of those have `reassoc`.
  unsigned rounding = 0, reassociating = 0;
  /// It has a sum or product whose order is not specified.
  bool regroups = false;
  /// It has a function such as `exp` with `afn`.
  bool approximates = false;
};

/// Terms to take for some constant ops, in place of their elements. A single
/// one stands for all.
using Symbols = llvm::DenseMap<mlir::Operation *, std::vector<Term>>;

/// Null for a value that cannot be computed.
using TensorOf = llvm::function_ref<const Tensor *(mlir::Value)>;

/// What may be assumed of the values of a block, on a target whose `index` has
/// the given width.
using Precondition = std::function<Term(Graph &, TensorOf, unsigned)>;

/// The elements of an integer or float constant. A splat has one.
inline std::vector<Element> elementsOf(mlir::Attribute value,
                                       ElementType type) {
  llvm::SmallVector<mlir::Attribute> parts = {value};
  if (auto dense = llvm::dyn_cast_if_present<mlir::DenseElementsAttr>(value);
      dense && !dense.empty() &&
      dense.size() <= (dense.isSplat() ? INT64_MAX : maxElements))
    parts.assign(dense.value_begin<mlir::Attribute>(),
                 dense.value_begin<mlir::Attribute>() +
                     (dense.isSplat() ? 1 : dense.size()));
  std::vector<Element> elements;
  for (mlir::Attribute part : parts) {
    if (auto integer = llvm::dyn_cast_if_present<mlir::IntegerAttr>(part))
      elements.emplace_back(integer.getValue(), type);
    else if (auto real = llvm::dyn_cast_if_present<mlir::FloatAttr>(part))
      elements.emplace_back(real.getValue().bitcastToAPInt(), type);
    if (elements.empty() || elements.back().bits.getBitWidth() != type.width)
      return {};
  }
  return elements;
}

class Encoder {
public:
  Encoder(Graph &graph, const Semantics &semantics, const Symbols &symbols,
          unsigned indexWidth, bool isPattern)
      : graph(graph), semantics(semantics), symbols(symbols),
        indexWidth(indexWidth), isPattern(isPattern) {
    program.undefined = Term::constant(graph, false);
  }

  Program encode(mlir::Block &block, llvm::ArrayRef<Tensor> arguments,
                 const Precondition &precondition = nullptr) && {
    program.outputs = run(block, arguments);
    if (precondition) {
      const auto tensorOf = [&](mlir::Value value) {
        const auto slot = slots.find(value);
        return slot != slots.end() && slot->second.tensor
                   ? &*slot->second.tensor
                   : nullptr;
      };
      program.precondition = precondition(graph, tensorOf, indexWidth);
      program.undefined = program.undefined || !program.precondition;
    }
    return std::move(program);
  }

  /// One op by itself. The outputs are its results.
  Program encode(mlir::Operation *op, llvm::ArrayRef<Tensor> operands) && {
    for (auto [operand, tensor] : llvm::zip_equal(op->getOperands(), operands))
      slots[operand] = {tensor, ""};
    for (mlir::OpResult result : op->getResults())
      add(result);
    program.outputs = outputsOf(op->getResults());
    return std::move(program);
  }

private:
  using Role = Semantics::Role;

  /// A value that cannot be computed matters only if an output depends on it.
  struct Slot {
    MaybeTensor tensor;
    std::string whyUnknown = "a value is used outside its scope";
  };

  std::vector<Tensor> run(mlir::Block &block,
                          llvm::ArrayRef<Tensor> arguments) {
    for (auto [argument, tensor] :
         llvm::zip_equal(block.getArguments(), arguments))
      slots[argument] = {tensor, ""};
    for (mlir::Operation &op : llvm::drop_end(block))
      for (mlir::OpResult result : op.getResults())
        add(result);
    return outputsOf(block.back().getOperands());
  }

  std::vector<Tensor> outputsOf(mlir::ValueRange values) {
    std::vector<Tensor> outputs;
    for (mlir::Value output : values) {
      const Slot &slot = slots[output];
      if (slot.tensor)
        outputs.push_back(*slot.tensor);
      else if (program.problem.empty())
        program.problem = slot.whyUnknown;
    }
    return outputs;
  }

  static std::string describe(mlir::Operation *op) {
    return printed(op->getName()) + " : " +
           printed(mlir::FunctionType::get(
               op->getContext(), op->getOperandTypes(), op->getResultTypes()));
  }

  void add(mlir::OpResult result) {
    mlir::Operation *op = result.getOwner();
    const llvm::StringRef name = op->getName().getStringRef();
    Slot slot{std::nullopt, ""};
    std::vector<Tensor> operands;
    if (const llvm::StringRef strange = strangeAttributeOf(op, semantics);
        !strange.empty())
      slot.whyUnknown = ("no semantics for '" + strange + "' of " + name).str();
    for (mlir::Value operand : op->getOperands().take_front(
             semantics.roleOf(name) == Role::Reshape ? 1
                                                     : op->getNumOperands())) {
      const Slot &known = slots[operand];
      if (known.tensor)
        operands.push_back(*known.tensor);
      else if (slot.whyUnknown.empty())
        slot.whyUnknown = known.whyUnknown;
    }
    if (slot.whyUnknown.empty() &&
        dropZeros(operands, semantics.traitsOf(name).extraOperands) &&
        ElementType::of(result.getType()))
      slot.tensor = compute(result, operands);
    if (slot.tensor &&
        mlir::failed(verifyShape(slot.tensor->shape, result.getType())))
      slot.tensor = illFormed(op, "gives the shape [" +
                                      commaSeparated(slot.tensor->shape) + "]");
    if (!slot.tensor && slot.whyUnknown.empty())
      slot.whyUnknown = "no semantics for " + describe(op);
    slots[result] = slot;
  }

  /// False unless the last `count` of `operands` are zeros.
  static bool dropZeros(std::vector<Tensor> &operands, std::size_t count) {
    const auto isZero = [](const Lane &lane) {
      return lane.value.isConstant() && lane.value.node->bits.isZero();
    };
    for (; count > 0 && !operands.empty() &&
           llvm::all_of(operands.back().lanes, isZero);
         --count)
      operands.pop_back();
    return count == 0;
  }

  static mlir::LogicalResult verifyShape(ShapeRef shape, mlir::Type type) {
    auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
    if (!shaped)
      return mlir::success(shape.empty());
    return shaped.hasRank()
               ? mlir::verifyCompatibleShape(shape, shaped.getShape())
               : mlir::success();
  }

  MaybeTensor illFormed(mlir::Operation *op, const std::string &how) {
    if (!std::exchange(program.isIllFormed, true))
      program.problem = describe(op) + " " + how;
    return std::nullopt;
  }

  ElementType elementOf(mlir::Value value) const {
    return *ElementType::of(value.getType(), indexWidth);
  }

  MaybeTensor compute(mlir::OpResult result, llvm::ArrayRef<Tensor> operands) {
    mlir::Operation *op = result.getOwner();
    const llvm::StringRef name = op->getName().getStringRef();
    const std::optional<Shape> shape = shapeOf(result.getType());
    Signature signature{op, {}, elementOf(result), result.getResultNumber()};
    for (mlir::Value operand : op->getOperands().take_front(operands.size()))
      signature.operands.push_back(elementOf(operand));

    const Role role = semantics.roleOf(name);
    const OpTraits &traits = semantics.traitsOf(name);
    if (!hasAllowedTypes(signature, semantics))
      return illFormed(
          op, "has types or attributes that its specification forbids");
    if (role == Role::Constant)
      return shape ? constant(op, *shape, signature.result) : std::nullopt;
    if (role == Role::Reshape) {
      if (!shape ||
          !llvm::ArrayRef(signature.operands).equals({signature.result}))
        return std::nullopt;
      const MaybeTensor same = reshaped(operands[0], *shape);
      return same ? same : broadcast(operands[0], *shape);
    }
    if (traits.shape.compute)
      return shape && sizeOf(*shape) <= maxElements
                 ? computeShapeOp(signature, traits, *shape, operands)
                 : std::nullopt;
    return computeElementwise(signature, role, traits, operands);
  }

  MaybeTensor constant(mlir::Operation *op, ShapeRef shape, ElementType type) {
    Tensor tensor{Shape(shape), {}};
    const ElementType stored = *ElementType::of(op->getResult(0).getType());
    const std::vector<Element> elements =
        elementsOf(findAttr(op, valueNameOf(op)), stored);
    if (elements.size() != 1 && std::ssize(elements) != sizeOf(shape))
      return std::nullopt;
    std::vector<Term> terms = symbols.lookup(op);
    if (terms.empty())
      for (const Element &element : elements)
        terms.push_back(Term::constant(graph, element));
    // An index is stored in 64 bits, whatever the target has.
    for (const Term &term : terms)
      tensor.lanes.push_back(Lane::of(type.isInteger()
                                          ? term.resized(type.width).as(type)
                                          : term.as(type)));
    llvm::append_range(program.constants, elements);
    return tensor;
  }

  MaybeTensor computeElementwise(const Signature &signature, Role role,
                                 const OpTraits &traits,
                                 llvm::ArrayRef<Tensor> operands) {
    const ElementType type = signature.result;
    const Step step{role == Role::Select ? nullptr
                                         : semantics.formulaFor(signature),
                    type, fastMathOf(signature), isPattern};
    if (role == Role::Select ? !hasTypesOfSelect(signature) : !step.formula)
      return std::nullopt;

    Shape shape =
        operands.empty()
            ? shapeOf(signature.op->getResult(0).getType()).value_or(Shape())
            : Shape();
    for (const Tensor &operand : operands)
      shape = commonShape(shape, operand.shape);
    std::vector<Tensor> spread;
    std::size_t count = 1;
    for (const Tensor &operand : operands) {
      const MaybeTensor wide = broadcast(operand, shape);
      if (operand.shape != shape &&
          findAttr(signature.op, "broadcast_dimensions"))
        return std::nullopt;
      if (!wide || !traits.allowsShape(spread.size(), operand.shape, shape))
        return illFormed(signature.op, "has operands whose shapes do not fit");
      spread.push_back(*wide);
      count = wide->lanes.size() == 1 ? count : wide->lanes.size();
    }

    Tensor result{shape, {}};
    for (std::size_t i = 0; i < count; ++i) {
      llvm::SmallVector<Lane, 3> lanes;
      for (const Tensor &operand : spread)
        lanes.push_back(operand.lane(i));
      if (lanes.empty())
        lanes.push_back(Lane::of(Term::constant(graph, false)));
      result.lanes.push_back(step.apply(lanes, program.undefined));
    }
    if (count > 0)
      noteFlags(result.lanes[0]);
    return result;
  }

  void noteFlags(const Lane &lane) {
    const Node *node = lane.strict ? lane.strict : lane.value.node;
    program.fastMath |= lane.fastMath;
    program.rounding += rounds(node);
    program.reassociating += rounds(node) && (lane.fastMath & Reassociates);
    program.approximates |= (lane.fastMath & Approximates) &&
                            node->primitive == Primitive::FromBits &&
                            node->operands[0]->primitive == Primitive::Call;
  }

  MaybeTensor computeShapeOp(const Signature &signature, const OpTraits &traits,
                             const Shape &shape,
                             llvm::ArrayRef<Tensor> operands) {
    mlir::Operation *op = signature.op;
    const ShapeSemantics &how = traits.shape;
    if (!hasTypesOfShapeOp(signature, traits))
      return std::nullopt;
    ShapeOp use{op, operands, shape,
                Term::constant(graph, fromDouble(signature.result, 0))};
    const auto runBody = [&](const Lane &a, const Lane &b) {
      const std::vector<Tensor> outputs =
          run(op->getRegion(0).front(), {Tensor{{}, {a}}, Tensor{{}, {b}}});
      return outputs.size() == 1 ? outputs[0].lane(0) : a;
    };
    if (hasBinaryBody(signature))
      use.body = runBody;

    const MaybeTensor result = how.compute(use);
    if (use.isBeyondUs)
      return std::nullopt;
    program.regroups |= use.regroups;
    return result ? result
                  : illFormed(op, "has operands or attributes that do not fit");
  }

  static bool hasBinaryBody(const Signature &signature) {
    mlir::Operation *op = signature.op;
    if (op->getNumRegions() != 1 || !op->getRegion(0).hasOneBlock())
      return false;
    mlir::Block &body = op->getRegion(0).front();
    const auto isElement = [&](mlir::Type type) {
      return ElementType::of(type) == signature.result;
    };
    return body.getNumArguments() == 2 &&
           llvm::all_of(body.getArgumentTypes(), isElement) && !body.empty() &&
           body.back().getNumOperands() == 1 &&
           isElement(body.back().getOperand(0).getType());
  }

  Graph &graph;
  const Semantics &semantics;
  const Symbols &symbols;
  unsigned indexWidth;
  bool isPattern;
  Program program;
  llvm::DenseMap<mlir::Value, Slot> slots;
};

} // namespace dagmatch::check::detail
