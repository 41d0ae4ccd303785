"""How long a reader of the app waits, with the calls that its page makes."""

import io
import itertools
import statistics
import time

import chess.pgn

from .desk import Desk
from .service import show
from .site import POLL_SECONDS, serving

PLIES = range(76, 85)
GAMES_LOOKED_AT = 120


def review(desk: Desk, count: int) -> None:
    text = io.StringIO(desk.games(GAMES_LOOKED_AT).read_text(encoding="utf-8"))
    games = iter(lambda: chess.pgn.read_game(text), None)
    of_forty_moves = (game for game in games if game.end().ply() in PLIES)
    first, whole = [], []
    for number, game in enumerate(itertools.islice(of_forty_moves, count)):
        # Each has a server of its own, with nothing cached or stored.
        with serving(desk, PLYTALE_FLEET__STORE=f"store-{number}") as site:
            started = time.monotonic()
            path = "/app/games/" + site.call("/app/games?side=white", str(game).encode())["ids"][0]
            site.call(path)
            has_moment = bool(site.call(f"{path}/first-look", b"")["cards"])
            readable = time.monotonic() if has_moment else None
            site.seconds(path, b"")
            while (live := site.call(path))["state"] != "told":
                if live["state"] == "failed":
                    raise SystemExit(live["reason"])
                readable = readable or (time.monotonic() if live["review"]["cards"] else None)
                time.sleep(POLL_SECONDS)
            whole.append(time.monotonic() - started)
            first.append(readable - started if readable else whole[-1])
    if not first:
        raise SystemExit("the file has no game of about 40 moves")
    for times, what in [(first, "the first moment"), (whole, "the whole review")]:
        most = f"and {max(times):.1f} s at most, in {len(times)} games"
        show(statistics.median(times), ".1f", f"s to {what} at the median, {most}")
