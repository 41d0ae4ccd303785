"""A large fleet on a small machine, with engines that only wait for a search's recorded time."""

import contextlib
import hashlib
import sqlite3
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import psutil

from .desk import Desk, Run, show
from .watch import CORES, part_of, peak_mb

ENGINES_PER_WORKER = 25
GAMES_PER_ENGINE = 4
NODE_CAP = 20_000_000
# The engines' busy share is taken between these shares of the work, without the start and the tail.
FULL_SWING = (0.15, 0.65)
PATIENCE_SECONDS = 900


def record(desk: Desk, count: int) -> Run:
    """Tells the games with Stockfish, and files its answers for the waiting engine."""
    run, folder = (
        desk.tell(desk.games(count), "recording", desk.recording),
        desk.folder / "recorded",
    )
    with contextlib.closing(sqlite3.connect(desk.folder / f"{desk.recording}.sqlite")) as cache:
        for key, question, answer in cache.execute("SELECT key, question, answer FROM answers"):
            _, _, limits, *position = question.split("|")
            name = " ".join([limits.split()[7], *position])
            place = folder / hashlib.sha256(name.encode()).hexdigest()[:32]
            place.mkdir(parents=True, exist_ok=True)
            (place / key.hex()).write_bytes(answer)
    with (folder / "uci").open("w", encoding="utf-8") as greeting:
        said = subprocess.run(
            [desk.engine], input="uci\n", capture_output=True, text=True, check=True
        )
        greeting.write(said.stdout)
    return run


@dataclass
class Crowd:
    desk: Desk
    stack: contextlib.ExitStack

    def start(self, *words: object) -> subprocess.Popen[bytes]:
        role = subprocess.Popen(
            [str(word) for word in (self.desk.plytale, *words)],
            env=self.desk.variables(),
            cwd=self.desk.folder,
        )
        self.stack.enter_context(role)
        self.stack.callback(role.terminate)
        return role

    def worker(self, engines: int) -> subprocess.Popen[bytes]:
        return self.start("worker", "--lane", "nightly", "--engines", engines)

    def submit(self, games: int, copies: int) -> None:
        """Each copy has a node cap of its own, so that it finds nothing in the cache."""
        file = self.desk.games(games)
        for copy in range(copies):
            subprocess.run(
                [self.desk.plytale, "submit", file, "--lane", "nightly", "--run", f"copy-{copy}"],
                env=self.desk.variables()
                | {"PLYTALE_PROFILES__STANDARD__NODE_CAP": str(NODE_CAP + copy)},
                cwd=self.desk.folder,
                capture_output=True,
                check=True,
            )

    def count(self, command: str) -> int:
        return int(self.desk.ask_redis(command).split()[0].removeprefix(":"))

    def wait_for(self, command: str, wanted: int) -> None:
        started = time.monotonic()
        while self.count(command) != wanted:
            if time.monotonic() - started > PATIENCE_SECONDS:
                raise SystemExit(f"`{command}` did not come to {wanted}")
            time.sleep(0.5)

    def finish(self) -> None:
        self.wait_for("SCARD plytale:v1:runs:nightly", 0)

    def require_stories_of(self, recording: Run, copies: int) -> None:
        for copy in range(copies):
            out = self.desk.folder / "fetched"
            command = [str(self.desk.plytale), "fetch", f"copy-{copy}", "--out", str(out)]
            subprocess.run(
                command,
                env=self.desk.variables(),
                cwd=self.desk.folder,
                capture_output=True,
                check=True,
            )
            if (out / "stories.jsonl").read_bytes() != recording.file.read_bytes():
                raise SystemExit(f"copy-{copy} has other stories than one machine")

    def waits(self) -> list[tuple[float, float]]:
        """When each search ended, and how long Stockfish had taken over it."""
        lines = (self.desk.folder / "waits").read_text(encoding="utf-8").splitlines()
        rows = (line.split() for line in lines)
        return sorted((float(end), float(wait)) for end, wait in rows if float(wait) > 0)

    def parts(self) -> Iterator[tuple[str, psutil.Process]]:
        for process in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                if part := part_of(process, self.desk.engine):
                    yield part, process

    def cpu(self) -> dict[str, float]:
        """With the children that have ended, as Redis rewrites its log in one."""
        seconds: dict[str, float] = defaultdict(float)
        for part, process in self.parts():
            seconds[part] += sum(process.cpu_times()[:4])
        return seconds


@contextlib.contextmanager
def crowd(desk: Desk, engines: int, **settings: object) -> Iterator[Crowd]:
    """Servers and an aggregator, with no worker yet."""
    (desk.folder / "waits").write_bytes(b"")
    waiting = replace(desk, engine=desk.plytale.parent / "examples/waiting-engine")
    with waiting.with_servers() as there, contextlib.ExitStack() as stack:
        chosen = {"window": 2 * engines, "held_items": 4 * engines, **settings}
        there.fleet |= {f"PLYTALE_FLEET__{name.upper()}": str(own) for name, own in chosen.items()}
        # An engine that uses no CPU would be taken for hung.
        there.fleet |= {"RECORDED": "recorded", "PLYTALE_DRIVER__HANG_SECONDS": "600"}
        there.fleet |= {"PLYTALE_LOG": "off,plytale=error"}
        own = Crowd(there, stack)
        own.start("aggregator")
        yield own


def busy_share(waits: list[tuple[float, float]], engines: int) -> float:
    total, so_far, ends = sum(wait for _, wait in waits), 0.0, []
    for end, wait in waits:
        so_far += wait
        if FULL_SWING[0] <= so_far / total <= FULL_SWING[1]:
            ends.append(end)
    return (FULL_SWING[1] - FULL_SWING[0]) * total / (engines * (ends[-1] - ends[0]))


def feed(desk: Desk, recording: Run, engines: int, **settings: object) -> None:
    games = recording.record["items"]
    copies, workers = -(-GAMES_PER_ENGINE * engines // games), engines // ENGINES_PER_WORKER
    with crowd(desk, engines, **settings) as own:
        for _ in range(workers):
            own.worker(ENGINES_PER_WORKER)
        own.wait_for("ZCARD plytale:v1:roles", workers + 1)
        counts, before, started = own.desk.server_counts(), own.cpu(), time.monotonic()
        own.submit(games, copies)
        own.finish()
        seconds, after, waits = time.monotonic() - started, own.cpu(), own.waits()
        told, searched = games * copies, sum(wait for _, wait in waits)
        print(f"{engines} engines {settings or ''}: {told} games in {seconds:.0f} s")
        show("of the engines' time is busy, in full swing", busy_share(waits, engines), ".1%")
        show(f"s of an engine for a game, in {len(waits) / told:.0f} jobs", searched / told, ".1f")
        spent = {part: after[part] - before[part] for part in sorted(after)}
        for part, cpu in spent.items():
            show(f"ms of CPU for a game: {part}", 1000 * cpu / told, ".1f")
        show("of the cores' time is used", sum(spent.values()) / (CORES * seconds), ".0%")
        kinds = ["broker messages", "Redis scripts", "Redis commands"]
        for kind, old, new in zip(kinds, counts, own.desk.server_counts(), strict=True):
            show(f"{kind} for a game", (new - old) / told, ".0f")
        for part, process in own.parts():
            if part in ("aggregator", "Redis", "RabbitMQ"):
                show(f"MB for {part}", peak_mb(process), ".0f")
        own.require_stories_of(recording, copies)


def thousand(desk: Desk, count: int) -> None:
    """More and more engines, after a few whose jobs go singly."""
    recording = record(desk, count)
    feed(desk, recording, 100, bundle_milliseconds=0)
    for engines in (100, 200, 1000):
        feed(desk, recording, engines)


def tide(desk: Desk, count: int) -> None:
    """From no worker to 200 and back in mid-run. Half of them are killed, and half drain."""
    recording, most = record(desk, count), 200
    copies = -(-GAMES_PER_ENGINE * most // count)
    jobs = copies * (recording.record["searches"] + recording.record["cache_hits"])
    with crowd(desk, most, drain_seconds=25) as own:
        own.submit(count, copies)
        workers = [own.worker(1) for _ in range(most)]
        own.wait_for("ZCARD plytale:v1:roles", most + 1)
        while len(own.waits()) < jobs / 3:
            time.sleep(0.5)
        for number, worker in enumerate(workers):
            (worker.kill if number % 2 else worker.terminate)()
        for worker in workers:
            worker.wait()
        show("of the jobs were done when the last worker left", len(own.waits()) / jobs, ".0%")
        for _ in range(most // ENGINES_PER_WORKER):
            own.worker(ENGINES_PER_WORKER)
        own.finish()
        own.require_stories_of(recording, copies)
        show("games have the stories of one machine", count * copies, ".0f")
        show("searches for each of their jobs", len(own.waits()) / jobs, ".3f")
