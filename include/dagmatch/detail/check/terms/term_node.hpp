// The primitives in which every op's meaning is written, and what each one
// computes. They are those of SMT-LIB's bit-vectors and floats, so that the
// evaluator and a solver work on the same definition.
#pragma once

#include "dagmatch/check/element.hpp"

#include <llvm/ADT/FoldingSet.h>

#include <functional>

namespace dagmatch::check::detail {

enum class Primitive : std::uint8_t {
  Constant,
  Variable,
  /// False where its operand is. Elsewhere the program may take either value.
  Choice,
  /// C++ code, of which a solver knows only that it is a function.
  Call,
  Select,

  // On bits. A truth value is one bit.
  Add,
  Sub,
  Mul,
  UDiv,
  SDiv,
  URem,
  SRem,
  And,
  Or,
  Xor,
  Shl,
  LShr,
  AShr,
  Equal,
  ULess,
  SLess,
  ZExt,
  SExt,
  Trunc,

  // On floats.
  FAdd,
  FMul,
  FDiv,
  Fma,
  /// C's `fmod`.
  FMod,
  FNeg,
  FAbs,
  FRound,
  FConvert,
  FEqual,
  FLess,
  /// The same bits, or two NaNs.
  FSame,
  /// The sign bit, but false on a NaN.
  FIsNegative,

  // Between the two.
  FromBits,
  ToBits,
  FromSigned,
  FromUnsigned,
  /// These truncate. Out of range their value is open, so it must not be used.
  ToSigned,
  ToUnsigned,
};

/// What a `Call` calls.
struct Function {
  /// Of the op, for a report.
  std::string name;
  std::function<llvm::APInt(const llvm::APInt &)> compute;
  /// The same for functions that are. Its graph fills it in.
  std::string key = {};
};

/// A primitive and its operands.
struct Node : llvm::FoldingSetNode {
  Primitive primitive = Primitive::Constant;
  /// Null unless it is a float.
  const llvm::fltSemantics *format = nullptr;
  llvm::RoundingMode rounding = llvm::RoundingMode::NearestTiesToEven;
  Node *operands[3] = {};
  const Function *function = nullptr;
  /// A constant's value, or that from the latest evaluation.
  llvm::APInt bits;
  /// Greater than those of its operands.
  unsigned id = 0;

  unsigned width() const { return bits.getBitWidth(); }
  llvm::APFloat asFloat() const { return {*format, bits}; }
  llvm::ArrayRef<Node *> inputs() const {
    return {operands, llvm::find(operands, nullptr)};
  }

  void Profile(llvm::FoldingSetNodeID &key) const {
    key.AddInteger(static_cast<int>(primitive));
    key.AddInteger(static_cast<int>(rounding));
    key.AddInteger(width());
    key.AddPointer(format);
    key.AddPointer(function);
    for (const Node *operand : operands)
      key.AddPointer(operand);
    if (primitive == Primitive::Constant)
      bits.Profile(key);
  }
};

/// The value of `node`, from those that its operands hold.
inline llvm::APInt compute(const Node &node) {
  using llvm::APFloat, llvm::APInt;
  using enum Primitive;
  const Node *a = node.operands[0], *b = node.operands[1],
             *c = node.operands[2];
  const auto truth = [](bool holds) { return APInt(1, holds); };
  const auto changed = [](APFloat value, auto change) {
    change(value);
    return value.bitcastToAPInt();
  };
  const llvm::RoundingMode mode = node.rounding;

  switch (node.primitive) {
  case Constant:
  case Variable:
  case Choice:
    return node.bits;
  case Call:
    return node.function->compute(a->bits);
  case Select:
    return a->bits.isOne() ? b->bits : c->bits;

  case Add:
    return a->bits + b->bits;
  case Sub:
    return a->bits - b->bits;
  case Mul:
    return a->bits * b->bits;
  // SMT-LIB gives a division by zero these values.
  case UDiv:
    return b->bits.isZero() ? ~b->bits : a->bits.udiv(b->bits);
  case SDiv:
    if (b->bits.isZero())
      return a->bits.isNegative() ? b->bits + 1 : ~b->bits;
    return a->bits.sdiv(b->bits);
  case URem:
    return b->bits.isZero() ? a->bits : a->bits.urem(b->bits);
  case SRem:
    return b->bits.isZero() ? a->bits : a->bits.srem(b->bits);
  case And:
    return a->bits & b->bits;
  case Or:
    return a->bits | b->bits;
  case Xor:
    return a->bits ^ b->bits;
  case Shl:
    return a->bits.shl(b->bits);
  case LShr:
    return a->bits.lshr(b->bits);
  case AShr:
    return a->bits.ashr(b->bits);
  case Equal:
    return truth(a->bits == b->bits);
  case ULess:
    return truth(a->bits.ult(b->bits));
  case SLess:
    return truth(a->bits.slt(b->bits));
  case ZExt:
    return a->bits.zext(node.width());
  case SExt:
    return a->bits.sext(node.width());
  case Trunc:
    return a->bits.trunc(node.width());

  case FAdd:
    return changed(a->asFloat(),
                   [&](APFloat &x) { x.add(b->asFloat(), mode); });
  case FMul:
    return changed(a->asFloat(),
                   [&](APFloat &x) { x.multiply(b->asFloat(), mode); });
  case FDiv:
    return changed(a->asFloat(),
                   [&](APFloat &x) { x.divide(b->asFloat(), mode); });
  case Fma:
    return changed(a->asFloat(), [&](APFloat &x) {
      x.fusedMultiplyAdd(b->asFloat(), c->asFloat(), mode);
    });
  case FMod:
    return changed(a->asFloat(), [&](APFloat &x) { x.mod(b->asFloat()); });
  case FNeg:
    return (-a->asFloat()).bitcastToAPInt();
  case FAbs:
    return llvm::abs(a->asFloat()).bitcastToAPInt();
  case FRound:
    return changed(a->asFloat(), [&](APFloat &x) { x.roundToIntegral(mode); });
  case FConvert:
    return roundTo(*node.format, a->asFloat(), mode).bitcastToAPInt();
  case FEqual:
    return truth(a->asFloat() == b->asFloat());
  case FLess:
    return truth(a->asFloat() < b->asFloat());
  case FSame:
    return truth(a->bits == b->bits ||
                 (a->asFloat().isNaN() && b->asFloat().isNaN()));
  case FIsNegative:
    return truth(a->asFloat().isNegative() && !a->asFloat().isNaN());

  case FromBits:
  case ToBits:
    return a->bits;
  case FromSigned:
  case FromUnsigned:
    return changed(APFloat(*node.format), [&](APFloat &x) {
      x.convertFromAPInt(a->bits, node.primitive == FromSigned, mode);
    });
  case ToSigned:
  case ToUnsigned: {
    llvm::APSInt whole(node.width(), node.primitive == ToUnsigned);
    bool isExact = false;
    a->asFloat().convertToInteger(whole, APFloat::rmTowardZero, &isExact);
    return whole;
  }
  }
  llvm_unreachable("unknown primitive");
}

} // namespace dagmatch::check::detail
