"""Judges the rule checker's semantics by XLA, TensorFlow and mlir-runner."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from cases import arith_cases, chlo_cases, hlo_cases, tf_cases
from lowered_cases import lowered_cases
from shapes import hlo_shape_cases, tf_shape_cases

HERE = Path(__file__).parent


def every_op_has_a_case(evaluator: Path) -> bool:
    known = set(subprocess.check_output([evaluator], text=True).split())
    judged = {
        case.op for case in [*hlo_cases(known), *tf_cases(), *arith_cases(), *lowered_cases()]
    }
    # MHLO's ops are aliases of StableHLO's.
    judged |= {f"{d}.{case.op}" for case in hlo_shape_cases() for d in ["stablehlo", "mhlo"]}
    # Or of CHLO's. XLA cannot run MHLO's own acos and the like on a CPU.
    judged |= {case.op.replace("chlo.", "mhlo.") for case in chlo_cases()}
    judged |= {f"tf.{case.op}" for case in tf_shape_cases()}
    for op in sorted(known - judged):
        print(f"{op} has semantics but no case")
    return known <= judged


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ["--bin", "--jax-python", "--tf-python", "--llvm-bin", "--work"]:
        parser.add_argument(option, type=Path, required=True)
    options = parser.parse_args()
    evaluator = options.bin.resolve() / "dagmatch-evaluate"
    environment = os.environ | {"TF_CPP_MIN_LOG_LEVEL": "3"}
    passed = every_op_has_a_case(evaluator)
    for python, judge, *more in [
        (options.jax_python, "judge_xla"),
        (options.tf_python, "judge_tf"),
        (options.jax_python, "judge_runner", options.llvm_bin),
    ]:
        command = [python, HERE / f"{judge}.py", evaluator, options.work / judge, *more]
        passed &= subprocess.run(command, env=environment, check=False).returncode == 0
    return passed


if __name__ == "__main__":
    sys.exit(not main())
