"""The tables of the rules that a game can combine. `families/combined/` fills them, and only its kernels read them.

A rule that is not switched on leaves its record zero. A set of pieces has a bit for each.
"""

from typing import Annotated

from tenfold.movegen.board.bitboard import Bitboard
from tenfold.movegen.board.steps import PIECES
from tenfold.movegen.jit import Struct, i64, struct, u8

MAX_CHECKS = 9

ByColour = Annotated[list[int], i64 * 2]
ByPiece = Annotated[list[int], u8 * PIECES]
Regions = Annotated[list[Bitboard], Bitboard * PIECES]


@struct
class Drops(Struct):
    regions: Regions
    captives: ByPiece  # what a captured piece becomes in its captor's hand, or EMPTY
    recycles: int  # whether any does
    limited: int  # the pieces of which a file may hold only
    per_file: int  # so many, for one to be dropped there
    may_not_check: int


@struct
class Pawns(Struct):
    on: int
    promoters: int  # besides true pawns
    mandatory: int
    passers: int  # the pieces that take en passant
    irreversible: int  # those whose step resets the halfmove clock, if they cannot step back
    choices: Annotated[list[list[int]], u8 * (PIECES // 2) * 2]  # as `Rules.promotions`, but only what a player chooses


@struct
class Promotion(Struct):
    forms: ByPiece  # what each piece may become, or EMPTY
    on: int
    mandatory: int
    on_capture: int


@struct
class Confinement(Struct):
    on: int
    landings: Regions  # where a piece may be left standing, unless it is promoted


@struct
class Extinction(Struct):
    types: Annotated[list[list[int]], i64 * (PIECES // 2) * 2]  # per colour, the sets that can die out
    type_count: int
    named: int  # all those pieces, but for any that only a * stands for
    left: int  # a set is extinct with no more than this many,
    enemies: int  # while the other side has at least this many
    claim: int
    ends: int  # whether that ends the game,
    verdict: int  # and how, for the side that has lost them
    pseudo_royal: int
    duple_check: int


@struct
class Flag(Struct):
    regions: Annotated[list[Bitboard], Bitboard * 2]
    pieces: ByColour
    is_king: ByColour
    count: int
    blocked_win: int
    extra_move: int
    safe: int


@struct
class Checks(Struct):
    counted: int
    forbidden: int
    keys: Annotated[list[list[int]], i64 * (MAX_CHECKS + 1) * 2]  # per colour, by the checks that are left


@struct
class Verdicts(Struct):
    checkmate: int
    repetition: ByColour  # for the side to move
    stalemate_counts_men: int


@struct
class Combination(Struct):
    tries_all: int  # only making a step shows whether it is legal
    lists_all: int  # only listing all steps shows which are noisy
    other_goals: int  # checkmate is not the only way to win
    must_capture: int
    facing: int  # the directions in which kings may not see each other, as bits
    drops: Drops
    pawns: Pawns
    promotion: Promotion
    confinement: Confinement
    extinction: Extinction
    flag: Flag
    checks: Checks
    verdicts: Verdicts
