"""The ops and element types on which the checker's semantics are judged."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

SIGNED = ["i8", "i16", "i32", "i64"]
UNSIGNED = ["ui8", "ui16", "ui32", "ui64"]
INTEGERS = SIGNED + UNSIGNED
FLOATS = ["f16", "bf16", "f32", "f64"]
NUMBERS = INTEGERS + FLOATS
COMPLEX = "complex<f32>"
SPECIAL = "Acos Acosh Asin Asinh Atan Atanh Cosh Sinh Erf Erfc"


@dataclass(frozen=True)
class Case:
    op: str
    operands: tuple[str, ...]
    result: str
    attributes: str = ""
    # No implementation rounds the op correctly, so it gets a tolerance.
    approximate: bool = False
    # Of an op with two results, the one that is judged and the type of the other.
    index: int = 0
    other: str = ""
    # The element types of further operands, which are constants of zero.
    zeros: tuple[str, ...] = ()

    @property
    def wrap(self) -> str:
        """How the op takes one element."""
        return "tensor<1x{}>" if self.op.startswith("tosa.") else "{}"

    def defining(self, name: str, values: list[str]) -> str:
        """The op and its constants, with `name` for the result that is judged."""
        types = list(map(self.wrap.format, self.zeros))
        zeros = [f"%zero{i}" for i in range(len(types))]
        text = ""
        for zero, element, type_ in zip(zeros, self.zeros, types, strict=True):
            number = "0.0" if element in FLOATS else "0"
            text += (
                f'{zero} = "tosa.const"() {{values = dense<{number}> : {type_}}} : () -> {type_}\n'
            )
        whole = replace(self, operands=self.operands + self.zeros)
        return f"{text}{self.results(name)} = {whole.generic(values + zeros, self.wrap)}\n"

    def results(self, name: str) -> str:
        """Names for all results, with `name` for the one that is judged."""
        return ", ".join(self.in_order(name, "%unused"))

    def in_order(self, judged: str, other: str) -> list[str]:
        return ([other, judged] if self.index else [judged, other]) if self.other else [judged]

    def generic(self, values: list[str], wrap: str = "{}") -> str:
        """The op in MLIR's generic form, with each type put into `wrap`."""
        operands = ", ".join(wrap.format(each) for each in self.operands)
        results = ", ".join(map(wrap.format, self.in_order(self.result, self.other)))
        return (
            f'"{self.op}"({", ".join(values)}) {{{self.attributes}}} : ({operands}) -> ({results})'
        )

    def __str__(self) -> str:
        return self.generic([])


def width(element: str) -> int:
    return 64 if element in (COMPLEX, "index") else int(element.lstrip("uibf"))


def uniform(
    prefix: str, ops: str, arity: int, types: list[str], approximate: bool = False
) -> Iterator[Case]:
    for op, element in product(ops.split(), types):
        yield Case(prefix + op, (element,) * arity, element, approximate=approximate)


def predicates(prefix: str, ops: str, arity: int, types: list[str]) -> Iterator[Case]:
    for op, element in product(ops.split(), types):
        yield Case(prefix + op, (element,) * arity, "i1")


def casts(op: str, bitcast: str) -> Iterator[Case]:
    types = ["i1", "i8", "ui8", "i32", "ui32", "i64", "ui64", *FLOATS]
    for source, target in product(types, types):
        yield Case(op, (source,), target)
        if source != target and width(source) == width(target):
            yield Case(bitcast, (source,), target)


def hlo_compare(op: str, dialect: str, element: str, order: str = "") -> Iterator[Case]:
    for direction in ["EQ", "NE", "LT", "LE", "GT", "GE"]:
        text = f"comparison_direction = #{dialect}<comparison_direction {direction}>"
        if order:
            text += f", compare_type = #{dialect}<comparison_type {order}>"
        yield Case(op, (element, element), "i1", text)


def stablehlo_cases() -> Iterator[Case]:
    p = "stablehlo."
    yield from uniform(p, "add multiply maximum minimum", 2, ["i1", *NUMBERS])
    yield from uniform(p, "subtract divide remainder", 2, NUMBERS)
    yield from uniform(p, "and or xor", 2, ["i1", *INTEGERS])
    yield from uniform(p, "not", 1, ["i1", *INTEGERS])
    shifts = "shift_left shift_right_logical shift_right_arithmetic"
    yield from uniform(p, f"{shifts} power", 2, INTEGERS)
    yield from uniform(p, "negate", 1, NUMBERS)
    yield from uniform(p, "popcnt count_leading_zeros", 1, INTEGERS)
    yield from uniform(p, "abs sign", 1, SIGNED + FLOATS)
    yield from uniform(p, "clamp", 3, NUMBERS)
    yield from uniform(p, "floor ceil round_nearest_even round_nearest_afz", 1, FLOATS)
    smooth = "exponential exponential_minus_one log log_plus_one logistic sqrt rsqrt"
    yield from uniform(p, f"{smooth} sine cosine tan tanh", 1, FLOATS, True)
    yield from uniform(p, "power atan2", 2, FLOATS, True)
    yield from uniform(p, "real imag", 1, ["f32"])
    yield from predicates(p, "is_finite", 1, FLOATS)
    yield from casts(p + "convert", p + "bitcast_convert")
    for element in ["i1", "i8", "ui8", "i64", "bf16", "f32"]:
        yield from hlo_compare(p + "compare", "stablehlo", element)
        yield Case(p + "select", ("i1", element, element), element)
    yield from hlo_compare(p + "compare", "stablehlo", "f32", "TOTALORDER")
    yield Case(p + "complex", ("f32", "f32"), COMPLEX)
    yield Case(p + "real", (COMPLEX,), "f32")
    yield Case(p + "imag", (COMPLEX,), "f32")
    yield Case(p + "abs", (COMPLEX,), "f32", approximate=True)


def chlo_cases() -> Iterator[Case]:
    p = "chlo."
    yield from uniform(p, f"{SPECIAL.lower()} tan", 1, FLOATS, True)
    yield from uniform(p, "square conj", 1, FLOATS)
    yield from uniform(p, "next_after", 2, FLOATS)
    yield from predicates(p, "is_inf is_pos_inf is_neg_inf", 1, FLOATS)


def hlo_cases(known: set[str]) -> Iterator[Case]:
    """The twins share StableHLO's table, so two types of each are enough."""
    yield from chlo_cases()
    for case in stablehlo_cases():
        yield case
        if case.operands[-1] not in ("i8", "f32"):
            continue
        for dialect, prefix in [("mhlo", "mhlo."), ("chlo", "chlo.broadcast_")]:
            twin = case.op.replace("stablehlo.", prefix)
            attributes = case.attributes.replace("stablehlo", dialect)
            if twin in known:
                yield Case(twin, case.operands, case.result, attributes, case.approximate)


def tf_cases() -> Iterator[Case]:
    p = "tf."
    yield from uniform(p, "AddV2 Sub Mul Div Maximum Minimum", 2, NUMBERS)
    yield from uniform(p, "FloorDiv FloorMod", 2, NUMBERS)
    yield from uniform(p, "Mod TruncateMod", 2, ["i32", "i64", "f32", "f64"])
    yield from uniform(p, "RealDiv", 2, FLOATS)
    yield from uniform(p, "BitwiseAnd BitwiseOr BitwiseXor", 2, INTEGERS)
    yield from uniform(p, "LeftShift RightShift", 2, INTEGERS)
    yield from uniform(p, "Invert", 1, INTEGERS)
    yield from uniform(p, "LogicalAnd LogicalOr", 2, ["i1"])
    yield from uniform(p, "LogicalNot", 1, ["i1"])
    yield from uniform(p, "Pow", 2, SIGNED)
    yield from uniform(p, "Neg Abs Sign ZerosLike", 1, SIGNED + FLOATS)
    yield from uniform(p, "Floor Ceil Round", 1, FLOATS)
    yield from uniform(p, "Rint", 1, ["f32", "f64"])
    smooth = "Exp Expm1 Log Log1p Sigmoid Sqrt Rsqrt Sin Cos Tan Tanh"
    yield from uniform(p, smooth, 1, FLOATS, True)
    yield from uniform(p, "Pow Atan2", 2, FLOATS, True)
    yield from uniform(p, SPECIAL, 1, ["f32", "f64"], True)
    yield from uniform(p, "Square", 1, NUMBERS)
    yield from uniform(p, "NextAfter", 2, ["f32", "f64"])
    yield from (Case(p + "PopulationCount", (element,), "ui8") for element in INTEGERS)
    yield from predicates(p, "IsFinite IsInf IsNan", 1, FLOATS)
    yield from predicates(p, "Equal NotEqual", 2, ["i1", *NUMBERS])
    yield from predicates(p, "Less LessEqual Greater GreaterEqual", 2, NUMBERS)
    yield from casts(p + "Cast", p + "Bitcast")
    for op, element in product(["Select", "SelectV2"], ["i1", "i8", "f32"]):
        yield Case(p + op, ("i1", element, element), element)
    yield Case(p + "Complex", ("f32", "f32"), COMPLEX)
    yield Case(p + "Real", (COMPLEX,), "f32")
    yield Case(p + "Imag", (COMPLEX,), "f32")
    yield Case(p + "ComplexAbs", (COMPLEX,), "f32", approximate=True)


def arith_cases() -> Iterator[Case]:
    p = "arith."
    integers, floats = ["i8", "i64"], ["f16", "f32", "f64"]
    ops = "addi subi muli shli shrsi shrui andi ori xori maxsi maxui minsi minui"
    yield from uniform(p, ops, 2, integers)
    ops = "divsi divui floordivsi ceildivsi ceildivui remsi remui"
    yield from uniform(p, ops, 2, integers)
    for element, op in product(integers, ["addui", "mului", "mulsi"]):
        types = [element, "i1" if op == "addui" else element]
        for i in range(2):
            yield Case(f"{p}{op}_extended", (element,) * 2, types[i], index=i, other=types[1 - i])
    ops = "addf subf mulf divf remf maximumf minimumf maxnumf minnumf"
    yield from uniform(p, ops, 2, floats)
    yield from uniform(p, "negf", 1, floats)
    for predicate, element in product(range(10), ["i1", "i8"]):
        yield Case(p + "cmpi", (element,) * 2, "i1", f"predicate = {predicate}")
    for predicate in range(16):
        yield Case(p + "cmpf", ("f32", "f32"), "i1", f"predicate = {predicate}")
    yield Case(p + "select", ("i1", "f32", "f32"), "f32")
    for ops, sources, targets in [
        ("extsi extui", ["i1", "i8"], ["i64"]),
        ("trunci", ["i64"], ["i1", "i8"]),
        ("sitofp uitofp", ["i1", *integers], floats),
        ("fptosi fptoui", floats, integers),
        ("extf", ["f16", "f32"], ["f64"]),
        ("truncf", ["f32"], ["f16"]),
        ("truncf", ["f64"], ["f32"]),
        ("bitcast", ["f64"], ["i64"]),
        ("index_cast index_castui", ["i8"], ["index"]),
    ]:
        for op, source, target in product(ops.split(), sources, targets):
            yield Case(p + op, (source,), target)

    p = "math."
    yield from uniform(p, "absi ctlz cttz ctpop", 1, integers)
    yield from uniform(p, "ipowi", 2, integers)
    yield from predicates(p, "isfinite isinf isnan isnormal", 1, floats)
    yield from uniform(p, "clampf", 3, ["f32", "f64"])
    special = f"{SPECIAL.lower()} cbrt exp2 log2 log10"
    yield from uniform(p, special, 1, ["f32", "f64"], True)
    yield Case(p + "fpowi", ("f64", "i8"), "f64", approximate=True)
    for i in range(2):
        yield Case(p + "sincos", ("f32",), "f32", approximate=True, index=i, other="f32")
    yield from uniform(p, "absf floor ceil trunc round roundeven", 1, floats)
    yield from uniform(p, "copysign", 2, floats)
    yield from uniform(p, "fma", 3, ["f32", "f64"])
    smooth = "exp expm1 log log1p sqrt rsqrt sin cos tan tanh"
    yield from uniform(p, smooth, 1, floats, True)
    yield from uniform(p, "powf atan2", 2, floats, True)
