"""Convolutions, pools and their gradients, with random windows, layouts and types."""

import re
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from builder import built, scalar_region
from inputs import between, chance, identity, pick, shuffled, whole, with_edges
from program import BOOL, COMPLEX, EVERY, FLOAT, INTEGER, NUMBER, array_attr, sizes


@dataclass
class Slide:
    """A window along one axis."""

    input: int
    size: int = 1
    stride: int = 1
    low: int = 0
    high: int = 0
    input_dilation: int = 1
    dilation: int = 1

    def count(self) -> int:
        room = max((self.input - 1) * self.input_dilation + 1, 0) + self.low + self.high
        return max((room - (self.size - 1) * self.dilation - 1) // self.stride + 1, 0)


def plain_slide() -> Slide:
    """As a network has them: no dilation, and the padding VALID, SAME or small."""
    slide = Slide(between(3, 7), between(1, 3), between(1, 3))
    if chance(0.4):
        total = max(slide.size - (slide.input - 1) % slide.stride - 1, 0)
        slide.low, slide.high = total // 2, total - total // 2
    elif chance(0.4):
        slide.low, slide.high = between(0, slide.size - 1, 2)
    return slide


def any_slide(dilates=True, crops=True) -> Slide:
    slide = Slide(between(3, 7), between(1, 4), between(1, 3), *between(-crops, 4, 2))
    if dilates:
        slide.input_dilation, slide.dilation = pick([1, 1, 2, 3]), pick([1, 1, 2])
    return slide


def transposed_slide() -> Slide:
    size, factor = between(1, 4), between(2, 3)
    return Slide(between(1, 4), size, 1, between(0, size - 1), between(0, size + 1), factor)


def window_attrs(window: list, **lists) -> str:
    """`lists` maps an attribute to a field of `Slide`. One at its default may be left out."""
    pairs = [[slide.low, slide.high] for slide in window]
    attrs = [f"padding = dense<{pairs or ''}> : tensor<{len(window)}x2xi64>"]
    attrs = attrs if np.any(pairs) or chance(0.5) else []
    for name, member in (lists | {"window_strides": "stride"}).items():
        values = [getattr(slide, member) for slide in window]
        if set(values) - {1} or member == "size" or chance(0.5):
            attrs.append(array_attr(name, values))
    return ", ".join(attrs)


def convolution(element: str, window: list, groups="", result="", dynamic=""):
    """`groups` is "feature", "depthwise" or "batch"; `dynamic` is "batch", "space" or "padding"."""
    rank, count = len(window), between(2, 3) if groups else 1
    batch, features = between(1, 2), 1 if groups == "depthwise" else between(1, 3)
    outputs = count * between(1, 2)
    batches = count if groups == "batch" else 1
    marked = f"?{batch}" if dynamic == "batch" else batch
    space = list(map(str, range(rank)))
    roles = [["b", *space, "f"], [*space, "i", "o"], ["b", *space, "f"]]
    shapes = [
        [marked * batches, *(slide.input for slide in window), features * count // batches],
        [*(slide.size for slide in window), features, outputs],
        [marked, *(slide.count() for slide in window), outputs],
    ]
    if dynamic == "space":
        for shape in shapes[0], shapes[2]:
            shape[1:-1] = [f"?{size}" for size in shape[1:-1]]
    for i in range(3):
        order = shuffled(range(rank + 2)) if chance(0.4) else range(rank + 2)
        roles[i], shapes[i] = ([listed[i][axis] for axis in order] for listed in (roles, shapes))
    layout = "[{}]x[{}]->[{}]".format(*map(", ".join, roles))
    attrs = [
        f"dimension_numbers = #stablehlo.conv<{layout}>",
        f"feature_group_count = {count // batches} : i64, batch_group_count = {batches} : i64",
        window_attrs(window, lhs_dilation="input_dilation", rhs_dilation="dilation"),
    ]
    if rank and chance(0.3):
        flags = ", ".join(pick(["true", "false"]) for _ in window)
        attrs.append(f"window_reversal = array<i1: {flags}>")
    attrs, to = ", ".join(filter(None, attrs)), (shapes[2], result or element)
    inputs = [whole(element, shape, 2) for shape in shapes[:2]]

    def static(block, x, kernel, *_):
        return block.op("convolution", x, kernel, to=to, attrs=attrs)

    def by_operand(block, x, kernel, padding):
        rest = re.sub(r", padding = dense<.*?> : tensor<.*?>", "", attrs)
        return block.op("dynamic_conv", x, kernel, padding, to=to, attrs=rest)

    if dynamic == "padding":
        inputs.append(np.array([[slide.low, slide.high] for slide in window], np.int32))
    body = by_operand if dynamic == "padding" else static
    # A sum of zeros has either sign.
    return built("convolution", attrs, inputs, body, shapes[:2], static, ulps=1)


def nonempty(make, rank: int) -> list:
    while True:
        window = [make() for _ in range(rank)]
        if all(slide.count() for slide in window):
            return window


def convolutions(rounds: int):
    for _ in range(rounds):
        for element in NUMBER:
            for rank in 1, 2, 3:
                groups = pick(["", "", "feature", "depthwise", "batch"])
                yield convolution(element, nonempty(any_slide, rank), groups)
        for groups in "", "feature", "depthwise", "batch":
            for rank in 0, 1, 2, 2, 2, 3:
                yield convolution(pick(FLOAT), nonempty(plain_slide, rank), groups)
            yield convolution("f32", [any_slide() for _ in range(2)], groups)
        for _ in range(10):
            yield convolution(pick(FLOAT), nonempty(transposed_slide, 2))
        for element in "f32", "f32", "i64":
            for groups in "", "feature", "depthwise":
                window = nonempty(pick([plain_slide, any_slide]), between(1, 3))
                yield convolution(element, window, groups, dynamic="batch")
        for groups in "", "", "feature", "depthwise":
            yield convolution("f32", nonempty(any_slide, between(1, 2)), groups, dynamic="space")
        for rank in 1, 2, 2, 3:
            window = nonempty(partial(any_slide, dilates=rank < 3), rank)
            yield convolution("f32", window, dynamic="padding")
        for element, result in ("i8", "i32"), ("ui8", "ui32"), ("bf16", "f32"), ("f16", "f32"):
            yield convolution(element, nonempty(plain_slide, 2), result=result)
    yield convolution("f32", [Slide(2, 3), Slide(4, 2)])
    # A dynamic size that turns out too small for the window.
    for groups in "", "feature", "depthwise":
        yield convolution("f32", [Slide(1, 5, 2), Slide(4, 2, 2)], groups, dynamic="space")
    for window in [Slide(2, 3, dilation=3, low=1)], [Slide(3, 2), Slide(1, 4), Slide(2, 1)]:
        yield convolution("f32", window, dynamic="space")
    yield convolution("f32", [Slide(0, 2, low=2, high=1), Slide(4, 2)])


def one_op(op: str, element: str) -> str:
    return scalar_region([element] * 2, lambda block, a, b: block.op(op, *shuffled([a, b])))


def shapes_of(window: list, dynamic: bool) -> list:
    """Those of the input and of the places. With `dynamic`, some axes have no static size."""
    hides = [dynamic and chance(0.7 if slide == Slide(slide.input) else 0.4) for slide in window]
    return [
        [f"?{size}" if hidden else size for size, hidden in zip(listed, hides, strict=True)]
        for listed in ([s.input for s in window], [s.count() for s in window])
    ]


def pool_attrs(window: list) -> str:
    lists = {"base_dilations": "input_dilation", "window_dilations": "dilation"}
    return window_attrs(window, window_dimensions="size", **lists)


def reduce_window(
    op: str, element: str, window: list, init=None, dynamic=False, mean=False, rectified=False
):
    shape, places = shapes_of(window, dynamic)
    attrs, is_extreme = pool_attrs(window), op in ("maximum", "minimum")

    def body(block, x):
        start = block.constant(identity(op, element) if init is None else init, element)
        to, regions = (places, element), [one_op(op, element)]
        if rectified:
            x = block.op("maximum", x, block.constant(np.zeros(sizes(shape)), element))
        reduced = block.op("reduce_window", x, start, to=to, attrs=attrs, regions=regions)
        if not mean:
            return reduced
        size = np.prod([slide.size for slide in window])
        return block.op("divide", reduced, block.constant(np.full(sizes(places), size), element))

    x = with_edges(element, shape) if is_extreme else whole(element, shape, 1 + (op == "add"))
    options = {"ulps": 1} if mean or (op == "multiply" and element in COMPLEX) else {}
    if op == "maximum" and element in FLOAT:
        options["tame_inputs"] = [whole(element, shape)]
    name = f"{'mean' if mean else op} from {init}, {attrs}"
    return built("reduce_window", name, [x], body, [shape], loose_zero=is_extreme, **options)


def greatest_and_payload(element: str, window: list, dynamic: bool):
    """The window of two operands that JAX has in the derivative of a maximum."""
    shape, places = shapes_of(window, dynamic)

    def step(block, a, payload, b, other):
        keeps = block.compare("GE", a, b)
        return block.op("select", keeps, a, b), block.op("select", keeps, payload, other)

    def body(block, x, y):
        inits = block.constant(identity("maximum", element), element), block.constant(0, "i32")
        types, regions = (
            [(places, element), (places, "i32")],
            [scalar_region([element, "i32"] * 2, step)],
        )
        return block.ops("reduce_window", [x, y, *inits], types, pool_attrs(window), regions)

    inputs = [whole(element, shape), whole("i32", shape)]
    return built("reduce_window", f"two operands, {window}", inputs, body, [shape] * 2)


def around_idle(window: list) -> list:
    return [Slide(between(1, 3)), *window, Slide(between(1, 3))]


def reduce_windows(rounds: int):
    defined_on = {"add": EVERY, "multiply": EVERY, "maximum": EVERY[:-2], "minimum": EVERY[:-2]}
    defined_on |= dict.fromkeys(["and", "or", "xor"], BOOL + INTEGER)
    for _ in range(rounds):
        for op, elements in defined_on.items():
            for element in shuffled(elements)[:6]:
                yield reduce_window(
                    op, element, nonempty(any_slide, between(1, 3)), dynamic=chance(0.3)
                )
            for element in shuffled(elements)[: 8 if op in ("add", "multiply") else 3]:
                size = between(2, 12)
                scan = Slide(size, size, 1, *shuffled([0, size - 1]))
                yield reduce_window(op, element, shuffled(around_idle([scan])), dynamic=chance(0.3))
            window = [Slide(6, between(2, 5), between(1, 2)), Slide(3)]
            yield reduce_window(op, pick(elements), window, init=1, dynamic=chance(0.5))
        for element in INTEGER + FLOAT * 3:
            window = around_idle(nonempty(plain_slide, pick([1, 2, 2, 3])))
            window = shuffled(window)[chance(0.3) :] if chance(0.4) else window
            yield reduce_window("maximum", element, window, dynamic=chance(0.3))
        for element in FLOAT:
            window = around_idle(nonempty(plain_slide, between(2, 3)))
            yield reduce_window("maximum", element, window, rectified=True)
            window = around_idle(nonempty(plain_slide, between(1, 2)))
            yield reduce_window("add", element, window, mean=True)
            yield reduce_window("add", element, around_idle(nonempty(any_slide, 1)), dynamic=True)
            yield greatest_and_payload(element, around_idle(nonempty(any_slide, 2)), chance(0.5))
    yield reduce_window("add", "f32", [Slide(2, 3)])
    yield reduce_window("add", "f32", [Slide(40, 23, 2), Slide(30, 8, dilation=3)])
    # XLA crashes on rank 0.
    yield replace(reduce_window("add", "f32", [], init=2), by_interpreter=True)


def select_and_scatter(element, window: list, direction="GE", op="add", init=0, dynamic=False):
    shape, places = shapes_of(window, dynamic)
    attrs = window_attrs(window, window_dimensions="size")

    def body(block, x, source):
        select = scalar_region([element] * 2, lambda block, a, b: block.compare(direction, a, b))
        operands, regions = (
            (x, source, block.constant(init, element)),
            [select, one_op(op, element)],
        )
        return block.op("select_and_scatter", *operands, to=x, attrs=attrs, regions=regions)

    inputs = [with_edges(element, shape), whole(element, places)]
    options = {"tame_inputs": [whole(element, shape), inputs[1]]} if element in FLOAT else {}
    name = f"{direction}, {op} from {init}, {attrs}"
    return built("select_and_scatter", name, inputs, body, [shape, places], **options)


def pool_gradients(rounds: int):
    for _ in range(rounds):
        for element in EVERY[:-2]:
            window = nonempty(partial(any_slide, dilates=False, crops=False), between(1, 3))
            direction, op = pick(["GE", "GT", "LE", "LT"]), pick(["add", "add", "maximum"])
            yield select_and_scatter(element, window, direction, op, between(0, 1), chance(0.3))
        for element in FLOAT + ["f32"] * 6 + ["i32"]:
            window = around_idle(nonempty(plain_slide, pick([1, 2, 2, 3])))
            window = shuffled(window) if chance(0.3) else window
            yield select_and_scatter(element, window, dynamic=chance(0.3))


FAMILIES = {
    "convolution": convolutions,
    "reduce_window": reduce_windows,
    "select_and_scatter": pool_gradients,
}
