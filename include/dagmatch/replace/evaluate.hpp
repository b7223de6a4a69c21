// Evaluates a replacement expression into a draft.
#pragma once

#include "dagmatch/match/result.hpp"
#include "dagmatch/replace/op_draft.hpp"

namespace dagmatch::detail {

/// Hands a head its arguments, evaluated from left to right, which braces
/// guarantee and parentheses do not.
template <class Head>
struct Applied {
  template <class... Arguments>
  Applied(const Head &head, Draft &draft, const Arguments &...arguments)
      : result(draft.declined() ? typename Head::Read()
                                : head.evaluate(draft, arguments...)) {}
  typename Head::Read result;
};

constexpr bool standsForValues(const Syntax &node) {
  const Syntax &read = node.kind == Kind::Maybe ? node[0] : node;
  return read.kind == Kind::Capture &&
         (read.sort == Sort::Op ||
          (read.sort == Sort::Constant && !(read.flags & Narrows)));
}

/// The captures of a match of plan `C`, and the draft that they go into.
template <class C>
struct Evaluator {
  const FindingsOf<C> &found;
  Draft &draft;

  template <class Head, class... Children>
  Read<Pattern<Head, Children...>>
  operator()(const Pattern<Head, Children...> &) const {
    using P = Pattern<Head, Children...>;
    if constexpr (P::syntax.kind == Kind::Root)
      return read<C, P>(found);
    else
      return converted(read<C, P>(found));
  }

  template <class Head, class... Children>
  typename Head::Read operator()(const Builder<Head, Children...> &node,
                                 bool replacesRoot = false) const {
    return visit(node, replacesRoot, std::index_sequence_for<Children...>());
  }

  /// For where values are wanted. A captured op or constant stands for values,
  /// and those must be the converted ones.
  template <class E>
  auto asValues(const E &node) const {
    if constexpr (standsForValues(E::syntax)) {
      llvm::SmallVector<mlir::Value> values;
      appendValues(values, (*this)(node));
      if (draft.conversion)
        for (mlir::Value &value : values)
          value = draft.current(value).front();
      return values;
    } else {
      return (*this)(node);
    }
  }

  /// Adds one argument of a `b_Op` to it. Returns how many operands that gave,
  /// or -1 for a part.
  template <class E>
  std::int32_t add(OpDraft &op, const E &argument) const {
    if constexpr (E::syntax.kind == Kind::BuildPart) {
      addPart(op, argument, std::make_index_sequence<E::syntax.arity>());
      return -1;
    } else {
      return op.addOperands(asValues(argument));
    }
  }

private:
  template <class T>
  T converted(T capture) const {
    if constexpr (std::is_same_v<T, mlir::Value>)
      return draft.conversion ? draft.current(capture).front() : capture;
    else if constexpr (std::is_same_v<T, mlir::ValueRange>)
      return draft.current(capture);
    else if constexpr (requires { capture.has_value(); })
      return capture ? T(converted(*capture)) : capture;
    else
      return capture;
  }

  template <class E, std::size_t... I>
  Read<E> visit(const E &node, [[maybe_unused]] bool replacesRoot,
                std::index_sequence<I...>) const {
    using Head = typename E::HeadType;
    if constexpr (E::syntax.kind == Kind::BuildOp) {
      OpDraft op(draft, Head::info.text);
      [[maybe_unused]] const std::int32_t sizes[] = {
          add(op, node.template child<I>())..., -1};
      if constexpr (E::syntax.flags & Segmented)
        op.setSegments(sizes);
      return op.create(Head::info, Head::inference, replacesRoot);
    } else if constexpr (requires { Head::takesValues; }) {
      return Applied<Head>{node.head(), draft,
                           asValues(node.template child<I>())...}
          .result;
    } else {
      return Applied<Head>{node.head(), draft,
                           (*this)(node.template child<I>())...}
          .result;
    }
  }

  template <class E, std::size_t... I>
  void addPart(OpDraft &op, const E &part, std::index_sequence<I...>) const {
    E::HeadType::addTo(op, *this, part.template child<I>()...);
  }
};

} // namespace dagmatch::detail
