"""Puts questions to `plytale serve`, one at a time, and says how fast and how well it answers.

python bench/questions.py ask PLYTALE QUESTIONS.jsonl ANSWERS.jsonl [FLAG...]
python bench/questions.py puzzles PLYTALE PUZZLES.csv ANSWERS.jsonl [FLAG...]

The flags go to the server, which starts with an empty cache. QUESTIONS has a request's body on each
line. With `puzzles`, the questions are the key moves of 300 puzzles.
"""

import csv
import json
import os
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Json = dict[str, Any]
PUZZLES = 300
# The headlines that say what a move wins or forces, and not only how the game stands.
CONCRETE = {"mate", "sum", "long-gain", "perpetual", "drawn-line", "fortress"}
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextmanager
def server(program: str, flags: list[str]) -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    with tempfile.TemporaryDirectory() as folder:
        own = {"PLYTALE_CACHE": f"{folder}/cache.sqlite", "PLYTALE_FLEET__STORE": f"{folder}/store"}
        command = [program, "serve", "--listen", address, *flags]
        process = subprocess.Popen(command, env=os.environ | own, stderr=subprocess.DEVNULL)
        try:
            while not is_up(address):
                if process.poll() is not None:
                    sys.exit("the server did not start")
                time.sleep(0.1)
            yield f"http://{address}/v1/explain"
        finally:
            process.terminate()
            process.wait()


def is_up(address: str) -> bool:
    try:
        OPENER.open(f"http://{address}/openapi.json").close()
    except urllib.error.URLError:
        return False
    return True


def timed(url: str, question: Json) -> tuple[float, Json]:
    started = time.perf_counter()
    with OPENER.open(url, json.dumps(question).encode()) as reply:
        answer = json.load(reply)
    return time.perf_counter() - started, answer


def ask(program: str, questions: list[Json], flags: list[str]) -> list[Json]:
    with server(program, flags) as url:
        cold = [timed(url, question) for question in questions]
        cached = [timed(url, question) for question in questions]
    for name, replies in [("cold", cold), ("cached", cached)]:
        times = sorted(seconds for seconds, _ in replies)
        slow = times[len(times) * 95 // 100]
        print(f"{name}: median {statistics.median(times):.3f} s, 95% within {slow:.3f} s")
    print(f"{len(cold)} answers at depth {cold[0][1]['depth']}")
    pairs = zip(questions, cold, strict=True)
    return [answer | {"question": question} for question, (_, answer) in pairs]


def key_moves(puzzles: Path) -> list[Json]:
    with puzzles.open(encoding="utf-8") as file:
        rows = random.Random(2).sample(list(csv.DictReader(file)), PUZZLES)
    # A puzzle's first move is the opponent's.
    moves = [(row["FEN"], row["Moves"].split()) for row in rows]
    return [{"fen": fen, "line": line[0], "move": line[1]} for fen, line in moves]


def is_concrete(answer: Json) -> bool:
    claims = answer["merit"]["scene"]["claims"] if answer["merit"] else []
    return any(claim["part"] == "headline" and claim["type"] in CONCRETE for claim in claims)


def main(arguments: list[str]) -> str | None:
    match arguments:
        case ["ask", program, questions, out, *flags]:
            lines = Path(questions).read_text(encoding="utf-8").splitlines()
            answers = ask(program, [json.loads(line) for line in lines], flags)
        case ["puzzles", program, puzzles, out, *flags]:
            answers = ask(program, key_moves(Path(puzzles)), flags)
            good = [answer for answer in answers if answer["verdict"] == "good"]
            print(
                f"called good: {len(good)}, with a concrete reason: {sum(map(is_concrete, good))}"
            )
        case _:
            return __doc__
    Path(out).write_text("".join(json.dumps(answer) + "\n" for answer in answers), encoding="utf-8")
    return None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
