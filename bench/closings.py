#!/usr/bin/env python3
"""Tests every "can't get it back" of a run with another engine and another chess library.

    closings.py RUN/stories.jsonl ENGINE

The engine searches the end of each told line at depth 16. A closing holds when
- it gives the punisher 100 cp or more,
- its own line, at the last point where it is at rest, leaves the punisher a pawn up, and
- the story's gain exceeds what the mistake took.
Exits 1 when under 98% hold.
"""

import json
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import chess
import chess.engine

DEPTH = 16
LEAST_CP = 100
LEAST_SHARE = 0.98
VALUE = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 0}


@dataclass
class Closing:
    name: str
    fen: str
    line: list[str]
    net: int
    taken: int


def closings(path: str) -> Iterator[Closing]:
    with open(path, encoding="utf-8") as lines:
        for story in map(json.loads, lines):
            for moment in story["moments"]:
                for part in ("consequence", "correct"):
                    scene = moment[part]
                    if scene and "can't get it back" in (scene["closing"] or ""):
                        taken = moment["captured"] if part == "consequence" else None
                        yield Closing(
                            name=f"{story['id']} ply {moment['ply']} {part}",
                            fen=scene["fen"],
                            line=[step["san"] for step in scene["steps"]],
                            net=scene["net"],
                            taken=VALUE.get(taken or "", 0),
                        )


def lead(board: chess.Board, side: chess.Color) -> int:
    return sum(
        VALUE[chess.piece_name(piece.piece_type)] * (1 if piece.color == side else -1)
        for piece in board.piece_map().values()
    )


def fault(closing: Closing, engine: chess.engine.SimpleEngine) -> str | None:
    board = chess.Board(closing.fen, chess960=True)
    punisher, zero = board.turn, lead(board, board.turn)
    for san in closing.line:
        board.push_san(san)
    info = engine.analyse(board, chess.engine.Limit(depth=DEPTH), game=object())
    score, onward = info["score"].pov(punisher), info.get("pv", [])
    where = f"{closing.fen}: {' '.join(closing.line)} | {board.variation_san(onward)}"
    sums = [lead(board, punisher) - zero]
    for move in onward:
        board.push(move)
        sums.append(lead(board, punisher) - zero)
    at_rest = [a for a, b, c in zip(sums, sums[1:], sums[2:], strict=False) if a == b == c]
    if closing.net <= closing.taken:
        return f"gains {closing.net} for the {closing.taken} that the mistake took; {where}"
    if score < chess.engine.Cp(LEAST_CP):
        return f"scores {score}; {where}"
    # Material that is given for a forced mate has not been won back.
    if not score.is_mate() and (at_rest or sums)[-1] < 1:
        return f"rests at {(at_rest or sums)[-1]:+}, scoring {score}; {where}"
    return None


def faults(share: list[Closing], engine_path: str) -> list[str]:
    with chess.engine.SimpleEngine.popen_uci(engine_path, timeout=120) as engine:
        return [f"{each.name}: {found}" for each in share if (found := fault(each, engine))]


def main(path: str, engine_path: str) -> int:
    told, cores = list(closings(path)), os.cpu_count() or 1
    with ThreadPoolExecutor(cores) as pool:
        shares = pool.map(lambda core: faults(told[core::cores], engine_path), range(cores))
        found = sorted(each for share in shares for each in share)
    held = len(told) - len(found)
    print(*found, f"{held} of {len(told)} closings hold ({held / max(len(told), 1):.1%})", sep="\n")
    return 0 if told and held >= LEAST_SHARE * len(told) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
