// Finds the attribute in which an ODS class stores a case of a C++ enum.
#pragma once

#include "mlir/IR/Attributes.h"

#include <concepts>

namespace dagmatch::detail {

template <class Op>
concept HasProperties = requires(typename Op::Properties &properties) {
  Op::setInherentAttr(properties, "", mlir::Attribute());
};

/// Converts to any member of a class's properties. If that is the attribute for
/// `Enum`, it also makes the attribute of one case.
template <class Enum>
struct EnumProbe {
  template <class Member>
  operator Member() const {
    if constexpr (std::derived_from<Member, mlir::Attribute> &&
                  requires(Member member) {
                    { member.getValue() } -> std::same_as<Enum>;
                    Member::get(context, value);
                  })
      *made = Member::get(context, value);
    return Member();
  }
  mlir::MLIRContext *context;
  Enum value;
  mlir::Attribute *made;
};

template <class Properties, class Probe, class... More>
void probeEachMember(const Probe &probe, const More &...more) {
  if constexpr (requires { Properties{probe, probe, more...}; })
    probeEachMember<Properties>(probe, probe, more...);
  else if constexpr (requires { Properties{probe, more...}; })
    static_cast<void>(Properties{probe, more...});
}

/// The attribute in which an `Op` stores `value`; null if it has none. Nothing
/// leads from an enum to its attribute's class, but the properties have a
/// member of that class.
template <class Op, class Enum>
mlir::Attribute enumAttributeOf([[maybe_unused]] mlir::MLIRContext *context,
                                [[maybe_unused]] Enum value) {
  mlir::Attribute made;
  if constexpr (HasProperties<Op>)
    probeEachMember<typename Op::Properties>(
        EnumProbe<Enum>{context, value, &made});
  return made;
}

} // namespace dagmatch::detail
