"""Runs under JAX or TensorFlow: each text and the bytecode after it must be one module."""

import sys
from pathlib import Path


def by_jax(data: bytes) -> str:
    from jax._src.interpreters import mlir
    from jax._src.lib.mlir import ir

    with mlir.make_ir_context():
        return str(ir.Module.parse(data))


def by_tensorflow(data: bytes) -> str:
    from tensorflow.python.pywrap_mlir import ExperimentalRunPassPipeline

    return ExperimentalRunPassPipeline(data, b"", False)


reader, *names = sys.argv[1:]
read = by_jax if reader == "jax" else by_tensorflow
modules = [read(Path(name).read_bytes()) for name in names]
sys.exit("text and bytecode differ" if modules[::2] != modules[1::2] else 0)
