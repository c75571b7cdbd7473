"""Whether a side still has the men to win, which decides a game in which its opponent's flag falls."""

from tenfold.movegen.board.squares import shade_of
from tenfold.movegen.board.verdicts import DRAW
from tenfold.movegen.game import Game
from tenfold.movegen.variants.variant import Variant


def cannot_win(game: Game, colour: int) -> bool:
    """True only if no series of legal steps could win the game for a side."""
    variant, pos, family = game.variant, game.pos, game.tables.family
    if variant.stalemate != DRAW or _royal_can_check(variant):
        return False
    men = [piece for piece in variant.pieces(colour) for _ in range(family.count(pos, piece))]
    others = [piece for piece in men if not variant.kind(piece).royal]
    if not others:
        return not family.can_win_bare(len(men))
    return family.only_adds_pieces and _minors_cannot_mate(game, colour, others)


def _royal_can_check(variant: Variant) -> bool:
    """Not if all move alike and each attack is mutual, since the checker would be in check itself."""
    kinds = {frozenset(way for way in kind.moves if way.takes) for kind in variant.kinds if kind.royal}
    ways = {(way.dx, way.dy, way.reach) for kind in kinds for way in kind}
    is_gated = any(way.hops or way.gated_counts() for kind in kinds for way in kind)
    return len(kinds) > 1 or is_gated or any((-dx, -dy, reach) not in ways for dx, dy, reach in ways)


def _minors_cannot_mate(game: Game, colour: int, others: list[int]) -> bool:
    """One knight, or bishops of one colour, mate only a king that is hemmed in by a man who cannot help him."""
    variant, board, rules = game.variant, game.pos.board, game.pos.rules
    men = {square: board[square] for square in variant.squares if board[square]}
    men = {square: piece for square, piece in men.items() if not variant.kind(piece).royal}
    enemies = {variant.kind(piece).betza for piece in men.values() if piece & 1 != colour}
    if len(others) == 1 and rules.minor_leapers >> others[0] & 1:
        return enemies <= {"Q"}
    shades = {shade_of(at) for at, piece in men.items() if rules.minor_riders >> piece & 1}
    are_bishops = all(rules.minor_riders >> piece & 1 for piece in others)
    return are_bishops and len(shades) == 1 and enemies <= {"Q", "R", "B"}
