// The twelve peepholes in DRR. Constants are matched as ops, which is quicker
// than ConstantLikeMatcher, and only on the right, where folding puts them.
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

def Same : Constraint<CPred<"$0 == $1">>;
def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;
def AllOnes : AttrConstraint<CPred<"isAllOnes($_self)">>;
def Integer : AttrConstraint<CPred<"::llvm::isa<::mlir::IntegerAttr>($_self)">>;
def Equal : AttrConstraint<CPred<"isEqual($_self)">>;

def Sum : NativeCodeCall<"sumOf($0, $1)">;
def Zero : NativeCodeCall<"$_builder.getZeroAttr($0.getType())">;
def Inverse : NativeCodeCall<"CmpIPredicateAttr::get($_builder.getContext(), invertPredicate($0.getValue()))">;
def Wraps : NativeCodeCall<"::mlir::arith::IntegerOverflowFlagsAttr()">;
def Strict : NativeCodeCall<"::mlir::arith::FastMathFlagsAttr()">;

def SelectNot : Pat<(SelectOp (Arith_XOrIOp $p, (Arith_ConstantOp AllOnes)), $a, $b),
                    (SelectOp $p, $b, $a)>;
def MulNegated : Pat<(Arith_MulFOp (Arith_NegFOp $a, $_), (Arith_NegFOp $b, $_), $_),
                     (Arith_MulFOp $a, $b, (Strict))>;
def AndExtended : Pat<(Arith_AndIOp (Arith_ExtUIOp $a), (Arith_ExtUIOp $b)),
                      (Arith_ExtUIOp (Arith_AndIOp $a, $b)), [(SameType $a, $b)]>;
def AddAdd : Pat<(Arith_AddIOp (Arith_AddIOp $a, (Arith_ConstantOp Integer:$c0), $_),
                               (Arith_ConstantOp Integer:$c1), $_),
                 (Arith_AddIOp $a, (Arith_ConstantOp (Sum $c0, $c1)), (Wraps))>;
def SubAddLeft : Pat<(Arith_SubIOp (Arith_AddIOp $a, $b, $_), $c, $_),
                     (replaceWithValue $b), [(Same $a, $c)]>;
def SubAddRight : Pat<(Arith_SubIOp (Arith_AddIOp $a, $b, $_), $c, $_),
                      (replaceWithValue $a), [(Same $b, $c)]>;
def NotCompare : Pat<(Arith_XOrIOp (Arith_CmpIOp $p, $a, $b), (Arith_ConstantOp AllOnes)),
                     (Arith_CmpIOp (Inverse $p), $a, $b)>;
def AddNegatedRight : Pat<(Arith_AddIOp $a, (Arith_MulIOp $b, (Arith_ConstantOp AllOnes), $_), $_),
                          (Arith_SubIOp $a, $b, (Wraps))>;
def AddNegatedLeft : Pat<(Arith_AddIOp (Arith_MulIOp $b, (Arith_ConstantOp AllOnes), $_), $a, $_),
                         (Arith_SubIOp $a, $b, (Wraps))>;
def NegNeg : Pat<(Arith_NegFOp (Arith_NegFOp $a, $_), $_), (replaceWithValue $a)>;
def ExtendExtended : Pat<(Arith_ExtSIOp (Arith_ExtUIOp $a)), (Arith_ExtUIOp $a)>;
def SelectSelect : Pat<(SelectOp $p, (SelectOp $q, $a, $_), $b), (SelectOp $p, $a, $b),
                       [(Same $p, $q)]>;
def SubSub : Pat<(Arith_SubIOp (Arith_SubIOp $a, $b, $_), $c, $_),
                 (Arith_SubIOp (Arith_ConstantOp (Zero $b)), $b, (Wraps)), [(Same $a, $c)]>;
def CompareExtended : Pat<(Arith_CmpIOp Equal:$p, (Arith_ExtSIOp $a), (Arith_ExtSIOp $b)),
                          (Arith_CmpIOp $p, $a, $b), [(SameType $a, $b)]>;
