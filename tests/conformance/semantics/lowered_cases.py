"""The cases of the dialects that MLIR can lower to LLVM's: that one, index, SPIR-V and TOSA."""

from collections.abc import Iterator
from itertools import product

from cases import Case, predicates, uniform

INTEGERS, FLOATS = ["i8", "i32"], ["f32"]


def conversions(prefix: str, table: list[tuple[str, str, str]]) -> Iterator[Case]:
    for ops, source, target in table:
        yield from (Case(prefix + op, (source,), target) for op in ops.split())


def llvm_cases() -> Iterator[Case]:
    p = "llvm."
    yield from uniform(p, "add sub mul sdiv udiv srem urem and or xor shl ashr lshr", 2, INTEGERS)
    yield from uniform(p + "intr.", "smax umax smin umin", 2, INTEGERS)
    yield from uniform(p + "intr.", "ctpop", 1, INTEGERS)
    yield from uniform(p, "fadd fsub fmul fdiv frem", 2, FLOATS)
    yield from uniform(p, "fneg", 1, FLOATS)
    yield from uniform(p + "intr.", "maximum minimum maxnum minnum copysign", 2, FLOATS)
    yield from uniform(p + "intr.", "fabs floor ceil trunc round roundeven", 1, FLOATS)
    yield from uniform(p + "intr.", "fma", 3, FLOATS)
    yield from uniform(p + "intr.", "sqrt exp log sin cos", 1, FLOATS, True)
    yield from uniform(p + "intr.", "pow", 2, FLOATS, True)
    for op, element, count in [("icmp", "i8", 10), ("fcmp", "f32", 16)]:
        yield from (Case(p + op, (element,) * 2, "i1", f"predicate = {n}") for n in range(count))
    yield Case(p + "select", ("i1", "f32", "f32"), "f32")
    table = [("sext zext", "i8", "i32"), ("trunc", "i32", "i8"), ("sitofp uitofp", "i32", "f32")]
    table += [("fptosi fptoui bitcast", "f32", "i32"), ("fpext", "f32", "f64")]
    yield from conversions(p, [*table, ("fptrunc", "f64", "f32")])


def index_cases() -> Iterator[Case]:
    p = "index."
    ops = "add sub mul divs divu floordivs ceildivs ceildivu rems remu maxs maxu mins minu"
    yield from uniform(p, f"{ops} shl shrs shru and or xor", 2, ["index"])
    for word in "eq ne slt sle sgt sge ult ule ugt uge".split():
        yield Case(p + "cmp", ("index",) * 2, "i1", f"pred = #index<cmp_predicate {word}>")
    yield from conversions(p, [("casts castu", "i8", "index"), ("casts castu", "index", "i8")])


def spirv_cases() -> Iterator[Case]:
    p = "spirv."
    ops = "IAdd ISub IMul SDiv UDiv SRem UMod GL.SMax GL.SMin BitwiseAnd BitwiseOr BitwiseXor"
    shifts = "ShiftLeftLogical ShiftRightArithmetic ShiftRightLogical"
    yield from uniform(p, f"{ops} {shifts}", 2, INTEGERS)
    yield from uniform(p, "Not", 1, INTEGERS)
    yield from uniform(p, "FAdd FSub FMul FDiv FRem", 2, FLOATS)
    yield from uniform(p, "FNegate GL.FAbs GL.Floor GL.Ceil", 1, FLOATS)
    yield from uniform(p, "LogicalAnd LogicalOr LogicalEqual LogicalNotEqual", 2, ["i1"])
    yield from uniform(p, "LogicalNot", 1, ["i1"])
    orders = "LessThan LessThanEqual GreaterThan GreaterThanEqual"
    for kind, types in [("S", INTEGERS), ("U", INTEGERS), ("FOrd", FLOATS)]:
        yield from predicates(p + kind, orders, 2, types)
    yield from predicates(p, "IEqual INotEqual", 2, INTEGERS)
    yield from predicates(p, "FOrdEqual FUnordNotEqual", 2, FLOATS)
    yield Case(p + "Select", ("i1", "f32", "f32"), "f32")
    for source, target in [("i8", "i32"), ("i32", "i8")]:
        yield from conversions(p, [("SConvert UConvert", source, target)])


def tosa_cases() -> Iterator[Case]:
    p, numbers = "tosa.", ["i32", "f32"]
    yield from uniform(p, "add sub maximum minimum", 2, numbers)
    yield from uniform(p, "abs", 1, numbers)
    yield from uniform(p, "intdiv", 2, ["i32"])
    yield from (Case(p + "mul", (each,) * 2, each, zeros=("i8",)) for each in numbers)
    yield Case(p + "negate", ("f32",), "f32", zeros=("f32", "f32"))
    yield from uniform(p, "floor ceil", 1, FLOATS)
    yield from uniform(p, "rsqrt exp log sin cos tanh", 1, FLOATS, True)
    yield from uniform(p, "pow", 2, FLOATS, True)
    for (kind, types), (ops, arity) in product(
        [("bitwise_", INTEGERS), ("logical_", ["i1"])], [("and or xor", 2), ("not", 1)]
    ):
        yield from uniform(p + kind, ops, arity, types)
    yield from uniform(p, "logical_left_shift logical_right_shift", 2, INTEGERS)
    yield Case(p + "arithmetic_right_shift", ("i8", "i8"), "i8", "round = false")
    yield from predicates(p, "equal greater greater_equal", 2, numbers)
    yield Case(p + "select", ("i1", "f32", "f32"), "f32")


def lowered_cases() -> Iterator[Case]:
    for cases in (llvm_cases, index_cases, spirv_cases, tosa_cases):
        yield from cases()
