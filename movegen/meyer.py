"""Meyer's placement game: the players drop their men on their own three ranks, king first, and then play chess."""

from dataclasses import replace

from tenfold.movegen import orthodox, placement, royalty
from tenfold.movegen.errors import InvalidFenError, KeyFault, quoted
from tenfold.movegen.family import ONGOING, PAWNLESS
from tenfold.movegen.jit import inline, kernel
from tenfold.movegen.moves import add_each
from tenfold.movegen.position import begin_step, put, set_extra, vacant
from tenfold.movegen.records import EMPTY, PROMOTE_IF_ABLE, Position, Rules
from tenfold.movegen.sets import include, read
from tenfold.movegen.squares import BLACK, NOWHERE, WHITE
from tenfold.movegen.steps import DOUBTFUL, DROP, MANNER, QUIET_STEPS, StepList, pack, piece_of, target_of
from tenfold.movegen.variant import Variant

# `State.extra` holds the hands: White's in its low half and Black's in the high, with some bits for each piece.
_HAND_BITS = 31
_USUAL_BITS = 4
_HOME_RANKS = 3


@inline
def in_hand(pos: Position, piece: int) -> int:
    return pos.now.extra >> pos.rules.movers[piece].hand_shift & pos.rules.movers[piece].hand_mask


@inline
def is_placing(pos: Position, colour: int) -> bool:
    return pos.now.extra >> _HAND_BITS * colour & (1 << _HAND_BITS) - 1 != 0


def _widths(variant: Variant) -> list[int]:
    """For each kind. With many kinds, each has only the bits that the start needs."""
    if len(variant.kinds) * _USUAL_BITS <= _HAND_BITS and max(_held(variant)) < 1 << _USUAL_BITS:
        return [_USUAL_BITS] * len(variant.kinds)
    return [count.bit_length() for count in _held(variant)]


def _held(variant: Variant) -> list[int]:
    """The most of each kind that a side has in hand at the start."""
    hand = variant.start_fen.partition("[")[2].partition("]")[0]
    return [max(hand.count(kind.letter), hand.count(kind.letter.lower())) for kind in variant.kinds]


def _home(variant: Variant, colour: int) -> list[int]:
    return variant.rank_squares(colour, *range(min(_HOME_RANKS, variant.ranks // 2)))


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    now = pos.now
    if not is_placing(pos, now.side):
        return orthodox.generate(pos, out, wanted)
    kingless = now.king[now.side] == NOWHERE
    flags = DROP | (DOUBTFUL if kingless or now.checker or pos.rules.hoppers else 0)
    n = 0
    for piece in range(2 + now.side, pos.rules.pieces, 2):
        if wanted & QUIET_STEPS and in_hand(pos, piece) and pos.rules.movers[piece].royal == kingless:
            n = add_each(out, n, pack(NOWHERE, 0, piece, EMPTY) | flags, read(pos.rules.home[now.side]) & vacant(pos))
    return n


@kernel
def _drop(pos: Position, step: int) -> None:
    begin_step(pos)
    pos.now.clock = 0
    put(pos, target_of(step), piece_of(step))
    set_extra(pos, pos.now.extra - (1 << pos.rules.movers[piece_of(step)].hand_shift))


@kernel
def is_legal(pos: Position, step: int) -> bool:
    if step & MANNER != DROP:
        return not is_placing(pos, pos.now.side) and orthodox.is_legal(pos, step)
    _drop(pos, step)
    return royalty.is_safe_then_unmake(pos)


@kernel
def find_check(pos: Position) -> int:
    return orthodox.find_check(pos) if pos.now.king[pos.now.side] else NOWHERE


@kernel
def make(pos: Position, step: int) -> None:
    if step & MANNER == DROP:
        _drop(pos, step)
    else:
        orthodox.play(pos, step)
    royalty.end_turn(pos, step)


@kernel
def judge(pos: Position, occasion: int) -> int:
    for piece in range(2, pos.rules.pieces if occasion == PAWNLESS else 0):
        if in_hand(pos, piece) and not pos.rules.movers[piece].royal:
            return ONGOING
    return orthodox.judge(pos, occasion)


class Meyer(orthodox.Orthodox):
    generate = staticmethod(generate)
    is_legal = staticmethod(is_legal)
    make = staticmethod(make)
    find_check = staticmethod(find_check)
    judge = staticmethod(judge)
    has_hand = True
    castles = False
    pawns_anywhere = True

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        """An array with nothing in hand is taken into the hands, and is the set that promotion refills."""
        if sum(kind.royal for kind in variant.kinds) != 1:
            raise KeyFault("family", "meyer needs just one kind of royal piece")
        if "[" not in variant.start_fen:
            men = sorted(placement.of_fen(variant, variant.start_fen).values(), key=lambda piece: (piece & 1, -piece))
            variant = variant.with_field(0, f"{placement.write(variant, {})}[{''.join(map(variant.symbol, men))}]")
            full = {kind.letter: max(1, count) for kind, count in zip(variant.kinds, _held(variant), strict=True)}
            variant = replace(variant, promotion_limits=variant.promotion_limits or full)
        hand = variant.start_fen.partition("[")[2].partition("]")[0]
        if max(sum(map(str.isupper, hand)), sum(map(str.islower, hand))) > len(_home(variant, WHITE)):
            raise KeyFault("startFen", "gives a side more men to place than its nearest ranks can hold")
        if sum(_widths(variant)) > _HAND_BITS:
            raise KeyFault("startFen", "has too many kinds of men, in too great numbers, for a hand to hold")
        return variant

    def configure(self, rules: Rules) -> None:
        for colour in (WHITE, BLACK):
            include(rules.home[colour], _home(self.variant, colour))
            shift = _HAND_BITS * colour
            for piece, width in zip(self.variant.pieces(colour), _widths(self.variant), strict=True):
                rules.movers[piece].hand_shift, rules.movers[piece].hand_mask = shift, (1 << width) - 1
                shift += width
            for square in self.variant.promotion_regions[colour]:
                rules.zone[colour][square] = PROMOTE_IF_ABLE

    def read_state(self, pos: Position, tokens: list[str], hand: str, move_number: int) -> None:
        super().read_state(pos, tokens, hand, move_number)
        for symbol in sorted(set(hand)):
            piece = self.variant.piece(symbol)
            if not piece or hand.count(symbol) > pos.rules.movers[piece].hand_mask:
                raise InvalidFenError(f"a hand cannot hold {hand.count(symbol)} of {quoted(symbol)}")
            set_extra(pos, pos.now.extra + (hand.count(symbol) << pos.rules.movers[piece].hand_shift))

    def hand(self, pos: Position) -> str:
        pieces = [*reversed(self.variant.pieces(WHITE)), *reversed(self.variant.pieces(BLACK))]
        return "".join(self.variant.symbol(piece) * in_hand(pos, piece) for piece in pieces)

    def count(self, pos: Position, piece: int) -> int:
        return pos.count[piece] + in_hand(pos, piece)

    def fault(self, pos: Position) -> str | None:
        for colour in (WHITE, BLACK):
            if not pos.now.king[colour] and any(pos.count[piece] for piece in self.variant.pieces(colour)):
                return "a side has men on the board before its king"
        return super().fault(pos)


FAMILY = Meyer
