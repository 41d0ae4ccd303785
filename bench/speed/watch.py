"""Timing a command, with the CPU time and the memory of the processes that work for it."""

import contextlib
import os
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import psutil

CORES = len(os.sched_getaffinity(0))
# Looking for new processes reads all of /proc, which would itself take a share of a core.
POLL_SECONDS, POLLS_PER_SEARCH = 0.1, 10


@dataclass
class Usage:
    seconds: float = 0.0
    output: str = ""
    cpu: dict[str, float] = field(default_factory=dict)
    peak_mb: dict[str, float] = field(default_factory=dict)

    @property
    def busy(self) -> float:
        """The engines' share of the cores' time."""
        return self.cpu.get("engine", 0.0) / (CORES * self.seconds)


def part_of(process: psutil.Process, engine: Path) -> str | None:
    program, *words = process.cmdline() or [""]
    if program == str(engine):
        return "engine"
    if Path(program).name == "plytale":
        return words[0]
    return {"beam.smp": "RabbitMQ", "redis-server": "Redis", "valkey-server": "Redis"}.get(
        process.name()
    )


def peak_mb(process: psutil.Process) -> float:
    lines = Path(f"/proc/{process.pid}/status").read_text(encoding="utf-8").splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


class Watch:
    """All that this process has started. One that ends takes its last tenth of a second along."""

    def __init__(self, engine: Path) -> None:
        self.engine = engine
        self.parts: dict[psutil.Process, str] = {}
        self.cpu: dict[psutil.Process, float] = {}
        self.peaks: dict[psutil.Process, float] = {}

    def search(self) -> None:
        for process in psutil.Process().children(recursive=True):
            with contextlib.suppress(psutil.Error):
                # Asked each time, as an engine has its parent's name until it has started.
                if part := part_of(process, self.engine):
                    self.parts[process] = part

    def poll(self) -> None:
        for process in self.parts:
            with contextlib.suppress(psutil.Error, OSError):
                self.cpu[process] = sum(process.cpu_times()[:2])
                self.peaks[process] = peak_mb(process) or self.peaks.get(process, 0.0)


def watched(
    command: Sequence[object], engine: Path, variables: Mapping[str, str], folder: Path
) -> Usage:
    watch, usage = Watch(engine), Usage()
    watch.search()
    watch.poll()
    before = dict(watch.cpu)
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started, polls = time.monotonic(), 0
        child = subprocess.Popen(
            [str(word) for word in command], env=variables, cwd=folder, stdout=output, stderr=errors
        )
        while child.returncode is None:
            if polls < POLLS_PER_SEARCH or polls % POLLS_PER_SEARCH == 0:
                watch.search()
            watch.poll()
            polls += 1
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(POLL_SECONDS)
        usage.seconds = time.monotonic() - started
        watch.poll()
        output.seek(0)
        errors.seek(0)
        if child.returncode != 0:
            raise SystemExit(f"{command[0]} ended with status {child.returncode}:\n{errors.read()}")
        usage.output = output.read()
    for process, cpu in watch.cpu.items():
        part = watch.parts[process]
        usage.cpu[part] = usage.cpu.get(part, 0.0) + cpu - before.get(process, 0.0)
        usage.peak_mb[part] = max(usage.peak_mb.get(part, 0.0), watch.peaks.get(process, 0.0))
    return usage
