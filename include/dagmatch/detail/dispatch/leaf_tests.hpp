// The tests of constants, enums and types in a pattern, as plain functions that
// the decision tree can call.
#pragma once

#include "dagmatch/detail/dispatch/bound_rule.hpp"
#include "dagmatch/replace/builder.hpp"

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
          node.arity == 0 && !(node.flags & Opaque));
}

template <class Head>
bool passesLeafTest(const void *subject) {
  if constexpr (Head::info.sort == Sort::Type)
    return Head::test(mlir::Type::getFromOpaquePointer(subject));
  else
    return Head::test(mlir::Attribute::getFromOpaquePointer(subject)) &
           EitherWay;
}

constexpr int countLeafTests(const Syntax &node) {
  int count = hasLeafTest(node);
  for (int i = 0; i < node.arity; ++i)
    count += countLeafTests(node[i]);
  return count;
}

template <class Head, class... Children>
constexpr void listLeafTests(const Pattern<Head, Children...> *,
                             LeafTest *&out) {
  constexpr const Syntax &node = Pattern<Head, Children...>::syntax;
  if constexpr (hasLeafTest(node))
    *out++ = {&Head::info, passesLeafTest<Head>};
  else if constexpr (anyNode(node, hasLeafTest))
    (listLeafTests(static_cast<const Children *>(nullptr), out), ...);
}

template <class P>
inline constexpr auto leafTestsOf = [] {
  std::array<LeafTest, countLeafTests(P::syntax)> tests;
  LeafTest *out = tests.data();
  listLeafTests(static_cast<const P *>(nullptr), out);
  return tests;
}();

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
