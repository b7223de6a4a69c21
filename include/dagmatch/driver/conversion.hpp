// Rules under the dialect conversion driver. The umbrella header leaves this
// out, as MLIR's conversion header is slow to compile.
#pragma once

#include "dagmatch/detail/driver/driver_conversion.hpp"
#include "dagmatch/detail/driver/failure_notes.hpp"
#include "dagmatch/driver/bound_rules.hpp"

namespace dagmatch {
namespace detail {

/// One rule on one root. The driver tries a pattern only once on the way from
/// an op to its legal form, and rolls back only to try another pattern.
class RuleConversionPattern final : public mlir::ConversionPattern {
public:
  /// `root` is a name, or `MatchAnyOpTypeTag`.
  RuleConversionPattern(auto root, const PatternRules &rules,
                        const mlir::TypeConverter &converter)
      : ConversionPattern(converter, root, rules.benefit(),
                          rules.table->context, generatedBy(*rules.first)),
        rules(rules) {
    setDebugName(rules.debugName());
  }

  static void addAll(mlir::RewritePatternSet &patterns, const RuleTable &table,
                     const mlir::TypeConverter &converter) {
    for (const BoundRule *rule : table.rules)
      forEachPattern(rule, table, false, [&](const PatternRules &rules) {
        if (rules.root)
          patterns.add(std::make_unique<RuleConversionPattern>(
              rules.root.getValue(), rules, converter));
        else
          patterns.add(std::make_unique<RuleConversionPattern>(
              MatchAnyOpTypeTag(), rules, converter));
      });
  }

  using ConversionPattern::matchAndRewrite;
  mlir::LogicalResult
  matchAndRewrite(mlir::Operation *op,
                  llvm::ArrayRef<ConvertedOperand> operands,
                  mlir::ConversionPatternRewriter &rewriter) const override {
    DriverConversion conversion(rewriter, *getTypeConverter());
    for (unsigned i = 0; i < operands.size(); ++i)
      if (mlir::ValueRange(operands[i]).size() != 1)
        conversion.split.push_back(op->getOperand(i));
    if (mlir::succeeded(rules.applyAndReport(op, {&rewriter, &conversion})))
      return mlir::success();
    if (conversion.unsupported)
      mlir::emitError(op->getLoc())
          << "dagmatch: rule '" << rules.debugName()
          << "' needs a one-to-one conversion of " << conversion.unsupported
          << "; convert this op with a pattern of your own";
    if (!conversion.missing.empty())
      notes.add(op, std::string("dagmatch: rule '") + rules.debugName() +
                        "' found no conversion of " + conversion.missing);
    return mlir::failure();
  }

private:
  /// The ops that the rule is sure to build. Its functions may build others.
  static llvm::SmallVector<llvm::StringRef> generatedBy(const BoundRule &rule) {
    llvm::SmallVector<llvm::StringRef> names;
    for (const PrototypeSpec &op : rule.code->prototypes)
      if (!op.row)
        names.push_back(op.name);
    return names;
  }

  PatternRules rules;
  SharedTable kept = rules.table;
  mutable FailureNotes notes;
};

} // namespace detail

/// Adds `rules` to `patterns` as conversion patterns, one for each. Patterns
/// and guards see the IR as it was. What a replacement builds has the converted
/// form of each captured value, type and constant. Matched producers are left
/// for the driver to convert or for you to erase.
inline void populateConversion(const BoundRules &rules,
                               const mlir::TypeConverter &converter,
                               mlir::RewritePatternSet &patterns) {
  detail::RuleConversionPattern::addAll(
      patterns, detail::TableAccess::of(rules), converter);
}

} // namespace dagmatch
