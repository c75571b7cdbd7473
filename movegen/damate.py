"""Damate and Damatic Chess: men take by jumping, as in draughts, and must. Where K is royal, taking it wins."""

from dataclasses import replace

from tenfold.movegen import betza
from tenfold.movegen.attacks import first_stop, free_run, sight, span
from tenfold.movegen.checkless import Checkless, bare_fault, pawn_fault, require_crown
from tenfold.movegen.errors import KeyFault
from tenfold.movegen.family import OVER
from tenfold.movegen.jit import Bits, inline, join, kernel, lowest, without_lowest
from tenfold.movegen.moves import add_each, add_plain_moves, arriving_as, take_targets
from tenfold.movegen.position import (
    begin_step,
    men_of,
    pass_turn,
    remove,
    royals,
    set_extra,
    set_midturn,
    shift,
    vacant,
)
from tenfold.movegen.records import EMPTY, PAWNS, Position, Rules
from tenfold.movegen.sets import only, read
from tenfold.movegen.squares import NO_DIRECTION, NOWHERE, name_of, parse_square
from tenfold.movegen.steps import (
    DECIDES,
    NOISY,
    NOISY_STEPS,
    QUIET_STEPS,
    StepList,
    origin_of,
    pack,
    piece_of,
    sort_of,
    target_of,
    victim_of,
)
from tenfold.movegen.variant import Kind, Variant

# `State.extra` is the square of the man that must take again, while a turn goes on.


@inline
def _line_of_jump(pos: Position, origin: int, square: int) -> int:
    """The direction in which a man jumps toward a square, or NO_DIRECTION if it does so by a leap."""
    direction = span(pos.rules, origin, square).direction
    return (
        direction if direction != NO_DIRECTION and pos.rules.movers[pos.board[origin]].take[direction] else NO_DIRECTION
    )


@inline
def _landings(pos: Position, origin: int, victim: int) -> Bits:
    """The vacant squares on which a man can land behind one that it attacks."""
    rules = pos.rules
    direction = _line_of_jump(pos, origin, victim)
    if direction != NO_DIRECTION:
        run = min(free_run(pos, victim, direction), rules.movers[pos.board[origin]].take[direction])
        return read(rules.rays[victim][direction][run - 1]) if run else join(0, 0)
    file = 2 * rules.squares[victim].file - rules.squares[origin].file
    rank = 2 * rules.squares[victim].rank - rules.squares[origin].rank
    inside = 0 <= file < rules.files and 0 <= rank < rules.ranks
    return only(2 * victim - origin) if inside and pos.board[2 * victim - origin] == EMPTY else join(0, 0)


@inline
def _attacked_enemies(pos: Position, origin: int) -> Bits:
    piece = pos.board[origin]
    return take_targets(pos, origin, sight(pos, origin, pos.rules.movers[piece])) & men_of(pos, piece & 1 ^ 1)


@kernel
def can_take(pos: Position, men: Bits) -> bool:
    while men:
        victims = _attacked_enemies(pos, lowest(men))
        while victims:
            if _landings(pos, lowest(men), lowest(victims)):
                return True
            victims = without_lowest(victims)
        men = without_lowest(men)
    return False


@kernel
def _add_jumps(pos: Position, out: StepList, men: Bits) -> int:
    n = 0
    while men:
        origin = lowest(men)
        men = without_lowest(men)
        victims = _attacked_enemies(pos, origin)
        while victims:
            victim = pos.board[lowest(victims)]
            step = pack(origin, 0, pos.board[origin], victim) | (DECIDES if pos.rules.movers[victim].royal else NOISY)
            n = add_each(out, n, step, _landings(pos, origin, lowest(victims)))
            victims = without_lowest(victims)
    return n


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    now = pos.now
    rules = pos.rules
    if now.over:
        return 0
    if now.forced:
        n = (
            _add_jumps(pos, out, only(now.extra) if now.midturn else men_of(pos, now.side))
            if wanted & NOISY_STEPS
            else 0
        )
    else:
        men = (
            men_of(pos, now.side)
            if wanted & QUIET_STEPS
            else read(pos.groups[now.side + PAWNS]) & read(rules.brink[now.side])
        )
        n = add_plain_moves(pos, out, 0, men, vacant(pos))
    kept = 0
    for index in range(n):
        step = out.steps[index]
        mover = rules.movers[piece_of(step)]
        if mover.group >= PAWNS and rules.zone[now.side][target_of(step)]:
            step = arriving_as(step, mover.becomes) | NOISY
        out.steps[kept] = step
        kept += wanted & sort_of(step) != 0
    return kept


@kernel
def make(pos: Position, step: int) -> None:
    now = pos.now
    origin = origin_of(step)
    target = target_of(step)
    piece = pos.board[origin]
    begin_step(pos)
    if victim_of(step) or pos.rules.movers[piece].group >= PAWNS:
        now.clock = 0
    if victim_of(step):
        direction = _line_of_jump(pos, origin, target)
        remove(pos, origin + target >> 1 if direction == NO_DIRECTION else first_stop(pos, origin, direction))
    shift(pos, origin, target, piece_of(step))
    now.over = pos.rules.movers[victim_of(step)].royal
    again = victim_of(step) != EMPTY and not now.over and piece == piece_of(step) and can_take(pos, only(target))
    set_midturn(pos, again)
    set_extra(pos, target if again else NOWHERE)
    if not again:
        pass_turn(pos)
    now.forced = again or can_take(pos, men_of(pos, now.side))


def _require_jumps(kind: Kind) -> None:
    takes = [stride for stride in kind.moves if stride.takes]
    if any(stride.hops or stride.gated_counts() for stride in takes):
        raise KeyFault("family", f"damate cannot have the {kind.name}: a hop, a lame leap or a ridden one is no jump")
    lines = {(stride.dx, stride.dy) for stride in takes if not stride.is_leap}
    for stride in filter(lambda stride: stride.is_leap, takes):
        length = max(abs(stride.dx), abs(stride.dy))
        if (stride.dx / length, stride.dy / length) in lines:
            why = "it takes by a leap and along the same line, so one step could jump either of two men"
            raise KeyFault("family", f"damate cannot have the {kind.name}: {why}")


class Damate(Checkless):
    generate = staticmethod(generate)
    make = staticmethod(make)
    long_turns = True
    passing_is_worst = False

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        """A pawn steps and takes straight or diagonally forward, and queens in the enemy's half."""
        kinds = tuple(replace(k, betza="fWfF", moves=betza.parse("fWfF")) if k.pawn else k for k in variant.kinds)
        require_crown(variant)
        for kind in kinds:
            _require_jumps(kind)
        far_half = range((variant.ranks + 1) // 2, variant.ranks)
        return replace(
            variant.with_short_pawns().without_promotion(),
            kinds=kinds,
            promotion_regions=tuple(frozenset(variant.rank_squares(colour, *far_half)) for colour in (0, 1)),
            orthodox_dead_positions=False,
        )

    def configure(self, rules: Rules) -> None:
        for piece in self.variant.all_pieces():
            if self.variant.kind(piece).pawn and (crowned := self.variant.crowned()):
                rules.movers[piece].becomes = self.variant.piece(crowned.letter) + (piece & 1)

    def read_state(self, pos: Position, tokens: list[str], hand: str, move_number: int) -> None:
        now = pos.now
        if tokens:
            jumper = parse_square(",".join(tokens).lower())
            if not only(jumper) & men_of(pos, now.side) or not can_take(pos, only(jumper)):
                raise self.bad_state(tokens)
            set_midturn(pos, True)
            set_extra(pos, jumper)
        now.over = self._has_king() and not royals(pos, now.side)
        now.forced = can_take(pos, men_of(pos, now.side))

    def write_state(self, pos: Position) -> list[str]:
        return [name_of(pos.now.extra)] if pos.now.midturn else []

    def _has_king(self) -> bool:
        return any(kind.royal for kind in self.variant.kinds)

    def fault(self, pos: Position) -> str | None:
        side = pos.now.side
        if self._has_king() and (royals(pos, side ^ 1).bit_count() != 1 or royals(pos, side).bit_count() > 1):
            return "each side has one king, until that of the side to move is taken"
        if pos.now.over and pos.now.midturn:
            return "a side whose king is taken cannot be in the middle of a turn"
        return bare_fault(pos) or pawn_fault(pos, self.variant)

    def reason(self, pos: Position, occasion: int) -> str:
        if occasion == OVER:
            return "king taken"
        return super().reason(pos, occasion)


FAMILY = Damate
