"""Pass tests: every .mlir and .test file here, outside folders named Inputs."""

# lit provides `config`.
# ruff: noqa: F821
import os
from pathlib import Path

import lit.formats

here = Path(__file__).parent

config.name = "dagmatch"
config.test_format = lit.formats.ShTest()
config.test_source_root = str(here)
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs"]

config.environment["PATH"] = os.pathsep.join(
    [f"{config.build_root}/bin", *config.tool_dirs, config.environment["PATH"]]
)
config.substitutions += [
    ("%{root}", str(here.parents[1])),
    ("%{lib}", f"{config.build_root}/lib"),
    # `%{status} 2 command` passes only if the command exits with 2.
    ("%{status}", """sh -c '"$@"; test $? = $0'"""),
    ("%{python}", config.python),
    ("%{mlir-includes}", " ".join(f"-I{folder}" for folder in config.mlir_includes)),
]

# `REQUIRES: mlir-21` means MLIR 21 or later.
config.available_features.update(
    f"mlir-{version}" for version in range(19, config.mlir_version + 1)
)
if config.sanitizers:
    config.available_features.add("sanitizers")
if config.stablehlo:
    config.available_features.add("stablehlo")
