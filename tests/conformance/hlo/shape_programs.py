"""Constants, data movement, contractions and reductions."""

import numpy as np
from inputs import RANDOM, edges, identity, random
from program import (
    BOOL,
    DTYPES,
    EVERY,
    FLOAT,
    INTEGER,
    NUMBER,
    array_attr,
    function,
    op_line,
    single_op,
    sizes,
    tensor,
)


def attrs(**arrays) -> str:
    return ", ".join(array_attr(name, values) for name, values in arrays.items())


def broadcast_in_dim(shape, dims, result):
    return "broadcast_in_dim", [shape], result, attrs(broadcast_dimensions=dims)


def pad(shape, low, high, interior, result):
    text = attrs(edge_padding_low=low, edge_padding_high=high, interior_padding=interior)
    return "pad", [shape, []], result, text


def slice_(shape, start, limit, strides, result):
    text = attrs(start_indices=start, limit_indices=limit, strides=strides)
    return "slice", [shape], result, text


# Each is (op, operand shapes, result shape, attributes).
ON_EVERY_TYPE = [
    ("broadcast", [[4]], [4, 4], attrs(broadcast_sizes=[4])),
    broadcast_in_dim([2, 3], [2, 0], [3, 4, 2]),
    ("transpose", [[2, 3, 4]], [4, 2, 3], attrs(permutation=[2, 0, 1])),
    ("reverse", [[2, 3, 4]], [2, 3, 4], attrs(dimensions=[2, 0])),
    ("reshape", [[2, 6]], [3, 4], ""),
    ("concatenate", [[2, 1], [2, 3], [2, 0]], [2, 4], "dimension = 1 : i64"),
    pad([2, 3], [1, -1], [2, 1], [0, 2], [5, 7]),
    slice_([5, 7], [1, 0], [4, 7], [1, 3], [3, 3]),
]
ON_ONE_TYPE = [
    ("broadcast", [[]], [], attrs(broadcast_sizes=[])),
    ("broadcast", [[2]], [0, 3, 2], attrs(broadcast_sizes=[0, 3])),
    ("broadcast", [["?2", 3]], [4, "?2", 3], attrs(broadcast_sizes=[4])),
    broadcast_in_dim([], [], []),
    broadcast_in_dim([], [], [2, 3]),
    broadcast_in_dim([3], [0], [3, 3]),
    broadcast_in_dim([3], [1], [3, 3]),
    broadcast_in_dim([3, 3], [1, 0], [3, 3]),
    broadcast_in_dim([1, 3], [0, 1], [0, 3]),
    broadcast_in_dim([0], [0], [0, 2]),
    broadcast_in_dim(["?3"], [1], [2, 3, 4]),
    broadcast_in_dim([2, 3, 2, 3], [0, 2, 4, 6], [2, 2, 3, 2, 2, 2, 3]),
    broadcast_in_dim([2, 1, 3], [7, 4, 1], [2, 3, 2, 1, 2, 2, 1, 2]),
    ("transpose", [[]], [], attrs(permutation=[])),
    ("transpose", [[0, 2]], [2, 0], attrs(permutation=[1, 0])),
    ("transpose", [["?2", 3]], [3, "?2"], attrs(permutation=[1, 0])),
    ("reverse", [[]], [], attrs(dimensions=[])),
    ("reverse", [[0, 2]], [0, 2], attrs(dimensions=[0])),
    ("reverse", [["?4", 2]], ["?4", 2], attrs(dimensions=[0])),
    ("reshape", [[1, 1]], [], ""),
    ("reshape", [[]], [1], ""),
    ("reshape", [[0, 2]], [3, 0], ""),
    ("reshape", [["?2", 3]], [6], ""),
    ("concatenate", [[3]], [3], "dimension = 0 : i64"),
    ("concatenate", [[0], [0]], [0], "dimension = 0 : i64"),
    ("concatenate", [["?2", 2], [1, 2]], ["?3", 2], "dimension = 0 : i64"),
    pad([], [], [], [], []),
    pad([3], [2], [1], [0], [6]),
    pad([3], [-4], [3], [0], [2]),
    pad([3], [-1], [-2], [0], [0]),
    pad([0, 2], [1, 0], [1, 0], [3, 1], [2, 3]),
    pad([2, 1, 3], [0, 0, -2], [-1, 1, -1], [1, 2, 3], [2, 2, 6]),
    pad(["?3", 2], [-1, 1], [2, -1], [0, 0], ["?4", 2]),
    pad([2] * 6, [1] * 6, [0] * 6, [0] * 5 + [1], [3] * 5 + [4]),
    slice_([], [], [], [], []),
    slice_([4], [4], [4], [2], [0]),
    slice_(["?5", 2], [1, 0], [4, 2], [2, 1], [2, 2]),
]
PAST_KERNEL_RANK = [
    ("reverse", [[2] * 9], [2] * 9, attrs(dimensions=[0, 2, 4, 6, 8])),
    pad([2] * 7, [1] * 7, [0] * 7, [0] * 7, [3] * 7),
    slice_([2] * 9, [0] * 9, [2] * 9, [2] * 9, [1] * 9),
]


def data_movement():
    cases = [(case, element) for case in ON_EVERY_TYPE for element in EVERY]
    cases += [(case, "f32") for case in ON_ONE_TYPE + PAST_KERNEL_RANK]
    for case, element in cases:
        op, shapes, result, text = case
        inputs = [random(element, shape) for shape in shapes]
        result, declined = tensor(result, element), case in PAST_KERNEL_RANK
        yield single_op("shape", f"stablehlo.{op}", inputs, result, text, shapes, declined=declined)


def sources():
    for element in EVERY:
        values = edges(element)
        literal = "[false, true]" if element in BOOL else f'"0x{values.tobytes().hex()}"'
        type_ = tensor(values.shape, element)
        text = f"value = dense<{literal}> : {type_}"
        yield single_op("constant, iota", "stablehlo.constant", [], type_, text)
    cases = [(element, [2, 300, 2], 1) for element in NUMBER]
    for element, shape, axis in [*cases, ("i32", [5], 0), ("f32", [0, 2], 0), ("f32", [2, 3], 1)]:
        text = f"iota_dimension = {axis} : i64"
        yield single_op("constant, iota", "stablehlo.iota", [], tensor(shape, element), text)


def gathers():
    cases = [(element, "i32", [4, 3], [5], 0, 0) for element in EVERY]
    cases += [("f32", index, [2, 4, 3], [2, 5], 1, 1) for index in INTEGER]
    cases += [("f32", "i32", [2, 3, 4], [2, 2, 2], 2, 1), ("f32", "i32", [2, 3], [], 1, 0)]
    cases += [("f32", "i32", [2, 3], [0], 1, 0), ("f32", "i64", ["?2", 3], ["?4"], 1, 0)]
    for element, index, shape, index_shape, dim, batch in cases:
        # Some are out of range. XLA would read a negative i64 as a ui32.
        low = 0 if index == "i64" else -1
        indices = RANDOM.integers(low, shape[dim] + 2, sizes(index_shape)).astype(DTYPES[index])
        yield single_op(
            "gather",
            "stablehlo.torch_index_select",
            [random(element, shape), np.asarray(indices)],
            tensor(shape[:dim] + index_shape[batch:] + shape[dim + 1 :], element),
            f"dim = {dim} : i64, batch_dims = {batch} : i64",
            [shape, index_shape],
        )


def contraction(equation: str, elements, extents=None, general=True):
    """A dot from its einsum equation, such as "ij,jk->ik"."""
    extents = {"b": 2, "c": 3, "i": 4, "j": 5, "k": 3, "l": 2, "m": 3} | (extents or {})
    lhs, rhs, result = equation.replace("->", ",").split(",")
    batch = [axis for axis in result if axis in lhs and axis in rhs]
    summed = [axis for axis in sorted(lhs) if axis not in result]
    fields = [
        f"{side}_{kind}_dimensions = {[axes.index(axis) for axis in chosen]}"
        for kind, chosen in (("batching", batch), ("contracting", summed))
        for side, axes in (("lhs", lhs), ("rhs", rhs))
        if chosen
    ]
    shapes = [[extents[axis] for axis in axes] for axes in (lhs, rhs, result)]
    return single_op(
        "contraction",
        "stablehlo.dot_general" if general else "stablehlo.dot",
        [random(elements[0], shapes[0]), random(elements[0], shapes[1])],
        tensor(shapes[2], elements[-1]),
        f"dot_dimension_numbers = #stablehlo.dot<{', '.join(fields)}>" * general,
        shapes[:2],
        ulps=4,
        of_largest=True,
    )


def contractions():
    for element in EVERY:
        yield contraction("ij,jk->ik", [element], general=False)
        yield contraction("jbi,bkj->bik", [element])
        yield contraction("ilj,jk->ilk", [element], {"i": "?4"})
    for elements in (
        ("i8", "i32"),
        ("ui8", "i32"),
        ("bf16", "f32"),
        ("i1", "i32"),
        ("f32", "complex<f32>"),
        ("ui32", "i64"),
        ("f32", "bf16"),
        ("i8", "f32"),
    ):
        yield contraction("ij,jk->ik", elements)
    for extents in {}, {"j": 0}, {"i": 0}, {"i": "?4", "j": "?5", "b": "?2"}:
        for equation in "j,j->", "ij,j->i", "j,jk->k", "ij,jk->ik":
            yield contraction(equation, ["f32"], extents, general=False)
        for equation in [
            *[",->", "i,k->ik", "b,b->b", "ji,kj->ik", "bij,bjk->bik", "bj,jb->b"],
            *["cibj,bjck->bcik", "imjl,jkm->ilk", "mj,jm->"],
        ]:
            yield contraction(equation, ["f32"], extents)


def reduction(op, element, shape, dims, constant=True):
    x, scalar = random(element, shape, 1), tensor([], element)
    rounded = op in ("add", "multiply")
    if element in FLOAT and not rounded and shape == [6, 3, 4]:
        x[0], x[1], x[2, 1, 1] = 0.0, -0.0, np.nan
        x[0, :, 1], x[3], x[4] = -0.0, -abs(x[3]), abs(x[4])
        x[3:5, 0, 0], x[3:5, 1, 2] = 0.0, -0.0
    # Only an idempotent op has one result for an initial value that is not its identity.
    init = np.array(identity(op, element), DTYPES[element])
    if not (constant or rounded):
        init = random(element, [])
    operands = {"%x": tensor(shape, element), "%init": scalar}
    arguments, inputs, body = operands, [x, init], ""
    if constant:
        literal = str(init).lower() if element in BOOL else f'"0x{init.tobytes().hex()}"'
        value = f"{{value = dense<{literal}> : {scalar}}}"
        body = op_line("%init", "stablehlo.constant", {}, scalar, value)
        arguments, inputs = {"%x": operands["%x"]}, [x]
    region = (
        f"({{\n  ^bb0(%a: {scalar}, %b: {scalar}):\n"
        + op_line("%c", f"stablehlo.{op}", {"%a": scalar, "%b": scalar}, scalar)
        + f'  "stablehlo.return"(%c) : ({scalar}) -> ()\n  }}) {{{attrs(dimensions=dims)}}}'
    )
    result = tensor([size for i, size in enumerate(shape) if i not in dims], element)
    body += op_line("%r", "stablehlo.reduce", operands, result, region)
    name = f"reduce {op} {operands['%x']} over {dims}, {'constant' * constant} init"
    options = {
        "ulps": 8 * rounded,
        "of_largest": op == "add",
        "loose_zero": True,
    }
    return function("reduce", name, arguments, body, result, inputs, **options)


def reductions():
    ordered = BOOL + INTEGER + FLOAT
    table = {"add": EVERY, "multiply": EVERY, "minimum": ordered, "maximum": ordered}
    for op, elements in (table | dict.fromkeys(["and", "or"], BOOL + INTEGER)).items():
        for element in elements:
            yield reduction(op, element, [6, 3, 4], [2, 1])
        for element in elements[0], elements[3], elements[-2]:
            yield reduction(op, element, [3, 2], [0], constant=False)
            yield reduction(op, element, [2, 0], [1])
        yield reduction(op, elements[-2], [], [])
        yield reduction(op, elements[-2], ["?3", "?2"], [1])
    yield reduction("add", "f16", [5000, 2], [0])
    for op in "add", "maximum", "or":
        yield reduction(op, "i8", [2] * 9, [0, 2, 4, 6, 8])
    yield reduction("xor", "i32", [4], [0])
    yield reduction("maximum", "complex<f32>", [4], [0])


def programs():
    for family in data_movement, sources, gathers, contractions, reductions:
        yield from family()
