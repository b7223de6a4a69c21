"""Programs that differ from an idiom in one place, and compute something else."""

from collections import Counter

import jax.numpy as jnp
from batch_norm import batch_norm
from formulas import ROOT, causal, erf, erf_by_handbook, kept, scores, weigh
from jax import lax, nn
from spellings import SHAPE, Program


def softmax(x, top=None, total=None, exp=jnp.exp):
    e = exp(x - (kept(jnp.max, x, -1) if top is None else top))
    return e / (kept(jnp.sum, e, -1) if total is None else total(e))


def log_softmax(x, top=None, total=lambda e: kept(jnp.sum, e, -1), log=jnp.log):
    z = x - (kept(jnp.max, x, -1) if top is None else top)
    return z - log(total(jnp.exp(z)))


def gelu(x, half=0.5, one=1, root=ROOT, k=0.044715, power=3, tanh=jnp.tanh):
    return half * x * (one + tanh(root * (x + k * x**power)))


def layer_norm(x, mean=None, variance=None, root=jnp.sqrt):
    mean = kept(jnp.mean, x, -1) if mean is None else mean
    return (x - mean) / root((kept(jnp.var, x, -1) if variance is None else variance) + 1e-5)


def rms_norm(x, square):
    return x * lax.rsqrt(square + 1e-6)


def across(reduce, x):
    """Reduces the last axis, and spreads that along the wrong one."""
    return reduce(x, -1)[:, None, :]


def zeroed(q, k, v, counts):
    keep = causal(q, k)
    s = jnp.where(keep, scores(q, k), -jnp.inf)
    return weigh(s, v, lambda s, a: jnp.where(counts(s, keep), nn.softmax(s, a), 0))


ON_TWO_INPUTS = {
    "softmax: maximum over another axis": lambda x, y: softmax(x, kept(jnp.max, x, 1)),
    "softmax: sum over another axis": lambda x, y: softmax(x, total=lambda e: kept(jnp.sum, e, 1)),
    "softmax: sum over more axes": lambda x, y: softmax(
        x, total=lambda e: kept(jnp.sum, e, (1, 2))
    ),
    "softmax: maximum spread wrongly": lambda x, y: softmax(x, across(jnp.max, x)),
    "softmax: sum spread wrongly": lambda x, y: softmax(x, total=lambda e: across(jnp.sum, e)),
    "softmax: maximum of another value": lambda x, y: softmax(x, kept(jnp.max, y, -1)),
    "softmax: sum of another value": lambda x, y: softmax(
        x, total=lambda e: kept(jnp.sum, jnp.exp(y), -1)
    ),
    "softmax: sum unshifted": lambda x, y: softmax(
        x, total=lambda e: kept(jnp.sum, jnp.exp(x), -1)
    ),
    "softmax: sum of the transpose": lambda x, y: softmax(
        x, total=lambda e: kept(jnp.sum, e.mT, -1)
    ),
    "softmax: mean for sum": lambda x, y: softmax(x, total=lambda e: kept(jnp.mean, e, -1)),
    "softmax: one more in the sum": lambda x, y: softmax(
        x, total=lambda e: 1 + kept(jnp.sum, e, -1)
    ),
    "softmax: sum from one": lambda x, y: softmax(
        x, total=lambda e: lax.reduce(e, e.dtype.type(1), lax.add, (2,))[..., None]
    ),
    "softmax: product for sum": lambda x, y: softmax(x, total=lambda e: kept(jnp.prod, e, -1)),
    "softmax: expm1": lambda x, y: softmax(x, exp=jnp.expm1),
    "softmax: through f8": lambda x, y: softmax(
        x, total=lambda e: kept(jnp.sum, e, -1).astype(jnp.float8_e4m3fn).astype(e.dtype)
    ),
    "softmax: sum under a mask": lambda x, y: softmax(
        x, total=lambda e: jnp.sum(e, -1, where=y > 0, keepdims=True)
    ),
    "log_softmax: maximum over another axis": lambda x, y: log_softmax(x, kept(jnp.max, x, 1)),
    "log_softmax: sum over another axis": lambda x, y: log_softmax(
        x, total=lambda e: kept(jnp.sum, e, 1)
    ),
    "log_softmax: sum spread wrongly": lambda x, y: log_softmax(
        x, total=lambda e: across(jnp.sum, e)
    ),
    "log_softmax: log1p": lambda x, y: log_softmax(x, log=jnp.log1p),
    "log_softmax: logsumexp of another value": lambda x, y: x - kept(nn.logsumexp, y, -1),
    "gelu: another half": lambda x, y: gelu(x, half=0.51),
    "gelu: another one": lambda x, y: gelu(x, one=2),
    "gelu: another root": lambda x, y: gelu(x, root=0.8),
    "gelu: another coefficient": lambda x, y: gelu(x, k=0.045),
    "gelu: a square": lambda x, y: gelu(x, power=2),
    "gelu: a fourth power": lambda x, y: gelu(x, power=4),
    "gelu: erf for tanh": lambda x, y: gelu(x, tanh=erf),
    "gelu: gate of another value": lambda x, y: 0.5 * x * (1 + erf(y / 2**0.5)),
    "gelu: times the root of two": lambda x, y: 0.5 * x * (1 + erf(x * 2**0.5)),
    "gelu: erfc not negated": lambda x, y: 0.5 * x * lax.erfc(x / 2**0.5),
    "gelu: gate of the transpose": lambda x, y: 0.5 * x * (1 + erf(x.mT / 2**0.5)),
    "gelu: a coarse erf": lambda x, y: 0.5 * x * (1 + jnp.tanh(1.2 * x / 2**0.5)),
    "gelu: clipped": lambda x, y: jnp.minimum(x, 10) * (0.5 + 0.5 * erf(x / 2**0.5)),
    "gelu: wrong between two samples": lambda x, y: (
        x * jnp.where(jnp.abs(x.astype(jnp.float32) - 0.32) < 1e-3, 0, 0.5 + 0.5 * erf(x / 2**0.5))
    ),
    "gelu: handbook's erf of another value": lambda x, y: (
        0.5 * x * (1 + erf_by_handbook(y / 2**0.5))
    ),
    "silu: overflows": lambda x, y: x * (jnp.exp(x) / (1 + jnp.exp(x))),
    "log_softmax: sum under another mask": lambda x, y: jnp.where(
        x > 0,
        log_softmax(
            jnp.where(x > 0, x, -jnp.inf), total=lambda e: kept(jnp.sum, jnp.where(y > 0, e, 0), -1)
        ),
        -jnp.inf,
    ),
    "layer_norm: epsilon for each row": lambda x, y: (
        (x - kept(jnp.mean, x, -1)) * lax.rsqrt(kept(jnp.var, x, -1) + y[..., :1])
    ),
    "layer_norm: multiplied out, mean added": lambda x, y: (
        x * (f := lax.rsqrt(kept(jnp.var, x, -1) + 1e-3)) + (y[0, 0] + kept(jnp.mean, x, -1) * f)
    ),
    "layer_norm: multiplied out, mean not scaled": lambda x, y: (
        x * ((f := lax.rsqrt(kept(jnp.var, x, -1) + 1e-3)) * y[0, 1])
        + (y[0, 0] - kept(jnp.mean, x, -1) * f)
    ),
    "layer_norm: batch norm of halves": lambda x, y: (
        batch_norm(x.reshape(1, -1, 4)).reshape(x.shape) * y[0, 0]
    ),
    "layer_norm: batch norm over the batch": lambda x, y: batch_norm(x) * y[0, 0],
    "silu: quick GELU": lambda x, y: x * nn.sigmoid(1.702 * x),
    "silu: gate of another value": lambda x, y: x * nn.sigmoid(y),
    "silu: not negated": lambda x, y: x / (1 + jnp.exp(x)),
    "silu: another one": lambda x, y: x / (2 + jnp.exp(-x)),
    "layer_norm: mean over another axis": lambda x, y: layer_norm(x, kept(jnp.mean, x, 1)),
    "layer_norm: variance over another axis": lambda x, y: layer_norm(
        x, variance=kept(jnp.var, x, 1)
    ),
    "layer_norm: mean spread wrongly": lambda x, y: layer_norm(x, across(jnp.mean, x)),
    "layer_norm: variance spread wrongly": lambda x, y: layer_norm(x, variance=across(jnp.var, x)),
    "layer_norm: sample variance": lambda x, y: layer_norm(
        x, variance=jnp.var(x, -1, ddof=1, keepdims=True)
    ),
    "layer_norm: another divisor": lambda x, y: layer_norm(x, kept(jnp.sum, x, -1) / 9),
    "layer_norm: variance of another value": lambda x, y: layer_norm(
        x, variance=kept(jnp.var, y, -1)
    ),
    "layer_norm: no root": lambda x, y: layer_norm(x, root=lambda v: v),
    "layer_norm: mean square for variance": lambda x, y: layer_norm(
        x, variance=kept(jnp.mean, x * x, -1)
    ),
    "layer_norm: epsilon outside the root": lambda x, y: (
        (x - kept(jnp.mean, x, -1)) / (kept(jnp.std, x, -1) + 1e-5)
    ),
    "rms_norm: sum for mean": lambda x, y: rms_norm(x, kept(jnp.sum, x * x, -1)),
    "rms_norm: modulus for square": lambda x, y: rms_norm(x, kept(jnp.mean, jnp.abs(x), -1)),
    "rms_norm: product with another value": lambda x, y: rms_norm(x, kept(jnp.mean, x * y, -1)),
    "rms_norm: spread wrongly": lambda x, y: rms_norm(x, across(jnp.mean, x * x)),
    "rms_norm: of a narrower value": lambda x, y: rms_norm(
        jnp.broadcast_to(x[..., :1], x.shape), kept(jnp.sum, x[..., :1] ** 2, -1) / 8
    ),
}

# Each of these holds a true softmax, which may be raised.
ON_QUERIES_KEYS_AND_VALUES = {
    "softmax over the queries": lambda q, k, v: weigh(
        scores(q, k), v, lambda s, a: nn.softmax(s, 2)
    ),
    "softmax over the heads": lambda q, k, v: jnp.einsum(
        "bhqk,bkhd->bqkd", nn.softmax(scores(q, k), 1), v
    ),
    "masked with zero": lambda q, k, v: weigh(jnp.where(causal(q, k), scores(q, k), 0), v),
    "scores capped": lambda q, k, v: weigh(jnp.tanh(scores(q, k)), v),
    "weights squared": lambda q, k, v: weigh(scores(q, k), v, lambda s, a: nn.softmax(s, a) ** 2),
    "weights transposed": lambda q, k, v: weigh(scores(q, k), v, lambda s, a: nn.softmax(s, a).mT),
    "merged in another order": lambda q, k, v: (
        nn.softmax((q[0] @ k[0]).reshape(4, 8, 2)).reshape(4, 4, 4) @ v[0]
    ),
    "merged, softmax over the heads": lambda q, k, v: (
        nn.softmax((q[0] @ k[0]).reshape(2, 2, 4, 4), 1).reshape(4, 4, 4) @ v[0]
    ),
    "mask, then a negative scale": lambda q, k, v: weigh(
        jnp.where(causal(q, k), scores(q, k), -1e4) * -0.5, v
    ),
    "zero under another mask": lambda q, k, v: zeroed(q, k, v, lambda s, keep: keep.T),
    "zero where kept": lambda q, k, v: zeroed(q, k, v, lambda s, keep: ~keep),
    "zero for masked columns": lambda q, k, v: zeroed(
        q, k, v, lambda s, keep: kept(jnp.any, keep, 0)
    ),
    "zero if any is masked": lambda q, k, v: zeroed(
        q, k, v, lambda s, keep: kept(jnp.all, keep, 1)
    ),
    "zero if any is infinite": lambda q, k, v: zeroed(
        q, k, v, lambda s, keep: ~kept(jnp.any, s == -jnp.inf, -1)
    ),
    "zero with no mask before": lambda q, k, v: weigh(
        scores(q, k), v, lambda s, a: jnp.where(causal(q, k), nn.softmax(s, a), 0)
    ),
    "heads weighed": lambda q, k, v: weigh(
        scores(q, k), v, lambda s, a: jnp.einsum("bhqk,h->bhqk", nn.softmax(s, a), jnp.full(4, 2.0))
    ),
}


def near_misses():
    for dtype in (jnp.float32, jnp.bfloat16):
        for name, function in ON_TWO_INPUTS.items():
            # 0.8 and the true root are one bf16.
            if (name, dtype) != ("gelu: another root", jnp.bfloat16):
                yield Program(f"{name}; {dtype.__name__}", function, [SHAPE, SHAPE], dtype=dtype)
    for name, function in ON_QUERIES_KEYS_AND_VALUES.items():
        yield Program(
            f"attention: {name}; float32", function, [(4, 4, 4, 4)] * 3, Counter(["softmax"])
        )
