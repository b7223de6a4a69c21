"""Lowers generated programs by the two examples and by MLIR's own passes, and runs both."""

import argparse
import subprocess
import sys
from pathlib import Path

import scalar_programs
import tosa_programs

TO_LLVM = ["--convert-to-llvm", "--reconcile-unrealized-casts"]
FROM_LINALG = [
    "--one-shot-bufferize=bufferize-function-boundaries",
    "--convert-linalg-to-loops",
    "--expand-strided-metadata",
]
FROM_LINALG += ["--lower-affine", "--convert-scf-to-cf", *TO_LLVM]
FROM_TOSA = "--pass-pipeline=builtin.module(func.func(tosa-to-linalg, tosa-to-arith))"


def output_of(command: list, text: str = "") -> str:
    return subprocess.check_output(command, input=text, text=True)


def judge(example: Path, text: str, own: list[str], rest: list[str], main: str, options) -> bool:
    """`own` is MLIR's lowering, and `rest` takes either result on to the LLVM dialect."""
    tools, file = options.llvm_bin, options.work / f"{example.name}.mlir"
    file.write_text(text)
    runtime = min(tools.resolve().parent.glob("lib/libmlir_c_runner_utils.*"))

    def results(lowered: str) -> list[str]:
        whole = lowered.rstrip().removesuffix("}") + main + "}"
        runner = [tools / "mlir-runner", "--entry-point-result=void", f"--shared-libs={runtime}"]
        return output_of(runner, output_of([tools / "mlir-opt", *rest], whole)).split()

    ours = results(output_of([example, file]))
    theirs = results(output_of([tools / "mlir-opt", *own, file]))
    wrong = [i for i, (a, b) in enumerate(zip(ours, theirs, strict=True)) if a != b]
    print(
        f"{example.name}: {text.count('func.func')} programs, {len(ours)} results, "
        f"{len(set(theirs))} distinct, {len(wrong)} differ"
    )
    for i in wrong[:3]:
        print(f"  result {i}: {ours[i]}, and with MLIR's pass {theirs[i]}")
    return bool(ours) and not wrong


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ["--bin", "--jax-python", "--tf-python", "--llvm-bin", "--work"]:
        parser.add_argument(option, type=Path, required=True)
    parser.add_argument("--programs", type=int, default=60)
    options, _ = parser.parse_known_args()
    passed = True
    for name, programs, own, rest in [
        ("to_llvm", scalar_programs, scalar_programs.OWN_PASSES, TO_LLVM),
        ("tosa_to_linalg", tosa_programs, [FROM_TOSA], FROM_LINALG),
    ]:
        text, caller = programs.module(options.programs)
        passed &= judge(options.bin / f"example-{name}", text, own, rest, caller, options)
    return passed


if __name__ == "__main__":
    sys.exit(not main())
