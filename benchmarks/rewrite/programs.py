"""Writes the programs that bench-rewrite works on. An op marked `root` counts in the figures."""

import argparse
import random
from pathlib import Path

ROOTS = 2_400
# With the ops around them, about 70 MB.
LARGE = 60_000

# The ops that each rule matches, and the type of the last. $a and $b are i32, $n and $m are
# i8, $f and $g are f32, and $p is i1. $0, $1, ... are the lines before.
SHAPES = [
    ("i32", ["constant true", "xori $p, $0 : i1", "select $1, $a, $b : i32"]),
    ("f32", ["negf $f : f32", "negf $g : f32", "mulf $0, $1 : f32"]),
    ("i32", ["extui $n : i8 to i32", "extui $m : i8 to i32", "andi $0, $1 : i32"]),
    ("i32", ["constant $k : i32", "addi $a, $0 : i32", "constant 7 : i32", "addi $1, $2 : i32"]),
    ("i32", ["addi $a, $b : i32", "subi $0, $a : i32"]),
    ("i1", ["cmpi slt, $a, $b : i32", "constant true", "xori $0, $1 : i1"]),
    ("i32", ["constant -1 : i32", "muli $b, $0 : i32", "addi $a, $1 : i32"]),
    ("f32", ["negf $f : f32", "negf $0 : f32"]),
    ("i32", ["extui $n : i8 to i16", "extsi $0 : i16 to i32"]),
    ("i32", ["select $p, $a, $b : i32", "select $p, $0, %i32_0 : i32"]),
    ("i32", ["subi $a, $b : i32", "subi $0, $a : i32"]),
    ("i1", ["extsi $n : i8 to i32", "extsi $m : i8 to i32", "cmpi eq, $0, $1 : i32"]),
]


def regrouped(inner: str, outer: str) -> tuple[str, list[str]]:
    return "i32", ["constant $k : i32", f"{inner} : i32", "constant 107 : i32", f"{outer} : i32"]


def extensions(extend: str, cast: str, convert: str) -> list[tuple[str, list[str]]]:
    pair = [f"{extend} $n : i8 to i32", f"{extend} $m : i8 to i32"]
    return [
        *(("i32", [*pair, f"{op} $0, $1 : i32"]) for op in ("andi", "ori", "xori")),
        ("i1", [*pair, "cmpi ne, $0, $1 : i32"]),
        ("i32", [f"{extend} $n : i8 to i64", "trunci $0 : i64 to i32"]),
        ("index", [pair[0], f"{cast} $0 : i32 to index"]),
        ("i32", [f"{cast} $a : i32 to index", f"{cast} $0 : index to i32"]),
        ("f32", [f"{convert} $a : i32 to f64", "truncf $0 : f64 to f32"]),
    ]


# One for each identity of the arith pack. $w is an i64, and $h an f16.
IDENTITIES = [
    *(SHAPES[i] for i in (0, 1, 5, 6, 8, 9, 10)),
    *(
        regrouped(inner, outer)
        for inner in ("addi $a, $0", "subi $a, $0", "subi $0, $a")
        for outer in ("addi $1, $2", "subi $1, $2", "subi $2, $1")
    ),
    regrouped("muli $a, $0", "muli $1, $2"),
    ("i32", ["addui_extended $a, $b : i32, i1"]),
    ("i32", ["mulsi_extended $a, $b : i32"]),
    ("i32", ["mului_extended $a, $b : i32"]),
    ("i32", ["constant 1 : i32", "mulsi_extended $a, $0 : i32"]),
    ("i32", ["select $p, $a, $b : i32", "select $p, %i32_0, $0 : i32"]),
    ("i1", ["constant false", "constant true", "select $p, $0, $1 : i1"]),
    *extensions("extsi", "index_cast", "sitofp"),
    *extensions("extui", "index_castui", "uitofp"),
    ("i16", ["bitcast $h : f16 to bf16", "bitcast $0 : bf16 to i16"]),
    ("i32", ["constant 32 : i64", "shrsi $w, $0 : i64", "trunci $1 : i64 to i32"]),
    ("f32", ["negf $f : f32", "negf $g : f32", "divf $0, $1 : f32"]),
]
# $i, $j and $l are indices, and $y and $z complex.
INDEX = [
    ("index", [f"index.{op}" for op in ops])
    for ops in (
        ["mul $i, $j", "mul $i, $l", "add $0, $1"],
        ["sub $i, $j", "sub $0, $l"],
        ["or $i, $j", "and $0, $i"],
        ["or $i, $j", "and $i, $j", "xor $0, $1"],
    )
]
COMPLEX = [
    ("complex", [f"complex.{op} : complex<f32>" for op in ops])
    for ops in (
        ["neg $y", "neg $z", "mul $0, $1"],
        ["neg $z", "sub $y, $0"],
        ["conj $y", "conj $z", "div $0, $1"],
        ["neg $y", "cos $0"],
    )
]
# Ops that stay, and keep each result alive. Half are roots of some rule, and miss.
FILLERS = {"i32": ["addi", "maxsi"], "f32": ["mulf", "addf"], "i1": ["andi", "ori"]}
ARGUMENTS = {"i32": "ab", "i8": "nm", "f32": "fg", "i1": "p"}
FILLERS |= {"index": ["index.add", "index.maxs"], "i16": FILLERS["i32"]}
FILLERS |= {"complex": ["complex.mul", "complex.pow"]}
ARGUMENTS |= {"index": "ijl", "i16": "", "i64": "w", "f16": "h", "complex": "yz"}


def type_of(kind: str) -> str:
    return "complex<f32>" if kind == "complex" else kind


def function(lines: list[str], results: dict[str, str]) -> list[str]:
    arguments = ", ".join(f"%{kind}_{i}: {type_of(kind)}" for kind in ARGUMENTS for i in range(4))
    types = ", ".join(map(type_of, results))
    returned = ", ".join(results.values())
    return [
        f"func.func @main({arguments}) -> ({types}) {{",
        *lines,
        f"return {returned} : {types}}}",
    ]


def marked(op: str) -> str:
    head, colon, types = op.partition(" : ")
    return f"{head} {{root}}{colon}{types}"


def peepholes(shapes: list[tuple[str, list[str]]], roots: int = ROOTS) -> list[str]:
    """A fifth of the ops are rewritten, by each rule in turn."""
    dice = random.Random(0)
    lines: list[str] = []
    totals = {kind: f"%{kind}_0" for kind in FILLERS}

    def emit(op: str) -> str:
        name, has_two = f"%v{len(lines)}", "_extended" in op
        dialect = "" if "." in op.split()[0] else "arith."
        lines.append(f"{name}{':2' * has_two} = {dialect}{op}")
        # Only of a product with a constant is the high half used.
        return f"{name}#{int('%v' in op)}" if has_two else name

    for root in range(1, roots + 1):
        kind, ops = shapes[root % len(shapes)]
        names = {"k": str(dice.randrange(2, 100))}
        for of, letters in ARGUMENTS.items():
            names |= {n: f"%{of}_{i}" for n, i in zip(letters, dice.sample([1, 2, 3], 3))}
        for index, op in enumerate(ops):
            for name, value in names.items():
                op = op.replace(f"${name}", value)
            names[str(index)] = operand = emit(marked(op) if index == len(ops) - 1 else op)
        first = dice.randrange(2)
        for turn in range(first, first + max(1, 5 * root - len(lines))):
            suffix = "" if kind == "index" else f" : {type_of(kind)}"
            totals[kind] = emit(f"{FILLERS[kind][turn % 2]} {totals[kind]}, {operand}{suffix}")
            operand = f"%{kind}_{turn % 4}"
    return function(lines, totals)


def misses(op: str) -> list[str]:
    """Roots that no rule matches, with a hundred different constants or enums."""
    lines, total = [], "%i32_0"
    for i in range(ROOTS):
        lines.append(f"%c{i} = arith.constant {100 + i % 100} : i32")
        lines.append(f"%v{i} = " + op.format(x=total, c=f"%c{i}", n=100 + i % 100))
        total = f"%v{i}"
    return function(lines, {"i32": total})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    mode = '"t.op"({x}, {c}) <{{mode = #t<mode m{n}>}}> {{root}} : (i32, i32) -> i32'
    for family, lines in {
        "rewrite": peepholes(SHAPES),
        "large": peepholes(SHAPES, LARGE),
        "index": peepholes(INDEX),
        "complex": peepholes(COMPLEX),
        "identities": peepholes(IDENTITIES),
        "constants": misses("arith.addi {x}, {c} {{root}} : i32"),
        "enums": misses(mode),
    }.items():
        (folder / f"{family}.mlir").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
