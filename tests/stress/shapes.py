"""IR whose shape would make a naive pass recurse, loop or blow up."""

from collections.abc import Iterable

MANY = 100_000
T = "tensor<4xf32>"
DYNAMIC = "tensor<?xf32>"


def function(body: Iterable[str], result: str, name: str = "@main", t: str = T) -> str:
    lines = "\n".join(body)
    return f"func.func {name}(%v0: {t}) -> {t} {{\n{lines}\nreturn {result} : {t}\n}}\n"


def hlo(result: str, op: str, *operands: str, t: str = T) -> str:
    types = ", ".join([t] * len(operands))
    return f'{result} = "stablehlo.{op}"({", ".join(operands)}) : ({types}) -> {t}'


def call(result: str, callee: str, operand: str) -> str:
    return f"{result} = func.call {callee}({operand}) : ({T}) -> {T}"


def cast_chain() -> str:
    directions = [f"{T} to {DYNAMIC}", f"{DYNAMIC} to {T}"]
    casts = (f"%v{i + 1} = tensor.cast %v{i} : {directions[i % 2]}" for i in range(MANY))
    return function(casts, f"%v{MANY}")


def used_cast_chain() -> str:
    """No cast dies when its user is folded, so the order of folding matters."""
    types = [T, DYNAMIC]
    uses = "".join(f'"test.keep"(%v{i}) : ({types[i % 2]}) -> ()\n' for i in range(MANY))
    return cast_chain().replace("return", uses + "return")


def convert_chain() -> str:
    """A constant under many converts, where an idiom looks for one."""
    constant = f'%c0 = "stablehlo.constant"() {{value = dense<3.0> : {T}}} : () -> {T}'
    converts = (hlo(f"%c{i + 1}", "convert", f"%c{i}") for i in range(MANY))
    idiom = [hlo("%q", "divide", "%v0", f"%c{MANY}"), hlo("%r", "floor", "%q")]
    return function([constant, *converts, *idiom], "%r")


def use_cycles() -> str:
    """A module's body is a graph region, where a value may depend on itself."""
    return "\n".join(
        [
            hlo("%a", "convert", "%b"),
            hlo("%b", "reshape", "%a"),
            hlo("%self", "convert", "%self"),
            hlo("%q", "divide", "%floor", "%a"),
            hlo("%floor", "floor", "%q"),
            hlo("%sum", "add", "%sum", "%self"),
            f"%wide = tensor.cast %narrow : {T} to {DYNAMIC}",
            f"%narrow = tensor.cast %wide : {DYNAMIC} to {T}",
            f"%same = tensor.cast %same : {T} to {T}",
            f"%after_same = tensor.cast %same : {T} to {DYNAMIC}",
            f"%unranked = tensor.cast %ranked : {T} to tensor<*xf32>",
            f"%ranked = tensor.cast %unranked : tensor<*xf32> to {T}",
            f"%after_cycle = tensor.cast %ranked : {T} to {DYNAMIC}",
            "%pick = arith.select %flag, %pick, %i : i32",
            "%flag = arith.andi %flag, %flag : i1",
            "%i = arith.addi %pick, %i : i32",
            f'"test.keep"(%floor, %sum, %narrow, %same, %i) : ({f"{T}, " * 4}i32) -> ()',
        ]
    )


def doubling() -> str:
    """64 ops, but 2^64 paths from the result to the argument."""
    return function((hlo(f"%v{i + 1}", "add", f"%v{i}", f"%v{i}") for i in range(64)), "%v64")


def dead_doubling() -> str:
    """The same, for whatever erases dead ops."""
    return doubling().replace("return %v64", "return %v0")


def many_operands() -> str:
    operands, types = ", ".join(["%v0"] * MANY), ", ".join([T] * MANY)
    long = f"tensor<{4 * MANY}xf32>"
    return function(
        [
            f'%c = "stablehlo.concatenate"({operands}) {{dimension = 0}} : ({types}) -> {long}',
            f'"test.keep"(%c) : ({long}) -> ()',
            hlo("%malformed", "add", *["%v0"] * MANY),
        ],
        "%malformed",
    )


def huge_constant() -> str:
    """100 MB that are a splat but for the last element, as a divisor."""
    count = 25_000_000
    t = f"tensor<{count}xf32>"
    value = f'dense<"0x{"00004040" * (count - 1)}0000803F"> : {t}'
    constant = f'%c = "stablehlo.constant"() {{value = {value}}} : () -> {t}'
    idiom = [hlo("%q", "divide", "%v0", "%c", t=t), hlo("%r", "floor", "%q", t=t)]
    return function([constant, *idiom], "%r", t=t)


def recursion() -> str:
    def calling(name: str, callee: str) -> str:
        return function([hlo("%n", "negate", "%v0"), call("%r", callee, "%n")], "%r", name)

    return (
        function([call("%a", "@self", "%v0"), call("%b", "@ping", "%a")], "%b")
        + calling("private @self", "@self")
        + calling("private @ping", "@pong")
        + calling("private @pong", "@ping")
    )


def exponential_calls() -> str:
    """Each function calls the next one twice, so inlining would give 2^64 ops."""

    def twice(name: str, callee: str) -> str:
        return function([call("%a", callee, "%v0"), call("%b", callee, "%a")], "%b", name)

    return (
        twice("@main", "@f1")
        + "".join(twice(f"private @f{i}", f"@f{i + 1}") for i in range(1, 64))
        + function([hlo("%r", "negate", "%v0")], "%r", "private @f64")
    )


def graph(islands: Iterable[str], fetched: str) -> str:
    fetch = f'"tf_executor.fetch"({fetched}) : ({T}) -> ()'
    body = ['%g = "tf_executor.graph"() ({', *islands, fetch, f"}}) : () -> {T}"]
    return function(body, "%g")


def island(name: str, body: Iterable[str], result: str) -> str:
    lines = "\n".join([*body, f'"tf_executor.yield"({result}) : ({T}) -> ()'])
    types = f"({T}, !tf_executor.control)"
    return f'{name}:2 = "tf_executor.island"() ({{\n{lines}\n}}) : () -> {types}'


def effect(result: str, operand: str) -> str:
    return f'{result} = "tf.Effect"({operand}) : ({T}) -> {T}'


def large_island() -> str:
    body = (effect(f"%v{i + 1}", f"%v{i}") for i in range(MANY))
    return graph([island("%i", body, f"%v{MANY}")], "%i#0")


def many_islands() -> str:
    islands = (island(f"%v{i + 1}", [effect("%r", f"%v{i}#0")], "%r") for i in range(MANY // 4))
    return graph(islands, f"%v{MANY // 4}#0")


def wide_loop() -> str:
    """Each carried value moves one place along, and only the first is read."""
    count = MANY
    types = ", ".join([T] * count)
    arguments = ", ".join(f"%a{i}: {T}" for i in range(count))
    shifted = ", ".join(f"%a{min(i + 1, count - 1)}" for i in range(count))
    loop = (
        f'%r:{count} = "tf.While"({", ".join(["%v0"] * count)})'
        f" {{cond = @cond, body = @body, is_stateless = true}} : ({types}) -> ({types})"
    )
    return f"""{function([loop], "%r#0")}
        func.func private @cond({arguments}) -> {T} {{ return %a0 : {T} }}
        func.func private @body({arguments}) -> ({types}) {{ return {shifted} : {types} }}"""


def exponential_loops() -> str:
    """Each body holds two loops over the next one."""

    def twice(name: str, body: str) -> str:
        loop = f"{{cond = @f64, body = {body}, is_stateless = true}} : ({T}) -> {T}"
        return function([f'%a = "tf.While"(%v0) {loop}', f'%b = "tf.While"(%a) {loop}'], "%b", name)

    return (
        twice("@main", "@f1")
        + "".join(twice(f"private @f{i}", f"@f{i + 1}") for i in range(1, 64))
        + function([], "%v0", "private @f64")
    )


ROWS = MANY // 20


def rows(count: int) -> str:
    return f"tensor<{count}xf32>"


def joined(result: str, parts: list[tuple[str, int]]) -> str:
    names, sizes = zip(*parts, strict=True)
    return (
        f'{result} = "stablehlo.concatenate"({", ".join(names)}) <{{dimension = 0}}> : '
        f"({', '.join(map(rows, sizes))}) -> {rows(sum(sizes))}"
    )


def kept_slice(result: str, whole: str, size: int, start: int, length: int = 4) -> str:
    bounds = f"start_indices = array<i64: {start}>, limit_indices = array<i64: {start + length}>"
    return (
        f'{result} = "stablehlo.slice"({whole}) <{{{bounds}, strides = array<i64: 1>}}> : '
        f'({rows(size)}) -> {rows(length)}\n"test.keep"({result}) : ({rows(length)}) -> ()'
    )


def sliced_rows() -> str:
    """Each row of a concatenation is taken out again, alone and with its neighbour."""
    body = [joined("%all", [("%v0", 4)] * ROWS)]
    for i in range(ROWS - 1):
        body += [kept_slice(f"%s{n}_{i}", "%all", 4 * ROWS, 4 * i, n) for n in (4, 8)]
    return function(body, "%v0")


def sliced_chain() -> str:
    """A cache that grows by a row in each step, and whose first row is read."""
    body = []
    for i in range(1, ROWS):
        body.append(joined(f"%v{i}", [(f"%v{i - 1}", 4 * i), ("%v0", 4)]))
        body.append(kept_slice(f"%s{i}", f"%v{i}", 4 * i + 4, 0))
    return function(body, "%v0")


def appended_rows() -> str:
    body = [joined(f"%v{i}", [(f"%v{i - 1}", 4 * i), ("%v0", 4)]) for i in range(1, ROWS)]
    body += [kept_slice(f"%s{i}", f"%v{ROWS - 1}", 4 * ROWS, 4 * i) for i in range(ROWS)]
    return function(body, "%v0")


def wide_tuple() -> str:
    whole = f"tuple<{', '.join([T] * ROWS)}>"
    body = [f'%all = "stablehlo.tuple"({", ".join(["%v0"] * ROWS)}) : ({whole[6:-1]}) -> !whole']
    for i in range(ROWS):
        body.append(f'%e{i} = "stablehlo.get_tuple_element"(%all) <{{index = {i} : i32}}>')
        body.append(f': (!whole) -> {T}\n"test.keep"(%e{i}) : ({T}) -> ()')
    return f"!whole = {whole}\n" + function(body, "%v0")
