"""Judges --legalize-hlo-to-tf by XLA and TensorFlow, beside TensorFlow's own pass."""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from orders import faults_in_hlo_orders  # noqa: E402

HERE = Path(__file__).parent
VERDICTS = ["right", "inexact", "wrong", "invalid", "declined"]


def run_shard(options: argparse.Namespace, shard: int, shards: int) -> list:
    programs = options.work / f"hlo-programs-{shard}.pickle"
    results = options.work / f"hlo-results-{shard}.json"
    tools = [options.bin / "dagmatch-opt", options.llvm_bin / "mlir-opt"]
    chosen = [options.only, str(options.rounds)]
    for python, script, *arguments in [
        [options.jax_python, "expect.py", programs, str(shard), str(shards), *chosen],
        [options.tf_python, "judge.py", programs, results, *tools],
    ]:
        command = [python, "-B", HERE / script, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(f"{script} ended with status {done.returncode}:\n{done.stderr[-3000:]}")
    return json.loads(results.read_text())


def print_table(records: list) -> None:
    columns = list(records[0]["verdicts"])
    print(f"Each cell is {' / '.join(VERDICTS)}.\n")
    print("| Programs | " + " | ".join(columns) + " |\n|---" + "|---" * len(columns) + "|")
    for family in [*sorted({record["family"] for record in records}), "all"]:
        chosen = [record for record in records if family in (record["family"], "all")]
        counts = [Counter(record["verdicts"][name][0] for record in chosen) for name in columns]
        cells = [" / ".join(str(count[verdict]) for verdict in VERDICTS) for count in counts]
        print(f"| {family} ({len(chosen)}) | {' | '.join(cells)} |")


def print_models(records: list) -> None:
    print("\n| Model | dagmatch | Ops | With exact=false | tf-legalize-hlo | Ops |")
    print("|---|---|---:|---:|---|---:|")
    for record in sorted(records, key=lambda record: record["name"].lower()):
        ours, peer = (record["verdicts"][name][0] for name in ("dagmatch", "tf-legalize-hlo"))
        our_ops, loose_ops, peer_ops = record["ops"]
        peer_ops = peer_ops if peer == "right" else ""
        print(f"| {record['name']} | {ours} | {our_ops} | {loose_ops} | {peer} | {peer_ops} |")


def measure_cost(options: argparse.Namespace) -> int:
    programs = options.work / "cost.pickle"
    subprocess.run([options.jax_python, "-B", HERE / "cost_programs.py", programs], check=True)
    command = [options.tf_python, "-B", HERE / "cost.py", programs, options.bin / "dagmatch-opt"]
    return subprocess.run(command, check=False).returncode


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "--bin", "--jax-python", "--tf-python", "--llvm-bin", "--work":
        parser.add_argument(name, type=Path, required=True)
    parser.add_argument("--only", default="", help="a regex for the generators in expect.py")
    parser.add_argument("--rounds", type=int, default=1, help="multiplies the random programs")
    parser.add_argument("--jobs", type=int, default=min(os.cpu_count() or 1, 4))
    parser.add_argument("--all", action="store_true", help="try each order of passes on each")
    parser.add_argument("--cost", action="store_true", help="only time what exactness costs")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    if options.cost:
        return measure_cost(options)
    shards = options.jobs
    with ThreadPoolExecutor(shards) as pool:
        parts = pool.map(lambda shard: run_shard(options, shard, shards), range(shards))
        records = [record for part in parts for record in part]
    faults = [f"{record['name']}: {fault}" for record in records for fault in record["faults"]]
    programs = [(record["name"], record["text"]) for record in records]
    faults += faults_in_hlo_orders(options.bin / "dagmatch-opt", programs, options.all)
    for fault in faults:
        print("FAULT", fault)
    print_table(records)
    if models := [record for record in records if record["family"] == "model"]:
        print_models(models)
    print(f"\n{len(faults)} faults. Programs and verdicts: {options.work}/hlo-results-*.json")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
