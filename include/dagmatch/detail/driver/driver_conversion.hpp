// What the dialect conversion driver does for one attempt of one rule.
#pragma once

#include "dagmatch/detail/fold/folded.hpp"
#include "dagmatch/detail/replace/driver.hpp"

#include "mlir/Transforms/DialectConversion.h"

#include <list>

namespace dagmatch::detail {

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
  /// What the rule needed and the converter does not take, in words.
  std::string missing;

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
    if (mlir::succeeded(convertTypeOf(converter, value, types)))
      return soleOf(types, value.getType());
    if (auto result = llvm::dyn_cast<mlir::OpResult>(value))
      noteMissing(value.getType(), ", the type of result ",
                  result.getResultNumber(), " of '",
                  result.getOwner()->getName(), "'");
    else
      noteMissing(value.getType(), ", the type of block argument ",
                  llvm::cast<mlir::BlockArgument>(value).getArgNumber());
    return {};
  }

  mlir::Type convertType(mlir::Type type) override {
    llvm::SmallVector<mlir::Type, 1> types;
    if (mlir::succeeded(converter.convertType(type, types)))
      return soleOf(types, type);
    noteMissing("the type ", type);
    return {};
  }

  mlir::Attribute convertAttribute(mlir::Attribute attribute,
                                   bool isValue) override {
    if (isValue && holdsNumbers(attribute))
      return convertNumbers(llvm::cast<mlir::TypedAttr>(attribute));
    // Looking further would find the types of plain numbers, such as an axis.
    if (auto held = llvm::dyn_cast<mlir::TypeAttr>(attribute)) {
      const mlir::Type type = convertHeld(held.getValue());
      return type ? mlir::TypeAttr::get(type) : nullptr;
    }
    auto list = llvm::dyn_cast<mlir::ArrayAttr>(attribute);
    if (!list)
      return attribute;
    llvm::SmallVector<mlir::Attribute> entries;
    for (const mlir::Attribute entry : list)
      if (!entries.emplace_back(convertAttribute(entry, false)))
        return {};
    return mlir::ArrayAttr::get(list.getContext(), entries);
  }

  /// Most converters leave a function type as it is, and convert its parts.
  mlir::Type convertHeld(mlir::Type type) {
    auto function = llvm::dyn_cast<mlir::FunctionType>(type);
    if (!function)
      return convertType(type);
    llvm::SmallVector<mlir::Type> inputs, results;
    for (const mlir::Type input : function.getInputs())
      inputs.push_back(convertType(input));
    for (const mlir::Type result : function.getResults())
      results.push_back(convertType(result));
    if (llvm::is_contained(inputs, mlir::Type()) ||
        llvm::is_contained(results, mlir::Type()))
      return {};
    return function.clone(inputs, results);
  }

  /// An integer must keep its value, read as signed or as unsigned. A float is
  /// rounded, as all that is computed in the new type will be.
  mlir::Attribute convertNumbers(mlir::TypedAttr numbers) {
    const mlir::Type type = convertType(numbers.getType());
    if (!type || type == numbers.getType())
      return type ? numbers : nullptr;
    for (const bool asUnsigned : {false, true}) {
      Folded value = Constant(numbers, {}, nullptr, asUnsigned);
      const NumberFormat format =
          NumberFormat::of(elementTypeOf(type), asUnsigned);
      value.fit = value.format.real && format.real ? Fit::Rounded : Fit::Exact;
      value.convertTo(format);
      if (const mlir::Attribute converted = value.asAttributeOf(type))
        return converted;
    }
    noteMissing("a constant of ", numbers.getType(), " to ", type);
    return {};
  }

  void convertSignatures(mlir::Region &region) override {
    // The draft has made sure that every type converts.
    static_cast<void>(rewriter.convertRegionTypes(&region, converter));
  }

  /// A branch passes converted values, so its successors must take those.
  void noteBuilt(mlir::Operation *op) override {
    for (unsigned i = 0; i < op->getNumSuccessors(); ++i) {
      mlir::Block *block = op->getSuccessor(i);
      if (auto signature = converter.convertBlockSignature(block);
          signature && !llvm::equal(signature->getConvertedTypes(),
                                    block->getArgumentTypes()))
        rewriter.applySignatureConversion(block, *signature, &converter);
    }
  }

  mlir::Type soleOf(llvm::ArrayRef<mlir::Type> types, mlir::Type original) {
    if (types.size() != 1)
      unsupported = original;
    return types.size() == 1 ? types.front() : mlir::Type();
  }

  void noteMissing(const auto &...words) {
    llvm::raw_string_ostream stream(missing);
    if (missing.empty())
      (stream << ... << words);
  }

  mlir::ConversionPatternRewriter &rewriter;
  const mlir::TypeConverter &converter;
  std::list<llvm::SmallVector<mlir::Value>> kept;
};

} // namespace dagmatch::detail
