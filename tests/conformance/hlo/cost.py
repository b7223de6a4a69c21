"""Runs under TensorFlow: times each model as a graph, by default and under exact=false."""

import pickle
import statistics
import sys
import time
from pathlib import Path

import tf_kernels
from judge import run_tool, tf
from program import unpack

PAIRS = 31
SECONDS = 0.03
run_eagerly = tf_kernels.run_op


def trace_op(op: tf_kernels.Op, operands: list, values: dict, functions: dict) -> list:
    def region(index: int):
        block = op.regions[index]
        return lambda *given: tf_kernels.run_block(block, given, dict(values), functions)

    if op.name == "tf.WhileRegion":
        return tf.while_loop(lambda *state: region(0)(*state)[0], region(1), operands)
    if op.name in ("tf.IfRegion", "tf.CaseRegion"):
        branches = list(map(region, range(len(op.regions))))
        is_if = op.name == "tf.IfRegion"
        chosen = tf.cond(operands[0], *branches) if is_if else tf.switch_case(operands[0], branches)
        return tf.nest.flatten(chosen)
    # A constant belongs to one graph.
    tf_kernels.constant.cache_clear()
    results = run_eagerly(op, operands, values, functions)
    for result, (shape, _) in zip(results, tf_kernels.result_types(op.text), strict=True):
        result.set_shape(shape)
    return results


def timer(text: str, inputs: list):
    """Gives a function that runs the graph for a while, and returns the time of one run."""
    graph = tf.function(lambda *given: tf_kernels.call(text, given), autograph=False)
    graph = graph.get_concrete_function(*inputs)
    graph(*inputs)

    def seconds() -> float:
        start, runs = time.perf_counter(), 0
        while (spent := time.perf_counter() - start) < SECONDS:
            graph(*inputs)
            runs += 1
        return spent / runs

    return seconds


def main(source: str, dagmatch_opt: str) -> None:
    tf_kernels.run_op = trace_op
    programs = pickle.loads(Path(source).read_bytes())
    flags = ["--mlir-print-op-generic", "--mlir-print-elementsattrs-with-hex-if-larger=-1"]
    exact, loose = (
        run_tool([dagmatch_opt, f"--legalize-hlo-to-tf={option}", *flags], [p[2] for p in programs])
        for option in ("exact=true", "exact=false")
    )
    print("| Model | Size | exact=false, ms | Cost of the default |\n|---|---|---:|---:|")
    for (size, name, _, packed), *texts in zip(programs, exact, loose, strict=True):
        if texts[0] == texts[1]:
            continue
        inputs = [tf.constant(unpack(each)) for each in packed]
        timers = [timer(text, inputs) for text in texts]
        pairs = [[seconds() for seconds in timers] for _ in range(PAIRS)]
        base = statistics.median(second for _, second in pairs)
        cost = statistics.median(first / second for first, second in pairs) - 1
        print(f"| {name} | {size} | {1000 * base:.2f} | {cost:+.0%} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
