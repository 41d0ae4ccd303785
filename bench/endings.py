#!/usr/bin/env python3
"""Tells random moves in endings of three and four men, and checks them with another chess library.

    endings.py PLYTALE SYZYGY COUNT

SYZYGY is a folder with all the tables of up to four men. A move that changes the result must be a
mistake, whose story gives both results and a better move that keeps the old one. Any other move
must not be a mistake, unless it lets a mate come or go. Exits 1 on any fault.
"""

import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chess
import chess.syzygy

ENDINGS = ["KPk", "KPkp", "KPPk", "KRkp", "KQkp", "KBkp", "KNkp", "KRkn", "KRkb", "KQkr", "KBPk"]
NAMES = {2: "won", 0: "drawn", -2: "lost"}
Case = tuple[chess.Board, chess.Move, int, int]


def result_after(tables: chess.syzygy.Tablebase, board: chess.Board, move: chess.Move) -> int:
    reached = board.copy()
    reached.push(move)
    return -tables.probe_wdl(reached)


def cases(tables: chess.syzygy.Tablebase) -> Iterator[Case]:
    """Moves with the result before and after them. Most of those that keep it are left out."""
    draw = random.Random(1)
    while True:
        men, board = draw.choice(ENDINGS), chess.Board(None)
        squares = draw.sample(chess.SQUARES, len(men))
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, men), strict=True)))
        board.turn = draw.choice(chess.COLORS)
        if board.is_valid() and not board.is_game_over():
            move = draw.choice(list(board.legal_moves))
            had, left = tables.probe_wdl(board), result_after(tables, board, move)
            if had != left or draw.random() < 0.15:
                yield board, move, had, left


def fault(tables: chess.syzygy.Tablebase, case: Case, moment: dict[str, Any]) -> str | None:
    board, _, had, left = case
    text, cost = moment["summary"], moment["consequence"]
    if had == left:
        is_about_mate = "mate" in text
        return "is no mistake" if moment["kind"] == "mistake" and not is_about_mate else None
    if moment["label"] != "blunder":
        return "is a blunder"
    if not moment["correct"]["steps"]:
        return f"has a better move: {moment['correct']}"
    better = board.parse_san(moment["correct"]["steps"][0]["san"])
    if result_after(tables, board, better) != had:
        return f"is no worse than {board.san(better)}"
    # A mate, or a game that is over, says the result by itself.
    is_plain = cost["category"].startswith("mate") or not cost["steps"]
    if not is_plain and f"A {NAMES[had]} ending is now {NAMES[left]}." not in text:
        return f"turns a {NAMES[had]} ending into a {NAMES[left]} one"
    fallbacks = cost.get("fallbacks", []) + moment["correct"].get("fallbacks", [])
    return f"fell back: {fallbacks}" if fallbacks else None


def tell(plytale: str, folder: str, chosen: list[Case]) -> list[dict[str, Any]]:
    moments = [{"fen": board.fen(), "move": board.san(move)} for board, move, _, _ in chosen]
    story_set = [json.dumps({"id": str(n), "moments": [m]}) for n, m in enumerate(moments)]
    with tempfile.TemporaryDirectory() as out:
        subprocess.run(
            [plytale, "tell", "-", "--profile", "quick", "--syzygy", folder]
            + ["--out", out, "--cache", f"{out}/cache.sqlite"],
            input="\n".join(story_set).encode(),
            stdout=subprocess.DEVNULL,
            check=True,
        )
        stories = Path(out, "stories.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(story)["moments"][0] for story in stories]


def main(plytale: str, folder: str, count: str) -> int:
    with chess.syzygy.open_tablebase(folder) as tables:
        chosen = [case for case, _ in zip(cases(tables), range(int(count)), strict=False)]
        faults = [
            f"{moment['fen']} {moment['move']} {found}: {moment['summary']}"
            for case, moment in zip(chosen, tell(plytale, folder, chosen), strict=True)
            if (found := fault(tables, case, moment))
        ]
    changed = sum(had != left for _, _, had, left in chosen)
    print(
        *faults, f"{len(chosen)} moves, {changed} change the result, {len(faults)} faults", sep="\n"
    )
    return int(bool(faults) or not changed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 4 else __doc__)
