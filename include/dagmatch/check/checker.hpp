// The rule checker: looks for an input on which a rule changes the result. This
// is the one header to include.
#pragma once

#include "dagmatch/check/formula.hpp"
#include "dagmatch/detail/check/build/lines.hpp"
#include "dagmatch/detail/check/decide/input_search.hpp"
#include "dagmatch/detail/check/semantics/standard.hpp"
#include "dagmatch/detail/syntax/text.hpp"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Math/IR/Math.h>

namespace dagmatch::check {

/// For checks that need more semantics, more dialects, or another effort.
class Checker {
public:
  Checker() {
    context.allowUnregisteredDialects();
    context.loadDialect<mlir::arith::ArithDialect, mlir::math::MathDialect>();
  }

  /// Checks `rule` on each of `types`, such as "i8" or "tensor<4xbf16>".
  template <class... Parts, DialectBinding Binding>
  detail::IfSound<RuleSet<Rule<Parts...>>, Binding, Report>
  check(const Rule<Parts...> &rule, const Binding &binding,
        llvm::ArrayRef<llvm::StringRef> types) {
    return {checkEach(detail::subjectOf(rules(rule), binding), types).front()};
  }

  /// Checks each rule of `set` by itself, in the order written.
  template <class... Members, DialectBinding Binding>
  detail::IfSound<RuleSet<Members...>, Binding, std::vector<Report>>
  checkEach(const RuleSet<Members...> &set, const Binding &binding,
            llvm::ArrayRef<llvm::StringRef> types) {
    return {checkEach(detail::subjectOf(set, binding), types)};
  }

  /// Load the dialects of ops that a rule names by class.
  mlir::MLIRContext context{mlir::MLIRContext::Threading::DISABLED};
  Semantics semantics = detail::standardSemantics();
  Effort effort;

  // Not API.
  Report checkOne(const detail::Subject &set, const detail::RuleInfo &rule,
                  llvm::ArrayRef<llvm::StringRef> types) {
    const auto search = [](const detail::Task &task) {
      return detail::Search(task).run();
    };
    return examine(set, rule, types, search, {}, /*aimsAtAlternatives=*/true);
  }

  std::vector<Report> checkEach(const detail::Subject &set,
                                llvm::ArrayRef<llvm::StringRef> types) {
    std::vector<Report> reports;
    for (const detail::RuleInfo *rule : set.rules)
      reports.push_back(checkOne(set, *rule, types));
    return reports;
  }

  /// Calls `method` for each of the types that `names` spell.
  Report examine(const detail::Subject &set, const detail::RuleInfo &info,
                 llvm::ArrayRef<llvm::StringRef> names,
                 llvm::function_ref<Finding(const detail::Task &)> method,
                 llvm::ArrayRef<llvm::StringRef> moreTargets = {},
                 bool aimsAtAlternatives = false) {
    const BoundRules rule = set.bindOnly(info, &context);
    // Many instances are meant to be turned down, also by a verifier.
    const mlir::ScopedDiagnosticHandler silence(&context,
                                                [](mlir::Diagnostic &) {});
    const std::optional<Semantics> more = detail::withRows(semantics, set.rows);
    const Semantics &known = more ? *more : semantics;
    const detail::Reads reads(*info.pattern, *info.replacement);
    detail::Lines lines(&context, set, known, names, moreTargets);
    Report report{.rule = info.name, .isInexact = info.inexact};
    if (info.maxUlps >= 0)
      report.bound = info.maxUlps;

    std::set<detail::Alternative> all, covered;
    const auto run = [&](const detail::Lines::Entry &entry) {
      std::set<detail::Alternative> fired;
      const Finding finding =
          method({info, reads, rule, *entry.catalog, known, effort, landmarks,
                  entry.line, entry.line.aim ? covered : fired});
      covered.merge(fired);
      return finding;
    };
    for (detail::Lines::Entry &entry : lines.entries) {
      if (entry.catalog && !llvm::isa<mlir::ShapedType>(entry.line.type) &&
          !hasRegisteredOp(*info.pattern, set.rows)) {
        entry.line.type = mlir::RankedTensorType::get(4, entry.line.type);
        entry.line.isAnyShape = true;
      }
      Finding &finding = report.findings.emplace_back(
          entry.catalog ? run(entry)
                        : Finding{.outcome = Outcome::CannotCheck,
                                  .detail = entry.obstacle});
      finding.type = entry.name;
      finding.isOfEveryWidth = entry.line.isOfEveryWidth;
    }
    listAlternatives(*info.pattern, lines.catalogs.front(), all);
    // Chance may have missed some, in a pattern with many forms.
    for (const detail::Alternative &each : all)
      for (auto [entry, finding] : llvm::zip(lines.entries, report.findings))
        if (aimsAtAlternatives && !covered.contains(each) && entry.catalog &&
            finding.outcome >= Outcome::Sampled) {
          entry.line.aim = each;
          finding.merge(run(entry));
        }
    report.alternatives = all.size();
    for (const detail::Alternative &each : all)
      if (covered.contains(each))
        ++report.alternativesFired;
      else if (report.untriedAlternative.empty())
        report.untriedAlternative =
            dagmatch::detail::textOf(*each.first->children[each.second]);
    return report;
  }

private:
  /// False if `node` needs an op that the binding lacks.
  static bool canMatch(const detail::Syntax &node,
                       const detail::OpCatalog &catalog) {
    const auto each = [&](const detail::Syntax *child) {
      return canMatch(*child, catalog);
    };
    const llvm::ArrayRef children(node.children, node.arity);
    if (node.kind == detail::Kind::AnyOf)
      return llvm::any_of(children, each);
    if (const auto key = node.info->meanings[0];
        key ? llvm::none_of(
                  catalog.rows,
                  [&](const detail::Row &row) { return row.meaningKey == key; })
            : node.kind == detail::Kind::Op && catalog.spellings(node).empty())
      return false;
    return node.kind == detail::Kind::Unless || llvm::all_of(children, each);
  }

  /// Those that choose among values. A choice among types, attributes or flags
  /// is made by the instances that are built.
  static void listAlternatives(const detail::Syntax &node,
                               const detail::OpCatalog &catalog,
                               std::set<detail::Alternative> &all) {
    using detail::Sort;
    if (node.kind == detail::Kind::Unless ||
        !llvm::is_contained({Sort::Any, Sort::Value, Sort::Op, Sort::Constant},
                            node.sort) ||
        node.info->inner == Sort::Type)
      return;
    for (int i = 0; i < node.arity; ++i) {
      if (slotOf(node, i) == Sort::Attribute || !canMatch(node[i], catalog))
        continue;
      if (node.kind == detail::Kind::AnyOf)
        all.emplace(&node, i);
      listAlternatives(node[i], catalog, all);
    }
  }

  /// Whether some op of the pattern has a verifier to tell if scalars will do.
  bool hasRegisteredOp(const detail::Syntax &node, detail::Rows rows) {
    const auto isRegistered = [&](const char *name) {
      const auto takesTensors = [&](const detail::Row &row) {
        return row.broadcasts && llvm::StringRef(name) == row.op;
      };
      return mlir::RegisteredOperationName::lookup(name, &context) &&
             llvm::none_of(rows, takesTensors);
    };
    if (node.kind != detail::Kind::Op)
      return node.arity > 0 && hasRegisteredOp(node[0], rows);
    return isRegistered(node.info->text) ||
           llvm::any_of(rows, [&](const detail::Row &row) {
             return spells(row, node) && isRegistered(row.op);
           });
  }

  detail::LandmarkCache landmarks;
};

/// Checks a rule with the semantics that ship:
/// `CHECK(checkRule(rule, dialects::Arith, {"i8", "f16"}))`.
template <class... Parts, DialectBinding Binding>
detail::IfSound<RuleSet<Rule<Parts...>>, Binding, Report>
checkRule(const Rule<Parts...> &rule, const Binding &binding,
          llvm::ArrayRef<llvm::StringRef> types) {
  return {Checker()
              .checkEach(detail::subjectOf(rules(rule), binding), types)
              .front()};
}

} // namespace dagmatch::check

namespace dagmatch {
using check::checkRule;
} // namespace dagmatch
