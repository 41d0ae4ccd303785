#!/usr/bin/env python3
"""Searches a run's mistakes again at depth 24, and counts those with a sentence that is then false.

    deeper.py RUN/stories.jsonl ENGINE COUNT CACHE

The board settles most sentences, and the audit checks those. This checks the ones that rest on a
search, in the first COUNT mistakes and blunders of a run that has no user. CACHE is a file that
keeps the searches. Exits 1 when over 3% of the moments have a false sentence.
"""

import json
import math
import os
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import chess
import chess.engine
from closings import VALUE, lead

Json = dict[str, Any]
DEPTH = 24
MOST_FALSE = 0.03
MATE = 100_000
MATE_NODES = 50_000_000
# How far into a line a gain is looked for, and how far below the best a way to it may be.
HORIZON = 18
NEAR_BEST_CP = 150
# What a reader may take each word to mean, in centipawns. Neighbouring words overlap.
MEANINGS = {
    "about level": (-100, 100),
    "slightly better": (1, 200),
    "slightly worse": (-200, -1),
    "clearly better": (150, MATE),
    "clearly worse": (-MATE, -150),
    "better": (50, MATE),
    "worse": (-MATE, -50),
    "winning": (300, MATE),
    "losing": (-MATE, -300),
}
WORD = f"({'|'.join(MEANINGS)})"
# The winning chances that a label must still lose: those of the next milder one.
LEAST_LOST = {"mistake": 0.1, "blunder": 0.2}


@dataclass
class Line:
    """The score is White's."""

    score: int
    moves: list[str]

    def score_for(self, side: chess.Color) -> int:
        return self.score if side == chess.WHITE else -self.score


class Searcher:
    def __init__(self, engine: chess.engine.SimpleEngine, cache: Path) -> None:
        self.engine, self.cache = engine, cache
        stored = cache.read_text().splitlines() if cache.exists() else []
        self.known: Json = dict(map(json.loads, stored))

    def lines(self, board: chess.Board, count: int = 1) -> list[Line]:
        if board.is_game_over():
            return [Line({"1-0": MATE, "0-1": -MATE}.get(board.result(), 0), [])]
        key = f"{board.fen()} {count}"
        if key not in self.known:
            limit, alone = chess.engine.Limit(depth=DEPTH), chess.Board(board.fen())
            self.known[key] = [
                (line["score"].white().score(mate_score=MATE), [move.uci() for move in line["pv"]])
                for line in self.engine.analyse(alone, limit, multipv=count, game=object())
            ]
            with self.cache.open("a") as cache:
                cache.write(json.dumps([key, self.known[key]]) + "\n")
        return [Line(*line) for line in self.known[key]]

    def mates_within(self, board: chess.Board, side: chess.Color, moves: int) -> bool:
        """A search that finds a longer mate does not rule out a shorter one, so that is sought."""
        line = self.lines(board)[0]
        if not MATE // 2 < line.score_for(side) < MATE - moves:
            return line.score_for(side) >= MATE - moves
        limit = chess.engine.Limit(mate=moves, nodes=MATE_NODES)
        found = self.engine.analyse(board, limit, game=object())["score"].pov(side)
        return found.score(mate_score=MATE) >= MATE - moves

    def score(self, board: chess.Board, side: chess.Color) -> int:
        return self.lines(board)[0].score_for(side)


def after(board: chess.Board, moves: list[str]) -> chess.Board:
    reached = board.copy()
    for move in moves:
        reached.push_san(move)
    return reached


def sums_at_rest(board: chess.Board, line: Line, side: chess.Color) -> list[int]:
    leads = [lead(after(board, line.moves[:ply]), side) for ply in range(len(line.moves) + 1)]
    rests = zip(leads[:HORIZON], leads[1:], leads[2:], strict=False)
    return [a for a, b, c in rests if a == b == c] or leads[-1:]


def gains(start: chess.Board, first: str, net: int, searcher: Searcher) -> bool:
    """Whether a move wins so much against the best defence, or mates, by some good way on."""
    side, board = start.turn, after(start, [first])

    def shows_it(board: chess.Board, line: Line) -> bool:
        gained = max(sums_at_rest(board, line, side)) - lead(start, side)
        return gained >= net or line.score_for(side) > MATE // 2

    defence = searcher.lines(board)[0]
    if shows_it(board, defence):
        return True
    board = after(board, defence.moves[:1])
    ways = searcher.lines(board, 3)
    least = ways[0].score_for(side) - NEAR_BEST_CP
    return any(shows_it(board, way) for way in ways if way.score_for(side) >= least)


def net_of(spoils: Json) -> int:
    taken, given = (sum(VALUE[piece] for piece in spoils[part]) for part in ("won", "given"))
    made, let = (sum(VALUE[p] - 1 for p in spoils[part]) for part in ("promoted", "conceded"))
    return taken - given + made - let


def promises(scene: Json) -> Iterator[tuple[chess.Board, list[str], Json]]:
    """Each mate or gain that a scene promises, with where it starts and its line."""
    start, sans = chess.Board(scene["fen"]), [step["san"] for step in scene["steps"]]
    for claim in scene["claims"]:
        if claim["part"] == "step" and claim["type"] == "sum":
            # A running count, as in the middle of a trade. The board settles it.
            continue
        if claim.get("type") == "mate":
            yield start, sans, {"moves": claim["moves"]}
        elif claim.get("type") == "sum" and scene["proved"]:
            yield start, sans, {"net": claim["net"]}
        elif claim.get("type") in ("sum", "long-gain"):
            # "Can win" promises no more than some of it.
            yield start, sans, {"net": 1}
        elif claim["part"] == "refuted" and claim["chance"]:
            tried = after(start, [*sans[: claim["ply"] - 1], claim["line"][0]])
            yield tried, claim["line"][1:], claim["chance"]
        elif claim.get("defence") == "answers" and claim["chance"]:
            yield after(start, [sans[0], claim["line"][0]]), claim["line"][1:], claim["chance"]
        elif claim["part"] == "refuted" and claim["score"]:
            tried = after(start, [*sans[: claim["ply"] - 1], claim["line"][0]])
            yield tried, claim["line"][1:], {"least": MEANINGS["clearly better"][0]}
        elif claim.get("type") == "threatens":
            passed = chess.Board(after(start, [*sans[: claim["ply"]], "--"]).fen())
            yield passed, claim["line"], claim["chance"]


def broken_promises(scene: Json, searcher: Searcher) -> Iterator[str]:
    for start, line, promise in promises(scene):
        if "moves" in promise:
            if not searcher.mates_within(after(start, line[:1]), start.turn, promise["moves"] - 1):
                yield f"{line[0]} does not mate within {promise['moves']}"
            continue
        if "least" in promise:
            if (score := searcher.score(start, start.turn)) < promise["least"]:
                yield f"{line[0]} does not leave its side on top: it scores {score}"
            continue
        net = promise["net"] if "net" in promise else net_of(promise["spoils"])
        if not gains(start, line[0], net, searcher):
            yield f"{line[0]} does not win {net}"


def wrong_standings(scene: Json, before: chess.Board, searcher: Searcher) -> Iterator[str]:
    start, sans = chess.Board(scene["fen"]), [step["san"] for step in scene["steps"]]
    # A material line closes on its own end, and any other on the move that is judged.
    shown = len(sans) if scene["rung"] == "material" else int(start == before)
    now, text = after(start, sans[:shown]), f"{scene['headline']} {scene['closing']}"
    said = [("White", "about level", now)] * len(re.findall(r"(?:game|back to)[a-z ]* level", text))
    for side, was, word in re.findall(rf"(White|Black) goes from {WORD} to {WORD}", text):
        said += [(side, was, before), (side, word, now)]
    said += [(s, w, before) for s, w in re.findall(rf"(White|Black) was already {WORD}", text)]
    plain = rf"(White|Black) (?:is still|is|would be) {WORD}"
    said += [(side, word, now) for side, word in re.findall(plain, text)]
    said += [("White", "about level", now)] * len(re.findall(r"\bdraws? by|leads to a draw", text))
    for side, word, board in said:
        score, (least, most) = searcher.score(board, side == "White"), MEANINGS[word]
        if not least <= score <= most:
            yield f"{side} is not {word} at {score}"
    if "can't get it back" in text:
        best = searcher.lines(now)[0]
        left = sums_at_rest(now, best, start.turn)[-1] - lead(start, start.turn)
        if best.score_for(start.turn) < (100 if left >= 1 else MATE // 2):
            yield f"it comes back: {left:+} is left, at {best.score_for(start.turn)}"


def chances(score: int) -> float:
    return 2 / (1 + math.exp(-0.00368208 * max(-1000, min(1000, score)))) - 1


def wrong_verdicts(moment: Json, searcher: Searcher) -> Iterator[str]:
    before, played = chess.Board(moment["fen"]), chess.Board(moment["fen_after"])
    had, left = (searcher.score(board, before.turn) for board in (before, played))
    turns_on_mate = had > MATE // 2 > left or left < -MATE // 2 < had
    if chances(had) - chances(left) < LEAST_LOST[moment["label"]] and not turns_on_mate:
        yield f"from {had} to {left} is no {moment['label']}"
    for step in moment["correct"]["steps"][:1]:
        if (kept := searcher.score(after(before, [step["san"]]), before.turn)) <= left:
            yield f"{step['san']} at {kept} is no better than {left}"


def check(moment: Json, searcher: Searcher) -> tuple[list[str], bool]:
    """The false sentences, and whether the deeper search starts a scene with another move."""
    before, false = chess.Board(moment["fen"]), list(wrong_verdicts(moment, searcher))
    starts_otherwise = False
    for scene in (moment["consequence"], moment["correct"]):
        false += [*broken_promises(scene, searcher), *wrong_standings(scene, before, searcher)]
        start = chess.Board(scene["fen"])
        for step, best in zip(scene["steps"][:1], searcher.lines(start)[0].moves, strict=False):
            starts_otherwise |= start.parse_san(step["san"]).uci() != best
    return [f"{moment['fen']} {moment['move']}: {fault}" for fault in false], starts_otherwise


def main(stories: str, program: str, count: str, cache: str) -> int:
    told = map(json.loads, Path(stories).read_text(encoding="utf-8").splitlines())
    moments = [m for story in told for m in story["moments"] if m["label"] in LEAST_LOST]
    moments, cores = moments[: int(count)], os.cpu_count() or 1

    def share(core: int) -> list[tuple[list[str], bool]]:
        with chess.engine.SimpleEngine.popen_uci(program, timeout=120) as engine:
            engine.configure({"Hash": 64})
            searcher = Searcher(engine, Path(cache))
            return [check(moment, searcher) for moment in moments[core::cores]]

    with ThreadPoolExecutor(cores) as pool:
        checked = [each for part in pool.map(share, range(cores)) for each in part]
    false = sum(bool(faults) for faults, _ in checked)
    otherwise = sum(other and not faults for faults, other in checked)
    print(*(fault for faults, _ in checked for fault in faults), sep="\n")
    print(f"{false} of {len(checked)} moments have a false sentence at depth {DEPTH}")
    print(f"{otherwise} more only start a scene with another move than the deeper search")
    return int(not checked or false > MOST_FALSE * len(checked))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 5 else __doc__)
