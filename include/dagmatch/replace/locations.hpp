// Gives new ops another location than the fused one of the matched ops.
#pragma once

#include "dagmatch/replace/builders.hpp"

namespace dagmatch {
namespace detail {

/// Null for what a replacement gave after it had declined.
template <class T>
mlir::LocationAttr locationOf(Draft &draft, const T &given) {
  if constexpr (std::is_convertible_v<T, mlir::LocationAttr>) {
    return given;
  } else if constexpr (std::is_convertible_v<T, llvm::StringRef>) {
    return mlir::NameLoc::get(mlir::StringAttr::get(draft.context(), given));
  } else if constexpr (std::is_same_v<T, NewOp>) {
    return locationOf(draft, given.op);
  } else if constexpr (std::is_same_v<T, Constant>) {
    return locationOf(draft, given.value());
  } else if constexpr (std::is_convertible_v<T, mlir::Operation *>) {
    mlir::Operation *op = T(given);
    return op ? mlir::LocationAttr(op->getLoc()) : nullptr;
  } else {
    return given ? mlir::LocationAttr(given.getLoc()) : nullptr;
  }
}

template <class Result>
struct AtHead : SequenceHead<"b_At", Result> {
  static void enter(Draft &draft, const auto &where) {
    draft.place = locationOf(draft, where);
  }
};

struct FusedHead : PlainHead<Kind::Function, "b_Fused", Sort::Attribute> {
  using Read = mlir::LocationAttr;
  static Read evaluate(Draft &draft, const auto &...sources) {
    llvm::SmallVector<mlir::Location> locations;
    mlir::Attribute metadata;
    const auto add = [&]<class T>(const T &source) {
      if constexpr (std::is_convertible_v<T, llvm::StringRef>)
        metadata = mlir::StringAttr::get(draft.context(), source);
      else if (const mlir::LocationAttr location = locationOf(draft, source))
        locations.push_back(location);
    };
    (add(sources), ...);
    return metadata ? mlir::FusedLoc::get(locations, metadata, draft.context())
                    : flattened(draft.context(), locations);
  }
};

} // namespace detail

/// `body`, whose new ops get the location of `where`: a value, an op or a
/// location. A string is a name location.
template <class Where, Replacement Body>
constexpr detail::Build<detail::AtHead<detail::LastResult<Body>>, Where, Body>
b_At(Where where, Body body) {
  return {detail::AtHead<detail::LastResult<Body>>(), detail::asArgument(where),
          detail::asArgument(body)};
}

/// For `b_At`: the locations of some values and ops, fused. A string among them
/// is the metadata.
template <class... Sources>
constexpr detail::Build<detail::FusedHead, Sources...>
b_Fused(Sources... sources) {
  return {detail::FusedHead(), detail::asArgument(sources)...};
}

} // namespace dagmatch
