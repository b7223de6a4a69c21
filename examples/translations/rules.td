// The DRR side of docs/translations.md.
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

def CancelRight : Pat<(Arith_SubIOp (Arith_AddIOp $x, $y, $_), $y, $_),
                      (replaceWithValue $x)>;
def CancelLeft : Pat<(Arith_SubIOp (Arith_AddIOp $y, $x, $_), $y, $_),
                     (replaceWithValue $x)>;

def IsTwo : Constraint<CPred<"::llvm::isa<::mlir::IntegerAttr>($0) && "
    "::llvm::cast<::mlir::IntegerAttr>($0).getValue() == 2">>;
def Twice : Pat<(Arith_MulIOp $x, (Arith_ConstantOp $c), $flags),
                (Arith_AddIOp $x, $x, $flags), [(IsTwo $c)]>;
