// Ops with each kind of argument and result. Few say that they are pure, as in
// a dialect that someone has just begun.
#ifndef TOY_TD
#define TOY_TD

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/Properties.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let cppNamespace = "::toy";
}

def Up : I32EnumAttrCase<"up", 0>;
def Down : I32EnumAttrCase<"down", 1>;
def Direction : I32EnumAttr<"Direction", "a direction", [Up, Down]> {
  let cppNamespace = "::toy";
}

class Toy_Op<string name, dag given, dag made = (outs AnyType:$result),
             list<Trait> traits = []> : Op<Toy_Dialect, name, traits> {
  let arguments = given;
  let results = made;
}

// Each rule has a tag of its own, which its root asks for.
def CaseOp : Toy_Op<"case", (ins AnyType:$input, StrAttr:$tag)>;
def PairOp : Toy_Op<"pair", (ins AnyType:$lhs, AnyType:$rhs, StrAttr:$tag)>;
def TripleOp : Toy_Op<"triple", (ins AnyType:$a, AnyType:$b, AnyType:$c,
                                     StrAttr:$tag)>;
def ForkOp : Toy_Op<"fork", (ins AnyType:$input, StrAttr:$tag),
                    (outs AnyType:$low, AnyType:$high)>;
def SinkOp : Toy_Op<"sink", (ins AnyType:$input, StrAttr:$tag), (outs)>;
def ManyOp : Toy_Op<"many", (ins Variadic<AnyType>:$inputs, StrAttr:$tag),
                    (outs Variadic<AnyType>:$outputs)>;

// DRR cannot match an attribute after an `either`.
def MixOp : Toy_Op<"mix", (ins AnyType:$lhs, AnyType:$rhs)>;
def ScaleOp : Toy_Op<"scale", (ins AnyType:$lhs, AnyType:$rhs)>;
def CancelOp : Toy_Op<"cancel", (ins AnyType:$lhs, AnyType:$rhs)>;
def BlendOp : Toy_Op<"blend", (ins AnyType:$a, AnyType:$b, AnyType:$c)>;

def DoneOp : Toy_Op<"done", (ins Variadic<AnyType>:$inputs)>;
def NoteOp : Toy_Op<"note", (ins AnyAttr:$note)>;
def NegOp : Toy_Op<"neg", (ins AnyType:$input), (outs AnyType:$result),
                   [Pure, SameOperandsAndResultType]>;
def ReadOp : Toy_Op<"read", (ins AnyType:$input)>;
def SplitOp : Toy_Op<"split", (ins AnyType:$input),
                     (outs AnyType:$low, AnyType:$high), [Pure]> {
  let builders = [OpBuilder<(ins "::mlir::Value":$input), [{
    build($_builder, $_state, input.getType(), input.getType(), input);
  }]>];
}
def LiteralOp : Toy_Op<"literal", (ins TypedAttrInterface:$value),
                       (outs AnyType:$result), [FirstAttrDerivedResultType]>;
def RollOp : Toy_Op<"roll", (ins AnyType:$input, I64Attr:$by, Direction:$way)>;
def PadOp : Toy_Op<"pad", (ins AnyType:$input, Optional<AnyType>:$fill,
                               OptionalAttr<I32Attr>:$low,
                               DefaultValuedOptionalAttr<I64Attr, "3">:$high,
                               DefaultValuedAttr<BoolAttr, "true">:$wraps,
                               UnitAttr:$exact, StrAttr:$tag)>;
def GroupsOp : Toy_Op<"groups", (ins Variadic<AnyType>:$first,
                                     Optional<AnyType>:$middle,
                                     Variadic<AnyType>:$last, StrAttr:$tag),
                      (outs AnyType:$result), [AttrSizedOperandSegments]>;
def ZipOp : Toy_Op<"zip", (ins Variadic<AnyType>:$left, AnyType:$between,
                               Variadic<AnyType>:$right),
                   (outs AnyType:$result), [SameVariadicOperandSize]>;
def CountOp : Toy_Op<"count", (ins AnyType:$input, I64Prop:$count,
                                   StringProp:$label)>;

#endif // TOY_TD
