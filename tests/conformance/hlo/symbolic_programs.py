"""Ops that take sizes as values, alone and as `jax.export` writes them."""

import jax
import jax.numpy as jnp
import numpy as np
from builder import built
from inputs import between, chance, pick, random, shuffled, whole, with_edges
from jax import export, lax
from jax.extend.mlir import ir
from jax.interpreters import mlir
from jax_programs import lower
from program import DTYPES, EVERY, INTEGER, NUMBER, Program, array_attr

FAMILY = "symbolic sizes"


def exported(family: str, name: str, function, inputs: list, axes: dict, **options) -> Program:
    """`axes` maps an input to its axis that is the symbolic batch."""
    (batch,) = export.symbolic_shape("batch")
    specs = [
        jax.ShapeDtypeStruct(
            [batch if a == axes.get(i) else n for a, n in enumerate(x.shape)], x.dtype
        )
        for i, x in enumerate(inputs)
    ]
    text = export.export(jax.jit(function, keep_unused=True))(*specs).mlir_module()
    with mlir.make_ir_context():
        text = ir.Module.parse(text).operation.get_asm(print_generic_op_form=True)
    return Program(family, name, text, inputs, lower(function, inputs), **options)


def sized(op: str, element: str, inputs: list, shape: list, attrs="", static_op="", **lists):
    """`lists` are operands of `op`, and attributes of its static twin."""
    index = pick(["i32", "i64", pick(INTEGER)] if min(map(min, lists.values())) >= 0 else ["i32"])
    vectors = [np.array(values, DTYPES[index]) for values in lists.values()]
    hidden = [f"?{size}" if chance(0.7) else size for size in shape]
    shapes = [[f"?{n}" if chance(0.5) else n for n in x.shape] for x in inputs]

    def body(block, *operands):
        return block.op(op, *operands, to=(hidden, element), attrs=attrs)

    def static(block, *operands):
        listed = [array_attr(name, values) for name, values in lists.items() if name != "output"]
        twin, text = (
            static_op or op.removeprefix("dynamic_"),
            ", ".join(filter(None, [attrs, *listed])),
        )
        return block.op(twin, *operands[: len(inputs)], to=(shape, element), attrs=text)

    return built(FAMILY, f"{op} {attrs} {lists}", inputs + vectors, body, shapes, static)


def single_ops(element: str):
    shape = between(1, 4, between(1, 4))
    rank, x = len(shape), random(element, shape)
    yield sized("dynamic_reshape", element, [x], new := [*shuffled(shape), 1], output=new)

    axes = shuffled(range(rank))[: between(0, rank)]
    part = random(element, [shape[axis] if chance(0.7) else 1 for axis in axes])
    attrs = array_attr("broadcast_dimensions", axes)
    yield sized("dynamic_broadcast_in_dim", element, [part], shape, attrs, output=shape)
    if element in NUMBER:
        attrs = f"iota_dimension = {between(0, rank - 1)} : i64"
        yield sized("dynamic_iota", element, [], shape, attrs, output=shape)

    first, strides = [between(0, size - 1) for size in shape], between(1, 2, rank)
    end = [between(start, size) for start, size in zip(first, shape, strict=True)]
    left = [len(range(*bounds)) for bounds in zip(first, end, strides, strict=True)]
    lists = {"start_indices": first, "limit_indices": end, "strides": strides}
    yield sized("real_dynamic_slice", element, [x], left, static_op="slice", **lists)

    low, high, gaps = between(-1, 2, rank), between(0, 2, rank), between(0, 2, rank)
    padded = [a + n + (n - 1) * g + b for a, n, g, b in zip(low, shape, gaps, high, strict=True)]
    lists = {"edge_padding_low": low, "edge_padding_high": high, "interior_padding": gaps}
    yield sized("dynamic_pad", element, [x, random(element, [])], padded, **lists)

    def size(block, x):
        attrs = f"dimension = {rank - 1} : i64"
        return block.op("get_dimension_size", x, to=([], "i32"), attrs=attrs)

    yield built(
        FAMILY, "get_dimension_size", [x], size, [[f"?{n}" if chance(0.7) else n for n in shape]]
    )


# Functions of a matrix and of a vector of indices, both as long as the batch.
EXPORTED = {
    "strided slice": lambda x, i: x[1:, ::2],
    "reshape and tile": lambda x, i: jnp.tile(x.reshape(-1, 2), (2, 1)),
    "argmax of rows": lambda x, i: jnp.argmax(x, 1),
    "argmin over the batch": lambda x, i: (jnp.argmin(x, 0), jnp.argmin(i), jnp.argmin(i > 0)),
    "rows and columns": lambda x, i: (x[i], x[:, i]),
    "take_along_axis": lambda x, i: jnp.take_along_axis(x, i[:, None], 1),
    "scatter": lambda x, i: jnp.zeros_like(x).at[i].add(1.0),
    "sort and top_k": lambda x, i: (jnp.argsort(x, 0), lax.top_k(x, 2)),
    "composite": lambda x, i: jnp.sign(jnp.sinh(x) + lax.erf(x)),
    "dynamic slice": lambda x, i: lax.dynamic_slice_in_dim(x, i[0], 2, 1),
    "dynamic update": lambda x, i: lax.dynamic_update_slice_in_dim(x, x[:, :2], i[1], 1),
    "cumsum of rows": lambda x, i: jnp.cumsum(jnp.ones_like(x) * i[:, None], 1),
    "cumsum over the batch": lambda x, i: (jnp.cumsum(i), jnp.cumsum(jnp.sign(x), 0)),
    "cumprod backwards": lambda x, i: lax.cumprod(jnp.tile(i % 2 + 1, (2, 2)), 1, reverse=True),
    "window of half the size": lambda x, i: lax.reduce_window(
        jnp.tile(i, 2), i.dtype.type(0), lax.add, i.shape, (1,), [(1, 2)]
    ),
    "size as a value": lambda x, i: jnp.arange(x.shape[0]) * x.shape[0] + i % 3,
    "pad to twice the batch": lambda x, i: jnp.pad(x, ((0, x.shape[0]), (1, 0))),
    "scan over the batch": lambda x, i: lax.scan(lambda s, n: (s + n, s), i[0], i)[1],
}


def symbolic_sizes(rounds: int):
    for element in shuffled(EVERY)[:6] * rounds:
        yield from single_ops(element)
    axes = [0, 2, 4, 6]
    attrs, shape = array_attr("broadcast_dimensions", axes), [2, 2, 3, 2, 2, 2, 3]
    yield sized(
        "dynamic_broadcast_in_dim", "f32", [random("f32", [2, 3, 1, 3])], shape, attrs, output=shape
    )
    for name, function in EXPORTED.items():
        inputs = [with_edges("f32", [5, 4]), whole("i32", [5]) % 7 - 1]
        yield exported(FAMILY, name, function, inputs, {0: 0, 1: 0})


FAMILIES = {FAMILY: symbolic_sizes}
