// What each combinator leaves free. A report is only as true as this table: a
// node that it does not list stops a rule from being checked at all.
#pragma once

#include "dagmatch/detail/syntax/syntax.hpp"

#include <map>
#include <set>
#include <string>
#include <string_view>

#include <mlir/IR/Types.h>

namespace dagmatch::check::detail {

using dagmatch::detail::Kind, dagmatch::detail::Sort, dagmatch::detail::Syntax;

enum class Freedom : std::uint8_t {
  Unstated,
  /// All that it accepts is built, or is a variable of the solver.
  Covered,
  /// It tells shapes apart, so each shape within the bounds is built.
  Shapes,
  /// C++ code, which is run on each instance.
  Lambda,
  /// It asks for something that no instance aims at. If the rule fires all the
  /// same, that covers all; if not, nothing is known.
  Narrows,
  /// Only some of what it accepts is built.
  Sampled,
};

struct FreedomRow {
  Freedom freedom;
  /// Labels, each between two spaces.
  std::string_view labels;
  /// What is left open, if it is sampled.
  const char *open = nullptr;
};

// clang-format off
inline constexpr FreedomRow freedoms[] = {
    {Freedom::Covered, " var _ m_AllOf m_AnyOf m_First m_Unless maybe rootOp rootValue m_Commutative m_InOrder m_Pure"
                       " m_Operands m_Rest m_Result m_AnyResult m_Uses m_Regrouped m_Elementwise m_Exclusive"
                       " m_Together m_SameAs m_Signed ofType m_ElementType m_Width m_Attr m_Enum nsw nuw fastmath"
                       " m_ListField m_IntegerField m_Const m_AnySplat m_Index m_Splat m_SplatOf m_Near m_AllOnes"
                       " m_AnyZero m_Positive m_Negative m_NeverZero m_SignOf m_ReciprocalOf castsBackTo"
                       " m_ConstantAttr m_AttrType m_SignlessInteger m_SignedInteger m_UnsignedInteger "},
    {Freedom::Shapes,  " m_Type m_Rank m_Shape m_StaticShape m_ElementCount m_Scalar "},
    {Freedom::Lambda,  " m_If m_Related "},
    {Freedom::Narrows, " m_Mlir m_Symbol m_Parent m_Ancestor m_DefinedOutside m_SomeUser m_EveryUser m_Results"
                       " m_Values m_Splice m_SomeValue m_EveryValue m_Integers m_Offsets m_Sizes m_Strides"
                       " m_Region m_EveryRegion m_Args m_Yields m_Terminator m_Wraps m_Ops m_SomeOp m_EveryOp"
                       " m_SomeFromAbove m_EveryFromAbove m_Successor m_SuccessorOperands "},
    {Freedom::Sampled, " m_Through ",      "the chains of wrappers"},
    {Freedom::Sampled, " m_Via ",          "the things that a step of its own looks at"},
    {Freedom::Sampled, " m_AnyPrecision ", "the conversions that are looked through"},
    {Freedom::Sampled, " m_About m_AtMost m_Computed m_Scaled m_Times m_SizeOf m_Mean ", "the computed numbers"},
    {Freedom::Sampled, " m_Computes ",     "the ways to compute a function"},
    {Freedom::Sampled, " m_ReduceSum m_ReduceMax m_ReduceMin m_Spread m_Along m_DotOf m_WeightedSum"
                       " m_ReduceAny m_ReduceAll m_Within m_Uniform m_FormulaShape m_Reshaped m_Unmerged m_Standardized ",
                       "the ways to spell and place a reduction or a broadcast"}};
// clang-format on

constexpr FreedomRow freedomOf(const Syntax &node) {
  const std::string_view label = node.info->label;
  const bool isOnIr = node.sort == Sort::Value || node.sort == Sort::Op;
  if (node.kind == Kind::Op || node.kind == Kind::Factor)
    return {Freedom::Covered, label};
  if (label == "where")
    return {node.info->condition ? Freedom::Covered : Freedom::Lambda, label};
  // Types and attributes are built, so a test of them has its true answer.
  if (label == "m_Isa" || label == "m_Specific")
    return {isOnIr ? Freedom::Narrows : Freedom::Covered, label};
  for (const FreedomRow &row : freedoms)
    for (std::size_t at = row.labels.find(label);
         !label.empty() && at != label.npos;
         at = row.labels.find(label, at + 1))
      if (row.labels[at - 1] == ' ' && row.labels[at + label.size()] == ' ')
        return row;
  return {Freedom::Unstated, label};
}

constexpr bool statesItsFreedoms(const Syntax &pattern) {
  return !anyNode(pattern, [](const Syntax &node) {
    return freedomOf(node).freedom == Freedom::Unstated;
  });
}

/// The function of each `m_Isa` on types, so that no instance need fail one.
using TypeTests = std::map<const Syntax *, bool (*)(const mlir::Type &)>;

/// How far the instances that are built fall short of all that match.
struct Coverage {
  /// What was picked from a few possibilities, and not from all.
  std::set<std::string> sampled;
  /// What may have kept the rule from firing on an instance, and not on IR.
  std::set<std::string> doubts;
  /// The limits within which all is built.
  std::set<std::string> bounds;
  /// The combinator that no instance can be built for, if there is one.
  std::string obstacle;
  /// The test that left a value no type, if one did.
  const Syntax *refusal = nullptr;
};

} // namespace dagmatch::check::detail
