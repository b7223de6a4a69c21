"""Checks that each faulty pattern here gets one short error that says what to do.

Every .cpp file in this folder is a case. It must compile as it is, and fail with
FAULT defined. Its comments say how:

    // message: text that the error must hold, after "dagmatch: "
    // names: text that the output must hold, such as the capture at fault
    ... // fault    (the output must mention a line of this statement)
"""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
MAX_LINES = 30
MAX_BYTES = 2048


def compile_unit(command):
    environment = {**os.environ, "LC_ALL": "C"}
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    return result.returncode == 0, result.stderr


def faulty_lines(lines):
    """The line numbers of the statement that holds the `// fault` comment."""
    (first,) = (i for i, line in enumerate(lines) if line.endswith("// fault"))
    last = first
    while not re.search(r"(;|[{}])\s*(//.*)?$|^#|^$|^//", lines[first - 1]):
        first -= 1
    while not re.search(r"[;}]\s*(//.*)?$", lines[last]):
        last += 1
    return range(first + 1, last + 2)


def complaints(case, output):
    source = case.read_text()
    (message,) = re.findall(r"^// message: (.+)", source, re.MULTILINE)
    errors = [line for line in output.splitlines() if re.search(r"\berror: ", line)]
    if len(errors) != 1:
        yield f"{len(errors)} errors, not one"
    if not any(message in error.partition("dagmatch: ")[2] for error in errors):
        yield f"no error says 'dagmatch: ... {message}'"
    for name in re.findall(r"^// names: (.+)", source, re.MULTILINE):
        # An echo of the user's own line does not count as naming the fault.
        if name not in re.sub(r"^ *\d* \|.*$", "", output, flags=re.MULTILINE):
            yield f"does not name {name}"
    if not any(f"{case.name}:{line}:" in output for line in faulty_lines(source.splitlines())):
        yield "does not mention the faulty line"
    if output.count("\n") > MAX_LINES or len(output.encode()) > MAX_BYTES:
        yield f"longer than {MAX_LINES} lines or {MAX_BYTES} bytes"


def check(command, case, verbose):
    compiles, output = compile_unit([*command, "-DFAULT", str(case.relative_to(ROOT))])
    found = ["the fault compiles"] if compiles else list(complaints(case, output))
    size = f"{output.count(chr(10))} lines, {len(output.encode())} bytes"
    report = f"{'FAILED' if found else 'ok'}: {case.name} ({size}) {'; '.join(found)}\n"
    print(report + (output[:6000] if found or verbose else ""), end="", flush=True)
    return not found


def check_twins(command, cases, work):
    """Compiles the corrected twins, as one unit to save time."""
    unit = work / "twins.cpp"
    # A header that a case includes must first be seen outside any namespace.
    headers = [line for c in cases for line in re.findall(r"^#include .*\n", c.read_text(), re.M)]
    twins = [f'namespace {c.stem} {{\n#include "{c}"\n}}\n' for c in cases]
    unit.write_text("".join(headers + twins))
    compiles, output = compile_unit([*command, str(unit)])
    print(f"{'ok' if compiles else 'FAILED'}: the corrected twins\n{output[:6000]}", end="")
    return compiles


def precompile(command, work):
    """Returns the flags with which a case skips the headers that all include."""
    work.mkdir(parents=True, exist_ok=True)
    header = work / "prelude.hpp"
    header.write_text((HERE / "prelude.hpp").read_text())
    is_clang = "clang" in subprocess.check_output([command[0], "--version"], text=True)
    flags = ["-fpch-instantiate-templates"] if is_clang else []
    output = f"{header}.{'pch' if is_clang else 'gch'}"
    compiles, errors = compile_unit([*command, *flags, "-xc++-header", str(header), "-o", output])
    if not compiles:
        sys.exit(errors)
    return ["-Winvalid-pch", "-include", os.path.relpath(header, ROOT)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", required=True)
    parser.add_argument("--include", nargs="*", default=[], help="third-party header folders")
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--only", default="", help="run the cases whose name holds this")
    parser.add_argument("--every", type=int, default=1, help="run one case in this many")
    parser.add_argument("--verbose", action="store_true", help="show every error")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()

    command = [options.compiler, "-std=c++20", "-Wall", "-Wextra", "-Werror", "-Iinclude"]
    command += ["-fno-exceptions", "-fno-rtti"]
    command += [f"-isystem{folder}" for folder in options.include if folder != "/usr/include"]
    cases = [case for case in sorted(HERE.glob("*.cpp")) if options.only in case.name]
    cases = cases[:: options.every]
    if not cases:
        sys.exit("no cases")
    work = options.work.resolve()
    command += [*precompile(command, work), "-fsyntax-only"]
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(lambda case: check(command, case, options.verbose), cases))
    return 0 if check_twins(command, cases, work) and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
