// Rules that are wrong in ways that are easy to miss, and right ones that are
// easy to refuse. The checker and the prover must agree on each.
#include "dagmatch/check/prover.hpp"
#include "dagmatch/dagmatch.hpp"
#include "dagmatch/dialects/arith.hpp"
#include "dagmatch/dialects/stablehlo.hpp"

#include <doctest/doctest.h>

using namespace mlir;
using namespace mlir::arith;
using namespace dagmatch;
using check::Outcome;
using dialects::Arith, dialects::StableHlo;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto z = var<"z">;
constexpr auto inner = var<"inner", Operation *>;

/// What both methods say of a rule: a counterexample from each, or else why
/// not.
std::string refutation(const check::detail::Subject &set,
                       ArrayRef<StringRef> types) {
  check::Prover prover;
  prover.solver.seconds = 2;
  const check::Report checked = prover.checkEach(set, types)[0],
                      proved = prover.proveEach(set, types)[0];
  for (const check::Report &report : {checked, proved})
    if (report.passed() || !report.has(Outcome::Counterexample))
      return "not refuted: " + report.str();
  return checked.str() + proved.str();
}
std::string refutation(auto rule, ArrayRef<StringRef> types) {
  static_cast<void>(rules(rule).in(Arith));
  return refutation(check::detail::subjectOf(rules(rule), Arith), types);
}

#define CHECK_SAYS(text, ...)                                                  \
  CHECK(doctest::String(std::string(__VA_ARGS__).c_str()) ==                   \
        doctest::Contains(text))
#define CHECK_REFUTED(text, ...)                                               \
  do {                                                                         \
    const std::string said = refutation(__VA_ARGS__);                          \
    CHECK_MESSAGE(!said.starts_with("not refuted"), said);                     \
    CHECK_SAYS(text, said);                                                    \
  } while (false)

/// A new constant of the type of `like`.
constexpr auto number(auto value, auto like) {
  constexpr auto attribute = [](int64_t value, Value like) -> Attribute {
    if (isa<FloatType>(like.getType()))
      return FloatAttr::get(like.getType(), double(value));
    return IntegerAttr::get(like.getType(), value);
  };
  return b_Op<ConstantOp>(b_Attr<"value">(b_Compute(attribute, value, like)));
}

FastMathFlags flagsOf(Operation *op) {
  return cast<ArithFastMathInterface>(op).getFastMathFlagsAttr().getValue();
}

/// A guard whose flags are chosen at run time, so that one rule serves for
/// many.
auto bothHave(FastMathFlags wanted) {
  return [=](Operation *a, Operation *b) {
    return bitEnumContainsAll(flagsOf(a) & flagsOf(b), wanted);
  };
}

} // namespace

TEST_CASE("inputs can be poison, in the dialects that have it") {
  CHECK_REFUTED("x = false, y = poison the pattern gives false and the "
                "replacement poison",
                rule<"r">(m_Op<SelectOp>(x, y, m_Splat<0>), b_Op<AndIOp>(x, y)),
                {"i1"});
  CHECK(checkRule(
      rule<"r">(m_Select(x, y, m_Splat<0>), b_Op<"stablehlo.and">(x, y)),
      StableHlo, {"tensor<i1>"}));
}

TEST_CASE("a division by poison is worse than poison") {
  CHECK_REFUTED("the pattern gives poison and the replacement undefined",
                rule<"r">(m_Op<ShRUIOp>(x, y),
                          b_Op<DivUIOp>(x, b_Op<ShLIOp>(number(1, x), y))),
                {"i8"});
}

TEST_CASE("the rule's own constants are tried") {
  CHECK_REFUTED(
      "x = 4096",
      rule<"r">(m_Op<CmpIOp>(x, m_Splat<4096>.as(y),
                             m_Attr<"predicate">(m_Enum<CmpIPredicate::slt>())),
                b_Op<CmpIOp>(x, y, b_Attr<"predicate">(CmpIPredicate::sle))),
      {"i32"});
  CHECK_REFUTED("x = 65536",
                rule<"r">(m_Select(m_Eq(x, m_Splat<65536>), m_Splat<0>, x), x),
                {"i32"});
  CHECK_REFUTED(
      "x = 122456",
      rule<"r">(m_Select(m_Eq(m_Add(x, m_Splat<1000>), m_Splat<123456>),
                         m_Splat<0>, x),
                x),
      {"i64"});
}

TEST_CASE("every power of two is tried for a constant") {
  constexpr auto c = var<"c", int64_t>;
  constexpr auto log = [](int64_t c) {
    return llvm::Log2_32(uint32_t(c)) % 64;
  };
  CHECK_REFUTED(
      "for the constant c = ",
      rule<"r">(m_Op<MulIOp>(x, c),
                b_Op<ShLIOp>(x, number(b_Compute(log, c), x)))
          .where([](int64_t c) { return c > 0 && llvm::isPowerOf2_64(c); }, c),
      {"i64"});
}

TEST_CASE("the limits of a float's precision are tried") {
  constexpr auto narrows = [](Value from, Value to) {
    return from.getType().isInteger(64) && to.getType().isInteger(32);
  };
  CHECK_REFUTED("x = 16777217 the pattern gives 16777216",
                rule<"r">(m_Op<FPToSIOp>(m_Op<SIToFPOp>(x)), b_Op<TruncIOp>(x))
                    .where(narrows, x, rootValue),
                {"i64", "f32", "i32"});
}

#if LLVM_VERSION_MAJOR >= 22
TEST_CASE("a matched op can be exact") {
  constexpr auto exact = var<"exact", Attribute>;
  CHECK_REFUTED("the replacement poison",
                rule<"r">(m_Op<DivUIOp>(m_Op<ShRUIOp>(x, m_Splat<1>.as(z)), y,
                                        m_OptionalAttr<"isExact">(exact)),
                          b_Op<ShRUIOp>(b_Op<DivUIOp>(x, y), z,
                                        b_Attr<"isExact">(maybe(exact)))),
                {"i8"});
}
#endif

TEST_CASE("two uses of a sub-pattern need not be alike") {
  constexpr auto either = m_AnyOf(m_Add(x, x), m_Sub(x, x));
  CHECK_REFUTED("arith.subi", rule<"r">(m_Xor(either, either), number(0, x)),
                {"i8"});
  // Only one of the two sums need have nsw.
  CHECK_REFUTED("the replacement poison",
                rule<"r">(m_Select(_, m_Add(x, x).as(z), m_Add(x, x)), z),
                {"i4"});
}

TEST_CASE("m_Commutative is not taken on trust") {
  CHECK_REFUTED("arith.subi",
                rule<"r">(m_Op<SubIOp>(x, m_Splat<0>, m_Commutative), x),
                {"i8"});
}

TEST_CASE("nsz leaves only the sign of a zero open") {
  constexpr auto onlyNsz = [](Operation *op) {
    return flagsOf(op) == FastMathFlags::nsz;
  };
  CHECK_REFUTED("+Inf or -Inf and the replacement NaN",
                rule<"r">(m_Op<DivFOp>(_, m_Splat<0>.as(y)), b_Op<DivFOp>(y, y))
                    .where(onlyNsz, rootOp),
                {"f32"});
}

TEST_CASE("a guard that asks for too few flags is found out") {
  using enum FastMathFlags;
  const auto timesZero = [](FastMathFlags flags) {
    return rule<"r">(m_Op<MulFOp>(_, m_Splat<0>.as(y)), y)
        .where(bothHave(flags), rootOp, rootOp);
  };
  CHECK(checkRule(timesZero(nnan | nsz), Arith, {"f32"}));
  CHECK(proveRule(timesZero(nnan | nsz), Arith, {"f32"}));
  CHECK_REFUTED("gives -0.0", timesZero(nnan | ninf), {"f32"});
  CHECK_REFUTED("gives NaN", timesZero(nsz | reassoc), {"f32"});
}

TEST_CASE("each flag allows its own rewrites and no others") {
  using enum FastMathFlags;
  const auto judge = [](FastMathFlags enough, auto make) {
    for (FastMathFlags flag : {reassoc, arcp, contract, afn}) {
      check::Checker checker;
      checker.effort.samples = 1024;
      const check::Report report = checker.check(make(bothHave(flag)), Arith,
                                                 {flag == afn ? "f32" : "f16"});
      const bool isAllowed = bitEnumContainsAll(enough, flag);
      CHECK_MESSAGE(report.passed() == isAllowed, report);
      CHECK(report.has(Outcome::Counterexample) != isAllowed);
    }
  };
  judge(reassoc, [](auto guard) {
    return rule<"r">(m_Op<AddFOp>(m_Op<AddFOp>(x, y).as(inner), z),
                     b_Op<AddFOp>(x, b_Op<AddFOp>(y, z)))
        .where(guard, inner, rootOp);
  });
  judge(arcp, [](auto guard) {
    return rule<"r">(m_Op<DivFOp>(x, y),
                     b_Op<MulFOp>(x, b_Op<DivFOp>(number(1, y), y)))
        .where(guard, rootOp, rootOp);
  });
  judge(contract | reassoc, [](auto guard) {
    return rule<"r">(m_Op<AddFOp>(m_Op<MulFOp>(x, y).as(inner), z),
                     b_Op<math::FmaOp>(x, y, z))
        .where(guard, inner, rootOp);
  });
  judge(afn, [](auto guard) {
    return rule<"r">(m_Op<math::RsqrtOp>(x),
                     b_Op<DivFOp>(number(1, x), b_Op<math::SqrtOp>(x)))
        .where(guard, rootOp, rootOp);
  });
}

TEST_CASE("a wrong rule fails under all flags") {
  const auto fast = bothHave(FastMathFlags::fast);
  constexpr auto sum = m_Op<AddFOp>(m_Op<AddFOp>(x, y).as(inner), z);
  CHECK_REFUTED(
      "x = 1.0, y = 1.0, z = 1.0 the pattern gives 3.0 and the replacement 1.0",
      rule<"r">(sum, b_Op<AddFOp>(x, b_Op<SubFOp>(y, z)))
          .where(fast, inner, rootOp),
      {"f16"});
  CHECK_REFUTED("x = 1.0",
                rule<"r">(m_Op<math::ExpOp>(x), b_Op<math::ExpM1Op>(x))
                    .where(fast, rootOp, rootOp),
                {"f16"});
  // The flag of the outer sum alone allows nothing.
  CHECK_REFUTED("counterexample",
                rule<"r">(m_Op<AddFOp>(m_Op<AddFOp>(x, y), z),
                          b_Op<AddFOp>(x, b_Op<AddFOp>(y, z)))
                    .where(fast, rootOp, rootOp),
                {"f16"});
}

TEST_CASE("a replacement may not make up a flag") {
  constexpr auto arcp = [](Value like) -> Attribute {
    return FastMathFlagsAttr::get(like.getContext(), FastMathFlags::arcp);
  };
  CHECK_REFUTED(
      "the replacement has arcp, and no matched op does",
      rule<"r">(m_Op<MulFOp>(x, m_Splat<2>),
                b_Op<AddFOp>(x, x, b_Attr<"fastmath">(b_Compute(arcp, x)))),
      {"f16"});
}

namespace {

Value tensorOf(OpBuilder &builder, ArrayRef<int64_t> list) {
  const auto value = builder.getI64TensorAttr(list);
  return builder
      .create({builder.getUnknownLoc(),
               "tf.Const",
               {},
               value.getType(),
               builder.getNamedAttr("value", value)})
      ->getResult(0);
}

Value shaped(OpBuilder &builder, StringRef name, Value x,
             ArrayRef<int64_t> argument, ArrayRef<int64_t> shape) {
  return builder
      .create({builder.getUnknownLoc(),
               name,
               {x, tensorOf(builder, argument)},
               RankedTensorType::get(shape, getElementTypeOrSelf(x))})
      ->getResult(0);
}

ArrayRef<int64_t> shapeOf(Value value) {
  return cast<ShapedType>(value.getType()).getShape();
}

} // namespace

TEST_CASE("the two faults of shape in TensorFlow 2.19's patterns are found") {
  constexpr auto list = var<"list", DenseI64ArrayAttr>;
  // The sizes are those of the new axes, and not the whole shape.
  constexpr auto bySizes = [](ImplicitLocOpBuilder &builder, Value x,
                              DenseI64ArrayAttr sizes, Value root) {
    return shaped(builder, "tf.BroadcastTo", x, sizes, shapeOf(root));
  };
  const check::Report sizes =
      checkRule(rule<"r">(m_Broadcast(x, m_Attr<"broadcast_sizes">(list)),
                          b_Call(bySizes, x, list, rootValue)),
                StableHlo, {"f32"});
  CHECK(sizes.has(Outcome::Invalid));
  CHECK_SAYS("ill-formed: tf.BroadcastTo", sizes.str());

  // A reshape cannot put the axes in another order.
  constexpr auto byReshape = [](ImplicitLocOpBuilder &builder, Value x,
                                DenseI64ArrayAttr axes, Value root) {
    SmallVector<int64_t> aligned(shapeOf(root).size(), 1);
    for (auto [axis, size] : llvm::zip(axes.asArrayRef(), shapeOf(x)))
      aligned[axis] = size;
    return shaped(builder, "tf.BroadcastTo",
                  shaped(builder, "tf.Reshape", x, aligned, aligned),
                  shapeOf(root), shapeOf(root));
  };
  const auto inDim = [&](bool (*accepts)(DenseI64ArrayAttr), StringRef type) {
    return checkRule(
        rule<"r">(m_BroadcastInDim(x, m_Attr<"broadcast_dimensions">(list)),
                  b_Call(byReshape, x, list, rootValue))
            .where(accepts, list),
        StableHlo, {type});
  };
  CHECK(inDim(
      [](DenseI64ArrayAttr axes) { return llvm::is_sorted(axes.asArrayRef()); },
      "f32"));
  CHECK_SAYS("with x = [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]] the pattern gives",
             inDim(
                 [](DenseI64ArrayAttr axes) {
                   return axes.asArrayRef().equals({2, 0});
                 },
                 "tensor<2x3xf32>")
                 .str());
}

TEST_CASE("an op that moves elements is not taken to pass them on") {
  CHECK(checkRule(
      rule<"r">(m_Reshape(m_Reshape(x)), b_Op<"stablehlo.reshape">(x)),
      StableHlo, {"i32"}));
  for (const check::Report &report : check::Checker().checkEach(
           rules(rule<"transposes">(m_Transpose(m_Transpose(x)), x),
                 rule<"reverse">(m_Reverse(x), x),
                 rule<"dot">(m_Dot(x, y), b_Op<"tf.MatMul">(y, x)),
                 rule<"broadcast">(m_Add(m_Broadcast(x), y),
                                   b_Op<"stablehlo.add">(x, y))),
           StableHlo, {"i32"}))
    CHECK_SAYS("is wrong", report.str());
}

TEST_CASE("a sum from -0.0 is not tf.Sum and one addition") {
  constexpr auto axes = var<"axes", DenseI64ArrayAttr>;
  constexpr auto sum = [](ImplicitLocOpBuilder &builder, Value x,
                          DenseI64ArrayAttr axes, Value root) {
    return shaped(builder, "tf.Sum", x, axes, shapeOf(root));
  };
  constexpr auto adds = m_Region(m_Yields(m_Add()));
  const check::Report report =
      checkRule(rule<"r">(m_Reduce(x, y, m_Attr<"dimensions">(axes), adds),
                          b_Op<"tf.AddV2">(b_Call(sum, x, axes, rootValue), y)),
                StableHlo, {"tensor<2xf32>"});
  CHECK_SAYS("with x = [-0.0, -0.0], y = -0.0 the pattern gives -0.0 and the "
             "replacement 0.0",
             report.str());
}

TEST_CASE("m_Operands gives its operands to the ops beside it") {
  constexpr auto zero = m_AllOf(m_AnyOf(m_Op<AddIOp>(), m_Op<SubIOp>()),
                                m_Operands(m_Splat<0>, x));
  CHECK_REFUTED("arith.subi", rule<"r">(zero, x), {"i8"});
}

TEST_CASE("a replacement is not blamed for an instance that may be invalid") {
  const check::Report report =
      checkRule(rule<"r">(m_Op<"my.pad">(x, y), b_Op<"stablehlo.pad">(x, y)),
                StableHlo, {"i8"});
  CHECK_SAYS("cannot check: no semantics for my.pad", report.str());
}
