// Finds the op that an op pattern is about, by its name alone.
#pragma once

#include "dagmatch/detail/match/execute.hpp"
#include "dagmatch/detail/match/operand_lists.hpp"

namespace dagmatch::detail {

/// Whether each op with a name that `P` accepts is known to have one result and
/// the operands that `P` lists.
template <class P, class Binding>
inline constexpr bool shapeIsKnown = [] {
  using Head = typename P::HeadType;
  constexpr int operands = P::syntax.values;
  if constexpr (P::syntax.ranges > 0 || (P::syntax.flags & ByName))
    return false;
  else if constexpr (P::syntax.flags & ByClass)
    return hasShape(Head::info, operands);
  else if constexpr (P::syntax.flags & Mirrored)
    return RowsOf<Binding, Head::info.name>::template shaped<operands> &&
           RowsOf<Binding, Head::info.detail>::template shaped<operands>;
  else
    return RowsOf<Binding, Head::info.name>::template shaped<operands>;
}();

/// Whether `op`, which has a name that `P` accepts, has the operands that it
/// lists.
template <class P, class D>
DAGMATCH_INLINE bool hasOperandsOf([[maybe_unused]] D &dialect,
                                   mlir::Operation *op) {
  using Binding = typename D::BindingType;
  unsigned extra = 0;
  if constexpr ((P::syntax.flags & ByMeaning) &&
                hasExtraOperands(Binding::rows))
    extra =
        RowsOf<Binding, P::HeadType::info.name>::extraOperandsOf(dialect, op);
  return shapeIsKnown<P, Binding> ||
         (op->getNumOperands() >= extra &&
          countFits<P>(op->getNumOperands() - extra));
}

/// It knows the head of an op pattern and nothing around it, so one copy, with
/// a short symbol, serves each use of that head.
template <class Head, bool ShapeIsKnown>
struct Locator {
  /// The op behind `subject`, if it has a name that `Head` accepts. An aligned
  /// value is moved behind the wrappers on the way. `name` is for an op by
  /// name.
  template <class D, class OpName, class Subject>
  static DAGMATCH_INLINE mlir::Operation *locate(D &dialect, const OpName &name,
                                                 Subject &subject) {
    mlir::Operation *op = nullptr;
    if constexpr (std::is_same_v<Subject, mlir::Value> && ShapeIsKnown)
      op = ownerOfFirstResult(subject);
    else
      op = coerce<Sort::Op>(dialect, subject);
    if (!op)
      return nullptr;
    const bool named = names(dialect, name, op);
    // Without the hints, compilers take the end of a long match for cold code.
    if constexpr (!std::is_same_v<Subject, AlignedValue>) {
      return LLVM_LIKELY(named) ? op : nullptr;
    } else if constexpr (!(Head::info.flags & PerElement)) {
      return named && subject.alignment.isDirect() ? op : nullptr;
    } else {
      if (LLVM_LIKELY(named))
        return op;
      if (!mayBeWrapper(dialect, op))
        return nullptr;
      subject = callOnCopy<behindWrappers<D, OpName>>(dialect, name, subject);
      return ownerOfFirstResult(subject.value);
    }
  }

private:
  template <class D>
  static DAGMATCH_INLINE bool names([[maybe_unused]] D &dialect,
                                    [[maybe_unused]] const auto &name,
                                    mlir::Operation *op) {
    using Binding = typename D::BindingType;
    if constexpr ((Head::info.flags & ByClass) && Head::info.position >= 0)
      return op->getName().getTypeID() == name.classId;
    else if constexpr (Head::info.flags & ByClass)
      return isOfClass<typename Head::Class>(op);
    else if constexpr (Head::info.flags & ByName)
      return name.names(op);
    else if constexpr (Head::info.flags & Mirrored)
      return RowsOf<Binding, Head::info.name>::names(dialect, op) ||
             RowsOf<Binding, Head::info.detail>::names(dialect, op);
    else
      return RowsOf<Binding, Head::info.name>::names(dialect, op);
  }

  /// The first value behind the wrappers of `value` whose op has the name.
  template <class D, class OpName>
  DAGMATCH_NOINLINE static AlignedValue
  behindWrappers(D &dialect, const OpName &name, AlignedValue value) {
    if (!mayLieBehind(dialect, value.value, [&](mlir::Operation *op) {
          return names(dialect, name, op);
        }))
      return {};
    for (int i = 0; i < maxWrappers && stepBehind(dialect, value); ++i)
      if (mlir::Operation *op = soleDefinition(value.value);
          op && names(dialect, name, op))
        return value;
    return {};
  }
};

template <class P, class S>
using LocatorOf =
    Locator<typename P::HeadType, shapeIsKnown<P, typename S::BindingType>>;

enum class Peek : unsigned char {
  /// Looks at the kind of one op.
  Ahead,
  /// Knows the value that a shared sub-pattern has matched.
  Remembered,
  /// Looks at the root's largest operand too.
  AtRoot,
};

/// False only if an op kind rules out that `subject` matches step `N`.
template <int N, class P, Peek How, class S, class Subject>
DAGMATCH_INLINE bool mayMatch(S &state, Subject subject) {
  constexpr Step step = S::template step<N>;
  if constexpr (How == Peek::Remembered && step.sharing.readsMemo)
    if (LLVM_LIKELY(state.memos[step.sharing.memo] == asMemo<S>(subject)))
      return true;
  if constexpr (step.call.callee >= 0 && step.call.callee != N) {
    return mayMatch<step.call.callee, P, Peek::Ahead>(state, subject);
  } else if constexpr (step.kind == Kind::Op) {
    mlir::Operation *op = LocatorOf<P, S>::locate(
        state.dialect(), state.template interned<step.interned>(), subject);
    // The operand that runs last has had all the others' work spent before it.
    constexpr int last =
        std::max(step.place.firstChild + P::syntax.arity - 1, 0);
    if constexpr (How == Peek::AtRoot &&
                  step.operands.order == Order::AsWritten &&
                  !P::syntax.ranges &&
                  !(P::syntax.flags & (Mirrored | Segmented)) &&
                  P::syntax.arity > 1) {
      constexpr int index = S::template step<last>.place.turn;
      constexpr Step child = S::template step<step.place.firstChild + index>;
      if constexpr (child.place.slot == Sort::Value)
        return op && hasOperandsOf<P>(state.dialect(), op) &&
               mayMatch<step.place.firstChild + index,
                        typename P::template Child<index>, Peek::Ahead>(
                   state, Listed<OperandsOf, 1>{{op}}
                              .at<Sort::Value, child.place.position,
                                  child.broadcasts.aligned>());
    }
    return op != nullptr;
  } else if constexpr (step.stage == Stage::Repeat && step.sharing.code != N)
    return mayMatch<step.sharing.code, P, Peek::Ahead>(state, subject);
  else if constexpr (!P::syntax.traits.qualifies || step.place.firstChild < 0 ||
                     (isAnyPrecision(P::syntax) && step.broadcasts.aligned))
    return true;
  else // The top of an `m_Elementwise` is never behind a wrapper.
    return mayMatch < step.place.firstChild, typename P::template Child<0>,
           How == Peek::AtRoot && !isAnyPrecision(P::syntax)
               ? How
               : Peek::Ahead > (state, subject);
}

} // namespace dagmatch::detail
