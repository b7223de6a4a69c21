// One match reads signless integers one way: as signed or, if it holds an
// unsigned op, as unsigned.
#include "support/ir.hpp"

#include <dagmatch/dialects/arith.hpp>

using namespace dagmatch;
using test::Ir;

namespace {

struct UnsignedOps {
  bool matches(const auto &pattern, const char *name) const {
    return static_cast<bool>(pattern.in(dialects::Arith).match(ir[name]));
  }

  const Ir ir{R"(
    %a = "t.in"() : () -> i8
    %ones = arith.constant 255 : i8
    %count = math.ctpop %a : i8
    %quotient = arith.divui %count, %ones : i8
    %sum = arith.addi %quotient, %ones : i8
    %wide = arith.extui %sum : i8 to i32
    %signed = arith.divsi %a, %ones : i8
    %mixed = arith.divui %signed, %a : i8
    %onesFirst = arith.subi %ones, %mixed : i8)"};
};

} // namespace

TEST_CASE_FIXTURE(UnsignedOps, "a user or a wrapper can be the unsigned op") {
  CHECK(matches(m_EveryUser(m_Div(_, _)), "count"));
  CHECK(matches(m_Through(m_Convert(_), m_Op<mlir::arith::AddIOp>()), "wide"));
  CHECK(matches(m_Through(m_Convert(_), m_Add(_, m_Splat<255>)), "wide"));
  // With no wrapper crossed, the match holds no unsigned op.
  CHECK_FALSE(matches(m_Through(m_Convert(_), m_Add(_, m_Splat<255>)), "sum"));
}

TEST_CASE_FIXTURE(UnsignedOps, "no order of tests hides the unsigned reading") {
  CHECK(matches(m_Add(m_AnyOf(m_Div(_, _), _), m_Splat<255>), "sum"));
  CHECK(matches(m_Add(m_AnyOf(_, m_Div(_, _)), m_Splat<255>), "sum"));
  // The constant is tested, and fails as signed, before the division is met.
  CHECK(matches(m_Sub(m_Splat<255>, m_AnyOf(m_Neg(_), m_Div(_, _))),
                "onesFirst"));
  // The first choice holds no unsigned op, and the second does.
  CHECK(matches(m_AllOf(m_Sub(m_AnyOf(m_Div(_, _), m_Splat<255>), _),
                        m_Sub(_, m_AnyOf(_, m_Div(_, _)))),
                "onesFirst"));
}

TEST_CASE_FIXTURE(UnsignedOps, "just one of a pattern and its negation holds") {
  const auto check = [&](auto pattern, bool expected) {
    CHECK(matches(pattern, "quotient") == expected);
    CHECK(matches(m_Unless(pattern), "quotient") == !expected);
  };
  check(m_Div(_, m_Splat<255>), true);
  check(m_Div(_, m_Splat<-1>), false);
  check(m_Signed(m_Div(_, _)), false);
}

TEST_CASE_FIXTURE(UnsignedOps, "a negation rules out both forms of an op") {
  CHECK(matches(m_Div(_, _), "mixed"));
  CHECK_FALSE(matches(m_Div(m_Unless(m_Div(_, _)), _), "mixed"));
}
