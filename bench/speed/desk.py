"""A scratch folder in which Plytale is run: on this machine, or beside a private fleet."""

import base64
import contextlib
import json
import os
import re
import socket
import subprocess
import time
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .watch import Usage, watched

ROOT = Path(__file__).resolve().parents[2]
PROFILES = """
[profiles]
shallow = { scan_depth = 4, confirm_depth = 6, lines_depth = 6, branch_depth = 5, hash_mb = 1 }
renamed = { scan_depth = 4, confirm_depth = 6, lines_depth = 6, branch_depth = 5, hash_mb = 1 }
least = { scan_depth = 1, confirm_depth = 1, lines_depth = 1, branch_depth = 1, hash_mb = 1 }
"""
# The broker's management API brings its counts up to date this often.
STATISTICS_SECONDS = 6


def show(what: str, value: float, form: str) -> None:
    print(f"{value:>9{form}}  {what}", flush=True)


@dataclass
class Run:
    usage: Usage
    record: dict[str, Any]
    file: Path

    @property
    def seconds(self) -> float:
        return self.usage.seconds

    def stories(self) -> Iterator[dict[str, Any]]:
        with self.file.open(encoding="utf-8") as lines:
            yield from map(json.loads, lines)

    def require_same_stories(self, other: "Run") -> None:
        if self.file.read_bytes() != other.file.read_bytes():
            raise SystemExit(
                f"{self.file.parent.name} and {other.file.parent.name} have other stories"
            )


@dataclass
class Desk:
    plytale: Path
    engine: Path
    source: Path
    folder: Path
    # The cache, without its ending, that the waiting engines' answers are recorded in.
    recording: str = "recording"
    fleet: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        (self.folder / "plytale.toml").write_text(PROFILES, encoding="utf-8")

    def variables(self) -> dict[str, str]:
        own = {name: value for name, value in os.environ.items() if not name.startswith("PLYTALE_")}
        return {
            **own,
            "PLYTALE_ENGINE": str(self.engine),
            "PYTHONPATH": str(ROOT / "bench"),
            **self.fleet,
        }

    def games(self, count: int) -> Path:
        """A file of the source's first games."""
        file, seen = self.folder / f"{count}.pgn", 0
        with self.source.open("rb") as lines, file.open("wb") as out:
            for line in lines:
                seen += line.startswith(b"[Event ")
                if seen > count:
                    break
                out.write(line)
        if seen < count:
            raise SystemExit(f"{self.source} has {seen} games, and this part needs {count}")
        return file

    def time(self, *command: object, **settings: object) -> Usage:
        """Settings are named as in a variable, such as rules__explain."""
        given = {f"PLYTALE_{name.upper()}": str(value).lower() for name, value in settings.items()}
        return watched(command, self.engine, self.variables() | given, self.folder)

    def tell(self, games: Path, name: str, cache: str | None = None, **settings: object) -> Run:
        """With an empty cache, unless an earlier run's is named. A fleet has its own."""
        place = ["--fleet"] if self.fleet else ["--cache", f"{cache or name}.sqlite"]
        usage = self.time(self.plytale, "tell", games, "--out", name, *place, **settings)
        record = json.loads((self.folder / name / "run.json").read_bytes())
        return Run(usage, record, self.folder / name / "stories.jsonl")

    @contextlib.contextmanager
    def with_servers(self, plytale: Path | None = None) -> Iterator["Desk"]:
        """With a binary, they have its two workers and its aggregator."""
        command = [
            str(ROOT / "scripts/fleet.sh"),
            str(plytale or "-"),
            "bash",
            "-c",
            "env; echo READY; read -r || true",
        ]
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command,
            env=self.variables(),
            cwd=self.folder,
            stdin=pipe,
            stdout=pipe,
            text=True,
        ) as fleet:
            fleet_variables = {}
            for line in fleet.stdout or []:
                if line == "READY\n":
                    break
                if line.startswith(("PLYTALE_FLEET", "RABBITMQ_API")):
                    name, value = line.strip().split("=", 1)
                    fleet_variables[name] = value
            else:
                raise SystemExit("the fleet did not start: try `make fleet`")
            yield replace(self, fleet=fleet_variables)

    @contextlib.contextmanager
    def with_fleet(self) -> Iterator["Desk"]:
        with self.with_servers(self.plytale) as desk:
            # The roles' start is not part of any run.
            start = [
                "--fen",
                "7k/8/6K1/8/8/8/8/R7 w - - 0 1",
                "--move",
                "Ra2",
                "--fleet",
                "--out",
                "start",
            ]
            desk.time(self.plytale, "tell", *start, profile="least")
            yield desk

    def ask_redis(self, command: str) -> str:
        port = int(self.fleet["PLYTALE_FLEET__REDIS"].rsplit(":", 1)[1])
        with socket.create_connection(("127.0.0.1", port)) as redis:
            redis.sendall(f"{command}\r\nQUIT\r\n".encode())
            return redis.makefile().read()

    def flush_redis(self) -> None:
        self.ask_redis("FLUSHALL")

    def server_counts(self) -> tuple[int, int, int]:
        """So far: the broker's messages, Redis's scripts, and all its commands."""
        time.sleep(STATISTICS_SECONDS)
        login = {"Authorization": "Basic " + base64.b64encode(b"guest:guest").decode()}
        request = urllib.request.Request(
            self.fleet["RABBITMQ_API"] + "/api/overview", headers=login
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            messages = json.load(reply)["message_stats"].get("publish", 0)
        counts = re.findall(r"cmdstat_(\S+):calls=(\d+)", self.ask_redis("INFO commandstats"))
        calls = {name: int(count) for name, count in counts}
        return messages, calls["evalsha"], sum(calls.values())
