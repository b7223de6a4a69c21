"""Rules as trees, and the small changes that make them wrong."""

import random
import re
from dataclasses import dataclass, replace
from pathlib import Path

VALUES, CONSTANTS, NUMBERS = "xyzab", "cd", ["n0", "n1"]
# Ops that can stand for each other.
SIBLINGS = {
    "int": [
        "add sub mul and or xor min max",
        "shl lshr ashr",
        "divs divu rems remu",
        "eq ne lt le gt ge",
        "sext zext",
    ],
    "float": ["add sub mul div min max", "eq ne lt le gt ge", "neg abs"],
    "hlo": [
        "add sub mul and or xor min max div rem badd",
        "eq ne lt le gt ge",
        "reverse transpose",
    ],
}
FOLDS = ["add sub mul min max", "eq ne lt le gt ge", "and or"]


@dataclass(frozen=True)
class Node:
    head: str
    children: tuple["Node", ...] = ()
    flag: str = ""
    attribute: str = ""

    def walk(self, path=()):
        yield path, self
        for i, child in enumerate(self.children):
            yield from child.walk((*path, i))

    def with_at(self, path, node):
        if not path:
            return node
        children = list(self.children)
        children[path[0]] = children[path[0]].with_at(path[1:], node)
        return replace(self, children=tuple(children))

    def substitute(self, name, node):
        if self.head == name:
            return node
        return replace(self, children=tuple(each.substitute(name, node) for each in self.children))

    def names(self):
        heads = [node.head for _, node in self.walk() if not node.children]
        attributes = [node.attribute for _, node in self.walk() if node.attribute]
        return [head for head in heads if head in VALUES + CONSTANTS] + attributes


@dataclass(frozen=True)
class Rule:
    family: str
    alternatives: tuple[Node, ...]
    replacement: Node
    guard: Node | None


def parse(text):
    stack = [[]]
    for word in re.findall(r"[()]|[^\s()]+", text):
        if word == "(":
            stack.append([])
        elif word == ")":
            op, *children = stack.pop()
            head, flag, attribute = re.fullmatch(r"(\w+)\.?(\w*)@?(\w*)", op.head).groups()
            stack[-1].append(Node(head, tuple(children), flag, attribute))
        else:
            stack[-1].append(Node(word))
    return stack[0][0]


def seeds():
    for line in (Path(__file__).parent / "seeds.txt").read_text().splitlines():
        if found := re.fullmatch(r"(\w+): (.*) => (.*?)(?: if (.*))?", line):
            family, pattern, replacement, guard = found.groups()
            yield Rule(family, (parse(pattern),), parse(replacement), guard and parse(guard))


def changed(tree, groups, rng):
    """`tree` with another op, order of operands, literal or flag, or else as it is."""
    path, node = rng.choice(list(tree.walk()))
    in_fold = any(each.head == "fold" and path[: len(at)] == at for at, each in tree.walk())
    others = [
        group.split() for group in (FOLDS[:1] if in_fold else groups) if node.head in group.split()
    ]
    if node.flag and node.flag != "shared":
        node = replace(node, flag="")
    elif re.fullmatch(r"-?\d+", node.head):
        node = Node(rng.choice(NUMBERS))
    elif others and not node.flag and rng.random() < 0.7:
        node = replace(node, head=rng.choice(others[0]))
    elif len(node.children) == 2 and node.head != "truncate":
        node = replace(node, children=node.children[::-1])
    return tree.with_at(path, node)


def with_rare_exception(rule, rng):
    """The guard also lets one number through, or else only that one."""
    constants = [name for name in rule.alternatives[0].names() if name in CONSTANTS]
    if not constants:
        return rule
    rare = Node("eq", (Node(rng.choice(constants)), Node("n0")))
    return replace(rule, guard=Node("or", (rule.guard, rare)) if rule.guard else rare)


def with_numbers(rule, rng):
    """A value becomes an op with one number in the pattern, and another in the replacement."""
    read = [name for name in rule.replacement.names() if name in "xyz"]
    in_fold = [each for _, each in rule.replacement.walk() if each.head == "fold"]
    for part in [*in_fold, *([rule.guard] if rule.guard else [])]:
        read = [name for name in read if name not in part.names()]
    if not read:
        return rule
    name = rng.choice(read)
    op = rng.choice(["add", "min", "max"] + (["and", "or"] if rule.family != "float" else []))
    before, after = (Node(op, (Node(name), Node(number))) for number in NUMBERS)
    alternatives = tuple(each.substitute(name, before) for each in rule.alternatives)
    return replace(
        rule, alternatives=alternatives, replacement=rule.replacement.substitute(name, after)
    )


def mutated(rule, rng):
    groups, pattern = SIBLINGS[rule.family], rule.alternatives[0]
    kind = rng.choice(["pattern", "replacement", "guard", "rare", "alternative", "none"])
    if kind == "pattern":
        rule = replace(rule, alternatives=(changed(pattern, groups, rng),))
    elif kind == "replacement":
        rule = replace(rule, replacement=changed(rule.replacement, groups, rng))
    elif kind == "guard" and rule.guard:
        rule = replace(rule, guard=rng.choice([None, changed(rule.guard, FOLDS[1:2], rng)]))
    elif kind == "alternative" and (other := changed(pattern, groups, rng)) != pattern:
        rule = replace(rule, alternatives=(pattern, other))
    elif kind == "rare" and rule.guard:
        rule = with_rare_exception(rule, rng)
    if not uses_numbers(rule):
        rule = rng.choice([with_numbers, with_numbers, with_rare_exception])(rule, rng)
    return rule


def uses_numbers(rule):
    trees = [*rule.alternatives, rule.replacement, *([rule.guard] if rule.guard else [])]
    return any(node.head in NUMBERS for tree in trees for _, node in tree.walk())


def skeletons(count, seed):
    """Distinct rules, each with numbers that are given at run time."""
    rng, found, right = random.Random(seed), [], list(seeds())
    rng.shuffle(right)
    for turn in range(100 * count):
        rule = mutated(right[turn % len(right)], rng)
        if uses_numbers(rule) and rule not in found and len(found) < count:
            found.append(rule)
    return found
