// Lowers arith, index and cf to the LLVM dialect, for scalars on a target of 64
// bits. `./dev conformance lowerings` compares it with MLIR's own passes.
#include "driver.hpp"

#include <dagmatch/algebra.hpp>
#include <dagmatch/dialects/arith_flags.hpp>
#include <dagmatch/dialects/index.hpp>
#include <dagmatch/dialects/llvm.hpp>
#include <dagmatch/driver/conversion.hpp>

#include <mlir/Conversion/LLVMCommon/TypeConverter.h>
#include <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>

using namespace mlir;
using namespace dagmatch;
using namespace dagmatch::infix;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto quotient = var<"quotient">;
constexpr auto xs = var<"xs", ValueRange>;
constexpr auto ys = var<"ys", ValueRange>;
constexpr auto given = var<"given", Attribute>;
constexpr auto order = var<"order", index::IndexCmpPredicateAttr>;

// clang-format off
// [rules]
template <Name From, Name To>
constexpr auto same = rule<From>(m_Op<From>(xs), b_Op<"llvm." + To>(xs, b_FlagsOf(rootOp)));

template <Name From, Name Attribute, Name To>
constexpr auto keeping = rule<From>(m_Op<From>(xs, m_Attr<Attribute>(given)),
                                    b_Op<"llvm." + To>(xs, b_Attr<Attribute>(given), b_FlagsOf(rootOp)));

// A new branch has the successors of the root, and they take converted values.
constexpr auto branches = rules(
    rule<"br">(m_Op<cf::BranchOp>(xs), b_Op<LLVM::BrOp>(xs)),
    rule<"cond_br">(m_Op<cf::CondBranchOp>(x, xs, ys), b_Op<LLVM::CondBrOp>(x, xs, ys)),
    rule<"switch">(m_Op<cf::SwitchOp>(x, xs, ys), b_Op<LLVM::SwitchOp>(x, xs, ys, b_AttrsOf(rootOp))));
// [/rules]

template <Name OfArith, Name OfIndex, Name To>
constexpr auto both = rules(same<"arith." + OfArith, To>, same<"index." + OfIndex, To>);

constexpr auto integers = rules(
    both<"addi", "add", "add">, both<"subi", "sub", "sub">, both<"muli", "mul", "mul">,
    both<"divsi", "divs", "sdiv">, both<"divui", "divu", "udiv">,
    both<"remsi", "rems", "srem">, both<"remui", "remu", "urem">,
    both<"andi", "and", "and">, both<"ori", "or", "or">, both<"xori", "xor", "xor">,
    both<"shli", "shl", "shl">, both<"shrsi", "shrs", "ashr">, both<"shrui", "shru", "lshr">,
    both<"maxsi", "maxs", "intr.smax">, both<"maxui", "maxu", "intr.umax">,
    both<"minsi", "mins", "intr.smin">, both<"minui", "minu", "intr.umin">,
    same<"arith.select", "select">, same<"arith.trunci", "trunc">,
    same<"arith.extsi", "sext">, same<"arith.extui", "zext">);

constexpr auto floats = rules(
    same<"arith.addf", "fadd">, same<"arith.subf", "fsub">, same<"arith.mulf", "fmul">,
    same<"arith.divf", "fdiv">, same<"arith.remf", "frem">, same<"arith.negf", "fneg">,
    same<"arith.maximumf", "intr.maximum">, same<"arith.minimumf", "intr.minimum">,
    same<"arith.sitofp", "sitofp">, same<"arith.uitofp", "uitofp">, same<"arith.extf", "fpext">,
    same<"arith.fptosi", "fptosi">, same<"arith.fptoui", "fptoui">, same<"arith.bitcast", "bitcast">,
    rule<"truncf">(m_Op<"arith.truncf">(x, m_NoAttr<"roundingmode">()), b_Op<"llvm.fptrunc">(x)));

// All three dialects number their predicates alike.
constexpr auto numberOf = [](index::IndexCmpPredicateAttr of) { return static_cast<int>(of.getValue()); };
constexpr auto withAttributes = rules(
    keeping<"arith.constant", "value", "mlir.constant">, keeping<"index.constant", "value", "mlir.constant">,
    keeping<"arith.cmpi", "predicate", "icmp">, keeping<"arith.cmpf", "predicate", "fcmp">,
    rule<"cmp">(m_Op<"index.cmp">(x, y, m_Attr<"pred">(order)),
                b_Op<"llvm.icmp">(x, y, b_Attr<"predicate">(b_Compute(numberOf, order)))));

// The first rule declines unless both types convert to the same. The others decline on the width of an index.
template <Name Prefix, Name OfArith, Name OfIndex, auto Extend>
constexpr auto casts = [] {
  constexpr auto cast = m_AnyOf(m_Op<OfArith>(x), m_Op<OfIndex>(x));
  return rules(rule<Prefix + "same">(cast, x),
               rule<Prefix + "wider">(cast, Extend(x)).where(widthOf(x) < 64_c),
               rule<Prefix + "narrower">(cast, m_Trunc(x)).where(widthOf(rootValue) < 64_c));
}();

// A truncated quotient is one too high if it is inexact and negative, and one too low if it is positive.
constexpr auto isInexact = quotient * y != x;
constexpr auto rounding = rules(
    rule<"floor">(m_AnyOf(m_Op<"arith.floordivsi">(x, y), m_Op<"index.floordivs">(x, y)),
                  b_Let(quotient, x / y, m_Select(isInexact & ((x ^ y) < 0_c), quotient - 1_c, quotient))),
    rule<"ceil">(m_AnyOf(m_Op<"arith.ceildivsi">(x, y), m_Op<"index.ceildivs">(x, y)),
                 b_Let(quotient, x / y, m_Select(isInexact & ((x ^ y) >= 0_c), quotient + 1_c, quotient))),
    rule<"ceil-unsigned">(m_AnyOf(m_Op<"arith.ceildivui">(x, y), m_Op<"index.ceildivu">(x, y)),
                          b_Let(quotient, b_Op<LLVM::UDivOp>(x, y), m_Select(isInexact, quotient + 1_c, quotient))));

constexpr auto lowering = rules(
    branches, integers, floats, withAttributes, rounding,
    casts<"signed-", "arith.index_cast", "index.casts", m_SExt>,
    casts<"unsigned-", "arith.index_castui", "index.castu", m_ZExt>);
// clang-format on

LogicalResult lower(ModuleOp module) {
  MLIRContext *context = module.getContext();
  const LLVMTypeConverter converter(context);
  ConversionTarget target(*context);
  target.addLegalDialect<LLVM::LLVMDialect>();
  target.addIllegalDialect<arith::ArithDialect, index::IndexDialect,
                           cf::ControlFlowDialect>();
  RewritePatternSet patterns(context);
  populateConversion(lowering.in(dialects::Llvm).bind(context), converter,
                     patterns);
  return applyPartialConversion(module, target, std::move(patterns));
}

constexpr StringLiteral sample = R"(
  func.func @halvings(%n: index) -> i32 {
    %none = arith.constant 0 : i32
    cf.br ^loop(%n, %none : index, i32)
  ^loop(%left: index, %count: i32):
    %two = index.constant 2
    %half = index.ceildivs %left, %two
    %one = arith.constant 1 : i32
    %next = arith.addi %count, %one overflow<nsw> : i32
    %more = index.cmp sge(%half, %two)
    cf.cond_br %more, ^loop(%half, %next : index, i32), ^end
  ^end:
    return %next : i32
  })";

} // namespace

int main(int argc, char **argv) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context
      .loadDialect<arith::ArithDialect, cf::ControlFlowDialect,
                   func::FuncDialect, index::IndexDialect, LLVM::LLVMDialect>();
  return lowerAndPrint({argv, argv + argc}, sample, context, lower);
}
