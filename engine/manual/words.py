"""Words for a user's own game, worked out from its definition."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from tenfold.movegen.board.squares import BLACK, name_of
from tenfold.movegen.board.verdicts import DRAW, WIN
from tenfold.movegen.families.explain import regions_in_words
from tenfold.movegen.families.registry import family_named
from tenfold.movegen.variants.betza import UNLIMITED, Stride
from tenfold.movegen.variants.legs import Vector
from tenfold.movegen.variants.variant import NEVER, Kind, Variant

_DIAGONAL, _STRAIGHT = "diagonally", "along a rank or file"


def _heading(vectors: Collection[Vector], whole: int) -> str:
    if len(vectors) == whole:
        return ""
    ways = {
        "forward": [dy > 0 for _, dy in vectors],
        "backward": [dy < 0 for _, dy in vectors],
        "sideways": [dy == 0 for _, dy in vectors],
    }
    named = [way for way, goes in ways.items() if any(goes)]
    is_whole_way = all((-dx, dy) in vectors for dx, dy in vectors) and (whole == 4 or len(vectors) == 4 * len(named))
    return f", {' or '.join(named)} only" if is_whole_way else ", in the directions drawn"


def _deed(stride: Stride) -> str:
    return "Moves and takes" if stride.moves and stride.takes else "Moves" if stride.moves else "Takes"


def _phrase(stride: Stride, vectors: Collection[Vector]) -> str:
    """`stride` has the longer leg as its dx."""
    is_ahead = all(dx == 0 < dy for dx, dy in vectors)
    line = "straight ahead" if is_ahead else _DIAGONAL if stride.dy else _STRAIGHT
    far = "any distance" if stride.reach == UNLIMITED else f"up to {stride.reach} squares"
    if stride.hops:
        way = (
            f"{line} over one man, to the square just behind it" if stride.reach == 1 else f"{far} {line}, over one man"
        )
    elif not stride.is_leap:
        way = f"{'one square' if stride.reach == 1 else far} {line}"
    else:
        is_oblique = 0 < stride.dy < stride.dx
        way = "by a leap of " + (f"{stride.dx} by {stride.dy}" if is_oblique else f"{stride.dx} {line}")
        times = "again and again" if stride.reach == UNLIMITED else f"up to {stride.reach} times"
        way += " that can be blocked" * stride.lame + f", made {times} in a line" * (stride.reach > 1)
    return f"{_deed(stride)} {way}{'' if is_ahead else _heading(vectors, 8 if 0 < stride.dy < stride.dx else 4)}."


def of_moves(kind: Kind) -> str:
    groups: dict[Stride, set[Vector]] = defaultdict(set)
    for stride in (each for each in kind.moves if not each.gates):
        short, long = sorted((abs(stride.dx), abs(stride.dy)))
        groups[replace(stride, dx=long, dy=short)].add((stride.dx, stride.dy))
    phrases = [_phrase(*group) for group in groups.items()]
    for phrase in list(phrases):
        if (
            _DIAGONAL in phrase
            and not phrase.endswith(("only.", "drawn."))
            and (twin := phrase.replace(_DIAGONAL, _STRAIGHT)) in phrases
        ):
            phrases[phrases.index(phrase)] = phrase.replace(_DIAGONAL, "along any of the eight lines")
            phrases.remove(twin)
    bent = (f"{_deed(way)} along the bent paths drawn, which can be blocked." for way in kind.moves if way.gates)
    first = (
        [f"From where it starts, also: {of_moves(replace(kind, moves=kind.first_moves, first_moves=()))}"]
        if kind.first_moves
        else []
    )
    return " ".join([*phrases, *dict.fromkeys(bent), *first]) or "Never moves."


def of_rules(variant: Variant) -> list[str]:
    """What a file can change in the common rules."""
    said = []
    if any(kind.pawn for kind in variant.kinds):
        for count, regions in (("two", variant.double_steps), ("three", variant.triple_steps)):
            said += [f"A pawn may advance {count} squares from {regions_in_words(variant, regions)}."] * any(regions)
        said += ["There is no en passant."] * (bool(said) and not variant.en_passant)
        if any(variant.promotion_regions):
            where = regions_in_words(variant, variant.promotion_regions)
            said.append(f"It {'must' if variant.must_promote else 'may'} promote on {where}.")
    if limits := [f"{limit} of {letter}" for letter, limit in variant.promotion_limits.items()]:
        said.append(f"No change of kind may give a side more than {', '.join(limits)}.")
    said += [
        f"Castling is {name_of(way.king_from)}{name_of(way.written_to)}."
        for way in variant.castlings
        if way.written_to != way.king_to
    ]
    if variant.stalemate != DRAW:
        said.append(f"A side that is stalemated {'wins' if variant.stalemate == WIN else 'loses'}.")
    if (moves := variant.clock_limit) != 100:
        said.append("No count of moves draws." if moves == NEVER else f"{moves} steps without progress draw.")
    if (times := variant.repetitions) != 3:
        said.append("Repetition does not draw." if times == NEVER else f"A position that arises {times} times draws.")
    return said


def doubts(variant: Variant) -> list[str]:
    """What is legal, but often not what its writer meant."""
    found = []
    if any(kind.pawn for kind in variant.kinds):
        parts = {"promotionRegion": variant.promotion_regions, "doubleStepRegion": variant.double_steps}
        for key, (white, black) in parts.items():
            if {variant.facing(BLACK, square) for square in white} != black:
                found.append(f"{key}White and {key}Black are not mirror images")
        if any(variant.promotions):
            pieces = [kind for kind in variant.kinds if not (kind.pawn or kind.royal)]
            if left_out := {kind.bare_letter for kind in pieces} - set("".join(variant.promotions)):
                found.append(
                    f"no pawn promotes to {', '.join(sorted(left_out))}: promotionPieceTypes lists the choices"
                )
        elif any(variant.promotion_regions) and not family_named(variant.family).crowns_pawns:
            found.append("pawns have nothing to promote to: promotionPieceTypes lists the choices")
    return found
