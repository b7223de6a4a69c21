// Rules under the dialect conversion driver. The umbrella header leaves this
// out, as MLIR's conversion header is slow to compile.
#pragma once

#include "dagmatch/driver/bound_rules.hpp"
#include "dagmatch/replace/draft.hpp"

#include "mlir/Transforms/DialectConversion.h"

#include <list>

namespace dagmatch {
namespace detail {

class DriverConversion final : public Conversion {
public:
  DriverConversion(mlir::ConversionPatternRewriter &rewriter,
                   const mlir::TypeConverter &converter)
      : rewriter(rewriter), converter(converter) {}

  mlir::ValueRange convert(mlir::ValueRange values) override {
    llvm::SmallVector<mlir::Value> &converted = kept.emplace_back();
    if (mlir::failed(rewriter.getRemappedValues(values, converted)))
      converted.clear();
    return converted;
  }

  mlir::Type convert(mlir::Type type) override {
    return converter.convertType(type);
  }

  void convertSignatures(mlir::Region &region) override {
    // The draft has made sure that every type converts.
    static_cast<void>(rewriter.convertRegionTypes(&region, converter));
  }

private:
  mlir::ConversionPatternRewriter &rewriter;
  const mlir::TypeConverter &converter;
  std::list<llvm::SmallVector<mlir::Value>> kept;
};

class RuleConversionPattern final : public mlir::ConversionPattern {
public:
  RuleConversionPattern(const PatternShare &share, mlir::StringAttr root,
                        const mlir::TypeConverter &converter)
      : ConversionPattern(converter, root.getValue(), share.benefit(),
                          share.table->context),
        share(share) {}
  RuleConversionPattern(const PatternShare &share,
                        const mlir::TypeConverter &converter)
      : ConversionPattern(converter, MatchAnyOpTypeTag(), share.benefit(),
                          share.table->context),
        share(share) {}

  using ConversionPattern::matchAndRewrite;
  mlir::LogicalResult
  matchAndRewrite(mlir::Operation *op, llvm::ArrayRef<mlir::Value>,
                  mlir::ConversionPatternRewriter &rewriter) const override {
    DriverConversion conversion(rewriter, *getTypeConverter());
    return share.apply(op, {&rewriter, &conversion});
  }

private:
  PatternShare share;
  SharedTable kept = share.table;
};

} // namespace detail

/// Adds `rules` to `patterns` as conversion patterns. Patterns and guards see
/// the IR as it was. A replacement gets the converted form of each captured
/// value, and the root's result types as `converter` converts them. Matched
/// producers are left for the driver to convert or for you to erase.
inline void populateConversion(const BoundRules &rules,
                               const mlir::TypeConverter &converter,
                               mlir::RewritePatternSet &patterns) {
  detail::addPatterns<detail::RuleConversionPattern>(
      patterns, detail::TableAccess::of(rules), false, converter);
}

} // namespace dagmatch
