"""Each idiom with sharding constraints inside, for two devices."""

import re
from collections import Counter

import jax
import jax.extend
import jax.numpy as jnp
import numpy as np
from formulas import ROOT, kept, scores, weigh
from jax import lax, nn
from jax.sharding import Mesh, NamedSharding, PartitionSpec
from spellings import Program

MESH = Mesh(jax.devices(), ("d",))
WHOLE = NamedSharding(MESH, PartitionSpec())


def split(x):
    return lax.with_sharding_constraint(x, NamedSharding(MESH, PartitionSpec("d")))


def softmax(x, c):
    e = c(jnp.exp(c(x - c(kept(jnp.max, x, -1)))))
    return e / c(kept(jnp.sum, c(e), -1))


def layer_norm(x, c):
    wide = c(x.astype(jnp.float32))
    d = c(wide - c(kept(jnp.mean, c(wide), -1)))
    return (d * c(lax.rsqrt(kept(jnp.mean, c(d * d), -1) + 1e-5))).astype(x.dtype)


FORMULAS = {
    "softmax": softmax,
    "gelu": lambda x, c: 0.5 * c(x) * c(1 + jnp.tanh(c(ROOT * (c(x) + 0.044715 * x**3)))),
    "silu": lambda x, c: c(x) * c(nn.sigmoid(x)),
    "layer_norm": layer_norm,
    "rms_norm": lambda x, c: c(x) * lax.rsqrt(c(kept(jnp.mean, c(x * x), -1)) + 1e-6),
    "attention": lambda x, c: weigh(c(c(scores(x, -x)) / 2), x * x, lambda s, a: c(softmax(s, c))),
}


def sharded():
    """One constraint at each place in turn, and then one at all of them."""
    for idiom, formula in FORMULAS.items():
        places = []
        formula(jnp.ones((4, 3, 2, 8)), lambda x, places=places: places.append(x) or x)
        for chosen in [*range(len(places)), None]:

            def function(x, formula=formula, chosen=chosen):
                count = iter(range(99))
                return formula(x, lambda y: split(y) if chosen in (next(count), None) else y)

            for form in "Shardy", "GSPMD":
                dtype = jnp.bfloat16 if idiom == "layer_norm" else jnp.float32
                name = f"{idiom}; {form} at {chosen}"
                yield Program(name, function, [(4, 3, 2, 8)], Counter([idiom]), dtype, devices=2)


def shardings_in(text: str) -> int:
    return len(re.findall(r'sdy\.sharding_constraint|"Sharding"', text))


def run_sharded(text: str, inputs: list) -> list:
    """The arguments and results are whole on each device."""
    options = jax.extend.backend.get_compile_options(1, 2, device_assignment=[[0, 1]])
    options.executable_build_options.use_spmd_partitioning = True
    options.executable_build_options.use_shardy_partitioner = "sdy." in text
    executable = jax.extend.backend.get_backend().compile_and_load(text, jax.devices(), options)
    whole = [jax.device_put(each, WHOLE) for each in inputs]
    results = executable.execute_sharded(whole).disassemble_into_single_device_arrays()
    return [np.asarray(part).astype(np.float64) for parts in results for part in parts]
