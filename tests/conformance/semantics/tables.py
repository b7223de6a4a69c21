"""Reads what the checker's semantics give, and compares it with a judge."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import ml_dtypes
import numpy as np
from cases import COMPLEX, FLOATS, Case, width

# Element::State.
DEFINED, EITHER_ZERO, POISON, UNDEFINED = range(4)


def dtype(element: str) -> np.dtype:
    special = {
        "i1": np.bool_,
        "bf16": ml_dtypes.bfloat16,
        "index": np.int64,
        COMPLEX: np.complex64,
    }
    kind = {"u": "uint", "i": "int", "f": "float"}.get(element[0])
    return np.dtype(special.get(element) or f"{kind}{width(element)}")


def from_bits(words: np.ndarray, element: str) -> np.ndarray:
    return words.astype(f"u{dtype(element).itemsize}").view(dtype(element))


def is_subnormal(values: np.ndarray, element: str) -> np.ndarray:
    """f16 does not count, since it is computed in f32, where it is normal."""
    if element == COMPLEX:
        return is_subnormal(values.real, "f32") | is_subnormal(values.imag, "f32")
    if element not in ("bf16", "f32", "f64"):
        return np.zeros(len(values), bool)
    return (values != 0) & (abs(values) < ml_dtypes.finfo(values.dtype).smallest_normal)


@dataclass
class Table:
    case: Case
    inputs: list[np.ndarray]
    expected: np.ndarray
    states: np.ndarray

    def rows(self, keep: np.ndarray) -> "Table":
        inputs = [column[keep] for column in self.inputs]
        return Table(self.case, inputs, self.expected[keep], self.states[keep])

    def specified(self) -> "Table":
        return self.rows(self.states < POISON)

    def without_subnormals(self) -> "Table":
        """For XLA and TensorFlow, which run with subnormals flushed to zero."""
        keep = np.ones(len(self.states), bool)
        types = [*self.case.operands, self.case.result]
        for element, column in zip(types, [*self.inputs, self.expected], strict=True):
            keep &= ~is_subnormal(column, element)
        return self.rows(keep)

    def agrees(self, actual: np.ndarray) -> np.ndarray:
        if self.case.result == COMPLEX:
            return self.expected.view(np.uint64) == actual.view(np.uint64)
        if self.case.result not in FLOATS:
            return self.expected == actual
        ours, theirs = self.expected.astype(np.float64), actual.astype(np.float64)
        same_sign = np.signbit(ours) == np.signbit(theirs)
        same = (ours == theirs) & (same_sign | (self.states == EITHER_ZERO))
        if self.case.approximate:
            info = ml_dtypes.finfo(self.expected.dtype)
            # XLA computes these from an exp, whose operand it has rounded.
            epsilons = 64 if self.case.op in ("chlo.cosh", "chlo.sinh", "chlo.erfc") else 8
            relative = max(epsilons * float(info.eps), 1e-13)
            same |= np.isclose(theirs, ours, relative, float(info.smallest_normal))
        return same | (np.isnan(ours) & np.isnan(theirs))


def known_ops(evaluator: Path) -> set[str]:
    return set(subprocess.check_output([evaluator], text=True).split())


def tabulate(evaluator: Path, cases: list[Case], work: Path) -> list[Table]:
    work.mkdir(parents=True, exist_ok=True)
    lines = []
    for number, case in enumerate(cases):
        values = [f"%x{i}" for i in range(len(case.operands))]
        types = map(case.wrap.format, case.operands)
        arguments = ", ".join(map("{}: {}".format, values, types))
        lines.append(
            f'"test.case"() ({{ ^bb0({arguments}): {case.defining("%r", values)}'
            f' "test.yield"(%r) : ({case.wrap.format(case.result)}) -> () }})'
            f' {{name = "{number}"}} : () -> ()\n'
        )
    (work / "cases.mlir").write_text("".join(lines))
    subprocess.run([evaluator, work / "cases.mlir", work], check=True)

    tables = []
    for number, case in enumerate(cases):
        path = work / f"{number}.bin"
        words = np.fromfile(path, "<u8").reshape(-1, len(case.operands) + 2).T
        path.unlink()
        inputs = list(map(from_bits, words, case.operands))
        tables.append(Table(case, inputs, from_bits(words[-2], case.result), words[-1]))
    return tables


def report(judge: str, results: list[tuple[Table, np.ndarray]]) -> bool:
    """Prints the disagreements and a summary. True if there are none."""
    faults = 0
    for table, actual in results:
        wrong = np.flatnonzero(~table.agrees(actual))
        if len(wrong) == 0 and len(actual) > 0:
            continue
        faults += 1
        print(f"{table.case}: {len(wrong)} of {len(actual)} differ")
        for row in wrong[:3]:
            inputs = ", ".join(str(column[row]) for column in table.inputs)
            print(f"  {inputs}: ours {table.expected[row]!s}, {judge} {actual[row]!s}")
    ops = len({table.case.op for table, _ in results})
    values = sum(len(actual) for _, actual in results)
    print(f"{judge}: {ops} ops, {len(results)} cases, {values} values, {faults} differ")
    return faults == 0
