// Tabulates the rule checker's semantics, for run.py to compare with real
// systems.
//
//   dagmatch-evaluate              lists the ops that compute something
//   dagmatch-evaluate CASES DIR    writes DIR/<name>.bin for each function
//
// A row of a table is one 64-bit word an input, the result, and its state. For
// an op that moves elements, the file holds just the result.
#include "dagmatch/detail/check/build/inputs.hpp"
#include "dagmatch/detail/check/decide/refinement.hpp"
#include "dagmatch/detail/check/semantics/standard.hpp"
#include <dagmatch/detail/check/semantics/meanings.hpp>
#include <dagmatch/dialects/spirv.hpp>
#include <dagmatch/dialects/tosa.hpp>

#include <llvm/Support/EndianStream.h>
#include <llvm/Support/Error.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/Parser/Parser.h>

using namespace dagmatch::check;
using namespace dagmatch::check::detail;

namespace {

/// Only the sign of a zero is ever left open by one op without flags.
Element resultOf(const Program &program, Evaluation &evaluation) {
  const Lane &lane = program.outputs[0].lanes[0];
  evaluation.first();
  Element result = lane.value.value();
  if (program.undefined.node->bits.isOne())
    result.state = undefined;
  else if (lane.poison.node->bits.isOne())
    result.state = poison;
  else if (evaluation.next())
    result.state = eitherZero;
  return result;
}

void tabulate(Refinement &claim, llvm::raw_ostream &stream) {
  llvm::support::endian::Writer writer(stream, llvm::endianness::little);
  const Lane &lane = claim.before.outputs[0].lanes[0];
  Evaluation evaluation({lane.value, lane.poison, claim.before.undefined});
  auto writeRow = [&](llvm::ArrayRef<Element> inputs) {
    claim.assign(inputs);
    const Element result = resultOf(claim.before, evaluation);
    for (const Element &input : inputs)
      writer.write(input.bits.getZExtValue());
    writer.write(result.bits.getZExtValue());
    writer.write(static_cast<std::uint64_t>(result.state));
    return true;
  };
  std::vector<ElementType> types;
  for (const Refinement::Input &input : claim.inputs)
    types.push_back(input.type);
  if (totalWidth(types) <= 8)
    return forAllInputs(types, writeRow);
  // Twice the pairs of edge values, so that all of those are included.
  bool isWide = types.size() > 1 && !types.back().isInteger();
  forSampledInputs(types, isWide ? 3200 : 600, /*seed=*/1, writeRow);
}

/// Writes the elements of the result, for inputs that count up from 1.
void writeTensor(Refinement &claim, llvm::raw_ostream &stream) {
  std::vector<Element> inputs;
  for (const Refinement::Input &input : claim.inputs)
    inputs.push_back(
        fromDouble(input.type, static_cast<double>(inputs.size() + 1)));
  claim.assign(inputs);
  for (const Lane &lane : claim.before.outputs[0].lanes) {
    Evaluation(lane.value).first();
    llvm::support::endian::write(stream,
                                 lane.value.value().asInteger().getExtValue(),
                                 llvm::endianness::little);
  }
}

} // namespace

int main(int argc, char **argv) {
  Semantics semantics = standardSemantics();
  for (const auto rows :
       {dagmatch::dialects::Spirv.rows, dagmatch::dialects::Tosa.rows})
    semantics = withRows(semantics, rows).value_or(semantics);
  if (argc != 3) {
    for (const std::string &name : semantics.names())
      if (semantics.roleOf(name) == Semantics::Role::Compute ||
          semantics.roleOf(name) == Semantics::Role::Select)
        llvm::outs() << name << '\n';
    return 0;
  }

  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  context.loadDialect<mlir::tosa::TosaDialect>();
  auto module = mlir::parseSourceFile<mlir::ModuleOp>(argv[1], &context);
  if (!module)
    return 1;
  llvm::ExitOnError check("dagmatch-evaluate: ");
  for (mlir::Operation &function : *module->getBody()) {
    Graph graph;
    mlir::Block &block = function.getRegion(0).front();
    Refinement claim(graph, {block, block}, semantics);
    if (claim.verdict)
      check(llvm::createStringError(llvm::inconvertibleErrorCode(),
                                    claim.before.problem));
    auto name = function.getAttrOfType<mlir::StringAttr>("name");
    std::error_code error;
    llvm::raw_fd_ostream file(std::string(argv[2]) + "/" + name.str() + ".bin",
                              error);
    check(llvm::errorCodeToError(error));
    (claim.hasWholeTensors ? writeTensor : tabulate)(claim, file);
  }
  return 0;
}
