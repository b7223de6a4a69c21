// Replacement expressions that choose among values, or go through them.
#pragma once

#include "dagmatch/replace/builders.hpp"

namespace dagmatch {
namespace detail {

template <int Index>
struct BuildResultHead {
  using Read = mlir::Value;
  static constexpr bool takesValues = true;
  static constexpr NodeInfo info = keyed({.kind = Kind::Function,
                                          .sort = Sort::Value,
                                          .inner = Sort::Value,
                                          .label = "b_Result",
                                          .flags = MayDecline,
                                          .index = Index});
  static Read evaluate(Draft &draft, const auto &op) {
    const auto results = ValuesBuildHead::evaluate(draft, op);
    if (Index < results.size())
      return results[Index];
    draft.decline("a new op has no such result");
    return {};
  }
};

struct UnusedHead : PlainHead<Kind::Function, "b_Unused", Sort::Value,
                              Sort::Any, LeavesOut | MayDecline> {
  using Read = mlir::Value;
  static Read evaluate(Draft &) { return {}; }
};

/// The evaluator calls `visit` for each item, with its name bound.
template <Name Label, bool Tests>
struct EachHead {
  using Read = llvm::SmallVector<mlir::Value>;
  static constexpr NodeInfo info =
      keyed({.kind = Kind::Function,
             .sort = Sort::Values,
             .label = Label.text,
             .flags = DefinesName | Iterates | MayDecline,
             .detail = Tests ? keyOf("test") : 0});
  static void visit(Read &values, mlir::Value item, const auto &evaluate,
                    const auto &body) {
    if constexpr (!Tests)
      appendValues(values, evaluate.asValues(body, item.getType()));
    else if (evaluate(body).isTrue())
      values.push_back(item);
  }
};

/// The evaluator knows it by its two names.
struct ReduceHead {
  using Read = mlir::Value;
  static constexpr NodeInfo info =
      keyed({.kind = Kind::Function,
             .sort = Sort::Value,
             .label = "b_Reduce",
             .flags = DefinesName | Iterates | MayDecline,
             .detail = keyOf("two names")});
};

/// What an ODS builder takes for what an expression gave.
template <class T>
decltype(auto) forBuilder(const T &given) {
  if constexpr (std::is_same_v<T, NewOp>)
    return mlir::Value(given);
  else if constexpr (std::is_same_v<T, Constant>)
    return given.value();
  else if constexpr (std::is_same_v<T, MixedList>)
    return given.entries();
  else
    return given;
}

template <class Op, class... Arguments>
struct CreateHead {
  using Read = NewOp;
  static constexpr bool takesTypes = true;
  static constexpr bool callable =
      requires(mlir::OpBuilder &builder, mlir::OperationState &state,
               const detail::Read<Argument<Arguments>> &...arguments) {
        Op::build(builder, state, forBuilder(arguments)...);
      };
  static constexpr NodeInfo info =
      keyed({.kind = Kind::Function,
             .sort = Sort::Value,
             .label = "b_Create",
             .text = Op::getOperationName().data(),
             .flags = Opaque | MayDecline | (callable ? 0U : Uncallable)});

  static NewOp evaluate(Draft &draft, const auto &...arguments) {
    const auto name = mlir::RegisteredOperationName::lookup(
        Op::getOperationName(), draft.context());
    if (!name) {
      draft.decline(dialectIsNotLoaded);
      return {};
    }
    LentBuilder builder(draft);
    mlir::OperationState state(draft.location(), *name);
    Op::build(*builder, state, forBuilder(arguments)...);
    return {(*builder).mlir::OpBuilder::create(state)};
  }
};

template <class T>
concept ValueName = PatternLike<T> && std::same_as<Read<T>, mlir::Value> &&
                    T::syntax.kind == Kind::Capture;

} // namespace detail

/// One result of a new op. To use several, name the op with `b_Let`.
template <unsigned Index, Replacement Op>
constexpr detail::Build<detail::BuildResultHead<Index>, Op> b_Result(Op op) {
  return {detail::BuildResultHead<Index>(), detail::asArgument(op)};
}

/// In the `b_Values` that replace the root: nothing, for a result that nothing
/// uses. The rule declines if it has a use.
inline constexpr detail::Builder<detail::UnusedHead> b_Unused{};

/// Builds an op through one of its own ODS builders, which cannot decline.
template <OpClass Op, class... Arguments>
constexpr detail::Build<detail::CreateHead<Op, Arguments...>, Arguments...>
b_Create(Arguments... arguments) {
  return {detail::CreateHead<Op, Arguments...>(),
          detail::asArgument(arguments)...};
}

/// What `body` gives for each of `values`, for which `item` stands in it.
template <detail::ValueName Item, Replacement Values, Replacement Body>
constexpr detail::Build<detail::EachHead<"b_Map", false>, Item, Values, Body>
b_Map(Item item, Values values, Body body) {
  return {detail::EachHead<"b_Map", false>(), item, detail::asArgument(values),
          detail::asArgument(body)};
}

/// Combines `values` from left to right. In `step`, `total` stands for the
/// result so far, which starts as the first value, and `item` for the next.
template <detail::ValueName Total, detail::ValueName Item, Replacement Values,
          Replacement Step>
constexpr detail::Build<detail::ReduceHead, Total, Item, Values, Step>
b_Reduce(Total total, Item item, Values values, Step step) {
  return {detail::ReduceHead(), total, item, detail::asArgument(values),
          detail::asArgument(step)};
}

} // namespace dagmatch
