"""Finds the public names of the library, and the lines of tests/api/ that use them.

A use is a reference that clang resolves to the name's declaration. In a class, what follows
the comment `// Not API.` is public only for the library's own use.
"""

import functools
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from check_units import ROOT, compile_commands, joined
from clang.cindex import AccessSpecifier, Cursor, CursorKind, Diagnostic, Index, TranslationUnit

LIBRARY = ROOT / "include"
CLASSES = (CursorKind.STRUCT_DECL, CursorKind.CLASS_DECL, CursorKind.CLASS_TEMPLATE)
NAMED = (
    *CLASSES,
    *(CursorKind.ENUM_DECL, CursorKind.ENUM_CONSTANT_DECL, CursorKind.CONCEPT_DECL),
    *(CursorKind.TYPE_ALIAS_DECL, CursorKind.TYPE_ALIAS_TEMPLATE_DECL),
    *(CursorKind.FUNCTION_DECL, CursorKind.FUNCTION_TEMPLATE, CursorKind.CXX_METHOD),
    *(CursorKind.VAR_DECL, CursorKind.FIELD_DECL),
    CursorKind.UNEXPOSED_DECL,  # A variable template.
)


def is_in(cursor: Cursor, folder: Path) -> bool:
    file = cursor.location.file
    return file is not None and str(file.name).startswith(f"{folder}/")


def full_name(cursor: Cursor) -> str:
    """Without template arguments, so that overloads and specializations have one name."""
    parent = cursor.semantic_parent
    if parent is None or parent.kind == CursorKind.TRANSLATION_UNIT:
        return str(cursor.spelling)
    return f"{full_name(parent)}::{cursor.spelling}"


@functools.cache
def lines_of(file: str) -> list[str]:
    return Path(file).read_text(encoding="utf-8").splitlines()


def is_api(member: Cursor, scope: Cursor) -> bool:
    if scope.kind not in CLASSES:
        return True
    above = lines_of(member.location.file.name)[scope.location.line : member.location.line]
    return member.access_specifier == AccessSpecifier.PUBLIC and "  // Not API." not in above


def declarations(scope: Cursor) -> Iterator[Cursor]:
    for each in scope.get_children():
        if not is_in(each, LIBRARY) or not full_name(each).startswith("dagmatch"):
            continue
        if each.kind == CursorKind.NAMESPACE:
            if each.spelling not in ("detail", "packs"):
                yield from declarations(each)
        elif each.kind in NAMED and each.spelling.isidentifier() and is_api(each, scope):
            yield each
            if each.kind in (*CLASSES, CursorKind.ENUM_DECL):
                yield from declarations(each)


def references(unit: Cursor) -> Iterator[Cursor]:
    tests = ROOT / "tests/api"
    for scope in unit.get_children():
        if scope.kind == CursorKind.NAMESPACE or is_in(scope, tests):
            for part in scope.get_children() if scope.kind == CursorKind.NAMESPACE else [scope]:
                if is_in(part, tests):
                    yield from (e for e in part.walk_preorder() if e.referenced is not None)


def parse(source: str, command: list[str], options: int = 0) -> Cursor:
    # Without the bodies of functions, clang would warn that each field is unused.
    unit = Index.create().parse(str(ROOT / source), [*command[1:], "-w"], options=options)
    if errors := [str(d) for d in unit.diagnostics if d.severity >= Diagnostic.Error]:
        sys.exit("\n".join(errors))
    return unit.cursor


def survey(build: Path) -> tuple[list[Cursor], dict[str, set[tuple[str, int]]]]:
    """The declarations, and for each full name the files and lines that use it."""
    tests = {s: c for s, c in compile_commands(build).items() if s.startswith("tests/api/")}
    units = joined(tests, build / "joined-api")
    uses = defaultdict(set)
    for source, command in units.items():
        for each in references(parse(source, command)):
            if is_in(each.referenced, LIBRARY) and is_in(each, ROOT / "tests/api"):
                uses[full_name(each.referenced)].add((each.location.file.name, each.location.line))

    everything = build / "joined-api/everything.cpp"
    everything.write_text("".join(f'#include "{h}"\n' for h in sorted(LIBRARY.rglob("*.hpp"))))
    headers = parse(
        str(everything), next(iter(units.values())), TranslationUnit.PARSE_SKIP_FUNCTION_BODIES
    )
    return list(declarations(headers)), uses
