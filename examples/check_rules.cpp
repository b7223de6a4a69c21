// Five rules as TensorFlow 2.19 has them, and the checker's counterexamples.
#include "dagmatch/check/checker.hpp"
#include "dagmatch/dagmatch.hpp"
#include "dagmatch/dialects/stablehlo.hpp"

using namespace dagmatch;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;

// tf.RightShift shifts in the sign of a signed type.
constexpr auto logicalShift =
    rule<"shift-right-logical">(m_LShr(x, y), b_Op<"tf.RightShift">(x, y));

// The same op shifts in zeros on an unsigned type.
constexpr auto arithmeticShift =
    rule<"shift-right-arithmetic">(m_AShr(x, y), b_Op<"tf.RightShift">(x, y));

// TensorFlow clamps the amount, where HLO shifts every bit out.
constexpr auto leftShift =
    rule<"shift-left">(m_Shl(x, y), b_Op<"tf.LeftShift">(x, y));

// The order of the bounds matters when they cross.
constexpr auto low = var<"low">;
constexpr auto high = var<"high">;
constexpr auto clamp = m_Op<"stablehlo.clamp">(low, x, high);
constexpr auto wrongClamp = rule<"clamp">(
    clamp, b_Op<"tf.Maximum">(b_Op<"tf.Minimum">(x, high, b_Type(x)), low));
constexpr auto rightClamp = rule<"clamp-corrected">(
    clamp, b_Op<"tf.Minimum">(b_Op<"tf.Maximum">(x, low, b_Type(x)), high));

// Nothing ties the divisor of the quotient to `y`. TensorFlow gives it a name
// that it never reads, which would not compile here.
constexpr auto rest = m_Rem(x, y);
constexpr auto quotient = var<"quotient">;
constexpr auto floorDiv = rule<"floor-div">(
    m_RoundAway(m_Select(
        m_And(m_Ne(rest, m_Splat<0>), m_Ne(m_Sign(y), m_Sign(rest))),
        m_Add(m_Div(m_Sub(x, rest), _).as(quotient), m_Splat<-1>), quotient)),
    b_Op<"tf.FloorDiv">(x, y));

bool isRefuted(const check::Report &report) {
  llvm::outs() << report << "\n";
  return report.has(check::Outcome::Counterexample);
}

} // namespace

int main() {
  using check::checkRule, dialects::StableHlo;
  const check::Report report = checkRule(logicalShift, StableHlo, {"i8"});
  bool asExpected = isRefuted(report);
  asExpected &= isRefuted(checkRule(arithmeticShift, StableHlo, {"ui8"}));
  asExpected &= isRefuted(checkRule(leftShift, StableHlo, {"i32"}));
  asExpected &= isRefuted(checkRule(floorDiv, StableHlo, {"f32"}));
  asExpected &= isRefuted(checkRule(wrongClamp, StableHlo, {"i32"}));

  const check::Report corrected =
      checkRule(rightClamp, StableHlo, {"i4", "i32"});
  llvm::outs() << corrected;
  return asExpected && corrected ? 0 : 1;
}
