// A matched constant.
#pragma once

#include "dagmatch/detail/support/ir.hpp"
#include "dagmatch/detail/support/raw_elements.hpp"

namespace dagmatch {

/// A constant, found through broadcasts, reshapes, transposes and converts that
/// keep its value. Signless integers read as signed, unless the match took the
/// unsigned form of an op by meaning; i1 reads as 0 or 1.
class Constant {
public:
  Constant() = default;

  explicit operator bool() const { return static_cast<bool>(stored); }

  /// The constant op's attribute in its result's element type, before any
  /// wrapper.
  mlir::Attribute attribute() const { return stored; }
  /// The value that the pattern saw, after all wrappers. Null in `m_Attr`.
  mlir::Value value() const { return use; }
  /// The constant op. Null in `m_Attr`.
  mlir::Operation *op() const { return source; }

  /// The number that all elements have, if they are the same.
  DAGMATCH_NOINLINE std::optional<Number> splat() const {
    const detail::RawElements elements(stored);
    if (elements.size() != 1)
      return std::nullopt;
    return elements.number(0, signlessIsUnsigned);
  }

  /// Whether there are integer or float elements, and all satisfy `predicate`.
  template <std::predicate<Number> Predicate>
  bool all(const Predicate &predicate) const {
    const detail::RawElements elements(stored);
    for (std::size_t i = 0; i < elements.size(); ++i)
      if (!predicate(elements.number(i, signlessIsUnsigned)))
        return false;
    return elements.size() != 0;
  }

  /// The type of `value()`, or else of the attribute.
  mlir::Type type() const {
    if (use)
      return use.getType();
    auto typed = llvm::dyn_cast<mlir::TypedAttr>(stored);
    return typed ? typed.getType() : mlir::NoneType::get(stored.getContext());
  }

  // Not API.
  explicit Constant(mlir::Attribute attribute, mlir::Value use = {},
                    mlir::Operation *source = nullptr,
                    bool signlessIsUnsigned = false)
      : stored(attribute), use(use), source(source),
        signlessIsUnsigned(signlessIsUnsigned) {}

  bool readsUnsigned() const { return signlessIsUnsigned; }

private:
  mlir::Attribute stored;
  mlir::Value use;
  mlir::Operation *source = nullptr;
  bool signlessIsUnsigned = false;
};

namespace detail {

/// Whether both are splats of one number and element type, whatever the shapes.
DAGMATCH_NOINLINE inline bool areSameSplat(const Constant &a,
                                           const Constant &b) {
  const auto elementType = [](const Constant &c) {
    return c.value() ? elementTypeOf(c.value().getType())
                     : RawElements(c.attribute()).type();
  };
  const std::optional<Number> number = a.splat();
  return number && elementType(a) == elementType(b) &&
         (a.attribute() == b.attribute() || number == b.splat());
}

} // namespace detail
} // namespace dagmatch
