// What an op computes if all that is known of it is its meaning. Dialects
// differ where a meaning is silent, as on a division by zero. There the op
// gives some value that depends on its operands, and on which no proof can
// rely.
#pragma once

#include "dagmatch/detail/check/semantics/arith.hpp"
#include "dagmatch/pattern/binding.hpp"

namespace dagmatch::check::detail {

/// A function of `a` and `b` that only the op of `signature` knows.
inline Term unknownOf(const std::string &op, Term a, Term b, ElementType type) {
  const auto scramble = [width = type.width](const llvm::APInt &both) {
    return llvm::APInt(64, both.getLoBits(64).getLimitedValue() * 37 + 90)
        .zextOrTrunc(width);
  };
  const Term both = concat(b, a);
  return call(op + std::to_string(both.type.width) + "/" +
                  std::to_string(type.width),
              {op, scramble}, both, type.width)
      .as(type);
}

inline std::string nameOf(const Signature &signature) {
  return signature.op->getName().getStringRef().str();
}

/// An integer op whose meaning says nothing where `isOpen`.
inline Formulation openWhere(Binary isOpen, Binary function) {
  return [=](const Signature &signature) -> Formula {
    if (!isUniform(signature, 2, Integers))
      return nullptr;
    return [=, op = nameOf(signature)](Lanes x) {
      const Term a = x[0].value, b = x[1].value;
      return select(isOpen(a, b), unknownOf(op, a, b, a.type),
                    function(a, b).as(a.type));
    };
  };
}

inline Term hasNoQuotient(Term a, Term b) {
  const Term least = a.like(llvm::APInt::getSignedMinValue(a.type.width));
  return isZero(b) ||
         (a.truth(!a.type.isUnsigned()) && a == least && b == b.like(-1));
}

inline Formulation resizing(Order order, bool widens) {
  return [=](const Signature &signature) -> Formula {
    const ElementType to = signature.result;
    if (signature.operands.size() != 1 || !to.isInteger() ||
        !signature.operands[0].isInteger() ||
        (widens ? to.width < signature.operands[0].width
                : to.width > signature.operands[0].width))
      return nullptr;
    return [=](Lanes x) { return reading(order, x[0]).resized(to.width); };
  };
}

/// It keeps each number that the new type holds.
inline Formula keepingNumbers(const Signature &signature) {
  if (!isNumericCast(signature))
    return nullptr;
  return [to = signature.result, op = nameOf(signature)](Lanes x) {
    const Term from = x[0].value;
    const Result there = convert(from, to),
                 back = convert(there.value, from.type);
    const Term isKept = !there.poison && !back.poison &&
                        isSame(back.value, from) &&
                        isNegative(there.value) == isNegative(from);
    return select(isKept, there.value, unknownOf(op, from, from, to));
  };
}

/// By the label of each meaning.
inline Semantics tabulateMeanings() {
  Semantics table;
  defineArithmetic(
      table, {"m_Add", "m_Sub", "m_Mul", "m_Div", "m_Rem", "m_Neg", "m_Abs"},
      Reals);
  defineApproximations(table, {"m_Exp", "m_Expm1", "m_Log", "m_Log1p", "m_Sqrt",
                               "m_Rsqrt", "m_Sin", "m_Cos", "m_Tan", "m_Tanh",
                               "m_Pow", "m_Atan2"});
  const auto shift = [](Binary function) {
    return openWhere([](Term, Term amount) { return isPastWidth(amount); },
                     function);
  };
  table.formulate("m_Div", openWhere(hasNoQuotient, quotient))
      .formulate("m_Rem", openWhere(hasNoQuotient, rest))
      .formulate("m_Shl", shift([](Term a, Term b) { return a << b; }))
      .formulate("m_AShr",
                 shift([](Term a, Term b) { return a.asSigned() >> b; }))
      .formulate("m_LShr",
                 shift([](Term a, Term b) { return a.asUnsigned() >> b; }))
      .formulate("m_Max", on(Reals, maximum))
      .formulate("m_Min", on(Reals, minimum))
      .formulate("m_Sign", on(Reals, signOf))
      .formulate("m_Floor", on(Floats, floorOf))
      .formulate("m_Ceil", on(Floats, ceilOf))
      .formulate("m_RoundEven", on(Floats, roundEven))
      .formulate("m_RoundAway", on(Floats, roundAway))
      .formulate("m_And", on(Integers, bitAnd))
      .formulate("m_Or", on(Integers, bitOr))
      .formulate("m_Xor", on(Integers, bitXor))
      .formulate("m_Not", on(Integers, bitNot))
      .define("m_Select", Semantics::Role::Select)
      .define("m_ConstantOp", Semantics::Role::Constant);
  constexpr std::pair<const char *, unsigned> relations[] = {
      {"m_Eq", Equal},   {"m_Ne", Less | Greater | Unordered},
      {"m_Lt", Less},    {"m_Le", Less | Equal},
      {"m_Gt", Greater}, {"m_Ge", Greater | Equal}};
  for (const auto &[label, outcomes] : relations)
    table.formulate(label, [outcomes](const Signature &signature) {
      return comparison(signature, outcomes);
    });
  defineConversion(table, "m_SExt", resizing(Order::Signed, true));
  defineConversion(table, "m_ZExt", resizing(Order::Unsigned, true));
  defineConversion(table, "m_Trunc", resizing(Order::Unsigned, false));
  defineConversion(table, "m_Convert", keepingNumbers);
  return table;
}

inline const Semantics &meanings() {
  static const Semantics table = tabulateMeanings();
  return table;
}

/// Of the ops for which `row` holds.
inline Formulation formulationOf(const dagmatch::detail::Row &row) {
  using namespace dagmatch::detail;
  return [row](Signature signature) -> Formula {
    mlir::Operation *op = signature.op;
    // The catalog asks about types with an op that has no operands.
    const bool isWhole =
        op->getNumOperands() == signature.operands.size() + row.extraOperands;
    const ElementType last = signature.operands.empty()
                                 ? signature.result
                                 : signature.operands.back();
    const Domain domain = !last.isInteger() ? Domain::Floats
                          : last.isBool() ? Domain::Bools
                                          : Domain::Indices | Domain::Signless |
                                                Domain::SignedOrUnsigned;
    if (!(static_cast<unsigned>(row.domain) & static_cast<unsigned>(domain)) ||
        (isWhole && row.holds && !row.holds(op)))
      return nullptr;
    const auto read = [&](ElementType type) {
      return row.signedness == Signedness::Either || !type.isInteger()
                 ? type
                 : integerType(type.width,
                               row.signedness == Signedness::Unsigned);
    };
    llvm::transform(signature.operands, signature.operands.begin(), read);
    if (!(row.meaning->flags & GivesTruth))
      signature.result = read(signature.result);
    const Formula formula =
        meanings().formulaFor(row.meaning->label, signature);
    if (!formula)
      return nullptr;
    return [formula, types = signature.operands](Lanes given) {
      llvm::SmallVector<Lane, 3> lanes(given);
      for (auto [lane, type] : llvm::zip(lanes, types))
        lane.value = lane.value.as(type);
      return formula(lanes);
    };
  };
}

/// `known`, and for each op of `rows` that it lacks, what those rows say.
/// Nothing if that is no more.
inline std::optional<Semantics> withRows(const Semantics &known,
                                         dagmatch::detail::Rows rows) {
  std::optional<Semantics> more;
  for (const dagmatch::detail::Row &row : rows) {
    const char *label = row.meaning->label;
    if (known.defines(row.op) || !meanings().defines(label))
      continue;
    Semantics &table = more ? *more : more.emplace(known);
    if (meanings().roleOf(label) == Semantics::Role::Compute)
      table.formulate(row.op, formulationOf(row));
    else
      table.define(row.op, meanings().roleOf(label));
    OpTraits &traits = table.traitsFor(row.op);
    traits.converts |= meanings().traitsOf(label).converts;
    traits.extraOperands = row.extraOperands;
    traits.broadcasts = row.broadcasts ? Broadcasts::Any : Broadcasts::None;
    (traits.covers ? *traits.covers : traits.covers.emplace())
        .emplace_back(row.attribute);
  }
  return more;
}

} // namespace dagmatch::check::detail
