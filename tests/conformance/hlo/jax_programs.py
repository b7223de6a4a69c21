"""What JAX itself emits: the idioms in each form, and whole functions."""

import jax
import jax.numpy as jnp
import numpy as np
from inputs import crossed, edges, random
from program import DTYPES, FLOAT, SIGNED, UNSIGNED, Program

# Ops that only the inside of an idiom would leave behind.
NO_REMAINS = dict.fromkeys(["tf.Mod", "tf.Sign", "tf.Div", "tf.LogicalAnd", "tf.Floor"], 0)


def lower(function, inputs) -> str:
    module = jax.jit(function, keep_unused=True).lower(*inputs).compiler_ir()
    return module.operation.get_asm(print_generic_op_form=True)


def traced(family, name, function, inputs, **options) -> Program:
    return Program(family, name, lower(function, inputs), inputs, **options)


def divisions(element: str):
    """Yields a name, the inputs, and a function from them to dividend and divisor."""
    x, y = crossed(element, 2)
    values = edges(element)
    column, row = values.reshape(-1, 1), values
    grid = np.repeat(column, len(values), 1)
    for name, inputs in {
        "a tensor": [x, y],
        "a row": [grid, row],
        "a column": [grid.T.copy(), column],
        "a row, of a column": [column, row],
        "a scalar": [x, np.array(-3, DTYPES[element])],
        "a scalar, of a scalar": [np.array(7, DTYPES[element]), np.array(-3, DTYPES[element])],
    }.items():
        yield name, inputs, lambda x, y: (x, y)
    for constant in [3, -3, 1] + [0.1, -2.5] * (element in FLOAT):
        yield str(constant), [x], lambda x, constant=constant: (x, constant)
    if element in SIGNED:
        yield "a scalar zero", [x, np.array(0, DTYPES[element])], lambda x, y: (x, y)
    yield "a weak scalar", [x, np.array(5)], lambda x, y: (x, y.astype(x.dtype))
    yield "a constant row", [grid], lambda x: (x, row)
    yield "a tensor, of 7", [y], lambda y: (7, y)


def idiom(name, element, formula, inputs, divs: int, mods: int) -> Program:
    """`formula` takes the floor-div function to use, and then the inputs."""
    loose = ""
    if divs and element in FLOAT:
        loose = lower(lambda *a: formula(lambda x, y: jnp.floor(x / y), *a), inputs)
    counts = NO_REMAINS | {"tf.FloorDiv": divs, "tf.FloorMod": mods}
    options = {"loose_text": loose, "counts": counts}
    name = f"{name} on {element}"
    return traced("idiom", name, lambda *a: formula(jnp.floor_divide, *a), inputs, **options)


def idioms():
    for element in SIGNED + FLOAT:
        for name, inputs, operands in divisions(element):

            def separate(div, *arguments, operands=operands):
                return div(*operands(*arguments)), jnp.mod(*operands(*arguments))

            def together(div, *arguments, operands=operands):
                x, y = operands(*arguments)
                return jnp.divmod(x, y) if div is jnp.floor_divide else (div(x, y), x % y)

            yield idiom(f"// and % by {name}", element, separate, inputs, 1, 1)
            yield idiom(f"divmod by {name}", element, together, inputs, 1, 1)
        x, y = crossed(element, 2)
        for name, formula, divs, mods in [
            ("x // y % 5", lambda div, x, y: div(x, y) % 5, 1, 1),
            ("x % y // -2", lambda div, x, y: div(x % y, -2), 1, 1),
            ("x // 4 // y", lambda div, x, y: div(div(x, 4), y), 2, 0),
            ("x % (y % 7)", lambda div, x, y: x % (y % 7), 0, 2),
        ]:
            yield idiom(name, element, formula, [x, y], divs, mods)
        values = edges(element)
        inputs = [np.repeat(values.reshape(1, -1), len(values), 0), values]

        def mapped(div, x, y):
            return jax.vmap(lambda x, y: (div(x, y), x % y), (1, None))(x, y)

        yield idiom("// and % under vmap", element, mapped, inputs, 1, 1)
    for element in SIGNED + UNSIGNED:
        # Euclid's loop would not end on the least integer, which has no absolute value.
        x, y = (np.maximum(array, np.iinfo(array.dtype).min + 1) for array in crossed(element, 2))
        for function in guarded_division, mapped_branch, jnp.gcd, jnp.lcm, folded_remainders:
            yield traced("idiom", f"{function.__name__} on {element}", function, [x, y])
    for element in UNSIGNED:
        x, y = crossed(element, 2)
        yield traced("idiom", f"divmod on {element}", jnp.divmod, [x, y])
    for element in FLOAT:
        options = {"counts": NO_REMAINS | {"tf.Round": 1}, "loose_zero": True}
        yield traced("idiom", f"round on {element}", round_to_even, crossed(element, 1), **options)
        for function in jax.nn.relu, jax.nn.relu6, lambda x: jnp.clip(x, -1, -0.0):
            name = f"{function.__name__} on {element}"
            yield traced("binary", name, function, crossed(element, 1), loose_zero=True)
        name, options = f"floor(x / y) on {element}", {"counts": NO_REMAINS | {"tf.FloorDiv": 1}}
        yield traced("idiom", name, lambda x, y: jnp.floor(x / y), crossed(element, 2), **options)


def guarded_division(x, y):
    return jnp.where(y != 0, x // y, 0)


def mapped_branch(x, y):
    return jax.vmap(lambda x, y: jax.lax.cond(y != 0, jax.lax.div, lambda x, _: x, x, y))(x, y)


def folded_remainders(x, y):
    return jax.lax.reduce(y.reshape(-1, 1), x[5], jax.lax.rem, [1])


def round_to_even(x):
    low = jnp.floor(x)
    fraction, odd = x - low, low - 2 * jnp.floor(0.5 * x) == 1
    return jnp.where((fraction > 0.5) | ((fraction == 0.5) & odd), low + 1, low)


def mlp(x, w1, b1, w2):
    return jax.nn.log_softmax(jax.nn.gelu(jax.nn.relu(x @ w1 + b1)) @ w2)


def attention(q, k, v):
    scores = jnp.einsum("bqhd,bkhd->bhqk", q, k) / q.shape[-1] ** 0.5
    causal = jnp.tril(jnp.ones(scores.shape[-2:], bool))
    return jnp.einsum("bhqk,bkhd->bqhd", jax.nn.softmax(jnp.where(causal, scores, -1e4)), v)


def layer_norm(x, scale):
    centred = x - x.mean(-1, keepdims=True)
    return centred * jax.lax.rsqrt((centred**2).mean(-1, keepdims=True) + 1e-5) * scale


def stencil(x):
    padded = jnp.pad(x, 1)
    return jnp.clip(padded[2:, 1:-1] + padded[:-2, 1:-1] - jnp.roll(x, 1, 1)[::-1], -1, 1)


def index_arithmetic(flat, columns):
    flat = flat + jnp.arange(flat.size, dtype=flat.dtype)
    return jnp.stack([flat // columns // 5, flat // columns % 5, flat % columns])


def integer_hash(x):
    x = (x ^ (x >> 16)) * np.uint32(0x45D9F3B)
    return ((x << 7) | (x >> 25)) % 1000


def whole_functions():
    layers = [[4, 8], [8, 16], [16], [16, 3]]
    for function, shapes in [
        (mlp, layers),
        (jax.grad(lambda *a: mlp(*a)[:, 0].sum(), 1), layers),
        (attention, [[2, 5, 3, 4]] * 3),
        (layer_norm, [[3, 16], [16]]),
        (stencil, [[5, 6]]),
    ]:
        for element in FLOAT:
            inputs = [random(element, shape, 0.5) for shape in shapes]
            name = f"{function.__name__} on {element}"
            yield traced("whole function", name, function, inputs, ulps=16, of_largest=True)
    for element in SIGNED:
        inputs = [random(element, [50]), np.array(-6, DTYPES[element])]
        options = {"counts": NO_REMAINS | {"tf.FloorMod": 2}}
        yield traced("whole function", f"indices on {element}", index_arithmetic, inputs, **options)
    yield traced("whole function", "hash", integer_hash, crossed("ui32", 1))
    for function in jnp.sort, jnp.argmax, jnp.cumsum:
        inputs = [random("i32", [6])]
        yield traced("whole function", function.__name__, function, inputs)


def programs():
    yield from idioms()
    yield from whole_functions()
