"""Cases for the ops that are not elementwise, on inputs that count up from 1."""

import math
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

Shape = tuple[int, ...]


def tensor(shape: Shape, element: str = "i32") -> str:
    return f"tensor<{''.join(f'{size}x' for size in shape)}{element}>"


@dataclass(frozen=True)
class HloCase:
    op: str
    operands: list[Shape]
    result: Shape
    attributes: str = ""
    combiner: str = ""

    def body(self) -> str:
        """Defines %r from %x0, %x1 and so on."""
        scalar, region = tensor(()), ""
        if self.combiner:
            region = f"""({{ ^bb0(%a: {scalar}, %b: {scalar}):
                %c = "stablehlo.{self.combiner}"(%a, %b) : ({scalar}, {scalar}) -> {scalar}
                "stablehlo.return"(%c) : ({scalar}) -> () }})"""
        values = ", ".join(f"%x{i}" for i in range(len(self.operands)))
        types = ", ".join(map(tensor, self.operands))
        return (
            f'%r = "stablehlo.{self.op}"({values}) {region} {{{self.attributes}}}'
            f" : ({types}) -> {tensor(self.result)}"
        )


def lists(**entries: list[int]) -> str:
    return ", ".join(f"{name} = array<i64: {str(each)[1:-1]}>" for name, each in entries.items())


def hlo_shape_cases() -> Iterator[HloCase]:
    box = (2, 3, 4)
    yield HloCase("broadcast", [(3,)], (2, 1, 3), lists(broadcast_sizes=[2, 1]))
    yield HloCase("broadcast_in_dim", [(2, 3)], (3, 4, 2), lists(broadcast_dimensions=[2, 0]))
    yield HloCase("broadcast_in_dim", [(1, 3)], (2, 3, 2), lists(broadcast_dimensions=[2, 1]))
    yield HloCase("reshape", [box], (4, 6))
    yield HloCase("transpose", [box], (3, 4, 2), lists(permutation=[1, 2, 0]))
    yield HloCase("reverse", [box], box, lists(dimensions=[2, 0]))
    bounds = lists(start_indices=[1, 0, 1], limit_indices=[2, 3, 4], strides=[1, 2, 2])
    yield HloCase("slice", [box], (1, 2, 2), bounds)
    for low, high, gaps, result in [
        ([1, 0], [0, 2], [0, 1], (3, 7)),
        ([-1, -1], [2, -1], [2, 1], (5, 3)),
    ]:
        edges = lists(edge_padding_low=low, edge_padding_high=high, interior_padding=gaps)
        yield HloCase("pad", [(2, 3), ()], result, edges)
    yield HloCase("concatenate", [(2, 3), (2, 0), (2, 1)], (2, 4), "dimension = 1")
    # The starts are the inputs after the operand's: 7 and 8, so both are clamped.
    yield HloCase("dynamic_slice", [(2, 3), (), ()], (1, 2), lists(slice_sizes=[1, 2]))
    yield HloCase("iota", [], box, "iota_dimension = 1")
    for combiner in ["add", "multiply", "minimum", "or"]:
        yield HloCase("reduce", [box, ()], (3,), lists(dimensions=[2, 0]), combiner)
    yield HloCase("dot", [(2, 3), (3, 4)], (2, 4))
    yield HloCase("dot", [(2, 3), (3,)], (2,))
    numbers = """dot_dimension_numbers = #stablehlo.dot<
        lhs_batching_dimensions = [1], rhs_batching_dimensions = [2],
        lhs_contracting_dimensions = [3, 0], rhs_contracting_dimensions = [0, 3]>"""
    yield HloCase("dot_general", [(2, 3, 5, 4), (4, 2, 3, 2)], (3, 5, 2), numbers)


@dataclass(frozen=True)
class TfCase:
    op: str
    # A tuple is the shape of an input, and anything else a constant.
    operands: list[Shape | int | list[int] | list[list[int]]]
    attributes: dict[str, int | bool] = field(default_factory=dict)
    element: str = "i32"


def tf_shape_cases() -> Iterator[TfCase]:
    box = (2, 3, 4)
    yield TfCase("BroadcastTo", [(3, 1), [2, 3, 2]])
    yield TfCase("Reshape", [box, [-1, 6]])
    yield TfCase("ExpandDims", [box, -2])
    yield TfCase("Transpose", [box, [1, 2, 0]])
    yield TfCase("ReverseV2", [box, [-1, 0]])
    yield TfCase("ConcatV2", [(2, 3), (2, 1), -1])
    yield TfCase("Slice", [box, [1, 0, 1], [1, -1, 2]])
    bounds: list[list[int]] = [[1, -2, 1], [0, 9, -1], [1, 1, 2]]
    yield TfCase("StridedSlice", [box, *bounds], {"end_mask": 1})
    yield TfCase("StridedSlice", [box, *bounds], {"begin_mask": 6, "end_mask": 5})
    yield TfCase("PadV2", [(2, 3), [[1, 0], [2, 1]], ()])
    yield TfCase("Range", [1, 8, 3])
    yield TfCase("Shape", [box])
    for op in ["Sum", "Prod", "Min", "Max"]:
        yield TfCase(op, [box, [-1, 0]])
        yield TfCase(op, [(2, 0), [1]], {"keep_dims": True})
    for op in ["All", "Any"]:
        yield TfCase(op, [(3, 2), [0]], element="i1")
    yield TfCase("MatMul", [(2, 3), (3, 4)])
    yield TfCase("MatMul", [(3, 2), (4, 3)], {"transpose_a": True, "transpose_b": True})
    yield TfCase("BatchMatMulV3", [(2, 3, 4), (2, 3, 5)], {"adj_x": True})
    yield TfCase("BatchMatMulV3", [(2, 4, 3), (2, 5, 3)], {"adj_y": True})


def counting(shapes: list[Shape]) -> Iterator[range]:
    """The elements that dagmatch-evaluate gives to arguments of these shapes."""
    start = 1
    for shape in shapes:
        yield range(start, start + math.prod(shape))
        start += math.prod(shape)


def evaluate(evaluator: Path, work: Path, arguments: str, body: str, result: str) -> list[int]:
    work.mkdir(parents=True, exist_ok=True)
    (work / "shape.mlir").write_text(
        f'"test.case"() ({{ ^bb0({arguments}): {body} "test.yield"(%r) : ({result}) -> () }})'
        ' {name = "shape"} : () -> ()'
    )
    subprocess.run([evaluator, work / "shape.mlir", work], check=True)
    return list(memoryview((work / "shape.bin").read_bytes()).cast("q"))


def report_shapes(judge: str, results: list[tuple[object, list[int], list[int]]]) -> bool:
    faults = [(case, ours, theirs) for case, ours, theirs in results if ours != theirs]
    for case, ours, theirs in faults:
        print(f"{case}: ours {ours}, {judge} {theirs}")
    print(f"{judge}: {len(results)} cases of ops that move elements, {len(faults)} differ")
    return not faults
