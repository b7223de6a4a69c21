"""Runs under JAX: XLA must give the same bits for each program of identities.mlir, simplified."""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "hlo"))

import jax  # noqa: E402
from expect import run_on_xla  # noqa: E402
from inputs import edges, random  # noqa: E402
from jax._src.interpreters import mlir  # noqa: E402
from jaxlib.mlir import ir  # noqa: E402

# XLA runs no op of the shape dialect. tests/lit/ has these.
NOT_RUN = {"dynamic-broadcast-to-itself", "shape-of-reshape"}


def inputs_of(text: str) -> list:
    """Random arrays. Floats begin with -0.0, 0.0, an infinity and a NaN."""
    arrays = []
    for sizes, element in re.findall(
        r"%\w+: tensor<((?:\d+x)*)(\w+|complex<\w+>)>", text.split("{")[0]
    ):
        array = random(element, sizes.split("x")[:-1])
        if array.dtype.kind == "f" and array.size >= 8:
            array.flat[:4] = edges(element)[[14, 0, 11, -1]]
        arrays.append(array)
    return arrays


def verified(text: str) -> ir.Module:
    module = ir.Module.parse(text)
    module.operation.verify()
    return module


def results(text: str, inputs: list) -> list:
    return run_on_xla(str(mlir.refine_polymorphic_shapes(verified(text))), inputs)


def simplify(tool: str, text: str) -> tuple[str, dict[str, int]]:
    generic = verified(text).operation.get_asm(print_generic_op_form=True)
    command = [tool, "--simplify-hlo", "--mlir-pass-statistics"]
    done = subprocess.run(command, input=generic, text=True, capture_output=True, check=True)
    hits = re.findall(r"\(S\) +(\d+) ([\w-]+)", done.stderr)
    return done.stdout, {rule: int(count) for count, rule in hits}


def main(tool: str) -> bool:
    jax.config.update("jax_enable_x64", True)
    cases = (HERE / "identities.mlir").read_text().split("\n\n")[1:]
    faults, fired, known = [], set(), set()
    for case in cases:
        stated, text = case.split("\n", 1)
        wanted = set(stated.split(":")[1].split())
        with mlir.make_ir_context():
            simplified, hits = simplify(tool, text)
            known |= set(hits)
            found = {rule for rule, count in hits.items() if count}
            fired |= found
            if found != wanted:
                faults.append(f"{stated}: {sorted(found)} fired")
            inputs = inputs_of(text)
            if results(simplified, inputs) != results(text, inputs):
                faults.append(f"{stated}: XLA gives other results for\n{simplified}")
    faults += [f"{rule} has no program" for rule in sorted(known - fired - NOT_RUN)]
    for fault in faults:
        print("FAULT", fault)
    print(f"{len(faults)} faults in {len(cases)} HLO programs, in which {len(fired)} rules fire.")
    return not faults


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
