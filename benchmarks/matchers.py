"""Measures a family of matchers: time by Google Benchmark, instructions by callgrind."""

import json
import re
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent

# Results by name, as in results["round/hit/drr"]["instructions"].
Results = dict[str, dict[str, float]]

# Families in which the IR changes, or could.
REWRITING = ["rewrite", "index", "complex", "identities", "constants", "constants_plain", "enums"]


def program_of(family: str) -> str:
    if family in REWRITING:
        return "bench-rewrite"
    has_its_own = family.startswith(("dispatch", "model", "facts"))
    return f"bench-{family}" if has_its_own else "bench-idioms"


def command(build: Path, family: str) -> list[str]:
    generated = program_of(family) != "bench-idioms"
    folder = build / "benchmarks/generated" if generated else HERE / "idioms/inputs"
    file = folder / f"{family.removesuffix('_plain')}.mlir"
    if family == "model":
        file = HERE.parent / "examples/jax/transformer.mlir"
    if family == "facts":
        file = HERE / "facts/input.mlir"
    return [str(build / "bin" / program_of(family)), family, str(file)]


def count_instructions(build: Path, family: str) -> Results:
    """Leaves each profile in <build>/callgrind, for callgrind_annotate."""
    folder = build / "callgrind" / family
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    valgrind = ["valgrind", "-q", "--tool=callgrind", "--instr-atstart=no", "--dump-instr=yes"]
    valgrind.append(f"--callgrind-out-file={folder}/out")
    subprocess.run([*valgrind, *command(build, family)], check=True, stdout=subprocess.DEVNULL)
    results = {}
    for dump in sorted(folder.glob("out.*"), key=lambda path: int(path.suffix[1:])):
        text = dump.read_text()
        ((name, matches),) = re.findall(r"Client Request: (\S+) (\d+)", text)
        (total,) = re.findall(r"^totals: (\d+)", text, re.MULTILINE)
        results[name] = {"instructions": round(int(total) / int(matches), 1)}
        dump.rename(folder / ".".join(name.split("/")[1:]))
    return results


def add_times(build: Path, family: str, results: Results) -> None:
    """The least of many short runs in a shuffled order, so each contender meets a quiet spell."""
    options = ["--benchmark_format=json", "--benchmark_min_time=0.02", "--benchmark_repetitions=25"]
    options.append("--benchmark_enable_random_interleaving=true")
    report = json.loads(subprocess.check_output([*command(build, family), *options]))
    for run in report["benchmarks"]:
        if run["run_type"] == "iteration":
            row = results[run["run_name"]]
            row["ns"] = round(min(run["cpu_time"], row.get("ns", run["cpu_time"])), 1)


def add_rewriting_times(build: Path, repeat: int, results: Results) -> None:
    """The least of some runs of the twelve peepholes, on a function larger than the cache."""
    program = [*command(build, "rewrite")[:-1], str(build / "benchmarks/generated/large.mlir")]
    for _ in range(repeat):
        for line in subprocess.check_output(program, text=True).splitlines():
            name, time = line.split()
            results[name]["ns"] = min(float(time), results[name].get("ns", float(time)))
