"""Measures what each unit in compile/ costs to compile at -O2."""

import os
import subprocess
import sys
from pathlib import Path

from matchers import HERE, Results

COMPILERS = {"gcc": "g++", "clang": "clang++-22"}
# A unit is not compiled again once it has taken this many seconds in all.
BUDGET = 45


def run_measured(command: list[str]) -> tuple[float, float]:
    """Returns the CPU seconds and the peak MiB of the command and its children."""
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def measure(build: Path, repeat: int, units: str) -> Results:
    flags = ["-std=c++20", "-O2", "-DNDEBUG", "-fno-exceptions", "-fno-rtti"]
    flags += [f"-I{HERE}", f"-I{HERE.parent}/include"]
    folders = (build / "system-includes.txt").read_text().splitlines()
    flags += [f"-isystem{folder}" for folder in folders if folder != "/usr/include"]
    output = str(build / "unit.o")
    results: Results = {}
    spent: dict[str, float] = {}
    # The units take turns, so that a busy spell on the machine slows all alike.
    for _ in range(repeat):
        for source in sorted(HERE.glob(f"compile/{units}*.cpp")):
            for name, compiler in COMPILERS.items():
                key = f"compile/{name}/{source.stem}"
                if spent.get(key, 0) > BUDGET:
                    continue
                seconds, memory = run_measured([compiler, *flags, "-c", str(source), "-o", output])
                spent[key] = spent.get(key, 0) + seconds
                code = subprocess.check_output(["size", output], text=True).splitlines()[1]
                results[key] = {
                    "seconds": round(min(seconds, results.get(key, {}).get("seconds", seconds)), 2),
                    "MiB": round(memory),
                    "code_KiB": round(int(code.split()[0]) / 1024, 1),
                }
    return results
