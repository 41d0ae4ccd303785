"""The graders' own engine."""

import chess
import chess.engine

DEPTH = 15
PLIES_SHOWN = 10


def best_lines(engine: chess.engine.SimpleEngine, board: chess.Board, count: int) -> str:
    if board.is_game_over():
        return f"  game over: {board.result()}"
    found = engine.analyse(board, chess.engine.Limit(depth=DEPTH), multipv=count, game=object())
    return "\n".join(
        f"  {line['score'].white()} for White: {board.variation_san(line['pv'][:PLIES_SHOWN])}"
        for line in found
    )


def ask(program: str, fen: str, lines: list[str]) -> None:
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        for line in lines:
            board = chess.Board(fen)
            try:
                for san in line.split():
                    board.push_san(san)
            except ValueError as error:
                print(f"after {line}: {error}")
                continue
            # An engine takes no pass among the moves, so it gets the position alone.
            reached = chess.Board(board.fen())
            found = best_lines(engine, reached, 2) if reached.is_valid() else "  no pass in check"
            print(f"after {line or 'no move'}:\n{found}")
