// Constant expressions, for replacements and for guards. Each works on scalars,
// splats and dense elements, and the rule declines where one is undefined. An
// argument may be an op by meaning on constants, which is computed too.
#pragma once

#include "dagmatch/detail/algebra/fold_tree.hpp"
#include "dagmatch/replace/value_builders.hpp"

namespace dagmatch {

/// What a fold or an operator takes: an expression, or a C++ number.
template <class T>
concept FoldOperand = Replacement<T> || detail::PlainNumber<T>;

namespace detail {

/// The evaluator builds it.
struct ConstantHead : PlainHead<Kind::Function, "b_Constant", Sort::Value,
                                Sort::Constant, MayDecline> {
  using Read = mlir::Value;
  static constexpr bool buildsConstant = true;
};

template <class T>
using WholeFold =
    decltype(foldWith<"fold", computing::itself>(std::declval<T>()));

template <class Item, class Values, class Test>
using Filtering = Build<EachHead<"b_Filter", true>, Item, Values,
                        Checked<TestCheck<FoldOf<Test>>, FoldOf<Test>>>;

} // namespace detail

namespace folds {

/// Computes ops by meaning on constants, in their own width: `fold(c0 + c1)`.
constexpr auto fold(const FoldOperand auto &expression) {
  return detail::foldWith<"fold", detail::computing::itself>(expression);
}

/// Whether `test` is defined, and true of each element.
constexpr auto holds(const FoldOperand auto &test) {
  return detail::foldWith<"holds", detail::computing::holds,
                          detail::GivesTruth>(test);
}

/// Whether an integer or a float is a positive power of two.
constexpr auto isPowerOf2(const FoldOperand auto &c) {
  return detail::foldWith<"isPowerOf2", detail::computing::isPowerOf2,
                          detail::GivesTruth>(c);
}

/// The exponent of a power of two, in its own type. Undefined for other
/// numbers.
constexpr auto log2(const FoldOperand auto &c) {
  return detail::foldWith<"log2", detail::computing::log2>(c);
}

/// Whether some step of `expression` overflows in some element, if integers are
/// read as signed, or as unsigned.
constexpr auto overflowsSigned(const FoldOperand auto &expression) {
  return detail::foldWith<"overflowsSigned", detail::computing::overflowsSigned,
                          detail::GivesTruth>(expression);
}
constexpr auto overflowsUnsigned(const FoldOperand auto &expression) {
  return detail::foldWith<"overflowsUnsigned",
                          detail::computing::overflowsUnsigned,
                          detail::GivesTruth>(expression);
}

/// The same bits, to compare or divide as unsigned however the match reads
/// them.
constexpr auto asUnsigned(const FoldOperand auto &c) {
  return detail::foldWith<"asUnsigned", detail::computing::asUnsigned>(c);
}

/// The bits in an element of a value, constant or type. Of an index it is both
/// 32 and 64, and the fold is undefined if that makes a difference.
constexpr auto widthOf(const Replacement auto &subject) {
  return detail::foldWith<"widthOf", detail::computing::widthOf>(subject);
}

/// The significant bits of a float element: 24 for f32.
constexpr auto precisionOf(const Replacement auto &subject) {
  return detail::foldWith<"precisionOf", detail::computing::precisionOf>(
      subject);
}

/// The greatest and the least finite element of a value, constant or type. A
/// signless integer counts as signed; its unsigned limits are 0 and
/// `m_AllOnes`.
constexpr auto greatestOf(const Replacement auto &subject) {
  return detail::foldWith<"greatestOf", detail::computing::limit<false>>(
      subject);
}
constexpr auto leastOf(const Replacement auto &subject) {
  return detail::foldWith<"leastOf", detail::computing::limit<true>>(subject);
}

/// How many bits of an integer constant are zeros above its highest one, zeros
/// below its lowest one, or ones. The count has the constant's own type.
constexpr auto leadingZeros(const Replacement auto &c) {
  return detail::foldWith<
      "leadingZeros", detail::computing::counted<&llvm::APInt::countl_zero>>(c);
}
constexpr auto trailingZeros(const Replacement auto &c) {
  return detail::foldWith<
      "trailingZeros", detail::computing::counted<&llvm::APInt::countr_zero>>(
      c);
}
constexpr auto popCount(const Replacement auto &c) {
  return detail::foldWith<"popCount",
                          detail::computing::counted<&llvm::APInt::popcount>>(
      c);
}

/// An integer constant in the element type of `like`.
constexpr auto signExtend(const Replacement auto &c,
                          const Replacement auto &like) {
  return detail::foldWith<"signExtend", detail::computing::signExtend>(c, like);
}
constexpr auto zeroExtend(const Replacement auto &c,
                          const Replacement auto &like) {
  return detail::foldWith<"zeroExtend", detail::computing::zeroExtend>(c, like);
}

/// The low bits of an integer constant in the element type of `like`. It also
/// gives a plain number a type: `truncate(1_c, x) << 7_c`.
constexpr auto truncate(const Replacement auto &c,
                        const Replacement auto &like) {
  return detail::foldWith<"truncate", detail::computing::truncate>(c, like);
}

} // namespace folds

/// The constant of a literal or fold, as if it stood beside `like`, which is a
/// value or a type.
template <FoldOperand Value, Replacement Like>
constexpr detail::Build<detail::ConstantHead, detail::WholeFold<Value>, Like>
b_Constant(Value value, Like like) {
  return {detail::ConstantHead(), folds::fold(value), detail::asArgument(like)};
}

/// Those of `values` for which the fold `test` holds, with `item` for each.
template <detail::ValueName Item, Replacement Values, Replacement Test>
constexpr detail::Filtering<Item, Values, Test>
b_Filter(Item item, Values values, Test test) {
  return {detail::EachHead<"b_Filter", true>(), item,
          detail::asArgument(values), detail::asFold(test)};
}

} // namespace dagmatch
