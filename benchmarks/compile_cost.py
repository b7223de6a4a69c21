"""Measures what each unit in compile/ costs to compile at -O2.

A shared machine changes speed by a third from one minute to the next. So the units that
are compared are compiled at the same time on one core, where all meet the same spells.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean

from matchers import HERE, Results

COMPILERS = {"gcc": "g++", "clang": "clang++-22"}
# It has no peer, and would outlast the others.
ALONE = "pack"


def run_together(commands: list[list[str]], core: int) -> list[tuple[float, float]]:
    """Returns the CPU seconds and the peak MiB of each command and its children."""
    pinned = [["taskset", "--cpu-list", str(core), *command] for command in commands]
    started = [os.posix_spawnp("taskset", command, os.environ) for command in pinned]
    costs = []
    for command, process in zip(commands, started, strict=True):
        _, status, usage = os.wait4(process, 0)
        if status != 0:
            sys.exit(f"failed: {' '.join(command)}")
        costs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return costs


def flags_for(build: Path) -> list[str]:
    flags = ["-std=c++20", "-fno-exceptions", "-fno-rtti", f"-I{HERE}", f"-I{HERE.parent}/include"]
    folders = (build / "system-includes.txt").read_text().splitlines()
    return flags + [f"-isystem{folder}" for folder in folders if folder != "/usr/include"]


def measure_compiler(build: Path, repeat: int, units: str, name: str, core: int) -> Results:
    flags = [*flags_for(build), "-O2", "-DNDEBUG"]
    sources = sorted(HERE.glob(f"compile/{units}*.cpp"))
    results: Results = {}
    for group in [s for s in sources if s.stem != ALONE], [s for s in sources if s.stem == ALONE]:
        outputs = [str(build / f"{source.stem}.{name}.o") for source in group]
        commands = [
            [COMPILERS[name], *flags, "-c", str(source), "-o", output]
            for source, output in zip(group, outputs, strict=True)
        ]
        rounds = [run_together(commands, core) for _ in range(repeat)]
        for source, output, *costs in zip(group, outputs, *rounds, strict=True):
            code = subprocess.check_output(["size", output], text=True).splitlines()[1]
            results[f"compile/{name}/{source.stem}"] = {
                "seconds": round(mean(seconds for seconds, _ in costs), 2),
                "MiB": round(max(memory for _, memory in costs)),
                "code_KiB": round(int(code.split()[0]) / 1024, 1),
            }
    return results


def measure(build: Path, repeat: int, units: str) -> Results:
    cores = sorted(os.sched_getaffinity(0))
    with ThreadPoolExecutor(len(cores)) as pool:
        parts = [
            pool.submit(measure_compiler, build, repeat, units, name, cores[i % len(cores)])
            for i, name in enumerate(COMPILERS)
        ]
    return {key: row for part in parts for key, row in part.result().items()}
