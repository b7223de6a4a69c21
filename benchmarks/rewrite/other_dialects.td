// Four peepholes each for the index and complex dialects, in DRR.
include "mlir/Dialect/Complex/IR/ComplexOps.td"
include "mlir/Dialect/Index/IR/IndexOps.td"
include "mlir/IR/PatternBase.td"

def Same : Constraint<CPred<"$0 == $1">>;
def Strict : NativeCodeCall<"::mlir::arith::FastMathFlagsAttr()">;

#ifdef INDEX
def Factor : Pat<(Index_AddOp (Index_MulOp $a, $b), (Index_MulOp $d, $c)),
                 (Index_MulOp $a, (Index_AddOp $b, $c)), [(Same $a, $d)]>;
def SubSub : Pat<(Index_SubOp (Index_SubOp $a, $b), $c),
                 (Index_SubOp $a, (Index_AddOp $b, $c))>;
def Absorb : Pat<(Index_AndOp (Index_OrOp $a, $b), $c), (replaceWithValue $a), [(Same $a, $c)]>;
def Differ : Pat<(Index_XOrOp (Index_OrOp $a, $b), (Index_AndOp $c, $d)),
                 (Index_XOrOp $a, $b), [(Same $a, $c), (Same $b, $d)]>;
#else
def MulNegated : Pat<(MulOp (NegOp $a, $_), (NegOp $b, $_), $_), (MulOp $a, $b, (Strict))>;
def SubNegated : Pat<(SubOp $a, (NegOp $b, $_), $_), (AddOp $a, $b, (Strict))>;
def DivConjugates : Pat<(DivOp (ConjOp $a, $_), (ConjOp $b, $_), $_),
                        (ConjOp (DivOp $a, $b, (Strict)), (Strict))>;
def CosNegated : Pat<(CosOp (NegOp $a, $_), $_), (CosOp $a, (Strict))>;
#endif
