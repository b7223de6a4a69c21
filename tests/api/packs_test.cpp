// The idioms and rule packs, as another project's pass would call them.
#include "support/ir.hpp"

#include <dagmatch/dialects/arith.hpp>
#include <dagmatch/dialects/hlo.hpp>
#include <dagmatch/idioms/casts.hpp>
#include <dagmatch/idioms/floor_div.hpp>
#include <dagmatch/idioms/floor_mod.hpp>
#include <dagmatch/idioms/round.hpp>
#include <dagmatch/rules/fold_casts.hpp>
#include <dagmatch/rules/hlo_to_tf.hpp>
#include <dagmatch/rules/inline_private_functions.hpp>
#include <dagmatch/rules/raise_arith_idioms.hpp>
#include <dagmatch/rules/tf_executor.hpp>
#include <dagmatch/rules/tf_while.hpp>

#include <mlir/IR/IRMapping.h>

using namespace mlir;
using namespace dagmatch;
using idioms::x, idioms::y;
using test::Ir;

namespace {

// The lit tests run the large packs. Here it is enough that they bind.
template <class Rules>
concept Binds = requires(Rules rules, MLIRContext *context) {
  { rules.explained().bind(context) } -> std::same_as<BoundRules>;
};
static_assert(Binds<decltype(raiseHloIdioms.in(dialects::Hlo))>);
static_assert(Binds<decltype(mapHloToTf.in(dialects::Hlo))>);
static_assert(Binds<decltype(raiseArithIdioms.in(dialects::Arith))>);
static_assert(Binds<decltype(foldCasts.in())>);
static_assert(Binds<decltype(rules(tfExecutorToFunctional, pruneTflWhile,
                                   legalizeTfWhile(
                                       std::declval<SymbolTableCollection &>()))
                                 .in())>);
static_assert(std::same_as<std::size_t, decltype(reportUnmappedHlo(
                                            nullptr, std::declval<BoundRules>(),
                                            DiagnosticSeverity::Error))>);

template <auto &Idiom, auto &...Captures>
concept Binding = requires(Operation *op) {
  (Value(Idiom.in(dialects::StableHlo).match(op)[Captures]), ...);
};
static_assert(Binding<idioms::roundToEven, x> &&
              Binding<idioms::floorMod, x, y> &&
              Binding<idioms::floatFloorDiv, x, y> &&
              Binding<idioms::integerFloorDiv, x, y> &&
              Binding<idioms::floorOfQuotient, x, y> &&
              Binding<idioms::needlessZeroGuard, y>);

} // namespace

// With LLVM's -fvisibility-inlines-hidden, g++ must find nothing to warn about.
struct HoldsMatchers {
  decltype(idioms::floorDiv.in(dialects::Arith).bind(nullptr)) idiom;
  decltype(m_AllOf(m_Parent(_), m_Operands(m_Positive, m_Const))) pattern;
  decltype(mapHloToTf.in(dialects::Hlo)) pack;
};

TEST_CASE("an idiom is a pattern by itself") {
  const Ir ir(R"(
    %a = "my.input"() : () -> f32
    %b = "my.input"() : () -> f32
    %quotient = arith.divf %a, %b : f32
    %floor = math.floor %quotient : f32
  )");
  const auto match = idioms::floorDiv.in(dialects::Arith).match(ir["floor"]);
  REQUIRE(match);
  CHECK((match[x] == ir.value("a") && match[y] == ir.value("b")));
}

TEST_CASE("cast idioms") {
  const auto ir = Ir::with<tensor::TensorDialect>(R"(
    %four = "my.input"() : () -> tensor<4xf32>
    %any = tensor.cast %four : tensor<4xf32> to tensor<?xf32>
    %again = tensor.cast %any : tensor<?xf32> to tensor<4xf32>
  )");
  // [casts]
  CHECK(m_ShapeCast(x).match(ir["any"]));
  CHECK(m_RefiningCast(m_ForgettingCast(x)).match(ir["again"]));
  CHECK(m_ThroughShapeCasts(x).match(ir["again"])[x] == ir.value("four"));
  CHECK(isImpliedBy(ir.value("any").getType(), ir.value("four").getType()));
  // [/casts]
}

TEST_CASE("private functions are inlined") {
  const Ir ir(R"(
    func.func private @callee() { return }
    func.func @main() {
      call @callee() : () -> ()
      return
    }
  )");
  const InlineResult result = inlinePrivateFunctions(
      *ir.module,
      InlineLimits{.factor = 2, .extraOps = 100, .regionNesting = 8});
  CHECK(result.inlinedCalls == 1);
  CHECK(result.erasedFunctions == 1);
  CHECK(result.callsOverLimit == 0);
}

TEST_CASE("a malformed graph has a fault") {
  const Ir ir(R"(%graph = "tf_executor.graph"() : () -> !tf_executor.control)");
  const std::optional<GraphFault> fault = findGraphFault(ir["graph"]);
  CHECK((fault && fault->op == ir["graph"] && *fault->reason));
  CHECK(isTfControl(ir.value("graph").getType()));
}

TEST_CASE("a clone keeps its properties") {
  const Ir ir(R"(%op = "my.op"() <{axis = 1}> : () -> i1)");
  IRMapping clones;
  const OwningOpRef<Operation *> clone = ir["op"]->clone(clones);
  restoreProperties(clones);
  CHECK(clone.get()->hasAttr("axis"));
}
