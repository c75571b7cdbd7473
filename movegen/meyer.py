"""Meyer's placement game: the players drop their men on their own three ranks, king first, and then play chess."""

from tenfold.movegen import orthodox, royalty
from tenfold.movegen.errors import InvalidFenError, quoted
from tenfold.movegen.family import ONGOING, PAWNLESS
from tenfold.movegen.jit import inline, kernel
from tenfold.movegen.moves import add_each
from tenfold.movegen.position import begin_step, put, set_extra, vacant
from tenfold.movegen.records import EMPTY, PROMOTE_IF_ABLE, Position, Rules
from tenfold.movegen.sets import include, read
from tenfold.movegen.squares import BLACK, NOWHERE, WHITE
from tenfold.movegen.steps import DOUBTFUL, DROP, MANNER, QUIET_STEPS, StepList, pack, piece_of, target_of

# `State.extra` holds the hands: four bits for each piece, from piece 2 on.
_WHITE_HAND = 0x0F0F0F0F0F0F0F
_MOST_IN_HAND = 15
_HOME_RANKS = 3


@inline
def in_hand(pos: Position, piece: int) -> int:
    return pos.now.extra >> 4 * (piece - 2) & _MOST_IN_HAND


@inline
def is_placing(pos: Position, colour: int) -> bool:
    return pos.now.extra >> 4 * colour & _WHITE_HAND != 0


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
    set_extra(pos, pos.now.extra - (1 << 4 * (piece_of(step) - 2)))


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
    pawns_anywhere = True

    def configure(self, rules: Rules) -> None:
        for colour in (WHITE, BLACK):
            include(rules.home[colour], self.variant.rank_squares(colour, *range(_HOME_RANKS)))
            for square in self.variant.promotion_regions[colour]:
                rules.zone[colour][square] = PROMOTE_IF_ABLE

    def read_state(self, pos: Position, tokens: list[str], hand: str, move_number: int) -> None:
        super().read_state(pos, tokens, hand, move_number)
        for symbol in sorted(set(hand)):
            piece = self.variant.piece(symbol)
            if not piece or hand.count(symbol) > _MOST_IN_HAND:
                raise InvalidFenError(f"a hand cannot hold {hand.count(symbol)} of {quoted(symbol)}")
            set_extra(pos, pos.now.extra + (hand.count(symbol) << 4 * (piece - 2)))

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
