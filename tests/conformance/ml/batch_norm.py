"""`stablehlo.batch_norm_training`, which PyTorch's exporters write and JAX does not."""

import jax.numpy as jnp
from jax.extend.core import Primitive
from jax.interpreters import mlir
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo


def lower(_, x, scale, offset):
    epsilon = ir.FloatAttr.get_f32(1e-5)
    return [stablehlo.BatchNormTrainingOp(x, scale, offset, epsilon, mlir.i64_attr(1)).output]


PRIMITIVE = Primitive("batch_norm")
PRIMITIVE.def_abstract_eval(lambda x, scale, offset: x)
mlir.register_lowering(PRIMITIVE, lower)


def batch_norm(x):
    """Standardizes each `x[:, i]`."""
    return PRIMITIVE.bind(x, jnp.ones(x.shape[1], x.dtype), jnp.zeros(x.shape[1], x.dtype))
