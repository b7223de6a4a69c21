"""Judges --simplify-arith by MLIR's tools and dagmatch-check, and --simplify-hlo by XLA."""

import argparse
import subprocess
import sys
from pathlib import Path

import judge_arith
import judge_orders
import judge_validator

HERE = Path(__file__).parent


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ["--bin", "--jax-python", "--tf-python", "--llvm-bin", "--work"]:
        parser.add_argument(option, type=Path, required=True)
    parser.add_argument("--programs", type=int, default=600)
    options = parser.parse_args()
    tool = options.bin.resolve() / "dagmatch-opt"
    passed = judge_arith.judge(tool, options.llvm_bin, options.programs, options.work)
    passed &= judge_orders.judge(tool, options.llvm_bin)
    validator = tool.with_name("dagmatch-check")
    passed &= judge_validator.judge(
        validator, options.llvm_bin, options.programs // 6, options.work
    )
    command = [options.jax_python, "-B", HERE / "judge_hlo.py", tool]
    return subprocess.run(command, check=False).returncode == 0 and passed


if __name__ == "__main__":
    sys.exit(not main())
