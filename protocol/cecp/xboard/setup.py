"""Teaching XBoard a game: the name it goes by there, and its `setup` and `piece` lines."""

from tenfold import BLACK, WHITE
from tenfold.movegen.board import squares
from tenfold.movegen.families.registry import FAMILIES
from tenfold.movegen.variants import catalog, files
from tenfold.movegen.variants.variant import Kind, Variant
from tenfold.pgn.xboard_rules import king_of
from tenfold.protocol.cecp.notation import Notation, pawn_runs
from tenfold.protocol.cecp.xboard.betza import terms
from tenfold.protocol.cecp.xboard.pictures import Picture, pictures_of
from tenfold.protocol.cecp.xboard.wire import Parent, Wire, wire_of

# XBoard's own `falcon` is another game, on 10x8, and it would ignore our `setup`. So that name is never announced.
_RENAMED = {"chess": "normal", "falcon": "schulz"}
# Asked for `falcon` on 10x10, it does obey `setup`; but from then on it calls the game by the parent named there.
_SIZED = {"10x10+0_falcon": "falcon", "10x10+0_fairy": "falcon"}
# Without these XBoard judges moves, mates and the fifty moves by the rules of chess.
_UNREFEREED_OPTIONS = "-xlegal -ruleMoves 0"
_REFEREED_OPTIONS = "-legal -ruleMoves 51"  # Its defaults, but it keeps the others from one run to the next.
# The king's place takes a nickname only when reached like the others. A `/` skips to a fixed place in the table.
_SKIP_TO_KING = "/" + "." * 19
_SHADOW = 11  # From a piece's place to that of a pawn who has become it.
# WinBoard has fairy pieces at three sizes only. It changes to one of them by itself, unless the parent has drops.
_FAIRY_SIZE = "-size middling"
# WinBoard has 15 buttons, and 4.8 has 9. These games, which 4.8 can show, get the first.
_LEADING = ("wyvern", "centaur", "imitante", "gorgona", "duffers", "ambi", "obstacles", "circean")


def announced_names() -> list[str]:
    """Return the names for the `variants` feature.

    XBoard falls back on the first, so that is orthodox chess. Only the first 22 that are new to it get a button, so
    a user's own games come first, then one of each family, then the other forms, whose names have a hyphen, and last
    Fairy-Stockfish's.
    """
    firsts, own = [files.games_of(family)[0] for family in FAMILIES], catalog.definitions()
    names = [_RENAMED.get(name, name) for name in dict.fromkeys([*_LEADING, *firsts, "falcon", *catalog.names()])]
    borrowed = [name for name in catalog.playable() if name not in [*names, *_RENAMED, Parent.REFEREED]]
    return [*sorted(names, key=lambda name: (name != "normal", name not in own, "-" in name)), *borrowed, *_SIZED]


def variant_called(name: str) -> str:
    """Return a name by which `Board` knows the game that XBoard calls `name`."""
    return _SIZED.get(name, name)


def command_options(variant: Variant) -> str:
    """Return the options with which XBoard is to be started for a game."""
    name = f"-variant {_RENAMED.get(variant.name, variant.name)}"
    return name if wire_of(variant).is_refereed else f"{name} {_UNREFEREED_OPTIONS}"


def listed_options(variant: Variant) -> str:
    """Return a game's options in WinBoard's engine list, which must undo those of the game before."""
    wire = wire_of(variant)
    more = [_REFEREED_OPTIONS] * wire.is_refereed + [_FAIRY_SIZE] * _needs_fairy_size(wire)
    return " ".join([command_options(variant), *more])


def _needs_fairy_size(wire: Wire) -> bool:
    return wire.parent in (Parent.DROPS, Parent.RECYCLES) and max(_places(wire), default=Picture.PAWN) > Picture.QUEEN


def advice_lines(variant: Variant) -> list[str]:
    """Return what a user must be told. XBoard does not tell an engine whether it tests legality.

    WinBoard's box has room for four lines of about 55 letters, and cuts off the rest.
    """
    wire = wire_of(variant)
    if wire.is_refereed:
        return []
    advice = [
        "This game needs Test Legality off. Start it with",
        command_options(variant),
        "Click a man, any cyan victims, then where it lands.",
    ]
    if wire.family.long_turns:
        advice.append("If the opponent's turn goes on, click its clock to pass.")
    if _needs_fairy_size(wire):
        advice.append("WinBoard needs the size Petite, Middling or Bulky.")
    return [r"telluser \\" + r"\n".join(advice)]  # XBoard wraps no line, but after two backslashes it reads escapes.


def setup_lines(notation: Notation) -> list[str]:
    """Return the lines that answer `variant`: none for a game that XBoard knows."""
    variant, wire = notation.variant, wire_of(notation.variant)
    size, fen = f"{variant.files}x{variant.ranks}", notation.write_fen(variant.start_fen)
    if wire.is_known:  # A `setup` would only make XBoard forget the rules.
        return []
    if notation is not wire and not wire.is_refereed:  # Pieces alone would not describe the game to another GUI.
        return [f"setup {size}+0_{Parent.REFEREED} {fen}"]
    kinds = _kinds_by_letter(notation)
    hand = len(kinds) - bool(wire.family.recycles and king_of(variant)) if wire.family.has_hand else 0
    table = _piece_table(notation)
    lines = [f"setup ({table}{table.swapcase()}) {size}+{hand}_{wire.parent} {fen}"]
    for letter, kind in kinds.items():
        white, black = (_description(variant, kind, colour) for colour in (WHITE, BLACK))
        if white != black:
            lines += [f"piece {letter} {white}", f"piece {letter.lower()} {black}"]
        elif white:
            lines.append(f"piece {letter}& {white}")
    return lines


def _kinds_by_letter(notation: Notation) -> dict[str, Kind]:
    """Of kinds that share a letter, the first stands for all."""
    kinds: dict[str, Kind] = {}
    for kind in notation.variant.kinds:
        kinds.setdefault(notation.write_symbol(kind.letter), kind)
    return kinds


def _king_letter(notation: Notation) -> str:
    return notation.write_symbol(royal.letter) if (royal := king_of(notation.variant)) else "."


def _places(notation: Notation) -> dict[int, str]:
    """Return the letter that has each picture, but for the king's. A ~ is a promoted pawn, captured as a pawn."""
    kinds, variant = _kinds_by_letter(notation), notation.variant
    kinds.pop(_king_letter(notation), None)
    letters = pictures_of(wire_of(variant), kinds)
    marked = [kind.promoted_to for kind in variant.kinds if kind.letter.endswith("~")]
    shadows = [
        place + _SHADOW for place, letter in letters.items() if kinds[letter].letter in marked and place < _SHADOW
    ]
    return dict.fromkeys(shadows, "~") | letters


def _piece_table(notation: Notation) -> str:
    """Return White's half of the table, in which a letter's place picks its picture."""
    nicknames = wire_of(notation.variant).nicknames

    def entry(letter: str) -> str:
        return f"{letter}={nicknames[letter].lower()}" if letter in nicknames else letter

    king, letters = _king_letter(notation), _places(notation)
    last = max([Picture.QUEEN, *letters])  # XBoard refuses a table shorter than that of chess.
    table = "".join(entry(letters.get(place, ".")) for place in range(last + 1))
    return table + (_SKIP_TO_KING + entry(king) if nicknames else "") + king


def _description(variant: Variant, kind: Kind, colour: bool) -> str:
    moves = terms(kind.moves, variant, en_passant=kind.pawn and variant.en_passant)
    if kind.pawn and (runs := pawn_runs(variant, colour)):
        moves.append(f"ifmW{max(runs.values())}")
    if kind.royal:
        moves += _castling_terms(variant, colour)
    return "".join(moves)


def _castling_terms(variant: Variant, colour: bool) -> list[str]:
    """Return how far the king goes on each hand. Black's right is toward the a-file. A `j` sets the rooks in one."""
    hand = 1 if colour == WHITE else -1
    shifts = {
        hand * (squares.file_of(castling.king_to) - squares.file_of(castling.king_from))
        for castling in variant.castlings
        if castling.letter.isupper() == (colour == WHITE)
    }
    inset = "j" * min((squares.file_of(castling.rook_from) for castling in variant.castlings), default=0)
    hands = {shift: "s" if -shift in shifts else "r" if shift > 0 else "l" for shift in shifts}
    return sorted({f"i{hand}{inset}O{abs(shift)}" for shift, hand in hands.items()})
