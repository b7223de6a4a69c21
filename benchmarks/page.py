"""Writes the results into docs/performance.md, between `<!-- name -->` and `<!-- /name -->`."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

import chart
from compile_cost import ALONE
from compile_sets import BUILDS, MODES
from matchers import HERE, Results

DOCS = HERE.parent / "docs"
LABELS = {"bare_walk": "A bare walk"} | chart.LABELS
LABELS |= {
    "dagmatch_one_shot": "dagmatch, not bound",
    "hand_bits": "Hand-written, with known bits alone",
    "hand_in_a_loop": "Hand-written, in a plain loop",
    "dagmatch_in_a_loop": "dagmatch, in a plain loop",
}
DRIVERS = {
    "once": "`applyOnce`, or a plain loop",
    "fixpoint": "`applyToFixpoint`",
    "walk": "Walk",
    "greedy": "Greedy, without region simplification",
    "greedy_default": "Greedy, as it comes",
}
REWRITERS = {"drr": "DRR", "tuned": "Tuned by hand", "dagmatch": "dagmatch"}
MISSES = {"constants": "A constant", "constants_plain": "The same, no binding", "enums": "An enum"}
BY_CLASS = {
    "round": "Round",
    "floor_mod": "Floor-mod",
    "floor_div": "Integer floor-div",
    "add_sub": "`(x + y) - x`",
}
BY_NAME = {
    "round_by_name": "Round, by name",
    "floor_mod_by_name": "Floor-mod",
    "floor_div_by_name": "Integer floor-div",
    "round_jax": "JAX's round",
    "floor_mod_jax": "JAX's `x % 3`",
}
UNITS = {
    "base": "Base: `PatternMatch.h`, Arith and Math",
    "umbrella": "With `dagmatch.hpp`",
    "round_drr": "The round rule, DRR",
    "round_dagmatch": "The round rule, dagmatch",
    "identities_drr": "The identities of arith, DRR",
    "identities_dagmatch": "The identities of arith, dagmatch",
    "pack": "`raiseHloIdioms` and `mapHloToTf`, compiled alone",
}
SUMMARY = {
    "once_vs_tuned": ("Rewriting with `applyOnce`", "Tuned by hand"),
    "fixpoint_vs_greedy_drr": ("Rewriting with `applyToFixpoint`", "DRR under the greedy driver"),
    "walk_vs_drr": ("Rewriting under the walk driver", "DRR, and a sweep for dead ops"),
    "greedy_vs_drr": ("Rewriting under the greedy driver, without region simplification", "DRR"),
    "default_greedy_vs_drr": ("Rewriting under the greedy driver as it comes", "DRR"),
    "plain_once_vs_tuned": (
        "With no binding, the worst of three dialects: `applyOnce`",
        "Tuned by hand",
    ),
    "plain_fixpoint_vs_greedy_drr": ("The same, `applyToFixpoint`", "DRR under the greedy driver"),
    "plain_walk_vs_drr": ("The same, under the walk driver", "DRR, and a sweep for dead ops"),
    "model_vs_hand": ("Searching a whole model for three idioms", "Hand-written"),
    "fact_vs_hand": ("Asking for a fact", "Hand-written"),
    "dispatch_vs_drr": ("Choosing among 32 rules with one root", "DRR"),
    "dispatch_vs_pdl": ("The same", "PDLL"),
    "round_hit_vs_drr": ("Matching the round idiom, bound", "DRR"),
    "round_hit_vs_drr_fast_constants": ("The same", "DRR with a raw-bits constant check"),
    "round_hit_vs_tuned": ("The same", "Tuned by hand"),
    "by_class_hit_vs_hand": ("The worst idiom by class, bound: a hit", "Hand-written"),
    "by_class_near_miss_vs_hand": ("The same, a near miss", "Hand-written"),
    "by_name_hit_vs_hand": ("The worst idiom by name, bound: a hit", "Hand-written"),
    "by_name_near_miss_vs_hand": ("The same, a near miss", "Hand-written"),
    "unbound_hit_vs_hand": ("The worst idiom by class, not bound: a hit", "Hand-written"),
    "unbound_near_miss_vs_hand": ("The same, a near miss", "Hand-written"),
    "add_sub_hit_vs_hand": ("`(x + y) - x`, not bound: a hit", "Hand-written"),
    "compile_round_vs_drr": ("Compiling a unit with the round rule", "DRR"),
    "compile_30_vs_drr": ("Compiling a unit with 30 rules", "DRR"),
    "compile_300_vs_drr": ("Compiling a unit with 300 rules", "DRR"),
}


def table(head: list[str], rows: Iterable[list[str]], labels: int = 1) -> str:
    rule = [*["---"] * labels, *["---:"] * (len(head) - labels)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, rule, *rows])


def cost_of(row: dict[str, float]) -> str:
    time = f" ({row['ns']:,.0f} ns)" if "ns" in row else ""
    return f"{row['instructions']:,.0f}{time}"


def matcher_table(results: Results, columns: dict[str, str]) -> str:
    def cell(name: str) -> str:
        return cost_of(results[name]) if name in results else ""

    rows = [[label, *(cell(f"{w}/{name}") for w in columns)] for name, label in LABELS.items()]
    return table(["", *columns.values()], (row for row in rows if any(row[1:])))


def idiom_table(results: Results) -> str:
    """Each cell has a hit, a near miss and a miss at the root."""

    def cell(family: str, contender: str) -> str:
        rows = [results.get(f"{family}/{w}/{contender}") for w in ("hit", "near_miss", "root_miss")]
        return "/".join(cost_of(row) for row in rows if row)

    def table_of(families: dict[str, str]) -> str:
        rows = [[label, *(cell(f, name) for f in families)] for name, label in LABELS.items()]
        return table(["", *families.values()], (row for row in rows if any(row[1:])))

    return f"{table_of(BY_CLASS)}\n\n{table_of(BY_NAME)}"


def compile_table(results: Results) -> str:
    def cells(compiler: str, unit: str) -> list[str]:
        row, base = (results[f"compile/{compiler}/{name}"] for name in (unit, "base"))
        multiple = "" if unit == ALONE else f" ({row['seconds'] / base['seconds']:.2f}x)"
        time = f"{row['seconds']:.1f}{multiple}"
        return [time, f"{row['MiB']:,}", f"{row['code_KiB']:,.0f}"]

    head = ["Unit", "g++ s", "MiB", "Code KiB", "clang s", "MiB", "Code KiB"]
    return table(head, ([text, *cells("gcc", u), *cells("clang", u)] for u, text in UNITS.items()))


def sets_table(results: Results) -> str:
    def cells(stem: str) -> list[str]:
        costs = [("sets", "seconds", 1), ("objects", "bytes", 1e6)]
        pairs = [
            [results[f"{cost}/{stem}_{unit}"][key] / scale for unit in ("drr", "dagmatch")]
            for cost, key, scale in costs
        ]
        return [f"{drr:.1f} / {ours:.1f} ({drr / ours:.2f})" for drr, ours in pairs]

    rows = (
        [f"{n}, `{' '.join(MODES[mode])}`", *cells(f"gcc/{n}_{mode}"), *cells(f"clang/{n}_{mode}")]
        for n, mode in BUILDS
    )
    return table(["Rules", "g++ s", "Object, MB", "clang s", "Object, MB"], rows)


def pass_table(results: Results, family: str) -> str:
    rows = (
        [
            name.split("/")[3],
            f"{int(name.split('/')[1].split('_')[0]):,}",
            *(f"{value:,}" for value in row.values()),
        ]
        for name, row in results.items()
        if name.startswith(f"{family}/")
    )
    return table(["Input", "Functions", "Ops", "ns per op", "Bytes per op"], rows)


def rewriting_table(results: Results, family: str, columns: dict[str, str]) -> str:
    def cell(name: str) -> str:
        return cost_of(results[name]) if name in results else ""

    rows = (
        [text, *(cell(f"{family}/{key}/{c}") for c in columns)] for key, text in DRIVERS.items()
    )
    return table(["Driver", *columns.values()], rows)


def miss_table(results: Results) -> str:
    rows = (
        [text, *(f"{results[f'{family}/miss/{n}_rules']['instructions']:,.0f}" for n in (8, 64))]
        for family, text in MISSES.items()
    )
    return table(["The rules differ in", "8 rules", "64 rules"], rows)


def growth_table(results: Results) -> str:
    found = {name: row for name, row in results.items() if name.startswith("growth/")}
    rows = (
        [f"`--{name.split('/')[1]}`", name.split("/")[2], *(f"{s:.2f}" for s in row.values())]
        for name, row in found.items()
    )
    return table(["Pass", "Chain of", *next(iter(found.values()))], rows)


def hardware() -> str:
    model = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return f"Measured on {os.cpu_count()} cores of: {model[0] if model else os.uname().machine}."


def publish(results: Results, ratios: dict[str, float]) -> None:
    """Rewrites the tables whose figures are all in `results`, and leaves the others."""
    families = {name.split("/")[0] for name in results}
    blocks = {"hardware": hardware()}
    if {*BY_CLASS, *BY_NAME} <= families:
        blocks["idioms"] = idiom_table(results)
    if SUMMARY.keys() <= ratios.keys():
        rows = ([*words, f"{ratios[key]:.2f}"] for key, words in SUMMARY.items())
        blocks["ratios"] = table(["Work", "Compared with", "Its cost over ours"], rows, labels=2)
    if {"round", "round_by_name", "dispatch_32", "dispatch_320"} <= families:
        columns = {f"dispatch_{n}/mixed": f"{n} rules" for n in (32, 320)}
        blocks["dispatch"] = matcher_table(results, columns)
        (DOCS / "performance.svg").write_text(chart.draw(results))
    if "rewrite" in families:
        columns = REWRITERS | {"dagmatch_plain": "No binding", "dagmatch_by_name": "By name"}
        blocks["rewrite"] = rewriting_table(results, "rewrite", columns)
    for family in {"index", "complex"} & families:
        columns = {"drr": "DRR", "tuned": "Tuned by hand", "dagmatch_plain": "dagmatch"}
        blocks[family] = rewriting_table(results, family, columns)
    if "model" in families:
        blocks["model"] = matcher_table(results, {"model/search": "Instructions per op"})
    if "facts" in families:
        columns = {"facts/known": "Known", "facts/unknown": "Not known"}
        blocks["facts"] = matcher_table(results, columns)
    if "sets" in families:
        blocks["sets"] = sets_table(results)
    if "identities" in families:
        columns = {key: REWRITERS[key] for key in ("drr", "dagmatch")}
        blocks["identities"] = rewriting_table(results, "identities", columns)
    if MISSES.keys() <= families:
        blocks["misses"] = miss_table(results)
    if "growth" in families:
        blocks["growth"] = growth_table(results)
    for family in ("legalizer", "ml_idioms"):
        if family in families:
            blocks[family] = pass_table(results, family)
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
