"""IR that a pattern may match, as varied as real producers could make it.

It is written from the tree of the pattern, and shares nothing with the checker's
instances. Some of it is not valid, and is then dropped.
"""

import math

from terms import CONSTANTS, NUMBERS, VALUES

ARITH = {
    "i": "add:addi sub:subi mul:muli and:andi or:ori xor:xori shl:shli lshr:shrui ashr:shrsi"
    " divs:divsi divu:divui rems:remsi remu:remui min:min?i max:max?i"
    " sext:extsi zext:extui trunc:trunci",
    "f": "add:addf sub:subf mul:mulf div:divf min:minimumf max:maximumf neg:negf abs:absf"
    " extf:extf truncf:truncf",
}
HLO = "sub:subtract mul:multiply min:minimum max:maximum div:divide rem:remainder neg:negate"
COMPARISONS = ["eq", "ne", "lt", "le", "gt", "ge"]
FLOAT_PREDICATES = [1, 13, 4, 5, 2, 3]
FAST_MATH = ["nnan", "ninf", "nsz", "arcp", "contract", "afn"]


def spelling(table, head):
    return dict(pair.split(":") for pair in table.split()).get(head, head)


def width(element):
    return int(element.lstrip("uif"))


def edge_numbers(element):
    if element[0] == "f":
        return [0.0, -0.0, 1.0, -1.0, 2.0, 0.5, 3.0, 1024.0, 2.0**-14, math.inf, -math.inf]
    bits = width(element)
    least = -(2 ** (bits - 1))
    return [0, 1, -1, 2, 3, 4, 7, bits - 1, bits, least, least + 1, -least - 1, -least // 2, 100]


class Program:
    def __init__(self, family, elements, container, numbers, rng):
        self.family, self.elements, self.container = family, elements, container
        self.numbers, self.rng = numbers, rng
        self.sign = rng.choice("su")
        self.lines, self.arguments, self.named = [], [], {}

    def text(self, pattern):
        shape = (2,) if self.container == "vector" else None
        if self.container == "tensor":
            sizes = self.rng.choice([[2], [3], [1, 2, 3]])
            shape = tuple(self.rng.choices(sizes, k=self.rng.randrange(4)))
        result = self.value(pattern, self.rng.choice(self.elements), shape)
        arguments = ", ".join(f"{name}: {kind}" for name, kind in self.arguments)
        body = "\n".join([*self.lines, f'"wild.use"({result[0]}) : ({result[1]}) -> ()'])
        return f'"wild.program"() ({{\n^bb0({arguments}):\n{body}\n}}) : () -> ()\n'

    def type(self, element, shape):
        sizes = "".join(f"{size}x" for size in shape or ())
        return element if shape is None else f"{self.container}<{sizes}{element}>"

    def op(self, name, operands, kind, attributes=""):
        names, kinds = (", ".join(each[i] for each in operands) for i in range(2))
        result = f"%{len(self.lines)}"
        self.lines.append(f'{result} = "{name}"({names}) {{{attributes}}} : ({kinds}) -> {kind}')
        return result, kind

    def constant(self, pick, element, shape):
        def spelled(number):
            if element == "i1":
                return "true" if number % 2 else "false"
            if element[0] != "f":
                bits = width(element)
                least = 0 if element[0] == "u" else -(2 ** (bits - 1))
                return str((int(number) - least) % 2**bits + least)
            infinity = {"f16": 0x7C00, "f32": 0x7F800000}[element]
            if math.isinf(number):
                return hex(infinity | (number < 0) << width(element) - 1)
            return f"{float(number):.17e}"

        def nested(sizes):
            return (
                f"[{', '.join(nested(sizes[1:]) for _ in range(sizes[0]))}]"
                if sizes
                else spelled(pick())
            )

        kind = self.type(element, shape)
        value = nested(shape if shape and self.rng.random() < 0.4 else ())
        name = "stablehlo.constant" if self.family == "hlo" else "arith.constant"
        return self.op(
            name, [], kind, f"value = {value if shape is None else f'dense<{value}>'} : {kind}"
        )

    def leaf(self, head, element, shape):
        rng, kind = self.rng, self.type(element, shape)
        if head not in VALUES + CONSTANTS:
            number = self.numbers[NUMBERS.index(head)] if head in NUMBERS else int(head)
            return self.constant(lambda: number, element, shape)
        alike = [each for each in self.named.values() if each[1:] == (kind,)]
        if head in self.named:
            pass
        elif head in CONSTANTS or rng.random() < 0.1:
            pool = rng.choice([self.numbers, edge_numbers(element), edge_numbers(element)])
            self.named[head] = self.constant(lambda: rng.choice(pool), element, shape)
        elif alike and rng.random() < 0.1:
            self.named[head] = rng.choice(alike)
        else:
            self.named[head] = (f"%{head}", kind)
            self.arguments.append(self.named[head])
        return self.named[head]

    def value(self, node, element, shape):
        if not node.children:
            return self.leaf(node.head, element, shape)
        if node.head in ("reverse", "transpose", "reshape"):
            return self.moved(node, element, shape)
        rng, head = self.rng, node.head
        types = [(element, shape)] * len(node.children)
        if head == "select":
            scalar = () if self.container == "tensor" else None
            types[0] = ("i1", scalar if rng.random() < 0.2 else shape)
        elif head.rstrip("s") in COMPARISONS or head in ("sext", "zext", "trunc", "extf", "truncf"):
            types = [(rng.choice(self.elements), shape)] * len(types)
        elif head == "badd" and rng.random() < 0.5:
            types[rng.randrange(2)] = (element, shape[rng.randrange(len(shape) + 1) :])
        operands = [
            self.value(child, *each) for child, each in zip(node.children, types, strict=True)
        ]
        if head in ("add", "mul", "and", "or", "xor", "min", "max") and rng.random() < 0.3:
            operands.reverse()
        name, attributes = (self.hlo if self.family == "hlo" else self.arith)(node, types[-1][0])
        return self.op(name, operands, self.type(element, shape), attributes)

    def hlo(self, node, _):
        if node.head in COMPARISONS:
            direction = f"#stablehlo<comparison_direction {node.head.upper()}>"
            return "stablehlo.compare", f"comparison_direction = {direction}"
        return "chlo.broadcast_add" if node.head == "badd" else "stablehlo." + spelling(
            HLO, node.head
        ), ""

    def arith(self, node, element):
        rng, head = self.rng, node.head
        if head.rstrip("s") in COMPARISONS:
            place = COMPARISONS.index(head.rstrip("s"))
            if element[0] == "f":
                return "arith.cmpf", f"predicate = {FLOAT_PREDICATES[place]}"
            is_unsigned = place > 1 and self.sign == "u" and not head.endswith("s")
            return "arith.cmpi", f"predicate = {place + 4 * is_unsigned}"
        name = spelling(ARITH[element[0]], head).replace("?", self.sign)
        attributes = []
        if name in ("addi", "subi", "muli", "shli") or name.endswith("f"):
            key, kind = (
                ("fastmath", "fastmath") if name.endswith("f") else ("overflowFlags", "overflow")
            )
            known = FAST_MATH if name.endswith("f") else ["nsw", "nuw"]
            flags = [flag for flag in known if flag == node.flag or rng.random() < 0.15]
            attributes += [f"{key} = #arith.{kind}<{','.join(flags)}>"] * bool(flags)
        if name == "truncf" and rng.random() < 0.5:
            attributes.append(f"roundingmode = {rng.randrange(5)} : i32")
        return ("math." if head == "abs" else "arith.") + name, ", ".join(attributes)

    def moved(self, node, element, shape):
        rng, rank = self.rng, len(shape)
        count = rank if node.head == "transpose" else rng.randrange(rank + 1)
        axes = self.named.setdefault(node.attribute, [rng.sample(range(rank), count)])[0]
        source, attributes = shape, ""
        if node.head == "reshape":
            source = tuple(rng.sample(shape, rank))
        elif node.head == "reverse":
            attributes = "dimensions"
        elif sorted(axes) == list(range(rank)):
            source, attributes = (
                tuple(shape[axes.index(axis)] for axis in range(rank)),
                "permutation",
            )
        listed = f" = array<i64{': ' * bool(axes)}{', '.join(map(str, axes))}>"
        operand = self.value(node.children[0], element, source)
        return self.op(
            "stablehlo." + node.head,
            [operand],
            self.type(element, shape),
            attributes and attributes + listed,
        )
