"""Teaching XBoard a game: the name it goes by there, and its `setup` and `piece` lines."""

from enum import IntEnum

from tenfold import BLACK, WHITE, variants
from tenfold.movegen import catalog, squares
from tenfold.movegen.variant import Kind, Variant
from tenfold.pgn.xboard_rules import king_of
from tenfold.protocol.cecp_notation import Notation, pawn_runs
from tenfold.protocol.xboard_betza import terms
from tenfold.protocol.xboard_wire import Parent, Wire, wire_of

# XBoard knows these games, by our rules. A `setup` would only make it forget them.
_BUILT_IN = {"chess", "capablanca", "gothic", "janus", "grand"}
# XBoard's own `falcon` is another game, on 10x8, and it would ignore our `setup`. So that name is never announced.
_RENAMED = {"chess": "normal", "falcon": "schulz"}
# Asked for `falcon` on 10x10, it does obey `setup`; but from then on it calls the game by the parent named there.
_SIZED = {"10x10+0_falcon": "falcon", "10x10+0_fairy": "falcon"}
# Without these XBoard judges moves, mates and the fifty moves by the rules of chess.
_UNREFEREED_OPTIONS = "-xlegal -ruleMoves 0"
# The king's place takes a nickname only when reached like the others. A `/` skips to a fixed place in the table.
_SKIP_TO_KING = "/" + "." * 19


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
# Where XBoard judges nothing, a piece looks like what it is called, however its game restricts it.
_BY_NAME = {
    "knight": Picture.KNIGHT,
    "bishop": Picture.BISHOP,
    "rook": Picture.ROOK,
    "queen": Picture.QUEEN,
    "king": Picture.HELMET,
    "archbishop": Picture.ARCHBISHOP,
    "chancellor": Picture.CHANCELLOR,
    "falcon": Picture.FALCON,
    "hunter": Picture.SWORD,
    "wyvern": Picture.DRAGON,
    "gorgona": Picture.COBRA,
    "block": Picture.TOWER,
    "concubine": Picture.BISHOP,
    "princess": Picture.ARCHBISHOP,
    "samurai": Picture.SWORD,
    "promoted knight": Picture.NIGHTRIDER,
    "promoted bishop": Picture.CROWNED_BISHOP,
    "promoted rook": Picture.CROWNED_ROOK,
    "promoted queen": Picture.DRAGON,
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
    """Return the names for the `variants` feature.

    XBoard falls back on the first, so that is orthodox chess. Only the first 22 that are new to it get a button, so
    a user's own games come first, and the others before their other forms, whose names have a hyphen.
    """
    names, own = [_RENAMED.get(name, name) for name in variants()], catalog.definitions()
    return [*sorted(names, key=lambda name: (name != "normal", name not in own, "-" in name)), *_SIZED]


def variant_called(name: str) -> str:
    """Return a name by which `Board` knows the game that XBoard calls `name`."""
    return _SIZED.get(name, name)


def command_options(variant: Variant) -> str:
    """Return the options with which XBoard is to be started for a game."""
    name = f"-variant {_RENAMED.get(variant.name, variant.name)}"
    return name if wire_of(variant).is_refereed else f"{name} {_UNREFEREED_OPTIONS}"


def advice_lines(variant: Variant) -> list[str]:
    """Return what a user must be told. XBoard does not tell an engine whether it tests legality."""
    wire = wire_of(variant)
    if wire.is_refereed:
        return []
    advice = [
        f"XBoard shows {variant.name} rightly only with Test Legality off.",
        f"Start it with {command_options(variant)}",
        "Click a man to see its moves. Click any cyan victims before the square where it lands.",
    ]
    if wire.family.long_turns:
        advice.append("When the opponent's turn goes on, click its clock to pass.")
    return [r"telluser \\" + r"\n".join(advice)]  # XBoard wraps no line, but after two backslashes it reads escapes.


def setup_lines(notation: Notation) -> list[str]:
    """Return the lines that answer `variant`: none for a game that XBoard knows."""
    variant, wire = notation.variant, wire_of(notation.variant)
    size, fen = f"{variant.files}x{variant.ranks}", notation.write_fen(variant.start_fen)
    if variant.name in _BUILT_IN:
        return []
    if notation is not wire and not wire.is_refereed:  # Pieces alone would not describe the game to another GUI.
        return [f"setup {size}+0_{Parent.REFEREED} {fen}"]
    kinds = {notation.write_symbol(kind.letter): kind for kind in reversed(variant.kinds)}
    kinds = dict(sorted(kinds.items(), key=lambda item: variant.kinds.index(item[1])))
    hand = len(kinds) if wire.family.has_hand else 0
    table = _piece_table(wire, kinds)
    lines = [f"setup ({table}{table.swapcase()}) {size}+{hand}_{wire.parent} {fen}"]
    for letter, kind in kinds.items():
        white, black = (_description(variant, kind, colour) for colour in (WHITE, BLACK))
        if white != black:
            lines += [f"piece {letter} {white}", f"piece {letter.lower()} {black}"]
        elif white:
            lines.append(f"piece {letter}& {white}")
    return lines


def _piece_table(wire: Wire, kinds: dict[str, Kind]) -> str:
    """Return White's half of the table, in which a letter's place picks its picture."""

    def entry(letter: str) -> str:
        return f"{letter}={wire.nicknames[letter].lower()}" if letter in wire.nicknames else letter

    king = wire.write_symbol(royal.letter) if (royal := king_of(wire.variant)) else "."
    letters: dict[int, str] = {}
    for letter, kind in kinds.items():
        if letter != king:
            letters[next(picture for picture in _pictures(wire, kind) if picture not in letters)] = letter
    last = max(Picture.QUEEN, *letters)  # XBoard refuses a table shorter than that of chess.
    table = "".join(entry(letters.get(place, ".")) for place in range(last + 1))
    return table + (_SKIP_TO_KING + entry(king) if wire.nicknames else "") + king


def _pictures(wire: Wire, kind: Kind) -> list[Picture]:
    """Return the pictures that would do for `kind`, the best first."""
    moves = set(terms(kind.moves, wire.variant))
    return [
        *([Picture.PAWN] if kind.pawn else []),
        *([_BY_NAME[kind.name]] if kind.name in _BY_NAME and not wire.is_refereed else []),
        *(picture for those, picture in _BY_MOVES.items() if set(those.split()) == moves),
        *(picture for those, picture in _BY_SOME_MOVES.items() if set(those.split()) <= moves),
        *_SPARE,
        *(picture for picture in Picture if picture > Picture.WAZIR),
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
