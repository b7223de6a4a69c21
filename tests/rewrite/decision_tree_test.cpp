// A fork compares no names, so these feed it ops that no rule asks for.
#include "support/ir.hpp"

#include <dagmatch/dialects/arith.hpp>

using namespace mlir;
using namespace dagmatch;
using test::Ir;

namespace {

constexpr auto x = var<"x">;

template <Name RuleName>
constexpr auto marks(auto pattern, auto... more) {
  return rule<RuleName>(pattern, b_Op<Name("fired.") + RuleName.text>(),
                        more...);
}

constexpr auto a = m_Op<"t.a">();
constexpr auto b = m_Op<"t.b">();
constexpr auto root = [](auto... operands) {
  return m_Op<"t.root">(operands...);
};
constexpr auto pair = [](auto... operands) {
  return m_Op<"t.pair">(operands...);
};

/// The rule that fires on a `t.root` of three operands. The first is a `t.pair`
/// of ops named `left` and `right`, and the last is named `third`.
std::string firedOn(const auto &set, const std::string &left,
                    const std::string &right, const std::string &third) {
  Ir ir("%l = \"" + left + "\"() : () -> i1\n%r = \"" + right +
        "\"() : () -> i1\n%t = \"" + third + R"("() : () -> i1
    %pair = "t.pair"(%l, %r) : (i1, i1) -> i1
    %root = "t.root"(%pair, %l, %t) : (i1, i1, i1) -> i1)");
  const BoundRules bound = set.in().bind(&ir.context);
  PatternRewriter rewriter(&ir.context);
  const bool fired = succeeded(bound.apply(ir["root"], rewriter));
  std::string name;
  for (const RuleHits hits : bound.hits())
    name += hits.count ? hits.rule : "";
  CHECK(fired == !name.empty());
  return name;
}

} // namespace

TEST_CASE(
    "forks reach siblings and far operands, and keep the order of rules") {
  constexpr auto set =
      rules(marks<"aa">(root(pair(a, a), _, _)),
            marks<"ab_a">(root(pair(a, b), _, a)),
            marks<"_b">(root(pair(_, b), _, _)),
            marks<"ba">(root(pair(b, a), _, _)), marks<"third">(root(_, _, b)),
            marks<"urgent">(root(pair(b, b), _, b), priority<1>));
  CHECK(firedOn(set, "t.a", "t.a", "t.b") == "aa");
  CHECK(firedOn(set, "t.a", "t.b", "t.a") == "ab_a");
  CHECK(firedOn(set, "t.a", "t.b", "t.b") == "_b");
  CHECK(firedOn(set, "t.b", "t.a", "t.b") == "ba");
  CHECK(firedOn(set, "t.b", "t.b", "t.b") == "urgent");
  // With this many, some share a slot with `t.a` or `t.b`.
  for (int i = 0; i < 100; ++i) {
    const std::string other = "t.other" + std::to_string(i);
    CHECK(firedOn(set, other, "t.b", other) == "_b");
    CHECK(firedOn(set, other, other, "t.b") == "third");
    CHECK(firedOn(set, "t.a", other, other) == "");
  }
}

TEST_CASE("a rule for any op keeps its place among those for one") {
  constexpr auto endsInB = m_Operands(_, _, b);
  constexpr auto set =
      rules(marks<"first">(root(pair(a, _), _, _)), marks<"any">(endsInB),
            marks<"last">(m_AnyOf(a, root(_, b, _))));
  CHECK(firedOn(set, "t.a", "t.a", "t.b") == "first");
  CHECK(firedOn(set, "t.b", "t.a", "t.b") == "any");
  CHECK(firedOn(set, "t.b", "t.a", "t.a") == "last");
}

TEST_CASE("an op that uses itself can be replaced") {
  constexpr auto selfUse = R"(
    %in = "t.in"() : () -> i1
    %dead = "t.a"(%in) : (i1) -> i1
    %root = "t.root"(%root, %dead) : (i1, i1) -> i1
    "t.out"(%root) : (i1) -> ())";
  constexpr auto pattern = root(_, m_Op<"t.a">(x, m_Pure));
  Ir forwarded(selfUse), rebuilt(selfUse);
  CHECK(forwarded.rewrite(rules(rule<"forward">(pattern, x)).in()) == 1);
  CHECK(forwarded.all("t.out")[0]->getOperand(0) == forwarded.value("in"));
  CHECK(forwarded.all("t.a").empty());
  CHECK(rebuilt.rewrite(rules(rule<"build">(pattern, b_Op<"t.b">(x))).in()) ==
        1);
  CHECK(rebuilt.all("t.a").empty());
}

namespace {

/// The rules that are tried on `%root`, each with a star if it fires.
std::string triedOn(const auto &set, const std::string &text) {
  Ir ir("%a = \"t.in\"() : () -> i8\n" + text);
  const BoundRules bound =
      set.in(dialects::Arith).bind(&ir.context, {.profile = true});
  PatternRewriter rewriter(&ir.context);
  static_cast<void>(bound.apply(ir["root"], rewriter));
  std::vector<std::string> tried;
  for (const RuleCost &cost : bound.costs())
    if (cost.attempts)
      tried.push_back(cost.rule.str() + (cost.hits ? "*" : ""));
  llvm::sort(tried);
  return llvm::join(tried, " ");
}

} // namespace

TEST_CASE("a sieve tells rules apart by a constant, in either reading") {
  constexpr auto set = rules(marks<"one">(m_Add(_, m_Splat<1>)),
                             marks<"two">(m_Add(_, m_Splat<2>)),
                             marks<"minus">(m_Add(_, m_Splat<-1>)),
                             marks<"top">(m_Add(m_Uses<9>, m_Splat<255>)),
                             marks<"any">(m_Add(_, m_Const), priority<-1>));
  const auto with = [](const std::string &number, const char *operands) {
    return "%c = arith.constant " + number + " : i8\n%root = arith.addi " +
           operands + " : i8";
  };
  CHECK(triedOn(set, with("2", "%a, %c")) == "two*");
  CHECK(triedOn(set, with("1", "%c, %a")) == "one*");
  CHECK(triedOn(set, with("3", "%a, %c")) == "any*");
  CHECK(triedOn(set, with("-1", "%a, %c")).ends_with("minus* one two"));
  CHECK(triedOn(set, R"(%c = arith.constant 2 : i4
                        %wide = arith.extsi %c : i4 to i8
                        %root = arith.addi %wide, %a : i8)") == "two*");
}

TEST_CASE("a sieve tells rules apart by an enum and by a type") {
  constexpr auto mode = [](auto which) { return m_Attr<"mode">(which); };
  constexpr auto of = [](auto type) { return root().ofType(type); };
  constexpr auto set = rules(
      marks<"fast">(root(mode(m_Enum<"fast">()))),
      marks<"slow">(root(mode(m_AnyOf(m_Enum<"slow">(), m_Enum<"late">())))),
      marks<"vector">(of(m_Isa<VectorType>)), marks<"matrix">(of(m_Rank<2>)),
      marks<"floats">(of(m_ElementType(m_Isa<FloatType>))),
      marks<"indices">(of(m_ElementType(m_Isa<IndexType>))));
  const auto tried = [&](const std::string &attribute,
                         const std::string &type) {
    return triedOn(set,
                   "%root = \"t.root\"() {" + attribute + "} : () -> " + type);
  };
  CHECK(tried("mode = #t<mode late>", "i1") == "slow*");
  CHECK(tried(R"(mode = "fast")", "f32") == "fast*");
  CHECK(tried(R"(mode = "other")", "i1") == "");
  CHECK(tried("", "tensor<2x2xf32>") == "matrix*");
  CHECK(tried("", "vector<2x2xi1>") == "vector*");
  CHECK(tried("", "tensor<2xindex>") == "indices*");
}
