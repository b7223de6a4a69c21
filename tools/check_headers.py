"""Checks that each header of the library compiles alone, with a clang build's flags.

To save parsing MLIR once a header, a few widely used headers are precompiled. A
header gets only one that it includes anyway, so no missing include is hidden.
"""

import argparse
import functools
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from check_units import ROOT, compile_commands, run

INCLUDE = ROOT / "include"

# The largest comes first.
ANCHORS = [
    "dagmatch/graphs.hpp",
    "dagmatch/rules/hlo_to_tf/divisions.hpp",
    "dagmatch/rules/hlo_to_tf/op_reader.hpp",
    "dagmatch/dagmatch.hpp",
    "dagmatch/detail/dispatch/apply.hpp",
    "dagmatch/detail/replace/op_draft.hpp",
    "dagmatch/detail/match/execute.hpp",
    "dagmatch/pattern/pattern.hpp",
    "dagmatch/check/semantics.hpp",
    "mlir/IR/PatternMatch.h",
    "mlir/IR/Operation.h",
    "mlir/IR/BuiltinTypes.h",
]


@functools.cache
def reached_from(header: str) -> frozenset[str]:
    """The header, and all that the library's own headers include on the way."""
    path = INCLUDE / header
    text = path.read_text(encoding="utf-8") if path.is_file() else ""
    direct = re.findall(r'^#include [<"](.+)[>"]', text, re.MULTILINE)
    return frozenset([header]).union(*map(reached_from, direct))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=lambda path: Path(path).resolve())
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--quick", action="store_true", help="skip the headers in detail/")
    options = parser.parse_args()

    compiler, *words = compile_commands(options.build)["tools/dagmatch-opt/main.cpp"]
    command = [compiler, *(word for word in words if word.startswith(("-I", "-std", "-W")))]
    command += [f"-isystem{after}" for word, after in zip(words, words[1:]) if word == "-isystem"]
    work = options.build / "headers"

    def unit(header: str) -> str:
        source = work / f"{header}.cpp"
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(f"#include <{header}>\n")
        return str(source)

    def precompile(anchor: str) -> bool:
        flags = ["-fpch-instantiate-templates", "-xc++-header", "-o", f"{work / anchor}.pch"]
        return run(anchor, [*command, *flags, unit(anchor)])

    def check(header: str) -> bool:
        anchor = next((anchor for anchor in ANCHORS if anchor in reached_from(header)), None)
        flags = ["-include-pch", f"{work / anchor}.pch"] if anchor else []
        return run(header, [*command, *flags, "-fsyntax-only", unit(header)])

    headers = {str(path.relative_to(INCLUDE)) for path in INCLUDE.rglob("*.hpp")}
    if options.quick:
        headers = {header for header in headers if not header.startswith("dagmatch/detail/")}
    with ThreadPoolExecutor(options.jobs) as pool:
        passed = all(list(pool.map(precompile, ANCHORS)))
        return 0 if passed and all(list(pool.map(check, sorted(headers - {*ANCHORS})))) else 1


if __name__ == "__main__":
    sys.exit(main())
