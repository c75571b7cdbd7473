"""Mixed Doubles: two partners a side, two royal pieces that may each once take refuge, and one extra double step."""

import re
from dataclasses import replace
from typing import ClassVar

from tenfold.movegen import orthodox, royalty
from tenfold.movegen.errors import KeyFault
from tenfold.movegen.family import LOSS, STUCK, kinds_named
from tenfold.movegen.jit import inline, kernel, lowest, without_lowest
from tenfold.movegen.moves import add_arrivals
from tenfold.movegen.position import allowed, begin_step, marked, put, remove, royals, set_extra, vacant
from tenfold.movegen.records import EMPTY, PAWNS, Position, Rules
from tenfold.movegen.sets import advanced, only, read
from tenfold.movegen.squares import BLACK, NOWHERE, WHITE, forward, name_of, parse_square
from tenfold.movegen.steps import (
    ALL_STEPS,
    DOUBTFUL,
    DROP,
    LEAVE,
    MANNER,
    NOISY,
    QUIET_STEPS,
    StepList,
    origin_of,
    pack,
    piece_of,
    sort_of,
    target_of,
    victim_of,
)
from tenfold.movegen.variant import Variant

WOMAN, MAN, EITHER = 1, 2, 3  # values of `Mover.mark`, but for pawns; `Rules.setting` is whether partners alternate

# `State.extra`: bits 0-1 say who is due, bit 2 + colour that a side has its extra double step, and then each royal
# piece has nine bits, for its refuge.
_DOUBLE_STEP = 4
_SQUARE = 127  # where it left the board
_OVERDUE = 128  # its team has played a turn since
UNUSED = 256  # its refuge is still to come
_REFUGE = 511


@inline
def _refuge_shift(colour: int, partner: int) -> int:
    return 4 + 9 * (2 * colour + partner - 1)


@inline
def refuge(pos: Position, colour: int, partner: int) -> int:
    return pos.now.extra >> _refuge_shift(colour, partner) & _REFUGE


def square_left(state: int) -> int:
    """From a `refuge`: where the piece will return, or NOWHERE if it is on the board."""
    return state & _SQUARE


@inline
def has_double_step(pos: Position, colour: int) -> bool:
    return pos.now.extra & _DOUBLE_STEP << colour != 0


@inline
def _with_refuge(extra: int, colour: int, partner: int, value: int) -> int:
    return extra & ~(_REFUGE << _refuge_shift(colour, partner)) | value << _refuge_shift(colour, partner)


@kernel
def _royal_piece(pos: Position, colour: int, partner: int) -> int:
    for piece in range(2 + colour, pos.rules.pieces, 2):
        if pos.rules.movers[piece].royal and pos.rules.movers[piece].mark == partner:
            return piece
    return EMPTY


@inline
def _is_overdue(pos: Position) -> bool:
    return (refuge(pos, pos.now.side, WOMAN) | refuge(pos, pos.now.side, MAN)) & _OVERDUE != 0


@kernel
def _add_returns(pos: Position, out: StepList, n: int, wanted: int) -> int:
    """A return takes an enemy that stands on its square, unless a royal one."""
    side = pos.now.side
    for partner in range(WOMAN, EITHER):
        away = refuge(pos, side, partner)
        victim = pos.board[away & _SQUARE]
        is_open = away & _OVERDUE != 0 or not _is_overdue(pos)
        if away & _SQUARE and is_open and (victim == EMPTY or pos.rules.prey[side] >> victim & 1):
            step = pack(NOWHERE, away & _SQUARE, _royal_piece(pos, side, partner), victim) | DROP | DOUBTFUL
            out.steps[n] = step | (NOISY if victim else 0)
            n += wanted & sort_of(out.steps[n]) != 0
    return n


@kernel
def _board_steps(pos: Position, out: StepList, partners: int, wanted: int) -> int:
    """The steps of the pawns and of these partners' pieces."""
    side = pos.now.side
    pawns = read(pos.groups[side + PAWNS])
    n = orthodox.candidates(pos, out, pawns | marked(pos, read(pos.groups[side]), partners), wanted)
    if has_double_step(pos, side):
        empty = vacant(pos)
        targets = advanced(advanced(pawns & ~read(pos.rules.runways[side][0]), side) & empty, side) & empty
        while targets:
            n = add_arrivals(pos, out, n, lowest(targets) - 2 * forward(side), lowest(targets), wanted)
            targets = without_lowest(targets)
    return royalty.screen_all(pos, out, n)


@kernel
def _has_legal(pos: Position, out: StepList, n: int) -> bool:
    for index in range(n):
        if allowed(pos, out.steps[index]):
            return True
    return False


@kernel
def seats_open(pos: Position, out: StepList) -> int:
    """The partner that is due, or EITHER if that one has no step on the board. It overwrites `out`."""
    due = pos.now.extra & EITHER
    return due if due == EITHER or _has_legal(pos, out, _board_steps(pos, out, due, ALL_STEPS)) else EITHER


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    if _is_overdue(pos):
        return _add_returns(pos, out, 0, wanted)
    side = pos.now.side
    partners = pos.now.extra & EITHER
    n = _board_steps(pos, out, partners, wanted)
    if partners != EITHER and not _has_legal(pos, out, n):
        partners = seats_open(pos, out)
        n = _board_steps(pos, out, partners, wanted)
    kings = marked(pos, royals(pos, side), partners if wanted & QUIET_STEPS else 0)
    while kings:
        piece = pos.board[lowest(kings)]
        if refuge(pos, side, pos.rules.movers[piece].mark) == UNUSED:
            out.steps[n] = pack(lowest(kings), NOWHERE, piece, EMPTY) | LEAVE | DOUBTFUL
            n += 1
        kings = without_lowest(kings)
    return _add_returns(pos, out, n, wanted)


@kernel
def _play(pos: Position, step: int) -> None:
    if step & MANNER == LEAVE:
        begin_step(pos)
        remove(pos, origin_of(step))
    elif step & MANNER == DROP:
        begin_step(pos)
        if victim_of(step):
            remove(pos, target_of(step))
            pos.now.clock = 0
        put(pos, target_of(step), piece_of(step))
    else:
        orthodox.play(pos, step)


@kernel
def is_legal(pos: Position, step: int) -> bool:
    _play(pos, step)
    return royalty.is_safe_then_unmake(pos)


@kernel
def make(pos: Position, step: int) -> None:
    side = pos.now.side
    origin = origin_of(step)
    extra = pos.now.extra
    for partner in range(WOMAN, EITHER):
        if refuge(pos, side, partner) & _SQUARE:
            extra |= _OVERDUE << _refuge_shift(side, partner)
    if step & MANNER == LEAVE or step & MANNER == DROP:
        extra = _with_refuge(extra, side, pos.rules.movers[piece_of(step)].mark, origin)
    elif target_of(step) == origin + 2 * forward(side):
        if only(origin) & read(pos.groups[side + PAWNS]) & ~read(pos.rules.runways[side][0]):
            extra &= ~(_DOUBLE_STEP << side)
    if side == BLACK:
        extra = extra ^ EITHER if pos.rules.setting else extra | EITHER
    _play(pos, step)
    set_extra(pos, extra)
    royalty.end_turn(pos, step)
    pos.now.forced = _is_overdue(pos)


@kernel
def judge(pos: Position, occasion: int) -> int:
    return LOSS if occasion == STUCK and _is_overdue(pos) else orthodox.judge(pos, occasion)


class Doubles(orthodox.Orthodox):
    generate = staticmethod(generate)
    is_legal = staticmethod(is_legal)
    make = staticmethod(make)
    find_check = staticmethod(royalty.check_on_any)
    judge = staticmethod(judge)
    keys: ClassVar[dict[str, str]] = {"womanTypes": "", "partnersAlternate": "true"}
    castles = False

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        """A start that gives no state has every right."""
        hers, royal = kinds_named(variant, "womanTypes"), [kind for kind in variant.kinds if kind.royal]
        if sorted(kind in hers for kind in royal) != [False, True] or any(kind.letter == "D" for kind in royal):
            why = "needs two royal pieces, the second named by royalTypes, one of them in womanTypes, and neither a D"
            raise KeyFault("family", f"doubles {why}")
        if variant.settings["partnersAlternate"].lower() not in ("true", "false"):
            raise KeyFault("partnersAlternate", "must be true or false")
        rights = sorted(letter for each in ["D", *(kind.letter for kind in royal)] for letter in (each, each.lower()))
        state = [*variant.start_fen.split()[6:], ",".join(rights)][0]
        return replace(variant, en_passant=False).with_field(6, state)

    def configure(self, rules: Rules) -> None:
        rules.setting = self.variant.settings["partnersAlternate"].lower() == "true"
        for piece in self.variant.all_pieces():
            kind = self.variant.kind(piece)
            hers = kind.letter in self.variant.settings["womanTypes"].upper()
            rules.movers[piece].mark = 0 if kind.pawn else WOMAN if hers else MAN

    def _royal_symbols(self, pos: Position) -> dict[str, tuple[int, int]]:
        seats = [(colour, partner) for colour in (WHITE, BLACK) for partner in (WOMAN, MAN)]
        return {self.variant.symbol(_royal_piece(pos, *seat)): seat for seat in seats}

    def read_state(self, pos: Position, tokens: list[str], hand: str, move_number: int) -> None:
        alternating = WOMAN if move_number % 2 else MAN
        extra = alternating if pos.rules.setting or move_number == 1 else EITHER
        seats = self._royal_symbols(pos)
        for token in tokens:
            away = re.fullmatch(r".(\w+):([01])", token)
            square = parse_square(away[1]) if away else NOWHERE
            if token in ("D", "d"):
                extra |= _DOUBLE_STEP << token.islower()
            elif token[:1] in seats and (len(token) == 1 or square in self.variant.squares):
                value = square | _OVERDUE * int(away[2]) if away else UNUSED
                extra = _with_refuge(extra, *seats.pop(token[0]), value)
            else:
                raise self.bad_state(tokens)
        set_extra(pos, extra)
        pos.now.forced = _is_overdue(pos)

    def write_state(self, pos: Position) -> list[str]:
        tokens = [letter for colour, letter in enumerate("Dd") if has_double_step(pos, colour)]
        for symbol, seat in self._royal_symbols(pos).items():
            value = refuge(pos, *seat)
            if value == UNUSED:
                tokens.append(symbol)
            elif value:
                tokens.append(f"{symbol}{name_of(value & _SQUARE)}:{int(value >= _OVERDUE)}")
        return tokens

    def royal_fault(self, pos: Position) -> str | None:
        for symbol, seat in self._royal_symbols(pos).items():
            if pos.count[self.variant.piece(symbol)] + bool(refuge(pos, *seat) & _SQUARE) != 1:
                return f"there must be one {symbol}, on the board or in refuge"
        for colour in (WHITE, BLACK):
            hers, his = refuge(pos, colour, WOMAN), refuge(pos, colour, MAN)
            if hers & _SQUARE and his & _SQUARE:
                if hers & _OVERDUE == his & _OVERDUE:
                    return "two royal pieces cannot have taken refuge on the same turn"
                if hers & _SQUARE == his & _SQUARE:
                    return "two royal pieces cannot have taken refuge from the same square"
        return None

    def reason(self, pos: Position, occasion: int) -> str:
        return "no return from refuge" if occasion == STUCK and _is_overdue(pos) else super().reason(pos, occasion)


FAMILY = Doubles
