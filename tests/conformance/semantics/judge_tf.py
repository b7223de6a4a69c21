"""Judges the TF semantics by TensorFlow's kernels. Runs under its Python."""

import inspect
import sys
from pathlib import Path

import numpy as np
import tensorflow as tf
from cases import FLOATS, tf_cases
from shapes import TfCase, counting, evaluate, report_shapes, tensor, tf_shape_cases
from tables import UNDEFINED, Table, dtype, is_subnormal, report, tabulate


def run(table: Table) -> np.ndarray:
    name = table.case.op.removeprefix("tf.")
    kernel = getattr(tf.raw_ops, name)
    parameters = inspect.signature(kernel).parameters
    arguments = dict(zip(parameters, map(tf.constant, table.inputs), strict=False))
    for result_type in {"DstT", "type", "Tout"} & set(parameters):
        arguments[result_type] = tf.as_dtype(dtype(table.case.result))
    return kernel(**arguments).numpy()


def raises_where_undefined(table: Table) -> bool:
    """Calling an input undefined excuses any rule there, so it needs proof."""
    for row in np.flatnonzero(table.states == UNDEFINED)[:8]:
        try:
            run(table.rows(np.array([row])))
        except (tf.errors.InvalidArgumentError, tf.errors.InternalError):
            continue
        inputs = [column[row] for column in table.inputs]
        print(f"{table.case}: TensorFlow accepts {inputs}, which we call undefined")
        return False
    return True


def judge_shape(case: TfCase, evaluator: Path, work: Path) -> tuple[object, list[int], list[int]]:
    inputs = counting([each for each in case.operands if isinstance(each, tuple)])
    values, types, arguments, body = [], [], [], ""
    for i, operand in enumerate(case.operands):
        if isinstance(operand, tuple):
            value = np.array(next(inputs), np.int32).reshape(operand)
            values.append(value % 2 == 1 if case.element == "i1" else value)
            types.append(tensor(operand, case.element))
            arguments.append(f"%x{i}: {types[-1]}")
        else:
            values.append(np.array(operand, np.int32))
            types.append(tensor(np.shape(operand)))
            body += f'%x{i} = "tf.Const"() {{value = dense<{operand}> : {types[-1]}}}'
            body += f" : () -> {types[-1]}\n"

    kernel = getattr(tf.raw_ops, case.op)
    grouped = [values[:-1], values[-1]] if case.op == "ConcatV2" else values
    parameters = inspect.signature(kernel).parameters
    named = dict(zip(parameters, grouped, strict=False)) | case.attributes
    theirs = kernel(**named, **({"Tout": tf.int32} if "Tout" in parameters else {})).numpy()

    result = tensor(theirs.shape, case.element)
    attributes = ", ".join(f"{name} = {value}".lower() for name, value in case.attributes.items())
    body += f'%r = "tf.{case.op}"({", ".join(f"%x{i}" for i in range(len(values)))})'
    body += f" {{{attributes}}} : ({', '.join(types)}) -> {result}"
    ours = evaluate(evaluator, work, ", ".join(arguments), body, result)
    return case, ours, theirs.astype(np.int64).ravel().tolist()


def comparable(table: Table) -> Table:
    table = table.specified().without_subnormals()
    if table.case.op == "tf.FloorDiv" and table.case.result in FLOATS:
        # The quotient is flushed too, before it is rounded down.
        quotient = table.inputs[0] / table.inputs[1]
        return table.rows(~is_subnormal(quotient, table.case.result))
    return table


def main() -> bool:
    evaluator, work = map(Path, sys.argv[1:])
    np.seterr(all="ignore")
    tables = tabulate(evaluator, list(tf_cases()), work)
    raised = list(map(raises_where_undefined, tables))
    tables = list(map(comparable, tables))
    shapes = [judge_shape(case, evaluator, work) for case in tf_shape_cases()]
    passed = report_shapes("TensorFlow", shapes) and all(raised)
    return report("TensorFlow", [(table, run(table)) for table in tables]) and passed


if __name__ == "__main__":
    sys.exit(not main())
