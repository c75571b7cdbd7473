"""The four seats and their time-outs, whose each man is, refuge, and the extra double step."""

from tenfold.movegen.board.squares import BLACK, WHITE, forward, name_of
from tenfold.movegen.board.steps import StepList, origin_of, target_of
from tenfold.movegen.board.structs import Position
from tenfold.movegen.families.base import kinds_named
from tenfold.movegen.families.doubles.family import partners_alternate, square_left
from tenfold.movegen.families.doubles.rules import MAN, WOMAN, has_double_step, refuge, seats_open
from tenfold.movegen.families.explain import (
    SIDES,
    Attempt,
    Explainer,
    Facts,
    Markers,
    Reason,
    Tally,
    listed,
    squares_of,
)
from tenfold.movegen.game import Game
from tenfold.movegen.variants.variant import Variant

_PARTNERS = {WOMAN: "woman", MAN: "man"}
_MUST_RETURN = "The royal piece must return from refuge now."


class DoublesExplainer(Explainer):
    seats = tuple(f"{side}'s {partner}" for side in SIDES for partner in _PARTNERS.values())
    time_outs = (120, 120, 300, 300)
    conference = 60

    def steps_by_seat(self, game: Game) -> dict[int, list[int]]:
        """Pawns and returns from refuge are either partner's."""
        pos, due = game.pos, seats_open(game.pos, StepList())
        owners = {step: pos.rules.movers[pos.board[origin_of(step)]].mark for step in game.legal_steps()}
        seats = {
            2 * pos.now.side + index: [step for step, owner in owners.items() if owner in (0, partner)]
            for index, partner in enumerate(_PARTNERS)
            if partner & due
        }
        return {seat: steps for seat, steps in seats.items() if steps}

    def facts(self, variant: Variant) -> Facts:
        hers = [kind.name for kind in kinds_named(variant, "womanTypes") if not kind.pawn]
        return super().facts(variant) | {"hers": listed(hers), "alternate": partners_alternate(variant)}

    def mark(self, game: Game, markers: Markers) -> None:
        variant, pos = game.variant, game.pos
        due = seats_open(pos, StepList())
        for square in squares_of(game, WHITE, BLACK):
            if partner := pos.rules.movers[pos.board[square]].mark:
                markers.mark(square, _PARTNERS[partner])
                if pos.board[square] & 1 == pos.now.side and not partner & due:
                    markers.mark(square, "idle")
        for piece in reversed(variant.all_pieces()):
            if not pos.rules.movers[piece].royal:
                continue
            colour, symbol = piece & 1, variant.symbol(piece)
            state = refuge(pos, colour, pos.rules.movers[piece].mark)
            if square := square_left(state):
                markers.hands[colour][symbol], markers.ghosts[name_of(square)] = 1, symbol
                markers.notes[name_of(square)] = f"The {variant.kind(piece).name} is in refuge, and returns here."
            markers.tallies[colour].append(Tally("away" if square else "refuge", symbol, "spent" * (not state)))
        for colour in (WHITE, BLACK):
            markers.tallies[colour].append(Tally("double step", None, "spent" * (not has_double_step(pos, colour))))
        if pos.now.forced:
            markers.notice = _MUST_RETURN
        own = [square for square, symbol in markers.ghosts.items() if variant.piece(symbol) & 1 == pos.now.side]
        markers.notice += f" To return from refuge, click the dimmed piece on {' or '.join(own)} twice." * bool(own)

    def warning(self, game: Game, step: int, after: Position) -> str:
        pos, side = game.pos, game.pos.now.side
        if origin_of(step) and target_of(step) in {square_left(refuge(pos, side, at)) or None for at in _PARTNERS}:
            return "It blocks the return from refuge, and a team that cannot return in time loses."
        return "It spends the team's extra double step." * (
            has_double_step(pos, side) and not has_double_step(after, side)
        )

    def why_illegal(self, attempt: Attempt) -> Reason | None:
        pos, kind = attempt.game.pos, attempt.kind
        owner = pos.rules.movers[attempt.piece].mark
        if pos.now.forced:
            return Reason(_MUST_RETURN)
        if owner and not owner & (due := seats_open(pos, StepList())):
            return Reason(f"The {kind.name} is the {_PARTNERS[owner]}'s, and it is the {_PARTNERS[due]}'s move.")
        is_double = kind.pawn and attempt.target == attempt.origin + 2 * forward(pos.now.side)
        if is_double and attempt.game.variant.pawn_run(pos.now.side, attempt.origin) == 1:
            if not has_double_step(pos, pos.now.side):
                return Reason("The team has already used its extra double step.")
            return Reason("The extra double step needs two vacant squares, and must leave both royal pieces safe.")
        return None

    def why_no_drop(self, game: Game, piece: int, target: int) -> Reason | None:
        if not game.pos.rules.movers[piece].royal:
            return None
        if target:
            return Reason("It returns only to the square that it left, and only if it is safe there.")
        return Reason("A royal piece takes refuge once, when its own player is to move, and leaves the other safe.")


EXPLAINER = DoublesExplainer
