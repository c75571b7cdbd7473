"""Teaching XBoard a game: the name it goes by there, and its `setup` and `piece` lines."""

from enum import IntEnum

from tenfold import BLACK, WHITE, variants
from tenfold.movegen import squares
from tenfold.movegen.variant import Kind, Variant
from tenfold.protocol.xboard_betza import terms
from tenfold.protocol.xboard_wire import Wire, pawn_runs

# XBoard knows these games, by our rules. A `setup` would only make it forget them.
_BUILT_IN = {"chess", "capablanca", "gothic", "janus", "grand"}
# XBoard's own `falcon` is another game, on 10x8, and it would ignore our `setup`. So that name is never announced.
_RENAMED = {"chess": "normal", "falcon": "schulz"}
# Asked for `falcon` on 10x10, it does obey `setup`; but from then on it calls the game by the parent named there.
_SIZED = {"10x10+0_falcon": "falcon", "10x10+0_fairy": "falcon"}


class Picture(IntEnum):
    """A place in XBoard's table of pieces. The king's is always the last."""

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
    FALCON = 17
    COBRA = 19
    UNICORN = 20
    SWORD = 22
    ZEBRA = 23
    CAMEL = 24
    TOWER = 25
    WOLF = 26
    HAT = 27
    DUCK = 28
    DRAGON = 30
    GNU = 31
    PEGASUS = 34
    WIZARD = 35
    AXE = 40
    DOLPHIN = 41
    LEOPARD = 42


# XBoard judges mating material by the pictures from KNIGHT to WAZIR, so those go only to pieces that move just so.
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
    "bB fR": Picture.SWORD,
    "Z": Picture.ZEBRA,
    "C": Picture.CAMEL,
    "B N R": Picture.DRAGON,
}
# Failing that, a piece that has at least these moves.
_BY_SOME_MOVES = {
    "pR": Picture.CANNON,
    "cpR": Picture.CANNON,
    "pB": Picture.WIZARD,
    "cpB": Picture.WIZARD,
    "F W": Picture.HELMET,
    "D": Picture.TOWER,
}
_SPARE = (
    Picture.UNICORN,
    Picture.COBRA,
    Picture.WOLF,
    Picture.GNU,
    Picture.PEGASUS,
    Picture.LEOPARD,
    Picture.DOLPHIN,
    Picture.AXE,
    Picture.HAT,
    Picture.DUCK,
)


def announced_names() -> list[str]:
    """Return the names for the `variants` feature. XBoard falls back on the first, so that is orthodox chess."""
    names = [_RENAMED.get(name, name) for name in variants()]
    return [*sorted(names, key=lambda name: name != "normal"), *_SIZED]


def variant_called(name: str) -> str:
    """Return a name by which `Board` knows the game that XBoard calls `name`."""
    return _SIZED.get(name, name)


def setup_lines(variant: Variant, wire: Wire) -> list[str]:
    """Return the lines that answer `variant`: none for a game that XBoard knows."""
    if variant.name in _BUILT_IN:
        return []
    table = wire.write_letters(_piece_table(variant))
    size = f"{variant.files}x{variant.ranks}+0"
    lines = [f"setup ({table}{table.lower()}) {size}_fairy {wire.write_fen(variant.start_fen)}"]
    for kind in variant.kinds:
        letter = wire.write_letters(kind.letter)
        white, black = (_description(variant, kind, colour) for colour in (WHITE, BLACK))
        if white == black:
            lines.append(f"piece {letter}& {white}")
        else:
            lines += [f"piece {letter} {white}", f"piece {letter.lower()} {black}"]
    return lines


def _piece_table(variant: Variant) -> str:
    """Return White's half of the table, in which a letter's place picks its picture."""
    king = next((kind.letter for kind in variant.kinds if kind.royal), ".")
    letters: dict[int, str] = {}
    for kind in variant.kinds:
        if kind.letter != king:
            letters[next(picture for picture in _pictures(variant, kind) if picture not in letters)] = kind.letter
    last = max(Picture.QUEEN, *letters)  # XBoard refuses a table shorter than that of chess.
    return "".join(letters.get(place, ".") for place in range(last + 1)) + king


def _pictures(variant: Variant, kind: Kind) -> list[Picture]:
    """Return the pictures that would do for `kind`, the best first."""
    moves = set(terms(kind.moves, variant))
    return [
        *([Picture.PAWN] if kind.pawn else []),
        *(picture for those, picture in _BY_MOVES.items() if set(those.split()) == moves),
        *(picture for those, picture in _BY_SOME_MOVES.items() if set(those.split()) <= moves),
        *_SPARE,
    ]


def _description(variant: Variant, kind: Kind, colour: bool) -> str:
    moves = terms(kind.moves, variant, en_passant=kind.pawn and variant.en_passant)
    if kind.pawn and (runs := pawn_runs(variant, colour)):
        moves.append(f"ifmW{max(runs.values())}")
    if kind.royal:
        moves += _castling_terms(variant, colour)
    return "".join(moves)


def _castling_terms(variant: Variant, colour: bool) -> list[str]:
    """Return how far the king goes on each hand. Black's right is toward the a-file."""
    hand = 1 if colour == WHITE else -1
    shifts = {
        hand * (squares.file_of(castling.king_to) - squares.file_of(castling.king_from))
        for castling in variant.castlings
        if castling.letter.isupper() == (colour == WHITE)
    }
    return sorted({f"i{'s' if -shift in shifts else 'r' if shift > 0 else 'l'}O{abs(shift)}" for shift in shifts})
