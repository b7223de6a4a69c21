// Turns an expression of the rule algebra over the operands of one op into a
// term.
#pragma once

#include "dagmatch/detail/check/build/reads.hpp"
#include "dagmatch/detail/check/encode/validity.hpp"
#include "dagmatch/detail/check/semantics/math.hpp"
#include "dagmatch/detail/check/semantics/meanings.hpp"
#include "dagmatch/detail/fold/widths.hpp"

namespace dagmatch::check::detail {

class FormulaEncoder {
public:
  using Encoded = std::optional<Term>;

  /// `op` is the pattern that names the operands and attributes.
  FormulaEncoder(const Syntax &op, const Signature &signature, Lanes lanes)
      : signature(signature), graph(*lanes[0].value.graph) {
    std::size_t next = 0;
    for (int i = 0; i < op.arity; ++i)
      if (op[i].sort == Sort::Clause)
        readAttribute(op[i]);
      else if (next++ < lanes.size())
        operands.emplace(op[i].name(), lanes[next - 1].value);
    fits &= next == signature.operands.size();
  }

  /// The op has the operands and attributes that the pattern lists.
  bool fits = true;

  /// A number in it has the type of what it meets, or else `like`. Nothing if
  /// the types do not fit, or some part has no term.
  Encoded encode(const Syntax &node, ElementType like) const {
    if (std::optional<Folded> number = numberOf(node)) {
      number->convertTo({like.width, !like.isUnsigned(), like.format});
      return number->fault || like.isComplex()
                 ? Encoded()
                 : Term::constant(graph, {(*number)[0], like});
    }
    if (node.kind == Kind::Capture) {
      const auto found = operands.find(node.name());
      return found == operands.end() ? Encoded() : found->second;
    }
    if (node.kind == Kind::Fold && !node.info->detail)
      return node.arity == 1 ? applyNamed(node, like) : std::nullopt;
    const llvm::SmallVector<Lane, 3> lanes = encodeOperands(node, like);
    return lanes.empty() ? std::nullopt : apply(meaningOf(node), lanes);
  }

private:
  using Folded = dagmatch::detail::Folded;

  void readAttribute(const Syntax &clause) {
    const mlir::Attribute found = findAttr(signature.op, clause.info->text);
    fits &= found && hasLabel(clause, {"m_Attr"});
    for (int i = 0; fits && i < clause.arity; ++i)
      if (clause[i].kind == Kind::Capture)
        fits = numbers.emplace(clause[i].name(), found).first->second.isUniform;
      else
        fits = clause[i].kind == Kind::Literal &&
               (clause[i].test.ofAttribute(found) & dagmatch::detail::AsSigned);
  }

  /// A literal, an attribute or a width.
  std::optional<Folded> numberOf(const Syntax &node) const {
    using dagmatch::detail::Fit;
    if ((node.info->flags & dagmatch::detail::HasLiteral) ||
        hasLabel(node, {"m_Near", "m_AllOnes"}))
      return Folded::ofLiteral(node.info->literal,
                               hasLabel(node, {"m_Near"})      ? Fit::Rounded
                               : hasLabel(node, {"m_AllOnes"}) ? Fit::AllOnes
                                                               : Fit::Exact);
    if (node.kind == Kind::Capture && numbers.contains(node.name()))
      return numbers.at(node.name());
    if (hasLabel(node, {"widthOf"}))
      if (const Encoded of = encode(node[0], signature.result))
        return Folded(of->type.width);
    return hasLabel(node, {"fold"}) ? numberOf(node[0]) : std::nullopt;
  }

  bool hasOwnType(const Syntax &node) const {
    return !numberOf(node) &&
           (node.arity == 0 ||
            llvm::any_of(
                llvm::ArrayRef(node.children, node.arity),
                [&](const Syntax *child) { return hasOwnType(*child); }));
  }

  /// In a fold, an op has become its `FoldOp`.
  static llvm::StringRef meaningOf(const Syntax &node) {
    constexpr const char *ofFolds[] = {
        "",      "m_Add", "m_Sub", "m_Mul",  "m_Div",  "m_Rem",
        "m_Min", "m_Max", "m_Shl", "m_AShr", "m_LShr", "m_And",
        "m_Or",  "m_Xor", "m_Eq",  "m_Ne",   "m_Lt",   "m_Le",
        "m_Gt",  "m_Ge",  "m_Neg", "m_Abs",  "m_Not",  "m_Select"};
    return node.kind == Kind::Fold ? ofFolds[node.info->detail]
                                   : node.info->label;
  }

  /// If one of them is unsigned, all are. Empty if one has no term.
  llvm::SmallVector<Lane, 3> encodeOperands(const Syntax &node,
                                            ElementType like) const {
    const int first = meaningOf(node) == "m_Select";
    std::vector<Encoded> terms(node.arity);
    bool isUnsigned = false;
    for (const bool isTyped : {true, false})
      for (int i = 0; i < node.arity; ++i) {
        if (hasOwnType(node[i]) != isTyped)
          continue;
        if (!(terms[i] = encode(node[i], i < first ? truthType : like)))
          return {};
        if (i >= first) {
          like = terms[i]->type;
          isUnsigned |= like.isUnsigned();
        }
      }
    llvm::SmallVector<Lane, 3> lanes;
    for (const Encoded &term : terms)
      lanes.push_back(Lane::of(
          isUnsigned && term->type.isInteger() ? term->asUnsigned() : *term));
    return lanes;
  }

  /// A conversion gives the type of the op's own result.
  Encoded apply(llvm::StringRef meaning, Lanes lanes) const {
    Signature step{signature.op, {}, lanes.back().value.type};
    for (const Lane &lane : lanes)
      step.operands.push_back(lane.value.type);
    if (meaning == "m_Select")
      return hasTypesOfSelect(step)
                 ? select(lanes[0].value, lanes[1].value, lanes[2].value)
                 : Encoded();
    for (const ElementType result :
         {meanings().traitsOf(meaning).converts ? signature.result
                                                : step.result,
          truthType}) {
      step.result = result;
      if (const Formula formula = meanings().formulaFor(meaning, step))
        return formula(lanes).value.as(result);
    }
    return std::nullopt;
  }

  Encoded applyNamed(const Syntax &node, ElementType like) const {
    const Encoded a = encode(node[0], like);
    if (!a || hasLabel(node, {"fold"}))
      return a;
    if (hasLabel(node, {"greatestOf", "leastOf"}) && !a->type.isComplex())
      return a->like(dagmatch::detail::computing::limitOf(
          {a->type.width, !a->type.isUnsigned(), a->type.format},
          hasLabel(node, {"leastOf"})));
    if (!a->type.isInteger())
      return std::nullopt;
    if (hasLabel(node, {"overflowsSigned", "overflowsUnsigned"}))
      return wraps(node[0], like,
                   hasLabel(node, {"overflowsSigned"}) ? Order::Signed
                                                       : Order::Unsigned);
    return hasLabel(node, {"asUnsigned"}) ? a->asUnsigned()
                                          : countBits(node.info->label, *a);
  }

  /// Whether some step of `node`, which has a term, overflows.
  Term wraps(const Syntax &node, ElementType like, Order order) const {
    Term some = Term::constant(graph, false);
    for (int i = 0; i < node.arity; ++i)
      some = some || wraps(node[i], like, order);
    const llvm::StringRef meaning = meaningOf(node);
    if (!llvm::is_contained({"m_Add", "m_Sub", "m_Mul", "m_Shl", "m_Neg"},
                            meaning))
      return some;
    const llvm::SmallVector<Lane, 3> x = encodeOperands(node, like);
    if (x.empty() || !x[0].value.type.isInteger())
      return some;
    const Term b = reading(order, x.back()),
               a = meaning == "m_Neg" ? b.like(0) : reading(order, x[0]);
    return some || (meaning == "m_Shl" ? (a << b >> b) != a
                                       : overflows(meaning == "m_Add"   ? plus
                                                   : meaning == "m_Mul" ? times
                                                                        : minus,
                                                   a, b, a.type.width));
  }

  const Signature &signature;
  Graph &graph;
  std::map<std::string, Term> operands;
  std::map<std::string, Folded> numbers;
};

} // namespace dagmatch::check::detail
