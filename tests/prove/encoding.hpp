// For each op, the solver must compute from the SMT-LIB text what the evaluator
// computes from the terms. tests/conformance/semantics holds the evaluator to
// real systems.
#pragma once

#include "session.hpp"

namespace dagmatch::test {

class EncodingTest {
public:
  explicit EncodingTest(Session &session)
      : session(session), semantics(session.prover.semantics),
        builder(&session.prover.context) {}

  bool run() {
    const mlir::ScopedDiagnosticHandler silence(builder.getContext(),
                                                [](mlir::Diagnostic &) {});
    std::set<std::string> seen;
    for (const std::string &name : semantics.names()) {
      const Semantics::Role role = semantics.roleOf(name);
      if (!session.wants(name) || semantics.traitsOf(name).shape.compute ||
          (role != Semantics::Role::Compute &&
           role != Semantics::Role::Select) ||
          !seen.insert(semantics.identityOf(name)).second)
        continue;
      const unsigned before = cases + opaque;
      testOp(name);
      if (cases + opaque == before)
        fail(name + " has no case");
    }
    outs() << llvm::formatv("encoding: {0} ops, {1} cases, {2} inputs, {3} "
                            "faults; {4} more cases call an opaque function\n",
                            seen.size(), cases, inputs, faults, opaque);
    return faults == 0;
  }

private:
  void fail(const std::string &message) {
    outs() << message << '\n';
    ++faults;
  }

  void testOp(const std::string &name) {
    std::vector<mlir::Type> types;
    for (const char *type : {"i8", "f16", "complex<f32>", "f32", "i1", "ui8",
                             "i64", "bf16", "f64", "index"})
      types.push_back(mlir::parseType(type, builder.getContext()));
    const mlir::Type truth = builder.getI1Type();
    const OpTraits &traits = semantics.traitsOf(name);
    std::vector<std::string> variants = semantics.variantsOf(name);
    if (variants.empty())
      variants.emplace_back("{}");

    const unsigned before = cases + opaque;
    for (mlir::Type type : types) {
      std::vector<std::vector<mlir::Type>> results = {{type, type},
                                                      {type, truth}};
      for (mlir::Type result : types)
        results.push_back({result});
      const std::vector<mlir::Type> lists[] = {{type},
                                               {type, type},
                                               {type, type, type},
                                               {truth, type, type},
                                               {type, builder.getI8Type()}};
      for (const auto &operands : lists)
        for (const auto &result : results)
          for (const std::string &variant : variants) {
            // CI takes the first case of each op.
            if (session.isQuick && cases + opaque > before)
              return;
            const mlir::FunctionType function =
                builder.getFunctionType(operands, result);
            if (testCase(name, function, variant, "{}") &&
                variant == variants[0] && ElementType::of(type)->width <= 16)
              for (auto [i, flags] : llvm::enumerate(traits.flags))
                if (i < 2 || i + 1 == traits.flags.size())
                  testCase(name, function, variant, flags);
          }
    }
  }

  /// False if the op does not take these types.
  bool testCase(const std::string &name, mlir::FunctionType type,
                const std::string &variant, const std::string &flags) {
    mlir::Block block;
    const mlir::Location location = builder.getUnknownLoc();
    mlir::OperationState state(location, name);
    for (mlir::Type operand : type.getInputs())
      state.addOperands(block.addArgument(operand, location));
    state.addTypes(type.getResults());
    for (const std::string &text : {variant, flags})
      state.addAttributes(llvm::cast<mlir::DictionaryAttr>(
                              mlir::parseAttribute(text, builder.getContext()))
                              .getValue());
    builder.setInsertionPointToEnd(&block);
    mlir::Operation *op = builder.create(state);
    builder.create({location, "test.yield", op->getResults(), {}});
    if (mlir::failed(mlir::verify(op)) ||
        (!op->isRegistered() && type.getNumResults() > 1))
      return false;

    Graph graph;
    Refinement claim(graph, {block, block}, semantics);
    if (claim.verdict)
      return false;
    if (const std::string fault = disagreement(graph, claim); !fault.empty())
      fail(name + variant + flags + " : " + printed(type) + ": " + fault);
    return true;
  }

  /// Gives the solver a copy of the op for each input, since one copy on
  /// constants would be folded before it got there.
  std::string disagreement(Graph &graph, Refinement &claim) {
    std::vector<Term> results = {claim.before.undefined};
    for (const Tensor &output : claim.before.outputs)
      results.insert(results.end(),
                     {output.lanes[0].value, output.lanes[0].poison});
    for (const Term &result : results)
      if (llvm::any_of(nodesUnder(result.node),
                       [](const Node *node) { return node->function; })) {
        ++opaque;
        return "";
      }

    std::vector<ElementType> types;
    for (const Refinement::Input &input : claim.inputs)
      types.push_back(input.type);
    Evaluation evaluation(results);
    Term pinned = Term::constant(graph, true), agrees = pinned;
    // With one seed, ops that compute the same share their queries.
    forSampledInputs(
        types, types.size() == 1 ? 96 : 48, /*seed=*/1,
        [&](llvm::ArrayRef<Element> values) {
          claim.assign(values);
          evaluation.first();
          if (++inputs % 2)
            evaluation.next();
          llvm::DenseMap<Node *, Node *> copy;
          for (const Refinement::Input &input : claim.inputs) {
            const Term variable = Term::variable(graph, input.type.width);
            pinned = pinned && variable == variable.like(input.bits->bits);
            copy[input.bits] = variable.node;
            copy[input.poison] = pinned.truth(false).node;
          }
          for (Node *choice : evaluation.choices())
            copy[choice] = pinned.truth(choice->bits.isOne()).node;
          for (const Term &result : results)
            agrees =
                agrees && isSame({&graph, graph.substitute(result.node, copy),
                                  result.type},
                                 Term::constant(graph, result.value()));
          return true;
        });

    ++cases;
    // The second query fails if the first was unsatisfiable for another reason.
    for (const auto &[goal, expected] :
         {std::pair(!agrees, Answer::Kind::Unsatisfiable),
          std::pair(agrees, Answer::Kind::Satisfiable)}) {
      const Answer answer = session.prover.oracle.ask(
          session.prover.solver, QueryWriter::write(pinned && goal, false));
      if (answer.kind != expected)
        return answer.kind == Answer::Kind::Unknown
                   ? answer.text
                   : "the solver and the evaluator differ";
    }
    return "";
  }

  Session &session;
  const Semantics &semantics;
  mlir::OpBuilder builder;
  unsigned cases = 0, opaque = 0, inputs = 0, faults = 0;
};

} // namespace dagmatch::test
