"""Compares two runs of the same games: graders see both stories of a mistake, in a hidden order.

A mistake that both runs tell in the same words needs no grade, as it makes no difference.
"""

import hashlib
import json
import statistics
from collections import Counter
from pathlib import Path

import chess.engine

from .pack import GRADERS, Json, mistakes, position, prepare, text
from .tally import GRADES

SCENES = ("cost", "better")
ADDITION = """
## Two stories of each moment

Here each moment is told twice, as `A` and as `B`. Grade each by itself, by the same standard.
Where they say the same in other words, they get the same grades. In place of `cost` and `better`,
hand in:

    "A": {"cost": "right", "better": "thin"}, "B": {"cost": "right", "better": "right"}
"""


def shared(one: Path, other: Path) -> list[tuple[Json, Json, Json]]:
    """Each mistake of both runs: its story in the first, and its moment in each."""
    theirs = {(story["id"], moment["ply"]): moment for story, moment in mistakes(other)}
    both = ((story, own, theirs.get((story["id"], own["ply"]))) for story, own in mistakes(one))
    return [(story, own, twin) for story, own, twin in both if twin]


def letters(moment: Json) -> str:
    """What the first run's story is called, and then the second's."""
    return "AB" if hashlib.sha256(moment["fen"].encode()).digest()[0] % 2 else "BA"


def write(one: Path, other: Path, program: str, folder: Path) -> None:
    prepare(folder, "rubric.md", program)
    with (folder / "rubric.md").open("a", encoding="utf-8") as rubric:
        rubric.write(ADDITION)
    differing = [
        (number, story, own, twin)
        for number, (story, own, twin) in enumerate(shared(one, other), 1)
        if text(own) != text(twin)
    ]
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        for index, (number, story, own, twin) in enumerate(differing):
            grader = index * GRADERS // len(differing) + 1
            versions = sorted(zip(letters(own), (text(own), text(twin)), strict=True))
            told = "".join(f"### {letter}\n{words}\n" for letter, words in versions)
            for name, words in (("positions", position(story, own, engine)), ("stories", told)):
                with (folder / f"{name}-{grader}.txt").open("a", encoding="utf-8") as file:
                    file.write(f"## {number}\n{words}\n\n")
    print(f"{len(differing)} moments for {GRADERS} graders in {folder}")


def report(one: Path, other: Path, folder: Path) -> str:
    both = shared(one, other)
    rows = (
        line for file in folder.glob("grades-*.jsonl") for line in file.read_text().splitlines()
    )
    graded = {row["n"]: row for row in map(json.loads, rows)}
    alike = sum(own["reason"]["kind"] == twin["reason"]["kind"] for _, own, twin in both)
    differing = sum(text(own) != text(twin) for _, own, twin in both)
    lines = [
        f"{len(mistakes(one))} and {len(mistakes(other))} mistakes, {len(both)} in both runs",
        f"{alike} of those have the same kind of reason",
        f"{differing} differ in their words, and {len(graded)} are graded",
    ]
    for scene in SCENES if graded else ():
        pairs = [
            [row[letter][scene] for letter in letters(both[n - 1][1])] for n, row in graded.items()
        ]
        first, second = (Counter(grades) for grades in zip(*pairs, strict=True))
        for grade in GRADES:
            changes = [(new == grade) - (old == grade) for old, new in pairs]
            changes += [0] * (len(both) - len(changes))
            margin = 1.96 * statistics.stdev(changes) / len(changes) ** 0.5
            change = f"{100 * statistics.mean(changes):+.1f} ± {100 * margin:.1f} points of all"
            lines.append(f"{scene} {grade}: {first[grade]} and {second[grade]}, {change}")
    return "\n".join(lines)
