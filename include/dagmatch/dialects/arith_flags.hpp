// The flags `nsw`, `nuw`, `exact`, `disjoint`, `nneg` and fast-math, of any
// dialect that has them. A new op has none unless its rule says so.
#pragma once

#include "dagmatch/detail/support/flag_words.hpp"
#include "dagmatch/dialects/arith.hpp"
#include "dagmatch/replace/builders.hpp"

#include "mlir/AsmParser/AsmParser.h"

namespace dagmatch {
namespace detail {

/// A kind of flags has a `name` in arith, and other places in other dialects.
struct WrapKind {
  using Attr = mlir::arith::IntegerOverflowFlagsAttr;
  using Interface = mlir::arith::ArithIntegerOverflowFlagsInterface;
  static constexpr const char *name = "overflowFlags";
  static constexpr auto &words = overflowWords;

  static unsigned bitsOfOther(mlir::Attribute flags) {
    return overflowBitsIn(flags);
  }

  static bool isElsewhereIn(const mlir::OperationName &op) {
    return op.hasInterface<Interface>() || op.getDialectNamespace() == "spirv";
  }

  DAGMATCH_NOINLINE static mlir::Attribute findElsewhere(mlir::Operation *op) {
    if (auto flagged =
            op->isRegistered() ? llvm::dyn_cast<Interface>(op) : nullptr)
      return flagged.getOverflowAttr();
    // SPIR-V has decorations.
    const int bits = bool(op->getDiscardableAttr("no_signed_wrap")) |
                     bool(op->getDiscardableAttr("no_unsigned_wrap")) << 1;
    return bits ? mlir::Builder(op->getContext()).getI32IntegerAttr(bits)
                : nullptr;
  }
};

struct FastMathKind {
  using Attr = mlir::arith::FastMathFlagsAttr;
  using Interface = mlir::arith::ArithFastMathInterface;
  static constexpr const char *name = "fastmath";
  static constexpr llvm::StringLiteral nameInLlvm = "fastmathFlags";
  static constexpr auto &words = fastMathWords;

  static unsigned bitsOfOther(mlir::Attribute flags) {
    return wordsIn(flags, words);
  }

  static bool isElsewhereIn(const mlir::OperationName &op) {
    return op.hasInterface<Interface>() ||
           llvm::is_contained(op.getAttributeNames(), nameInLlvm);
  }

  DAGMATCH_NOINLINE static mlir::Attribute findElsewhere(mlir::Operation *op) {
    auto flagged = op->isRegistered() ? llvm::dyn_cast<Interface>(op) : nullptr;
    return flagged ? flagged.getFastMathFlagsAttr()
                   : PlainName{nameInLlvm}.readFrom(op);
  }
};

/// One that is a `UnitAttr` of the same name everywhere.
template <Name Attribute>
struct UnitFlag {
  static constexpr const char *name = Attribute.text;
  static bool isElsewhereIn(const mlir::OperationName &) { return false; }
  static mlir::Attribute findElsewhere(mlir::Operation *) { return {}; }
};

/// As `m_Attr`, wherever the op has these flags.
template <class Flags>
struct FlagsHead {
  static constexpr NodeInfo info = [] {
    NodeInfo info =
        describeAttributeClause("m_Attr", Flags::name, Sort::Attribute);
    info.isOpenTo = Flags::isElsewhereIn;
    return info;
  }();
  static mlir::Attribute project(mlir::Operation *op, const auto &interned) {
    const mlir::Attribute found = interned.readFrom(op);
    return found ? found : Flags::findElsewhere(op);
  }
};

template <class Flags>
unsigned bitsIn(mlir::Attribute flags) {
  if (auto ofArith = llvm::dyn_cast_if_present<typename Flags::Attr>(flags))
    return static_cast<unsigned>(ofArith.getValue());
  return flags ? Flags::bitsOfOther(flags) : 0;
}

template <class Flags, Name Label, unsigned Wanted>
struct HasFlagsHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Test,
                                          .sort = Sort::Attribute,
                                          .label = Label.text,
                                          .index = Wanted});
  static bool test(mlir::Attribute flags) {
    return (bitsIn<Flags>(flags) & Wanted) == Wanted;
  }
};

template <class Flags, Name Label, unsigned Wanted>
using FlagsClause =
    Pattern<FlagsHead<Flags>, Pattern<HasFlagsHead<Flags, Label, Wanted>>>;

/// In the form that the default of `op` shows. A flag that it cannot hold is
/// dropped, which is always safe.
template <class Flags>
DAGMATCH_COLD void setOtherFlags(OpDraft &op, llvm::StringRef name,
                                 unsigned bits) {
  const mlir::Attribute none = defaultOf(op.opName, name);
  if (llvm::isa_and_present<mlir::IntegerAttr>(none) &&
      std::is_same_v<Flags, WrapKind>)
    return op.setInteger(name, bits);
  std::string text;
  if (none)
    llvm::raw_string_ostream(text) << none;
  if (const std::size_t at = text.rfind("none"); at != std::string::npos)
    if (const mlir::Attribute own = mlir::parseAttribute(
            text.replace(at, 4, spellFlags(bits, Flags::words)),
            op.draft.context()))
      op.trySetAttribute(name, own);
}

/// Gives `op`, as its attribute `name`, those of `bits` that all `sources`
/// have.
template <class Flags>
void shareFlags(OpDraft &op, llvm::StringRef name, unsigned bits,
                llvm::ArrayRef<mlir::Operation *> sources) {
  for (mlir::Operation *source : sources)
    if (!(bits &= bitsIn<Flags>(
              FlagsHead<Flags>::project(source, PlainName{Flags::name}))))
      return;
  using Enum = decltype(typename Flags::Attr().getValue());
  if (!llvm::is_contained(op.opName.getAttributeNames(), name) ||
      !op.trySetAttribute(
          name, Flags::Attr::get(op.draft.context(), static_cast<Enum>(bits))))
    setOtherFlags<Flags>(op, name, bits);
}

DAGMATCH_NOINLINE inline void
shareFlags(OpDraft &op, llvm::ArrayRef<mlir::Operation *> sources) {
  if (op.draft.declined() || sources.empty() || !op.opName.isRegistered())
    return;
  const unsigned wrapped = op.draft.wrapped;
  bool isFloat = false;
  for (const llvm::StringRef name : op.opName.getAttributeNames()) {
    const auto hasIt = [&](mlir::Operation *source) {
      return bool(findAttr(source, name));
    };
    if (name == FastMathKind::name || name == FastMathKind::nameInLlvm) {
      shareFlags<FastMathKind>(op, name, ~0U, sources);
      isFloat = true;
    } else if ((name == "isExact" || name == "isDisjoint" ||
                name == "nonNeg") &&
               !wrapped && llvm::all_of(sources, hasIt)) {
      op.setAttribute(name, mlir::UnitAttr::get(op.draft.context()));
    }
  }
  // These may be a native property, which has no place among the names.
  // `(x + 100) + 100` may stay within an i8 where `x + -56` does not.
  if (!isFloat)
    shareFlags<WrapKind>(
        op, WrapKind::name,
        (wrapped & AsSigned ? 0 : 1) | (wrapped & AsUnsigned ? 0 : 2), sources);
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

template <Name Label, unsigned Bit>
struct WrapPart : PartHead<Label> {
  static constexpr bool runsLast = true;

  template <class>
  static void addTo(OpDraft &op, const auto &) {
    if (!op.draft.declined() && op.opName.isRegistered())
      shareFlags<WrapKind>(op, WrapKind::name, op.wrapFlags |= Bit, {});
  }
};

} // namespace detail

/// Clauses: the op has this flag, and perhaps others.
inline constexpr detail::FlagsClause<detail::WrapKind, "nsw", 1> m_Nsw{};
inline constexpr detail::FlagsClause<detail::WrapKind, "nuw", 2> m_Nuw{};
inline constexpr detail::Pattern<detail::FlagsHead<detail::UnitFlag<"isExact">>>
    m_Exact{};
inline constexpr detail::Pattern<
    detail::FlagsHead<detail::UnitFlag<"isDisjoint">>>
    m_Disjoint{};
inline constexpr detail::Pattern<detail::FlagsHead<detail::UnitFlag<"nonNeg">>>
    m_NonNeg{};
template <mlir::arith::FastMathFlags Wanted>
inline constexpr detail::FlagsClause<detail::FastMathKind, "fastmath",
                                     static_cast<unsigned>(Wanted)>
    m_FastMath{};

/// Parts: the new op has this flag, if an op of its dialect can hold it.
inline constexpr detail::Builder<detail::WrapPart<"b_Nsw", 1>> b_Nsw{};
inline constexpr detail::Builder<detail::WrapPart<"b_Nuw", 2>> b_Nuw{};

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
