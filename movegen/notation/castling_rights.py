"""Castling from any array, and the castling field of a FEN, in X-FEN or Shredder-FEN.

King and rook may start anywhere on the game's castling rank. They land where they do from the game's own array.
"""

from tenfold.movegen.board.bitboard import include
from tenfold.movegen.board.squares import NOWHERE, WHITE, file_of, name_of, rank_of, square_at
from tenfold.movegen.board.structs import Position
from tenfold.movegen.variants.variant import Castling, Variant
from tenfold.support.errors import InvalidFenError, quoted

RIGHTS = "KQkq"  # in the order of the bits of `State.castling`
_FILES = "abcdefghij"


def way_of(variant: Variant, king: int, rook: int, king_from: int, rook_from: int, king_to: int) -> Castling:
    """How the pieces `king` and `rook` castle from these squares."""
    colour, toward = king & 1, 1 if rook_from > king_from else -1
    walk = (king_to - king_from) * (-1 if colour else 1)
    is_own_move = any(
        stride.moves and not (stride.dy or stride.hops) and walk in range(0, stride.dx * (stride.reach + 1), stride.dx)
        for stride in variant.kind(king).moves
    )
    written_to = rook_from if variant.shuffled or is_own_move or (king_to - king_from) * toward <= 0 else king_to
    letter = RIGHTS[2 * colour + (toward < 0)]
    symbols = variant.symbol(king), variant.symbol(rook)
    return Castling(letter, king_from, king_to, rook_from, king_to - toward, *symbols, written_to)


def _king(variant: Variant, pos: Position, usual: Castling) -> int:
    """The man that castles, who need not be royal. Of several on the rank, it is the one on the array's own square."""
    rank = variant.rank_squares(WHITE, rank_of(usual.king_from))
    kings = [square for square in rank if pos.board[square] == variant.piece(usual.king)]
    return kings[0] if len(kings) == 1 else usual.king_from if usual.king_from in kings else NOWHERE


def _rooks(variant: Variant, pos: Position, usual: Castling) -> list[int]:
    """The rooks that could have a right. Its letter names the first: the array's own, or else the outermost."""
    colour, rank = usual.letter.islower(), rank_of(usual.king_from)
    if not (king := _king(variant, pos, usual)):
        return []
    pieces = {variant.piece(way.rook) for way in variant.castlings if way.letter.islower() == colour}
    files = range(variant.files - 1, file_of(king), -1) if usual.letter in "Kk" else range(file_of(king))
    rooks = [square_at(file, rank) for file in files if pos.board[square_at(file, rank)] in pieces]
    return sorted(rooks, key=lambda rook: (king, rook) != (usual.king_from, usual.rook_from))


def _file_letter(usual: Castling, rook: int) -> str:
    letter = _FILES[file_of(rook)]
    return letter if usual.letter.islower() else letter.upper()


def _grant(variant: Variant, pos: Position, usual: Castling, rook: int) -> None:
    right, king = RIGHTS.index(usual.letter), _king(variant, pos, usual)
    way, held = way_of(variant, pos.board[king], pos.board[rook], king, rook, usual.king_to), pos.castlings[right]
    held.king_from, held.king_to, held.rook_from, held.rook_to = king, way.king_to, rook, way.rook_to
    held.written_to = way.written_to
    held.key = 0 if rook == usual.rook_from else pos.rules.passed_keys[rook] >> 3 + right
    ends = king, way.king_to, rook, way.rook_to
    include(held.path, set(range(min(ends), max(ends) + 1)) - {king, rook})
    for square in (king, rook):
        pos.forfeits[square] |= 1 << right
    pos.now.castling |= 1 << right
    pos.now.key ^= held.key


def read(variant: Variant, pos: Position, field: str) -> None:
    """Give a new position its rights. One that has no king or no rook is dropped. Raises InvalidFenError."""
    files = _FILES[: variant.files]
    if set(field) - set(f"-{RIGHTS}{files}{files.upper()}"):
        raise InvalidFenError(f"the castling field must be -, or letters of KQkq or of files, not {quoted(field)}")
    for usual in variant.castlings:
        rooks = _rooks(variant, pos, usual)
        named = [at for at in rooks if _file_letter(usual, at) in field or (usual.letter in field and at == rooks[0])]
        if len(named) > 1:
            squares = " and ".join(map(name_of, sorted(named)))
            raise InvalidFenError(f"the castling field {quoted(field)} names the rooks on {squares}, on one wing")
        if named:
            _grant(variant, pos, usual, named[0])
    pos.now.key ^= pos.rules.castling_keys[pos.now.castling]


def write(variant: Variant, pos: Position) -> str:
    """KQkq, but the rook's file where that letter would name another rook."""
    field = ""
    for usual in variant.castlings:
        if pos.now.castling >> (right := RIGHTS.index(usual.letter)) & 1:
            rook = pos.castlings[right].rook_from
            field += _file_letter(usual, rook) if _rooks(variant, pos, usual)[:1] not in ([], [rook]) else usual.letter
    return field or "-"
