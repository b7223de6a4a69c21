"""Builds and runs the benchmarks; writes results.json, ratios.json and chart.svg."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import chart
import compile_cost
import compile_sets
import growth
import legalizer
import matchers
import page
from matchers import Results

IDIOMS = [f"{i}{way}" for i in ("round", "floor_mod", "floor_div") for way in ("", "_by_name")]
MATCHER_FAMILIES = [*IDIOMS, "add_sub", "round_jax", "floor_mod_jax", "dispatch_32", "dispatch_320"]
MATCHER_FAMILIES += ["model", "facts"]
FAMILIES = [*MATCHER_FAMILIES, *matchers.REWRITING, *legalizer.PASSES, "growth", "compile", "sets"]


def versus(workload: str, peer: str) -> list[tuple[str, str]]:
    return [(f"{workload}/{peer}", f"{workload}/dagmatch")]


def versus_hand(families: list[str], workload: str, ours: str) -> list[tuple[str, str]]:
    return [(f"{family}/{workload}/hand", f"{family}/{workload}/{ours}") for family in families]


BY_CLASS, BY_NAME, UNBOUND = IDIOMS[::2], IDIOMS[1::2], "dagmatch_one_shot"


def rewriting(ours: str, peer: str, family: str = "rewrite") -> list[tuple[str, str]]:
    styles = ["dagmatch", "dagmatch_by_name"] if family == "rewrite" else ["dagmatch"]
    return [(f"{family}/{peer}", f"{family}/{ours}/{style}") for style in styles]


def unbound(ours: str, peer: str) -> list[tuple[str, str]]:
    """The sets that have no binding."""
    families = ("rewrite", "index", "complex")
    return [(f"{family}/{peer}", f"{family}/{ours}/dagmatch_plain") for family in families]


def sets(cost: str, build: str) -> list[tuple[str, str]]:
    stems = (f"{cost}/{compiler}/{build}" for compiler in compile_cost.COMPILERS)
    return [(f"{stem}_drr", f"{stem}_dagmatch") for stem in stems]


def compiling(unit: str) -> list[tuple[str, str]]:
    return [
        (f"compile/{compiler}/{unit}_drr", f"compile/{compiler}/{unit}_dagmatch")
        for compiler in compile_cost.COMPILERS
    ]


# Each ratio's target, and the pairs of costs of which it is the lowest quotient.
RATIOS = {
    "round_hit_vs_drr": (10, versus("round/hit", "drr")),
    "round_near_miss_vs_drr": (10, versus("round/near_miss", "drr")),
    "round_hit_vs_drr_fast_constants": (3.5, versus("round/hit", "drr_fast_constants")),
    "round_hit_vs_hand": (1.0, versus("round/hit", "hand")),
    "round_root_miss_vs_hand": (1.0, versus("round/root_miss", "hand")),
    "round_hit_vs_tuned": (0.8, versus("round/hit", "tuned")),
    "round_by_name_vs_hand": (1.0, versus("round_by_name/hit", "hand")),
    "by_class_hit_vs_hand": (1.0, versus_hand(BY_CLASS, "hit", "dagmatch")),
    "by_class_near_miss_vs_hand": (1.0, versus_hand(BY_CLASS, "near_miss", "dagmatch")),
    "by_name_hit_vs_hand": (1.0, versus_hand(BY_NAME, "hit", "dagmatch")),
    "by_name_near_miss_vs_hand": (0.8, versus_hand(BY_NAME, "near_miss", "dagmatch")),
    "unbound_hit_vs_hand": (0.8, versus_hand(BY_CLASS, "hit", UNBOUND)),
    "unbound_near_miss_vs_hand": (0.8, versus_hand(BY_CLASS, "near_miss", UNBOUND)),
    "add_sub_hit_vs_hand": (1.0, versus_hand(["add_sub"], "hit", UNBOUND)),
    "add_sub_near_miss_vs_hand": (1.0, versus_hand(["add_sub"], "near_miss", UNBOUND)),
    "dispatch_vs_drr": (8, versus("dispatch_32/mixed", "drr")),
    "dispatch_vs_pdl": (3.5, versus("dispatch_32/mixed", "pdll")),
    "dispatch_32_vs_320": (0.67, [("dispatch_32/mixed/dagmatch", "dispatch_320/mixed/dagmatch")]),
    "walk_vs_drr": (1.6, rewriting("walk", "walk/drr")),
    "once_vs_tuned": (0.8, rewriting("once", "once/tuned")),
    "greedy_vs_drr": (1.1, rewriting("greedy", "greedy/drr")),
    "default_greedy_vs_drr": (1.1, rewriting("greedy_default", "greedy_default/drr")),
    "fixpoint_vs_greedy_drr": (4.5, rewriting("fixpoint", "greedy/drr")),
    "plain_once_vs_tuned": (0.8, unbound("once", "once/tuned")),
    "plain_walk_vs_drr": (1.6, unbound("walk", "walk/drr")),
    "plain_greedy_vs_drr": (1.1, unbound("greedy", "greedy/drr")),
    "plain_fixpoint_vs_greedy_drr": (4.5, unbound("fixpoint", "greedy/drr")),
    "model_vs_hand": (1.0, versus("model/search", "hand")),
    "fact_vs_hand": (0.8, versus("facts/known", "hand") + versus("facts/unknown", "hand")),
    "identities_walk_vs_drr": (1.7, rewriting("walk", "walk/drr", "identities")),
    "identities_greedy_vs_drr": (1.1, rewriting("greedy", "greedy/drr", "identities")),
    "identities_fixpoint_vs_greedy_drr": (4, rewriting("fixpoint", "greedy/drr", "identities")),
    "miss_8_vs_64_rules": (
        0.8,
        [(f"{f}/miss/8_rules", f"{f}/miss/64_rules") for f in ("constants", "enums")],
    ),
    "compile_round_vs_drr": (0.7, compiling("round")),
    "compile_1_vs_drr": (0.65, sets("sets", "1_O2")),
    "compile_30_vs_drr": (0.85, sets("sets", "30_O2")),
    "compile_300_vs_drr": (1.2, sets("sets", "300_O2")),
    "compile_300_debug_vs_drr": (0.6, sets("sets", "300_O0")),
    "object_300_vs_drr": (0.6, sets("objects", "300_O2") + sets("objects", "300_O0")),
}


def ratios(results: Results) -> dict[str, float]:
    """The ratios whose costs were measured."""
    cost = {name: next(iter(row.values())) for name, row in results.items()}
    return {
        key: round(min(cost[peer] / cost[ours] for peer, ours in pairs), 3)
        for key, (_, pairs) in RATIOS.items()
        if all(name in cost for pair in pairs for name in pair)
    }


def show(results: Results) -> None:
    for name in sorted(results, key=lambda name: name.split("/")[1]):
        cells = (f"{value:>10,} {unit}" for unit, value in results[name].items())
        print(f"{name:<48}", *cells, flush=True)
    print()


def measure(family: str, options: argparse.Namespace) -> Results:
    def build(target: str) -> None:
        command = ["cmake", "--build", options.build, "-j", options.jobs, "--target", target]
        subprocess.run(command, check=True)

    repeat = 1 if options.quick else 3
    if family in legalizer.PASSES:
        build("bench-legalizer")
        return legalizer.measure(options.build, repeat, family)
    if family == "growth":
        build("dagmatch-opt")
        return growth.measure(options.build, repeat)
    if family == "compile":
        build("benchmark-sources")
        return compile_cost.measure(options.build, repeat, options.units)
    if family == "sets":
        return compile_sets.measure(options.build)
    build(matchers.program_of(family))
    results = matchers.count_instructions(options.build, family)
    if family == "rewrite" and not options.quick:
        matchers.add_rewriting_times(options.build, repeat, results)
    elif family not in matchers.REWRITING and (family == "model" or not options.quick):
        matchers.add_times(options.build, family, results)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--build", type=lambda path: Path(path).resolve(), required=True)
    parser.add_argument("--jobs", default="1")
    parser.add_argument("--only", nargs="+", choices=FAMILIES, default=FAMILIES)
    parser.add_argument("--units", default="", help="compile only the units that start so")
    parser.add_argument("--quick", action="store_true", help="time no matchers; repeat nothing")
    parser.add_argument("--keep", action="store_true", help="add to the last run's results")
    parser.add_argument("--publish", action="store_true", help="update docs/performance.md")
    options = parser.parse_args()

    stored = options.build / "results.json"
    results: Results = json.loads(stored.read_text()) if options.keep else {}
    for family in options.only:
        try:
            measured = measure(family, options)
        except subprocess.CalledProcessError as error:
            sys.exit(f"failed: {' '.join(map(str, error.cmd))}")
        show(measured)
        results |= measured

    found = ratios(results)
    for key, ratio in found.items():
        target = RATIOS[key][0]
        print(f"{key:<34}{ratio:>8.2f}   {'meets' if ratio >= target else 'MISSES'} {target}")
    stored.write_text(json.dumps(results, indent=1) + "\n")
    (options.build / "ratios.json").write_text(json.dumps(found, indent=1) + "\n")
    (options.build / "chart.svg").write_text(chart.draw(results))
    if options.publish:
        page.publish(results, found)


if __name__ == "__main__":
    main()
