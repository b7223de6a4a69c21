"""Random functions of arith, index and cf, with no poison and no undefined behaviour."""

import random

OWN_PASSES = ["--arith-expand", "--convert-arith-to-llvm", "--convert-index-to-llvm"]
OWN_PASSES += ["--convert-cf-to-llvm"]
WIDTHS = {"i8": 8, "i32": 32, "i64": 64, "index": 64}
TYPES = [*WIDTHS, "f32", "f64"]
# Each op of arith, and its name in index.
TOTAL = "addi=add subi=sub muli=mul andi=and ori=or xori=xor"
TOTAL += " maxsi=maxs maxui=maxu minsi=mins minui=minu"
DIVIDING = "divsi=divs divui=divu remsi=rems remui=remu"
DIVIDING += " floordivsi=floordivs ceildivsi=ceildivs ceildivui=ceildivu"
SHIFTING = "shli=shl shrsi=shrs shrui=shru"
ORDERS = "eq ne slt sle sgt sge ult ule ugt uge".split()
FLOAT_ORDERS = "oeq ogt ole one ord ueq uge ult une uno".split()


class Function:
    def __init__(self, seed: int):
        self.dice, self.lines, self.count = random.Random(seed), [], 0
        self.values = {kind: [f"%{kind}"] for kind in TYPES}
        self.sum = self.constant("i64", 0)
        for _ in range(40):
            steps = [self.integer] * 4 + [self.real, self.cast, self.choice, self.branch]
            self.keep(*self.dice.choice(steps)())

    def emit(self, text: str) -> str:
        self.count += 1
        self.lines.append(f"%v{self.count} = {text}")
        return f"%v{self.count}"

    def pick(self, kind: str) -> str:
        return self.dice.choice(self.values[kind][-4:])

    def constant(self, kind: str, number: int) -> str:
        if kind == "index" and self.dice.random() < 0.5:
            return self.emit(f"index.constant {number}")
        return self.emit(f"arith.constant {number} : {kind}")

    def keep(self, value: str, kind: str) -> None:
        """Every value reaches the result, though a NaN only as such."""
        self.values[kind].append(value)
        if kind not in WIDTHS:
            is_nan = self.emit(f"arith.cmpf uno, {value}, {value} : {kind}")
            value = self.emit(f"arith.select {is_nan}, %{kind}, {value} : {kind}")
            value = self.emit(f"arith.bitcast {value} : {kind} to i{kind[1:]}")
            kind = f"i{kind[1:]}"
        if kind != "i64":
            op = "index_cast" if kind == "index" else "extui"
            value = self.emit(f"arith.{op} {value} : {kind} to i64")
        scaled = self.emit(f"arith.muli {self.sum}, {self.constant('i64', 31)} : i64")
        self.sum = self.emit(f"arith.addi {scaled}, {value} : i64")

    def integer(self) -> tuple[str, str]:
        kind = self.dice.choice(list(WIDTHS))
        family = self.dice.choice([TOTAL, DIVIDING, SHIFTING])
        a, b = self.pick(kind), self.pick(kind)
        if family == SHIFTING:
            b = self.emit(f"arith.andi {b}, {self.constant(kind, 7)} : {kind}")
        if family == DIVIDING:
            b = self.constant(kind, self.dice.choice([-7, -2, 1, 3, 8]))
        in_arith, in_index = self.dice.choice(family.split()).split("=")
        if kind == "index" and self.dice.random() < 0.7:
            return self.emit(f"index.{in_index} {a}, {b}"), kind
        return self.emit(f"arith.{in_arith} {a}, {b} : {kind}"), kind

    def real(self) -> tuple[str, str]:
        kind = self.dice.choice(["f32", "f64"])
        op = self.dice.choice("addf subf mulf divf remf maximumf minimumf negf".split())
        operands = ", ".join(self.pick(kind) for _ in range(1 if op == "negf" else 2))
        return self.emit(f"arith.{op} {operands} : {kind}"), kind

    def cast(self) -> tuple[str, str]:
        other = self.dice.choice(["i8", "i32", "i64"])
        of_index = "arith.index_cast arith.index_castui index.casts index.castu"
        ops, source, target = self.dice.choice(
            [
                (of_index, other, "index"),
                (of_index, "index", other),
                ("arith.extsi arith.extui", "i8", "i32"),
                ("arith.trunci", "i64", "i8"),
                ("arith.sitofp arith.uitofp", other, "f32"),
                ("arith.extf", "f32", "f64"),
                ("arith.truncf", "f64", "f32"),
            ]
        )
        op = self.dice.choice(ops.split())
        return self.emit(f"{op} {self.pick(source)} : {source} to {target}"), target

    def condition(self) -> str:
        kind = self.dice.choice(TYPES)
        both = f"{self.pick(kind)}, {self.pick(kind)}"
        if kind == "index":
            return self.emit(f"index.cmp {self.dice.choice(ORDERS)}({both})")
        op, orders = ("cmpi", ORDERS) if kind in WIDTHS else ("cmpf", FLOAT_ORDERS)
        return self.emit(f"arith.{op} {self.dice.choice(orders)}, {both} : {kind}")

    def choice(self) -> tuple[str, str]:
        kind = self.dice.choice(TYPES)
        operands = f"{self.condition()}, {self.pick(kind)}, {self.pick(kind)}"
        return self.emit(f"arith.select {operands} : {kind}"), kind

    def branch(self) -> tuple[str, str]:
        kind, test = self.dice.choice(TYPES), self.condition()
        flag = self.emit(f"arith.andi {self.pick('i32')}, {self.constant('i32', 3)} : i32")
        side, join = f"^side{self.count}", f"^join{self.count}"
        a, b, c = (f"{join}({self.pick(kind)} : {kind})" for _ in range(3))
        branch = f"cf.cond_br {test}, {a}, {side}"
        switch = f"cf.switch {flag} : i32, [default: {a}, 1: {side}, 2: {b}]"
        self.lines += [self.dice.choice([branch, switch]), f"{side}:", f"cf.br {c}"]
        self.lines.append(f"{join}(%b{self.count}: {kind}):")
        return f"%b{self.count}", kind


def module(count: int) -> tuple[str, str]:
    """The functions, and a `main` that prints what each gives on several inputs."""
    parameters = ", ".join(f"%{kind}: {kind}" for kind in TYPES)
    text, main, dice = "", "", random.Random(0)
    for seed in range(count):
        function = Function(seed)
        body = "\n".join(function.lines)
        text += (
            f"func.func @p{seed}({parameters}) -> i64 {{\n{body}\nreturn {function.sum} : i64 }}\n"
        )
    for run in range(8):
        for kind in TYPES:
            half = 2 ** (WIDTHS.get(kind, 8) - 1)
            number = dice.randrange(1 - half, half)
            value = number if kind in WIDTHS else number / 8
            main += f"%{kind}_{run} = arith.constant {value} : {kind}\n"
        arguments = ", ".join(f"%{kind}_{run}" for kind in TYPES)
        for seed in range(count):
            main += f"%r{run}_{seed} = call @p{seed}({arguments}) : ({', '.join(TYPES)}) -> i64\n"
            main += f"call @print(%r{run}_{seed}) : (i64) -> ()\n"
    printing = "func.func @print(%x: i64) { vector.print %x : i64 return }\n"
    return text, f"{printing}func.func @main() {{\n{main}return }}"
