// The flags of arith and math ops: `nsw`, `nuw`, `exact` and fast-math. A new
// op has none unless its rule says so.
#pragma once

#include "dagmatch/dialects/arith.hpp"
#include "dagmatch/replace/builders.hpp"

namespace dagmatch {
namespace detail {

template <class FlagsAttr, Name Label, auto Wanted>
struct HasFlagsHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Test,
                                          .sort = Sort::Attribute,
                                          .label = Label.text,
                                          .index = static_cast<int>(Wanted)});
  static bool test(mlir::Attribute attribute) {
    auto flags = llvm::dyn_cast<FlagsAttr>(attribute);
    return flags && bitEnumContainsAll(flags.getValue(), Wanted);
  }
};

using Overflow = mlir::arith::IntegerOverflowFlags;

template <Name Label, Overflow Wanted>
inline constexpr auto hasOverflowFlag = m_Attr<"overflowFlags">(
    Pattern<
        HasFlagsHead<mlir::arith::IntegerOverflowFlagsAttr, Label, Wanted>>());

inline mlir::Attribute flagsOf(mlir::Operation *op, llvm::StringRef name) {
  return op->isRegistered() ? op->getInherentAttr(name).value_or(nullptr)
                            : nullptr;
}

/// Gives `op` those of `flags` that all `sources` have in their attribute
/// `name`.
template <class FlagsAttr, class Flags>
void shareFlags(OpDraft &op, llvm::StringRef name, Flags flags,
                llvm::ArrayRef<mlir::Operation *> sources) {
  for (mlir::Operation *source : sources) {
    auto own = llvm::dyn_cast_if_present<FlagsAttr>(flagsOf(source, name));
    flags = own ? flags & own.getValue() : Flags::none;
    if (flags == Flags::none)
      return;
  }
  op.setAttribute(name, FlagsAttr::get(op.draft.context(), flags));
}

DAGMATCH_NOINLINE inline void
shareFlags(OpDraft &op, llvm::ArrayRef<mlir::Operation *> sources) {
  using namespace mlir::arith;
  if (op.draft.declined() || sources.empty())
    return;
  // `(x + 100) + 100` may stay within an i8 where `x + -56` does not.
  const unsigned wrapped = op.draft.wrapped;
  const Overflow safe = (wrapped & AsSigned ? Overflow::none : Overflow::nsw) |
                        (wrapped & AsUnsigned ? Overflow::none : Overflow::nuw);
  const auto isExact = [](mlir::Operation *source) {
    return static_cast<bool>(flagsOf(source, "isExact"));
  };
  for (const llvm::StringRef name : op.opName.getAttributeNames())
    if (name == "overflowFlags")
      shareFlags<IntegerOverflowFlagsAttr>(op, name, safe, sources);
    else if (name == "fastmath")
      shareFlags<FastMathFlagsAttr>(op, name, FastMathFlags::fast, sources);
    else if (name == "isExact" && !wrapped && llvm::all_of(sources, isExact))
      op.setAttribute(name, mlir::UnitAttr::get(op.draft.context()));
}

template <Name Label>
struct FlagsPart : PartHead<Label> {
  static constexpr bool runsLast = true;

  template <class>
  static void addTo(OpDraft &op, const auto &evaluate, const auto &...sources) {
    llvm::SmallVector<mlir::Operation *> ops = {evaluate(sources)...};
    if constexpr (sizeof...(sources) == 0)
      for (mlir::Operation *matched : op.draft.attempt.matched)
        if (matched->getNumOperands() > 0)
          ops.push_back(matched);
    shareFlags(op, ops);
  }
};

} // namespace detail

/// Clauses: the op has this flag, and perhaps others.
inline constexpr auto m_Nsw =
    detail::hasOverflowFlag<"nsw", detail::Overflow::nsw>;
inline constexpr auto m_Nuw =
    detail::hasOverflowFlag<"nuw", detail::Overflow::nuw>;
inline constexpr auto m_Exact = m_Attr<"isExact">();
template <mlir::arith::FastMathFlags Wanted>
inline constexpr auto m_FastMath = m_Attr<"fastmath">(
    detail::Pattern<detail::HasFlagsHead<mlir::arith::FastMathFlagsAttr,
                                         "fastmath", Wanted>>());

/// Part: the flags that all these captured ops have. `nsw` and `nuw` are left
/// out where a fold of the rule has overflowed in that way.
template <Replacement First, Replacement... Rest>
  requires((First::syntax.sort == detail::Sort::Op) && ... &&
           (Rest::syntax.sort == detail::Sort::Op))
constexpr detail::Build<detail::FlagsPart<"b_FlagsOf">, First, Rest...>
b_FlagsOf(First first, Rest... rest) {
  return {detail::FlagsPart<"b_FlagsOf">(), first, rest...};
}

/// Part: `b_FlagsOf` all matched ops but the constants.
inline constexpr detail::Builder<detail::FlagsPart<"b_SharedFlags">>
    b_SharedFlags{};

} // namespace dagmatch
