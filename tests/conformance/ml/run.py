"""Judges --raise-ml-idioms on JAX's output, by XLA and by the idioms' definitions."""

import argparse
import subprocess
import sys
from pathlib import Path


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ["--bin", "--jax-python", "--tf-python", "--llvm-bin", "--work"]:
        parser.add_argument(option, type=Path, required=True)
    parser.add_argument("--all", action="store_true", help="run each on XLA, and in each order")
    options = parser.parse_args()
    judge = Path(__file__).with_name("judge.py")
    command = [
        options.jax_python,
        "-B",
        judge,
        options.bin.resolve() / "dagmatch-opt",
        options.work,
        *(["--all"] if options.all else []),
    ]
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
