#!/usr/bin/python3
"""Writes docs/supported.md from clang's syntax tree of the bundled headers."""

import argparse
import difflib
import subprocess
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatch
from itertools import islice
from pathlib import Path

from clang.cindex import (  # type: ignore[import]
    AccessSpecifier, AvailabilityKind, Cursor, CursorKind, Diagnostic, TranslationUnit)

ROOT = Path(__file__).resolve().parent.parent
HEADERS = ROOT / "sdk" / "include"
PAGE = ROOT / "docs" / "supported.md"

INTRODUCTION = """\
# What is supported

These are the calls, types and macros that the bundled headers declare for dav-2201, and last those
that they add for dav-3510. Constants, the `Std` traits and [the host API](host-api.md) are not
listed. A name under "Refused" fails to compile, or ends the launch as `UNSUPPORTED`. A supported
call may still refuse a type or a mode, and says so. [The kernel API](kernel-api.md) tells how the
calls behave.

`scripts/supported.py` writes this page, and a test fails when it is out of date.
"""

# What programs include.
ENTRIES = {
    "dav-2201": ["kernel_operator*.h", "c_api/asc_simd.h", "lib/**/*.h", "adv_api/**/*.h",
                 "tiling/tiling_api.h", "tiling/platform/*.h", "pto/pto-inst.hpp",
                 "ksan/operator/kernel_tiling.h", "ascendc/host_api/tiling/template_argument.h"],
    "dav-3510": ["kernel_operator*.h", "pto/pto-inst.hpp"],
}

# A header belongs to the last section that has a pattern for it.
SECTIONS = {
    "Language and intrinsics": ["ksan/language.h", "ksan/intrinsics/*"],
    "Ascend C: basic API": ["ksan/ascendc/*", "kernel_operator*", "utils/*"],
    "Ascend C: high-level API": ["ksan/ascendc/advanced*", "ksan/ascendc/matmul*",
                                 "ksan/ascendc/communication.h", "lib/*", "adv_api/*"],
    "Operators' kernels": ["ksan/operator/*", "ascendc/host_api/*"],
    "C API": ["c_api/*", "ksan/c_api/*"],
    "Host tiling": ["tiling/*", "kernel_tiling/*"],
    "PTO": ["pto/*", "ksan/pto/*"],
}

PRIVATE_NAMESPACES = {"ksan", "std", "detail"}
FUNCTIONS = {CursorKind.FUNCTION_DECL, CursorKind.FUNCTION_TEMPLATE, CursorKind.CXX_METHOD}
CLASSES = {CursorKind.CLASS_DECL, CursorKind.STRUCT_DECL, CursorKind.UNION_DECL,
           CursorKind.CLASS_TEMPLATE, CursorKind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION}
ALIASES = {CursorKind.TYPE_ALIAS_DECL, CursorKind.TYPE_ALIAS_TEMPLATE_DECL,
           CursorKind.TYPEDEF_DECL}
# What a statement or a class's member names if it refuses.
REFUSALS = {CursorKind.CALL_EXPR: "ksan_unsupported", CursorKind.DECL_STMT: "kNever",
            CursorKind.STATIC_ASSERT: "kNever"}
# Tiling data has these two for each field.
ACCESSORS = ("get_", "set_")


@dataclass
class Section:
    calls: set[str] = field(default_factory=set)
    classes: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    types: set[str] = field(default_factory=set)
    macros: set[str] = field(default_factory=set)
    refused: set[str] = field(default_factory=set)

    def supported(self) -> set[str]:
        methods = {f"{name}::{method}" for name, own in self.classes.items() for method in own}
        return self.calls | methods


def parse(build: Path, arch: str) -> Cursor:
    command = subprocess.run(
        [build / "bin" / "ksan-cc", "--print-device-command", f"--npu-arch={arch}",
         f"-I{HEADERS}", "-x", "asc", "/dev/null"],
        check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    flags = [word for word in command[1:-1] if not word.startswith(("-fplugin", "-fpass-plugin"))]
    source = "".join(f'#include "{path.relative_to(HEADERS)}"\n'
                     for pattern in ENTRIES[arch] for path in sorted(HEADERS.glob(pattern)))
    unit = TranslationUnit.from_source("all.cpp", flags, [("all.cpp", source)],
                                       TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD)
    errors = [str(found) for found in unit.diagnostics if found.severity >= Diagnostic.Error]
    if errors:
        sys.exit("\n".join(errors))
    return unit.cursor


def title_of(cursor: Cursor) -> str | None:
    path = Path(cursor.location.file.name if cursor.location.file else "")
    if not path.is_relative_to(HEADERS):
        return None
    header = str(path.relative_to(HEADERS))
    return next((title for title, patterns in reversed(SECTIONS.items())
                 if any(fnmatch(header, pattern) for pattern in patterns)), None)


def is_public(cursor: Cursor) -> bool:
    name = cursor.spelling
    return (name.isidentifier() and not name.lower().startswith("ksan")
            and cursor.access_specifier not in (AccessSpecifier.PRIVATE, AccessSpecifier.PROTECTED))


def is_refused(cursor: Cursor) -> bool:
    """Whether it is unavailable, or its body begins by refusing."""
    if cursor.availability == AvailabilityKind.NOT_AVAILABLE:
        return True
    bodies = (child for child in cursor.get_children() if child.kind == CursorKind.COMPOUND_STMT)
    first = [statement for body in bodies for statement in islice(body.get_children(), 1)]
    return any(part.spelling == REFUSALS[child.kind]
               for child in [*first, *cursor.get_children()] if child.kind in REFUSALS
               for part in child.walk_preorder())


def methods_of(record: Cursor, seen: frozenset[int] = frozenset()) -> Iterator[Cursor]:
    """Those of a class, of its public bases, or of the class that an alias names."""
    if record.hash in seen:
        return
    for member in record.get_children():
        if (member.kind in FUNCTIONS and is_public(member)
                and not member.spelling.startswith(ACCESSORS)):
            yield member
        elif member.kind == CursorKind.TYPE_ALIAS_DECL and record.kind in ALIASES:
            yield from methods_of(member, seen)
    holders = [record] if record.kind in ALIASES else [
        base for base in record.get_children()
        if base.kind == CursorKind.CXX_BASE_SPECIFIER
        and base.access_specifier == AccessSpecifier.PUBLIC]
    for holder in holders:
        named = (child.get_definition() for child in holder.get_children()
                 if child.kind in (CursorKind.TYPE_REF, CursorKind.TEMPLATE_REF))
        other = next(named, None)
        if other is not None and title_of(other) is not None:
            yield from methods_of(other, seen | {record.hash})


def declarations_in(scope: Cursor) -> Iterator[Cursor]:
    for cursor in scope.get_children():
        if cursor.kind in (CursorKind.NAMESPACE, CursorKind.LINKAGE_SPEC):
            if cursor.spelling not in PRIVATE_NAMESPACES:
                yield from declarations_in(cursor)
        elif cursor.kind not in (CursorKind.MACRO_INSTANTIATION, CursorKind.INCLUSION_DIRECTIVE):
            yield cursor


def name_of(cursor: Cursor) -> str:
    """With its namespace, if that lies within another."""
    scope = cursor.semantic_parent
    is_nested = scope is not None and all(
        outer is not None and outer.kind == CursorKind.NAMESPACE
        for outer in (scope, scope.semantic_parent))
    return f"{scope.spelling}::{cursor.spelling}" if is_nested else str(cursor.spelling)


def add(section: Section, cursor: Cursor) -> None:
    name = name_of(cursor)
    if cursor.kind == CursorKind.MACRO_DEFINITION:
        refuses = any(token.spelling == "KSAN_NOT_MODELLED" for token in cursor.get_tokens())
        (section.refused if refuses else section.macros).add(name)
    elif is_refused(cursor):
        section.refused.add(name)
    elif cursor.kind in FUNCTIONS and cursor.semantic_parent.kind not in CLASSES:
        section.calls.add(name)
    elif cursor.kind in ALIASES or (cursor.kind in CLASSES | {CursorKind.ENUM_DECL}
                                    and cursor.is_definition()):
        section.types.add(name)
        for method in methods_of(cursor):
            if is_refused(method):
                section.refused.add(f"{name}::{method.spelling}")
            else:
                section.classes[name].add(method.spelling)


def listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in sorted(names, key=lambda name: (name.lower(), name)))


def describe(title: str, section: Section) -> Iterator[str]:
    yield f"## {title}\n"
    rows = [f"| `{name}` | {listed(own)} |" for name, own in sorted(section.classes.items())]
    parts = {
        "Calls": textwrap.fill(listed(section.calls), 100),
        "Classes": "\n".join(["| Class | Methods |", "|---|---|", *rows]) if rows else "",
        "Other types": textwrap.fill(listed(section.types - section.classes.keys()), 100),
        "Macros": textwrap.fill(listed(section.macros), 100),
        "Refused": textwrap.fill(listed(section.refused - section.supported()), 100),
    }
    yield from (f"### {heading}\n\n{text}\n" for heading, text in parts.items() if text)


def write_page(build: Path) -> str:
    sections: dict[str, Section] = defaultdict(Section)
    known: set[tuple[str, bool]] = set()
    for arch in ENTRIES:
        earlier = set(known)
        for cursor in declarations_in(parse(build, arch)):
            if is_public(cursor) and (title := title_of(cursor)) is not None:
                # A call that one chip refuses may be new on the next.
                key = (cursor.spelling, is_refused(cursor))
                known.add(key)
                if key not in earlier:
                    add(sections[f"What {arch} adds" if earlier else title], cursor)
    titles = [title for title in dict.fromkeys([*SECTIONS, *sections]) if title in sections]
    return "\n".join([INTRODUCTION,
                      *(part for title in titles for part in describe(title, sections[title]))])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-p", dest="build", type=Path, default=ROOT / "build",
                        help="the build folder")
    parser.add_argument("--check", action="store_true",
                        help="write nothing, and fail if the page is out of date")
    arguments = parser.parse_args()
    if not (arguments.build / "bin" / "ksan-cc").exists():
        parser.error(f"{arguments.build} holds no ksan-cc; run scripts/build first")
    page = write_page(arguments.build)
    if not arguments.check:
        PAGE.write_text(page)
    elif page != (stored := PAGE.read_text()):
        sys.stdout.writelines(difflib.unified_diff(stored.splitlines(True), page.splitlines(True)))
        print(f"{PAGE} is out of date; run scripts/supported.py")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
