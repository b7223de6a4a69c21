// The tests of constants, enums and types that the decision tree can make.
#pragma once

#include "dagmatch/detail/dispatch/bound_rule.hpp"

namespace dagmatch::detail {

/// `m_Splat<N>`. The tree looks numbers up, and needs no function for one.
constexpr bool isNumber(const Syntax &node) {
  return node.kind == Kind::Literal && (node.flags & HasLiteral);
}

/// `m_Enum<"keyword">`. The tree looks those up too.
constexpr bool isKeyword(const Syntax &node) {
  return node.kind == Kind::Literal && node.sort == Sort::Attribute &&
         *node.info->text;
}

/// An enum, or a test of a type that depends on nothing else.
constexpr bool hasLeafTest(const Syntax &node) {
  return (node.kind == Kind::Literal && node.sort == Sort::Attribute) ||
         (node.kind == Kind::Test && node.sort == Sort::Type &&
          !(node.flags & Opaque));
}

constexpr bool canBeSifted(const Syntax &node) {
  return isNumber(node) || hasLeafTest(node);
}

/// The attribute of the constant behind `value`, in either reading.
template <class Binding>
mlir::Attribute constantBehind(const InternedName *binding, mlir::Value value) {
  Dialect<Binding, true> dialect{binding};
  if (!mayBeConstantOrWrapper(dialect, value))
    return {};
  if (const Constant constant = findConstant(dialect, value))
    return constant.attribute();
  // Only a convert on the way can make the readings differ.
  dialect.reading = AsUnsigned;
  return ownerOfFirstResult(value)->getNumOperands() > 0
             ? findConstant(dialect, value).attribute()
             : mlir::Attribute();
}

} // namespace dagmatch::detail
