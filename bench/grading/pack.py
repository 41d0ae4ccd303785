"""Splits a run's mistakes among graders, with the positions apart from the stories."""

import json
import shlex
import shutil
import sys
from pathlib import Path
from typing import Any

import chess
import chess.engine

from .engine import best_lines

GRADERS = 6
Json = dict[str, Any]


def mistakes(stories: Path) -> list[tuple[Json, Json]]:
    told = map(json.loads, stories.read_text(encoding="utf-8").splitlines())
    return [
        (story, moment)
        for story in told
        for moment in story["moments"]
        if moment["label"] in ("mistake", "blunder")
    ]


def position(story: Json, moment: Json, engine: chess.engine.SimpleEngine) -> str:
    before = chess.Board(moment["fen"])
    led_here = [move["san"] for move in story["moves"][: moment["ply"] - 1]][-4:]
    return (
        f"{moment['fen']}\n{before}\nLast moves: {' '.join(led_here)}\n"
        f"{moment['side']} played {moment['move']}. In its place:\n"
        f"{best_lines(engine, before, 3)}\n"
        f"After it:\n{best_lines(engine, chess.Board(moment['fen_after']), 2)}"
    )


def scene_lines(name: str, scene: Json | None) -> list[str]:
    if not scene:
        return []
    steps = [f"  - {step['text']}" for step in scene["steps"]]
    closing = [f"  {scene['closing']}"] if scene["closing"] else []
    return [f"{name}: {scene['headline']}", *steps, *closing]


def text(moment: Json) -> str:
    scenes = scene_lines("Cost", moment["consequence"]) + scene_lines("Better", moment["correct"])
    return "\n".join([f"Summary: {moment['summary']}", *scenes])


def prepare(folder: Path, rubric: str, program: str) -> None:
    folder.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name(rubric), folder / "rubric.md")
    python = [f"PYTHONPATH={Path(__file__).resolve().parents[1]}", sys.executable]
    ask = shlex.join(["env", *python, "-m", "grading", "ask", program])
    (folder / "ask").write_text(f'#!/bin/sh\nexec {ask} "$@"\n')
    (folder / "ask").chmod(0o755)


def write(stories: Path, program: str, folder: Path) -> None:
    prepare(folder, "rubric.md", program)
    numbered = list(enumerate(mistakes(stories), 1))
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        for grader in range(GRADERS):
            # Neighbours stay together, as a story may refer to the one before it.
            own = [each for each in numbered if (each[0] - 1) * GRADERS // len(numbered) == grader]
            positions = [f"## {n}\n{position(*told, engine)}\n" for n, told in own]
            texts = [f"## {n}\n{text(moment)}\n" for n, (_, moment) in own]
            (folder / f"positions-{grader + 1}.txt").write_text("\n".join(positions))
            (folder / f"stories-{grader + 1}.txt").write_text("\n".join(texts))
    print(f"{len(numbered)} moments for {GRADERS} graders in {folder}")
