"""The parts of the benchmark that stand for a site: its nights, its users, and rude clients."""

import contextlib
import gzip
import itertools
import json
import re
import resource
import socket
import statistics
import time
import urllib.error
from dataclasses import replace
from pathlib import Path

import chess.pgn
import psutil

from .desk import Desk
from .site import Site, serving
from .watch import Usage, peak_mb

CATALOGUES = (2_000, 20_000)
STORIES_PER_USER = 50
USERS_AT_ONCE = 8
TRIALS = 3
QUESTION = {
    "fen": "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3",
    "move": "Nd4",
}


def show(value: float, form: str, what: str) -> None:
    print(f"{value:>11{form}}  {what}", flush=True)


def story_set(desk: Desk, count: int) -> Path:
    """Each game is told ten times, under other names, so that the engine is not the whole cost."""
    file = desk.folder / f"{count}.jsonl"
    with desk.games(count // 10).open(encoding="utf-8") as games, file.open("w") as out:
        numbers = itertools.count()
        while game := chess.pgn.read_game(games):
            moves = [node.san() for node in game.mainline()]
            for number in itertools.islice(numbers, 10):
                user = ("white", "black")[number % 2]
                name = f"user{number % (count // STORIES_PER_USER)}"
                own = {"tags": dict(game.headers) | {user.title(): name}, "moves": moves}
                print(json.dumps({"id": f"s{number}", "user": user, "game": own}), file=out)
    return file


def files_in(store: Path) -> dict[Path, tuple[int, int]]:
    found = {path: path.stat() for path in store.rglob("*") if path.is_file()}
    return {path: (own.st_mtime_ns, own.st_size) for path, own in found.items()}


def measured(desk: Desk, what: str, *command: object) -> tuple[Usage, int]:
    """Runs a command, and says how many bytes it left in new or changed objects of the store."""
    store = Path(desk.fleet["PLYTALE_FLEET__STORE"])
    before = files_in(store)
    usage = desk.time(desk.plytale, *command, profile="least", cache=desk.folder / "cache.sqlite")
    written = sum(own[1] for path, own in files_in(store).items() if before.get(path) != own)
    memory = usage.peak_mb.get(str(command[0]), 0.0)
    show(written, ",", f"bytes written by {what}, in {usage.seconds:.0f} s and {memory:.0f} MB")
    return usage, written


def nights(plain: Desk, _: int) -> None:
    for count in CATALOGUES:
        print(f"  {count:,} stories")
        for file in plain.folder.glob("cache.sqlite*"):
            file.unlink()
        with plain.with_fleet() as desk:
            _usage, sources = measured(
                desk, "the catalogue", "catalogue", "add", story_set(desk, count)
            )
            _usage, first = measured(desk, "the first night", "regenerate", "--publish")
            show((sources + first) / count, ",.0f", "bytes for a game")
            _usage, second = measured(desk, "a night with no change", "regenerate", "--publish")
            show(second / first, ".2%", "of the first night's bytes")

            desk.flush_redis()
            usage, third = measured(
                desk, "a night on the fleet", "regenerate", "--publish", "--fleet"
            )
            show(third / first, ".2%", "of the first night's bytes")
            searches = re.findall(r"(\d+) search", usage.output)[0]
            show(int(searches), ",", "searches, with Redis flushed and so every story told anew")
            show(usage.peak_mb["aggregator"], ".0f", "MB in the aggregator")

            with serving(desk) as site:
                path = "/v1/users/user7/stories"
                while not is_listed(site, path):
                    pass
                times = [site.seconds(path) for _ in range(50)]
                show(1000 * statistics.median(times), ".1f", "ms for a page of a user's stories")
            measured(desk, "prune", "prune", "--keep", "2")
            measured(desk, "erasing one user", "erase", "--player", "user7")


def is_listed(site: Site, path: str) -> bool:
    """A server first looks through a store that it has not seen before."""
    try:
        return bool(site.call(path)["stories"])
    except urllib.error.HTTPError as error:
        if error.code != 503:
            raise
        return False


def turns(desk: Desk, _: int) -> None:
    text = desk.games(TRIALS + USERS_AT_ONCE).read_text(encoding="utf-8")
    games = re.split(r"\n(?=\[Event )", text)
    print("  one machine")
    take_turns(desk, games)
    print("  the fleet")
    with desk.with_fleet() as on_fleet:
        take_turns(on_fleet, games)


def take_turns(desk: Desk, games: list[str]) -> None:
    def first_game(own: list[str]) -> tuple[float, float]:
        """Its time, and then that of a question behind the others."""
        if desk.fleet:
            desk.flush_redis()
        # With an id of its own, a game finds no answers in the store.
        own = [f'[Link "{time.time()}"]\n{game}' for game in own]
        store = {} if desk.fleet else {"PLYTALE_FLEET__STORE": f"store-{time.time()}"}
        with serving(desk, **store) as site:
            started = time.monotonic()
            runs = [site.post(game) for game in own]
            site.wait_for(runs[0])
            seconds = time.monotonic() - started
            time.sleep(2)
            asking = site.seconds("/v1/explain", json.dumps(QUESTION).encode())
            for run in runs[1:]:
                with contextlib.suppress(urllib.error.HTTPError):
                    site.call(f"{run}/cancel", b"")
        return seconds, asking

    for trial in range(TRIALS):
        alone, asked_alone = first_game(games[trial : trial + 1])
        together, asked_behind = first_game(games[trial : trial + USERS_AT_ONCE])
        show(
            together / alone, ".2f", f"times its {alone:.1f} s alone, for the first of eight games"
        )
        show(
            asked_behind - asked_alone,
            ".2f",
            f"s more than its {asked_alone:.2f} s alone, for a question",
        )


def clients(plain: Desk, _: int) -> None:
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    desk = replace(plain, fleet={"PLYTALE_FLEET__STORE": "store"})
    with serving(desk) as site, contextlib.ExitStack() as open_sockets:
        host, port = site.address.split(":")

        def stall(text: bytes) -> None:
            own = open_sockets.enter_context(socket.create_connection((host, int(port))))
            with contextlib.suppress(OSError):
                own.sendall(text)

        def others(what: str) -> None:
            show(1000 * site.seconds("/v1/runs", b"1. e4 *"), ".0f", f"ms for a post {what}")

        others("to an idle server")
        for _ in range(1030):
            stall(b"GET /open")
        others("beside 1,030 idle connections")
        head = b"POST /v1/runs HTTP/1.1\r\nHost: site\r\nContent-Length: 8388608\r\n\r\n"
        for _ in range(60):
            stall(head + b" " * 8_000_000)
        others("beside 60 stalled uploads as well")
        show(peak_mb(psutil.Process(site.pid)), ".0f", "MB in the server")
        open_sockets.close()

        bomb, started = gzip.compress(b"\n" * 200_000_000), time.monotonic()
        try:
            site.call("/v1/runs", bomb)
        except urllib.error.HTTPError as error:
            show(
                1000 * (time.monotonic() - started),
                ".0f",
                f"ms to refuse a bomb, with {error.code}",
            )
        else:
            raise SystemExit("a body of 200 million blank lines was accepted")
