"""The while and executor passes beside TensorFlow's. Runs in TensorFlow's Python."""

from __future__ import annotations

import itertools
import re
import sys
from collections import Counter
from pathlib import Path

import programs
from generic_ir import CONTROL, fingerprint, functions, parse
from ordering import Schedule, number_ops
from random_graphs import graph_of
from report import Report, run_opt
from tensorflow.python import pywrap_mlir
from tensorflow.python.framework import errors, op_def_registry

ROOT = Path(__file__).parents[3]
SEEDS = range(40)
LIFT = "func.func(tf-executor-to-functional-conversion)"
ONE_ISLAND = LIFT + ",func.func(tf-functional-to-executor-conversion)"
WHILE = "tfl-legalize-tf-while"


class Refused(Exception):
    """TensorFlow's parser, verifier or pass did not accept a module."""


def run_tf(text: str, *pipeline: str) -> str:
    """Runs TensorFlow's passes and returns the result in generic form.

    Its API prints custom syntax only, but the error for a function pass that is
    scheduled on a module quotes the module in generic form.
    """
    passes = ",".join([*pipeline, "tf-executor-to-functional-conversion"])
    try:
        pywrap_mlir.experimental_run_pass_pipeline(text, passes, False)
    except errors.OpError as error:
        if "trying to schedule a pass on an unsupported operation" in error.message:
            return error.message[error.message.index('"builtin.module"(') :]
        raise Refused(error.message.splitlines()[0]) from None
    raise AssertionError("TensorFlow no longer quotes the module")


def hide_tfl(text: str) -> str:
    """TensorFlow parses no tfl op. It takes unknown tf ops, and leaves them be."""
    text = re.sub(r"<\{(is_stateless = \w+)\}> (?=\(\{)", "", text)
    return text.replace('"tfl.', '"tf.Lite_')


def only_fetches_more(ours: str, theirs: str) -> bool:
    """Whether ours differs only in fetching nodes that nothing uses in theirs.

    TensorFlow takes a replica to be used when a later replicate has it as an
    operand, even if that replicate's body ignores it. Its effects are then lost.
    """
    mine, peer = parse(ours), parse(theirs)
    uses = Counter(value.owner for op in mine.walk() for value in op.operands)
    for fetch in (op for op in mine.walk() if op.name == "tf_executor.fetch"):
        operands = fetch.operands
        spare = [v for v in operands if v.type == CONTROL and uses[v.owner] == 1]
        for count in range(1, len(spare) + 1):
            for dropped in itertools.combinations(spare, count):
                fetch.operands = [value for value in operands if value not in dropped]
                if fingerprint(mine) == fingerprint(peer):
                    return True
        fetch.operands = operands
    return False


class Suite:
    def __init__(self, opt: Path, work: Path) -> None:
        self.opt = opt
        self.report = Report(work)

    def ours(self, check: str, case: str, text: str) -> str | None:
        """Our result, if there is one and TensorFlow's verifier accepts it."""
        result = run_opt(self.opt, text, check)
        try:
            if result.returncode:
                raise Refused(f"dagmatch-opt failed: {result.stderr[:300]}")
            run_tf(hide_tfl(result.stdout))
        except Refused as error:
            self.report.fault(check, case, str(error), input=text, ours=result.stdout)
            return None
        return result.stdout

    def compare(self, check: str, case: str, text: str, *peer: str, fold: bool = False) -> None:
        """With `fold`, TensorFlow folds both results, with the loops hidden from it."""
        if (ours := self.ours(check, case, text)) is None:
            return
        theirs = run_tf(text, *peer)
        if fold:
            ours, theirs = (run_tf(hide_tfl(t), "canonicalize") for t in (ours, theirs))
        digests = [fingerprint(parse(t)) for t in (ours, theirs)]
        if digests[0] != digests[1] and only_fetches_more(ours, theirs):
            self.report.count(check, "also running a node that TensorFlow's drops")
        elif digests[0] != digests[1]:
            self.report.fault(check, case, "results differ", input=text, ours=ours, theirs=theirs)
        elif digests[0] == fingerprint(parse(text)):
            self.report.fault(check, case, "neither pass did anything", input=text)
        else:
            self.report.count(check, "same")

    def loops(self, case: str, graph: str) -> None:
        text = run_tf(graph, LIFT)
        self.compare("--legalize-tf-while", case, text, WHILE)
        self.compare("--legalize-tf-while", case + "_in_island", graph, WHILE)
        self.compare("--legalize-tf-while=inline", case, text, WHILE, "inline{default-pipeline=}")
        self.compare("--legalize-tf-while=prune", case, text, WHILE, "inline", fold=True)

    def break_up(self, case: str, text: str) -> None:
        """TensorFlow tells resources apart and we cannot, so we may order more."""
        check, text = "--tf-break-up-islands", number_ops(text)
        if (ours := self.ours(check, case, text)) is None:
            return
        theirs = run_tf(text, "tf-executor-break-up-islands")
        peer_functions, verdict = functions(parse(theirs)), "same order"
        for name, function in functions(parse(ours)).items():
            mine, peer = Schedule(function), Schedule(peer_functions[name])
            if not mine.one_op_each or mine.data_flow != peer.data_flow:
                reason = f"the islands of {name} differ"
            elif lost := peer.waits - mine.waits:
                reason = f"op {min(lost)[0]} no longer waits for op {min(lost)[1]}"
            else:
                verdict = verdict if mine.waits == peer.waits else "stricter order"
                continue
            self.report.fault(check, case, reason, input=text, ours=ours, theirs=theirs)
            return
        self.report.count(check, verdict)

    def both_refuse(self, case: str, text: str) -> None:
        check = "--tf-executor-to-functional"
        result = run_opt(self.opt, text, check)
        try:
            run_tf(text, LIFT)
        except Refused:
            if result.returncode == 1 and "V1 control flow" in result.stderr:
                self.report.count(check, "refused by both")
                return
        self.report.fault(check, case, "both should refuse it", input=text, ours=result.stdout)

    def pure_ops(self) -> None:
        check = "ops that we take to be pure"
        source = (ROOT / "include/dagmatch/rules/tf/purity.hpp").read_text()
        names = re.findall(r'"(\w+)"', source.split("statelessOps[] = {")[1].split("}")[0])
        for name in names:
            definition = op_def_registry.get(name)
            if definition is None or definition.is_stateful:
                self.report.fault(check, name, "not a stateless op of TensorFlow")
            else:
                self.report.count(check, "stateless")

    def run(self) -> int:
        sample = (ROOT / "tests/lit/Inputs/tf-2.19-while-graph.mlir").read_text()
        for case, graph in [("sample", sample), *programs.graphs()]:
            graph = run_tf(graph)
            self.compare("--tf-executor-to-functional", case, graph, LIFT)
            self.break_up(case, run_tf(graph, ONE_ISLAND))
            if '"tf.While"' in graph:
                self.loops(case, graph)
        for case, graph in programs.v1_graphs():
            self.both_refuse(case, run_tf(graph))
        for seed in SEEDS:
            case = f"seed_{seed}"
            graph = run_tf(graph_of("several_ops", seed))
            self.compare("--tf-executor-to-functional", case, graph, LIFT)
            self.break_up(case, graph)
            for kind, check, peer in [
                ("parallel_execute", "--tf-parallel-execute-to-islands", None),
                ("replicate", "--tf-replicate-to-islands", "tf-replicate-to-island"),
            ]:
                graph = run_tf(graph_of(kind, seed))
                self.compare(check, case, graph, f"func.func({peer or check[2:]})")
        self.pure_ops()
        return self.report.finish()


if __name__ == "__main__":
    sys.exit(Suite(Path(sys.argv[1]), Path(sys.argv[2])).run())
