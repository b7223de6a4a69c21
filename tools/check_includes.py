"""Checks that a folder of headers includes only itself and the layers before it, and that
only support/compat.hpp uses the parts of MLIR that upstream is changing."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LIBRARY = Path(__file__).resolve().parents[1] / "include" / "dagmatch"

# The umbrella header sits right after the core, so it can include nothing later.
LAYERS = [
    *("support", "syntax", "pattern", "plan", "match"),
    *("fold", "replace", "rule", "dispatch", "driver"),
    "rewrite",  # Only forwarding headers.
    *("dagmatch.hpp", "algebra", "algebra.hpp", "dialects"),
    *("graphs", "graphs.hpp", "idioms", "rules", "detail", "check"),
]
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')
CHANGING = re.compile(
    r"DenseIntOrFPElementsAttr|OpaqueProperties|->(get|has|set|remove)Attr(s|OfType|Dictionary)?\b"
)


def faults(header: Path) -> Iterator[str]:
    layer = header.relative_to(LIBRARY).parts[0]
    if layer not in LAYERS:
        yield f"{header}: '{layer}' is not one of the layers"
        return
    allowed = LAYERS[: LAYERS.index(layer) + 1 + (layer == "detail")]
    for number, line in enumerate(header.read_text(encoding="utf-8").splitlines(), 1):
        if header.name != "compat.hpp" and (found := CHANGING.search(line)):
            yield f"{header}:{number}: {found[0]} belongs in support/compat.hpp"
        if not (found := INCLUDE.match(line)):
            continue
        path = found[2]
        target = LIBRARY.parent / path if path.startswith("dagmatch/") else header.parent / path
        if target.is_file() and target.resolve().relative_to(LIBRARY).parts[0] not in allowed:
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
