"""Who sits at a game, and whose step it is. White's seats come first."""

from tenfold.movegen.board.steps import StepList, origin_of
from tenfold.movegen.families.doubles import rules as doubles
from tenfold.movegen.families.doubles.family import Doubles
from tenfold.movegen.families.registry import family_named
from tenfold.movegen.game import Game
from tenfold.movegen.variants.variant import Variant

SIDES = ("White", "Black")
PARTNERS = {doubles.WOMAN: "woman", doubles.MAN: "man"}

_TIME_OUTS = (120, 120, 300, 300)  # seconds
CONFERENCE = 60  # seconds for which partners may talk over a promotion


def has_partners(variant: Variant) -> bool:
    return family_named(variant.family) is Doubles


def titles(variant: Variant) -> list[str]:
    if has_partners(variant):
        return [f"{side}'s {partner}" for side in SIDES for partner in PARTNERS.values()]
    return list(SIDES)


def time_outs(variant: Variant) -> list[int]:
    return list(_TIME_OUTS) if has_partners(variant) else []


def steps_by_seat(game: Game) -> dict[int, list[int]]:
    """The seats that may step, each with its steps. Pawns and returns from refuge are either partner's."""
    pos, legal = game.pos, game.legal_steps()
    side = pos.now.side
    if not has_partners(game.variant):
        return {side: legal}
    due = doubles.seats_open(pos, StepList())
    seats = {
        2 * side + index: [step for step in legal if pos.rules.movers[pos.board[origin_of(step)]].mark in (0, partner)]
        for index, partner in enumerate(PARTNERS)
        if partner & due
    }
    return {seat: steps for seat, steps in seats.items() if steps}
