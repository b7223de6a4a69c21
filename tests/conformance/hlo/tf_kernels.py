"""Runs a module of the TF dialect on TensorFlow's kernels, one op at a time.

Constant folding would also evaluate it, but it skips loops and large results, and answers
from hand-written folders where a deployed model would run the kernel.
"""

import inspect
import json
import re
from dataclasses import dataclass, field
from functools import cache

import numpy as np
import tensorflow as tf
from program import DTYPES, parse_constant
from tensorflow.python.framework import op_def_registry

OP = re.compile(r'(?:(%[\w.]+)(?::\d+)? = )?"([\w.]+)"\(([^)]*)\)(.*)')
VALUE = re.compile(r"%[\w.]+(?:#\d+)?")
TENSOR = re.compile(r"tensor<(\*x|(?:[\d?]+x)*)(complex<\w+>|[\w!.]+)>")
ATTRIBUTE = re.compile(r'(\w+) = ("[^"]*"|\[[^]]*\]|-?\d+|true|false)')
# Attributes that the dialect derives from the type of the last result.
RESULT_TYPE_ATTRS = {"DstT", "Tout", "type", "out_type", "output_type", "index_type"}
# The names that `tf.raw_ops` has for them.
RENAMED = {("Squeeze", "squeeze_dims"): "axis"}


@dataclass
class Block:
    arguments: list = field(default_factory=list)
    ops: list = field(default_factory=list)


@dataclass
class Op:
    result: str
    name: str
    operands: list
    # Its attributes and its type.
    text: str
    regions: list = field(default_factory=list)


def parse(text: str) -> Op:
    """`text` is in generic form, with one block in each region."""
    top = Op("", "", [], "", [Block()])
    open_ops = [top]
    for line in map(str.strip, text.splitlines()):
        block = open_ops[-1].regions[-1]
        if line.startswith("^"):
            block.arguments = VALUE.findall(line)
        elif line == "}, {":
            open_ops[-1].regions.append(Block())
        elif line.startswith("})"):
            open_ops.pop().text += line
        elif found := OP.fullmatch(line):
            block.ops.append(Op(found[1], found[2], VALUE.findall(found[3]), found[4]))
            if line.endswith("({"):
                open_ops.append(block.ops[-1])
                open_ops[-1].regions.append(Block())
    return top.regions[0].ops[0]


@cache
def result_types(text: str) -> list:
    def shape(sizes: str):
        listed = sizes.split("x")[:-1]
        return None if listed == ["*"] else [None if n == "?" else int(n) for n in listed]

    types = TENSOR.findall(text.rpartition(" -> ")[2])
    return [(shape(sizes), DTYPES.get(element, tf.string)) for sizes, element in types]


def run_kernel(name: str, operands: list, text: str) -> list:
    if name == "ConcatV2" and len(operands) == 2:
        return operands[:1]  # The kernel wants two, but the dialect folds this form.
    definition = op_def_registry.get(name)
    inputs = list(operands)
    for i, argument in enumerate(definition.input_arg):
        if argument.number_attr or argument.type_list_attr:
            end = i + len(operands) - len(definition.input_arg) + 1
            inputs[i:end] = [operands[i:end]]
    function, names = getattr(tf.raw_ops, name), parameters(name)
    arguments = dict(zip(names, inputs, strict=False))
    for attribute in RESULT_TYPE_ATTRS.intersection(names):
        arguments[attribute] = result_types(text)[-1][1]
    for attribute, value in ATTRIBUTE.findall(text):
        arguments[RENAMED.get((name, attribute), attribute)] = json.loads(value)
    results = function(**arguments)
    return [] if results is None else [results] if tf.is_tensor(results) else list(results)


@cache
def parameters(name: str) -> list:
    return list(inspect.signature(getattr(tf.raw_ops, name)).parameters)


@cache
def constant(text: str):
    shape, dtype = result_types(text)[0]
    if dtype is tf.string:
        return tf.constant(re.search(r'dense<"(.*)">', text)[1])
    return tf.constant(parse_constant(text, shape, dtype))


def run_op(op: Op, operands: list, values: dict, functions: dict) -> list:
    def enter(block: Block, arguments=()) -> list:
        return run_block(block, arguments, dict(values), functions)

    if op.name in ("tf.Const", "arith.constant"):
        return [constant(op.text)]
    if op.name == "tf.WhileRegion":
        while enter(op.regions[0], operands)[0]:
            operands = enter(op.regions[1], operands)
        return operands
    if op.name == "tf.IfRegion":
        return enter(op.regions[0 if operands[0] else 1])
    if op.name == "tf.CaseRegion":
        # TensorFlow's own Case decides, also for an index that is out of range.
        return enter(op.regions[int(chosen_branch(len(op.regions))(operands[0]))])
    if op.name == "func.call":
        return enter(functions[re.search(r"callee = @([\w.]+)", op.text)[1]], operands)
    return run_kernel(op.name.removeprefix("tf."), operands, op.text)


@cache
def chosen_branch(count: int):
    branches = [lambda i=i: tf.constant(i) for i in range(count)]
    return tf.function(lambda index: tf.switch_case(index, branches), autograph=False)


def run_block(block: Block, arguments, values: dict, functions: dict) -> list:
    values |= dict(zip(block.arguments, arguments, strict=True))
    for op in block.ops:
        operands = [values[name] for name in op.operands]
        if op.name in ("func.return", "tf.Yield"):
            return operands
        results = run_op(op, operands, values, functions)
        for i, (value, (shape, dtype)) in enumerate(
            zip(results, result_types(op.text), strict=True)
        ):
            if value.dtype != dtype or not value.shape.is_compatible_with(shape):
                raise ValueError(f"{op.name} gives {value.shape} of {value.dtype.name}: {op.text}")
            values[f"{op.result}#{i}" if len(results) > 1 else op.result] = value
    raise ValueError("a block has no terminator")


def call(text: str, tensors) -> list:
    """Runs `main` of a module in generic form, with no constant in hexadecimal."""
    functions = {
        re.search(r'sym_name = "(.*?)"', function.text)[1]: function.regions[0]
        for function in parse(text).regions[0].ops
    }
    return run_block(functions["main"], tensors, {}, functions)


def run(text: str, inputs: list) -> list:
    results = call(text, list(map(tf.constant, inputs)))
    return [np.asarray(result.numpy()) for result in results]
