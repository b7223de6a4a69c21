// Each feature of DRR. inputs.mlir has a hit and some near misses for each rule.
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"
include "toy.td"

class Tag<string name> : ConstantStrAttr<StrAttr, name>;
def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;
def IsSeven : Constraint<CPred<"cast<IntegerAttr>($0).getInt() == 7">>;
def OddAttr : AttrConstraint<CPred<"cast<IntegerAttr>($_self).getInt() % 2">, "odd">;
def Sum : NativeCodeCall<"addAttributes($_builder, $0, $1)">;
def AsTyped : NativeCodeCall<"cast<TypedAttr>($0)">;
def Null : NativeCodeCall<"Attribute()">;
defvar NoFlags = ConstantEnumCase<Arith_IntegerOverflowAttr, "none">;

//===-- Source patterns ---------------------------------------------------===//

// (x + c0) + c1 is x + (c0 + c1).
def AddConstants : Pat<
    (Arith_AddIOp (Arith_AddIOp $x, (ConstantLikeMatcher APIntAttr:$c0), $_),
                  (ConstantLikeMatcher APIntAttr:$c1), $_),
    (Arith_AddIOp $x, (Arith_ConstantOp (AsTyped (Sum $c0, $c1))), NoFlags)>;
def SubOfAdd : Pat<(Arith_SubIOp (Arith_AddIOp $x, $y, $_), $y, $_),
                   (replaceWithValue $x)>;
def AndOfExtensions : Pat<(Arith_AndIOp (Arith_ExtSIOp $x), (Arith_ExtSIOp $y)),
                          (Arith_ExtSIOp (Arith_AndIOp $x, $y)),
                          [(SameType $x, $y)]>;
def KeepsFlags : Pat<
    (Arith_MulIOp $x, (Arith_ConstantOp ConstantAttr<I32Attr, "2">), $flags),
    (Arith_AddIOp $x, $x, $flags)>;
def Mirror : Pat<
    (Arith_CmpIOp ConstantEnumCase<Arith_CmpIPredicateAttr, "sgt">, $x, $y),
    (Arith_CmpIOp ConstantEnumCase<Arith_CmpIPredicateAttr, "slt">, $y, $x)>;

def Types : Pat<(TripleOp I32:$a, AnyTypeOf<[F32, Index]>:$_,
                          StaticShapeTensorOf<[AnySignlessInteger]>, Tag<"types">),
                (DoneOp (variadic $a))>;
def Ranks : Pat<(PairOp 2DTensorOf<[AnyFloat]>, SignlessIntegerLike:$b, Tag<"ranks">),
                (DoneOp (variadic $b))>;
def TypeOfResult : Pat<(CaseOp:$r $x, Tag<"result">), (NegOp $x), [(I32 $r)]>;
def StockAttribute : Pat<(CaseOp (NoteOp ConfinedAttr<I32Attr, [IntMinValue<2>]>:$n), Tag<"confined">),
                     (NoteOp $n)>;
def OwnAttribute : Pat<(RollOp $x, OddAttr, Up), (RollOp $x, ConstantAttr<I64Attr, "-4">, Down)>;
def ZeroRoll : Pat<(RollOp $x, ConstantAttr<I64Attr, "0">, $_), (replaceWithValue $x)>;
def FloatConstant : Pat<(CaseOp (NoteOp ConstF32Attr<"0.1">), Tag<"float">),
                        (NoteOp ConstF32Attr<"0.5">)>;

def Either : Pat<(MixOp (either $x, (NegOp $y))), (DoneOp (variadic $x, $y))>;
def EitherOfThree : Pat<(BlendOp $x, (either I32:$y, (NegOp $z))), (DoneOp (variadic $x, $y, $z))>;
// DRR does not try the other order once a constraint fails.
def EitherThenTest : Pat<(ScaleOp (either $x, (ConstantLikeMatcher APIntAttr:$c))),
                         (DoneOp (variadic $x)), [(IsSeven $c)]>;
def EitherThenTie : Pat<(CancelOp (either $x, (NegOp $x))), (DoneOp (variadic $x))>;

def ExactlyTwo : Pat<(ManyOp (variadic:$all $a, (NegOp $b)), Tag<"two">),
                     (ManyOp (variadic $b, $a), Tag<"was two">),
                     [(Constraint<CPred<"areDistinct($0)">> $all)]>;
def Forward : Pat<(ManyOp $all, Tag<"forward">), (replaceWithValue $all)>;
def Segments : Pat<(GroupsOp $first, $_, $last, Tag<"swap">),
                   (DoneOp (NativeCodeCall<"joined($0, $1)"> $last, $first))>;
def BuildSegments : Pat<(PairOp $x, $y, Tag<"groups">),
                        (GroupsOp (variadic $x, $y), $y, (variadic $x), Tag<"built">)>;
def Unzip : Pat<(ZipOp $_, (NegOp $x), $right), (ZipOp $right, $x, $right)>;

def Defaults : Pat<(PadOp $x, $_, $low, $high, $wraps, $exact, Tag<"defaults">),
                   (PadOp $x, $x, $low, $high, $wraps, $exact, Tag<"kept">)>;
def Absent : Pat<(PadOp $x, $fill, IsNullAttr, ConstantAttr<I64Attr, "3">, ConstBoolAttrTrue, $_, Tag<"absent">),
                 (DoneOp (variadic (NativeCodeCall<"$1 ? $1 : $0"> $x, $fill)))>;
def Present : Pat<(PadOp $x, $_, I32Attr:$low, $_, $_, ConstUnitAttr, Tag<"present">),
                  (PadOp $x, $x, (Null), (NativeCodeCall<"$_builder.getI64IntegerAttr($0.getInt())"> $low),
                         ConstBoolAttrFalse, (Null), Tag<"kept">)>;

def ConstantProperty : Pat<(CountOp $x, ConstantProp<I64Prop, "1">, $label),
                     (CountOp $x, ConstantProp<I64Prop, "2">, $label)>;
def ComputedProperty : Pat<(CountOp (NegOp $x), $count, $_),
                           (CountOp $x, (NativeCodeCall<"$0 * 10"> $count), ConstantProp<StringProp, "\"ten\"">),
                           [(Constraint<CPred<"$0 > 2">> $count)]>;

def Scaled : NativeCodeCall<"matchScaled($_self, $0, $1)">;
def NativeBinds : Pat<(CaseOp (Scaled I32:$x, I32Attr:$by), Tag<"scaled">),
                      (PairOp $x, (LiteralOp (AsTyped $by)), Tag<"built">)>;
def NativeTests : Pat<(CaseOp (NativeCodeCall<"success($_self->getNumResults() == 2)">), Tag<"two-results">),
                      (NoteOp ConstUnitAttr)>;
def AnyResult : Pat<(CaseOp (SplitOp:$parts $x), Tag<"split">),
                    (PairOp $parts__1, $x, Tag<"built">), [(HasNoUseOf:$parts__0)]>;
def MovesEffect : Pat<(CaseOp (ReadOp $x), Tag<"read">), (ReadOp $x)>;

//===-- Result patterns ---------------------------------------------------===//

def TwoOps : Pattern<(ForkOp $x, Tag<"two-ops">), [(ReadOp $x), (NegOp $x)]>;
def OneOp : Pat<(ForkOp $x, Tag<"one-op">), (SplitOp $x)>;
def Crossed : Pattern<(ForkOp $x, Tag<"crossed">),
                      [(SplitOp:$parts__1 $x), (replaceWithValue $parts__0)]>;
def Unused : Pattern<(ForkOp:$r $x, Tag<"unused">), [(NegOp $x), (replaceWithValue $x)],
                     [(Constraint<CPred<"$0.use_empty()">> $r__1)]>;
// The second value has another type than the result that it stands for.
def UnusedCarry : Pattern<(Arith_AddUIExtendedOp:$r $x, $y), [(Arith_AddIOp $x, $y, NoFlags), (replaceWithValue $x)],
                          [(HasNoUseOf:$r__1)]>;
def Auxiliary : Pattern<(CaseOp $x, Tag<"auxiliary">),
                        [(SinkOp $x, Tag<"first">), (ReadOp:$slot $x, (returnType "$_builder.getI64Type()")),
                         (SinkOp $slot, Tag<"second">), (PairOp $slot, $slot, Tag<"built">)]>;
def NamedInside : Pat<(CaseOp $x, Tag<"inside">),
                      (TripleOp (ReadOp $x, (returnType $x)), (NegOp:$once $x), $once, Tag<"built">)>;
def Erase : Pattern<(SinkOp $_, Tag<"erase">), []>;
def NoResults : Pat<(SinkOp (NegOp $x), Tag<"sink">), (SinkOp $x, Tag<"built">)>;
def ReturnTypes : Pat<
    (CaseOp $x, Tag<"return-types">),
    (TripleOp (ReadOp $x, (returnType (NativeCodeCall<"VectorType::get(2, $0.getType())"> $x))),
              (SplitOp:$parts__0 $x, (returnType $x, "$_builder.getF32Type()")), $parts__1, Tag<"built">)>;

def Build : NativeCodeCall<"buildRead($_builder, $_loc, $0)">;
def NativeValue : Pat<(CaseOp $x, Tag<"native">), (Build (NegOp $x))>;
def NativePair : Pattern<(ForkOp $x, Tag<"native">),
                         [(NativeCodeCall<"buildBoth($_builder, $_loc, $0)", 2>:$both $x),
                          (replaceWithValue $both__1), (replaceWithValue $both__0)]>;
def NativeRange : Pat<(PairOp $x, $y, Tag<"range">),
                      (DoneOp (NativeCodeCall<"{$1...}"> $x, $y, $x))>;
def NativeLeaf : Pat<(RollOp $x, $by, Down),
                     (NoteOp NativeCodeCall<"$_builder.getI32IntegerAttr($_self.getInt())">:$by),
                     [(IsSeven $by)]>;
def NativeGetsOp : Pat<(CaseOp $x, Tag<"gets-op">),
                       (NativeCodeCall<"$0.getHigh()"> (SplitOp $x))>;
def NamedData : Pattern<
    (CaseOp (NoteOp I32Attr:$n), Tag<"named">),
    [(Sum:$twice $n, $n), (DoneOp (variadic (NoteOp $twice, (returnType "$_builder.getI1Type()")),
                                            (NoteOp (Sum $twice, $n), (returnType "$_builder.getI1Type()"))))]>;
def Unwrapped : Pat<(PairOp $x, $y, Tag<"unwrapped">),
                    (Arith_ExtUIOp (Arith_CmpIOp (NativeCodeCall<"arith::CmpIPredicate::ult">), $x, $y))>;
def Mark : NativeCodeCallVoid<"mark($_builder, $0)">;
def Supplement : Pat<(CaseOp $x, Tag<"supplement">), (ReadOp:$made $x), [], [(Mark $made), (Mark $x)]>;

def Located : Pat<(CaseOp:$old (NegOp:$inner $x), Tag<"located">),
                  (TripleOp (NegOp $x, (location "a name")), (NegOp $x),
                            (Build $x, (location $inner)), Tag<"built">,
                            (location "why", $inner, $old))>;
def Deep : Pat<(PairOp (NegOp (NegOp $x)), (SplitOp (NegOp $y)), Tag<"deep">), (DoneOp (variadic $x, $y))>;

//===-- Which rule fires --------------------------------------------------===//

def Small : Pat<(CaseOp $x, Tag<"benefit">), (NoteOp Tag<"small">)>;
def Large : Pat<(CaseOp (NegOp $x), Tag<"benefit">), (NoteOp Tag<"large">)>;
def Raised : Pat<(CaseOp F32:$x, Tag<"benefit">), (NoteOp Tag<"raised">), [], [], (addBenefit 2)>;
def Lowered : Pat<(CaseOp (ReadOp $x), Tag<"benefit">), (NoteOp Tag<"never">), [], [], (addBenefit -2)>;
// Among equals, the first by name.
def Second : Pat<(PairOp I32, $_, Tag<"order">), (NoteOp Tag<"second">)>;
def First : Pat<(PairOp $_, I32, Tag<"order">), (NoteOp Tag<"first">)>;

foreach name = ["left", "right"] in
  def : Pat<(PairOp $guard, $rule, Tag<name>),
            (DoneOp !if(!eq(name, "left"), (variadic $guard), (variadic $rule)))>;
