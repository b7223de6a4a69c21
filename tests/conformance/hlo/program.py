"""A test program and the arrays it runs on, shared by the JAX and TensorFlow sides."""

import re
from dataclasses import dataclass, field

import ml_dtypes
import numpy as np

DTYPES = {
    "i1": np.bool_,
    "i8": np.int8,
    "i16": np.int16,
    "i32": np.int32,
    "i64": np.int64,
    "ui8": np.uint8,
    "ui16": np.uint16,
    "ui32": np.uint32,
    "ui64": np.uint64,
    "f16": np.float16,
    "bf16": ml_dtypes.bfloat16,
    "f32": np.float32,
    "f64": np.float64,
    "complex<f32>": np.complex64,
    "complex<f64>": np.complex128,
    "f8E4M3FN": ml_dtypes.float8_e4m3fn,
}
BOOL = ["i1"]
SIGNED = ["i8", "i16", "i32", "i64"]
UNSIGNED = ["ui8", "ui16", "ui32", "ui64"]
FLOAT = ["f16", "bf16", "f32", "f64"]
COMPLEX = ["complex<f32>", "complex<f64>"]
INTEGER = SIGNED + UNSIGNED
NUMBER = INTEGER + FLOAT + COMPLEX
EVERY = BOOL + NUMBER


@dataclass
class Program:
    family: str
    name: str
    # What the legalizers get: a module with a function `main`.
    text: str
    inputs: list
    # What XLA gets, where it cannot run `text`: the same program on static shapes.
    static_text: str = ""
    # Results may differ by this many units in the last place. At 0 the bits must agree.
    ulps: int = 0
    # The error is relative to the largest result, as is fair for sums that cancel.
    of_largest: bool = False
    # The error is relative to at least this, as is fair near the root of a function.
    least_scale: float = 0
    # An inexact rule may give a zero of the other sign.
    loose_zero: bool = False
    # The program with `floor(x / y)` for `x // y`: what the inexact floor-div computes.
    loose_text: str = ""
    # Where the inexact pools give other values, the inputs on which they must agree.
    tame_inputs: list = field(default_factory=list)
    # XLA departs from the specification here, so StableHLO's interpreter is the judge.
    by_interpreter: bool = False
    # The documented kinds that have no mapping. Declining any other is a fault.
    declined: bool = False
    # How many of these TF ops the result must hold under exact=false.
    counts: dict = field(default_factory=dict)
    expected: list = field(default_factory=list)
    loose_expected: list = field(default_factory=list)
    tame_expected: list = field(default_factory=list)


def element_name(dtype) -> str:
    return next(name for name, known in DTYPES.items() if np.dtype(known) == dtype)


def pack(array) -> tuple:
    """Plain data, since the two judges need not have one version of NumPy."""
    array = np.asarray(array)
    return element_name(array.dtype), array.shape, array.tobytes()


def unpack(packed: tuple) -> np.ndarray:
    element, shape, data = packed
    return np.frombuffer(data, DTYPES[element]).reshape(shape)


def parse_constant(attrs: str, shape: list, dtype) -> np.ndarray:
    part = np.zeros((), dtype).real.dtype

    def number(token: str):
        if token.startswith("0x"):
            return np.array(int(token, 16), f"u{part.itemsize}").view(part)
        if part.kind in "biu":
            return {"true": 1, "false": 0}[token] if token.isalpha() else int(token)
        return float(token)

    tokens = re.findall(r"[-+\w.]+", re.search(r"dense<(.*?)>", attrs)[1])
    values = np.array([np.array(number(token), part) for token in tokens], part).view(dtype)
    return np.full(shape, values[0]) if values.size == 1 else values.reshape(shape)


def tensor(shape, element: str) -> str:
    """A size written as "?3" is dynamic to the legalizers and 3 to XLA."""
    return "tensor<" + "".join(f"{size}x" for size in shape) + element + ">"


def sizes(shape) -> tuple:
    return tuple(int(str(size).lstrip("?")) for size in shape)


def array_attr(name: str, values) -> str:
    listed = ", ".join(map(str, values))
    return f"{name} = array<i64{': ' if listed else ''}{listed}>"


def op_line(result: str, op: str, operands: dict, result_type: str, rest="") -> str:
    return (
        f'  {result} = "{op}"({", ".join(operands)}) {rest} : '
        f"({', '.join(operands.values())}) -> {result_type}\n"
    )


def function(family, name, arguments: dict, body, result_type, inputs, **options):
    """A program whose `body` defines %r."""
    signature = ", ".join(f"{value}: {type_}" for value, type_ in arguments.items())
    text = (
        f"func.func @main({signature}) -> {result_type} {{\n{body}  return %r : {result_type}\n}}\n"
    )
    options.setdefault("static_text", re.sub(r"\?(\d+)", r"\1", text))
    return Program(family, name, re.sub(r"\?\d+", "?", text), inputs, **options)


def single_op(family, op, inputs, result_type, attrs="", shapes=None, **options):
    """A program of one op. `shapes` replaces the inputs' own, to make some dynamic."""
    shapes = shapes or [array.shape for array in inputs]
    arguments = {
        f"%a{i}": tensor(shape, element_name(array.dtype))
        for i, (shape, array) in enumerate(zip(shapes, inputs, strict=True))
    }
    body = op_line("%r", op, arguments, result_type, f"{{{attrs}}}" if attrs else "")
    name = " ".join(body.split()[2:])
    return function(family, name, arguments, body, result_type, inputs, **options)
