// Evaluates a replacement expression into a draft, and commits that.
#pragma once

#include "dagmatch/match/result.hpp"
#include "dagmatch/replace/effects.hpp"
#include "dagmatch/replace/plan.hpp"
#include "dagmatch/replace/rewrite_function.hpp"

namespace dagmatch::detail {

/// Calls a function with arguments that are evaluated from left to right, which
/// braces guarantee and parentheses do not.
template <class Result>
struct InOrderCall {
  InOrderCall(const auto &function, const auto &...arguments)
      : result(function(arguments...)) {}
  Result result;
};

constexpr bool standsForValues(const Syntax &node) {
  const Syntax &read = node.kind == Kind::Maybe ? node[0] : node;
  return read.kind == Kind::Capture &&
         (read.sort == Sort::Op ||
          (read.sort == Sort::Constant && !(read.flags & Narrows)));
}

/// Evaluates the parts of `Whole` over a match of plan `C`.
template <class C, class Whole, bool WatchesEffects>
class Evaluator {
  static constexpr const auto &plan = planOf<Whole>;

public:
  Evaluator(const FindingsOf<C> &found, Draft &draft)
      : found(found), draft(draft) {}

  /// Replaces the root with what `node` gives.
  template <class E>
  bool commitAs(const E &node) const {
    using Head = typename E::HeadType;
    if constexpr (E::syntax.kind == Kind::BuildOp) {
      return withOp(node, true, [&](OpDraft &op) { return commit(draft, op); });
    } else if constexpr (Head::info.flags & DefinesName) {
      return commitAs(enterLet(node));
    } else if constexpr (requires { Head::takesRewriter; }) {
      return callWithChildren<bool>(node, [&](const auto &...arguments) {
        return commitBy(draft, [&](mlir::PatternRewriter &rewriter) {
          node.head().function(rewriter, arguments...);
        });
      });
    } else {
      llvm::SmallVector<mlir::Value> values;
      appendValues(values, asValues(node));
      return commit(draft, values);
    }
  }

  template <class Head, class... Children>
  Read<Pattern<Head, Children...>>
  operator()(const Pattern<Head, Children...> &) const {
    using P = Pattern<Head, Children...>;
    if constexpr (P::syntax.kind == Kind::Root)
      return read<C, P>(found);
    else if constexpr (isLetName<P>)
      return readLetName<P>();
    else
      return taken(read<C, P>(found));
  }

  template <class Head, class... Children>
  typename Head::Read operator()(const Builder<Head, Children...> &node) const {
    using Result = typename Head::Read;
    if constexpr (Head::info.kind == Kind::BuildOp)
      return withOp(node, false,
                    [](OpDraft &op) { return NewOp{op.create()}; });
    else if constexpr (Head::info.flags & DefinesName)
      return (*this)(enterLet(node));
    else
      return callWithChildren<Result>(node, [&](const auto &...arguments) {
        return draft.declined() ? Result()
                                : node.head().evaluate(draft, arguments...);
      });
  }

  /// For where values are wanted. A captured op or constant stands for values,
  /// and those must be the converted ones.
  template <class E>
  auto asValues(const E &node) const {
    if constexpr (standsForValues(E::syntax) && !isLetName<E>) {
      llvm::SmallVector<mlir::Value> values;
      appendValues(values, (*this)(node));
      for (mlir::Value &value : values)
        value = draft.converted(value);
      return values;
    } else {
      return (*this)(node);
    }
  }

private:
  template <class E>
  static constexpr bool isLetName =
      E::syntax.kind == Kind::Capture &&
      plan.nameOf(E::syntax.info->name) < plan.names;

  /// A capture, as a replacement gets it.
  template <class T>
  T taken(T capture) const {
    if constexpr (std::is_same_v<T, mlir::Value> ||
                  std::is_same_v<T, mlir::ValueRange>) {
      return draft.converted(capture);
    } else if constexpr (requires { capture.has_value(); }) {
      return capture ? T(taken(*capture)) : capture;
    } else {
      // A function may clone it.
      if constexpr (WatchesEffects && sortOf<T> == Sort::Op)
        watchEffectsOf(capture, draft);
      return capture;
    }
  }

  template <class Result, class E>
  Result callWithChildren(const E &node, const auto &function) const {
    return node.withChildren([&](const auto &...children) {
      if constexpr (requires { E::HeadType::takesValues; })
        return InOrderCall<Result>{function, asValues(children)...}.result;
      else
        return InOrderCall<Result>{function, (*this)(children)...}.result;
    });
  }

  /// Drafts the op of `node`, and returns `use(op)`.
  template <class E>
  auto withOp(const E &node, bool replacesRoot, const auto &use) const {
    using Head = typename E::HeadType;
    using Class = typename Head::Class;
    constexpr int prototype = plan.prototypeOf(Head::info.identity);
    OpDraft op(draft, draft.attempt.rule.prototypes[prototype],
               classFunctions<Class>);
    std::array<mlir::Region, regionsGivenTo(E::syntax)> regions;
    op.regions = regions.data();
    node.withChildren([&](const auto &...arguments) {
      [[maybe_unused]] const std::int32_t sizes[] = {
          add<Class>(op, arguments)..., -1};
      if constexpr (E::syntax.flags & Segmented)
        op.setSegments(sizes);
    });
    op.complete(Head::info, replacesRoot);
    return use(op);
  }

  /// Adds one argument of a `b_Op` to it. Returns how many operands that gave,
  /// or -1 for a part.
  template <class Class, class E>
  std::int32_t add(OpDraft &op, const E &argument) const {
    if constexpr (E::syntax.kind == Kind::BuildPart) {
      argument.withChildren([&](const auto &...children) {
        E::HeadType::template addTo<Class>(op, *this, children...);
      });
      return -1;
    } else {
      return op.addOperands(asValues(argument));
    }
  }

  /// Evaluates a `b_Let` up to its last statement, and returns that.
  template <class E>
  decltype(auto) enterLet(const E &let) const {
    using NewName = typename E::template Child<0>;
    Named &named = names[plan.nameOf(NewName::syntax.info->name)];
    if constexpr (NewName::syntax.sort == Sort::Op) {
      named.op = opOf((*this)(let.template child<1>()));
      if (!named.op || !isA<Read<NewName>>(named.op))
        draft.decline("b_Let names no op, or one of another class");
    } else {
      llvm::SmallVector<mlir::Value> values;
      appendValues(values, asValues(let.template child<1>()));
      named.value = values.size() == 1 ? values.front() : nullptr;
      if (!named.value || !isA<Read<NewName>>(named.value))
        draft.decline("b_Let names no value, several, or one of another type");
    }
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      ((*this)(let.template child<I + 2>()), ...);
    }(std::make_index_sequence<E::syntax.arity - 3>());
    return let.template child<E::syntax.arity - 1>();
  }

  template <class P>
  Read<P> readLetName() const {
    const Named &named = names[plan.nameOf(P::syntax.info->name)];
    if (draft.declined())
      return {};
    if constexpr (P::syntax.sort == Sort::Op)
      return asA<Read<P>>(named.op);
    else
      return asA<Read<P>>(named.value);
  }

  static mlir::Operation *opOf(NewOp built) { return built.op; }
  static mlir::Operation *opOf(mlir::Operation *op) { return op; }

  /// What a `b_Let` has built.
  struct Named {
    mlir::Operation *op = nullptr;
    mlir::Value value;
  };

  const FindingsOf<C> &found;
  Draft &draft;
  mutable std::array<Named, plan.names> names;
};

} // namespace dagmatch::detail
