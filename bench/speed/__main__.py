"""Plytale's speed beside the alternatives, with one engine binary and the same cores for all."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from .desk import Desk
from .parts import PARTS

parser = argparse.ArgumentParser(prog="speed", description=__doc__)
for name in ("plytale", "engine", "pgn"):
    parser.add_argument(f"--{name}", type=Path, required=True)
parser.add_argument(
    "--games",
    type=int,
    default=20,
    help="how many games `cold`, `judging`, `thousand` and `tide` take",
)
parser.add_argument(
    "--recording", type=Path, help="a NAME.sqlite that keeps the searches of `thousand` and `tide`"
)
parser.add_argument("parts", nargs="+", choices=PARTS)
given = parser.parse_args()
if not given.pgn.is_file():
    parser.error(f"{given.pgn} is no file")
failed = []
for part in given.parts:
    print(f"\n{part}", flush=True)
    folder = Path(tempfile.mkdtemp(prefix="plytale-bench-"))
    desk = Desk(given.plytale.resolve(), given.engine.resolve(), given.pgn.resolve(), folder)
    if given.recording:
        desk.recording = str(given.recording.resolve().with_suffix(""))
    try:
        PARTS[part](desk, given.games)
    except SystemExit as failure:
        print(f"{failure}\nIts files are in {folder}.", file=sys.stderr)
        failed.append(part)
    else:
        shutil.rmtree(folder)
if failed:
    sys.exit(f"These parts did not end: {', '.join(failed)}")
