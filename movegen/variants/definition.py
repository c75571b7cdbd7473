"""Turns the keys of a game into a Variant. docs/variant-files.md describes the dialect, which is Fairy-Stockfish's."""

import functools
import itertools
import re
from dataclasses import replace

from tenfold.movegen.board.squares import BLACK, MAX_SIDE, WHITE, file_of, rank_of, square_at
from tenfold.movegen.board.structs import MAX_GATED, MAX_KINDS
from tenfold.movegen.families.base import Family
from tenfold.movegen.families.registry import COMBINED, FAMILIES, family_named, rule_named
from tenfold.movegen.notation import castling_rights, epd, placement
from tenfold.movegen.variants import betza, keys
from tenfold.movegen.variants.inheritance import Inheritance
from tenfold.movegen.variants.variant import NEVER, Castling, Kind, Variant
from tenfold.support.errors import DefinitionError, InvalidFenError, KeyFault, quoted

_CHESS = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
_FEN = re.compile(r"(\S+)(?: ([wbWB]))?(?: ([-A-La-lQq]+))?(?: (-|[a-j]\S+))?(?: (\d+))?(?: (\d+))?(?: ([^\s+]+))?")
_MOST_MOVES, _MOST_FOLDS = 500, 100
_MOST_OBJECTIONS = 20  # that are told, of one game

_strides = functools.lru_cache(maxsize=256)(betza.parse)

# The keys that ask for each part of a Variant which a family may overrule.
_ASKED_BY = {
    "double_steps": ("doubleStep", "doubleStepRegionWhite", "doubleStepRegionBlack"),
    "triple_steps": ("tripleStepRegionWhite", "tripleStepRegionBlack"),
    "en_passant": ("enPassantRegionWhite", "enPassantRegionBlack"),
    "promotions": ("promotionPieceTypesWhite", "promotionPieceTypesBlack", "mandatoryPawnPromotion"),
    "promotion_regions": ("promotionRegionWhite", "promotionRegionBlack"),
    "orthodox_dead_positions": ("orthodoxDeadPositions",),
}


def _refuse_unsupported(inherited: Inheritance, hints: bool) -> None:
    found = (
        (setting.line, why)
        for key, setting in inherited.settings.items()
        if setting.line and (why := keys.objection(key, setting.value, hints))
    )
    if objections := sorted(set(itertools.islice(found, _MOST_OBJECTIONS))):
        more = "; and more" * any(found)
        raise DefinitionError("; ".join(f"line {line}: {why}" for line, why in objections) + more)


def _kinds(inherited: Inheritance) -> dict[str, Kind]:
    consorts = [
        inherited.piece_called("royalTypes", each) for each in "".join(inherited.text("royalTypes").strip("-").split())
    ]
    kinds = {}
    for key in filter(inherited.pieces.__contains__, keys.PIECES):
        letter, notation, name = inherited.pieces[key]
        try:
            moves, first = _strides(notation), tuple(stride for stride in _strides(notation, True) if stride.moves)
        except DefinitionError as error:
            raise KeyFault(key, f"cannot be played: {error}") from None
        if sum(len(stride.gated_counts()) for stride in moves) + sum(way.furthest for way in first) > MAX_GATED:
            raise KeyFault(
                key, f"has more than {MAX_GATED} lame leaps, ridden leaps, bent paths and hops of limited range"
            )
        usual = f"piece {letter}" if key in keys.CUSTOM_PIECES else re.sub("(?=[A-Z])", " ", key).lower()
        is_royal = key == "king" or key in consorts
        kinds[key] = Kind(letter, name or usual, notation, moves, is_royal, key == "pawn", first)
    if "pawn" in consorts:
        raise KeyFault("royalTypes", "cannot name the pawn")
    return kinds


def _start(inherited: Inheritance, family: type[Family]) -> list[str]:
    """The fields of the FEN, with those that Fairy-Stockfish lets a file leave out."""
    words = inherited.text("startFen", _CHESS).split()
    checks = [word for word in words[1:] if epd.CHECKS.fullmatch(word)][:1]
    text = " ".join(word for word in words if word not in checks)
    if not (parts := _FEN.fullmatch(text)):
        raise KeyFault("startFen", f"has fields after the board that cannot be read: {quoted(text.partition(' ')[2])}")
    fields = [given or usual for given, usual in zip(parts.groups(), ("", "w", "-", "-", "0", "1", ""), strict=True)]
    if parts[3] and not parts[4] and len(parts[5] or "") == 1:  # Fairy-Stockfish takes that digit for the missing field
        fields[4:6] = parts[6] or "0", "1"
    if placement.HOLE in fields[0] and not family.combines:
        raise KeyFault("startFen", "has missing squares (*), which only a game with the rules of chess can have")
    if not family.has_hand:
        fields[0] = re.sub(r"\[-?\]$", "", fields[0])
        if "[" in fields[0] and not (family.combines and inherited.flag("pieceDrops", False)):
            placers = " or ".join(name for name in FAMILIES if family_named(name).has_hand)
            raise KeyFault("startFen", f"has men in hand, which need pieceDrops = true, or the family {placers}")
    checks *= family.combines and inherited.flag("checkCounting", False)
    return [fields[0], fields[1].lower(), *fields[2:4], *checks, *filter(None, fields[4:])]


def _castling(inherited: Inheritance, variant: Variant, men: dict[int, int], right: str) -> Castling | None:
    """A right of the start's FEN names the outermost rook on a wing, or a file. Without king or rook it is dropped."""
    colour = BLACK if right.islower() else WHITE
    side = keys.COLOURS[colour]
    rank = variant.rank_squares(colour, inherited.count("castlingRank", 1, 1, variant.ranks) - 1)
    letters = [
        inherited.pieces[key].letter
        for key in inherited.sets.get(f"castlingRookPieces{side}", ["rook"])
        if key in inherited.pieces
    ]
    own = {square: variant.kind(men[square]) for square in rank if square in men and men[square] & 1 == colour}
    if right in "Kk":
        places = rank[: inherited.file("castlingRookKingsideFile", MAX_SIDE) + 1][::-1]
    else:
        places = (
            rank[inherited.file("castlingRookQueensideFile", 1) :]
            if right in "Qq"
            else rank[ord(right.lower()) - 97 :][:1]
        )
    rook = next((square for square in places if square in own and own[square].letter in letters), None)
    castlers = inherited.letters(f"castlingKingPiece{side}") if variant.rules else frozenset()
    kings = [square for square, kind in own.items() if (kind.letter in castlers if castlers else kind.royal)]
    if len(kings) > 1 and castlers:
        kings = [square for square in kings if file_of(square) == inherited.file("castlingKingFile", 5)]
    king = next(iter(kings), None)
    if rook is None or king is None or rook == king:
        return None
    royals = sum(variant.kind(piece).royal and piece & 1 == colour for piece in men.values())
    if royals and not own[king].royal:
        raise KeyFault(f"castlingKingPiece{side}", "must name the king, for a side that has one")
    if royals > 1:
        raise KeyFault("castling", "has no meaning for a side with several royal pieces: set it to false")
    toward, key, usual = (
        (1, f"castlingKingsideFile{side}", 7) if rook > king else (-1, f"castlingQueensideFile{side}", 3)
    )
    goal = square_at(inherited.file(key, usual), rank_of(king))
    if variant.shuffled:
        if not (0 <= file_of(goal) - toward < variant.files and inherited.file(key, usual) < variant.files):
            raise KeyFault(key, "must leave king and rook on the board")
    elif not 0 < (inherited.file(key, usual) - file_of(king)) * toward <= (rook - king) * toward:
        raise KeyFault(key, "must bring the king toward the rook, and no further than the rook's square")
    return castling_rights.way_of(variant, men[king], men[rook], king, rook, goal)


def _with_castling(inherited: Inheritance, variant: Variant, allowed: bool) -> Variant:
    men, rights = placement.of_fen(variant, variant.start_fen), variant.start_fen.split()[2].replace("-", "")
    found = (_castling(inherited, variant, men, right) for right in rights * allowed)
    ways = sorted({way.letter: way for way in found if way}.values(), key=lambda way: "KQkq".index(way.letter))
    return replace(variant, castlings=tuple(ways)).with_field(2, "".join(way.letter for way in ways) or "-")


def _family(inherited: Inheritance) -> str:
    """Whether an orthodox game is `combined` is for its keys to say."""
    name = inherited.text("family", FAMILIES[0]).lower()
    name = FAMILIES[0] if name == COMBINED else name
    if name not in FAMILIES:
        raise KeyFault("family", f"must be one of {', '.join(FAMILIES)}, not {quoted(name)}")
    for key in inherited.settings:
        if inherited.is_stated_since(key, "family") and (owner := keys.owner(key)) not in (None, name):
            raise KeyFault(key, f"belongs to the family {owner}, and this game's is {name}")
    return name


def _as_written(name: str, inherited: Inheritance) -> Variant:
    files, ranks = inherited.count("maxFile", 8, 1, MAX_SIDE), inherited.count("maxRank", 8, 1, MAX_SIDE)
    kinds, family = _kinds(inherited), family_named(_family(inherited))

    def choices(colour: str) -> str:
        chosen = inherited.sets.get(f"promotionPieceTypes{colour}", frozenset())
        order = inherited.text(f"promotionPieceTypes{colour}").upper()
        return "".join(sorted((kinds[key].letter for key in kinds if key in chosen), key=order.find))

    start, passable = _start(inherited, family), inherited.regions("enPassantRegion", "**", "**")
    folds = inherited.count("nFoldRule", 3, 0, _MOST_FOLDS)
    return Variant(
        name=name,
        aliases=tuple(inherited.text("aliases").lower().split()),
        summary="".join(filter(str.isprintable, re.sub(r"\s", " ", inherited.text("summary")))),
        family=_family(inherited),
        files=files,
        ranks=ranks,
        holes=placement.holes_in(start[0]),
        start_fen=" ".join(start),
        kinds=tuple(kinds.values()),
        castlings=(),
        shuffled=inherited.flag("chess960", False),
        scharnagl_arrays=inherited.flag("scharnaglArrays", False),
        double_steps=inherited.regions("doubleStepRegion", "*2", "*7"),
        triple_steps=inherited.regions("tripleStepRegion", "-", "-"),
        en_passant=any(passable),
        en_passant_regions=passable,
        promotions=tuple(map(choices, keys.COLOURS)),
        promotion_regions=inherited.regions("promotionRegion", "*8", "*1"),
        must_promote=inherited.flag("mandatoryPawnPromotion", True),
        must_promote_at_end=inherited.flag("immobilityIllegal", False),
        promotion_limits={
            kinds[key].letter: limit for key, limit in inherited.limits.items() if limit and key in kinds
        },
        orthodox_dead_positions=inherited.flag("orthodoxDeadPositions", False),
        stalemate=inherited.verdict("stalemateValue", "draw"),
        clock_limit=2 * inherited.count("nMoveRule", 50, 0, _MOST_MOVES) or NEVER,
        repetitions=max(2, folds) if folds else NEVER,
        settings={key: inherited.text(key, usual) for key, usual in family.own_keys().items()},
        rules=(),
        source=inherited.source,
    )


def _with_rules(inherited: Inheritance, variant: Variant) -> Variant:
    """An orthodox game that switches on any rule of the family `combined` belongs to it."""
    family, has_first_moves = family_named(variant.family), any(kind.first_moves for kind in variant.kinds)
    if has_first_moves and not family.combines:
        raise KeyFault("family", f"{variant.family} cannot have a piece with first moves, which Betza's i gives")
    for name, own in keys.RULES.items():
        stated = [key for key in own if key in inherited.settings]
        if not family.combines:
            stated = [key for key in stated if inherited.is_stated_since(key, "family") and key != "immobilityIllegal"]
        if (stated or (has_first_moves and name == "pawns")) and (rule := rule_named(name).read(inherited, variant)):
            if not family.combines:
                raise KeyFault(stated[0], f"has no meaning in the family {variant.family}, which has its own rules")
            variant = rule.adapt(replace(variant, family=COMBINED, rules=(*variant.rules, rule)))
    return variant


def _refuse_overruled(inherited: Inheritance, written: Variant, adapted: Variant) -> None:
    family = family_named(written.family)
    overruled = [
        key for part, asking in _ASKED_BY.items() for key in asking if getattr(written, part) != getattr(adapted, part)
    ]
    overruled += [key for key in inherited.settings if key.startswith("castling") and not family.castles]
    overruled += ["chess960"] * (written.shuffled and not family.combines)
    overruled += ["stalemateValue"] * (not family.has_stalemate)
    for key in overruled:
        if inherited.is_stated_since(key, "family") and inherited.text(key).lower() not in ("-", "false"):
            raise KeyFault(key, f"has no meaning in the family {written.family}, which has its own rule for that")


def _refuse_unplayable(variant: Variant) -> None:
    if len(variant.kinds) > MAX_KINDS:
        count = f"{len(variant.kinds)} kinds of piece, counting their marked forms"
        raise KeyFault("family", f"makes {count}, and {MAX_KINDS} is the most; `knight = -` removes one")
    for colour, side in enumerate(keys.COLOURS):
        if any(kind.royal or kind.pawn for kind in variant.kinds if kind.letter in variant.promotions[colour]):
            raise KeyFault(f"promotionPieceTypes{side}", "cannot name the pawn or a royal piece")


def define(name: str, inherited: Inheritance, header: int = 0, *, hints: bool = True) -> Variant:
    """Raises DefinitionError, with the line of the key at fault, or else the game's `header`.

    Whether the start is a possible position is left to `Reading.verify`, since that takes the game's tables.
    """
    try:
        _refuse_unsupported(inherited, hints)
        written = _as_written(name, inherited)
        family = family_named(written.family)
        adapted = replace(family.adapt(written), shuffled=written.shuffled and family.combines)
        variant = _with_castling(
            inherited, _with_rules(inherited, adapted), family.castles and inherited.flag("castling", True)
        )
        _refuse_overruled(inherited, written, variant)
        _refuse_unplayable(variant)
    except InvalidFenError as error:
        raise inherited.error(KeyFault("startFen", f"does not fit the game: {error}"), header) from None
    except KeyFault as fault:
        raise inherited.error(fault, header) from None
    return variant
