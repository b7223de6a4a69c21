// Patterns that hold a user's code or data.
#pragma once

#include "dagmatch/pattern/pattern.hpp"

#include "llvm/ADT/STLExtras.h"

namespace dagmatch {
namespace detail {

template <class Function>
using FirstParameter = std::remove_cvref_t<
    typename llvm::function_traits<Function>::template arg_t<0>>;

template <Name Description, class Function, class... Captures>
struct IfHead {
  using Parameter = FirstParameter<Function>;
  static constexpr NodeInfo info =
      keyed({.kind = Kind::Test,
             .sort = sortOf<Parameter>,
             .label = "m_If",
             .text = Description.text,
             .flags = guardFlags<Function, Parameter, Read<Captures>...>});
  DAGMATCH_INLINE Verdict test(const Subject<info.sort> &subject,
                               const auto &...captures) const {
    if (!isA<Parameter>(subject))
      return false;
    return function(asA<Parameter>(subject), captures...);
  }
  [[no_unique_address]] Function function;
};

template <class Function>
using ResultOf = std::invoke_result_t<Function, FirstParameter<Function>>;

template <Name Description, class Function>
struct ViaHead {
  using Parameter = FirstParameter<Function>;
  static constexpr NodeInfo info = keyed({.kind = Kind::Project,
                                          .sort = sortOf<Parameter>,
                                          .inner = sortOf<ResultOf<Function>>,
                                          .label = "m_Via",
                                          .text = Description.text,
                                          .flags = Opaque | MayDecline});
  static_assert(info.inner != Sort::Values ||
                    std::same_as<Parameter, Subject<info.sort>>,
                "dagmatch: a step to a range cannot miss, so it must take any "
                "op, value, attribute or type");
  Subject<info.inner> project(const Subject<info.sort> &subject) const {
    if (!isA<Parameter>(subject))
      return {};
    return function(asA<Parameter>(subject));
  }
  [[no_unique_address]] Function function;
};

template <Sort S>
struct SpecificHead
    : PlainHead<Kind::Test, "m_Specific", S, Sort::Any, Opaque | Identifies> {
  bool test(const Subject<S> &subject) const { return subject == wanted; }
  Subject<S> wanted;
};

template <class MlirMatcher>
struct MlirHead
    : PlainHead<Kind::Test, "m_Mlir", Sort::Value, Sort::Any, Opaque> {
  bool test(mlir::Value value) const {
    // MLIR's matchers are not const, and a pattern is shared by threads.
    MlirMatcher copy = matcher;
    if constexpr (requires { copy.match(value); }) {
      return copy.match(value);
    } else {
      mlir::Operation *op = value.getDefiningOp();
      return op && copy.match(op);
    }
  }
  MlirMatcher matcher;
};

} // namespace detail

/// A function or non-generic lambda whose first parameter is `Capturable`.
template <class Function>
concept Leaf = Capturable<detail::FirstParameter<Function>>;

/// Your own leaf: matches what `leaf(subject, captures...)` accepts. A subject
/// that is not of its first parameter's type is a miss.
template <Name Description, Leaf Function, PatternLike... Captures>
constexpr detail::Make<detail::IfHead<Description, Function, Captures...>,
                       Captures...>
m_If(Function leaf, const Captures &...captures) {
  return {detail::IfHead<Description, Function, Captures...>{leaf},
          captures...};
}

/// Your own step: matches `patterns` against what `step(subject)` gives, which
/// is `Capturable` too. Null is a miss.
template <Name Description, Leaf Function, PatternLike... Patterns>
  requires Capturable<detail::ResultOf<Function>>
constexpr detail::Make<detail::ViaHead<Description, Function>, Patterns...>
m_Via(Function step, const Patterns &...patterns) {
  return {detail::ViaHead<Description, Function>{step}, patterns...};
}

/// Matches this very value, op, attribute, type, region or block.
template <Capturable T>
  requires(detail::sortOf<T> != detail::Sort::Constant)
detail::Pattern<detail::SpecificHead<detail::sortOf<T>>> m_Specific(T wanted) {
  return {{{}, wanted}};
}

/// One of the matchers of `mlir/IR/Matchers.h` as a leaf. What it binds through
/// a pointer is written even if the whole match then fails.
template <std::copy_constructible MlirMatcher>
detail::Pattern<detail::MlirHead<MlirMatcher>> m_Mlir(MlirMatcher matcher) {
  return {{{}, matcher}};
}

} // namespace dagmatch
