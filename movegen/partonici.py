"""Scaci Partonici: men advance until they are promoted, and take by gripping or by parting the enemy."""

import re
from dataclasses import replace
from typing import ClassVar

from tenfold.movegen import betza
from tenfold.movegen.checkless import Checkless, forward_only, require_crown, unpromoted_fault, without_royalty
from tenfold.movegen.errors import KeyFault
from tenfold.movegen.family import DRAW, LOSS, ONGOING, OVER, PAWNLESS, WIN
from tenfold.movegen.jit import Bits, inline, join, kernel, lowest, population
from tenfold.movegen.moves import add_plain_moves, arriving_as
from tenfold.movegen.position import begin_step, headcount, men_of, pass_turn, remove_all, set_extra, shift, vacant
from tenfold.movegen.records import WALL, Position, Rules
from tenfold.movegen.sets import moved, only, read
from tenfold.movegen.squares import BLACK, OPPOSITE, WHITE
from tenfold.movegen.steps import (
    NOISY,
    QUIET_STEPS,
    StepList,
    origin_of,
    piece_of,
    sort_of,
    target_of,
    victim_of,
    with_victims,
)
from tenfold.movegen.variant import Kind, Variant

# `State.extra` counts the enemy steps through which the leader has led; `Rules.setting` is the promoted men that a
# lead needs. A promoted piece is one that `becomes` itself.
STEPS_TO_WIN = 5
NOBODY = 2


@inline
def _holds(pos: Position, cell: int, colour: int, origin: int) -> bool:
    return pos.board[cell] > WALL and pos.board[cell] & 1 == colour and cell != origin


@kernel
def captives(pos: Position, origin: int, target: int) -> Bits:
    """The men that the side to move would take by going from `origin` to `target`."""
    side = pos.now.side
    taken = join(0, 0)
    closer = 0
    for turn in range(8):
        offset = pos.rules.offsets[turn >> 1 | (turn & 1) * OPPOSITE]
        # A run of enemies that ends at one of the mover's men.
        run = join(0, 0)
        cell = target + offset
        while _holds(pos, cell, side ^ 1, origin):
            run |= only(cell)
            cell += offset
        if _holds(pos, cell, side, origin):
            taken |= run
        # The two enemies that close the mover's own run.
        cell = target + offset
        while _holds(pos, cell, side, origin):
            cell += offset
        end = cell if _holds(pos, cell, side ^ 1, origin) else 0
        if turn & 1 and end and closer:
            taken |= only(end) | only(closer)
        closer = end
    return taken


@inline
def _before_runs(ends: Bits, run: Bits, offset: int) -> Bits:
    """The squares from which, going by `offset`, one comes to one of `ends` through nothing but `run`."""
    front = moved(ends, -offset)
    found = front
    while front & run:
        front = moved(front & run, -offset)
        found |= front
    return found


@kernel
def grips(pos: Position, colour: int) -> Bits:
    """The vacant squares on which a new man of `colour` would take. A step takes on no other."""
    own = men_of(pos, colour)
    enemies = men_of(pos, colour ^ 1)
    found = join(0, 0)
    for axis in range(4):
        offset = pos.rules.offsets[axis]
        found |= _before_runs(enemies & moved(own, -offset), enemies, offset)
        found |= _before_runs(enemies & moved(own, offset), enemies, -offset)
        found |= _before_runs(enemies, own, offset) & _before_runs(enemies, own, -offset)
    return found & vacant(pos)


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    if pos.now.over:
        return 0
    side = pos.now.side
    goal = read(pos.rules.home[side ^ 1])
    lively = grips(pos, side) | goal & vacant(pos)
    kept = 0
    for index in range(
        add_plain_moves(pos, out, 0, men_of(pos, side), vacant(pos) if wanted & QUIET_STEPS else lively)
    ):
        step = out.steps[index]
        if lively & only(target_of(step)):
            promoted = pos.rules.movers[piece_of(step)].becomes
            if goal & only(target_of(step)) and promoted != piece_of(step):
                step = arriving_as(step, promoted) | NOISY
            taken = captives(pos, origin_of(step), target_of(step))
            if taken:
                step = with_victims(step, pos.board[lowest(taken)], population(taken))
        out.steps[kept] = step
        kept += wanted & sort_of(step) != 0
    return kept


@kernel
def promoted_men(pos: Position, colour: int) -> int:
    total = 0
    for piece in range(2 + colour, pos.rules.pieces, 2):
        total += pos.count[piece] * (pos.rules.movers[piece].becomes == piece)
    return total


@kernel
def leader(pos: Position) -> int:
    """The side with more men, if it has enough promoted ones; else NOBODY."""
    surplus = headcount(pos, WHITE) - headcount(pos, BLACK)
    ahead = WHITE if surplus > 0 else BLACK
    return ahead if surplus and promoted_men(pos, ahead) >= pos.rules.setting else NOBODY


@kernel
def make(pos: Position, step: int) -> None:
    now = pos.now
    origin = origin_of(step)
    led = leader(pos) if now.extra else NOBODY
    begin_step(pos)
    if victim_of(step) or pos.rules.movers[pos.board[origin]].becomes != pos.board[origin]:
        now.clock = 0
    if victim_of(step):
        remove_all(pos, captives(pos, origin, target_of(step)))
    shift(pos, origin, target_of(step), piece_of(step))
    leads = leader(pos)
    set_extra(pos, (now.extra if leads == led else 0) + (leads == now.side ^ 1))
    now.over = now.extra == STEPS_TO_WIN
    pass_turn(pos)


@kernel
def judge(pos: Position, occasion: int) -> int:
    """However the game ends, the side with more men wins."""
    surplus = headcount(pos, pos.now.side) - headcount(pos, pos.now.side ^ 1)
    return ONGOING if occasion == PAWNLESS else WIN if surplus > 0 else LOSS if surplus < 0 else DRAW


class Partonici(Checkless):
    generate = staticmethod(generate)
    make = staticmethod(make)
    judge = staticmethod(judge)
    passing_is_worst = False
    keys: ClassVar[dict[str, str]] = {"promotedToLead": "4"}

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        if not re.fullmatch("[0-9]{1,2}", variant.settings["promotedToLead"]):
            raise KeyFault("promotedToLead", "must be a number from 0 to 99")
        variant = without_royalty(variant).with_short_pawns().without_promotion()
        require_crown(variant)
        men = [replace(kind, betza="fmW", moves=betza.parse("fmW")) if kind.pawn else kind for kind in variant.kinds]
        promoted = [
            replace(kind, letter=f"+{kind.letter}", name=f"promoted {kind.name}") for kind in men if not kind.pawn
        ]
        return replace(variant, kinds=(*map(forward_only, men), *promoted))

    @staticmethod
    def takes_by_its_moves(kind: Kind) -> bool:
        return False

    def configure(self, rules: Rules) -> None:
        variant, crowned = self.variant, self.variant.crowned()
        rules.setting = int(variant.settings["promotedToLead"])
        for piece in variant.all_pieces():
            kind = variant.kind(piece)
            promoted = (kind.pawn and crowned) or kind
            rules.movers[piece].becomes = variant.piece(f"+{promoted.bare_letter}") + (piece & 1)

    def read_state(self, pos: Position, tokens: list[str], hand: str, move_number: int) -> None:
        if tokens:
            if len(tokens) > 1 or tokens[0] not in map(str, range(1, STEPS_TO_WIN + 1)) or leader(pos) == NOBODY:
                raise self.bad_state(tokens)
            set_extra(pos, int(tokens[0]))
        pos.now.over = pos.now.extra == STEPS_TO_WIN

    def write_state(self, pos: Position) -> list[str]:
        return [str(pos.now.extra)] if pos.now.extra else []

    def fault(self, pos: Position) -> str | None:
        if pos.now.over and leader(pos) != pos.now.side:
            return "a lead is won on an enemy step, so the winner must be the side to move"
        for piece in self.variant.all_pieces():
            far_rank = self.variant.rank_squares(piece & 1 ^ 1, 0)
            if pos.rules.movers[piece].becomes != piece and (fault := unpromoted_fault(pos, piece, far_rank)):
                return fault
        return None

    def reason(self, pos: Position, occasion: int) -> str:
        return "lead held" if occasion == OVER else f"{super().reason(pos, occasion)}, men counted"


FAMILY = Partonici
