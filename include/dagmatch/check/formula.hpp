// The meaning of your own op as one formula, for the checker and the prover.
#pragma once

#include "dagmatch/detail/check/semantics/formula_encoder.hpp"
#include "dagmatch/replace/builder.hpp"

namespace dagmatch::check {

/// An expression of ops by meaning, literals and folds, with no C++ value in
/// it.
template <class E>
concept FormulaPart = Replacement<E> && E::stateless;

/// What `formula` returns, for `Semantics::define`.
class OpFormula {
public:
  /// Where `condition` holds, the op gives poison.
  template <FormulaPart Condition>
  [[nodiscard]] OpFormula poisonIf(const Condition & /*condition*/) const {
    OpFormula more = *this;
    more.poisoned.push_back(&Condition::syntax);
    return more;
  }

  /// Where `condition` holds, the whole program has no meaning.
  template <FormulaPart Condition>
  [[nodiscard]] OpFormula undefinedIf(const Condition & /*condition*/) const {
    OpFormula more = *this;
    more.meaningless.push_back(&Condition::syntax);
    return more;
  }

  // Not API.

  OpFormula(const detail::Syntax &op, const detail::Syntax &value)
      : op(&op), value(&value) {}

  void addTo(Semantics &table) const {
    table.formulate(op->info->text,
                    [*this](const Signature &signature) -> detail::Formula {
                      if (!covers(signature))
                        return nullptr;
                      return [*this, signature](detail::Lanes lanes) {
                        return *encode(signature, lanes);
                      };
                    });
    detail::OpTraits &traits = table.traitsFor(op->info->text);
    traits.mixesTypes = true;
    traits.isAlias = false;
    traits.converts |= anyNode(*value, [](const detail::Syntax &node) {
      return detail::meanings().traitsOf(node.info->label).converts;
    });
    std::vector<std::string> &attributes =
        traits.covers ? *traits.covers : traits.covers.emplace();
    for (int i = 0; i < op->arity; ++i)
      if ((*op)[i].sort == detail::Sort::Clause)
        attributes.emplace_back((*op)[i].info->text);
  }

private:
  /// A dry run shows whether the types fit.
  bool covers(const Signature &signature) const {
    detail::Graph graph;
    llvm::SmallVector<detail::Lane, 3> lanes;
    for (const ElementType type : signature.operands)
      lanes.push_back(
          detail::Lane::of(detail::Term::variable(graph, type.width).as(type)));
    return !lanes.empty() && signature.op->getNumResults() == 1 &&
           encode(signature, lanes);
  }

  std::optional<detail::Result> encode(const Signature &signature,
                                       detail::Lanes lanes) const {
    const detail::FormulaEncoder encoder(*op, signature, lanes);
    const ElementType type = signature.result;
    const auto term =
        encoder.fits ? encoder.encode(*value, type) : std::nullopt;
    if (!term || term->type.width != type.width ||
        term->type.format != type.format)
      return std::nullopt;
    detail::Result result(*term);
    for (const auto *conditions : {&poisoned, &meaningless})
      for (const detail::Syntax *condition : *conditions) {
        const auto holds = encoder.encode(*condition, signature.operands[0]);
        if (!holds || !holds->type.isBool())
          return std::nullopt;
        result = conditions == &poisoned ? result.poisonIf(*holds)
                                         : result.undefinedIf(*holds);
      }
    return result;
  }

  const detail::Syntax *op, *value;
  std::vector<const detail::Syntax *> poisoned, meaningless;
};

/// Says that the op of the pattern `op`, whose operands are names, computes
/// `value`. Its `m_Attr` clauses may name a number, or ask for one case.
template <PatternLike Op, FormulaPart Value>
  requires((Op::syntax.info->flags &
            (dagmatch::detail::ByClass | dagmatch::detail::ByName)) != 0)
OpFormula formula(const Op & /*op*/, const Value & /*value*/) {
  return {Op::syntax, Value::syntax};
}

} // namespace dagmatch::check
