"""Writes the results into docs/performance.md, between `<!-- name -->` and `<!-- /name -->`."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

import chart
from matchers import HERE, Results

DOCS = HERE.parent / "docs"
LABELS = chart.LABELS | {
    "dagmatch_one_shot": "dagmatch, not bound",
    "hand_in_a_loop": "Hand-written, in a plain loop",
    "dagmatch_in_a_loop": "dagmatch, in a plain loop",
}
UNITS = {
    "base": "Base: `PatternMatch.h`, Arith and Math",
    "umbrella": "With `dagmatch.hpp`",
    "round_drr": "The round rule, DRR",
    "round_dagmatch": "The round rule, dagmatch",
    "32_rules_drr": "32 rules, DRR",
    "32_rules_dagmatch": "32 rules, dagmatch",
    "pack": "The whole HLO-to-TF pack",
}


def table(head: list[str], rows: Iterable[list[str]]) -> str:
    rule = ["---", *["---:"] * (len(head) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, rule, *rows])


def matcher_table(results: Results, columns: dict[str, str]) -> str:
    def cell(name: str) -> str:
        row = results.get(name, {})
        time = f" ({row['ns']:,.0f} ns)" if "ns" in row else ""
        return f"{row['instructions']:,.0f}{time}" if row else ""

    rows = [[label, *(cell(f"{w}/{name}") for w in columns)] for name, label in LABELS.items()]
    return table(["", *columns.values()], (row for row in rows if any(row[1:])))


def idiom_table(results: Results, family: str) -> str:
    names = {"hit": "Hit", "near_miss": "Near miss", "root_miss": "Root miss"}
    return matcher_table(results, {f"{family}/{key}": name for key, name in names.items()})


def compile_table(results: Results) -> str:
    def cells(compiler: str, unit: str) -> list[str]:
        row, base = (results[f"compile/{compiler}/{name}"] for name in (unit, "base"))
        time = f"{row['seconds']:.1f} ({row['seconds'] / base['seconds']:.2f}x)"
        return [time, f"{row['MiB']:,}", f"{row['code_KiB']:,.0f}"]

    head = ["Unit", "g++ s", "MiB", "Code KiB", "clang s", "MiB", "Code KiB"]
    return table(head, ([text, *cells("gcc", u), *cells("clang", u)] for u, text in UNITS.items()))


def legalizer_table(results: Results) -> str:
    rows = (
        [f"{int(name.split('/')[1].split('_')[0]):,}", *(f"{value:,}" for value in row.values())]
        for name, row in results.items()
        if name.startswith("legalizer/")
    )
    return table(["Functions", "Ops", "ns per op", "Bytes per op"], rows)


def hardware() -> str:
    model = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"Measured on {os.cpu_count()} cores of: {model[0] if model else os.uname().machine}."


def publish(results: Results, ratios: list[list[str]]) -> None:
    """Rewrites the tables whose figures are all in `results`, and leaves the others."""
    families = {name.split("/")[0] for name in results}
    blocks = {"hardware": hardware()}
    idioms = [family for family in families if family.startswith(("round", "floor", "add_sub"))]
    blocks |= {family: idiom_table(results, family) for family in idioms}
    if ratios:
        blocks["ratios"] = table(["Ratio", "Measured", "Target"], ratios)
    if {"round", "round_by_name", "dispatch_32", "dispatch_320"} <= families:
        columns = {f"dispatch_{n}/mixed": f"{n} rules" for n in (32, 320)}
        blocks["dispatch"] = matcher_table(results, columns)
        (DOCS / "performance.svg").write_text(chart.draw(results))
    if "legalizer" in families:
        blocks["legalizer"] = legalizer_table(results)
    if all(f"compile/gcc/{unit}" in results for unit in UNITS):
        blocks["compile"] = compile_table(results)

    page = DOCS / "performance.md"
    page.write_text(
        re.sub(
            r"(<!-- (\w+) -->\n)(.*?)(<!-- /\2 -->)",
            lambda m: m[1] + (blocks[m[2]] + "\n" if m[2] in blocks else m[3]) + m[4],
            page.read_text(),
            flags=re.DOTALL,
        )
    )
