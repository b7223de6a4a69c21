// The arith dialect, with the poison and undefined behaviour of LLVM IR.
// Attributes are read generically, so that no dialect header is needed.
#pragma once

#include "dagmatch/detail/check/semantics/conversions.hpp"
#include "dagmatch/detail/support/flag_words.hpp"
#include "dagmatch/detail/support/interned_name.hpp"

namespace dagmatch::check::detail {

/// An op of arith has its signedness in its name, and not in its types.
inline Term reading(Order order, const Lane &lane) {
  return lane.value.type.isFloat() ? lane.value : keyFor(order, lane.value);
}

using Binary = Term (*)(Term, Term);

/// Whether `function` gives another number when it has `extra` bits more.
inline Term overflows(Binary function, Term a, Term b, unsigned extra) {
  const unsigned width = a.type.width + extra;
  return function(a.resized(width), b.resized(width)) !=
         function(a, b).resized(width);
}

/// Whether the op has `nsw`, and whether it has `nuw`.
inline std::pair<bool, bool> overflowFlagsOf(const Signature &signature) {
  using namespace dagmatch::detail;
  const unsigned bits =
      overflowBitsIn(PlainName{"overflowFlags"}.readFrom(signature.op));
  return {bits & 1, bits & 2};
}

/// An op on which `nsw` and `nuw` make poison where `wraps` holds.
inline Formulation overflowing(Result (*function)(Term, Term), Binary wraps) {
  return [=](const Signature &signature) -> Formula {
    if (!isUniform(signature, 2, Integers))
      return nullptr;
    const auto [nsw, nuw] = overflowFlagsOf(signature);
    return [=](Lanes x) {
      const Term a = x[0].value, b = x[1].value;
      return function(a, b)
          .poisonIf(a.truth(nsw) && wraps(a.asSigned(), b.asSigned()))
          .poisonIf(a.truth(nuw) && wraps(a.asUnsigned(), b.asUnsigned()));
    };
  };
}

template <Binary Function>
Formulation overflowing() {
  return overflowing([](Term a, Term b) { return Result(Function(a, b)); },
                     [](Term a, Term b) {
                       return overflows(Function, a, b,
                                        Function == times ? a.type.width : 1);
                     });
}

inline Term isPastWidth(Term amount) {
  return amount.asUnsigned() > amount.asUnsigned().like(amount.type.width - 1);
}

inline Formulation leftShift() {
  return overflowing(
      [](Term a, Term b) { return Result(a << b).poisonIf(isPastWidth(b)); },
      [](Term a, Term b) { return (a << b >> b) != a; });
}

inline Formulation rightShift(Order order) {
  return [=](const Signature &signature) -> Formula {
    if (!isUniform(signature, 2, Integers))
      return nullptr;
    return [=, isExact = bool(findAttr(signature.op, "isExact"))](Lanes x) {
      const Term a = reading(order, x[0]), b = x[1].value;
      return Result(a >> b).poisonIf(isPastWidth(b) ||
                                     (a.truth(isExact) && (a >> b << b) != a));
    };
  };
}

inline Formulation division(Order order, Binary function) {
  return [=](const Signature &signature) -> Formula {
    if (!isUniform(signature, 2, Integers))
      return nullptr;
    return [=, isExact = bool(findAttr(signature.op, "isExact"))](Lanes x) {
      const Term a = reading(order, x[0]), b = reading(order, x[1]);
      const Term least = a.like(llvm::APInt::getSignedMinValue(a.type.width));
      return Result(function(a, b))
          .poisonIf(a.truth(isExact) && !isZero(a % b))
          .undefinedIf(mayBe(x[1], b.like(0)))
          .undefinedIf(a.truth(order == Order::Signed) && mayBe(x[0], least) &&
                       b == b.like(-1));
    };
  };
}

inline Term ceiledQuotient(Term a, Term b) {
  return select(isZero(a % b) || truncatesUp(a, b), a / b, a / b + a.like(1));
}

inline Formulation ordered(Order order, Binary function) {
  return uniform(Integers, 2, [=](Lanes x) {
    return function(reading(order, x[0]), reading(order, x[1]));
  });
}

/// An op whose second result holds the bits that its first has no room for.
inline Formulation extended(Order order, Binary function) {
  return [=](const Signature &signature) -> Formula {
    if (!signature.hasEqualOperands(2) || !signature.operands[0].isInteger())
      return nullptr;
    const ElementType type = signature.operands[0];
    const bool isLow = signature.resultIndex == 0;
    if (signature.result != (isLow || function == times ? type : truthType))
      return nullptr;
    return [=, to = signature.result](Lanes x) {
      const Term a = reading(order, x[0]), b = reading(order, x[1]);
      const unsigned width = type.width + to.width;
      return isLow ? function(a, b)
                   : extract(function(a.resized(width), b.resized(width)),
                             type.width, to);
    };
  };
}

/// `maxnumf` and `minnumf`, to which a NaN is a missing value.
template <Binary Extreme>
Term ofNumbers(Term a, Term b) {
  return withOpenZero(a, b,
                      select(isNaN(a), b, select(isNaN(b), a, Extreme(a, b))));
}

inline std::uint64_t predicateOf(const Signature &signature) {
  auto predicate = findAttr<mlir::IntegerAttr>(signature.op, "predicate");
  return predicate ? predicate.getValue().getLimitedValue() : UINT64_MAX;
}

inline Formula compareIntegersBy(const Signature &signature,
                                 std::uint64_t predicate) {
  // In the order of arith::CmpIPredicate: eq, ne, four signed, four unsigned.
  constexpr unsigned outcomes[] = {Equal,   Less | Greater,  Less, Less | Equal,
                                   Greater, Greater | Equal, Less, Less | Equal,
                                   Greater, Greater | Equal};
  if (predicate >= std::size(outcomes))
    return nullptr;
  return comparison(signature, outcomes[predicate],
                    predicate < 6 ? Order::Signed : Order::Unsigned);
}

inline Formula compareIntegers(const Signature &signature) {
  return compareIntegersBy(signature, predicateOf(signature));
}

inline Formula compareFloats(const Signature &signature) {
  // arith::CmpFPredicate: false, six ordered, ord, six unordered, uno, true.
  constexpr unsigned ordered[] = {
      0,    Equal,        Greater,        Greater | Equal,
      Less, Less | Equal, Less | Greater, Less | Equal | Greater};
  std::uint64_t predicate = predicateOf(signature);
  if (predicate > 15)
    return nullptr;
  if (predicate < 8)
    return comparison(signature, ordered[predicate]);
  if (predicate < 14)
    return comparison(signature, ordered[predicate - 7] | Unordered);
  return comparison(signature, ordered[predicate == 14 ? 0 : 7] | Unordered);
}

/// In the order of `arith::RoundingMode`.
inline constexpr std::array roundingModes = {
    llvm::RoundingMode::NearestTiesToEven, llvm::RoundingMode::TowardNegative,
    llvm::RoundingMode::TowardPositive, llvm::RoundingMode::TowardZero,
    llvm::RoundingMode::NearestTiesToAway};

inline Formula roundingCast(const Signature &signature, std::uint64_t mode) {
  if (mode >= roundingModes.size() || !signature.operands[0].isFloat() ||
      !signature.result.isFloat())
    return nullptr;
  return [mode, to = signature.result](Lanes x) {
    return x[0].value.apply(Primitive::FConvert, to, nullptr, nullptr,
                            roundingModes[mode]);
  };
}

inline Formulation arithCast(Order order) {
  return [=](const Signature &signature) -> Formula {
    if (!isNumericCast(signature))
      return nullptr;
    if (auto mode = findAttr<mlir::IntegerAttr>(signature.op, "roundingmode"))
      return roundingCast(signature, mode.getValue().getLimitedValue());
    const auto [nsw, nuw] = overflowFlagsOf(signature);
    const ElementType to =
        signature.result.isFloat()
            ? signature.result
            : integerType(signature.result.width, order == Order::Unsigned);
    return [=, isNonNeg = bool(findAttr(signature.op, "nonNeg"))](Lanes x) {
      const Term from = reading(order, x[0]);
      const Result result = convert(from, to);
      if (isNonNeg)
        return result.poisonIf(isNegative(from.asSigned()));
      if (!nsw && !nuw)
        return result;
      const auto loses = [&](Term kept) {
        return kept.resized(from.type.width) != from;
      };
      return result.poisonIf(from.truth(nsw) && loses(result.value.asSigned()))
          .poisonIf(from.truth(nuw) && loses(result.value.asUnsigned()));
    };
  };
}

inline void varyArith(Semantics &table) {
  std::vector<std::string> predicates;
  for (int predicate = 0; predicate < 16; ++predicate)
    predicates.push_back("{predicate = " + std::to_string(predicate) + "}");
  std::vector<std::string> roundings = {"{}"};
  for (std::size_t mode = 0; mode < roundingModes.size(); ++mode)
    roundings.push_back("{roundingmode = " + std::to_string(mode) + " : i32}");
  table.vary("arith.truncf", roundings);
  table.vary("arith.cmpf", predicates);
  table.vary("arith.cmpi", {predicates.begin(), predicates.begin() + 10});

  for (const char *name :
       {"arith.addi", "arith.subi", "arith.muli", "arith.shli", "arith.trunci"})
    table.traitsFor(name).flags = {
        "{overflowFlags = #arith.overflow<nsw>}",
        "{overflowFlags = #arith.overflow<nuw>}",
        "{overflowFlags = #arith.overflow<nsw, nuw>}"};
  for (const char *name :
       {"arith.divsi", "arith.divui", "arith.shrsi", "arith.shrui"})
    table.traitsFor(name).flags = {"{isExact}"};
}

inline void defineArith(Semantics &table) {
  using enum Order;
  table.define("arith.constant", Semantics::Role::Constant);
  table.define("arith.select", Semantics::Role::Select);
  table.formulate("arith.cmpi", compareIntegers)
      .formulate("arith.cmpf", compareFloats)
      .formulate("arith.addi", overflowing<plus>())
      .formulate("arith.subi", overflowing<minus>())
      .formulate("arith.muli", overflowing<times>())
      .formulate("arith.shli", leftShift())
      .formulate("arith.shrsi", rightShift(Signed))
      .formulate("arith.shrui", rightShift(Unsigned))
      .formulate("arith.divsi", division(Signed, quotient))
      .formulate("arith.divui", division(Unsigned, quotient))
      .formulate("arith.floordivsi", division(Signed, flooredQuotient))
      .formulate("arith.ceildivsi", division(Signed, ceiledQuotient))
      .formulate("arith.ceildivui", division(Unsigned, ceiledQuotient))
      .formulate("arith.remsi", division(Signed, rest))
      .formulate("arith.remui", division(Unsigned, rest))
      .formulate("arith.andi", on(Integers, bitAnd))
      .formulate("arith.ori", on(Integers, bitOr))
      .formulate("arith.xori", on(Integers, bitXor))
      .formulate("arith.maxsi", ordered(Signed, maximum))
      .formulate("arith.maxui", ordered(Unsigned, maximum))
      .formulate("arith.minsi", ordered(Signed, minimum))
      .formulate("arith.minui", ordered(Unsigned, minimum))
      .formulate("arith.addui_extended", extended(Unsigned, plus))
      .formulate("arith.mului_extended", extended(Unsigned, times))
      .formulate("arith.mulsi_extended", extended(Signed, times));

  defineArithmetic(table,
                   {"arith.addf", "arith.subf", "arith.mulf", "arith.divf",
                    "arith.remf", "arith.negf", "math.absf"},
                   Floats);
  table.formulate("arith.maximumf", on(Floats, maximum))
      .formulate("arith.minimumf", on(Floats, minimum))
      .formulate("arith.maxnumf", on(Floats, ofNumbers<maximum>))
      .formulate("arith.minnumf", on(Floats, ofNumbers<minimum>));

  for (const char *name :
       {"arith.extsi", "arith.trunci", "arith.sitofp", "arith.fptosi",
        "arith.extf", "arith.truncf", "arith.index_cast"})
    defineConversion(table, name, arithCast(Signed));
  for (const char *name :
       {"arith.extui", "arith.uitofp", "arith.fptoui", "arith.index_castui"})
    defineConversion(table, name, arithCast(Unsigned));
  defineConversion(table, "arith.bitcast", bitcast);
  varyArith(table);
}

} // namespace dagmatch::check::detail
