"""Seeded random inputs, and the values at the edges of each type."""

import ml_dtypes
import numpy as np
from program import BOOL, COMPLEX, DTYPES, FLOAT, INTEGER, SIGNED, sizes

RANDOM = np.random.default_rng(0)


def width(element: str) -> int:
    return np.dtype(DTYPES[element]).itemsize * 8


def random(element: str, shape, scale: float = 4) -> np.ndarray:
    shape, dtype = sizes(shape), DTYPES[element]
    if element in BOOL:
        return np.asarray(RANDOM.random(shape) < 0.5)
    if element in INTEGER:
        limits = np.iinfo(dtype)
        return np.asarray(RANDOM.integers(limits.min, limits.max, shape, dtype, True))
    values = RANDOM.normal(0, scale, shape)
    if element in COMPLEX:
        values = values + 1j * RANDOM.normal(0, scale, shape)
    return np.asarray(values).astype(dtype)


def edges(element: str) -> np.ndarray:
    dtype = DTYPES[element]
    if element in BOOL:
        return np.array([False, True])
    if element in INTEGER:
        limits, bits = np.iinfo(dtype), width(element)
        values = [0, 1, 2, 3, 5, 7, bits - 1, bits, bits + 1, limits.max - 1, limits.max]
        if element in SIGNED:
            return np.array([*values, -1, -2, -3, -7, limits.min + 1, limits.min], dtype)
        return np.array([*values, limits.max // 2, limits.max // 2 + 1], dtype)
    if element in COMPLEX:
        parts = [0.0, -0.0, 1.0, -2.5, np.inf, np.nan]
        return np.array([complex(re, im) for re in parts for im in parts], dtype)
    limits = ml_dtypes.finfo(dtype)
    below_half = 0.5 - float(limits.epsneg) / 2
    last_odd = 1 / float(limits.eps) + 1
    values = [0, 0.1, 0.3, below_half, 0.5, 1, 1.5, 2, 2.5, 7, last_odd, np.inf]
    values += [float(limits.tiny), float(limits.max)]
    return np.array([*values, *(-float(v) for v in values), np.nan]).astype(dtype)


def crossed(element: str, arity: int) -> list:
    """Every combination of edge values, then random ones."""
    grids = np.meshgrid(*[edges(element)] * arity)
    return [np.concatenate([grid.ravel(), random(element, [67])]) for grid in grids]


def pick(options):
    return options[RANDOM.integers(len(options))]


def between(low: int, high: int, count: int | None = None):
    """One integer from `low` to `high`, or a list of `count`."""
    return RANDOM.integers(low, high + 1, count).tolist()


def chance(probability: float) -> bool:
    return bool(RANDOM.random() < probability)


def shuffled(values) -> list:
    values = list(values)
    return [values[i] for i in RANDOM.permutation(len(values))]


def whole(element: str, shape, limit: int = 3) -> np.ndarray:
    """Small whole numbers. They tie often, and their sums are exact in any order."""
    if element in BOOL or (element in INTEGER and chance(0.3)):
        return random(element, shape)
    values = RANDOM.integers(-limit, limit + 1, sizes(shape))
    if element in COMPLEX:
        values = values + 1j * RANDOM.integers(-limit, limit + 1, sizes(shape))
    return np.asarray(values).astype(DTYPES[element])


def with_edges(element: str, shape) -> np.ndarray:
    """Values that tie often, and for floats also NaN, infinities and both zeros."""
    values = whole(element, shape)
    if element in COMPLEX:
        return values
    rare = RANDOM.choice(edges(element), values.shape)
    if element in FLOAT:
        special = np.array([np.nan, np.inf, -np.inf, -np.inf, 0.0, -0.0]).astype(values.dtype)
        rare = np.where(
            RANDOM.random(values.shape) < 0.7, RANDOM.choice(special, values.shape), rare
        )
    return np.where(RANDOM.random(values.shape) < 0.3, rare, values).astype(values.dtype)


def identity(op: str, element: str):
    """The value that changes nothing under `op`."""
    if op in ("add", "or", "xor", "subtract"):
        return 0
    if op == "multiply" or element in BOOL:
        return int(op != "maximum")
    if element in FLOAT + COMPLEX:
        return -np.inf if op == "maximum" else np.inf
    limits = np.iinfo(DTYPES[element])
    return {"maximum": limits.min, "minimum": limits.max, "and": limits.max | limits.min}[op]
