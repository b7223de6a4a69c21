"""Checks that a folder of headers includes only itself and the layers before it, that the packs
keep to the public API, and that only support/compat.hpp uses the parts of MLIR that upstream is
changing."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LIBRARY = Path(__file__).resolve().parents[1] / "include" / "dagmatch"

# The umbrella header sits right after the core, so it can include nothing later.
LAYERS = [
    *("support", "syntax", "pattern", "plan", "match"),
    *("fold", "replace", "rule", "dispatch", "driver"),
    *("dagmatch.hpp", "algebra", "algebra.hpp", "dialects", "facts", "facts.hpp"),
    *("graphs", "graphs.hpp", "idioms", "rules", "passes", "check"),
]
PACKS = ("idioms", "rules", "passes")
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')
CHANGING = re.compile(
    r"DenseIntOrFPElementsAttr|OpaqueProperties|->(get|has|set|remove)Attr(s|OfType|Dictionary)?\b"
)


def layer_of(header: Path) -> str:
    """A folder shares its layer with the one of the same name in detail/."""
    return next(part for part in header.relative_to(LIBRARY).parts if part != "detail")


def faults(header: Path) -> Iterator[str]:
    layer = layer_of(header)
    if layer not in LAYERS:
        yield f"{header}: '{layer}' is not one of the layers"
        return
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    for number, line in enumerate(header.read_text(encoding="utf-8").splitlines(), 1):
        if header.name != "compat.hpp" and (found := CHANGING.search(line)):
            yield f"{header}:{number}: {found[0]} belongs in support/compat.hpp"
        if layer in PACKS and re.search(r"\bdetail\b", line):
            yield f"{header}:{number}: a pack must not use the core's detail"
        if not (found := INCLUDE.match(line)):
            continue
        path = found[2]
        target = LIBRARY.parent / path if path.startswith("dagmatch/") else header.parent / path
        if target.is_file() and layer_of(target.resolve()) not in allowed:
            yield f"{header}:{number}: {layer} must not include {path}"
        if path.startswith("mlir/Dialect/") and "dialects" not in allowed:
            yield f"{header}:{number}: the core must not include a dialect"


def main() -> int:
    found = [fault for header in sorted(LIBRARY.rglob("*.hpp")) for fault in faults(header)]
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
