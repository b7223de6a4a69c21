// A fork compares no names, so these feed it ops that no rule asks for.
#include "support/ir.hpp"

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
