// Computed types, for `b_Type`. Each takes values or types to start from.
#pragma once

#include "dagmatch/algebra/lists.hpp"

namespace dagmatch {
namespace detail {

template <Name Label, class Result = mlir::Type>
struct TypeHead
    : PlainHead<Kind::Function, Label, Sort::Attribute, Sort::Any, MayDecline> {
  using Read = Result;
  static constexpr bool takesTypes = true;
};

/// Null, and a refusal of the draft, unless `isValid`.
inline mlir::Type typeIf(Draft &draft, bool isValid, const auto &make,
                         const char *fault = "a computed type is not valid") {
  if (!isValid)
    draft.decline(fault);
  return isValid ? mlir::Type(make()) : nullptr;
}

inline bool isShape(const IntegerList &sizes) {
  return !sizes.fault && llvm::all_of(sizes, [](std::int64_t size) {
    return size >= 0 || mlir::ShapedType::isDynamic(size);
  });
}

struct IntHead : TypeHead<"b_Int"> {
  static Read evaluate(Draft &draft, const IntegerList &width) {
    return typeIf(
        draft,
        width.size() == 1 && width[0] > 0 &&
            width[0] <= mlir::IntegerType::kMaxWidth,
        [&] { return mlir::IntegerType::get(draft.context(), width[0]); });
  }
};

struct ElementOfHead : TypeHead<"b_ElementOf", llvm::SmallVector<mlir::Type>> {
  static Read evaluate(Draft &draft, const auto &...given) {
    Read types;
    (appendTypes(draft, types, given), ...);
    for (mlir::Type &type : types)
      type = type ? elementTypeOf(type) : type;
    return types;
  }
};

/// The root's result is the one value that comes unconverted.
inline mlir::Type typeIn(Draft &draft, const auto &given) {
  llvm::SmallVector<mlir::Type, 1> types;
  if constexpr (std::is_same_v<decltype(given), const Folded &>)
    types.push_back(draft.convertedType(given.type));
  else
    appendTypes(draft, types, given);
  return types.size() == 1 ? types.front() : nullptr;
}

struct WithElementHead : TypeHead<"b_WithElement"> {
  static Read evaluate(Draft &draft, const auto &shape, const auto &of) {
    const mlir::Type like = typeIn(draft, shape), given = typeIn(draft, of);
    const mlir::Type element = like && given ? elementTypeOf(given) : nullptr;
    const bool fits =
        element && (llvm::isa<mlir::VectorType>(like)
                        ? mlir::VectorType::isValidElementType(element)
                    : llvm::isa<mlir::BaseMemRefType>(like)
                        ? mlir::BaseMemRefType::isValidElementType(element)
                        : !llvm::isa<mlir::TensorType>(like) ||
                              mlir::TensorType::isValidElementType(element));
    return typeIf(draft, fits, [&] { return withElement(like, element); });
  }
};

struct ShapedHead : TypeHead<"b_Shaped"> {
  static Read evaluate(Draft &draft, const IntegerList &sizes,
                       const auto &given) {
    const mlir::Type like = typeIn(draft, given);
    if (auto tensor = llvm::dyn_cast_if_present<mlir::RankedTensorType>(like);
        tensor && tensor.getEncoding() && isShape(sizes))
      return typeIf(
          draft, llvm::equal(tensor.getShape(), sizes), [&] { return tensor; },
          "the encoding of a tensor may not fit another shape");
    return typeIf(
        draft, like && isShape(sizes),
        [&] { return mlir::RankedTensorType::get(sizes, elementTypeOf(like)); },
        "a computed shape is not valid");
  }
};

struct MemRefHead : TypeHead<"b_MemRef"> {
  static Read evaluate(Draft &draft, const auto &given) {
    const mlir::Type like = typeIn(draft, given);
    const auto sizes = computing::sizesIn(like);
    return sizes
               ? withSizes(draft, *sizes, like)
               : typeIf(
                     draft, false, [] { return Read(); }, "a type has no rank");
  }

  static Read evaluate(Draft &draft, const IntegerList &sizes,
                       const auto &given) {
    return withSizes(draft, sizes,
                     isShape(sizes) ? typeIn(draft, given) : nullptr);
  }

private:
  static Read withSizes(Draft &draft, llvm::ArrayRef<std::int64_t> sizes,
                        mlir::Type like) {
    auto memref = llvm::dyn_cast_if_present<mlir::MemRefType>(like);
    if (memref && !memref.getLayout().isIdentity())
      return typeIf(
          draft, memref.getShape() == sizes, [&] { return memref; },
          "the layout of a memref may not fit another shape");
    auto tensor = llvm::dyn_cast_if_present<mlir::RankedTensorType>(like);
    if (tensor && tensor.getEncoding())
      draft.decline("a memref has no place for the encoding of a tensor");
    return typeIf(
        draft,
        like && mlir::BaseMemRefType::isValidElementType(elementTypeOf(like)),
        [&] {
          return mlir::MemRefType::get(
              sizes, elementTypeOf(like), mlir::MemRefLayoutAttrInterface(),
              memref ? memref.getMemorySpace() : nullptr);
        });
  }
};

} // namespace detail

/// The signless integer type of this width, as in `b_Int(widthOf(x) * 2_c)`.
template <FoldOperand Width>
constexpr detail::Build<detail::IntHead, detail::WholeFold<Width>>
b_Int(Width width) {
  return {detail::IntHead(), folds::fold(width)};
}

/// The element type of each of these values or types.
template <Replacement... Given>
constexpr detail::Build<detail::ElementOfHead, Given...>
b_ElementOf(Given... given) {
  return {detail::ElementOfHead(), detail::asArgument(given)...};
}

/// The type of `like`, with its shape and its encoding or layout, and with the
/// elements of `element`.
template <Replacement Like, Replacement Element>
constexpr detail::Build<detail::WithElementHead, Like, Element>
b_WithElement(Like like, Element element) {
  return {detail::WithElementHead(), detail::asArgument(like),
          detail::asArgument(element)};
}

/// The tensor type with these sizes, and the elements of the value or type
/// `like`. If that has an encoding, the rule declines unless the sizes are its
/// own.
template <Replacement Sizes, Replacement Like>
constexpr detail::Build<detail::ShapedHead, detail::WholeFold<Sizes>, Like>
b_Shaped(Sizes sizes, Like like) {
  return {detail::ShapedHead(), folds::fold(sizes), detail::asArgument(like)};
}

/// The memref type with the elements of `like`, and its sizes or these. A
/// memref keeps its memory space; if it has a layout, the rule declines unless
/// the sizes are its own.
template <Replacement Like>
constexpr detail::Build<detail::MemRefHead, Like> b_MemRef(Like like) {
  return {detail::MemRefHead(), detail::asArgument(like)};
}
template <Replacement Sizes, Replacement Like>
constexpr detail::Build<detail::MemRefHead, detail::WholeFold<Sizes>, Like>
b_MemRef(Sizes sizes, Like like) {
  return {detail::MemRefHead(), folds::fold(sizes), detail::asArgument(like)};
}

} // namespace dagmatch
