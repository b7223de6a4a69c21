"""The programs: each formula on several axes, types and batches, and a transformer."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

import formulas
import jax
import jax.numpy as jnp
from formulas import kept
from jax import lax, nn

# Two sizes are equal, so that a wrong axis still gives a valid program.
SHAPE = (3, 8, 8)


@dataclass
class Program:
    name: str
    function: Callable
    shapes: list
    # The composites that it must give.
    idioms: Counter = field(default_factory=Counter)
    dtype: type = jnp.float32
    # So many of the first arguments have a symbolic first size.
    symbolic: int = 0
    # As `jax.export` writes it, and with `erf` expanded as `erfc` is there.
    is_exported: bool = False
    devices: int = 1


def along(axis, rank=3):
    """The shape of a parameter that runs along `axis` of SHAPE."""
    axes = [a % 3 for a in (axis if isinstance(axis, tuple) else [axis])]
    return tuple(n if i in axes else 1 for i, n in enumerate(SHAPE))[max(min(axes), 3 - rank) :]


def settings(idiom, name, formula):
    """Yields each setting's name, function, shapes and options."""
    if idiom == "attention":
        shapes = [(2, 5, 3, 4), (2, 6, 3, 4), (2, 6, 3, 4), (3, 5, 6)]
        yield "f32", formula, shapes, {}
        yield "bf16", formula, shapes, {"dtype": jnp.bfloat16}
        # JAX does not lower its own to a CPU in f16.
        if not name.startswith("jax.nn"):
            yield "f16", formula, shapes, {"dtype": jnp.float16}
        yield "symbolic batch", formula, shapes, {"symbolic": 3}
        mapped = jax.vmap(formula, (0, 0, 0, None))
        yield "vmap", mapped, [(7, *s) for s in shapes[:3]] + shapes[3:], {}
        return

    def on(axis):
        if idiom in ("gelu", "silu"):
            return formula, [SHAPE]
        if idiom.endswith("softmax"):
            return lambda x: formula(x, axis), [SHAPE]
        return lambda x, g, b: formula(x, axis, g, b), [SHAPE, along(axis), along(axis)]

    function, shapes = on(-1)
    yield "f32", function, shapes, {}
    yield "bf16", function, shapes, {"dtype": jnp.bfloat16}
    yield "f16", function, shapes, {"dtype": jnp.float16}
    yield "symbolic batch", function, shapes, {"symbolic": 1}
    if idiom == "gelu":
        yield "exported", function, shapes, {"is_exported": True}
        yield "exported bf16", function, shapes, {"is_exported": True, "dtype": jnp.bfloat16}
    if idiom not in ("gelu", "silu"):
        yield "axis 1", *on(1), {}
        yield "two axes", *on((1, 2)), {}
        for axis in (0, 1):
            yield (
                f"vmap over {axis}",
                jax.vmap(function, (axis, None, None)[: len(shapes)]),
                shapes,
                {},
            )


def spellings():
    for idiom in ("softmax", "log_softmax", "gelu", "silu", "layer_norm", "rms_norm", "attention"):
        for name, formula in getattr(formulas, idiom.upper()).items():
            for setting, function, shapes, options in settings(idiom, name, formula):
                yield Program(
                    f"{idiom}: {name}; {setting}", function, shapes, Counter([idiom]), **options
                )

    for axis, dtype in (-1, jnp.float32), ((1, 2), jnp.float32), (-1, jnp.bfloat16):
        for name, shape in ("as given", SHAPE), ("from a reshape", (24, 8)):

            def norm(x, g, b, axis=axis):
                return formulas.layer_norm_by_batch_norm(x.reshape(SHAPE), axis, g, b)

            title = f"layer_norm: batch norm; {name}, {axis}, {dtype.__name__}"
            shapes = [shape, along(axis), along(axis)]
            yield Program(title, norm, shapes, Counter(["layer_norm"]), dtype)

    def with_mean(x, g):
        mean = kept(jnp.mean, x, -1)
        return (x - mean) * lax.rsqrt(kept(jnp.var, x, -1) + 1e-5) * g, mean

    yield Program(
        "layer_norm: also gives its mean; f32", with_mean, [SHAPE, (8,)], Counter(["layer_norm"])
    )


def shared_operands():
    """One value in several roles. The judge gives each argument a value of its own."""
    shapes = [(2, 6, 3, 4), (2, 6, 3, 4), (3, 6, 6)]
    for name, formula in formulas.ATTENTION.items():
        for roles in (0, 0, 0), (0, 1, 0), (0, 1, 1), (0, 0, 1):

            def attend(*given, formula=formula, roles=roles):
                return formula(*(given[i] for i in roles), given[2])

            yield Program(f"attention: {name}; {roles}", attend, shapes, Counter(["attention"]))
    for name, formula in formulas.LAYER_NORM.items():
        for setting, function, shapes in [
            ("scale is bias", lambda x, g, norm=formula: norm(x, -1, g, g), [SHAPE, (8,)]),
            ("all are one", lambda x, norm=formula: norm(x, -1, x, x), [(8,)]),
        ]:
            yield Program(
                f"layer_norm: {name}; {setting}", function, shapes, Counter(["layer_norm"])
            )


def transformer():
    """Two layers and a head, which between them use each idiom."""

    def attend(x, w, attention):
        q, k, v = (jnp.einsum("btc,chd->bthd", x, w[i]) for i in range(3))
        return jnp.einsum("bthd,chd->btc", attention(q, k, v, 0.0), w[3])

    def model(x, w, up, down, g, b):
        x += attend(formulas.flax_layer_norm(x, -1, g, b), w, formulas.ATTENTION["jax.nn, causal"])
        x += nn.gelu(formulas.LAYER_NORM["jnp.var"](x, -1, g, b) @ up) @ down
        x += attend(formulas.llama_rms_norm(x, -1, g, b), w, formulas.ATTENTION["minus infinity"])
        h = formulas.flax_rms_norm(x, -1, g, b) @ up
        x += (nn.silu(h) * h) @ down
        return nn.log_softmax(x), nn.softmax(formulas.GELU["erf"](x))

    shapes = [(2, 6, 8), (4, 8, 2, 4), (8, 16), (16, 8), (8,), (8,)]
    idioms = Counter(
        attention=2, layer_norm=2, rms_norm=2, gelu=2, silu=1, softmax=1, log_softmax=1
    )
    yield Program("transformer; f32", model, shapes, idioms)
    yield Program("transformer; bf16", model, shapes, idioms, jnp.bfloat16)
    yield Program("transformer; symbolic batch", model, shapes, idioms, symbolic=1)
