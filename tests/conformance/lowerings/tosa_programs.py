"""Random functions of TOSA's elementwise ops, whose operands broadcast."""

import random
from itertools import product

SHAPES = [(2, 3), (1, 3), (2, 1), (1, 1)]
ANY = "add sub mul maximum minimum abs clamp select"
OPS = {
    "i32": f"{ANY} intdiv bitwise_and bitwise_or bitwise_xor bitwise_not logical_left_shift "
    "logical_right_shift arithmetic_right_shift",
    "f32": f"{ANY} negate floor ceil exp log reciprocal sigmoid",
    "i1": "equal greater greater_equal logical_and logical_or logical_xor logical_not",
}
UNARY = "abs clamp bitwise_not logical_not negate floor ceil exp log reciprocal sigmoid".split()
ATTRIBUTES = {
    ("arithmetic_right_shift", "i32"): "{round = false}",
    ("clamp", "i32"): "{min_val = -90 : i32, max_val = 70 : i32}",
    ("clamp", "f32"): "{min_val = -1.5 : f32, max_val = 6.0 : f32}",
}


def type_of(shape: tuple[int, ...], element: str) -> str:
    return f"tensor<{''.join(f'{size}x' for size in shape)}{element}>"


class Function:
    """A value is its name, its shape and its element type."""

    def __init__(self, seed: int):
        self.dice, self.lines = random.Random(seed), []
        self.values = {
            element: [self.constant(shape, element, range(-40, 40)) for shape in SHAPES]
            for element in ("i32", "f32")
        }
        self.values["i1"] = [self.apply("greater", self.values["i32"][:2], "i1")]
        self.results = [self.step() for _ in range(10)]

    def emit(self, text: str, shape: tuple[int, ...], element: str) -> tuple:
        self.lines.append(f"%v{len(self.lines)} = {text} -> {type_of(shape, element)}")
        return f"%v{len(self.lines) - 1}", shape, element

    def constant(self, shape: tuple[int, ...], element: str, numbers) -> tuple:
        def entry(rest: tuple[int, ...]):
            if rest:
                return [entry(rest[1:]) for _ in range(rest[0])]
            return self.dice.choice(numbers) / 8 if element == "f32" else self.dice.choice(numbers)

        values = f"dense<{entry(shape)}> : {type_of(shape, element)}"
        return self.emit(f'"tosa.const"() {{values = {values}}} : ()', shape, element)

    def apply(self, op: str, operands: list, element: str, extras: tuple = ()) -> tuple:
        shape = tuple(max(each[1][axis] for each in operands) for axis in range(2))
        names = ", ".join(each[0] for each in [*operands, *extras])
        types = ", ".join(type_of(*each[1:]) for each in [*operands, *extras])
        attributes = ATTRIBUTES.get((op, element), "")
        return self.emit(f'"tosa.{op}"({names}) {attributes} : ({types})', shape, element)

    def step(self) -> tuple:
        element = self.dice.choice(list(OPS))
        op = self.dice.choice(OPS[element].split())
        compares = op.startswith(("equal", "greater"))
        source = self.dice.choice(["i32", "f32"]) if compares else element
        operands = self.dice.choices(self.values[source], k=1 if op in UNARY else 2)
        if op == "intdiv" or op.endswith("shift"):
            operands[1] = self.constant(self.dice.choice(SHAPES), element, range(1, 32))
        if op == "select":
            operands.insert(0, self.dice.choice(self.values["i1"]))
        zeros = {"mul": ["i8"], "negate": ["f32", "f32"]}.get(op, [])
        extras = tuple(self.constant((1,), each, [0]) for each in zeros)
        self.values[element].append(self.apply(op, operands, element, extras))
        return self.values[element][-1]


def module(count: int) -> tuple[str, str]:
    """The functions, and a `main` that prints each element that they give."""
    text, main = "", "".join(f"%c{i} = arith.constant {i} : index\n" for i in range(3))
    for seed in range(count):
        function = Function(seed)
        names = ", ".join(name for name, *_ in function.results)
        types = ", ".join(type_of(*rest) for _, *rest in function.results)
        body = "\n".join(function.lines)
        text += f"func.func @p{seed}() -> ({types}) {{\n{body}\nreturn {names} : {types} }}\n"
        main += f"%r{seed}:{len(function.results)} = call @p{seed}() : () -> ({types})\n"
        for i, (_, shape, element) in enumerate(function.results):
            for row, column in product(*map(range, shape)):
                name = f"%e{seed}_{i}_{row}_{column}"
                place = f"%r{seed}#{i}[%c{row}, %c{column}]"
                main += f"{name} = tensor.extract {place} : {type_of(shape, element)}\n"
                main += f"call @print_{element}({name}) : ({element}) -> ()\n"
    printing = "".join(
        f"func.func @print_{each}(%x: {each}) {{ vector.print %x : {each} return }}\n"
        for each in OPS
    )
    return text, f"{printing}func.func @main() {{\n{main}return }}"
