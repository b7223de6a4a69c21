// Builds a `stablehlo.composite` whose decomposition holds the matched ops.
#pragma once

#include "dagmatch/graphs/outliner.hpp"

namespace dagmatch::packs::composites {

/// StableHLO's portable format has no dense arrays inside a dictionary.
inline mlir::Attribute portable(mlir::Builder &builder,
                                llvm::ArrayRef<std::int64_t> list) {
  return builder.getI64TensorAttr(list);
}
inline mlir::Attribute portable(mlir::Builder &builder,
                                mlir::DenseI64ArrayAttr list) {
  return portable(builder, list.asArrayRef());
}
inline mlir::Attribute portable(mlir::Builder &builder, bool flag) {
  return builder.getBoolAttr(flag);
}
inline mlir::Attribute portable(mlir::Builder &builder, double number) {
  return builder.getF64FloatAttr(number);
}
inline mlir::Attribute portable(mlir::Builder &builder, std::int64_t number) {
  return builder.getI64IntegerAttr(number);
}
template <class T>
mlir::Attribute portable(mlir::Builder &builder,
                         const std::optional<T> &given) {
  return given ? portable(builder, *given) : nullptr;
}

/// Makes a dictionary, without the entries that the match lacks.
template <Name... Names>
struct MakeDictionary {
  mlir::DictionaryAttr operator()(mlir::Operation *root,
                                  const auto &...values) const {
    mlir::Builder builder(root->getContext());
    mlir::NamedAttrList entries;
    const auto add = [&](llvm::StringRef name, mlir::Attribute value) {
      if (value)
        entries.append(name, value);
    };
    (add(textOf<Names>, portable(builder, values)), ...);
    return entries.getDictionary(builder.getContext());
  }

  template <Name Entry>
  static constexpr const char *textOf = Entry.text;
};

template <Name... Names>
constexpr auto attributes(const auto &...values) {
  return b_Property<"composite_attributes">(
      b_Compute(MakeDictionary<Names...>(), rootOp, values...));
}

constexpr auto composite(Outliner &outliner, const char *name,
                         const auto &...arguments) {
  return b_Op<"stablehlo.composite">(
      arguments..., b_Property<"name">(name),
      b_Outline<"decomposition">(outliner, name));
}

} // namespace dagmatch::packs::composites
