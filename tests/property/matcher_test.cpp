// The compiled matcher and the decision tree against brute force, on the
// patterns of generate.py. Each pattern is the left side of a rule that records
// its captures and then declines, so one attempt shows every rule that matches.
#include "random_dag.hpp"

#include "dagmatch/dagmatch.hpp"
#include "dagmatch/detail/check/build/instance_builder.hpp"

#include <doctest/doctest.h>

using namespace dagmatch;
using reference::Captures;

namespace {

template <auto M, mlir::arith::CmpIPredicate Predicate>
constexpr auto compares(auto... conditions) {
  return means<M, mlir::arith::CmpIOp>(when<"predicate", Predicate>(),
                                       conditions...);
}

using enum mlir::arith::CmpIPredicate;

// The broadcast makes `m_Elementwise` use the code that tracks broadcasts.
struct Binding
    : decltype(binding(
          means<m_ConstantOp, mlir::arith::ConstantOp>(storedIn<"value">),
          means<m_Add, mlir::arith::AddIOp>(),
          means<m_Sub, mlir::arith::SubIOp>(),
          means<m_Div, mlir::arith::DivSIOp>(ifSigned),
          means<m_Div, mlir::arith::DivUIOp>(ifUnsigned), compares<m_Eq, eq>(),
          compares<m_Lt, slt>(ifSigned), compares<m_Lt, ult>(ifUnsigned),
          compares<m_Gt, sgt>(ifSigned), compares<m_Gt, ugt>(ifUnsigned),
          means<m_Convert, "t.convert">(),
          means<m_Broadcast, "t.broadcast">())){};

struct Hit {
  int rule;
  Captures captures;
};
std::vector<Hit> hits;

using Maybe = std::optional<mlir::Value>;
constexpr auto record =
    [](int rule, Maybe x, Maybe y, Maybe z, std::optional<mlir::Type> t,
       std::optional<mlir::Attribute> k) -> Declinable<mlir::Value> {
  hits.push_back(
      {rule,
       {{x.value_or(nullptr), y.value_or(nullptr), z.value_or(nullptr)},
        t.value_or(nullptr),
        k.value_or(nullptr)}});
  return decline("it only records");
};
constexpr auto isPositive = [](Constant c) {
  return c.all([](Number n) { return n.isPositive(); });
};
constexpr auto precedes = [](mlir::Value a, mlir::Value b) {
  return reference::precedes(a, b);
};
[[maybe_unused]] constexpr auto isBelow = [](Number n, Number other) {
  return n.toDouble() == other.toDouble() - 1;
};
mlir::SymbolTableCollection tables;
constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto z = var<"z">;
constexpr auto t = var<"t", mlir::Type>;
constexpr auto k = var<"k", mlir::Attribute>;
/// Stands in for a capture that a pattern does not mention.
template <const auto &Capture>
constexpr detail::Read<decltype(maybe(Capture))> unnamed;
/// Built before the rule declines.
constexpr auto scratch = b_Op<"t.scratch">(rootValue, b_Type(rootValue));

template <const auto &Pattern>
bool matchesDirectly(mlir::Value root) {
  constexpr auto matcher = Pattern.in(Binding());
  const bool matched = static_cast<bool>(matcher.match(root));
  if (matched == matcher.explain(root).has_value())
    FAIL_CHECK("explain and match disagree");
  return matched;
}

struct Generated {
  const char *text;
  int priority;
  const detail::Syntax *syntax;
  /// Some patterns are also compiled for one-shot matching and explaining.
  bool (*matchesDirectly)(mlir::Value);
};

#include "generated_patterns.inc"

constexpr int patternCount = std::size(generated);

struct Harness {
  mlir::MLIRContext context{mlir::MLIRContext::Threading::DISABLED};
  std::vector<reference::Term> terms;

  Harness() {
    context.allowUnregisteredDialects();
    context.loadDialect<mlir::arith::ArithDialect>();
    for (const Generated &each : generated) {
      llvm::StringRef text = each.text;
      terms.push_back(reference::Term::parse(text));
    }
  }

  /// The symbol tables are those of the last DAG, so it forgets them.
  reference::RandomDag grow(int index, unsigned seed) {
    std::destroy_at(&tables);
    std::construct_at(&tables);
    return {&context, terms[index], seed};
  }

  BoundRules bindOnly(int index) {
    std::vector<std::string> others;
    for (int i = 0; i < patternCount; ++i)
      if (i != index)
        others.push_back(std::to_string(i));
    return generatedRules.in(Binding()).bind(&context, {.disabled = others});
  }

  std::vector<Hit> run(const BoundRules &rules, mlir::Operation *op) {
    mlir::PatternRewriter rewriter(&context);
    hits.clear();
    if (mlir::succeeded(rules.apply(op, rewriter)))
      FAIL_CHECK("a rule that declines has fired");
    return hits;
  }

  /// Whether the library and the reference agree on one op; counts a match.
  bool agree(const BoundRules &rule, int index, mlir::Operation *op,
             int &matches) {
    std::vector<Captures> valid =
        reference::Matcher::matches(terms[index], op->getResult(0));
    std::vector<Hit> found = run(rule, op);
    matches += !valid.empty();
    if (auto direct = generated[index].matchesDirectly;
        direct && direct(op->getResult(0)) == valid.empty())
      return false;
    return found.empty() ? valid.empty()
                         : found.size() == 1 &&
                               llvm::is_contained(valid, found[0].captures);
  }
};

std::string print(mlir::Operation &op) {
  std::string text;
  llvm::raw_string_ostream(text) << op;
  return text;
}

} // namespace

TEST_CASE_FIXTURE(Harness, "the matcher agrees with brute force") {
  int patternsThatMatched = 0;
  for (int index = 0; index < patternCount; ++index) {
    const BoundRules rule = bindOnly(index);
    int matches = 0;
    bool agreed = true;
    for (unsigned seed = 0; seed < 60 && agreed; ++seed) {
      reference::RandomDag dag = grow(index, index * 1000 + seed);
      dag.block.walk([&](mlir::Operation *op) {
        if (agreed && op->getNumResults() == 1 &&
            !(agreed = agree(rule, index, op, matches)))
          FAIL_CHECK("pattern "
                     << index << ", " << std::string(generated[index].text)
                     << std::string(hits.empty() ? ", misses " : ", matches ")
                     << print(*op) << " in\n"
                     << dag.print());
      });
    }
    patternsThatMatched += matches > 0;
  }
  // Some contradict themselves, but agreeing only on misses would prove little.
  CHECK(patternsThatMatched > patternCount * 2 / 3);
}

TEST_CASE_FIXTURE(Harness,
                  "the decision tree agrees with its rules one by one") {
  const BoundRules tree = generatedRules.in(Binding()).bind(&context);
  auto order = llvm::to_vector(llvm::seq(patternCount));
  llvm::sort(order, [](int a, int b) {
    return std::pair(-generated[a].priority, a) <
           std::pair(-generated[b].priority, b);
  });
  std::vector<BoundRules> alone;
  for (int index = 0; index < patternCount; ++index)
    alone.push_back(bindOnly(index));

  std::size_t matches = 0;
  for (unsigned seed = 0; seed < 6 * patternCount; ++seed) {
    reference::RandomDag dag = grow(seed % patternCount, seed);
    mlir::Operation *root = dag.root.getDefiningOp();
    if (!root)
      continue;
    const std::string before = dag.print();
    const std::size_t uses = llvm::range_size(dag.root.getUses());
    std::vector<int> expected, found;
    for (int index : order)
      if (!run(alone[index], root).empty())
        expected.push_back(index);
    for (const Hit &hit : run(tree, root))
      found.push_back(hit.rule);
    matches += found.size();
    CHECK_MESSAGE(found == expected, before);
    // Every rule declined, some of them after building an op.
    CHECK(dag.print() == before);
    CHECK(llvm::range_size(dag.root.getUses()) == uses);
  }
  CHECK(matches > 3 * patternCount);
}

TEST_CASE_FIXTURE(Harness, "an instance of a pattern matches") {
  const check::Semantics none;
  const mlir::Type i1 = mlir::IntegerType::get(&context, 1);
  check::detail::OpCatalog catalog(&context, Binding::rows, none, i1);
  int patterns = 0;
  for (int index = 0; index < patternCount; ++index) {
    // The builder leaves these conditions for the matcher to test.
    const llvm::StringRef text = generated[index].text;
    if (llvm::any_of(
            std::array{"(all",        "(unless",  "(one",    "(some",
                       "(every",      "(only",    "(first",  "(second",
                       "(last",       "(either",  "(list",   "(through",
                       "(signed",     "(related", "(splice", "(elementwise",
                       "(any (add _", "-1",       "255",     "tive"},
            [&](const char *head) { return text.contains(head); }))
      continue;
    ++patterns;
    const BoundRules rule = bindOnly(index);
    check::detail::Choices choices(1);
    for (int attempt = 0; attempt < 16 && !choices.isExhausted(); ++attempt) {
      const auto instance =
          check::detail::InstanceBuilder(catalog, {}, choices, {i1})
              .build(*generated[index].syntax);
      choices.endAttempt();
      CHECK_MESSAGE((instance.root && run(rule, instance.root).size() == 1),
                    text.str());
    }
  }
  CHECK(patterns > patternCount / 20);
}
