// Proves the idioms against their mathematical definitions, which share no
// formula with the ops that rules put in their place.
#pragma once

#include "session.hpp"

#include "dagmatch/dagmatch.hpp"
#include "dagmatch/dialects/stablehlo.hpp"
#include "dagmatch/idioms/floor_div.hpp"
#include "dagmatch/idioms/floor_mod.hpp"
#include "dagmatch/idioms/round.hpp"

namespace dagmatch::test {

/// Whether `rest` lies from 0 up to but not including `y`, on either side.
inline Term isBetweenZeroAnd(Term y, Term rest) {
  return isZero(rest) ||
         (isNegative(rest) == isNegative(y) && abs(rest) < abs(y));
}

/// `x - q * y` is a remainder, in integers that cannot overflow. The least
/// integer divided by -1 has no quotient that fits.
inline Term isFloorDiv(Term x, Term y, Term q) {
  const unsigned wide = 2 * x.type.width + 1;
  const Term overflows =
      y == y.like(-1) &&
      x == x.like(llvm::APInt::getSignedMinValue(x.type.width));
  return isZero(y) || overflows ||
         isBetweenZeroAnd(y.resized(wide),
                          x.resized(wide) - q.resized(wide) * y.resized(wide));
}

/// `m` is a remainder, and `y` divides `x - m`.
inline Term isFloorMod(Term x, Term y, Term m) {
  const unsigned wide = x.type.width + 1;
  return isZero(y) ||
         (isBetweenZeroAnd(y.resized(wide), m.resized(wide)) &&
          isZero((x.resized(wide) - m.resized(wide)) % y.resized(wide)));
}

inline Term widened(Term x) {
  using llvm::APFloat;
  const llvm::fltSemantics &format =
      x.type.width < 64 ? APFloat::IEEEdouble() : APFloat::IEEEquad();
  return convert(x, floatType(format)).value;
}

/// `r` is a whole number at most a half from `x`, and even if it is just a
/// half.
inline Term isRoundedToEven(Term x, Term, Term r) {
  const auto isWhole = [](Term a) { return truncOf(a) == a; };
  const Term exact = widened(x), whole = widened(r), half = whole.like(0.5);
  const Term isNearest =
      isWhole(whole) && whole - half <= exact && exact <= whole + half;
  const Term isTie =
      exact != whole && (whole - half == exact || exact == whole + half);
  return select(isFinite(x), isNearest && implies(isTie, isWhole(whole * half)),
                isSame(x, r));
}

/// Every finite float is a whole multiple of the least one above zero.
class FixedPoint {
public:
  explicit FixedPoint(const llvm::fltSemantics &format)
      : fraction(-ilogb(llvm::APFloat::getSmallest(format))),
        width(fraction + llvm::APFloat::semanticsMaxExponent(format) + 3) {}

  Term multipleIn(Term x) const {
    const Term wide = widened(x);
    return (wide * wide.like(std::ldexp(1, fraction)))
        .apply(Primitive::ToSigned, integerType(width, false));
  }

  /// A double has more than twice the digits of `type`, so rounding a sum to it
  /// first does no harm.
  Term nearest(Term multiple, Term like) const {
    const Term wide = convert(multiple, widened(like).type).value;
    return convert(wide * wide.like(std::ldexp(1, -fraction)), like.type).value;
  }

private:
  int fraction;
  unsigned width;
};

inline Term canDivide(Term x, Term y) {
  return isFinite(x) && isFinite(y) && !isZero(y);
}

/// `m` is the float nearest to `x - y * floor(x / y)` on real numbers.
inline Term isFloatFloorMod(Term x, Term y, Term m) {
  const FixedPoint fixed(*x.type.format);
  const Term a = fixed.multipleIn(x), b = fixed.multipleIn(y);
  return implies(canDivide(x, y),
                 m == fixed.nearest(a - b * flooredQuotient(a, b), x));
}

/// `q` is `floor(x / y)` on real numbers. The idiom rounds up to three times,
/// which can add up to a half once that has more than `p - 3` bits.
inline Term isFloatFloorDiv(Term x, Term y, Term q) {
  const FixedPoint fixed(*x.type.format);
  const Term exact = flooredQuotient(fixed.multipleIn(x), fixed.multipleIn(y));
  const int bits =
      static_cast<int>(llvm::APFloat::semanticsPrecision(*x.type.format)) - 3;
  return implies(canDivide(x, y) &&
                     abs(exact) <= exact.like(std::ldexp(1, bits)),
                 q == convert(exact, x.type).value);
}

/// Each idiom is an operand of an op that tests it, and a rule claims that the
/// test always holds.
inline bool proveIdioms(Session &session) {
  using idioms::x, idioms::y;
  Prover &prover = session.prover;
  const auto defineTest = [&](const char *name,
                              Term (*holds)(Term, Term, Term)) {
    prover.semantics
        .formulate(name,
                   [=](const Signature &signature) -> Formula {
                     if (!signature.hasEqualOperands(3) ||
                         !signature.result.isBool())
                       return nullptr;
                     return [=](Lanes all) {
                       return holds(all[0].value, all[1].value, all[2].value);
                     };
                   })
        .traitsFor(name)
        .hasPoison = false;
  };
  defineTest("test.holds", [](Term x, Term, Term) { return x.truth(true); });

  bool isSound = true;
  const auto prove = [&](llvm::StringRef name, const Subject &set,
                         Term (*definition)(Term, Term, Term),
                         llvm::ArrayRef<llvm::StringRef> types) {
    if (!session.wants(name))
      return;
    defineTest("test.is", definition);
    // Each type is harder than the last, and only the first must be proved.
    for (llvm::StringRef type :
         types.take_front(session.isQuick ? 1 : types.size())) {
      const Report report = prover.proveEach(set, {type})[0];
      outs() << name << ": " << report;
      outs().flush();
      // The idioms relate constants by lambdas, so those are only sampled.
      const bool holds = report.findings[0].outcome == Outcome::Proved ||
                         report.has(Outcome::ProvedAsTried);
      isSound &= holds || (type != types[0] && report.has(Outcome::Unknown));
      if (!holds)
        break;
    }
  };
  const auto claim = [](auto idiom, auto second) {
    return subjectOf</*Explains=*/false>(
        rules(rule<"definition">(m_Op<"test.is">(x, second, idiom),
                                 b_Op<"test.holds">(x, x, x))),
        dialects::StableHlo);
  };
  const llvm::SaveAndRestore attempts(prover.effort.attempts,
                                      session.isQuick ? 32U : 256U);
  prove("floor-div", claim(idioms::integerFloorDiv, y), isFloorDiv,
        {"i6", "i8", "i10", "i12", "i16"});
  prove("floor-mod", claim(idioms::floorMod, y), isFloorMod,
        {"i6", "i8", "i10", "i12", "i16"});
  // z3 gives up on these even at eight bits, so the checker takes them.
  const auto check = [&](llvm::StringRef name, const Subject &idiom,
                         const Subject &lookalike,
                         Term (*definition)(Term, Term, Term)) {
    if (session.isQuick || !session.wants(name))
      return;
    defineTest("test.is", definition);
    const Report report = prover.checkEach(idiom, {"f8E5M2", "f16", "f32"})[0];
    const bool isTelling =
        prover.checkEach(lookalike, {"f16"})[0].has(Outcome::Counterexample);
    outs() << name << ": " << report
           << (isTelling ? "" : "  but its look-alike passes too\n");
    isSound &= report.has(Outcome::Sampled) &&
               !report.has(Outcome::Counterexample) && isTelling;
  };
  check("float-floor-div", claim(idioms::floatFloorDiv, y),
        claim(idioms::floorOfQuotient, y), isFloatFloorDiv);
  check("float-floor-mod", claim(idioms::floorMod, y), claim(m_Rem(x, y), y),
        isFloatFloorMod);
  prove("round", claim(idioms::roundToEven, x), isRoundedToEven,
        {"f16", "bf16", "f32", "f64"});
  return isSound;
}

} // namespace dagmatch::test
