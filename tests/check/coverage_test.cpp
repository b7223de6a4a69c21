// A report covers all that a pattern matches. Each case has a wrong rule that
// is right on the plainest instances, and its right twin.
#include "dagmatch/algebra.hpp"
#include "dagmatch/check/prover.hpp"
#include "dagmatch/dialects/arith.hpp"
#include "dagmatch/dialects/arith_flags.hpp"
#include "dagmatch/dialects/hlo.hpp"
#include "dagmatch/graphs.hpp"

#include <doctest/doctest.h>

using namespace mlir;
using namespace mlir::arith;
using namespace dagmatch;
using namespace dagmatch::infix;
using check::Outcome;
using dialects::Arith, dialects::StableHlo;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto z = var<"z">;
constexpr auto p = var<"p">;
constexpr auto c = var<"c", Constant>;
constexpr auto d = var<"d", Constant>;
constexpr auto axes = var<"axes", Attribute>;

/// What the checker and the prover say of one rule.
struct Verdicts {
  Verdicts(const check::detail::Subject &set, ArrayRef<StringRef> types) {
    check::Prover prover;
    proved = prover.proveEach(set, types)[0];
    prover.effort.inputs = 1 << 16;
    checked = prover.checkEach(set, types)[0];
  }

  Verdicts(auto rule, auto binding, ArrayRef<StringRef> types)
      : Verdicts(
            check::detail::subjectOf</*Explains=*/false>(rules(rule), binding),
            types) {
    // This is what shows a compile error of the rule.
    static_cast<void>(rules(rule).in(binding));
  }

  static bool isWrong(const check::Report &report) {
    return StringRef(report.str()).contains("is wrong");
  }
  bool areRight() const { return checked && proved; }
  bool areWrong() const { return isWrong(checked) && isWrong(proved); }
  /// The checker finds no fault, and the prover names what it left open.
  bool areOpen(StringRef what) const {
    return checked && !proved && StringRef(proved.str()).contains(what);
  }

  check::Report checked, proved;
};

#define EXPECT(question, ...)                                                  \
  do {                                                                         \
    const Verdicts said(__VA_ARGS__);                                          \
    CHECK_MESSAGE(said.question, said.checked, said.proved);                   \
  } while (false)

} // namespace

TEST_CASE("every fold is a term, on integers and on floats") {
  const auto remainder = [](auto guard) {
    return rule<"r">(m_Op<RemUIOp>(m_Op<RemUIOp>(x, c), d), b_Op<RemUIOp>(x, d))
        .where(guard);
  };
  EXPECT(areRight(), remainder(asUnsigned(c) % asUnsigned(d) == 0_c), Arith,
         {"i6"});
  EXPECT(areWrong(), remainder(c % d == 0_c), Arith, {"i6"});
  EXPECT(areRight(),
         rule<"r">(m_Op<TruncIOp>(m_Op<ExtSIOp>(x) + c), x + truncate(c, x)),
         Arith, {"i16", "i64"});
  const auto byReciprocal = [](auto guard) {
    return rule<"r">(m_Op<DivFOp>(x, c), x * fold(1_c / c)).where(guard);
  };
  EXPECT(areRight(), byReciprocal(isPowerOf2(c) && c >= 1_c), Arith, {"f16"});
  // The reciprocal of the least powers of two is infinite.
  EXPECT(areWrong(), byReciprocal(isPowerOf2(c)), Arith, {"f16"});
}

TEST_CASE("a number that is given at run time is as good as a literal") {
  EXPECT(areRight(), rule<"r">((x ^ c) ^ 1000, x).where(c == 1000), Arith,
         {"i32"});
  EXPECT(areWrong(),
         rule<"r">((x ^ c) ^ 1000, x).where(c == 1000 || c == 77777), Arith,
         {"i32"});
}

TEST_CASE("the elements of a constant may differ") {
  const auto greater = [](auto guard) {
    return rule<"r">(m_Op<MaxSIOp>(m_Op<MinSIOp>(_, 0_c), c), c).where(guard);
  };
  EXPECT(areRight(), greater(c >= 0_c), Arith, {"vector<3xi8>"});
  EXPECT(areRight(), greater(!holds(c < 0_c)), Arith, {"i8"});
  EXPECT(areWrong(), greater(!holds(c < 0_c)), Arith, {"vector<3xi8>"});
  const auto reversed = [](auto constant) {
    return rule<"r">(
        m_Reverse(m_Reverse(x, m_Attr<"dimensions">(axes)) + constant.as(y),
                  m_Attr<"dimensions">(axes)),
        x + y);
  };
  EXPECT(areRight(), reversed(m_AnySplat), StableHlo, {"tensor<2x2xi8>"});
  EXPECT(areWrong(), reversed(m_Const), StableHlo, {"tensor<2x2xi8>"});
}

TEST_CASE("a condition or a bound may be a scalar") {
  EXPECT(areWrong(),
         rule<"r">(m_Clamp(y, x, z),
                   b_Op<"stablehlo.minimum">(
                       b_Op<"stablehlo.maximum">(x, y, b_Type(x)), z)),
         StableHlo, {"i8"});
  EXPECT(areRight(),
         rule<"r">(m_Clamp(y, x, z),
                   b_Op<"tf.Minimum">(b_Op<"tf.Maximum">(x, y, b_Type(x)), z)),
         StableHlo, {"i8"});
}

TEST_CASE("a proof about shapes states its bounds") {
  constexpr auto along = m_Attr<"dimensions">(axes);
  const Verdicts twice(rule<"r">(m_Reverse(m_Reverse(x, along), along), x),
                       StableHlo, {"i32"});
  CHECK(twice.areRight());
  CHECK(twice.proved.str().c_str() == doctest::Contains("rank 0 to 3"));
  EXPECT(areWrong(), rule<"r">(m_Transpose(x), x), StableHlo, {"i32"});
  // Only the replacement moves elements, and only at rank 2 is it wrong.
  EXPECT(areWrong(),
         rule<"r">(m_Abs(x.ofType(m_Rank<2>)),
                   m_Abs(m_Reverse(x, b_Type(x),
                                   b_Property<"dimensions">(listOf(1_c))))),
         StableHlo, {"i8"});
}

TEST_CASE("each free value takes each type") {
  constexpr auto narrowed = rule<"r">(
      m_Op<ExtSIOp>(m_Op<TruncIOp>(m_Op<ExtSIOp>(x))), b_Op<ExtSIOp>(x));
  EXPECT(areWrong(), narrowed, Arith, {"i8", "i16", "i32"});
  EXPECT(areRight(), rule<"r">(m_Select(x < y, z, p), m_Select(y > x, z, p)),
         Arith, {"i8", "f16"});
}

TEST_CASE("an index has 32 bits on some targets") {
  constexpr auto thereAndBack = rule<"r">(
      m_Op<IndexCastOp>(m_Op<IndexCastOp>(x.ofType(m_Isa<IntegerType>))), x);
  EXPECT(areRight(), thereAndBack, Arith, {"i32", "index"});
  EXPECT(areWrong(), thereAndBack, Arith, {"i64", "index"});
}

TEST_CASE("flags that a rule keeps are tried, all of them") {
  EXPECT(areRight(), rule<"r">(-x * -y, (x * y).with(b_SharedFlags)), Arith,
         {"f16"});
  // The sum may stay in range where the difference does not.
  EXPECT(areWrong(),
         rule<"r">(
             m_Op<AddIOp>(x, m_Op<SubIOp>(0_c, y)).as(var<"sum", Operation *>),
             m_Sub(x, y, b_FlagsOf(var<"sum", Operation *>))),
         Arith, {"i8"});
}

TEST_CASE("regrouping is proved on real numbers") {
  constexpr auto loose = m_FastMath<FastMathFlags::fast>;
  EXPECT(areRight(),
         rule<"r">(m_Op<MulFOp>(m_Op<MulFOp>(x, c, loose), d, loose),
                   x * fold(c * d)),
         Arith, {"f16"});
  const auto factored = [&](auto result) {
    return rule<"r">(m_Op<AddFOp>(m_Op<MulFOp>(x, 3_c, loose), x, loose),
                     result);
  };
  EXPECT(areRight(), factored(x * 4_c), Arith, {"f16"});
  EXPECT(areWrong(), factored(x * m_Near<4.1>), Arith, {"f16"});
}

TEST_CASE("an inexact rule may not be less defined") {
  const check::Report report =
      checkRule(rule<"r">(m_Op<ShRUIOp>(x, y), b_Op<DivUIOp>(x, y), inexact),
                Arith, {"i8"});
  CHECK_FALSE(report);
  CHECK(report.str().c_str() == doctest::Contains("may not be less defined"));
}

TEST_CASE("a replacement must have the types that StableHLO allows") {
  EXPECT(areWrong(), rule<"r">(m_Max(x, x), m_Abs(x)), StableHlo, {"ui8"});
  EXPECT(areWrong(), rule<"r">(m_Not(m_Not(x)), -x), StableHlo, {"i1"});
}

TEST_CASE("what cannot be covered is named") {
  EXPECT(areOpen("wrappers"), rule<"r">(m_Through(m_Reshape(), _) * 0_c, 0_c),
         StableHlo, {"i8"});
  EXPECT(areOpen("'note'"),
         rule<"r">(m_Or(x, 0_c, m_OptionalAttr<"note">(_)), x), StableHlo,
         {"i8"});
  constexpr auto sunk =
      rule<"r">(m_AllOf(x, m_SomeUser(m_Op<"my.sink">())) + 1_c, x);
  CHECK(proveRule(sunk, Arith, {"i8"}).str().c_str() ==
        doctest::Contains("no program was built to pass m_SomeUser"));
}

TEST_CASE("a lambda that looks behind a free value is found out") {
  constexpr auto isConstantOrNarrow = [](Value value) {
    return value.getDefiningOp<ConstantOp>() || value.getType().isInteger(1);
  };
  EXPECT(areWrong(), rule<"r">(x * y, x & y).where(isConstantOrNarrow, y),
         Arith, {"i1", "i8"});
}

TEST_CASE("uses are built as the pattern counts them") {
  EXPECT(areRight(), rule<"r">(m_OneUse(x - y) + y, x), Arith, {"i32"});
  EXPECT(areWrong(), rule<"r">(m_AllOf(_ - y, m_Uses<3>) + y, y), Arith,
         {"i32"});
}

TEST_CASE("an alternative that never fires makes a report false") {
  constexpr auto either = rule<"r">(m_AnyOf(x | 0_c, m_Op<MulFOp>(x, 1_c)), x);
  EXPECT(areRight(), either, Arith, {"i8", "f16"});
  const check::Report report = proveRule(either, Arith, {"i8"});
  CHECK_FALSE(report);
  CHECK(report.str().c_str() ==
        doctest::Contains("never fired: arith.mulf(x, 1)"));
}

TEST_CASE("a rule that never fires says what refused it") {
  CHECK(checkRule(rule<"r">(x * c, x).where(c == 1_c && widthOf(x) > 8_c),
                  Arith, {"i8"})
            .str()
            .c_str() == doctest::Contains("widthOf(x) > 8"));
  CHECK(proveRule(rule<"r">(x.ofType(m_ElementType(m_Isa<FloatType>)) * 1_c, x),
                  Arith, {"i8"})
            .str()
            .c_str() == doctest::Contains("m_Isa"));
}

TEST_CASE("the graph patterns are built") {
  const auto check = [](auto rule, StringRef type) {
    return checkRule(rule, dialects::Hlo, {type});
  };
  CHECK(check(
      rule<"r">(m_Elementwise(m_Max(x, m_ReduceMax(x, _)).as(y) - y), 0_c),
      "i8"));
  CHECK(Verdicts::isWrong(
      check(rule<"r">(m_Elementwise(m_Max(x, m_ReduceMax(x, _))), x), "i8")));
  CHECK(Verdicts::isWrong(
      check(rule<"r">(m_Elementwise(x - m_Mean(x, _)), x), "f32")));
  CHECK(check(rule<"r">(m_Times<2>(x), x + x, inexact), "f32"));
}

TEST_CASE("the functions of math have semantics") {
  EXPECT(
      areRight(),
      rule<"r">(
          m_Op<math::CountTrailingZerosOp>(x | 1_c).ofType(m_Width(8_c)) + y, y)
          .where(widthOf(x) > 1_c),
      Arith, {"i8"});
  EXPECT(areRight(),
         rule<"r">(m_Op<math::AcosOp>(-(-x)), b_Op<math::AcosOp>(x)), Arith,
         {"f32"});
  EXPECT(areWrong(), rule<"r">(m_Op<math::Log2Op>(x), b_Op<math::Log10Op>(x)),
         Arith, {"f32"});
}
