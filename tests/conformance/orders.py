"""No pass may hide an idiom from another, and none may have more to do on a second run."""

import re
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import permutations
from pathlib import Path

SPLIT = "// -----\n"
SIMPLIFY, RAISE, LEGALIZE = "--simplify-hlo", "--raise-ml-idioms", "--legalize-hlo-to-tf"
# What each pass finds. The simplifier may remove single ops, so these all take several.
IDIOMS = {
    RAISE: r'name = "(dagmatch\.\w+)"',
    LEGALIZE: r'"(tf\.(?:ArgM..|Round|FloorDiv|FloorMod|Cumsum|Cumprod|AvgPool|MaxPool\w*))"',
}
# What each leaves where it has missed one.
REMAINS = {LEGALIZE: r'"(tf\.WhileRegion)"', "--raise-arith-idioms": r"(arith\.select)"}
LEFT = r'"((?:stable|c)hlo\.\w+)"'
# Without `is_whole`, every so many programs are tried, and each that may hold an argmax.
EVERY = 11


def faults_in_orders(tool: Path, programs: list, passes: list, last: str = "") -> list:
    """Runs each order of any of `passes` on named programs, with and without `last`, which
    leaves the others nothing."""
    names, texts = zip(*programs, strict=True)

    @cache
    def after(order: tuple) -> list:
        if not order:
            return texts
        command = [tool, order[-1], "--split-input-file", "--mlir-disable-threading"]
        source = f"\n{SPLIT}".join(after(order[:-1]))
        done = subprocess.run(command, input=source, text=True, capture_output=True, check=False)
        outputs = done.stdout.split(SPLIT)
        assert len(outputs) == len(texts), done.stderr[-2000:]
        return outputs

    def compare(order: tuple, alone: str, pattern: str, is_worse) -> list:
        faults = []
        for name, *pair in zip(names, after(order), after((alone,)), strict=True):
            found, wanted = (Counter(re.findall(pattern, text)) for text in pair)
            if is_worse(found, wanted):
                faults.append(f"{name}: {' '.join(order)} gives {dict(found)}, not {dict(wanted)}")
        return faults

    def check(order: tuple) -> list:
        faults = []
        if len(order) == 1:
            again = zip(names, after(order), after((*order, order[-1])), strict=True)
            faults += [f"{n}: a second {order[-1]} changes it" for n, a, b in again if a != b]
        if order[-1] == last:
            faults += compare(order, last, LEFT, lambda found, wanted: found and not wanted)
        judged = {last} if order[-1] == last else set(order)
        for each in judged & set(IDIOMS):
            faults += compare(order, each, IDIOMS[each], lambda found, wanted: wanted - found)
        for each in judged & set(REMAINS):
            faults += compare(order, each, REMAINS[each], lambda found, wanted: found - wanted)
        return faults

    orders = [order for n in range(len(passes) + 1) for order in permutations(passes, n)]
    orders += [(*order, last) for order in orders if last]
    faults = []
    with ThreadPoolExecutor(2) as pool:
        # The shorter ones first, since the others start from those.
        for length in range(1, len(passes) + 2):
            chosen = [order for order in orders if len(order) == length]
            faults += [fault for found in pool.map(check, chosen) for fault in found]
    print(f"{len(orders) - 1} orders of the passes on {len(texts)} programs: {len(faults)} faults")
    return faults


def faults_in_hlo_orders(tool: Path, programs: list, is_whole: bool) -> list:
    chosen = [
        (name, text)
        for i, (name, text) in enumerate(programs)
        if is_whole or i % EVERY == 0 or "argm" in name
    ]
    return faults_in_orders(tool, chosen, [SIMPLIFY, RAISE], LEGALIZE)
