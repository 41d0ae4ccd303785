"""Blind grading of stories.

python -m grading games GAMES.pgn ROUND      print the games of one round
python -m grading pack STORIES ENGINE DIR    write what the graders read
python -m grading ask ENGINE FEN [LINE...]   search a position for a grader
python -m grading tally DIR                  count the grades
python -m grading pack-answers KIND FILE ENGINE DIR
                                             the same for tries, highlights or summaries
python -m grading tally-answers DIR          count those grades
python -m grading pack-pairs ONE OTHER ENGINE DIR
                                             two runs' stories of the same mistakes, side by side
python -m grading tally-pairs ONE OTHER DIR  count how their grades differ
python -m grading add-concepts STORIES PLYTALE
                                             print the stories with discovered concepts, as OTHER
"""

import sys
from pathlib import Path

from . import answers, concepts, engine, games, pack, pairs, tally


def main(arguments: list[str]) -> str | None:
    match arguments:
        case ["games", pgn, number]:
            print(games.of_round(Path(pgn), int(number)))
        case ["pack", stories, program, folder]:
            pack.write(Path(stories), program, Path(folder))
        case ["ask", program, fen, *lines]:
            engine.ask(program, fen, lines or [""])
        case ["tally", folder]:
            print(tally.report(Path(folder)))
        case ["pack-answers", "tries" | "highlights" | "summaries" as kind, file, program, folder]:
            answers.write(kind, Path(file), program, Path(folder))
        case ["tally-answers", folder]:
            print(answers.report(Path(folder)))
        case ["pack-pairs", one, other, program, folder]:
            pairs.write(Path(one), Path(other), program, Path(folder))
        case ["tally-pairs", one, other, folder]:
            print(pairs.report(Path(one), Path(other), Path(folder)))
        case ["add-concepts", stories, plytale]:
            print(concepts.added(Path(stories), plytale))
        case _:
            return __doc__
    return None


sys.exit(main(sys.argv[1:]))
