// Ops by ODS class and by name. Ops by meaning are in meanings.hpp.
//
// The arguments of an op pattern are its operands, in order, and any clauses
// (`m_Attr`, `m_Region`, `m_InOrder`, ...). With no operand among them, the op
// may have any operands.
#pragma once

#include "dagmatch/detail/syntax/op_class.hpp"
#include "dagmatch/pattern/pattern.hpp"

namespace dagmatch {
namespace detail {

template <class Op>
struct ClassHead {
  using Class = Op;
  static constexpr NodeInfo info = [] {
    NodeInfo info = describeClass<Op>(Kind::Op, "m_Op");
    info.classId = mlir::TypeID::get<Op>;
    return keyed(info);
  }();
};

template <Name OpName>
struct NamedHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Op,
                                          .sort = Sort::Op,
                                          .inner = Sort::Value,
                                          .label = "m_Op",
                                          .text = OpName.text,
                                          .flags = ByName | InternsName});
};

template <Name Label, Flag F>
using FlagClause =
    Pattern<PlainHead<Kind::Wildcard, Label, Sort::Clause, Sort::Any, F>>;

template <int Index>
struct ResultHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Project,
                                          .sort = Sort::Value,
                                          .inner = Sort::Op,
                                          .label = "m_Result",
                                          .flags = SelectsResult,
                                          .index = Index});
  static mlir::Operation *project(mlir::Value value) {
    auto result = llvm::dyn_cast<mlir::OpResult>(value);
    return result && result.getResultNumber() == Index ? result.getOwner()
                                                       : nullptr;
  }
};

template <class Head>
struct ForeignOperandOf {
  static constexpr Finding finding = {Fault::ForeignOperand,
                                      *Head::info.text ? Head::info.text
                                                       : Head::info.label};
};

inline constexpr auto definingOp = [](mlir::Value value) {
  return value.getDefiningOp();
};

} // namespace detail

/// Matches a registered op of class `Op`. In place of a value, an op pattern
/// matches the op's only result; for others see `m_Result`.
template <OpClass Op, PatternLike... Arguments>
constexpr detail::Make<detail::ClassHead<Op>, Arguments...>
m_Op(Arguments... arguments) {
  return {detail::ClassHead<Op>(), arguments...};
}

// Without this overload, `using namespace mlir` would pick MLIR's.
template <OpClass Op>
constexpr detail::Pattern<detail::ClassHead<Op>> m_Op() {
  return {};
}

/// Matches an op by name, whether or not its dialect is registered.
template <Name OpName, PatternLike... Arguments>
constexpr detail::Make<detail::NamedHead<OpName>, Arguments...>
m_Op(Arguments... arguments) {
  return {detail::NamedHead<OpName>(), arguments...};
}

// Without these, MLIR's `m_Op` would take a mix of its matchers and ours.
template <OpClass Op, class... Arguments>
  requires((PatternLike<Arguments> || ...) && !(PatternLike<Arguments> && ...))
constexpr detail::RefusalOf<detail::ForeignOperandOf<detail::ClassHead<Op>>>
m_Op(Arguments...) {
  return {};
}
template <Name OpName, class... Arguments>
  requires(!(PatternLike<Arguments> && ...))
constexpr detail::RefusalOf<detail::ForeignOperandOf<detail::NamedHead<OpName>>>
m_Op(Arguments...) {
  return {};
}

/// Clause: the op's operands match in any order.
inline constexpr detail::FlagClause<"m_Commutative", detail::Commutative>
    m_Commutative{};

/// Clause: operands match only as written, though the op commutes or mirrors.
inline constexpr detail::FlagClause<"m_InOrder", detail::InOrder> m_InOrder{};

/// Clause: a rule may erase the op that this pattern matched once it is unused.
inline constexpr detail::FlagClause<"m_Pure", detail::Pure> m_Pure{};

/// Matches result `Index` of an op: `m_Result<1>(op)`.
template <unsigned Index>
inline constexpr detail::Combinator<detail::ResultHead<Index>> m_Result{};

/// Matches any result of an op: `m_AnyResult(op)`.
inline constexpr detail::Projection<"m_AnyResult", detail::Sort::Value,
                                    detail::Sort::Op, detail::definingOp>
    m_AnyResult{};

} // namespace dagmatch
