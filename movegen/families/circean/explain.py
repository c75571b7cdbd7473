"""What each man will become, and the limits that forbid it."""

from tenfold.movegen.board.squares import BLACK, WHITE, name_of
from tenfold.movegen.families.circean.family import change_order
from tenfold.movegen.families.explain import (
    SIDES,
    Attempt,
    Explainer,
    Facts,
    Markers,
    Reason,
    Tally,
    squares_of,
    the_limits,
    with_article,
)
from tenfold.movegen.game import Game
from tenfold.movegen.variants.variant import Variant


def _limit_against(game: Game, piece: int) -> str:
    """The limit that forbids a piece to move, if one does."""
    pos = game.pos
    future = pos.rules.movers[piece].becomes
    limit = pos.rules.movers[future].promotion_limit
    if future == piece or pos.count[future] < limit:
        return ""
    name = with_article(game.variant.kind(future).name)
    return f"It would become {name}, and {SIDES[piece & 1]} already has {limit}, the most that a side may have."


class CirceanExplainer(Explainer):
    def facts(self, variant: Variant) -> Facts:
        order = ", ".join(kind.name for kind in change_order(variant))
        return super().facts(variant) | {"order": order, "limits": the_limits(variant)}

    def mark(self, game: Game, markers: Markers) -> None:
        variant, pos = game.variant, game.pos
        for piece in variant.all_pieces():
            count, limit = pos.count[piece], variant.promotion_limits.get(variant.kind(piece).letter)
            if limit:
                tally = Tally(f"{count}/{limit}", variant.symbol(piece), "full" * (count >= limit))
                markers.tallies[piece & 1].append(tally)
        for square in squares_of(game, WHITE, BLACK):
            piece = pos.board[square]
            future = pos.rules.movers[piece].becomes
            if why := _limit_against(game, piece):
                markers.mark(square, "barred", why)
            elif future != piece:
                markers.notes[name_of(square)] = f"Its next step makes it {with_article(variant.kind(future).name)}."
            if future != piece and piece & 1 == pos.now.side:
                markers.futures[name_of(square)] = variant.symbol(future)

    def why_illegal(self, attempt: Attempt) -> Reason | None:
        why = _limit_against(attempt.game, attempt.piece)
        return Reason(why) if why else None


EXPLAINER = CirceanExplainer
