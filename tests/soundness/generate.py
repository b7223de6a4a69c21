"""Writes rules as C++, and for each some numbers, types and wild programs as MLIR."""

import argparse
import random
from collections import Counter
from pathlib import Path

from terms import CONSTANTS, NUMBERS, VALUES, skeletons
from wild import Program, edge_numbers

CLASSES = {
    **{"divs": "DivSIOp", "divu": "DivUIOp", "rems": "RemSIOp", "remu": "RemUIOp"},
    **{"sext": "ExtSIOp", "zext": "ExtUIOp", "trunc": "TruncIOp"},
    **{"extf": "ExtFOp", "truncf": "TruncFOp", "badd": '"chlo.broadcast_add"'},
}
FUNCTIONS = {
    **{"fold": "fold", "log2": "log2", "pow2": "isPowerOf2", "width": "widthOf"},
    **{"wraps": "overflowsSigned", "truncate": "truncate", "lshr": "m_LShr", "ashr": "m_AShr"},
}
FLAGS = {
    **{"nsw": "m_Nsw", "nuw": "m_Nuw", "shared": "b_SharedFlags"},
    **{flag: f"m_FastMath<FastMathFlags::{flag}>" for flag in ("nnan", "nsz")},
}
TYPES = {
    "int": [["i8"], ["i8", "i16"], ["i16", "i32"], ["vector<2xi8>", "vector<2xi16>"]],
    "float": [["f16"], ["f16", "f32"], ["vector<2xf16>"]],
    "hlo": [["i8"], ["ui8"], ["i16"], ["i1", "i8"]],
}


def cpp(node, builds, uses):
    head = node.head
    if not node.children:
        if head in NUMBERS:
            return f"m_SplatOf(n[{NUMBERS.index(head)}])"
        if head not in VALUES + CONSTANTS:
            return f"m_Splat<{head}>"
        return head if uses[head] > 1 else "m_Const" if head in CONSTANTS else "_"
    arguments = [cpp(child, builds, uses) for child in node.children]
    arguments += [FLAGS[node.flag]] if node.flag else []
    if node.attribute and uses[node.attribute] > 1:
        name = "dimensions" if head == "reverse" else "permutation"
        arguments.append(f'{"b_Property" if builds else "m_Attr"}<"{name}">({node.attribute})')
    if builds and head in ("reverse", "transpose", "reshape", "sext", "zext", "badd"):
        arguments.append("b_Type(rootValue)")
    if head == "lts":
        return f"m_Signed(m_Lt({', '.join(arguments)}))"
    function = FUNCTIONS.get(head, f"m_{head.title()}")
    if head in CLASSES:
        function = f"{'b' if builds else 'm'}_Op<{CLASSES[head]}>"
    if builds and head.startswith(("div", "rem")) and head in CLASSES:
        arguments.append("b_Type(rootValue)")
    return f"{function}({', '.join(arguments)})"


def source(rules):
    text = '#include "soundness/generated.hpp"\n\nnamespace dagmatch::test::soundness {\n'
    for index, rule in rules:
        read = rule.replacement.names() + (rule.guard.names() if rule.guard else [])
        patterns = [cpp(each, False, Counter(each.names() + read)) for each in rule.alternatives]
        pattern = patterns[0] if len(patterns) == 1 else f"m_AnyOf({', '.join(patterns)})"
        everywhere = Counter(read * 2)
        guard = f".where({cpp(rule.guard, True, everywhere)})" if rule.guard else ""
        binding = "StableHlo" if rule.family == "hlo" else "Arith"
        text += (
            f"static const bool listed{index} = add({index}, [](const Number *n) {{\n"
            f'  return subject(rule<"r{index}">({pattern},\n'
            f"      {cpp(rule.replacement, True, everywhere)}){guard},"
            f" dialects::{binding});\n}});\n"
        )
    return text + "}\n"


def cases(index, rule, count, rng):
    seen = set()
    for _ in range(20 * count):
        types = rng.choice(TYPES[rule.family])
        elements = [each.removeprefix("vector<2x").rstrip(">") for each in types]
        pool = edge_numbers(elements[-1])
        first = rng.choice([*pool, *(rng.randrange(-120, 120) for _ in range(6))])
        numbers = [first, rng.choice([first, first, first + 1, -first, rng.choice(pool)])]
        uses_both = any(
            node.head == "n1"
            for tree in (*rule.alternatives, rule.replacement)
            for _, node in tree.walk()
        )
        key = (first, numbers[1] if uses_both else 0, *types)
        if key in seen or len(seen) == count:
            continue
        seen.add(key)
        container = "tensor" if rule.family == "hlo" else "vector" * (types != elements)
        programs = [
            Program(rule.family, elements, container, numbers, rng).text(
                rng.choice(rule.alternatives)
            )
            for _ in range(24)
        ]
        spelled = ", ".join(f'"{each}"' for each in map(float, numbers))
        listed = ", ".join(f'"{each}"' for each in types)
        yield (
            f'"wild.case"() ({{\n{"".join(programs)}}})'
            f" {{rule = {index}, numbers = [{spelled}], types = [{listed}]}} : () -> ()\n"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    for name in ("seed", "skeletons", "numbers", "units"):
        parser.add_argument(f"--{name}", type=int, required=True)
    options = parser.parse_args()
    rules = list(enumerate(skeletons(options.skeletons, options.seed)))
    for unit in range(options.units):
        (options.folder / f"rules{unit}.cpp").write_text(source(rules[unit :: options.units]))
    rng = random.Random(options.seed)
    text = [case for index, rule in rules for case in cases(index, rule, options.numbers, rng)]
    (options.folder / "cases.mlir").write_text("// -----\n".join(text))


if __name__ == "__main__":
    main()
