"""The lines in which the engine shows a CECP GUI its thoughts."""

from tenfold import Line, Move
from tenfold.protocol.cecp.game import CecpGame
from tenfold.thinking import Progress

MATE_SCORE = 100_000  # A mate in N moves is shown as this plus N.


def score(line: Line) -> int:
    if line.mate is None:
        return line.score
    return line.mate + (MATE_SCORE if line.mate > 0 else -MATE_SCORE)


def thinking(game: CecpGame, line: Line) -> str:
    return f"{line.depth} {score(line)} {round(line.time * 100)} {line.nodes} {game.write_line(line.pv)}"


def status(game: CecpGame, now: Progress) -> str:
    """Return the answer to `.`. XBoard has room for only a short word as the move."""
    move = f" {game.notation.write_step(now.move)}" if now.move else ""
    return f"stat01: {round(now.time * 100)} {now.nodes} {now.depth} {now.moves_left} {now.moves}{move}"


def book(game: CecpGame, moves: dict[Move, int]) -> list[str]:
    """Return the answer to `bk`."""
    lines = [f" {game.write_line([move])} {count / sum(moves.values()):.0%}" for move, count in moves.items()]
    return [*(lines or [" The book has no move here."]), ""]
