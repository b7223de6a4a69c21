// Rules under the dialect conversion driver. The umbrella header leaves this
// out, as MLIR's conversion header is slow to compile.
#pragma once

#include "dagmatch/driver/bound_rules.hpp"

#include "mlir/Transforms/DialectConversion.h"

#include <list>

namespace dagmatch {
namespace detail {

/// One attempt of one rule under the driver.
class DriverConversion final : Conversion, public Supervisor {
public:
  DriverConversion(mlir::ConversionPatternRewriter &rewriter,
                   const mlir::TypeConverter &converter)
      : rewriter(rewriter), converter(converter) {
    conversion = this;
    // The driver keeps replaced ops and their uses until it ends.
    keepsProducers = true;
  }

  /// Operands that the driver has replaced with several values, or none.
  llvm::SmallVector<mlir::Value> split;
  /// The rule needed a value or type that converts to several, or to none.
  mlir::Type unsupported;

private:
  mlir::ValueRange convert(mlir::ValueRange values) override {
    for (const mlir::Value value : values) {
      if (llvm::is_contained(split, value))
        unsupported = value.getType();
      if (unsupported || !convertedTypeOf(value))
        return {};
    }
    llvm::SmallVector<mlir::Value> &converted = kept.emplace_back();
    if (mlir::failed(rewriter.getRemappedValues(values, converted)))
      converted.clear();
    return converted;
  }

  mlir::Type convertedTypeOf(mlir::Value value) override {
    llvm::SmallVector<mlir::Type, 1> types;
    if (mlir::failed(convertTypeOf(converter, value, types)))
      return {};
    if (types.size() != 1)
      unsupported = value.getType();
    return types.size() == 1 ? types.front() : mlir::Type();
  }

  void convertSignatures(mlir::Region &region) override {
    // The draft has made sure that every type converts.
    static_cast<void>(rewriter.convertRegionTypes(&region, converter));
  }

  mlir::ConversionPatternRewriter &rewriter;
  const mlir::TypeConverter &converter;
  std::list<llvm::SmallVector<mlir::Value>> kept;
};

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
};

} // namespace detail

/// Adds `rules` to `patterns` as conversion patterns, one for each. Patterns
/// and guards see the IR as it was. A replacement gets the converted form of
/// each captured value, and the root's result types as `converter` converts
/// them. Matched producers are left for the driver to convert or for you to
/// erase.
inline void populateConversion(const BoundRules &rules,
                               const mlir::TypeConverter &converter,
                               mlir::RewritePatternSet &patterns) {
  detail::RuleConversionPattern::addAll(
      patterns, detail::TableAccess::of(rules), converter);
}

} // namespace dagmatch
