// One row of a binding, as plain data.
#pragma once

#include "dagmatch/detail/syntax/syntax.hpp"
#include "dagmatch/support/compat.hpp"
#include "dagmatch/support/shaped_types.hpp"

namespace dagmatch::detail {

enum class Signedness : unsigned char { Either, Signed, Unsigned };

/// A set of element types.
enum class Domain : unsigned char {
  Floats = 1,
  Bools = 2,
  Indices = 4,
  /// Of two bits or more.
  Signless = 8,
  SignedOrUnsigned = 16,
  Integers = Bools | Indices | Signless | SignedOrUnsigned,
  Others = 32,
  Any = Floats | Integers | Others,
};

constexpr Domain operator|(Domain a, Domain b) {
  return Domain(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}
constexpr bool includes(Domain all, Domain some) { return (all | some) == all; }

/// That of the elements of `type`, which may be null.
inline Domain domainOf(mlir::Type type) {
  const mlir::Type element = type ? elementTypeOf(type) : type;
  if (auto integer = llvm::dyn_cast_if_present<mlir::IntegerType>(element))
    return !integer.isSignless()     ? Domain::SignedOrUnsigned
           : integer.getWidth() == 1 ? Domain::Bools
                                     : Domain::Signless;
  return llvm::isa_and_present<mlir::IndexType>(element)   ? Domain::Indices
         : llvm::isa_and_present<mlir::FloatType>(element) ? Domain::Floats
                                                           : Domain::Others;
}

struct Row {
  const NodeInfo *meaning = nullptr;
  Key meaningKey = 0;
  const char *op = "";
  Key opKey = 0;
  Signedness signedness = Signedness::Either;
  /// The op has this meaning only under some condition.
  bool conditional = false;
  /// The attribute of its `when` or `storedIn`, and the case that `when` wants:
  /// a keyword, or else the value of a C++ enum.
  const char *attribute = "";
  const char *keyword = "";
  std::int64_t enumValue = 0;
  /// Tests the conditions. Null if the row is not conditional.
  bool (*holds)(mlir::Operation *) = nullptr;
  /// How many operands follow those of the meaning.
  int extraOperands = 0;
  /// Its class is known to take that many in all.
  bool isKnownToFit = false;
  /// Where its meaning is silent, it gives poison or is undefined.
  bool isUndefinedOutOfRange = false;

  // These only bear on building the op.
  Domain domain = Domain::Any;
  /// Its conditions say how to meet them.
  bool isBuildable = true;
  /// It has a `when`.
  bool hasCase = false;
  /// Makes the case, if that is an attribute of the op's dialect and no string.
  mlir::Attribute (*makeCase)(mlir::OperationName, const Row &) = nullptr;
  /// The type of an extra operand, from that of the first.
  mlir::Type (*typeOfExtra)(mlir::Type) = nullptr;
  /// Its operands may have sizes of 1 where its result has more.
  bool broadcasts = false;
  void (*loadDialect)(mlir::MLIRContext *) = nullptr;
};

} // namespace dagmatch::detail
