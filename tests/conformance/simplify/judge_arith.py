"""Compares --simplify-arith with --canonicalize, and runs programs before and after it."""

import random
import re
import subprocess
from pathlib import Path

from arith_programs import SHAPES, TYPES, Program, in_shape, width

RUNS = 16
LOWERING = ["--convert-vector-to-scf", "--convert-scf-to-cf", "--convert-to-llvm"]


def op_counts(module: str) -> list[int]:
    return [function.count("arith.") for function in module.split("func.func")[1:]]


def inputs(run: int, kind: str, dice: random.Random) -> str:
    """Floats are finite and not zero, since the sign of a NaN is not specified."""
    if kind.startswith("f"):
        return ",".join(f"{dice.choice([-1, 1]) * dice.uniform(0.5, 9):.3f}" for _ in range(4))
    half = 2 ** (width(kind) - 1)
    edges = [0, -1, half - 1, -half]
    return ",".join(
        str(dice.choice(edges) if run == 0 else dice.randrange(-half, half)) for _ in range(4)
    )


def caller(programs: list[Program], shape: str) -> str:
    """A `main` that prints the bits of each program's result, on several inputs."""
    dice, lines, calls = random.Random(0), [], []
    kinds = {f"%{kind}_{i}": kind for kind in TYPES for i in range(2)}
    types, names = ", ".join(f"<{kind}>" for kind in kinds.values()), ", ".join(kinds)
    lines.append(f"func.func @all({', '.join(f'{n}: <{k}>' for n, k in kinds.items())}) {{")
    for number, program in enumerate(programs):
        kind = program.kind
        bits = f"i{width(kind)}" if kind.startswith("f") else kind
        lines.append(f"%r{number} = call @p{number}({names}) : ({types}) -> <{kind}>")
        if bits != kind:
            lines.append(f"%b{number} = arith.bitcast %r{number} : <{kind}> to <{bits}>")
        lines.append(
            f"call @print_{bits}(%{'r' if bits == kind else 'b'}{number}) : (<{bits}>) -> ()"
        )
    lines.append("return }")
    for kind in TYPES:
        lines.append(
            f"func.func @print_{kind}(%x: <{kind}>) {{ vector.print %x : <{kind}> return }}"
        )
    for run in range(RUNS):
        calls += [
            f"{n}_{run} = arith.constant <{inputs(run, k, dice)}> : <{k}>" for n, k in kinds.items()
        ]
        calls.append(f"call @all({', '.join(f'{n}_{run}' for n in kinds)}) : ({types}) -> ()")
    return in_shape([*lines, "func.func @main() {", *calls, "return }"], shape)


def output_of(command: list, text: str) -> str:
    return subprocess.check_output(command, input=text, text=True)


def values(module: str, main: str, tools: Path) -> list[str]:
    whole = module.rstrip().removesuffix("}") + main + "}"
    lowered = output_of([tools / "mlir-opt", *LOWERING], whole)
    runtime = min(tools.resolve().parent.glob("lib/libmlir_c_runner_utils.*"))
    runner = [tools / "mlir-runner", "--entry-point-result=void", f"--shared-libs={runtime}"]
    return output_of(runner, lowered).splitlines()


def judge(tool: Path, tools: Path, count: int, work: Path) -> bool:
    programs = [Program(seed) for seed in range(count)]
    faults, left = [], {}
    print("| Shape | Ops | After `--canonicalize` | After `--simplify-arith` | Results compared |")
    print("|---|---:|---:|---:|---:|")
    for shape in SHAPES:
        module = "".join(p.text(f"p{number}", shape) for number, p in enumerate(programs))
        ours = output_of([tool, "--simplify-arith"], module)
        theirs = op_counts(output_of([tools / "mlir-opt", "--canonicalize"], module))
        (work / f"{shape}.mlir").write_text(module)
        left[shape] = op_counts(ours)
        bounds = [theirs] + [left["scalar"]] * (shape != "dense")
        for number, (found, *limits) in enumerate(zip(left[shape], *bounds, strict=True)):
            if found > min(limits):
                faults.append(f"{shape} p{number}: {found} ops, against {limits}")
        if op_counts(output_of([tool, "--simplify-arith"], ours)) != left[shape]:
            faults.append(f"{shape}: a second run changes more")
        expected = []
        if shape != "tensor":
            # An overflow under a flag is poison, and then any value is right. The prover
            # judges the flags.
            plain, main = re.sub("overflow<.*?>", "", module), caller(programs, shape)
            expected = values(f"module {{{plain}}}", main, tools)
            got = values(output_of([tool, "--simplify-arith"], plain), main, tools)
            if len(expected) != RUNS * count:
                faults.append(f"{shape}: {len(expected)} results were printed")
            for line, (right, given) in enumerate(zip(expected, got, strict=True)):
                if right != given:
                    faults.append(f"{shape} p{line % count}: {given}, not {right}")
        totals = [sum(op_counts(module)), sum(theirs), sum(left[shape]), len(expected)]
        print(f"| {shape} | {' | '.join(f'{total:,}' for total in totals)} |")
    for fault in faults:
        print("FAULT", fault)
    print(f"\n{len(faults)} faults in {count} arith programs. They are in {work}.\n", flush=True)
    return not faults
