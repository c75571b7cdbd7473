"""The records that compiled code works on: the fixed tables of a game, and a position.

A `piece` is `kind * 2 + colour`, with kinds from 1, so that a set of them fits in 63 bits. It can be a pawn, though
in `groups`, as in chess, pieces are the men other than pawns.
"""

from collections.abc import Callable
from typing import Annotated

from tenfold.movegen.board.bitboard import Bitboard
from tenfold.movegen.board.combination import Combination
from tenfold.movegen.board.squares import CELLS, MAX_SIDE, SQUARES
from tenfold.movegen.board.steps import PIECES, StepList
from tenfold.movegen.jit import I32, LINK, U8, U16, Struct, i16, i32, i64, struct, u8, u32

EMPTY, WALL = 0, 1
MAX_KINDS = 30  # with marked forms, such as a promoted queen
MAX_GATED = 96  # see `Gated`
MAX_PLY = 128  # plies that can be made, and not yet unmade, on one Position

PAWNS = 2  # men are kept in four groups: `colour` holds a side's pieces, `colour + PAWNS` its pawns
POWER = 1  # the `Mover.mark` of the pieces that `Family.power_key` names
SPAN_CENTRE = 190  # see `Rules.spans`


@struct
class Square(Struct):
    line: Annotated[list[int], u8 * 4]  # the four lines through it, as indices into `Position.lines`
    shift: Annotated[list[int], u8 * 8]  # per direction, the bit of the next square in that line's word
    bits: Annotated[list[int], u32 * 4]  # its own two bits in each of those words
    file: U8
    rank: U8
    wide: U8  # its number on a grid so wide that a difference tells both files and ranks
    padding: U8


@struct
class Span(Struct):
    """How one square lies from another."""

    leapers: int  # the pieces that take with this leap
    riders: int  # the pieces that take over this span if the line is open
    direction: U8
    between: U8  # the number of squares between, on a line
    distance: U8  # in king's moves


@struct
class Mover(Struct):
    """How a piece moves. Reaches are in squares, per direction; a hop's is counted from its screen."""

    move: Annotated[list[int], u8 * 8]
    take: Annotated[list[int], u8 * 8]
    hop_move: Annotated[list[int], u8 * 8]
    hop_take: Annotated[list[int], u8 * 8]
    straight: U8  # whether it rides along ranks or files
    diagonal: U8
    divergent: U8  # whether it takes otherwise than it moves
    hop_directions: U8
    gated: U8  # how many `Gated` leaps it has
    far: U8  # whether it has those, or hops
    group: U8
    royal: U8
    promotion_limit: U8  # a pawn may become this piece only while its side has fewer
    becomes: U8  # the piece that it turns into, where a family changes it without a choice
    mark: U8  # the family's: its half, its player, or that it has the family's power
    hand_shift: U8  # where `State.extra` counts those in hand
    hand_mask: U8
    first_gated: U8  # how many more `Gated` leaps it has from where it starts
    padding: Annotated[list[int], u8 * 10]  # to a size that is quick to multiply by
    alike: int  # the pieces that count as this one: itself, and its marked forms


@struct
class Gated(Struct):
    """A leap that needs so many `screens` on the squares that it passes: none for a lame leaper or a nightrider, and
    one for a hopper whose range is limited."""

    files: Annotated[int, i16]
    ranks: Annotated[int, i16]
    moves: U8
    takes: U8
    screens: U8
    gates: U8
    offsets: Annotated[list[int], i16 * MAX_SIDE]


@struct
class Targets(Struct):
    """Where a piece goes from one square of an empty board. A ride is kept only as far as the line is open."""

    ride_moves: Bitboard
    ride_takes: Bitboard
    leap_moves: Bitboard  # single steps count as leaps
    leap_takes: Bitboard


@struct
class Castling(Struct):
    path: Bitboard  # the squares that must be vacant
    key: int  # part of `State.key` while the right lasts; zero with the rook of the game's own array
    king_from: U8
    king_to: U8
    rook_from: U8
    rook_to: U8
    written_to: U8  # the target of its step, which lies on the rook's side of the king


# Values of `Rules.zone`.
MAY_PROMOTE, MUST_PROMOTE, PROMOTE_IF_ABLE = 1, 2, 3


@struct
class Rules(Struct):
    """One game, as tables, and the hooks of its family (see `Family`)."""

    generate: Callable[[Position, StepList, int], int]
    is_legal: Callable[[Position, int], bool]
    make: Callable[[Position, int], None]
    find_check: Callable[[Position], int]
    judge: Callable[[Position, int], int]

    files: int
    ranks: int
    pieces: int  # one more than the highest piece
    hoppers: int  # the pieces that take by hopping or by `Gated` leaps; any bit rules out the shortcuts for check
    minor_leapers: int  # the pieces of which a single one cannot mate, in games with orthodox dead positions
    minor_riders: int  # likewise, however many stand on one colour
    en_passant: int
    clock_limit: int
    repetitions: int
    stalemate: int  # the verdict
    plays_on: int  # even with only royal pieces left
    petrifies: int  # whether the pieces that are marked with POWER are gorgonas
    setting: int  # the family's
    prey: Annotated[list[int], i64 * 2]  # per colour, the pieces that it may take
    offsets: Annotated[list[int], i64 * 8]  # per direction
    promotions: Annotated[list[list[int]], u8 * (MAX_KINDS + 1) * 2]  # per colour, strongest first, ending with EMPTY
    playable: Bitboard
    home: Annotated[list[Bitboard], Bitboard * 2]  # per colour, its back rank, or where it drops
    runways: Annotated[
        list[list[Bitboard]], Bitboard * 2 * 2
    ]  # per colour, whence a pawn may advance two squares, and three
    brink: Annotated[list[Bitboard], Bitboard * 2]  # per colour, whence a pawn may enter its promotion zone
    zone: Annotated[list[list[int]], u8 * CELLS * 2]
    squares: Annotated[list[Square], Square * SQUARES]
    spans: Annotated[list[Span], Span * (2 * SPAN_CENTRE)]  # by the difference of `wide`, plus SPAN_CENTRE
    movers: Annotated[list[Mover], Mover * PIECES]
    targets: Annotated[list[list[Targets]], Targets * SQUARES * PIECES]
    rays: Annotated[
        list[list[list[Bitboard]]], Bitboard * MAX_SIDE * 8 * SQUARES
    ]  # by square, direction and vacant run
    stars: Annotated[list[Bitboard], Bitboard * SQUARES]  # the squares in line with each
    leap_sources: Annotated[list[list[Bitboard]], Bitboard * SQUARES * 2]  # whence a colour may leap at a square
    piece_keys: Annotated[list[list[int]], i64 * SQUARES * PIECES]
    passed_keys: Annotated[list[int], i64 * SQUARES]
    castling_keys: Annotated[list[int], i64 * 16]
    extra_keys: Annotated[list[list[int]], i64 * 256 * 8]  # for each byte of `State.extra`
    side_key: int
    midturn_key: int
    passable: Annotated[list[Bitboard], Bitboard * 2]  # per colour, where it may take en passant
    gate_sources: Annotated[list[list[Bitboard]], Bitboard * SQUARES * 2]  # as `leap_sources`, for gated leaps
    regions: Annotated[list[Bitboard], Bitboard * PIECES]  # where each piece may move and attack
    combined: Combination
    gated: Annotated[list[list[Gated]], Gated * MAX_GATED * PIECES]


@struct
class State(Struct):
    """What a step changes besides the men. It is saved whole before each step."""

    key: int
    pawn_key: int
    passed_key: int  # the part of `key` that stands for a legal en passant capture
    extra: int  # the family's own state, in at most 63 bits; see `position.set_extra`
    value: I32  # the sum of `Position.values` over the men
    clock: I32  # the halfmove clock: plies since the last step that cannot be undone
    logged: U16  # the length of `Position.log`
    king: Annotated[list[int], u8 * 2]  # per colour, where a royal piece last went: NOWHERE if off the board
    side: U8
    castling: U8
    checker: U8  # a man that checks the side to move, or NOWHERE
    runner: U8  # the pawn that may be taken en passant, or NOWHERE
    passed: U8  # where: bit n is the square n + 1 behind it
    trail: U8  # instead, in a game with other pawns: the furthest square that it passed
    checks: Annotated[list[int], u8 * 2]  # per colour, those that it has still to give, where they are counted
    over: U8  # the game has reached its goal: there are no steps, and `judge` says who has won
    forced: U8  # the side to move must take, or must meet a threat to end the game
    midturn: U8  # the side to move has already made a step of this turn


@struct
class Change(Struct):
    """A man went from `origin` to `target`. One of them is NOWHERE if it entered or left the board."""

    piece: U8
    origin: U8
    target: U8


@struct
class Position(Struct):
    rules: Annotated[Rules, LINK]
    now: State
    board: Annotated[list[int], u8 * CELLS]
    # The occupied squares and walls of each rank, file and diagonal: one way in the low half of the word, and
    # the other way in the high half. So the first man in any direction is found without a loop.
    lines: Annotated[list[int], u32 * 60]
    groups: Annotated[list[Bitboard], Bitboard * 4]
    size: Annotated[list[int], u8 * 4]  # per group
    count: Annotated[list[int], u8 * PIECES]
    # These two are set with the FEN, and no step changes them.
    castlings: Annotated[list[Castling], Castling * 4]  # K, Q, k, q: the bits of `State.castling`
    forfeits: Annotated[list[int], u8 * SQUARES]  # the rights that are lost when a step touches a square

    # The fields above are the position itself. Those below serve making and unmaking.
    ply: int
    past: Annotated[list[State], State * (MAX_PLY + 8)]
    log: Annotated[list[Change], Change * (8 * MAX_PLY)]
    values: Annotated[list[list[int]], i32 * SQUARES * PIECES]  # filled in by the evaluation
    scratch: StepList
