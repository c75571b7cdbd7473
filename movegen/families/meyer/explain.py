"""The hands, and why a man may not be placed or moved."""

from tenfold.movegen.board.bitboard import holds
from tenfold.movegen.board.position import in_hand
from tenfold.movegen.board.squares import NOWHERE, forward
from tenfold.movegen.board.steps import DROP, origin_of, pack, piece_of, target_of
from tenfold.movegen.board.structs import EMPTY, Position
from tenfold.movegen.families.explain import (
    Attempt,
    Explainer,
    Facts,
    Markers,
    Reason,
    capital,
    check_after,
    the_king,
    the_limits,
)
from tenfold.movegen.families.meyer.family import home_ranks
from tenfold.movegen.families.meyer.rules import is_placing
from tenfold.movegen.game import Game
from tenfold.movegen.variants.variant import Variant


def _home_ranks(variant: Variant) -> str:
    return ("nearest rank", "nearest two ranks", "nearest three ranks")[home_ranks(variant) - 1]


class MeyerExplainer(Explainer):
    def facts(self, variant: Variant) -> Facts:
        return super().facts(variant) | {"home": _home_ranks(variant), "limits": the_limits(variant)}

    def mark(self, game: Game, markers: Markers) -> None:
        variant, pos = game.variant, game.pos
        markers.show_hands(game)
        if is_placing(pos, pos.now.side):
            what = "a man from the hand" if pos.now.king[pos.now.side] else f"{the_king(variant)} first"
            ranks = _home_ranks(variant)
            markers.notice = f"Place {what}, on {'one of ' * ranks.endswith('s')}the {ranks}."

    def warning(self, game: Game, step: int, after: Position) -> str:
        pos, side = game.pos, game.pos.now.side
        is_king_drop = not origin_of(step) and pos.rules.movers[piece_of(step)].royal
        if is_king_drop and not holds(pos.rules.home[side], target_of(step) + forward(side)):
            return "No man can be placed in front of it there, so it can be mated at once."
        return ""

    def why_illegal(self, attempt: Attempt) -> Reason | None:
        pos = attempt.game.pos
        return Reason("No man moves until its side's hand is empty.") if is_placing(pos, pos.now.side) else None

    def why_no_drop(self, game: Game, piece: int, target: int) -> Reason | None:
        pos, side = game.pos, game.pos.now.side
        if not in_hand(pos, piece):
            return None
        if not pos.now.king[side] and not pos.rules.movers[piece].royal:
            return Reason(f"{capital(the_king(game.variant))} is placed first.")
        if not holds(pos.rules.home[side], target):
            return Reason(f"Men are placed on their side's {_home_ranks(game.variant)}.")
        if pos.board[target]:
            return Reason("That square is taken.")
        return check_after(game, pack(NOWHERE, target, piece, EMPTY) | DROP) or Reason(
            "That man cannot be placed there."
        )


EXPLAINER = MeyerExplainer
