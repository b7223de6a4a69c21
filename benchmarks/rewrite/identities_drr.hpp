// The identities of `simplifyArith` in DRR, and their helpers.
#pragma once

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/IR/PatternMatch.h>

namespace bench::identities {

using namespace mlir;
using namespace mlir::arith;

struct Step {
  APInt (APInt::*asSigned)(const APInt &, bool &) const;
  APInt (APInt::*asUnsigned)(const APInt &, bool &) const;
};
inline constexpr Step plus = {&APInt::sadd_ov, &APInt::uadd_ov};
inline constexpr Step minus = {&APInt::ssub_ov, &APInt::usub_ov};
inline constexpr Step times = {&APInt::smul_ov, &APInt::umul_ov};

inline APInt bitsOf(Attribute number) {
  return cast<IntegerAttr>(number).getValue();
}

inline TypedAttr folded(Step step, Attribute a, Attribute b) {
  bool overflows = false;
  return IntegerAttr::get(cast<IntegerAttr>(a).getType(),
                          (bitsOf(a).*step.asSigned)(bitsOf(b), overflows));
}

/// Null for no flags.
inline IntegerOverflowFlagsAttr shared(IntegerOverflowFlagsAttr f,
                                       IntegerOverflowFlagsAttr g) {
  const IntegerOverflowFlags both = f.getValue() & g.getValue();
  return both == IntegerOverflowFlags::none
             ? nullptr
             : IntegerOverflowFlagsAttr::get(f.getContext(), both);
}

inline IntegerOverflowFlagsAttr shared(Step step, Attribute a, Attribute b,
                                       IntegerOverflowFlagsAttr f,
                                       IntegerOverflowFlagsAttr g) {
  const IntegerOverflowFlagsAttr both = shared(f, g);
  if (!both)
    return both;
  bool asSigned = false, asUnsigned = false;
  static_cast<void>((bitsOf(a).*step.asSigned)(bitsOf(b), asSigned));
  static_cast<void>((bitsOf(a).*step.asUnsigned)(bitsOf(b), asUnsigned));
  using Flags = IntegerOverflowFlags;
  return IntegerOverflowFlagsAttr::get(
      f.getContext(),
      both.getValue() & ((asSigned ? Flags::none : Flags::nsw) |
                         (asUnsigned ? Flags::none : Flags::nuw)));
}

inline unsigned widthOf(Value value) {
  return value.getType().isIndex() ? 64
                                   : value.getType().getIntOrFloatBitWidth();
}

inline unsigned precisionOf(Value value) {
  return cast<FloatType>(value.getType()).getFPMantissaWidth();
}

#include <identities_drr.inc>

} // namespace bench::identities
