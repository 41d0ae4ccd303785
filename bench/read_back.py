"""Reads exported PGN with python-chess, and fails on any error or on a file with no variation.

read_back.py FILE...
"""

import sys

import chess.pgn


def variations(node: chess.pgn.GameNode) -> int:
    return sum(len(each.variations[1:]) for each in [node, *node.mainline()])


def main(files: list[str]) -> int:
    games = errors = lines = scores = 0
    for file in files:
        with open(file, encoding="utf-8") as text:
            while (game := chess.pgn.read_game(text)) is not None:
                games += 1
                errors += len(game.errors)
                lines += variations(game)
                scores += sum(node.eval() is not None for node in game.mainline())
    print(f"{games} games, {lines} variations, {scores} scores, {errors} errors")
    return int(errors > 0 or lines == 0 or scores == 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
