"""Takes each kind of file that JAX writes through dagmatch-generic and dagmatch-opt.

JAX and TensorFlow must read back what that writes.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

FILES = ["as_text.mlir", "as_text_utf16.mlir", "plain.mlirbc", "portable.mlirbc", "exported.bin"]
FIND_FLATBUFFERS = "import flatbuffers; print(*flatbuffers.__path__)"


def run(*command, text=None) -> subprocess.CompletedProcess:
    return subprocess.run(command, input=text, text=True, capture_output=True, check=False)


def ops_in(module: str) -> list:
    return [line.strip() for line in module.splitlines() if '"tf.' in line]


def unreadable_outputs(options: argparse.Namespace) -> list:
    def written(option: str) -> list:
        paths = [options.work / f"{option}.{suffix}" for suffix in ("mlir", "mlirbc")]
        for path, flags in zip(paths, ([], ["--emit-bytecode"]), strict=True):
            source = options.work / "generic.mlir"
            run(options.bin / "dagmatch-opt", f"--{option}", *flags, source, "-o", path)
        return paths

    hlo = [*written("simplify-hlo"), *written("raise-ml-idioms")]
    reader = Path(__file__).with_name("read_back.py")
    results = [
        run(options.jax_python, reader, "jax", *hlo),
        run(options.tf_python, reader, "tensorflow", *hlo[:2], *written("legalize-hlo-to-tf")),
    ]
    return [
        f"an output is not read back: {done.stderr[-500:]}" for done in results if done.returncode
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "--bin", "--jax-python", "--tf-python", "--llvm-bin", "--work":
        parser.add_argument(name, type=Path, required=True)
    options = parser.parse_args()

    # JAX needs flatbuffers to serialize, and only TensorFlow's environment has it.
    borrowed = options.work / "flatbuffers"
    borrowed.unlink(missing_ok=True)
    borrowed.symlink_to(run(options.tf_python, "-c", FIND_FLATBUFFERS).stdout.strip())
    os.environ["PYTHONPATH"] = str(options.work)
    writer = Path(__file__).with_name("write_files.py")
    subprocess.run([options.jax_python, writer, options.work], check=True)

    legalize = [options.bin / "dagmatch-opt", "--legalize-hlo-to-tf=full=true"]
    convert = [options.jax_python, options.bin / "dagmatch-generic"]
    expected = ops_in(run(*legalize, options.work / "generic.mlir").stdout)
    faults = [] if expected else ["generic.mlir is not legalized"]
    for name in FILES:
        direct = run(*legalize, options.work / name)
        if ops_in(direct.stdout) != expected and not (
            direct.returncode == 1 and "dagmatch-generic" in direct.stderr
        ):
            faults.append(f"{name} is neither read nor refused with the command")
        generic = run(*convert, options.work / name)
        if ops_in(run(*legalize, text=generic.stdout).stdout) != expected:
            faults.append(f"{name} gives other ops than its generic form: {generic.stderr}")
    damaged = run(*convert, options.work / "truncated.mlirbc")
    if damaged.returncode != 1 or damaged.stdout or "cannot read" not in damaged.stderr:
        faults.append("truncated.mlirbc is not refused")
    faults += unreadable_outputs(options)
    for fault in faults:
        print("FAULT", fault)
    print(f"{len(FILES) + 1} files, {len(faults)} faults.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
