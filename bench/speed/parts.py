"""The parts of the benchmark. Each prints its figures."""

import contextlib
import json
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from . import crowd, review, service
from .desk import Desk, Run, show
from .watch import CORES

MANY, FEW = 1000, 100
SPARE_GAMES = 5
MISTAKES = ("mistake", "blunder")
JUDGING = {"rules__work": "judgements"}


def effort(run: Run) -> str:
    stages = run.record.get("stages", {})
    parts = ", ".join(f"{stage} {spent['nodes'] / 1e6:.0f}" for stage, spent in stages.items())
    moments, searches, nodes = (run.record[name] for name in ("moments", "searches", "nodes"))
    counts = f"{moments} moments, {searches} searches, {nodes / 1e6:.0f} M nodes"
    return f"{counts} ({parts})" if parts else counts


def describe(name: str, run: Run) -> None:
    show(f"s for {name}: {effort(run)}", run.seconds, ".1f")


def cold(desk: Desk, count: int) -> None:
    """Stories at `standard`, beside the baseline."""
    games = desk.games(count)
    baseline = desk.time(sys.executable, "-m", "speed.baseline", games, desk.engine)
    counts = json.loads(baseline.output)
    found, nodes = counts.get("mistakes", 0), counts["nodes"] / 1e6
    show(
        f"s for the baseline: {found} mistakes, {nodes:.0f} M nodes, {baseline.busy:.1%} busy",
        baseline.seconds,
        ".1f",
    )
    whole = desk.tell(games, "whole")
    describe("everything", whole)
    show("times the baseline's speed", baseline.seconds / whole.seconds, ".2f")
    show("of the cores' time in engines", whole.usage.busy, ".1%")
    warm = desk.tell(games, "again", cache="whole")
    warm.require_same_stories(whole)
    describe("the same, warm", warm)
    scenes = desk.tell(
        games, "scenes", rules__correct=False, rules__explain=False, rules__slight_miss_cp=65535
    )
    describe("the baseline's scenes", scenes)
    show("times the baseline's speed", baseline.seconds / scenes.seconds, ".2f")
    with desk.with_fleet() as fleet:
        there = fleet.tell(games, "fleet")
        there.require_same_stories(whole)
        describe("everything, through the fleet", there)
        show("times the baseline's speed", baseline.seconds / there.seconds, ".2f")
        show("of the cores' time in engines", there.usage.busy, ".1%")
        warm = fleet.tell(games, "fleet-again")
        warm.require_same_stories(whole)
        describe("the same, warm", warm)


def engines(desk: Desk, count: int) -> None:
    """Stories at `quick` on one engine, and on one for each core."""
    games = desk.games(count)
    alone, together = (
        desk.tell(games, f"on-{each}", profile="quick", engines=each) for each in (1, CORES)
    )
    alone.require_same_stories(together)
    # Cores that share a cache slow each other, however the work is dealt.
    for each, run in ((1, alone), (CORES, together)):
        cpu = run.usage.cpu["engine"]
        busy, speed = cpu / (each * run.seconds), run.record["nodes"] / cpu / 1e6
        show(f"s on {each}: {busy:.1%} busy, {speed:.3f} M nodes a CPU second", run.seconds, ".1f")
    show(f"times as fast on {CORES} engines as on one", alone.seconds / together.seconds, ".2f")


def mistakes(run: Run) -> set[tuple[str, int]]:
    return {
        (story["id"], move["ply"])
        for story in run.stories()
        for move in story["moves"]
        if move["label"] in MISTAKES
    }


def judging(desk: Desk, count: int) -> None:
    """Labels alone, beside the peer and beside depth 18 on every position."""
    games, program = desk.games(count), Path(sys.executable).with_name("pgn-postmortem")
    peer = desk.time(
        program,
        "analyze",
        games,
        "--out",
        "peer",
        "--depth",
        18,
        "--engine",
        desk.engine,
        "--workers",
        CORES,
    )
    show(f"s for the peer: {peer.busy:.1%} busy", peer.seconds, ".1f")
    judged = desk.tell(games, "judged", None, **JUDGING)
    describe("judging", judged)
    show("times the peer's speed", peer.seconds / judged.seconds, ".2f")
    depths = {f"profiles__standard__{search}_depth": 18 for search in ("scan", "branch")}
    found, ours = (
        mistakes(desk.tell(games, "reference", "judged", rules__steady=False, **depths, **JUDGING)),
        mistakes(judged),
    )
    what = f"of the {len(found)} mistakes of depth 18 are kept, and {len(ours - found)} added"
    show(what, len(found & ours) / len(found), ".1%")


def warm(desk: Desk, _: int) -> None:
    """A shallow profile on 100 games and on 1,000, and those again: here, and through the fleet."""

    def measure(place: str, desk_for: Callable[[], Desk]) -> Run:
        few = desk_for().tell(desk.games(FEW), f"few-{place}", profile="shallow")
        own = desk_for()
        many = own.tell(desk.games(MANY), f"many-{place}", profile="shallow")
        describe(f"{MANY} games {place}, cold", many)
        show("times the time of a tenth of them", many.seconds / few.seconds, ".1f")
        again = own.tell(desk.games(MANY), f"again-{place}", f"many-{place}", profile="shallow")
        again.require_same_stories(many)
        show(f"games a second {place}, warm", MANY / again.seconds, ".0f")
        # Under another name the profile finds its answers and no story, as after an upgrade.
        anew = own.tell(desk.games(MANY), f"anew-{place}", f"many-{place}", profile="renamed")
        show(f"told anew, with {anew.record['searches']} searches", MANY / anew.seconds, ".0f")
        for role in sorted(many.usage.peak_mb.keys() & {"tell", "worker", "aggregator"}):
            show(
                f"MB for `{role}`",
                max(run.usage.peak_mb[role] for run in (many, again, anew)),
                ".0f",
            )
            show(
                "times its memory for a tenth",
                many.usage.peak_mb[role] / few.usage.peak_mb[role],
                ".2f",
            )
        return many

    here = measure("here", lambda: desk)
    with contextlib.ExitStack() as stack:

        def fresh_fleet() -> Desk:
            stack.close()
            return stack.enter_context(desk.with_fleet())

        measure("there", fresh_fleet).require_same_stories(here)


def queue(desk: Desk, _: int) -> None:
    """Searches of depth 1 with Hash 1, so that the path of a job is all that costs."""
    for name, count, settings in [("judging", 5 * FEW, JUDGING), ("stories", FEW, {})]:
        with desk.with_fleet() as fleet:
            before = fleet.server_counts()
            run = fleet.tell(desk.games(count), f"queue-{name}", None, profile="least", **settings)
            jobs = run.record["searches"]
            show(f"jobs a second, for the {name} of {count} games", jobs / run.seconds, ".0f")
            kinds = [
                "broker messages",
                "Redis scripts",
                "Redis commands, with those in scripts,",
            ]
            for kind, old, new in zip(kinds, before, fleet.server_counts(), strict=True):
                show(f"{kind} for a job", (new - old) / jobs, ".2f")
            for part, seconds in sorted(run.usage.cpu.items()):
                show(f"ms of CPU for a job: {part}", 1000 * seconds / jobs, ".2f")


def deep(desk: Desk, depth: int, count: int) -> None:
    """The shortlist beside the plain search. Only nodes count, so the runs share the cores."""
    # One from each game, as a game's moments are much alike. A few games have none.
    told = desk.tell(desk.games(count + SPARE_GAMES), f"moments-{depth}", profile="quick")
    chosen = [
        next((own for own in story["moments"] if own["key"]), None) for story in told.stories()
    ]
    rows = [{"moments": [{"fen": own["fen"], "move": own["move"]}]} for own in chosen if own]
    file = desk.folder / f"moments-{depth}.jsonl"
    file.write_text("\n".join(map(json.dumps, rows[:count])), encoding="utf-8")
    usual: dict[str, object] = {"profile": "production", "rules__correct": False}
    for search in ("confirm", "lines", "branch"):
        usual[f"profiles__production__{search}_depth"] = depth
    sides: dict[str, dict[str, object]] = {
        "shortlist": {},
        "plain": {"rules__shortlist": False},
        "other-hash": {"rules__shortlist": False, "profiles__production__hash_mb": 128},
    }

    def tell(name: str) -> Run:
        return desk.tell(file, f"{name}-{depth}", None, **usual, **sides[name])

    with ThreadPoolExecutor() as pool:
        ours, plain, other = runs = list(pool.map(tell, sides))
    for name, run in zip(sides, runs, strict=True):
        print(f"{name} at depth {depth}: {effort(run)}")
    share = ours.record["nodes"] / plain.record["nodes"]
    show("of the plain search's nodes", share, ".1%")
    alike = agreeing(plain, other)
    show(f"of {ours.record['moments']} stories agree between the plain runs", alike, ".0f")
    show("agree between the shortlist and the plain run", agreeing(ours, plain), ".0f")
    show("agree between the shortlist and the other Hash", agreeing(ours, other), ".0f")


def agreeing(one: Run, other: Run) -> int:
    """Lines agree in their first move, sum, proof and last word, and facts in their kind."""

    def gist(scene: dict[str, Any]) -> object:
        if scene["rung"] not in ("mate", "material"):
            return [claim["type"] for claim in scene["claims"] if claim["part"] == "headline"]
        is_final = any(claim.get("type") == "final" for claim in scene["claims"])
        return scene["rung"], scene["steps"][0]["san"], scene["net"], scene["proved"], is_final

    def gists(run: Run) -> list[object]:
        return [gist(story["moments"][0]["consequence"]) for story in run.stories()]

    return sum(own == theirs for own, theirs in zip(gists(one), gists(other), strict=True))


PARTS: dict[str, Callable[[Desk, int], None]] = {
    "cold": cold,
    "judging": judging,
    "engines": engines,
    "warm": warm,
    "queue": queue,
    "thousand": crowd.thousand,
    "tide": crowd.tide,
    "nights": service.nights,
    "review": review.review,
    "turns": service.turns,
    "clients": service.clients,
    "depth-24": lambda desk, _: deep(desk, 24, 30),
    "depth-32": lambda desk, _: deep(desk, 32, 3),
}
