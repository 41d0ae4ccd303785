"""Each round gets games of its own, the same number from each rating band."""

import bisect
import re
from pathlib import Path

# The other measurements use the start of the file.
SKIPPED = 200
BAND_STARTS = [1000, 1200, 1400, 1600, 1800, 2000]
GAMES_PER_BAND = 4


def of_round(pgn: Path, number: int) -> str:
    bands: list[list[str]] = [[] for _ in range(len(BAND_STARTS) + 1)]
    for game in re.split(r"\n(?=\[Event )", pgn.read_text(encoding="utf-8"))[SKIPPED:]:
        ratings = [int(rating) for rating in re.findall(r'Elo "(\d+)"', game)]
        if len(ratings) == 2:
            bands[bisect.bisect(BAND_STARTS, sum(ratings) // 2)].append(game)
    places = range((number - 1) * GAMES_PER_BAND, number * GAMES_PER_BAND)
    return "\n".join(band[place] for place in places for band in bands)
