"""Has dagmatch-check prove the simplifiers on generated programs, and tests it on mutants."""

import random
import re
import subprocess
from collections import Counter
from pathlib import Path

from arith_programs import Program
from judge_arith import caller, values

# MLIR 22 keeps `nsw` on a sum or product of two constants that overflows.
UPSTREAM_FAULTS = re.compile(r"pattern '(Add|Sub|Mul)I\w*Constant\w*'")
TWINS = [
    ("arith.addi", "arith.subi"),
    ("arith.andi", "arith.ori"),
    ("arith.extsi", "arith.extui"),
    ("arith.muli", "arith.xori"),
    ("arith.mulf", "arith.divf"),
    (" slt,", " ult,"),
    (" eq,", " ne,"),
]


def verdicts(tool, *arguments):
    """Each outcome, with its step and its function."""
    command = [tool, "--list-proved", "--seconds=2", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1, 2), done.stderr
    return re.findall(r"(?m)^\S+ (proved|wrong|unknown): (?:(.*?) in )?@(\w+)", done.stdout)


def mutant(text, dice):
    swaps = [pair for a, b in TWINS for pair in ((a, b), (b, a)) if pair[0] in text]
    return text.replace(*dice.choice(swaps), 1) if swaps else text


def mutant_faults(tool, tools, programs, work):
    """A mutant on which mlir-runner gives another result must not be proved."""
    dice = random.Random(0)
    texts = [re.sub("overflow<.*?>", "", p.text(f"p{n}", "scalar")) for n, p in enumerate(programs)]
    modules = {"first": "".join(texts), "second": "".join(mutant(t, dice) for t in texts)}
    results = []
    for name, module in modules.items():
        (work / f"{name}.mlir").write_text(module)
        results.append(values(f"module {{{module}}}", caller(programs, "scalar"), tools))
    pairs = enumerate(zip(*results, strict=True))
    differing = {f"p{line % len(programs)}" for line, (old, new) in pairs if old != new}
    found = {name: word for word, _, name in verdicts(tool, *(work / f"{n}.mlir" for n in modules))}
    refuted = sum(found[name] == "wrong" for name in differing)
    print(f"\nmlir-runner tells {len(differing)} mutants apart, and {refuted} of them are refuted.")
    faults = [f"the mutant of {name} is proved" for name in differing if found[name] == "proved"]
    return faults + ["few mutants are refuted"] * (refuted <= 0.9 * len(differing))


def judge(tool: Path, tools: Path, count: int, work: Path) -> bool:
    programs = [Program(seed) for seed in range(count)]
    faults = []
    print("| Pass | Shape | Proved | Wrong | Unknown |\n|---|---|---:|---:|---:|")
    for shape in ("scalar", "dense"):
        path = work / f"validated-{shape}.mlir"
        path.write_text("".join(p.text(f"p{n}", shape) for n, p in enumerate(programs)))
        for name in ("--simplify-arith", "--canonicalize"):
            found = verdicts(tool, name, path)
            counts = Counter(word for word, _, _ in found)
            cells = [f"`{name}`", shape, *(counts[word] for word in ("proved", "wrong", "unknown"))]
            print(f"| {' | '.join(map(str, cells))} |")
            faults += [
                f"{name}: {step} in {shape} {function}"
                for word, step, function in found
                if word == "wrong" and not UPSTREAM_FAULTS.fullmatch(step)
            ]
            if counts["proved"] <= 0.9 * len(found):
                faults.append(f"{name} on {shape}: too little is proved")
    faults += mutant_faults(tool, tools, programs, work)
    for fault in faults:
        print("FAULT", fault)
    print(f"{len(faults)} faults of dagmatch-check, or found by it.\n", flush=True)
    return not faults
