"""The plain way to tell mistakes: one engine on all cores, with its hash kept.

    python -m speed.baseline GAMES ENGINE

It searches every position at depth 18, six lines at depth 18 after each mistake, and six at
depth 14 at each defender's ply in the line that wins material soonest. It prints its counts.
"""

import json
import math
import os
import sys
from collections import Counter
from itertools import pairwise

import chess
import chess.engine
import chess.pgn

DEPTH, BRANCH_DEPTH, LINES = 18, 14, 6
MISTAKE, MARGIN_CP, HORIZON, LONGEST_TOLD = 0.2, 150, 10, 8
DECIDED_CP, HASH_MB = 1000, 256
VALUE = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


class Analyst:
    def __init__(self, engine: chess.engine.SimpleEngine) -> None:
        self.engine = engine
        self.counts: Counter[str] = Counter()

    def search(self, board: chess.Board, depth: int, lines: int) -> list[chess.engine.InfoDict]:
        found = self.engine.analyse(board, chess.engine.Limit(depth=depth), multipv=lines)
        self.counts["nodes"] += max(line.get("nodes", 0) for line in found)
        return found

    def game(self, game: chess.pgn.Game) -> None:
        boards = [game.board(), *(node.board() for node in game.mainline())]
        bests = [self.search(board, DEPTH, 1)[0] for board in boards]
        for board, (before, after) in zip(boards[1:], pairwise(bests), strict=True):
            is_best = before.get("pv", [])[:1] == [board.peek()]
            if not is_best and is_mistake(before, after) and not board.is_game_over():
                self.mistake(board)

    def mistake(self, board: chess.Board) -> None:
        self.counts["mistakes"] += 1
        lines = self.search(board, DEPTH, LINES)
        near = [
            line["pv"] for line in lines if centipawns(lines[0]) - centipawns(line) <= MARGIN_CP
        ]
        told = min(filter(None, (to_payoff(board, line) for line in near)), key=len, default=[])
        board = board.copy()
        for ply, move in enumerate(told[:LONGEST_TOLD][:-1], 1):
            board.push(move)
            if ply % 2 == 1 and not board.is_game_over():
                self.search(board, BRANCH_DEPTH, LINES)


def centipawns(line: chess.engine.InfoDict) -> int:
    return line["score"].relative.score(mate_score=10_000)


def chances(line: chess.engine.InfoDict) -> float:
    return 2 / (1 + math.exp(-0.00368208 * centipawns(line))) - 1


def is_mistake(before: chess.engine.InfoDict, after: chess.engine.InfoDict) -> bool:
    """As Lichess has it: a mate that is missed or allowed counts, short of a decided game."""
    had, has = before["score"].relative, -after["score"].relative
    if had.is_mate() == has.is_mate():
        return chances(before) + chances(after) >= MISTAKE
    return had > has and (-centipawns(after) if had.is_mate() else -centipawns(before)) < DECIDED_CP


def lead(board: chess.Board, side: chess.Color) -> int:
    return sum(
        value * (len(board.pieces(kind, side)) - len(board.pieces(kind, not side)))
        for kind, value in VALUE.items()
    )


def to_payoff(start: chess.Board, line: list[chess.Move]) -> list[chess.Move]:
    """Up to the mate or the last change in material, or nothing if the line gains none."""
    board, leads = start.copy(), [lead(start, start.turn)]
    for move in line[:HORIZON]:
        board.push(move)
        leads.append(lead(board, start.turn))
    if board.is_checkmate():
        return line
    payoff = max((ply for ply in range(1, len(leads)) if leads[ply] != leads[ply - 1]), default=0)
    return line[:payoff] if leads[-1] > leads[0] else []


def main(games: str, path: str) -> None:
    with chess.engine.SimpleEngine.popen_uci(path) as engine, open(games, encoding="utf-8") as file:
        engine.configure({"Threads": len(os.sched_getaffinity(0)), "Hash": HASH_MB})
        analyst = Analyst(engine)
        while game := chess.pgn.read_game(file):
            analyst.game(game)
    print(json.dumps(analyst.counts))


if __name__ == "__main__":
    main(*sys.argv[1:])
