"""--simplify-arith must hide no floor division from --raise-arith-idioms."""

import subprocess
import sys
from itertools import product
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))

from orders import SPLIT, faults_in_orders  # noqa: E402

TYPES = ["i8", "i32", "index", "vector<4xi32>"]
OPERANDS = ["%a", "%b", "%sum", "%half", "%minus", -128, -3, -2, 2, 3, 8, 127]


def division(kind: str, dividend, divisor) -> str:
    def constant(name, number):
        literal = f"dense<{number}>" if "<" in kind else number
        return f"{name} = arith.constant {literal} : {kind}"

    lines = [
        constant("%one", 1),
        f"%sum = arith.addi %a, %one : {kind}",
        f"%half = arith.shrui %b, %one : {kind}",
        constant("%sign", -64),
        f"%minus = arith.ori %b, %sign : {kind}",
    ]
    names = [each if isinstance(each, str) else "%c" for each in (dividend, divisor)]
    lines += [constant("%c", each) for each in (dividend, divisor) if isinstance(each, int)]
    lines += [f"%q = arith.floordivsi {', '.join(names)} : {kind}", f"return %q : {kind}"]
    return "\n".join([f"func.func @f(%a: {kind}, %b: {kind}) -> {kind} {{", *lines, "}"])


def judge(tool: Path, tools: Path) -> bool:
    cases = [
        (kind, a, b)
        for kind, a, b in product(TYPES, OPERANDS, OPERANDS)
        if a != b and str in (type(a), type(b))
    ]
    source = f"\n{SPLIT}".join(division(*case) for case in cases)
    command = [tools / "mlir-opt", "--arith-expand", "--split-input-file"]
    texts = subprocess.check_output(command, input=source, text=True).split(SPLIT)
    programs = list(zip(cases, texts, strict=True))
    faults = faults_in_orders(tool, programs, ["--simplify-arith", "--raise-arith-idioms"])
    for fault in faults:
        print("FAULT", fault)
    return not faults
