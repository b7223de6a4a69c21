"""Each idiom as jax.nn, Flax, Haiku and people write it. `a` is the axis."""

import math

import jax
import jax.numpy as jnp
import numpy as np
from batch_norm import batch_norm
from jax import lax, nn


def kept(reduce, x, a):
    return reduce(x, a, keepdims=True)


def put_back(reduce, x, a):
    return jnp.expand_dims(reduce(x, a), a)


def softmax_by(spread, shift=lambda m: m):
    def softmax(x, a):
        e = jnp.exp(x - shift(spread(jnp.max, x, a)))
        return e / spread(jnp.sum, e, a)

    return softmax


def softmax_exp_twice(x, a):
    z = x - x.max(a, keepdims=True)
    return jnp.exp(z) / jnp.exp(z).sum(a, keepdims=True)


def softmax_in_one_line(x, a):
    return jnp.exp(x - kept(jnp.max, x, a)) / kept(jnp.sum, jnp.exp(x - kept(jnp.max, x, a)), a)


def softmax_by_reciprocal(x, a):
    e = jnp.exp(x - kept(jnp.max, x, a))
    return e * (1 / kept(jnp.sum, e, a))


def softmax_reshaped(x, a):
    shape = tuple(1 if i in np.atleast_1d(a) % x.ndim else n for i, n in enumerate(x.shape))
    e = jnp.exp(x - x.max(a).reshape(shape))
    return e / e.sum(a).reshape(shape)


def softmax_by_one_maximum(x, a):
    e = jnp.exp(x - x.max())
    return e / kept(jnp.sum, e, a)


SOFTMAX = {
    "jax.nn": nn.softmax,
    "keepdims": softmax_by(kept),
    "expand_dims": softmax_by(put_back),
    "stop_gradient": softmax_by(kept, lax.stop_gradient),
    "exp twice": softmax_exp_twice,
    "one line": softmax_in_one_line,
    "reciprocal": softmax_by_reciprocal,
    "reshape": softmax_reshaped,
    "unshifted": lambda x, a: jnp.exp(x) / kept(jnp.sum, jnp.exp(x), a),
    "of logsumexp": lambda x, a: jnp.exp(x - kept(nn.logsumexp, x, a)),
    "of log_softmax": lambda x, a: jnp.exp(nn.log_softmax(x, a)),
    "upcast": lambda x, a: nn.softmax(x.astype(jnp.float32), a).astype(x.dtype),
    "temperature twice": lambda x, a: softmax_in_one_line(x * 0.5, a),
    "where": lambda x, a: nn.softmax(x, a, where=x != 0.25),
    "maximum of all": softmax_by_one_maximum,
}


def log_softmax_by(spread):
    def log_softmax(x, a):
        z = x - spread(jnp.max, x, a)
        return z - jnp.log(spread(jnp.sum, jnp.exp(z), a))

    return log_softmax


def log_softmax_adding_back(x, a):
    top = kept(jnp.max, x, a)
    return x - (top + jnp.log(kept(jnp.sum, jnp.exp(x - top), a)))


LOG_SOFTMAX = {
    "jax.nn": nn.log_softmax,
    "keepdims": log_softmax_by(kept),
    "expand_dims": log_softmax_by(put_back),
    "logsumexp": lambda x, a: x - kept(nn.logsumexp, x, a),
    "logsumexp, expand_dims": lambda x, a: x - put_back(nn.logsumexp, x, a),
    "maximum added back": log_softmax_adding_back,
    "unshifted": lambda x, a: x - jnp.log(kept(jnp.sum, jnp.exp(x), a)),
    "of softmax": lambda x, a: jnp.log(nn.softmax(x, a)),
    "where": lambda x, a: nn.log_softmax(x, a, where=x != 0.25),
}

ROOT = math.sqrt(2 / math.pi)
erf = jax.scipy.special.erf


def erf_by_handbook(x):
    """Formula 7.1.26 of Abramowitz and Stegun, in f32."""
    wide = x.astype(jnp.float32)
    t = 1 / (1 + 0.3275911 * jnp.abs(wide))
    terms = 0.0
    for c in 1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592:
        terms = (terms + c) * t
    return (jnp.sign(wide) * (1 - terms * jnp.exp(-wide * wide))).astype(x.dtype)


GELU = {
    "jax.nn": nn.gelu,
    "jax.nn, exact": lambda x: nn.gelu(x, approximate=False),
    "GPT-2": lambda x: 0.5 * x * (1 + jnp.tanh(ROOT * (x + 0.044715 * x**3))),
    "computed root": lambda x: (
        0.5 * x * (1 + jnp.tanh(jnp.sqrt(2 / jnp.pi) * (x + 0.044715 * x**3)))
    ),
    "power": lambda x: 0.5 * x * (1.0 + jnp.tanh(ROOT * (x + 0.044715 * jnp.power(x, 3.0)))),
    "three factors": lambda x: x * 0.5 * (1 + jnp.tanh(0.7978845608 * (x + 0.044715 * x * x * x))),
    "fast": lambda x: 0.5 * x * (1.0 + jnp.tanh(x * 0.7978845608 * (1.0 + 0.044715 * x * x))),
    "halved last": lambda x: x * (1 + jnp.tanh(ROOT * (x + 0.044715 * x**3))) / 2,
    "erf": lambda x: 0.5 * x * (1 + erf(x / math.sqrt(2))),
    "erf, computed root": lambda x: x * 0.5 * (1.0 + erf(x / jnp.sqrt(2.0))),
    "erf, halved last": lambda x: x * (lax.erf(x * 0.7071067811865476) + 1) / 2,
    "upcast": lambda x: nn.gelu(x.astype(jnp.float32)).astype(x.dtype),
    "of a product": lambda x: nn.gelu(2 * x, approximate=False),
    "PyTorch": lambda x: (erf(x * lax.rsqrt(jnp.full_like(x, 2))) + 1) * (x * 0.5),
    "times one": lambda x: x * 0.5 * (1 + erf(x * 0.5**0.5) * 1),
    "multiplied out": lambda x: 0.5 * x + 0.5 * x * erf(x / math.sqrt(2)),
    "ndtr": lambda x: x * jax.scipy.special.ndtr(x.astype(jnp.float32)).astype(x.dtype),
    "handbook": lambda x: 0.5 * x * (1 + erf_by_handbook(x / math.sqrt(2))),
    "sigmoid": lambda x: x * nn.sigmoid(2 * ROOT * x * (1 + 0.044715 * x * x)),
}

SILU = {
    "jax.nn": nn.silu,
    "sigmoid": lambda x: x * nn.sigmoid(x),
    "sigmoid first": lambda x: nn.sigmoid(x) * x,
    "quotient": lambda x: x / (1 + jnp.exp(-x)),
    "reciprocal": lambda x: x * (1 / (jnp.exp(-x) + 1)),
    "gated": lambda x: nn.silu(x) * jnp.sin(x),
    "tanh": lambda x: x * (0.5 * jnp.tanh(0.5 * x) + 0.5),
}


def variance_about_mean(x, a):
    return kept(jnp.mean, (x - kept(jnp.mean, x, a)) ** 2, a)


def variance_by_moments(x, a):
    return kept(jnp.mean, x * x, a) - kept(jnp.mean, x, a) ** 2


def layer_norm_by(variance, finish):
    return lambda x, a, g, b: finish(x - kept(jnp.mean, x, a), variance(x, a) + 1e-5, g, b)


def flax_layer_norm(x, a, g, b):
    wide = x.astype(jnp.float32)
    mean = wide.mean(a)
    variance = jnp.maximum(0.0, lax.square(wide).mean(a) - lax.square(mean))
    factor = lax.rsqrt(jnp.expand_dims(variance, a) + 1e-6) * g
    return ((x - jnp.expand_dims(mean, a)) * factor + b).astype(x.dtype)


def layer_norm_by_sums(x, a, g, b):
    count = math.prod(x.shape[i] for i in np.atleast_1d(a))
    d = x - kept(jnp.sum, x, a) / count
    return d * (kept(jnp.sum, d * d, a) * (1 / count) + 1e-5) ** -0.5 * g + b


def layer_norm_by_batch_norm(x, a, g, b):
    """As PyTorch/XLA writes it, for the last axes."""
    size = math.prod(x.shape[i] for i in np.atleast_1d(a))
    return batch_norm(x.reshape(1, -1, size)).reshape(x.shape) * g + b


def multiplied_out(variance, shift):
    def norm(x, a, g, b):
        factor = lax.rsqrt(variance(x, a) + 1e-3) * g
        return x * factor + shift(kept(jnp.mean, x, a), factor, b)

    return norm


def given_epsilon(b):
    return jnp.abs(b.ravel()[0]) / 8


def jnp_var(x, a):
    return kept(jnp.var, x, a)


LAYER_NORM = {
    "jax.nn": lambda x, a, g, b: nn.standardize(x, a),
    "Flax": flax_layer_norm,
    "Haiku": layer_norm_by(jnp_var, lambda d, v, g, b: g * lax.rsqrt(v) * d + b),
    "jnp.var": layer_norm_by(jnp_var, lambda d, v, g, b: d / jnp.sqrt(v) * g + b),
    "scale first": layer_norm_by(jnp_var, lambda d, v, g, b: g * d / jnp.sqrt(v) + b),
    "about the mean": layer_norm_by(
        variance_about_mean, lambda d, v, g, b: b + g * (d * lax.rsqrt(v))
    ),
    "moments": layer_norm_by(variance_by_moments, lambda d, v, g, b: d * (1 / jnp.sqrt(v)) * g + b),
    "no bias": layer_norm_by(variance_about_mean, lambda d, v, g, b: d / jnp.sqrt(v) * g),
    "no scale": layer_norm_by(variance_by_moments, lambda d, v, g, b: d * lax.rsqrt(v) + b),
    "bare": layer_norm_by(jnp_var, lambda d, v, g, b: d / jnp.sqrt(v)),
    "sums": layer_norm_by_sums,
    "jnp.std": lambda x, a, g, b: (x - kept(jnp.mean, x, a)) / kept(jnp.std, x, a),
    "TensorFlow": multiplied_out(variance_about_mean, lambda m, f, b: b - m * f),
    "Keras": multiplied_out(jnp_var, lambda m, f, b: -m * f + b),
    "epsilon given": lambda x, a, g, b: nn.standardize(x, a, epsilon=given_epsilon(b)) * g,
}


def llama_rms_norm(x, a, g, b):
    wide = x.astype(jnp.float32)
    return g * (wide * lax.rsqrt(kept(jnp.mean, wide**2, a) + 1e-6)).astype(x.dtype)


def flax_rms_norm(x, a, g, b):
    square = lax.square(x.astype(jnp.float32)).mean(a)
    return (x * (lax.rsqrt(jnp.expand_dims(square, a) + 1e-6) * g)).astype(x.dtype)


RMS_NORM = {
    "Llama": llama_rms_norm,
    "Flax": flax_rms_norm,
    "Gemma": lambda x, a, g, b: x * lax.rsqrt(kept(jnp.mean, jnp.square(x), a) + 1e-6) * (1 + g),
    "division": lambda x, a, g, b: x / jnp.sqrt(kept(jnp.mean, x * x, a) + 1e-5) * g,
    "reciprocal": lambda x, a, g, b: (
        x * jnp.reciprocal(jnp.sqrt(put_back(jnp.mean, x**2, a) + 1e-6))
    ),
    "bias": lambda x, a, g, b: g * x * lax.rsqrt(kept(jnp.mean, x * x, a) + 1e-5) + b,
    "no epsilon": lambda x, a, g, b: x / jnp.sqrt(kept(jnp.mean, x * x, a)),
    "epsilon given": lambda x, a, g, b: (
        x * lax.rsqrt(kept(jnp.mean, x * x, a) + given_epsilon(b)) * g
    ),
}


def scores(q, k):
    return jnp.einsum("bqhd,bkhd->bhqk", q, k)


def weigh(s, v, softmax=nn.softmax):
    return jnp.einsum("bhqk,bkhd->bqhd", softmax(s, -1), v)


def causal(q, k):
    return jnp.tril(jnp.ones((q.shape[1], k.shape[1]), bool))


def by_matmul(q, k, v, bias):
    q, k, v = (t.transpose(0, 2, 1, 3) for t in (q, k, v))
    return nn.softmax(q @ k.swapaxes(-1, -2) / jnp.sqrt(q.shape[-1])) @ v


def flax_attention(q, k, v, bias):
    s = scores(q / jnp.sqrt(q.shape[-1]).astype(q.dtype), k) + bias
    return weigh(jnp.where(causal(q, k), s, jnp.finfo(q.dtype).min), v)


def keys_first(q, k, v, bias):
    weights = nn.softmax(jnp.einsum("bkhd,bqhd->bkqh", k, q) * 0.5, 1)
    return jnp.einsum("bkhd,bkqh->bqhd", v, weights)


def one_head(q, k, v):
    return nn.softmax(q @ k.T / math.sqrt(q.shape[-1])) @ v


def in_f32(s, a):
    return nn.softmax(s.astype(jnp.float32), a).astype(s.dtype)


def by_bmm(adjust, softmax=nn.softmax, factor=None):
    """As PyTorch exports it: batch and heads are merged for both products."""

    def attend(q, k, v, bias):
        b, t, h, d = q.shape
        q, k, v = q.transpose(0, 2, 1, 3), k.transpose(0, 2, 3, 1), v.transpose(0, 2, 1, 3)
        if factor:
            q, k = q * factor, k * factor
        q, k, v = (each.reshape(b * h, *each.shape[2:]) for each in (q, k, v))
        s = adjust((q @ k).reshape(b, h, t, -1), bias)
        return softmax(s).reshape(b * h, t, -1) @ v

    return attend


def safe_softmax(s):
    empty = ~kept(jnp.any, ~(s == -jnp.inf), -1)
    return jnp.where(empty, 0, nn.softmax(s))


def shared_heads(q, k, v, bias):
    """As Gemma has it: the softmax is over all heads, and each product over groups."""
    b, t, h, d = q.shape
    q = jnp.concatenate([q, -q], 2).reshape(b, t, h, 2, d)
    s = jnp.einsum("btkgd,bskd->btkgs", q, k).reshape(b, t, 2 * h, -1)
    w = nn.softmax(jnp.where(causal(q, k)[:, None], s, -1e30))
    return jnp.einsum("btkgs,bskd->btkgd", w.reshape(b, t, h, 2, -1), v)


def rows_of_groups(q, k, v, bias):
    """The heads that share a key are rows of one product."""
    b, t, h, d = q.shape
    q = jnp.concatenate([q, -q], 2).transpose(0, 2, 1, 3).reshape(b, h, 2 * t, d)
    s = (q @ k.transpose(0, 2, 3, 1)).reshape(b, 2 * h, t, -1) / 2
    return nn.softmax(s).reshape(b, h, 2 * t, -1) @ v.transpose(0, 2, 1, 3)


def zero_where(condition):
    def attend(q, k, v, bias):
        keep = bias[:1] > 0
        s = jnp.where(keep, scores(q, k), -1e4)
        return weigh(s, v, lambda s, a: jnp.where(condition(keep), nn.softmax(s, a), 0))

    return attend


def head_mask(s, a):
    return jnp.einsum("bhqk,h->bhqk", nn.softmax(s, a), jnp.ones((2, 3), int)[0]).astype(s.dtype)


# Queries, keys and values are (batch, position, head, depth). The bias is (head, query, key).
ATTENTION = {
    "jax.nn": lambda q, k, v, bias: nn.dot_product_attention(q, k, v),
    "jax.nn, causal": lambda q, k, v, bias: nn.dot_product_attention(q, k, v, is_causal=True),
    "jax.nn, bias": lambda q, k, v, bias: nn.dot_product_attention(q, k, v, bias),
    "jax.nn, grouped": lambda q, k, v, bias: nn.dot_product_attention(q, k[:, :, :1], v[:, :, :1]),
    "Flax": flax_attention,
    "matmul": by_matmul,
    "einsum": lambda q, k, v, bias: weigh(scores(q, k) * q.shape[-1] ** -0.5, v),
    "unscaled": lambda q, k, v, bias: weigh(scores(q, k) + bias, v),
    "minus infinity": lambda q, k, v, bias: weigh(
        jnp.where(causal(q, k), scores(q, k) / 2, -jnp.inf), v
    ),
    "true to hide": lambda q, k, v, bias: weigh(
        jnp.where(~causal(q, k), -1e4, scores(q, k) / 2), v
    ),
    "own softmax": lambda q, k, v, bias: weigh(scores(q, k) / 2, v, softmax_exp_twice),
    "softmax in f32": lambda q, k, v, bias: weigh(scores(q, k) / 2, v, in_f32),
    "keys first": keys_first,
    "one query": lambda q, k, v, bias: weigh(scores(q[:, :1], k) / 2, v),
    "vmap over heads": lambda q, k, v, bias: jax.vmap(jax.vmap(one_head, 1, 1))(q, k, v),
    "jax.nn, two groups": lambda q, k, v, bias: nn.dot_product_attention(
        jnp.concatenate([q, -q], 2), k, v, is_causal=True
    ),
    "repeated heads": lambda q, k, v, bias: weigh(
        scores(jnp.concatenate([q, -q], 2), k.repeat(2, 2)), v.repeat(2, 2)
    ),
    "mask, then scale": lambda q, k, v, bias: weigh(
        jnp.where(causal(q, k), scores(q, k), -1e20) / 2, v
    ),
    "bias, then scale": lambda q, k, v, bias: weigh((scores(q, k) + bias) / 2, v),
    "mask, then bias": lambda q, k, v, bias: weigh(
        jnp.where(causal(q, k), scores(q, k) / 2, -1e4) + bias, v
    ),
    "bias taken off": lambda q, k, v, bias: weigh(scores(q, k) / 2 - bias, v),
    "safe softmax, maximum": lambda q, k, v, bias: weigh(
        scores(q, k) + bias,
        v,
        lambda s, a: jnp.where(kept(jnp.max, s, a) > -jnp.inf, nn.softmax(s, a), 0),
    ),
    "two biases": lambda q, k, v, bias: weigh(scores(q, k) / 2 + bias + jnp.sin(bias[0]), v),
    "softmax with where": lambda q, k, v, bias: weigh(
        scores(q, k) / 2, v, lambda s, a: nn.softmax(s, a, where=bias > 0)
    ),
    "safe softmax": lambda q, k, v, bias: weigh(
        scores(q, k) + bias, v, lambda s, a: safe_softmax(s)
    ),
    "safe softmax, all": lambda q, k, v, bias: weigh(
        scores(q, k) + bias,
        v,
        lambda s, a: jnp.where(kept(jnp.all, jnp.isneginf(s), a), 0, nn.softmax(s, a)),
    ),
    "zero if masked": zero_where(lambda keep: keep),
    "zero if all masked": zero_where(lambda keep: kept(jnp.any, keep, -1)),
    "mask of heads": lambda q, k, v, bias: weigh(scores(q, k), v, head_mask),
    "merged": by_bmm(lambda s, bias: s / 2 + bias),
    "merged, PyTorch": by_bmm(lambda s, bias: s + bias, safe_softmax, 0.5**0.5),
    "merged, BART": by_bmm(lambda s, bias: (s + bias).reshape(-1, *s.shape[2:])),
    "shared heads": shared_heads,
    "groups in rows": rows_of_groups,
}
