"""Judges the semantics of all that MLIR can lower by mlir-runner. Needs NumPy."""

import subprocess
import sys
from pathlib import Path

import numpy as np
from cases import Case, arith_cases, width
from lowered_cases import lowered_cases
from tables import Table, from_bits, report, tabulate

# TOSA's passes run only inside a function.
FROM_TOSA = "--pass-pipeline=builtin.module(func.func(tosa-to-linalg, tosa-to-arith))"
LOWERING = [
    "--one-shot-bufferize",
    "--convert-linalg-to-loops",
    "--convert-spirv-to-llvm",
    "--math-expand-ops=ops=clampf",
    "--convert-math-to-funcs",
    "--convert-scf-to-cf",
    "--convert-math-to-llvm=approximate-log1p=false",
    "--convert-math-to-libm",
    "--convert-arith-to-llvm",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
]

# MLIR cannot lower these two. The masks are those of llvm.is.fpclass in LLVM's LangRef.
CLASS_MASKS = {"math.isinf": 0b10_0000_0100, "math.isnormal": 0b01_0000_1000}


def computing(case: Case, values: list[str]) -> str:
    """Defines %r."""
    if case.op in CLASS_MASKS:
        mask = f"<{{bit = {CLASS_MASKS[case.op]} : i32}}>"
        return f'%r = "llvm.intr.is.fpclass"({values[0]}) {mask} : ({case.operands[0]}) -> i1'
    if case.wrap == "{}":
        return case.defining("%r", values)
    text = "".join(
        f"{value}_in = tensor.from_elements {value} : {case.wrap.format(element)}\n"
        for value, element in zip(values, case.operands, strict=True)
    )
    text += case.defining("%out", [f"{value}_in" for value in values])
    return f"{text}%r = tensor.extract %out[%zero] : {case.wrap.format(case.result)}"


def reinterpret(value: str, source: str, target: str) -> str:
    """Defines `value`_as: the same low bits in another type."""
    if source == target == "index":
        return f"{value}_as = arith.addi {value}, %zero : index\n"
    if "index" in (source, target):
        op = "index_cast"
    elif width(source) == width(target):
        op = "bitcast"
    else:
        op = "extui" if width(source) < width(target) else "trunci"
    return f"{value}_as = arith.{op} {value} : {source} to {target}\n"


def printing_function(name: str, table: Table) -> str:
    """A function that prints the bits of the op's result for each row."""
    rows, case = len(table.states), table.case
    globals_, body, values = "", "", []
    for i, (column, element) in enumerate(zip(table.inputs, case.operands, strict=True)):
        stored = "i8" if element == "i1" else element
        memref = f"memref<{rows}x{stored}>"
        data = f'dense<"0x{column.tobytes().hex()}">'
        globals_ += f"memref.global constant @{name}_{i} : {memref} = {data}\n"
        body += f"%m{i} = memref.get_global @{name}_{i} : {memref}\n"
        body += f"%x{i} = memref.load %m{i}[%row] : {memref}\n"
        body += reinterpret(f"%x{i}", stored, element)
        values.append(f"%x{i}_as")
    bits = f"i{width(case.result)}"
    return f"""{globals_}func.func @{name}() {{
        %zero = arith.constant 0 : index
        %one = arith.constant 1 : index
        %rows = arith.constant {rows} : index
        scf.for %row = %zero to %rows step %one {{
          {body} {computing(case, values)}
          {reinterpret("%r", case.result, bits)} {reinterpret("%r_as", bits, "i64")}
          func.call @printU64(%r_as_as) : (i64) -> ()
          func.call @printNewline() : () -> ()
        }}
        return
      }}\n"""


def run(tables: list[Table], tools: Path) -> list[np.ndarray]:
    names = [f"case{number}" for number in range(len(tables))]
    calls = "".join(f"call @{name}() : () -> ()\n" for name in names)
    text = (
        "func.func private @printU64(i64)\nfunc.func private @printNewline()\n"
        + "".join(map(printing_function, names, tables))
        + f"func.func @main() {{ {calls} return }}"
    )
    lowered = text.encode()
    for passes in ([FROM_TOSA], LOWERING):
        lowered = subprocess.check_output([tools / "mlir-opt", *passes], input=lowered)
    runtime = min(tools.resolve().parent.glob("lib/libmlir_c_runner_utils.*"))
    printed = subprocess.check_output(
        [
            tools / "mlir-runner",
            "--entry-point-result=void",
            f"--shared-libs={runtime}",
        ],
        input=lowered,
    )
    words = np.array([int(word) for word in printed.split()], np.uint64)
    ends = np.cumsum([len(table.states) for table in tables])
    parts = np.split(words, ends[:-1])
    return list(map(from_bits, parts, (table.case.result for table in tables)))


def comparable(table: Table) -> Table:
    table = table.specified()
    if table.case.op == "math.expm1":
        # The lowering is exp(x) - 1, which loses all digits near zero.
        return table.rows(~(abs(table.inputs[0]) < 0.5))
    if table.case.op in ("index.floordivs", "index.ceildivs"):
        # The lowering negates the dividend, and also divides its neighbour by -1, which may trap.
        return table.rows((table.inputs[0] != -(2**63)) & (table.inputs[1] != -1))
    return table


def main() -> bool:
    evaluator, work, tools = map(Path, sys.argv[1:])
    np.seterr(all="ignore")
    tables = list(map(comparable, tabulate(evaluator, [*arith_cases(), *lowered_cases()], work)))
    return report("mlir-runner", list(zip(tables, run(tables, tools), strict=True)))


if __name__ == "__main__":
    sys.exit(not main())
