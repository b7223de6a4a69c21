// The conditions under which a row of a binding holds.
#pragma once

#include "dagmatch/detail/pattern/row.hpp"
#include "dagmatch/detail/support/enum_attribute.hpp"
#include "dagmatch/detail/support/stored_constant.hpp"
#include "dagmatch/pattern/attributes.hpp"

namespace dagmatch::detail {

/// A condition on a row derives from this, and hides what it needs to.
struct Condition {
  /// The name that its `interned` stands for.
  static constexpr const char *attribute = "";
  static constexpr bool isTest = true;
  static constexpr void describe(Row &row) { row.conditional = true; }
  /// What it can add if it knows the op's class.
  template <class Op>
  static constexpr void describeFor(Row &) {}
  template <class Op>
  static bool holds(mlir::Operation *, const auto & /*interned*/) {
    return true;
  }
};

/// For the two attributes that bindings read on every match, an ODS class has a
/// far quicker way than by name. `Op` is `void` for an op by name.
template <class Op, Name Attribute>
DAGMATCH_INLINE auto readProperty([[maybe_unused]] mlir::Operation *op) {
  constexpr Key key = keyOf(Attribute.text);
  if constexpr (key == keyOf("value") &&
                requires { Op(op).getProperties().value; })
    return mlir::Attribute(Op(op).getProperties().value);
  else if constexpr (key == keyOf("predicate") &&
                     requires { Op(op).getProperties().predicate; })
    return mlir::Attribute(Op(op).getProperties().predicate);
}

template <class Op, Name Attribute>
inline constexpr bool hasQuickProperty =
    !std::is_void_v<decltype(readProperty<Op, Attribute>(nullptr))>;

template <class Op, class Enum>
mlir::Attribute caseIn(mlir::OperationName op, const Row &row) {
  return enumAttributeOf<Op>(op.getIdentifier().getContext(),
                             static_cast<Enum>(row.enumValue));
}

template <Name Attribute, class Case>
struct When : Condition {
  static constexpr const char *attribute = Attribute.text;
  static constexpr void describe(Row &row) {
    row.conditional = row.hasCase = true;
    row.attribute = attribute;
    row.keyword = Case::info.text;
    row.enumValue = Case::info.literal.toInteger().value_or(0);
  }
  template <class Op>
  static constexpr void describeFor(Row &row) {
    if constexpr (requires { typename Case::Enum; } && HasProperties<Op>)
      row.makeCase = caseIn<Op, typename Case::Enum>;
  }
  template <class Op>
  static DAGMATCH_INLINE bool holds(const AskedOp &op, const auto &interned) {
    if constexpr (hasQuickProperty<Op, Attribute>) {
      const mlir::Attribute stored = readProperty<Op, Attribute>(op);
      return LLVM_LIKELY(interned.passedFirst(stored)) ||
             interned.template answerFor<Case::test>(stored);
    } else {
      return interned.ask(op, Case::test) & EitherWay;
    }
  }
};

template <Name Attribute>
struct StoredIn : Condition {
  static constexpr const char *attribute = Attribute.text;
  static constexpr void describe(Row &row) { row.attribute = attribute; }
  template <class Op>
  static DAGMATCH_INLINE mlir::Attribute read(mlir::Operation *op,
                                              const auto &interned) {
    if constexpr (hasQuickProperty<Op, Attribute>)
      return readProperty<Op, Attribute>(op);
    else
      return interned.readFrom(op);
  }
};

/// The op's verifier gives its result the very type of the stored attribute.
struct TypedByVerifier : Condition {
  static constexpr void describe(Row &) {}
};

template <Signedness S>
struct OnlyIf : Condition {
  static constexpr void describe(Row &row) { row.signedness = S; }
};

/// What the op's own verifier demands, so that a match need not test it.
template <Domain D>
struct OnlyOn : Condition {
  static constexpr bool isTest = false;
  static constexpr void describe(Row &row) { row.domain = D; }
};

struct UndefinedOutOfRange : Condition {
  static constexpr bool isTest = false;
  static constexpr void describe(Row &row) { row.isUndefinedOutOfRange = true; }
};

template <bool (*Function)(mlir::Operation *)>
struct Provided : Condition {
  static constexpr void describe(Row &row) {
    row.conditional = true;
    row.isBuildable = false;
  }
  template <class Op>
  static bool holds(mlir::Operation *op, const auto &) {
    return Function(op);
  }
};

/// As `OnlyOn`, for an op whose verifier takes more.
template <Domain D>
struct TestedOn : Condition {
  static constexpr void describe(Row &row) {
    row.conditional = true;
    row.domain = D;
  }
  template <class Op>
  static bool holds(mlir::Operation *op, const auto &) {
    const mlir::Value first =
        op->getNumOperands() ? op->getOperand(0) : nullptr;
    return first && includes(D, domainOf(first.getType()));
  }
};

inline mlir::Type sameType(mlir::Type type) { return type; }

template <int Count, mlir::Type (*TypeOf)(mlir::Type)>
struct ThenZeros : Condition {
  static constexpr void describe(Row &row) {
    row.conditional = true;
    row.extraOperands = Count;
    row.typeOfExtra = TypeOf;
  }
  template <class Op>
  DAGMATCH_NOINLINE static bool holds(mlir::Operation *op, const auto &) {
    const auto isZero = [](mlir::Value value) {
      mlir::Operation *constant = soleDefinition(value);
      const Constant zero(constant ? foldConstant(constant) : nullptr);
      return zero && zero.splat() == Number(0);
    };
    return op->getNumOperands() >= Count &&
           llvm::all_of(op->getOperands().take_back(Count), isZero);
  }
};

/// If two operands have a dynamic size in one dimension, either may be the 1
/// that is broadcast. Then no type would tell that `(x + y) - y` is not `x`.
struct Broadcasting : Condition {
  static constexpr void describe(Row &row) {
    row.conditional = row.broadcasts = true;
  }
  template <class Op>
  DAGMATCH_NOINLINE static bool holds(mlir::Operation *op, const auto &) {
    llvm::SmallVector<mlir::Value> decidedBy;
    for (const mlir::Value operand : op->getOperands()) {
      const auto sizes = operand ? shapeOf(operand.getType()) : std::nullopt;
      if (!sizes)
        return false;
      decidedBy.resize(std::max(decidedBy.size(), sizes->size()));
      for (auto [size, other] : llvm::zip(llvm::reverse(*sizes), decidedBy))
        if (const mlir::Value before =
                size < 0 ? std::exchange(other, operand) : nullptr;
            before && before != operand)
          return false;
    }
    return true;
  }
};

/// The op's first two operands and its result have one element type.
struct KeepsElements : Condition {
  template <class Op>
  static bool holds(mlir::Operation *op, const auto &) {
    return op->getNumResults() == 1 &&
           llvm::all_of(op->getOperands().take_front(2),
                        [&](mlir::Value operand) {
                          return operand &&
                                 elementTypeOf(operand.getType()) ==
                                     elementTypeOf(op->getResult(0).getType());
                        });
  }
};

/// On one row of a binding, it lets the checker load the dialect.
template <class Dialect>
struct InDialect : Condition {
  static constexpr bool isTest = false;
  static constexpr void describe(Row &row) {
    row.loadDialect = [](mlir::MLIRContext *context) {
      context->loadDialect<Dialect>();
    };
  }
};

} // namespace dagmatch::detail
