"""Seeded programs that nest the left sides of arith's identities, in any shape."""

import random
import re

INTEGERS = ["i8", "i16", "i32", "i64"]
TYPES = ["i1", *INTEGERS, "index", "f32", "f64"]
SHAPES = {
    "scalar": "{}",
    "vector": "vector<4x{}>",
    "tensor": "tensor<4x{}>",
    # Its constants differ from lane to lane.
    "dense": "vector<4x{}>",
}
PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]


def width(kind: str) -> int:
    return 64 if kind == "index" else int(kind[1:])


class Program:
    """In its lines, `<i8>` is a type of the program's shape, and `<1,2,3,4>` a constant."""

    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self.lines: list[str] = []
        self.kind = TYPES[seed % len(TYPES)]
        self.result = self.value(self.kind, 1 + seed // len(TYPES) % 3)

    def text(self, name: str, shape: str) -> str:
        arguments = ", ".join(f"%{kind}_{i}: <{kind}>" for kind in TYPES for i in range(2))
        head = f"func.func @{name}({arguments}) -> <{self.kind}> {{"
        return in_shape([head, *self.lines, f"return {self.result} : <{self.kind}>", "}"], shape)

    def emit(self, op: str, results: str = "") -> str:
        self.lines.append(f"%v{len(self.lines)}{results} = arith.{op}")
        return f"%v{len(self.lines) - 1}"

    def constant(self, kind: str, number: int | None = None) -> str:
        half = 2 ** (min(width(kind), 32) - 1)
        edges = [1, -1, 2, 3, 7, half - 1, -half, self.dice.randrange(-half, half)]
        lanes = [self.dice.choice(edges) if number is None else number for _ in range(4)]
        return self.emit(f"constant <{','.join(map(str, lanes))}> : <{kind}>")

    def binary(self, op: str, left: str, right: str, kind: str) -> str:
        if op in ("addi", "muli", "andi", "ori", "xori") and self.dice.random() < 0.5:
            left, right = right, left
        flags = ["", "", "overflow<nsw>", "overflow<nuw>", "overflow<nsw, nuw>"]
        flag = self.dice.choice(flags) if op in ("addi", "subi", "muli") else ""
        return self.emit(f"{op} {left}, {right} {flag} : <{kind}>")

    def cast(self, op: str, value: str, source: str, target: str) -> str:
        return self.emit(f"{op} {value} : <{source}> to <{target}>")

    def select(self, condition: str, yes: str, no: str, kind: str) -> str:
        return self.emit(f"select {condition}, {yes}, {no} : <i1>, <{kind}>")

    def value(self, kind: str, depth: int) -> str:
        if depth == 0:
            return f"%{kind}_{self.dice.randrange(2)}"
        if kind == "i1":
            forms = [self.comparison] * 3
        elif kind.startswith("f"):
            forms = [self.real] * 4
        else:
            forms = [self.chain, self.chain, self.cancelling, self.conversion, self.conversion]
            forms += [self.extended] * (kind != "index")
        return self.dice.choice([*forms, self.choice])(kind, depth - 1)

    def chain(self, kind: str, depth: int) -> str:
        value = self.value(kind, depth)
        ops = self.dice.choice([["addi", "subi"], ["addi", "subi"], ["muli"]])
        for _ in range(self.dice.randrange(2, 5)):
            pair = self.dice.sample([value, self.constant(kind)], 2)
            value = self.binary(self.dice.choice(ops), *pair, kind)
        return value

    def cancelling(self, kind: str, depth: int) -> str:
        x, y = self.value(kind, depth), self.value(kind, depth)
        if self.dice.random() < 0.5:
            return self.binary("subi", self.binary("subi", x, y, kind), x, kind)
        return self.binary("addi", x, self.binary("muli", y, self.constant(kind, -1), kind), kind)

    def extended(self, kind: str, depth: int) -> str:
        x, y = self.value(kind, depth), self.value(kind, depth)
        if self.dice.random() < 0.3:
            one = self.constant(kind, 1)
            both = self.emit(f"mulsi_extended {x}, {one} : <{kind}>", ":2")
            return self.binary("ori", f"{both}#0", f"{both}#1", kind)
        op = self.dice.choice(["addui_extended", "mulsi_extended", "mului_extended"])
        carry = ", <i1>" if op == "addui_extended" else ""
        return self.emit(f"{op} {x}, {y} : <{kind}>{carry}", ":2") + "#0"

    def conversion(self, kind: str, depth: int) -> str:
        extend, cast = self.dice.choice([("extsi", "index_cast"), ("extui", "index_castui")])
        if kind == "index":
            wide = self.cast(extend, self.value("i8", depth), "i8", "i32")
            return self.cast(cast, wide, "i32", kind)
        form = self.dice.choice(["bits", "twice", "cut", "high", "index"])
        if form == "bits" and kind != "i8":
            pair = [self.cast(extend, self.value("i8", depth), "i8", kind) for _ in range(2)]
            return self.binary(self.dice.choice(["andi", "ori", "xori"]), *pair, kind)
        if form == "twice" and width(kind) > 16:
            middle = self.cast("extui", self.value("i8", depth), "i8", "i16")
            return self.cast("extsi", middle, "i16", kind)
        if form == "cut" and kind != "i64":
            source = self.dice.choice(INTEGERS[:3])
            wide = self.cast(extend, self.value(source, depth), source, "i64")
            return self.cast("trunci", wide, "i64", kind)
        if form == "high" and kind != "i64":
            amount = self.constant("i64", 64 - width(kind) - (self.dice.random() < 0.2))
            shifted = self.binary("shrsi", self.value("i64", depth), amount, "i64")
            return self.cast("trunci", shifted, "i64", kind)
        # MLIR takes an i64 through an index for itself, which it is not on every target.
        source = "i32" if kind == "i64" else kind
        middle = self.cast(cast, self.value(source, depth), source, "index")
        return self.cast(cast, middle, "index", kind)

    def comparison(self, kind: str, depth: int) -> str:
        if self.dice.random() < 0.2:
            no, yes = self.constant(kind, 0), self.constant(kind, 1)
            return self.select(self.value(kind, depth), no, yes, kind)
        extend = self.dice.choice(["extsi", "extui"])
        x, y = (self.cast(extend, self.value("i8", depth), "i8", "i32") for _ in range(2))
        predicate = self.dice.choice(PREDICATES + PREDICATES[:2] * 3)
        truth = self.emit(f"cmpi {predicate}, {x}, {y} : <i32>")
        if self.dice.random() < 0.5:
            return truth
        return self.binary("xori", truth, self.constant(kind, 1), kind)

    def choice(self, kind: str, depth: int) -> str:
        p = self.value("i1", depth)
        x, y, z = self.value(kind, depth), f"%{kind}_0", f"%{kind}_1"
        form = self.dice.randrange(3)
        if form == 0:
            return self.select(self.binary("xori", p, self.constant("i1", 1), "i1"), x, y, kind)
        inner = self.select(p, x, y, kind)
        return self.select(p, inner, z, kind) if form == 1 else self.select(p, z, inner, kind)

    def real(self, kind: str, depth: int) -> str:
        form = self.dice.choice(["mulf", "divf", "bits", "rounded"])
        if form == "bits":
            bits = f"i{width(kind)}"
            return self.cast("bitcast", self.cast("bitcast", f"%{kind}_0", kind, bits), bits, kind)
        if form == "rounded" and kind == "f32":
            convert = self.dice.choice(["sitofp", "uitofp"])
            exact = self.cast(convert, self.value("i32", depth), "i32", "f64")
            return self.cast("truncf", exact, "f64", kind)
        x, y = (self.emit(f"negf {v} : <{kind}>") for v in (self.value(kind, depth), f"%{kind}_1"))
        return self.binary("divf" if form == "divf" else "mulf", x, y, kind)


def in_shape(lines: list[str], shape: str) -> str:
    def constant(found: re.Match) -> str:
        lanes = found[1].split(",")
        if shape == "scalar":
            return lanes[0]
        return f"dense<[{found[1]}]>" if shape == "dense" else f"dense<{lanes[0]}>"

    text = re.sub(r"<(-?\d[-\d,.e]*)>", constant, "\n".join(lines) + "\n")
    return re.sub(r"<([if]\d+|index)>", lambda found: SHAPES[shape].format(found[1]), text)
