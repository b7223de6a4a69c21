// Rules with their types erased, so that the checker is no template and a pack
// can be compiled apart from it.
#pragma once

#include "dagmatch/detail/check/build/freedom.hpp"
#include "dagmatch/driver/rules_in.hpp"

#include <deque>
#include <functional>
#include <memory>

namespace dagmatch::check::detail {

using dagmatch::detail::RuleInfo, dagmatch::detail::Rows;

/// What the syntax of rules leaves out: it has copies of them in which the
/// numbers that are given at run time stand as literals, and their tests of
/// types.
class SpelledOut {
public:
  template <class R>
  const RuleInfo *rule(const R &given) {
    RuleInfo &info = rules.emplace_back(given.info);
    info.pattern = syntax(given.pattern());
    info.replacement = syntax(given.replacement());
    noteTypeTests<typename R::PatternType>();
    return &info;
  }

  TypeTests typeTests;

private:
  using NodeInfo = dagmatch::detail::NodeInfo;

  static constexpr bool isTypeTest(const Syntax &node) {
    return node.sort == Sort::Type &&
           node.info->name == dagmatch::detail::keyOf("m_Isa");
  }

  template <class P>
  void noteTypeTests() {
    if constexpr (isTypeTest(P::syntax))
      typeTests.emplace(&P::syntax, P::HeadType::test);
    else if constexpr (anyNode(P::syntax, isTypeTest))
      [&]<std::size_t... I>(std::index_sequence<I...>) {
        (noteTypeTests<typename P::template Child<I>>(), ...);
      }(std::make_index_sequence<P::syntax.arity>());
  }

  static constexpr bool holdsNumber(const Syntax &tree) {
    return (tree.flags & dagmatch::detail::Opaque) &&
           anyNode(tree, [](const Syntax &node) {
             return node.info->name == dagmatch::detail::keyOf("m_SplatOf") ||
                    (node.kind == Kind::Fold &&
                     (node.flags & dagmatch::detail::Opaque)) ||
                    (node.info->condition &&
                     (node.info->condition->flags & dagmatch::detail::Opaque));
           });
  }

  template <class E>
  const Syntax *syntax(const E &node) {
    if constexpr (!holdsNumber(E::syntax)) {
      return &E::syntax;
    } else {
      NodeInfo &info = infos.emplace_back(*E::syntax.info);
      if constexpr (requires { node.head().number; }) {
        info.literal = node.head().number;
        info.flags = dagmatch::detail::HasLiteral;
      } else if constexpr (requires { node.head().condition; }) {
        info.condition = syntax(node.head().condition);
      }
      std::vector<const Syntax *> &children = lists.emplace_back();
      node.withChildren([&](const auto &...each) {
        (children.push_back(syntax(each)), ...);
      });
      return &nodes.emplace_back(
          describe(info, children.data(), E::syntax.arity));
    }
  }

  std::deque<RuleInfo> rules;
  std::deque<NodeInfo> infos;
  std::deque<std::vector<const Syntax *>> lists;
  std::deque<Syntax> nodes;
};

/// A set of rules in one binding.
struct Subject {
  std::vector<const RuleInfo *> rules;
  Rows rows;
  std::function<BoundRules(mlir::MLIRContext *, const RuleOptions &)> bind;

  std::shared_ptr<SpelledOut> storage = std::make_shared<SpelledOut>();

  BoundRules bindOnly(const RuleInfo &rule, mlir::MLIRContext *context) const {
    for (const dagmatch::detail::Row &row : rows)
      if (row.loadDialect)
        row.loadDialect(context);
    // The checker verifies the result itself, to report what is wrong.
    RuleOptions options = {.exact = false, .verify = false};
    for (const RuleInfo *other : rules)
      if (other != &rule)
        options.disabled.emplace_back(other->name);
    return bind(context, options);
  }
};

template <class Set, class Binding>
using SetIn = decltype(std::declval<const Set &>().in(Binding()));

/// Empty for a set with a fault, which has had its one compile error by then.
/// With `Explains`, a report says why a rule never fired, which takes longer to
/// compile.
template <bool Explains = true, class Set, class Binding>
Subject subjectOf(const Set &set, const Binding &binding) {
  Subject subject{{}, Binding::rows, nullptr};
  if constexpr (!dagmatch::detail::isRefusal<SetIn<Set, Binding>>) {
    set.forEach([&](const auto &rule) {
      subject.rules.push_back(subject.storage->rule(rule));
    });
    subject.bind = [ready = set.in(binding)](mlir::MLIRContext *context,
                                             const RuleOptions &options) {
      if constexpr (Explains)
        return ready.explained().bind(context, options);
      else
        return ready.bind(context, options);
    };
  }
  return subject;
}

template <class In, class Result>
struct Passing {
  using Type = Result;
};
template <auto Fault, Name Culprit, class Base, class Result>
struct Passing<dagmatch::detail::Refusal<Fault, Culprit, Base>, Result> {
  using Type = dagmatch::detail::Refusal<Fault, Culprit, Result>;
};

template <class R>
inline constexpr bool statesAllFreedoms = statesItsFreedoms(*R::info.pattern);
template <class... Members>
inline constexpr bool statesAllFreedoms<RuleSet<Members...>> =
    (statesAllFreedoms<Members> && ...);

/// `Result`, or the compile error that `set.in(binding)` would give.
template <class Set, class Binding, class Result>
using IfSound = std::conditional_t<
    statesAllFreedoms<Set>, typename Passing<SetIn<Set, Binding>, Result>::Type,
    dagmatch::detail::Refusal<dagmatch::detail::Fault::UnstatedFreedom, "",
                              Result>>;

} // namespace dagmatch::check::detail
