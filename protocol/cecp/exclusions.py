"""CECP's `exclude` and `include`: the steps that a search of the present position leaves out."""

from tenfold import Move, TenfoldError
from tenfold.protocol.arguments import CommandError
from tenfold.protocol.cecp.game import CecpGame


def steps_named(game: CecpGame, text: str) -> set[Move]:
    """Return the legal steps that `all` or a move stands for. Raises `CommandError` if there is no such move."""
    legal = game.board.legal_moves
    if text == "all":
        return set(legal)
    try:
        return {game.notation.read_step(game.board, text)}
    except TenfoldError as error:
        if shown_so := {move for move in legal if game.write_move((move,)) == text}:
            return shown_so
        raise CommandError("name only the turn's next step" if "," in text else str(error)) from None


def without(excluded: set[Move], game: CecpGame, steps: list[Move] | None) -> list[Move] | None:
    """Return those of `steps` that are not `excluded`. None stands for every legal step."""
    return [move for move in steps or game.board.legal_moves if move not in excluded] if excluded else steps
