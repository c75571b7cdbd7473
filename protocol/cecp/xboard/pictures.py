"""Which picture each kind of piece gets. XBoard and WinBoard are sent the same table, and WinBoard has the fewer."""

from enum import IntEnum

from tenfold.movegen.families.registry import gathered
from tenfold.movegen.variants.variant import Kind
from tenfold.protocol.cecp.xboard.betza import terms
from tenfold.protocol.cecp.xboard.wire import Parent, Wire


class Picture(IntEnum):
    """A place in the table of pieces. The king's is always the last.

    These are the places that WinBoard 4.8 and 4.9 draw at all three of their sizes for fairy pieces: 33, 49 and 72.
    Beyond them, 18 moves as a pawn, 19 and 20 are blank at size 33, 21 has the lion's rules, and 4.8 has no more.
    """

    PAWN = 0
    KNIGHT = 1
    BISHOP = 2
    ROOK = 3
    QUEEN = 4
    FERZ = 5
    ELEPHANT = 6
    ARCHBISHOP = 7
    CHANCELLOR = 8
    WAZIR = 9
    HELMET = 10
    CANNON = 11
    NIGHTRIDER = 12
    CROWNED_BISHOP = 13
    CROWNED_ROOK = 14
    CORONET = 15
    KNIGHT_ON_TOWER = 16
    FALCON = 17


_BY_MOVES = {
    "N": Picture.KNIGHT,
    "B": Picture.BISHOP,
    "R": Picture.ROOK,
    "B R": Picture.QUEEN,
    "F": Picture.FERZ,
    "A": Picture.ELEPHANT,
    "B N": Picture.ARCHBISHOP,
    "N R": Picture.CHANCELLOR,
    "W": Picture.WAZIR,
    "N0": Picture.NIGHTRIDER,
    "cR mB": Picture.CROWNED_BISHOP,
    "cB mR": Picture.CROWNED_ROOK,
    "bR fB": Picture.FALCON,
    "bB fR": Picture.CROWNED_ROOK,
    "C": Picture.KNIGHT_ON_TOWER,
    "Z": Picture.NIGHTRIDER,
    "B N R": Picture.FALCON,
}
# Failing that, a piece that has at least these moves.
_BY_SOME_MOVES = {"pR": Picture.CANNON, "cpR": Picture.CANNON, "F W": Picture.HELMET, "D": Picture.CROWNED_ROOK}
# For the rest, the least misleading first. WinBoard's coronet is only a smaller queen.
_SPARE = (
    Picture.FALCON,
    Picture.KNIGHT_ON_TOWER,
    Picture.HELMET,
    Picture.CROWNED_BISHOP,
    Picture.CANNON,
    Picture.NIGHTRIDER,
    Picture.CROWNED_ROOK,
    Picture.CHANCELLOR,
    Picture.ARCHBISHOP,
    Picture.ELEPHANT,
    Picture.WAZIR,
    Picture.FERZ,
    Picture.QUEEN,
    Picture.ROOK,
    Picture.BISHOP,
    Picture.KNIGHT,
    Picture.CORONET,
)
# A referee takes a king and one of these for too little to mate with, so they go last to a piece that moves otherwise.
_MINOR = {Picture.KNIGHT, Picture.BISHOP, Picture.FERZ, Picture.ELEPHANT, Picture.WAZIR}
# In Seirawan chess these two are drawn as the falcon and the elephant.
_REDRAWN = {Picture.ARCHBISHOP, Picture.CHANCELLOR}
_XBOARDS_OWN = 22  # The places from here on, few of which WinBoard draws, are for a game with more than 19 kinds.


def pictures_of(wire: Wire, kinds: dict[str, Kind]) -> dict[int, str]:
    """Give each of these letters a picture of its own. Those that have a likeness choose first."""
    free = [picture for picture in Picture if wire.parent is not Parent.SWAPS or picture not in _REDRAWN]
    spare = sorted(_SPARE, key=lambda picture: wire.is_refereed and picture in _MINOR)
    letters: dict[int, str] = {}
    for wishes in ({letter: _likenesses(wire, kind) for letter, kind in kinds.items()}, dict.fromkeys(kinds, spare)):
        for letter, pictures in wishes.items():
            left = [picture for picture in pictures if picture in free and picture not in letters]
            if left and letter not in letters.values():
                letters[left[0]] = letter
    rest = [letter for letter in kinds if letter not in letters.values()]
    return letters | dict(enumerate(rest, _XBOARDS_OWN))


def _likenesses(wire: Wire, kind: Kind) -> list[Picture]:
    """Return the pictures that suit `kind`, the best first.

    Where XBoard judges nothing, a piece looks like what it is called, however its game restricts it.
    """
    named = None if wire.is_refereed else gathered("pictures.toml", "xboard").get(kind.name)
    moves = set(terms(kind.moves, wire.variant))
    return [
        *([Picture.PAWN] if kind.pawn else []),
        *([Picture[named]] if named else []),
        *(picture for those, picture in _BY_MOVES.items() if set(those.split()) == moves),
        *(picture for those, picture in _BY_SOME_MOVES.items() if set(those.split()) <= moves),
    ]
