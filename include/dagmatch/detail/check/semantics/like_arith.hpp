// The dialects whose ops compute what those of arith and math do. Of SPIR-V and
// TOSA, only the ops that are not defined everywhere are here: the others have
// the semantics of their rows.
#pragma once

#include "dagmatch/detail/check/encode/fast_math.hpp"
#include "dagmatch/detail/check/semantics/arith.hpp"

namespace dagmatch::check::detail {

/// Each of `pairs` is `op=original`. The new ops cover `attributes`, and are
/// built with no flags.
inline std::vector<OpTraits *>
borrow(Semantics &table, const std::string &prefix, llvm::StringRef pairs,
       const std::vector<std::string> &attributes = {}) {
  std::vector<OpTraits *> all;
  for (const llvm::StringRef pair : llvm::split(pairs, ' ')) {
    const auto [op, original] = pair.split('=');
    OpTraits &traits =
        table
            .twin(prefix + op.str(), original.contains('.')
                                         ? original.str()
                                         : "arith." + original.str())
            .traitsFor(prefix + op.str());
    traits.flags.clear();
    traits.covers = attributes;
    all.push_back(&traits);
  }
  return all;
}

inline Formula disjointOr(const Signature &signature) {
  if (!isUniform(signature, 2, Integers))
    return nullptr;
  return [isDisjoint = bool(findAttr(signature.op, "isDisjoint"))](Lanes x) {
    const Term a = x[0].value, b = x[1].value;
    return Result(a | b).poisonIf(a.truth(isDisjoint) && !isZero(a & b));
  };
}

/// LLVM demands that the width changes in one direction, which MLIR's verifier
/// leaves unchecked.
inline void defineResizing(Semantics &table, const std::string &name,
                           Types types, bool widens,
                           Order order = Order::Signed) {
  defineConversion(table, name, [=](const Signature &signature) -> Formula {
    if (!isNumericCast(signature) || !isAmong(signature.result, types))
      return nullptr;
    const unsigned from = signature.operands[0].width,
                   to = signature.result.width;
    return (widens ? from < to : from > to) ? arithCast(order)(signature)
                                            : nullptr;
  });
  table.traitsFor(name).takes = types;
  table.traitsFor(name).broadcasts = Broadcasts::None;
  table.traitsFor(name).covers =
      std::vector<std::string>{"overflowFlags", "nonNeg"};
}

inline void defineLlvm(Semantics &table) {
  const auto withFlag = [&](const std::string &flag, const char *pairs) {
    for (OpTraits *traits : borrow(table, "llvm.", pairs, {flag}))
      traits->flags = {"{" + flag + "}"};
  };
  borrow(table, "llvm.",
         "mlir.constant=constant select=select and=andi xor=xori srem=remsi "
         "urem=remui intr.smax=maxsi intr.umax=maxui intr.smin=minsi "
         "intr.umin=minui intr.ctpop=math.ctpop sitofp=sitofp fptosi=fptosi "
         "fptoui=fptoui bitcast=bitcast");
  borrow(table, "llvm.", "icmp=cmpi", {"predicate"});
  withFlag("isExact", "sdiv=divsi udiv=divui ashr=shrsi lshr=shrui");
  withFlag("nonNeg", "uitofp=uitofp");
  withFlag("isDisjoint", "or=ori");
  table.formulate("llvm.or", disjointOr);
  defineResizing(table, "llvm.sext", Integers, /*widens=*/true);
  defineResizing(table, "llvm.zext", Integers, /*widens=*/true,
                 Order::Unsigned);
  defineResizing(table, "llvm.trunc", Integers, /*widens=*/false);
  defineResizing(table, "llvm.fpext", Floats, /*widens=*/true);
  defineResizing(table, "llvm.fptrunc", Floats, /*widens=*/false);
  table.traitsFor("llvm.zext").flags = {"{nonNeg}"};
  std::vector<OpTraits *> wrapping = borrow(
      table, "llvm.", "add=addi sub=subi mul=muli shl=shli", {"overflowFlags"});
  wrapping.push_back(&table.traitsFor("llvm.trunc"));
  for (OpTraits *traits : wrapping)
    traits->flags = {"{overflowFlags = 1 : i32}", "{overflowFlags = 2 : i32}",
                     "{overflowFlags = 3 : i32}"};
  for (OpTraits *traits :
       borrow(table, "llvm.",
              "fadd=addf fsub=subf fmul=mulf fdiv=divf frem=remf fneg=negf "
              "fcmp=cmpf intr.maximum=maximumf intr.minimum=minimumf "
              "intr.maxnum=maxnumf intr.minnum=minnumf intr.fabs=math.absf "
              "intr.floor=math.floor intr.ceil=math.ceil intr.trunc=math.trunc "
              "intr.round=math.round intr.roundeven=math.roundeven "
              "intr.copysign=math.copysign intr.fma=math.fma "
              "intr.sqrt=math.sqrt intr.exp=math.exp intr.log=math.log "
              "intr.sin=math.sin intr.cos=math.cos intr.pow=math.powf",
              {"fastmathFlags", "predicate"}))
    varyFastMath(*traits, "fastmathFlags = #llvm.fastmath");
}

inline void defineIndex(Semantics &table) {
  borrow(table, "index.",
         "constant=constant bool.constant=constant add=addi sub=subi mul=muli "
         "divs=divsi divu=divui "
         "floordivs=floordivsi ceildivs=ceildivsi ceildivu=ceildivui "
         "rems=remsi remu=remui "
         "maxs=maxsi maxu=maxui mins=minsi minu=minui shl=shli shrs=shrsi "
         "shru=shrui "
         "and=andi or=ori xor=xori casts=index_cast castu=index_castui");
  // In the order of arith's.
  static constexpr std::array predicates = {"eq",  "ne",  "slt", "sle", "sgt",
                                            "sge", "ult", "ule", "ugt", "uge"};
  std::vector<std::string> variants;
  for (const char *word : predicates)
    variants.push_back(std::string("{pred = #index<cmp_predicate ") + word +
                       ">}");
  table.vary("index.cmp", variants)
      .formulate("index.cmp", [](const Signature &signature) {
        return compareIntegersBy(
            signature, std::countr_zero(wordsIn(findAttr(signature.op, "pred"),
                                                predicates)));
      });
}

/// Both leave a division by zero, and a shift past the width, as open as arith.
inline void defineSpirvAndTosa(Semantics &table) {
  borrow(table, "spirv.",
         "SDiv=divsi UDiv=divui SRem=remsi UMod=remui ShiftLeftLogical=shli "
         "ShiftRightArithmetic=shrsi ShiftRightLogical=shrui");
  for (OpTraits *traits :
       borrow(table, "tosa.",
              "intdiv=divsi logical_left_shift=shli logical_right_shift=shrui"))
    traits->broadcasts = Broadcasts::Any;
  const char *shift = "tosa.arithmetic_right_shift";
  table.vary(shift, {"{round = false}", "{round = true}"})
      .formulate(shift, [](const Signature &signature) -> Formula {
        return signature.says("round", "false")
                   ? rightShift(Order::Signed)(signature)
                   : nullptr;
      });
  table.traitsFor(shift).broadcasts = Broadcasts::Any;
}

} // namespace dagmatch::check::detail
