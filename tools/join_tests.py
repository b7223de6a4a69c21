"""Makes one unit of the tests in each folder, which halves the time to compile them.

Prints the units to compile in place of the given sources, as a list for CMake.
"""

import argparse
import re
from collections.abc import Iterable
from pathlib import Path


def can_nest(source: Path) -> bool:
    """Whether it opens no namespace by name, and includes nothing late or on a condition."""
    text = source.read_text(encoding="utf-8")
    unfit = r"^namespace [\w:]+ \{|^(#if|namespace)(?s:.*)^#include"
    return not re.search(unfit, text, re.MULTILINE)


def join(sources: Iterable[Path], work: Path) -> dict[Path, list[Path]]:
    """Maps each unit that it writes in `work` to its sources, whose folder it must search."""
    units: dict[Path, list[Path]] = {}
    for source in sources:
        if source.name.endswith("_test.cpp") and can_nest(source):
            units.setdefault(work / f"{source.parent.name}.cpp", []).append(source)
    for unit, parts in units.items():
        texts = "".join(part.read_text(encoding="utf-8") for part in parts)
        # A header must first be seen outside any namespace.
        includes = re.finditer(r'^#include [<"](.*)[>"].*\n', texts, re.MULTILINE)
        headers = {include[1]: include[0] for include in includes}.values()
        tests = [
            f'namespace {p.stem} {{\n#include "{p}"\n}} // namespace {p.stem}\n' for p in parts
        ]
        text = "".join([*headers, *tests])
        work.mkdir(exist_ok=True)
        if not unit.exists() or unit.read_text(encoding="utf-8") != text:
            unit.write_text(text, encoding="utf-8")
    return units


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("sources", type=Path, nargs="+")
    options = parser.parse_args()
    units = join(options.sources, options.work)
    alone = set(options.sources).difference(*units.values())
    print(*units, *sorted(alone), sep=";", end="")


if __name__ == "__main__":
    main()
