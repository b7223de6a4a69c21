"""Runs under TensorFlow: legalizes each program, then verifies and runs the result."""

import json
import os
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

os.environ |= {"TF_CPP_MIN_LOG_LEVEL": "3", "TF_ENABLE_ONEDNN_OPTS": "0"}

import tensorflow as tf
import tf_kernels
from compare import difference
from program import Program, unpack
from tensorflow.python.pywrap_mlir import experimental_run_pass_pipeline
from worker import Worker

PEER = "inline,symbol-dce,stablehlo-legalize-to-hlo,tf-legalize-hlo"
# Only XLA can run a tf.Xla op, so it counts as no mapping.
HLO_OP = re.compile(r'(?:%\S+ = |^ *)"?((?:stable|m|c)hlo\.\w+|tf\.Xla\w+)', re.MULTILINE)
COUNTED_OP = re.compile(r'"tf\.(?!Yield)\w+"|arith\.constant')
SPLIT = "// -----\n"
WORKER = Worker()


def run_tool(command: list, texts: list) -> list:
    """One process for all the texts. One that the tool refuses comes back empty."""
    flags = ["--split-input-file", "--allow-unregistered-dialect", "--mlir-disable-threading"]
    joined = f"\n{SPLIT}".join(texts)
    done = subprocess.run(
        command + flags, input=joined, text=True, capture_output=True, check=False
    )
    outputs = done.stdout.split(SPLIT)
    if len(outputs) != len(texts):
        sys.exit(f"{command[0]} ended with status {done.returncode}:\n{done.stderr[-4000:]}")
    return [output.strip() for output in outputs]


def run_pipeline(text: str, pipeline: str) -> tuple:
    try:
        return experimental_run_pass_pipeline(text, pipeline, False), ""
    except tf.errors.OpError as error:
        return "", error.message[:300]


@cache
def in_tensorflow(text: str, pipeline: str) -> tuple:
    """Gives the output and no error, or the reverse."""
    return WORKER.call(run_pipeline, text, pipeline, on_crash=("", "the pass crashed"))


def as_old_mhlo(text: str) -> str:
    """The same program in MHLO, with its dimension lists as tensors."""

    def as_tensor(match: re.Match) -> str:
        values = re.findall(r"-?\d+", match[1])
        listed = f"[{', '.join(values)}]" if values else ""
        return f"dense<{listed}> : tensor<{len(values)}xi64>"

    text = re.sub(r"array<i64(.*?)>", as_tensor, text)
    return re.sub(r'(?<!call_target_name = ")stablehlo', "mhlo", text)


def evaluate(program: Program, text: str, strict: bool) -> tuple:
    inputs = list(map(unpack, program.inputs))
    try:
        got = tf_kernels.run(text, inputs)
    except (tf.errors.OpError, TypeError, ValueError) as error:
        return "invalid", str(error)[:300]
    expected = list(map(unpack, program.expected))
    fault = difference(got, expected, inputs, program)
    if not fault:
        return "right", ""
    if not strict and program.tame_inputs:
        # The pools are inexact only where a window has no finite maximum.
        tame = replace(program, inputs=program.tame_inputs, expected=program.tame_expected)
        verdict, fault = evaluate(replace(tame, tame_inputs=[]), text, strict)
        return ("inexact", "") if verdict in ("right", "inexact") else (verdict, fault)
    if not strict:
        expected = list(map(unpack, program.loose_expected or program.expected))
        fault = difference(got, expected, inputs, program, program.loose_zero)
    return ("wrong", fault) if fault else ("inexact", "")


def judge(programs: list, outputs: list, mlir_opt: str, strict: bool = False) -> list:
    """`outputs` holds a text and an error for each program. Gives a verdict and a detail."""
    runnable = ["" if HLO_OP.search(text) else text for text, _ in outputs]
    flags = ["--mlir-print-op-generic", "--mlir-print-elementsattrs-with-hex-if-larger=-1"]
    generic = run_tool([mlir_opt, *flags], runnable)
    verdicts = []
    for program, (text, error), plain in zip(programs, outputs, generic, strict=True):
        if left := HLO_OP.search(text):
            verdicts.append(("declined", left[1]))
        elif error:
            verdicts.append(("invalid", error))
        else:
            crashed = "invalid", "a kernel crashed"
            verdicts.append(WORKER.call(evaluate, program, plain, strict, on_crash=crashed))
    return verdicts


def verified(text: str) -> tuple:
    return text, in_tensorflow(text, "")[1] if text else "dagmatch-opt failed"


def other_faults(program: Program, text: str, mhlo_text: str, loose_text: str) -> list:
    faults = [
        f"{found} of {op}, not {count}"
        for op, count in program.counts.items()
        if (found := loose_text.count(f'"{op}"')) != count
    ]
    # The exact forms keep these ops, all but tf.FloorDiv on floats.
    for op in ("tf.Round", "tf.MaxPool", "tf.Maximum", "tf.Minimum", "tf.Max", "tf.FloorMod"):
        if text.count(f'"{op}"') < loose_text.count(f'"{op}"'):
            faults.append(f"has fewer {op} than under exact=false")
    if program.declined != bool(HLO_OP.search(text)):
        faults.append("is listed as declined" if program.declined else "is declined")
    if not program.declined and text != mhlo_text:
        faults.append("its MHLO spelling gives another result")
    return faults


def main(source: str, output: str, dagmatch_opt: str, mlir_opt: str) -> None:
    programs = pickle.loads(Path(source).read_bytes())
    texts = [program.text for program in programs]
    default = run_tool([dagmatch_opt, "--legalize-hlo-to-tf"], texts)
    mhlo = run_tool([dagmatch_opt, "--legalize-hlo-to-tf"], list(map(as_old_mhlo, texts)))
    loose = run_tool([dagmatch_opt, "--legalize-hlo-to-tf=exact=false"], texts)
    peer = [in_tensorflow(text, PEER) for text in texts]
    columns = {
        "dagmatch": judge(programs, list(map(verified, default)), mlir_opt, strict=True),
        "exact=false": judge(programs, list(map(verified, loose)), mlir_opt),
        "tf-legalize-hlo": judge(programs, peer, mlir_opt),
    }
    records = []
    for i, program in enumerate(programs):
        verdicts = {name: column[i] for name, column in columns.items()}
        faults = other_faults(program, default[i], mhlo[i], loose[i])
        for name in "dagmatch", "exact=false":
            if verdicts[name][0] in ("wrong", "invalid"):
                faults.append(f"{name} is {': '.join(verdicts[name])}")
        if verdicts["exact=false"][0] == "declined" and not program.declined:
            faults.append("is declined under exact=false")
        ops = [len(COUNTED_OP.findall(text)) for text in (default[i], loose[i], peer[i][0])]
        if program.family == "model":
            if verdicts["dagmatch"][0] != "right":
                faults.append("is not right")
            if verdicts["tf-legalize-hlo"][0] == "right" and ops[1] > ops[2]:
                faults.append(f"has {ops[1]} ops, and TensorFlow's pass gives {ops[2]}")
        record = {"family": program.family, "name": program.name, "verdicts": verdicts, "ops": ops}
        records.append(record | {"faults": faults, "text": program.text, "output": default[i]})
    Path(output).write_text(json.dumps(records, indent=1))


if __name__ == "__main__":
    main(*sys.argv[1:])
