"""An ending's men, such as KBNvK, as a rising tuple of pieces."""

import random
import re
from collections import Counter

from tenfold.movegen.board.position import put
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.variants.variant import Kind, Variant
from tenfold.support.errors import TablebaseError, quoted
from tenfold.tablebase.records import MAX_MEN, MAX_STATES, PIECE_BITS

Material = tuple[int, ...]

_MAN = r"\+?[A-Z]~?"
_PLACEMENTS_TRIED = 200


def parse(variant: Variant, name: str) -> Material:
    """White's men, a `v`, and Black's. Raises TablebaseError."""
    sides = name.split("v") if name.count("v") == 1 else name.upper().split("V")
    if len(sides) != 2 or not all(re.fullmatch(f"({_MAN})+", side.upper()) for side in sides):
        raise TablebaseError(f"an ending is written as in KBNvK, not as {quoted(name)}")
    men = [(letter, colour) for colour, side in enumerate(sides) for letter in re.findall(_MAN, side.upper())]
    if len(men) > MAX_MEN:
        raise TablebaseError(f"a table has at most {MAX_MEN} men, and {quoted(name)} has {len(men)}")
    for letter, _ in men:
        if not variant.piece(letter):
            letters = " ".join(kind.letter for kind in variant.kinds)
            raise TablebaseError(f"{variant.name} has no piece {letter}; it has {letters}")
    return tuple(sorted(variant.piece(letter) + colour for letter, colour in men))


def _army(variant: Variant, material: Material, colour: int) -> list[Kind]:
    def rank(kind: Kind) -> tuple[bool, bool, int, str]:
        return not kind.royal, kind.pawn, -sum(stride.furthest for stride in kind.moves if stride.reach > 1), kind.betza

    return sorted((variant.kind(piece) for piece in material if piece & 1 == colour), key=rank)


def name_of(variant: Variant, material: Material) -> str:
    return "v".join("".join(kind.letter for kind in _army(variant, material, colour)) for colour in (WHITE, BLACK))


def signature_of(material: Material) -> int:
    return sum(piece << PIECE_BITS * slot for slot, piece in enumerate(material))


def from_signature(signature: int) -> Material:
    return tuple(filter(None, (signature >> PIECE_BITS * slot & (1 << PIECE_BITS) - 1 for slot in range(MAX_MEN))))


def exchanged(material: Material) -> Material:
    return tuple(sorted(piece ^ 1 for piece in material))


def with_more_for_white(material: Material) -> Material:
    return min(material, exchanged(material), key=lambda men: (sum(piece & 1 for piece in men), men))


def can_change(variant: Variant, material: Material) -> bool:
    """Whether one of these men may yet turn into another."""
    movers = tables_of(variant).rules.movers
    return bool(variant.rules) or any(variant.kind(piece).pawn or movers[piece].becomes for piece in material)


def kinds_to_come(variant: Variant, material: Material) -> list[Kind]:
    """Those that may stand on the board, now or later."""
    return list(variant.kinds) if can_change(variant, material) else [variant.kind(piece) for piece in material]


def may_follow(variant: Variant, material: Material, men: Material) -> bool:
    """Whether play could bring `men` down to this ending."""
    if can_change(variant, men):
        return not Counter(piece & 1 for piece in material) - Counter(piece & 1 for piece in men)
    return not Counter(material) - Counter(men)


def require_possible(variant: Variant, material: Material) -> None:
    """Raises TablebaseError, if the game has no tables, or refuses these men wherever they are tried."""
    tables = tables_of(variant)
    if tables.family.recycles:
        raise TablebaseError(f"{variant.name} has no endgame tables, since its captured men come back")
    if len(tables.family.ending_states()) > MAX_STATES:
        raise TablebaseError(f"{variant.name} has no endgame tables, since it counts too many checks")
    squares, dice, faults = sorted(set(variant.squares) - variant.holes), random.Random(0), Counter[str]()
    for _ in range(_PLACEMENTS_TRIED):
        pos = tables.position()
        for square, piece in zip(dice.sample(squares, min(len(material), len(squares))), material, strict=False):
            put(pos, square, piece)
        if not (fault := tables.family.fault(pos)):
            return
        faults[fault] += 1
    raise TablebaseError(f"{name_of(variant, material)} cannot arise in {variant.name}: {faults.most_common(1)[0][0]}")
