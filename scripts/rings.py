#!/usr/bin/env python3
"""Fails if the top-level modules of a crate depend on each other in a ring.

    rings.py SOURCE_FOLDER...

A module depends on another when it names it, or names something that the crate's root exports
from it. The module `released` only keeps old paths working, and is left out.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOTS = {"lib", "main"}
LEFT_OUT = ROOTS | {"released"}
COMMENTS_AND_STRINGS = re.compile(r"""//[^\n]*|'"'|r#".*?"#|"(?:\\.|[^"\\])*\"""", re.DOTALL)


def code_of(file: Path) -> str:
    return COMMENTS_AND_STRINGS.sub("", file.read_text(encoding="utf-8"))


def first_names(rest: str) -> Iterator[str]:
    """The names that come next in a path: `a` of `a::b`, and `a` and `c` of `{a::b, c}`."""
    depth, is_next = 0, True
    for token in re.finditer(r"\w+|\S", rest):
        word = token[0]
        depth += (word == "{") - (word == "}")
        if is_next and word != "{":
            yield word
        is_next = depth == 1 and word in "{,"
        if depth == 0:
            return


def homes(source: Path) -> dict[str, str]:
    """The top-level module of each name that can follow `crate::`."""
    found = {path.stem: path.stem for path in source.iterdir()}
    for root in (path for path in source.glob("*.rs") if path.stem in ROOTS):
        for module, names in re.findall(r"\buse (\w+)::([^;]+);", code_of(root)):
            if module in found:
                found = dict.fromkeys(re.findall(r"\w+", names), module) | found
    return found


def dependencies(source: Path) -> dict[str, set[str]]:
    home_of = homes(source)
    graph: dict[str, set[str]] = {}
    for file in sorted(source.rglob("*.rs")):
        parts = file.relative_to(source).with_suffix("").parts
        depth = len(parts) - (parts[-1] == "mod")
        code = code_of(file)
        to_root = re.finditer(rf"\b(?:crate::|(?<!::)(?:super::){{{depth}}})", code)
        names = {name for path in to_root for name in first_names(code[path.end() :])}
        used = {home_of[name] for name in names if name in home_of}
        graph.setdefault(parts[0], set()).update(used - LEFT_OUT - {parts[0]})
    return {module: used for module, used in graph.items() if module not in LEFT_OUT}


def ring(source: Path) -> list[str] | None:
    """One ring, in which each module uses the next."""
    try:
        TopologicalSorter(dependencies(source)).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return None


def main(folders: list[str]) -> str | None:
    rings = [(folder, ring(Path(folder))) for folder in folders]
    faults = [f"{folder}: {' uses '.join(found)}" for folder, found in rings if found]
    return "\n".join(faults) or None if folders else __doc__


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
