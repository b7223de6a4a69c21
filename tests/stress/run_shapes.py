"""Runs dagmatch-opt on each hard shape, under a cap on time and memory.

usage: run_shapes.py DAGMATCH_OPT [--sanitized] [SHAPE...]

The caps are far above what the passes need. They catch quadratic and
exponential behaviour, not slowness.
"""

import os
import resource
import subprocess
import sys
import tempfile

import shapes

CPU_SECONDS = 60
MEMORY_BYTES = 2 << 30

LEGALIZE = "--legalize-hlo-to-tf"
SOME = range(1, 1000)
# A shape, a pass, and how often each text must stand in what it prints.
CASES = [
    (shapes.cast_chain, "--fold-casts", {"tensor.cast": 0}),
    (shapes.used_cast_chain, "--fold-casts", {'test.keep"(%arg0)': shapes.MANY // 2}),
    (shapes.convert_chain, LEGALIZE, {"stablehlo.": 0, "tf.FloorDiv": 1}),
    (shapes.use_cycles, LEGALIZE, {"test.keep": 1}),
    (shapes.use_cycles, "--fold-casts", {"test.keep": 1}),
    (shapes.use_cycles, "--raise-arith-idioms", {"arith.select": 1}),
    (shapes.doubling, LEGALIZE, {"tf.AddV2": 64}),
    (shapes.dead_doubling, LEGALIZE, {"stablehlo.": 0}),
    (shapes.many_operands, LEGALIZE, {"tf.ConcatV2": 1, "warning:": 1}),
    (shapes.huge_constant, LEGALIZE, {"tf.Const": 1, "tf.FloorDiv": 1}),
    (shapes.recursion, LEGALIZE, {"tf.Neg": 3, "call @": 5}),
    (shapes.exponential_calls, LEGALIZE, {"stablehlo.": 0, "warning:": 1}),
    (shapes.large_island, "--tf-break-up-islands", {"tf_executor.island": shapes.MANY}),
    (shapes.many_islands, "--tf-executor-to-functional", {"tf_executor.": 0}),
    (shapes.wide_loop, "--legalize-tf-while=prune", {"tfl.while": 1}),
    (shapes.sliced_rows, "--simplify-hlo", {"stablehlo.slice": 0}),
    (shapes.sliced_chain, "--simplify-hlo", {"test.keep": shapes.ROWS - 1}),
    (shapes.appended_rows, "--simplify-hlo", {"test.keep": shapes.ROWS}),
    (shapes.wide_tuple, "--simplify-hlo", {"stablehlo.": 0}),
    # Which of the 64 functions stay follows from the bound, but some must.
    (shapes.exponential_loops, "--legalize-tf-while=inline", {"is not inlined": SOME}),
]


def run(tool: str, option: str, text: str, sanitized: bool) -> tuple[int, str, str]:
    def cap() -> None:
        seconds = CPU_SECONDS * (5 if sanitized else 1)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        # A sanitizer reserves terabytes for its shadow memory.
        if not sanitized:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))

    command = [
        tool,
        option,
        "--mlir-disable-threading",
        "--mlir-elide-elementsattrs-if-larger=16",
        "--mlir-print-op-on-diagnostic=false",
    ]
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as output:
        source.write(text)
        source.seek(0)
        child = subprocess.Popen(
            command, stdin=source, stdout=output, stderr=output, preexec_fn=cap
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        cost = f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss >> 10} MB"
        return child.returncode, output.read(), cost


def fits(count: int, wanted: int | range) -> bool:
    return count in wanted if isinstance(wanted, range) else count == wanted


def main(tool: str, *arguments: str) -> bool:
    chosen = set(arguments) - {"--sanitized"}
    if unknown := chosen - {shape.__name__ for shape, _, _ in CASES}:
        sys.exit(f"no such shape: {', '.join(sorted(unknown))}")
    passed = True
    for shape, option, expected in CASES:
        if chosen and shape.__name__ not in chosen:
            continue
        status, output, cost = run(tool, option, shape(), "--sanitized" in arguments)
        found = {text: output.count(text) for text in expected}
        print(f"{shape.__name__} {option}: {cost}", flush=True)
        if status != 0 or not all(fits(found[text], expected[text]) for text in expected):
            print(f"FAILED with status {status}: wanted {expected}, found {found}")
            print(output[:2000])
            passed = False
    return passed


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
