"""Runs under JAX. A raised program must give XLA's values for the original, and each
decomposition those of the definition that its composite names."""

import dataclasses
import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "hlo"))
sys.path.append(str(Path(__file__).parents[1]))
os.environ |= {
    "XLA_FLAGS": "--xla_force_host_platform_device_count=2",
    "TF_CPP_MIN_LOG_LEVEL": "2",
}

import definitions  # noqa: E402
import jax  # noqa: E402
import jax.numpy as jnp  # noqa: E402
import numpy as np  # noqa: E402
from expect import compile_on_xla  # noqa: E402
from jax._src.export import _export  # noqa: E402
from jax._src.interpreters import mlir  # noqa: E402
from jaxlib.mlir import ir, passmanager  # noqa: E402
from jaxlib.mlir.dialects import stablehlo  # noqa: E402
from near_misses import near_misses  # noqa: E402
from orders import faults_in_hlo_orders  # noqa: E402
from sharded import WHOLE, run_sharded, sharded, shardings_in  # noqa: E402
from spellings import Program, shared_operands, spellings, transformer  # noqa: E402

RANDOM = np.random.default_rng(0)
TYPES = {"f32": jnp.float32, "f16": jnp.float16, "bf16": jnp.bfloat16, "i1": np.bool_}
SEPARATOR = "\n// -----\n"
# Of each formula's settings, so many are also run, in turn. With --all, each is.
RUN_EVERY = 7
SAMPLED = "spellings", "shared operands", "sharded"


def arguments_of(program: Program) -> list:
    (batch,) = jax.export.symbolic_shape("b")
    shapes = [(batch, *s[1:]) if i < program.symbolic else s for i, s in enumerate(program.shapes)]
    return [jax.ShapeDtypeStruct(shape, program.dtype) for shape in shapes]


def exported(program: Program) -> jax.export.Exported:
    return jax.export.export(jax.jit(program.function, keep_unused=True))(*arguments_of(program))


def with_composites_called(text: str) -> ir.Module:
    module = ir.Module.parse(text)
    steps = "builtin.module(func.func(stablehlo-legalize-composite-to-call))"
    passmanager.PassManager.parse(steps).run(module.operation)
    return module


def lowered(program: Program) -> str:
    jax.config.update("jax_use_shardy_partitioner", "GSPMD" not in program.name)
    if program.is_exported:
        text = str(with_composites_called(exported(program).mlir_module()))
    elif program.symbolic:
        text = exported(program).mlir_module()
    else:
        whole = {"in_shardings": WHOLE, "out_shardings": WHOLE} if program.devices > 1 else {}
        function = jax.jit(program.function, keep_unused=True, **whole)
        text = function.lower(*arguments_of(program)).as_text()
    return ir.Module.parse(text).operation.get_asm(print_generic_op_form=True)


def called(program: Program, text: str, inputs: list) -> str:
    """A program that calls `text` in place of the exported one. JAX refines no shape in a
    decomposition, so each composite becomes a call first."""
    stored = _export._module_to_bytecode(with_composites_called(text))
    call = dataclasses.replace(exported(program), mlir_module_serialized=stored).call
    caller = jax.jit(call, keep_unused=True).lower(*inputs).as_text()
    return str(mlir.refine_polymorphic_shapes(ir.Module.parse(caller)))


def run(text: str, inputs: list, devices: int = 1) -> list:
    ir.Module.parse(text).operation.verify()
    if devices > 1:
        return run_sharded(text, inputs)
    executable = compile_on_xla(text, fusion_emitters=False)
    results = executable.execute([jax.device_put(each) for each in inputs])
    return [np.asarray(each).astype(np.float64) for each in results]


def random_array(shape, dtype):
    values = RANDOM.standard_normal(shape)
    # A scalar is an epsilon.
    values = values if shape else np.abs(values)
    return values > -1 if dtype is np.bool_ else np.asarray(values, dtype)


def hide_a_row(inputs: list, attributes: dict) -> None:
    """The last input is the mask or the bias of an attention, and ends with the keys."""
    if attributes.get("zero_if_masked"):
        inputs[-1][..., 0, :] = "drop_axes" in attributes
    if attributes.get("zero_if_infinite"):
        inputs[-1][..., 0, :] = -np.inf


def agree(found, wanted, dtypes) -> bool:
    """To the rounding of the narrowest type."""
    tolerance = 16 * max(float(jnp.finfo(t).eps) for t in dtypes if t is not np.bool_)
    return all(
        np.allclose(
            np.ravel(a), np.ravel(b), tolerance, tolerance * np.abs(b[np.isfinite(b)]).max()
        )
        for a, b in zip(found, wanted, strict=False)
    )


def composites(module: ir.Module) -> list:
    found = []

    def visit(op):
        if op.name == "stablehlo.composite":
            found.append(op)
        return ir.WalkResult.ADVANCE

    module.operation.walk(visit)
    return found


def python_value(attribute):
    if isinstance(attribute, ir.DenseIntElementsAttr):
        return tuple(attribute)
    return attribute.value


def is_what_it_claims(module: ir.Module, op) -> bool:
    function = ir.SymbolTable(module.operation)[op.attributes["decomposition"].value]
    text = re.sub(r"func.func private @\S+?\(", "func.func @main(", str(function), count=1)
    dtypes = [TYPES[str(value.type.element_type)] for value in op.operands]
    inputs = [random_array(v.type.shape, t) for v, t in zip(op.operands, dtypes, strict=True)]
    stated = (
        op.attributes["composite_attributes"] if "composite_attributes" in op.attributes else []
    )
    attributes = {each.name: python_value(each.attr) for each in stated}
    hide_a_row(inputs, attributes)
    definition = getattr(definitions, op.attributes["name"].value.removeprefix("dagmatch."))
    wanted = definition(
        *[x if x.dtype == bool else x.astype(np.float64) for x in inputs], **attributes
    )
    used = [TYPES[name] for name in set(re.findall(r"x(b?f\d+)>", text))]
    return agree(run(text, inputs), wanted if isinstance(wanted, tuple) else [wanted], used)


def fault_in_values(program: Program, before: str, after: str) -> str | None:
    inputs = [random_array(shape, program.dtype) for shape in program.shapes]
    if program.symbolic:
        before, after = (called(program, text, inputs) for text in (before, after))
    pairs = zip(*(run(text, inputs, program.devices) for text in (after, before)), strict=True)
    if not all(np.array_equal(a, b, equal_nan=True) for a, b in pairs):
        return "XLA gives other values"
    if program.devices > 1:
        return None if shardings_in(after) == shardings_in(before) else "a sharding is lost"
    module = ir.Module.parse(after)
    if not program.symbolic and not all(is_what_it_claims(module, op) for op in composites(module)):
        return "a decomposition is not what its composite says"
    return None


def main(tool: str, work: str, *options: str) -> bool:
    groups = {
        "spellings": [*spellings()],
        "near misses": [*near_misses()],
        "shared operands": [*shared_operands()],
        "transformers": [*transformer()],
        "sharded": [*sharded()],
    }
    passed, corpus = True, []
    for group, programs in groups.items():
        texts = [lowered(program) for program in programs]
        corpus += [(program.name, text) for program, text in zip(programs, texts, strict=True)]
        source = Path(work) / f"{group.replace(' ', '-')}.mlir"
        source.write_text(
            SEPARATOR.join(f"// {p.name}\n{t}" for p, t in zip(programs, texts, strict=True))
        )
        command = [
            tool,
            "--raise-ml-idioms",
            "--split-input-file",
            "--mlir-print-op-generic",
            source,
        ]
        outputs = subprocess.run(
            command, text=True, stdout=subprocess.PIPE, check=True
        ).stdout.split(SEPARATOR)
        right = ran = 0
        for index, (program, before, after) in enumerate(
            zip(programs, texts, outputs, strict=True)
        ):
            found = Counter(re.findall(r'\bname = "dagmatch\.(\w+)"', after))
            fault = None if found == program.idioms else f"raised {dict(found)}"
            if (
                not fault
                and found
                and ("--all" in options or group not in SAMPLED or index % RUN_EVERY == 0)
            ):
                fault = fault_in_values(program, before, after)
                ran += 1
            if fault:
                print(f"FAULT {program.name}: {fault}")
                passed = False
            right += not fault
        formulas = len({program.name.split(";")[0] for program in programs})
        print(
            f"{group}: {right} of {len(programs)} right, from {formulas} formulas; {ran} run on XLA"
        )
    faults = faults_in_hlo_orders(tool, corpus, "--all" in options)
    for fault in faults:
        print("FAULT", fault)
    return passed and not faults


if __name__ == "__main__":
    stablehlo.register_stablehlo_passes()
    with mlir.make_ir_context(), ir.Location.unknown():
        sys.exit(not main(*sys.argv[1:]))
