"""What XBoard believes of a step. Its SAN tells a man only from the rivals that it believes could go there too.

It goes by the moves that it was taught and by the check of chess, in any game, and even with legality testing off.
"""

import re
from collections.abc import Mapping
from enum import IntEnum

from tenfold.movegen.board.squares import SQUARE_PATTERN, file_of, name_of, parse_square, rank_of, square_at
from tenfold.movegen.board.steps import origin_of, target_of
from tenfold.movegen.families.registry import family_named
from tenfold.movegen.game import Game
from tenfold.movegen.variants.betza import Stride
from tenfold.movegen.variants.variant import Kind, Variant

_CASTLING_LEG = re.compile(rf"O-O(-O)?((?:[-x]({SQUARE_PATTERN}))+.*)")


class Belief(IntEnum):
    NO_SUCH_MOVE = 0
    EXPOSES_THE_KING = 1
    LEGAL = 2


def king_of(variant: Variant) -> Kind | None:
    """The kind in XBoard's place for the king. None that jumps can be there, or a jump along a rank would castle."""
    family = family_named(variant.family)
    if family.long_turns and not family.paired_steps:
        return None
    castlers = {way.king.upper() for way in variant.castlings}
    return next((kind for kind in variant.kinds if kind.royal or kind.name == "king" or kind.letter in castlers), None)


def without_false_castling(game: Game, word: str) -> str:
    """O-O-O-d7 as Kxc8-d7: a king's first leg is written as castling if its victim stands where he would castle to."""
    king, files = king_of(game.variant), game.variant.files
    if not (king and (legs := _CASTLING_LEG.fullmatch(word))):
        return word
    rank = 0 if 2 * rank_of(parse_square(legs[3])) < game.variant.ranks else game.variant.ranks - 1
    for home, short, long in ((files // 2, files - 2, 2), ((files - 1) // 2, 1, files - 3)):
        if (piece := game.pos.board[square_at(home, rank)]) and (kind := game.variant.kind(piece)).name == king.name:
            return f"{kind.bare_letter}x{name_of(square_at(long if legs[1] else short, rank))}{legs[2]}"
    return word


def likeliest(game: Game, steps: list[int], victim: int | None) -> list[int]:
    """Of the steps that fit one word of XBoard's, those it may mean: for any other it would have said more.

    A step that takes a `victim` on its way is named as a move to that square.
    """
    beliefs = {step: _belief(game, origin_of(step), victim or target_of(step)) for step in steps}
    return [step for step in steps if beliefs[step] == max(beliefs.values())]


def _belief(game: Game, origin: int, target: int) -> Belief:
    variant = game.variant
    men = {square: piece for square in variant.squares if (piece := game.pos.board[square])}
    if not _can_go(variant, men, origin, target):
        return Belief.NO_SUCH_MOVE
    men[target] = men.pop(origin)
    king, side = king_of(variant), men[target] & 1
    kings = [at for at, piece in men.items() if piece & 1 == side and king and variant.kind(piece).name == king.name]
    # Of several kings it guards the first that it finds, file by file.
    guarded = sorted(kings, key=lambda square: (file_of(square), rank_of(square)))[:1]
    exposed = any(_can_go(variant, men, square, home) for home in guarded for square in men)
    return Belief.EXPOSES_THE_KING if exposed else Belief.LEGAL


def _can_go(variant: Variant, men: Mapping[int, int], origin: int, target: int) -> bool:
    piece, victim = men[origin], men.get(target)
    if victim and victim & 1 == piece & 1:
        return False
    sign = -1 if piece & 1 else 1

    def is_open(stride: Stride, count: int) -> bool:
        way = (variant.offset(origin, sign * dx, sign * dy) for dx, dy in stride.way(count))
        screens = [index for index, square in enumerate(way, 1) if square in men]
        return len(screens) == 1 and (stride.reach > 1 or screens[0] == count - 1) if stride.hops else not screens

    return any(
        variant.offset(origin, sign * stride.dx * count, sign * stride.dy * count) == target and is_open(stride, count)
        for stride in variant.kind(piece).moves
        if (stride.takes if victim else stride.moves)
        for count in range(1, stride.furthest + 1)
    )
