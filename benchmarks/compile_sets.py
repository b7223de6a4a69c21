"""Compiles sets of random rules as dagmatch and as DRR, and measures both.

Each rule has three arith ops on the left and two on the right. As in compile_cost.py, the two
units that are compared share one core.
"""

import itertools
import os
import random
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compile_cost import COMPILERS, flags_for, run_together
from matchers import Results

FLAGGED = ["AddIOp", "SubIOp", "MulIOp", "ShLIOp"]
OPS = [*FLAGGED, "AndIOp", "OrIOp", "XOrIOp", "MaxSIOp", "MinSIOp", "MaxUIOp", "MinUIOp", "RemSIOp"]
MODES = {"O2": ["-O2", "-DNDEBUG"], "O0": ["-O0", "-g"]}
BUILDS = [(1, "O2"), (30, "O2"), (300, "O2"), (300, "O0")]

OURS = """#include <dagmatch/dagmatch.hpp>
#include <mlir/Dialect/Arith/IR/Arith.h>
using namespace mlir::arith;
using namespace dagmatch;
constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto z = var<"z">;
constexpr auto all = rules(%s);
void populate(mlir::RewritePatternSet &set) { all.in().populate(set); }
"""
TABLE = """include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"
def NoFlags : NativeCodeCall<"::mlir::arith::IntegerOverflowFlagsAttr()">;
"""
DRR = """#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/IR/PatternMatch.h>
using namespace mlir;
namespace {
#include "drr.inc"
}
void populate(RewritePatternSet &set) { populateWithGenerated(set); }
"""


def dag(op: str, left: str, right: str, flags: str) -> str:
    return f"(Arith_{op} {left}, {right}{', ' + flags if op in FLAGGED else ''})"


def write(build: Path, count: int) -> Path:
    """Returns the folder that has dagmatch.cpp and drr.cpp."""
    dice = random.Random(count)
    ours, table = [], []
    triples = dice.sample(list(itertools.product(OPS, repeat=3)), count)
    for i, (root, left, right) in enumerate(triples):
        outer, inner = dice.choices(OPS, k=2)
        ours.append(
            f'rule<"r{i}">(m_Op<{root}>(m_Op<{left}>(x, y), m_Op<{right}>(x, z), m_InOrder), '
            f"b_Op<{outer}>(x, b_Op<{inner}>(y, z)))"
        )
        source = dag(root, dag(left, "$x", "$y", "$_"), dag(right, "$x", "$z", "$_"), "$_")
        result = dag(outer, "$x", dag(inner, "$y", "$z", "(NoFlags)"), "(NoFlags)")
        table.append(f"def R{i} : Pat<{source}, {result}>;")
    folder = build / f"sets/{count}"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "dagmatch.cpp").write_text(OURS % ",\n".join(ours))
    (folder / "drr.cpp").write_text(DRR)
    (folder / "drr.td").write_text(TABLE + "\n".join(table))
    tblgen = Path((build / "llvm-bin.txt").read_text().strip()) / "mlir-tblgen"
    includes = [f"-I{path}" for path in (build / "system-includes.txt").read_text().splitlines()]
    command = [str(tblgen), "-gen-rewriters", *includes, "drr.td", "-o", "drr.inc"]
    subprocess.run(command, cwd=folder, check=True)
    return folder


def measure_compiler(build: Path, folders: dict[int, Path], name: str, core: int) -> Results:
    results: Results = {}
    for count, mode in BUILDS:
        objects = {unit: folders[count] / f"{unit}.{name}.o" for unit in ("drr", "dagmatch")}
        compiler = [COMPILERS[name], *flags_for(build), *MODES[mode], "-c"]
        commands = [
            [*compiler, str(folders[count] / f"{unit}.cpp"), "-o", str(output)]
            for unit, output in objects.items()
        ]
        for unit, (seconds, _) in zip(objects, run_together(commands, core), strict=True):
            stem = f"{name}/{count}_{mode}_{unit}"
            results[f"sets/{stem}"] = {"seconds": round(seconds, 2)}
            results[f"objects/{stem}"] = {"bytes": objects[unit].stat().st_size}
    return results


def measure(build: Path) -> Results:
    folders = {count: write(build, count) for count in dict(BUILDS)}
    cores = sorted(os.sched_getaffinity(0))
    with ThreadPoolExecutor(len(cores)) as pool:
        parts = [
            pool.submit(measure_compiler, build, folders, name, cores[i % len(cores)])
            for i, name in enumerate(COMPILERS)
        ]
    return {key: row for part in parts for key, row in part.result().items()}
