"""Compares --simplify-arith with --canonicalize, and runs programs before and after it."""

import random
import re
import subprocess
from pathlib import Path

from arith_programs import SHAPES, TYPES, Program, in_shape, width

RUNS = 4
LOWERING = ["--convert-vector-to-scf", "--convert-scf-to-cf", "--convert-to-llvm"]


def op_counts(module: str) -> list[int]:
    return [function.count("arith.") for function in module.split("func.func")[1:]]


def inputs(run: int, kind: str, dice: random.Random) -> str:
    """Floats are finite and not zero, since the sign of a NaN is not specified."""
    if kind.startswith("f"):
        return ",".join(f"{dice.choice([-1, 1]) * dice.uniform(0.5, 9):.3f}" for _ in range(4))
    half = 2 ** (width(kind) - 1)
    edges = [0, -1, half - 1, -half]
    return ",".join(str(dice.choice(edges) if run == 0 else dice.randrange(-half, half)) for _ in range(4))


def caller(programs: list[Program], shape: str) -> str:
    dice, lines = random.Random(0), ["func.func @main() {"]
    types = ", ".join(f"<{kind}>" for kind in TYPES for _ in range(2))
    for run in range(RUNS):
        names = {f"%{kind}_{i}_{run}": kind for kind in TYPES for i in range(2)}
        lines += [f"{n} = arith.constant <{inputs(run, k, dice)}> : <{k}>" for n, k in names.items()]
        for number, program in enumerate(programs):
            kind, result = program.kind, f"%r{number}_{run}"
            lines.append(f"{result} = call @p{number}({', '.join(names)}) : ({types}) -> <{kind}>")
            if kind.startswith("f"):
                lines.append(f"{result}_ = arith.bitcast {result} : <{kind}> to <i{width(kind)}>")
                kind, result = f"i{width(kind)}", f"{result}_"
            lines.append(f"vector.print {result} : <{kind}>")
    return in_shape([*lines, "return", "}"], shape)


def output_of(command: list, text: str) -> str:
    return subprocess.check_output(command, input=text, text=True)


def values(module: str, main: str, tools: Path) -> list[str]:
    functions = re.sub(r"^module \{$|^\}\n*\Z", "", module, flags=re.M) if "module" in module else module
    lowered = output_of([tools / "mlir-opt", *LOWERING], functions + main)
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
            main = caller(programs, shape)
            expected, got = values(module, main, tools), values(ours, main, tools)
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
