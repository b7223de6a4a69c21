// Which ops a match declares pure, and so lets a rule erase.
#include "support/ir.hpp"

using namespace dagmatch;
using test::Ir;

namespace {

using Ops = std::vector<mlir::Operation *>;

template <class P>
Ops declaredPure(const P &pattern, mlir::Operation *root) {
  using C = detail::Compiled<P, detail::NoBinding>;
  detail::FindingsOf<C> found;
  CHECK(
      detail::Runner::run<C, detail::Mode::OneShot>(pattern, {}, root, found));
  return found.declaredPure().vec();
}

constexpr auto pureCall = m_Op<"t.call">(m_Pure);

} // namespace

TEST_CASE("m_Pure speaks for the ops that it matched, and no others") {
  const Ir ir(R"(
    %a = "t.call"() : () -> i32
    %b = "t.call"(%a) : (i32) -> i32
    %c = "t.call"(%b) : (i32) -> i32
    %pair = "t.pair"(%a, %c) : (i32, i32) -> i32)");
  const auto inPair = [&](auto... operands) {
    return declaredPure(m_Op<"t.pair">(operands...), ir["pair"]);
  };
  CHECK(inPair(pureCall, m_Op<"t.call">()) == Ops{ir["a"]});
  CHECK(inPair(m_EveryValue(pureCall)) == Ops{ir["a"], ir["c"]});
  CHECK(inPair(_, m_Through(pureCall, _)) == Ops{ir["c"], ir["b"]});
  CHECK(inPair(m_Unless(m_Unless(pureCall)), _).empty());
  CHECK(inPair(m_AnyOf(m_AllOf(pureCall, m_Uses<0>), _), _).empty());
}
