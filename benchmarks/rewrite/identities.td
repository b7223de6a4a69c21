// The identities of `simplifyArith` in DRR, for scalars, with constants only where
// folding puts them. They are matched as ops, which is quicker than ConstantLikeMatcher.
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

class Holds<string test> : Constraint<CPred<test>>;
class Number<string test> : AttrConstraint<CPred<"::llvm::isa<IntegerAttr>($_self)" # test>>;
class Bits<string test> : Number<" && ::llvm::cast<IntegerAttr>($_self).getValue()." # test # "()">;
def Same : Holds<"$0 == $1">;
def SameType : Holds<"$0.getType() == $1.getType()">;
def Unused : Holds<"$0.use_empty()">;
def Wider : Holds<"widthOf($0) > widthOf($1)">;
def AsWide : Holds<"widthOf($0) >= widthOf($1)">;
def Any : Number<"">;
def AllOnes : Bits<"isAllOnes">;
def IsOne : Bits<"isOne">;
def IsZero : Bits<"isZero">;

def Zero : NativeCodeCall<"$_builder.getZeroAttr($0.getType())">;
def Wraps : NativeCodeCall<"IntegerOverflowFlagsAttr()">;
class Predicate<string value> : NativeCodeCall<"CmpIPredicateAttr::get($_builder.getContext(), " # value # ")">;
class Folded<string op> : NativeCodeCall<"folded(" # op # ", $0, $1)">;
class Shared<string op> : NativeCodeCall<"shared(" # op # ", $0, $1, $2, $3)">;
defvar Add = Arith_AddIOp;
defvar Sub = Arith_SubIOp;
defvar Mul = Arith_MulIOp;
defvar C = Arith_ConstantOp;

// `x to (a op b)`, and the same with the constant first.
class Right<dag from, Op to, string op, string a, string b>
    : Pat<from, (to $x, (C !dag(Folded<op>, ?, [a, b])),
                 !dag(Shared<op>, ?, [a, b, "f", "g"]))>;
class Left<dag from, string op, string a, string b>
    : Pat<from, (Sub (C !dag(Folded<op>, ?, [a, b])), $x,
                 !dag(Shared<op>, ?, [a, b, "f", "g"]))>;
def : Right<(Add (Add $x, (C Any:$c0), $f), (C Any:$c1), $g), Add, "plus", "c0", "c1">;
def : Right<(Add (Sub $x, (C Any:$c0), $f), (C Any:$c1), $g), Add, "minus", "c1", "c0">;
def : Left<(Add (Sub (C Any:$c0), $x, $f), (C Any:$c1), $g), "plus", "c0", "c1">;
def : Right<(Sub (Add $x, (C Any:$c0), $f), (C Any:$c1), $g), Add, "minus", "c0", "c1">;
def : Right<(Sub (Sub $x, (C Any:$c0), $f), (C Any:$c1), $g), Sub, "plus", "c0", "c1">;
def : Left<(Sub (Sub (C Any:$c0), $x, $f), (C Any:$c1), $g), "minus", "c0", "c1">;
def : Left<(Sub (C Any:$c1), (Add $x, (C Any:$c0), $f), $g), "minus", "c1", "c0">;
def : Left<(Sub (C Any:$c1), (Sub $x, (C Any:$c0), $f), $g), "plus", "c0", "c1">;
def : Right<(Sub (C Any:$c1), (Sub (C Any:$c0), $x, $f), $g), Add, "minus", "c1", "c0">;
def : Right<(Mul (Mul $x, (C Any:$c0), $f), (C Any:$c1), $g), Mul, "times", "c0", "c1">;
def : Pat<(Sub (Sub $x, $y, $f), $z, $g),
          (Sub (C (Zero $y)), $y, (NativeCodeCall<"shared($0, $1)"> $f, $g)), [(Same $x, $z)]>;
def : Pat<(Add $x, (Mul $y, (C AllOnes), $_), $_), (Sub $x, $y, (Wraps))>;
def : Pat<(Add (Mul $y, (C AllOnes), $_), $x, $_), (Sub $x, $y, (Wraps))>;

class Low<Op both, Op low> : Pattern<(both:$root $x, $y),
    [(low $x, $y, (Wraps)), (replaceWithValue $x)], [(Unused $root__1)]>;
def : Low<Arith_AddUIExtendedOp, Add>;
def : Low<Arith_MulSIExtendedOp, Mul>;
def : Low<Arith_MulUIExtendedOp, Mul>;
def : Pattern<(Arith_MulSIExtendedOp $x, (C IsOne)),
              [(replaceWithValue $x),
               (Arith_ExtSIOp (Arith_CmpIOp (NativeCodeCall<"CmpIPredicate::slt">), $x, (C (Zero $x))))],
              [(Holds<"$0.getType().isInteger() && widthOf($0) > 1"> $x)]>;

def : Pat<(Arith_XOrIOp (Arith_CmpIOp $p, $x, $y), (C AllOnes)),
          (Arith_CmpIOp (Predicate<"invertPredicate($0.getValue())"> $p), $x, $y)>;
def : Pat<(SelectOp (Arith_XOrIOp $p, (C AllOnes)), $x, $y), (SelectOp $p, $y, $x)>;
def : Pat<(SelectOp $p, (SelectOp $q, $x, $_), $y), (SelectOp $p, $x, $y), [(Same $p, $q)]>;
def : Pat<(SelectOp $p, $x, (SelectOp $q, $_, $y)), (SelectOp $p, $x, $y), [(Same $p, $q)]>;
def : Pat<(SelectOp:$root $p, (C IsZero), (C IsOne:$one)), (Arith_XOrIOp $p, (C $one)),
          [(SameType $root, $p)]>;
def : Pat<(SelectOp:$root $p, (C IsOne), (C IsZero)), (replaceWithValue $p), [(SameType $root, $p)]>;

multiclass Extensions<Op extend, Op toIndex, Op toFloat, string signBits> {
  foreach logic = [Arith_AndIOp, Arith_OrIOp, Arith_XOrIOp] in
    def : Pat<(logic (extend $x), (extend $y)), (extend (logic $x, $y)), [(SameType $x, $y)]>;
  def : Pat<(Arith_CmpIOp $p, (extend $x), (extend $y)), (Arith_CmpIOp $p, $x, $y),
            [(SameType $x, $y), (Holds<"$0.getValue() <= CmpIPredicate::ne"> $p)]>;
  def : Pat<(Arith_TruncIOp:$root (extend $x), $_), (extend $x), [(Wider $root, $x)]>;
  def : Pat<(toIndex (extend $x)), (toIndex $x)>;
  def : Pat<(toIndex:$root (toIndex:$wide $x)), (replaceWithValue $x),
            [(SameType $root, $x), (AsWide $wide, $x)]>;
  def : Pat<(Arith_TruncFOp (toFloat:$wide $x), $mode, $_), (toFloat $x),
            [(Holds<"!$0 && widthOf($1) - " # signBits # " <= precisionOf($2)"> $mode, $x, $wide)]>;
}
defm : Extensions<Arith_ExtSIOp, Arith_IndexCastOp, Arith_SIToFPOp, "1">;
defm : Extensions<Arith_ExtUIOp, Arith_IndexCastUIOp, Arith_UIToFPOp, "0">;
def : Pat<(Arith_ExtSIOp (Arith_ExtUIOp $x)), (Arith_ExtUIOp $x)>;
def : Pat<(Arith_BitcastOp (Arith_BitcastOp $x)), (Arith_BitcastOp $x)>;
def : Pat<(Arith_TruncIOp:$root (Arith_ShRSIOp $x, (C:$amount Any:$c), $exact), $_),
          (Arith_TruncIOp (Arith_ShRUIOp $x, $amount, $exact), (Wraps)),
          [(Holds<"::llvm::cast<IntegerAttr>($0).getValue() == widthOf($1) - widthOf($2)"> $c, $x, $root)]>;

foreach op = [Arith_MulFOp, Arith_DivFOp] in
  def : Pat<(op (Arith_NegFOp $x, $_), (Arith_NegFOp $y, $_), $flags), (op $x, $y, $flags)>;
