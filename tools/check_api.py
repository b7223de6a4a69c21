"""Checks that tests/api/ uses every public name, since it is the promise of compatibility.

It reads the headers as clang-format leaves them. In a class, what follows the comment
`// Not API.` is public only for the library's own use.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
NAMESPACE = re.compile(r"^(?:(?P<open>namespace) |\} // namespace ?)(?P<name>[\w:]*)")
TYPE = re.compile(r"\b(?:class|struct|concept|using)\s+(\w+)")
FUNCTION_OR_OBJECT = re.compile(r"(\w+)\s*(?:\(|\{|=|;)")


def without(brackets: str, text: str) -> str:
    """Drops what is inside the given brackets, keeping the outermost pair."""
    depth, kept = 0, []
    for character in text:
        depth -= character == brackets[1] and depth > 0
        if depth == 0:
            kept.append(character)
        depth += character == brackets[0]
    return "".join(kept)


def public_text(header: Path) -> str:
    """The header without its comments, strings, directives and detail namespaces."""
    scopes: list[str] = []
    lines = []
    for line in header.read_text(encoding="utf-8").replace("\\\n", "").splitlines():
        if found := NAMESPACE.match(line):
            if found["open"]:
                scopes.append(found["name"])
            else:
                scopes.pop()
        elif scopes and not any("detail" in scope for scope in scopes):
            line = line.replace("  // Not API.", "private:")
            lines.append(re.sub(r'"(\\.|[^"\\])*"|//.*|^#.*|^DAGMATCH_\w+\(.*', "", line))
    return "\n".join(lines)


def declared_in(text: str) -> Iterator[str]:
    flat = without("<>", without("()", without("{}", text)).replace("->", "").replace("<<", ""))
    for declaration in re.split(r"(?<=[;}])", flat):
        declaration = re.sub(
            r"\brequires\s*(\(\)|[\w:]+(<>)?)|\bdecltype\(\)|\[\[\w+\]\]", "", declaration
        )
        found = TYPE.search(declaration) or FUNCTION_OR_OBJECT.search(declaration)
        if found and not re.search(r"\b(operator|friend\b|static_assert\b)", declaration):
            yield found[1]


def public_members(text: str) -> Iterator[str]:
    for keyword, body in re.findall(r"^(class|struct) [^;{]*\{\n(.*?)^\};", text, re.M | re.S):
        parts = re.split(r"^(public|private|protected):", body, flags=re.M)
        labels = ["public" if keyword == "struct" else "private", *parts[1::2]]
        for label, part in zip(labels, parts[::2], strict=True):
            if label == "public":
                yield from declared_in(part)


def main() -> int:
    programs = " ".join(path.read_text(encoding="utf-8") for path in ROOT.glob("tests/api/*.?pp"))
    used = set(re.findall(r"\w+", re.sub(r"//.*", "", programs)))
    status = 0
    for header in sorted(ROOT.glob("include/dagmatch/**/*.hpp")):
        text = public_text(header)
        if missing := sorted({*declared_in(text), *public_members(text)} - used):
            print(f"{header.relative_to(ROOT)}: not used in tests/api: {', '.join(missing)}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
