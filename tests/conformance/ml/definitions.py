"""What each composite claims to be, by its name and attributes, in NumPy."""

import math

import numpy as np


def spread(value, axes, rank):
    """Lays the dimensions of `value` that are not 1 along `axes`."""
    value = value.reshape([n for n in value.shape if n != 1])
    value = value.transpose(np.argsort(axes))
    return np.expand_dims(value, [i for i in range(rank) if i not in axes])


def softmax(x, mask=True, *, axes):
    e = np.where(mask, np.exp(x - np.where(mask, x, -np.inf).max(axes, keepdims=True)), 0)
    return np.where(mask, e / e.sum(axes, keepdims=True), 0)


def log_softmax(x, mask=True, *, axes):
    with np.errstate(divide="ignore"):
        return np.log(softmax(x, mask, axes=axes))


def gelu(x, *, approximate):
    if approximate:
        return x / 2 * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3)))
    return x / 2 * (1 + np.vectorize(math.erf)(x / math.sqrt(2)))


def silu(x):
    return x / (1 + np.exp(-x))


def rms_norm(x, *parameters, axes, has_scale, has_bias, epsilon=None):
    if epsilon is None:
        *parameters, epsilon = parameters
    assert len(parameters) == has_scale + has_bias
    x = x / np.sqrt((x * x).mean(axes, keepdims=True) + epsilon)
    scale = spread(parameters[0], axes, x.ndim) if has_scale else 1
    return x * scale + (spread(parameters[-1], axes, x.ndim) if has_bias else 0)


def layer_norm(x, *parameters, axes, **attributes):
    mean = x.mean(axes, keepdims=True)
    return rms_norm(x - mean, *parameters, axes=axes, **attributes), mean


def attention(q, k, v, *more, rank, axes, scale, shape=None, **given):
    more = list(more)

    def unmerged(value, name):
        """With one dimension for each axis that it lists."""
        if shape is None:
            return np.squeeze(value)
        return value.reshape([shape[a] if a < rank else -1 for a in given[name]])

    def place(name):
        listed = [order.index(a) for a in given[name]]
        return spread(unmerged(more.pop(0), name), listed, len(order))

    query_axes, key_axes = given["query_axes"], given["key_axes"]
    order = sorted({a for a in query_axes + key_axes if a < rank})
    over = tuple(order.index(a) for a in axes)
    q, k = unmerged(q, "query_axes"), unmerged(k, "key_axes")
    scores = np.einsum(q, query_axes, k, key_axes, order) * scale
    biases = [place(name) for name in ("bias_axes", "second_bias_axes") if name in given]
    late = biases.pop() if given.get("bias_after_mask") else 0
    if biases:
        scores = scores + biases[0] * given.get("bias_scale", 1) + sum(biases[1:])
    keep = np.ones(scores.shape, bool)
    if "keep_axes" in given:
        keep &= place("keep_axes")
    if "drop_axes" in given:
        keep &= ~place("drop_axes")
    scores = np.where(keep, scores, given.get("mask_value", -1e9)) + late
    with np.errstate(invalid="ignore"):
        weights = softmax(scores, axes=over)
    if given.get("zero_if_masked"):
        weights = np.where(keep.any(over, keepdims=True), weights, 0)
    if given.get("zero_if_infinite"):
        weights = np.where((scores == -np.inf).all(over, keepdims=True), 0, weights)
    v = unmerged(v, "value_axes")
    return np.einsum(weights, order, v, given["value_axes"], given["result_axes"])
