"""Reads the units of a configured build again, without generating code."""

import argparse
import json
import os
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from join_tests import join

ROOT = Path(__file__).resolve().parents[1]


def compile_commands(build: Path) -> dict[str, list[str]]:
    """Maps each of our sources to its compiler and flags, without `-o` and `-c`."""
    commands = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if source.is_relative_to(ROOT) and not source.is_relative_to(build):
            words = shlex.split(entry["command"])
            commands[str(source.relative_to(ROOT))] = words[: words.index("-o")]
    return commands


def joined(commands: dict[str, list[str]], work: Path) -> dict[str, list[str]]:
    units = dict(commands)
    for unit, sources in join((ROOT / name for name in commands), work).items():
        flags = [units.pop(str(source.relative_to(ROOT))) for source in sources][0]
        units[str(unit)] = [*flags, "-iquote", str(sources[0].parent)]
    return units


def run(name: str, command: list[str]) -> bool:
    start = time.monotonic()
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    passed = result.returncode == 0
    verdict = "ok" if passed else "FAILED"
    output = "" if passed else result.stdout + result.stderr
    print(f"{verdict} {time.monotonic() - start:5.1f} s  {name}\n{output}", end="", flush=True)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=lambda path: Path(path).resolve())
    parser.add_argument("--tidy", metavar="PROGRAM", help="run this clang-tidy on each unit")
    parser.add_argument("--only", action="append", help="take only paths that start so")
    parser.add_argument("--skip", action="append", default=[], help="skip paths that start so")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()

    chosen = {
        name: command
        for name, command in compile_commands(options.build).items()
        if name.startswith(tuple(options.only or [""])) and not name.startswith((*options.skip,))
    }
    if not chosen:
        sys.exit("nothing to check")
    commands = joined(chosen, options.build / "joined")
    if options.tidy:
        # Given the database, clang-tidy would read a source once for each program.
        tidy = [options.tidy, "--quiet", f"--config-file={ROOT}/.clang-tidy"]
        jobs = {n: [*tidy, n, "--", *commands[n][1:]] for n in commands}
    else:
        jobs = {name: [*command, "-fsyntax-only", name] for name, command in commands.items()}
    # The joined units are the longest, so they start first.
    names = list(reversed(jobs))
    with ThreadPoolExecutor(options.jobs) as pool:
        return 0 if all(list(pool.map(lambda name: run(name, jobs[name]), names))) else 1


if __name__ == "__main__":
    sys.exit(main())
