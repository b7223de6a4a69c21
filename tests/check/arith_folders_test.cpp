// Compares each of MLIR's folders that `foldArith` calls with the semantics.
#include "dagmatch/detail/check/build/inputs.hpp"
#include "dagmatch/detail/check/decide/refinement.hpp"
#include "dagmatch/detail/check/semantics/standard.hpp"
#include "dagmatch/rules/arith/constant_folding.hpp"

#include <doctest/doctest.h>
#include <mlir/Dialect/Math/IR/Math.h>
#include <mlir/IR/Verifier.h>

using namespace mlir;
using namespace dagmatch::check;
using namespace dagmatch::check::detail;
namespace pack = dagmatch::packs::simplify_arith;

namespace {

Type inPairs(Type element) { return VectorType::get(2, element); }

TypedAttr scalarOf(Type type, const APInt &bits) {
  if (auto real = dyn_cast<FloatType>(type))
    return FloatAttr::get(type, APFloat(real.getFloatSemantics(), bits));
  return IntegerAttr::get(type, bits);
}

/// Any NaN is as good as another.
bool agree(Attribute folded, TypedAttr expected) {
  if (auto dense = dyn_cast<DenseElementsAttr>(folded))
    folded = dense.getValues<Attribute>()[1];
  auto real = dyn_cast<FloatAttr>(expected);
  return folded == expected || (real && real.getValue().isNaN() &&
                                cast<FloatAttr>(folded).getValue().isNaN());
}

/// `model` on constants: scalars, or vectors with `earlier` in their first
/// lane.
dagmatch::Declinable<pack::Constants>
fold(Operation *model, ArrayRef<Element> inputs, ArrayRef<Element> earlier) {
  pack::Constants operands;
  for (auto [i, type] : llvm::enumerate(model->getOperandTypes())) {
    operands.push_back(scalarOf(type, inputs[i].bits));
    if (!earlier.empty())
      operands.back() = DenseElementsAttr::get(
          cast<ShapedType>(inPairs(type)),
          ArrayRef<Attribute>{scalarOf(type, earlier[i].bits),
                              operands.back()});
  }
  Block block;
  ImplicitLocOpBuilder b(model->getLoc(), model->getContext());
  b.setInsertionPointToEnd(&block);
  const auto values = pack::buildConstants(b, operands);
  Operation *op = b.clone(*model);
  op->setOperands(values);
  for (Value result : op->getResults())
    result.setType(earlier.empty() ? result.getType()
                                   : inPairs(result.getType()));
  return pack::foldedResults(op);
}

/// Returns how many folds it compared: none if there is no such op.
unsigned compareFolds(OperationState state, TypeRange operands,
                      const Semantics &semantics) {
  Block block;
  for (const Type type : operands)
    state.addOperands(block.addArgument(type, state.location));
  Operation *op = Operation::create(state);
  block.push_back(op);
  block.push_back(Operation::create(
      OperationState(state.location, "test.yield", op->getResults(), {})));
  if (failed(verify(op)))
    return 0;
  Graph graph;
  Refinement claim(graph, {block, block}, semantics);
  REQUIRE_MESSAGE(!claim.verdict, claim.before.problem);
  std::vector<ElementType> types;
  for (const Refinement::Input &input : claim.inputs)
    types.push_back(input.type);

  unsigned compared = 0;
  for (const auto &[index, output] : llvm::enumerate(claim.before.outputs)) {
    const Lane &lane = output.lanes[0];
    const std::size_t result = index;
    Evaluation evaluation({lane.value, lane.poison, claim.before.undefined});
    std::vector<Element> earlier;
    const auto compare = [&](ArrayRef<Element> inputs) {
      claim.assign(inputs);
      evaluation.first();
      if (claim.before.undefined.node->bits.isOne() ||
          lane.poison.node->bits.isOne())
        return true;
      const TypedAttr expected =
          scalarOf(op->getResult(result).getType(), lane.value.value().bits);
      for (const ArrayRef<Element> beside :
           {ArrayRef<Element>(), ArrayRef(earlier)})
        if (const auto folded = fold(op, inputs, beside)) {
          ++compared;
          if (!agree((*folded)[result], expected)) {
            FAIL_CHECK(printed(*op) << " gives " << printed((*folded)[result])
                                    << ", not " << printed(expected));
            return false;
          }
        }
      earlier = inputs;
      return true;
    };
    if (totalWidth(types) <= 9)
      forAllInputs(types, compare);
    else
      forSampledInputs(types, types.size() == 1 ? 200 : 2000, /*seed=*/1,
                       compare);
  }
  return compared;
}

} // namespace

TEST_CASE("each folder that is trusted agrees with the semantics") {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  context.loadDialect<arith::ArithDialect, math::MathDialect>();
  const ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  const Semantics semantics = standardSemantics();
  Builder b(&context);
  const Type bit = b.getI1Type();
  const Type types[] = {bit,
                        b.getI4Type(),
                        b.getI16Type(),
                        b.getI64Type(),
                        b.getIndexType(),
                        b.getF16Type(),
                        b.getBF16Type(),
                        b.getF32Type(),
                        b.getF64Type()};

  const dagmatch::detail::Syntax &ops = pack::hasTrustedFolder.syntax;
  for (int i = 0; i < ops.arity; ++i) {
    const StringRef name = ops[i].info->text;
    unsigned compared = 0;
    const auto on = [&](ArrayRef<Type> operands, ArrayRef<Type> results) {
      for (int predicate = 0; predicate < (name.contains("cmp") ? 16 : 1);
           ++predicate) {
        OperationState state(b.getUnknownLoc(), name, {}, results);
        if (name.contains("cmp"))
          state.addAttribute("predicate", b.getI64IntegerAttr(predicate));
        compared += compareFolds(std::move(state), operands, semantics);
      }
    };
    for (const Type type : types) {
      for (const Type result : types) {
        on(type, result);
        on({type, type}, result);
        on({type, type}, {type, result});
      }
      on({bit, type, type}, type);
    }
    CHECK_MESSAGE(compared > 100, name.str());
  }
}
