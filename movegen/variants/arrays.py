"""The arrays of a shuffled game, by number or at random.

The men of the back rank change places among themselves, and Black's mirror White's. A pair that is bound to opposite
colours stays so, and the king stays between the rooks with which he castles. In Chess960 the numbers are Scharnagl's.
"""

import itertools
import math
import random
from collections import defaultdict
from collections.abc import Mapping

from tenfold.movegen.board.squares import BLACK, WHITE, rank_of, shade_of
from tenfold.movegen.notation import placement
from tenfold.movegen.variants.variant import Variant, per_variant
from tenfold.support.errors import InvalidFenError

RANDOM = "random"

_TRIES = 1000  # for an array that meets Scharnagl's conditions

Group = tuple[list[int], list[int]]
"""Men that are placed together, in this order from the a-file, and the squares that they may have."""


@per_variant
def _groups(variant: Variant) -> list[Group]:
    """White's men in the order of their placing. There are none if Black's back rank does not mirror White's."""
    men = placement.of_fen(variant, variant.start_fen)
    rank = variant.rank_squares(WHITE, rank_of(variant.castlings[0].king_from) if variant.castlings else 0)
    squares = [square for square in rank if square in men]
    if any(men.get(variant.facing(BLACK, square), 1) != men.get(square, 0) ^ 1 for square in rank):
        return []
    castlers = {square for way in variant.castlings for square in (way.king_from, way.rook_from)}
    homes = defaultdict(list)
    for square in squares:
        if square not in castlers:
            homes[men[square]].append(square)
    bound: list[Group] = []
    free: list[Group] = []
    for piece, places in sorted(homes.items(), key=lambda item: (len(item[1]), item[0])):
        keeps_colour = all((stride.dx + stride.dy) % 2 == 0 for stride in variant.kind(piece).moves)
        if keeps_colour and sorted(map(shade_of, places)) == [False, True]:
            bound += [([piece], [at for at in squares if shade_of(at) == light]) for light in (True, False)]
        else:
            free.append(([piece] * len(places), squares))
    return [*bound, *free, ([men[square] for square in squares if square in castlers], squares)]


def _placed(variant: Variant, number: int) -> tuple[dict[int, int], int]:
    """White's back rank in the array of this number, and how many arrays there are."""
    men, count = dict[int, int](), 1
    for pieces, squares in _groups(variant):
        vacant = [square for square in squares if square not in men]
        number, choice = divmod(number, ways := math.comb(len(vacant), len(pieces)))
        men |= zip(list(itertools.combinations(vacant, len(pieces)))[choice], pieces, strict=True)
        count *= ways
    return men, count


def count(variant: Variant) -> int:
    return _placed(variant, 0)[1]


def meets_scharnagls_conditions(variant: Variant, back_rank: Mapping[int, int]) -> bool:
    """Every pawn is defended, and of the men that ride diagonally, as many stand on each colour as can."""
    men = placement.of_fen(variant, variant.start_fen)
    pawns = {square for square, piece in men.items() if piece & 1 == WHITE and variant.kind(piece).pawn}
    guarded, shades = set(), []
    for square, piece in back_rank.items():
        strides = [stride for stride in variant.kind(piece).moves if stride.takes and not (stride.hops or stride.lame)]
        guarded |= {variant.offset(square, stride.dx, stride.dy) for stride in strides}
        shades += [shade_of(square)] * any(way.dx == way.dy == 1 < way.reach for way in strides)
    return pawns <= guarded and abs(shades.count(True) - shades.count(False)) <= 1


def numbered(variant: Variant, number: int) -> str:
    """The FEN of an array. Raises InvalidFenError."""
    white, total = _placed(variant, number)
    if not 0 <= number < total:
        raise InvalidFenError(f"the arrays of {variant.name} have the numbers 0 to {total - 1}, not {number}")
    black = {variant.facing(BLACK, square): piece ^ 1 for square, piece in white.items()}
    men = placement.of_fen(variant, variant.start_fen) | white | black
    return variant.with_field(0, placement.write(variant, men)).start_fen


def at_random(variant: Variant, chance: random.Random) -> str:
    """The FEN from which a new game begins: the one start, unless the game is shuffled."""
    if not variant.shuffled:
        return variant.start_fen
    total = count(variant)
    for _ in range(_TRIES):
        number = chance.randrange(total)
        if not variant.scharnagl_arrays or meets_scharnagls_conditions(variant, _placed(variant, number)[0]):
            return numbered(variant, number)
    return variant.start_fen


def fen_for(variant: Variant, text: str) -> str:
    """In a shuffled game, an array's number or RANDOM may stand for a FEN. Raises InvalidFenError."""
    word = text.strip().lower()
    is_number = word.isascii() and word.isdigit() and len(word) < 20
    if not (is_number or word == RANDOM):
        return text
    if not variant.shuffled:
        raise InvalidFenError(f"{variant.name} has only one array, so it needs a whole FEN, not {word}")
    return numbered(variant, int(word)) if is_number else at_random(variant, random.Random())


def fen_for_new_game(variant: Variant, wanted: str | None) -> str:
    """What was asked for, or else any array."""
    return at_random(variant, random.Random()) if wanted is None else wanted
