"""Every elementwise op on every element type that the StableHLO specification allows."""

import numpy as np
from inputs import crossed, edges, random, width
from program import (
    BOOL,
    COMPLEX,
    DTYPES,
    EVERY,
    FLOAT,
    INTEGER,
    NUMBER,
    SIGNED,
    array_attr,
    function,
    op_line,
    single_op,
    tensor,
)

BINARY = {
    "add": EVERY,
    "subtract": NUMBER,
    "multiply": EVERY,
    "divide": NUMBER,
    "remainder": INTEGER + FLOAT,
    "power": NUMBER,
    "maximum": EVERY,
    "minimum": EVERY,
    "atan2": FLOAT + COMPLEX,
    "complex": ["f32", "f64"],
    "and": BOOL + INTEGER,
    "or": BOOL + INTEGER,
    "xor": BOOL + INTEGER,
    "shift_left": INTEGER,
    "shift_right_arithmetic": INTEGER,
    "shift_right_logical": INTEGER,
}
TRANSCENDENTAL = [
    *["cosine", "sine", "tanh", "logistic", "sqrt", "rsqrt"],
    *["exponential", "exponential_minus_one", "log", "log_plus_one"],
]
UNARY = {
    **dict.fromkeys(TRANSCENDENTAL + ["real", "imag"], FLOAT + COMPLEX),
    **dict.fromkeys(["ceil", "floor", "is_finite"], FLOAT),
    **dict.fromkeys(["round_nearest_even", "round_nearest_afz"], FLOAT),
    **dict.fromkeys(["abs", "sign"], SIGNED + FLOAT + COMPLEX),
    "negate": NUMBER,
    "not": BOOL + INTEGER,
}
ROUNDED_ON_COMPLEX = ["multiply", "divide", "abs", "sign"]
DIRECTIONS = ["EQ", "NE", "GE", "GT", "LE", "LT"]


def result_element(op: str, element: str) -> str:
    if op in ("compare", "is_finite"):
        return "i1"
    if op == "complex":
        return f"complex<{element}>"
    return element[8:-1] if element in COMPLEX and op in ("abs", "real", "imag") else element


def tolerance(op: str, element: str) -> dict:
    """The specification leaves the accuracy of these ops to the implementation."""
    rounded = op in [*TRANSCENDENTAL, "power", "atan2"]
    if element in COMPLEX and (rounded or op in ROUNDED_ON_COMPLEX):
        # A complex atan2 is a logarithm, which cancels where it is near 0.
        return {"ulps": 64, "least_scale": int(op == "atan2")}
    if element in FLOAT and rounded:
        return {"ulps": 2 if width(element) == 16 else 16, "of_largest": op in ("sine", "cosine")}
    return {"loose_zero": element in FLOAT and op in ("maximum", "minimum", "clamp")}


def defined(op: str, element: str, inputs: list, attrs: str) -> list:
    """Moves inputs off the points where XLA is no judge."""
    if element in COMPLEX and "ulps" in tolerance(op, element):
        # Nothing specifies complex functions at infinities and NaN.
        return [random(element, array.shape, 1) for array in inputs]
    or_equal = op in ("maximum", "minimum", "clamp") or "GE>" in attrs or "LE>" in attrs
    if element in COMPLEX and or_equal:
        # Here XLA ignores the imaginary parts, which the specification lets break a tie.
        return [random(element, array.shape) for array in inputs]
    if op == "power" and element in INTEGER:
        # XLA reads only six bits of an exponent, and takes 1 / -1 for 0.
        base, exponent = inputs
        negative = exponent < 0 if exponent.shape == base.shape else True
        base = np.where((base == -1) & negative, 1, base)
        return [base, np.where(exponent > 63, exponent & 63, exponent)]
    return inputs


def program(family, op, element, inputs, attrs="", dialect="stablehlo.", **options):
    inputs = defined(op, element, inputs, attrs)
    shape = options.pop("shape", None) or np.broadcast_shapes(*(a.shape for a in inputs))
    result = tensor(shape, result_element(op, element))
    options |= tolerance(op, element)
    return single_op(family, dialect + op, inputs, result, attrs, **options)


def direction(dialect: str, name: str) -> str:
    return f"comparison_direction = #{dialect}<comparison_direction {name}>"


def on_edge_values():
    # tf.SelectV2 ends at rank 8.
    for op, element in ("maximum", "f32"), ("divide", "i32"), ("remainder", "i8"):
        yield program(
            "binary", op, element, [a.reshape([1] * 8 + [-1]) for a in crossed(element, 2)]
        )
    for family, table, arity in ("binary", BINARY, 2), ("unary", UNARY, 1):
        for op, elements in table.items():
            for element in elements:
                yield program(family, op, element, crossed(element, arity))
    for name in DIRECTIONS:
        attrs = direction("stablehlo", name)
        for element in EVERY:
            yield program("compare", "compare", element, crossed(element, 2), attrs)
        attrs += ", compare_type = #stablehlo<comparison_type TOTALORDER>"
        for element in FLOAT:
            yield program("compare", "compare", element, crossed(element, 2), attrs)
    for element in EVERY:
        low, x, high = crossed(element, 3)
        yield program("ternary", "clamp", element, [low, x, high])
        yield program("ternary", "clamp", element, [np.array(low[-1]), x, np.array(high[-1])])
        for condition in random("i1", x.shape), np.array(False):
            yield program("ternary", "select", element, [condition, x, high])


def on_other_shapes():
    """Rank 0, empty and dynamic tensors, on the first and last type of each op."""
    for table, arity in (BINARY, 2), (UNARY, 1):
        for op, elements in table.items():
            for element, shape in zip(
                [elements[0], elements[-1], elements[len(elements) // 2]],
                [[], [0, 3], ["?2", 3]],
                strict=True,
            ):
                inputs = [random(element, shape) for _ in range(arity)]
                options = {"shapes": [shape] * arity, "shape": shape}
                yield program("rank 0, empty, dynamic", op, element, inputs, **options)


def by_constants():
    """A constant right operand lets a rule leave out its guard against edge values."""
    for op in [name for name in BINARY if "shift" in name] + ["power"]:
        for element in "i8", "ui32":
            for value in [0, 3, width(element)] + [-1] * (element == "i8"):
                (x,) = crossed(element, 1)
                x = x[x != -1] if op == "power" and value < 0 else x
                type_ = tensor(x.shape, element)
                attrs = f"{{value = dense<{value}> : {type_}}}"
                body = op_line("%c", "stablehlo.constant", {}, type_, attrs)
                body += op_line("%r", f"stablehlo.{op}", {"%x": type_, "%c": type_}, type_)
                name, options = f"{op} {element} by {value}", tolerance(op, element)
                yield function("binary", name, {"%x": type_}, body, type_, [x], **options)


def chlo_twins():
    cases = [(op, elements, "") for op, elements in BINARY.items()]
    cases += [("compare", EVERY, direction("chlo", name)) for name in DIRECTIONS]
    for op, elements, attrs in cases:
        attrs = ", ".join(filter(None, [attrs, array_attr("broadcast_dimensions", [1])]))
        for element in elements[:: 1 if len(elements) < 4 else 3]:
            values = edges(element)
            inputs = [values.reshape(-1, 1), values]
            yield program("chlo", op, element, inputs, attrs, "chlo.broadcast_")
    inputs = [random("f32", [3, 3]), random("f32", [3])]
    yield program("chlo", "add", "f32", inputs, "", "chlo.broadcast_")
    yield program("chlo", "select", "f32", [random("i1", [3]), *inputs], "", "chlo.broadcast_")


def conversions():
    for source in EVERY:
        for target in EVERY:
            (x,) = crossed(source, 1)
            if target in INTEGER and source in FLOAT + COMPLEX:
                # A float that does not fit the integer type has no specified result.
                whole, limits = np.trunc(x.real.astype(float)), np.iinfo(DTYPES[target])
                x = x[(whole >= limits.min) & (whole < limits.max + 1)]
            yield single_op("convert", "stablehlo.convert", [x], tensor(x.shape, target))
    for source in INTEGER + FLOAT:
        for target in "ui8", "i16", "f32", "i64":
            ratio = width(source) / width(target)
            x = random(source, [5] + [int(1 / ratio)] * (ratio < 1))
            result = tensor([5] + [int(ratio)] * (ratio > 1), target)
            yield single_op("convert", "stablehlo.bitcast_convert", [x], result)


def programs():
    yield from on_edge_values()
    yield from on_other_shapes()
    yield from by_constants()
    yield from chlo_twins()
    yield from conversions()
    small = [random("f8E4M3FN", [4])] * 2
    yield program("binary", "add", "f8E4M3FN", small, declined=True)
