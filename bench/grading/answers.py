"""Packs and counts the grading of answers to tries, of highlights and of games' summaries."""

import json
from collections import Counter
from pathlib import Path

import chess
import chess.engine

from .engine import best_lines
from .pack import Json, prepare, scene_lines

PER_GRADER = 25
MOST = {"tries": 100, "highlights": 60, "summaries": 30}
# What the grader works from, and what it grades.
Case = tuple[str, str]


def position(fen: str, move: str, led_here: str, engine: chess.engine.SimpleEngine) -> str:
    board = chess.Board(fen)
    before = f"{fen}\n{board}\nLast moves: {led_here}\nBest lines:\n{best_lines(engine, board, 3)}"
    board.push_san(move)
    after = "Checkmate." if board.is_checkmate() else best_lines(engine, board, 2)
    return f"{before}\nThe move is {move}. After it:\n{after}"


def merit_lines(merit: Json | None) -> list[str]:
    if not merit:
        return []
    other = (merit["alternative"] or {}).get("scene")
    return scene_lines("The move", merit["scene"]) + scene_lines("The alternative", other)


def of_try(answer: Json, engine: chess.engine.SimpleEngine) -> Case:
    lines = [f"Summary: {answer['summary']}", *merit_lines(answer["merit"])]
    if moment := answer["moment"]:
        lines += scene_lines("Cost", moment["consequence"]) + scene_lines(
            "Better", moment["correct"]
        )
    led_here = answer["question"].get("line", "")
    return position(answer["fen"], answer["move"], led_here, engine), "\n".join(lines)


def of_highlight(story: Json, merit: Json, engine: chess.engine.SimpleEngine) -> Case:
    led_here = " ".join([move["san"] for move in story["moves"][: merit["ply"] - 1]][-6:])
    lines = [f"Summary: {merit['summary']}", *merit_lines(merit)]
    return position(merit["fen"], merit["move"], led_here, engine), "\n".join(lines)


def of_game(story: Json, engine: chess.engine.SimpleEngine) -> Case:
    tags, board = story["game"]["tags"], chess.Board()
    lines = [f"{name}: {tags.get(name)}" for name in ["Result", "Termination", "TimeControl"]]
    clocks = tags.get("Clocks", "").split()
    for index, move in enumerate(story["moves"]):
        name = board.variation_san([board.parse_san(move["san"])])
        board.push_san(move["san"])
        score = engine.analyse(board, chess.engine.Limit(depth=12))["score"].white()
        left = f" {clocks[index]}s left" if index < len(clocks) else ""
        lines.append(f"{name} {score}{left}  {board.fen()}")
    opening = story.get("opening", {}).get("text", "")
    return "\n".join(lines), f"Summary: {story['summary']}\n{opening}"


def write(kind: str, source: Path, program: str, folder: Path) -> None:
    prepare(folder, "answers.md", program)
    records = [json.loads(line) for line in source.read_text(encoding="utf-8").splitlines()]
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        if kind == "highlights":
            found = [(story, own) for story in records for own in story.get("highlights", [])]
            cases = [of_highlight(*each, engine) for each in found[: MOST[kind]]]
        else:
            of_record = of_try if kind == "tries" else of_game
            cases = [of_record(record, engine) for record in records[: MOST[kind]]]
    graders = -(-len(cases) // PER_GRADER)
    for grader in range(graders):
        own = list(enumerate(cases, 1))[grader::graders]
        for part, name in enumerate(["positions", "stories"]):
            texts = [f"## {number}\n{case[part]}\n" for number, case in own]
            (folder / f"{name}-{grader + 1}.txt").write_text("\n".join(texts))
    print(f"{len(cases)} {kind} for {graders} graders in {folder}")


def report(folder: Path) -> str:
    files = sorted(folder.glob("grades-*.jsonl"))
    graded = [json.loads(line) for file in files for line in file.read_text().splitlines()]
    counts = Counter(case["grade"] for case in graded)
    counts["undeserved"] = sum(case.get("deserved") is False for case in graded)
    shares = (f"{name} {count} ({count / len(graded):.0%})" for name, count in counts.items())
    return f"{len(graded)} graded: {', '.join(shares)}"
