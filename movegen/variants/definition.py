"""Turns the keys of a game into a Variant. docs/variant-files.md describes the dialect, which is Fairy-Stockfish's."""

import functools
import itertools
import re
from dataclasses import replace

from tenfold.movegen.board.squares import BLACK, MAX_SIDE, WHITE, file_of, rank_of, square_at
from tenfold.movegen.board.structs import MAX_GATED, MAX_KINDS
from tenfold.movegen.board.verdicts import DRAW, LOSS, WIN
from tenfold.movegen.families.base import Family
from tenfold.movegen.families.registry import FAMILIES, family_named
from tenfold.movegen.notation import castling_rights, placement
from tenfold.movegen.variants import betza, keys
from tenfold.movegen.variants.inheritance import Inheritance
from tenfold.movegen.variants.variant import NEVER, Castling, Kind, Variant
from tenfold.support.errors import DefinitionError, InvalidFenError, KeyFault, quoted

_CHESS = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
_FEN = re.compile(r"(\S+)(?: ([wbWB]))?(?: ([-A-La-lQq]+))?(?: (-|[a-j]\S+))?(?: (\d+))?(?: (\d+))?(?: ([^\s+]+))?")
_VERDICTS = {"win": WIN, "loss": LOSS, "draw": DRAW}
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
    for key in (role + colour for role in keys.PAWN_ROLES for colour in keys.COLOURS):
        if inherited.sets.get(key, {"pawn"}) != {"pawn"} and (inherited.sets[key] or "pawn" in inherited.pieces):
            advice = "; enPassantRegion = - turns en passant off" * (inherited.settings[key].written.startswith("enP"))
            raise KeyFault(key, f"is not supported, unless it names just the piece that `pawn` declares{advice}")


def _kinds(inherited: Inheritance) -> dict[str, Kind]:
    consorts = [
        inherited.piece_called("royalTypes", each) for each in "".join(inherited.text("royalTypes").strip("-").split())
    ]
    kinds = {}
    for key in filter(inherited.pieces.__contains__, keys.PIECES):
        letter, notation, name = inherited.pieces[key]
        try:
            moves = _strides(notation.replace("ce", "c") if key == "pawn" else notation)
        except DefinitionError as error:
            raise KeyFault(key, f"cannot be played: {error}") from None
        if sum(len(stride.gated_counts()) for stride in moves) > MAX_GATED:
            raise KeyFault(
                key, f"has more than {MAX_GATED} lame leaps, ridden leaps, bent paths and hops of limited range"
            )
        usual = f"piece {letter}" if key in keys.CUSTOM_PIECES else re.sub("(?=[A-Z])", " ", key).lower()
        kinds[key] = Kind(letter, name or usual, notation, moves, key == "king" or key in consorts, key == "pawn")
    if "pawn" in consorts:
        raise KeyFault("royalTypes", "cannot name the pawn")
    return kinds


def _start(inherited: Inheritance, family: type[Family]) -> list[str]:
    """The fields of the FEN, with those that Fairy-Stockfish lets a file leave out."""
    text = " ".join(inherited.text("startFen", _CHESS).split())
    if not (parts := _FEN.fullmatch(text)):
        raise KeyFault("startFen", f"has fields after the board that cannot be read: {quoted(text.partition(' ')[2])}")
    fields = [given or usual for given, usual in zip(parts.groups(), ("", "w", "-", "-", "0", "1", ""), strict=True)]
    if parts[3] and not parts[4] and len(parts[5] or "") == 1:  # Fairy-Stockfish takes that digit for the missing field
        fields[4:6] = parts[6] or "0", "1"
    if "*" in fields[0]:
        raise KeyFault("startFen", "has missing squares (*), which are not supported")
    if not family.has_hand:
        fields[0] = re.sub(r"\[-?\]$", "", fields[0])
        if "[" in fields[0]:
            placers = " or ".join(name for name in FAMILIES if family_named(name).has_hand)
            raise KeyFault("startFen", f"has men in hand, which only the family {placers} can place")
    return [fields[0], fields[1].lower(), *filter(None, fields[2:])]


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
    king = next((square for square, kind in own.items() if kind.royal), None)
    if inherited.sets.get(f"castlingKingPiece{side}", {"king"}) != {"king"}:
        raise KeyFault(f"castlingKingPiece{side}", "is not supported, unless it names the king")
    if rook is None or king is None or rook == king:
        return None
    if sum(variant.kind(piece).royal and piece & 1 == colour for piece in men.values()) > 1:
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
    name = inherited.text("family", FAMILIES[0]).lower()
    if name not in FAMILIES:
        raise KeyFault("family", f"must be one of {', '.join(FAMILIES)}, not {quoted(name)}")
    for key in inherited.settings:
        if inherited.is_stated_since(key, "family") and (owner := keys.owner(key)) not in (None, name):
            raise KeyFault(key, f"belongs to the family {owner}, and this game's is {name}")
    return name


def _as_written(name: str, inherited: Inheritance) -> Variant:
    files, ranks = inherited.count("maxFile", 8, 1, MAX_SIDE), inherited.count("maxRank", 8, 1, MAX_SIDE)
    kinds, family = _kinds(inherited), family_named(_family(inherited))

    def regions(key: str, *defaults: str) -> tuple[frozenset[int], ...]:
        places = (inherited.region(key + colour, text) for colour, text in zip(keys.COLOURS, defaults, strict=True))
        return tuple(frozenset(square_at(x, y) for x, y in side if x < files and y < ranks) for side in places)

    def choices(colour: str) -> str:
        chosen = inherited.sets.get(f"promotionPieceTypes{colour}", frozenset())
        order = inherited.text(f"promotionPieceTypes{colour}").upper()
        return "".join(sorted((kinds[key].letter for key in kinds if key in chosen), key=order.find))

    if (stalemate := inherited.text("stalemateValue", "draw").lower()) not in _VERDICTS:
        raise KeyFault("stalemateValue", f"must be win, loss or draw, not {quoted(stalemate)}")
    passable = regions("enPassantRegion", "**", "**")
    folds = inherited.count("nFoldRule", 3, 0, _MOST_FOLDS)
    return Variant(
        name=name,
        aliases=tuple(inherited.text("aliases").lower().split()),
        summary="".join(filter(str.isprintable, re.sub(r"\s", " ", inherited.text("summary")))),
        family=_family(inherited),
        files=files,
        ranks=ranks,
        start_fen=" ".join(_start(inherited, family)),
        kinds=tuple(kinds.values()),
        castlings=(),
        shuffled=inherited.flag("chess960", False),
        scharnagl_arrays=inherited.flag("scharnaglArrays", False),
        double_steps=regions("doubleStepRegion", "*2", "*7"),
        triple_steps=regions("tripleStepRegion", "-", "-"),
        en_passant=any(passable),
        en_passant_regions=passable,
        promotions=tuple(map(choices, keys.COLOURS)),
        promotion_regions=regions("promotionRegion", "*8", "*1"),
        must_promote=inherited.flag("mandatoryPawnPromotion", True),
        must_promote_at_end=inherited.flag("immobilityIllegal", False),
        promotion_limits={
            kinds[key].letter: limit for key, limit in inherited.limits.items() if limit and key in kinds
        },
        orthodox_dead_positions=inherited.flag("orthodoxDeadPositions", False),
        stalemate=_VERDICTS[stalemate],
        clock_limit=2 * inherited.count("nMoveRule", 50, 0, _MOST_MOVES) or NEVER,
        repetitions=max(2, folds) if folds else NEVER,
        settings={key: inherited.text(key, usual) for key, usual in family.own_keys().items()},
        source=inherited.source,
    )


def _refuse_overruled(inherited: Inheritance, written: Variant, adapted: Variant) -> None:
    family = family_named(written.family)
    overruled = [
        key for part, asking in _ASKED_BY.items() for key in asking if getattr(written, part) != getattr(adapted, part)
    ]
    overruled += [key for key in inherited.settings if key.startswith("castling") and not family.castles]
    overruled += ["chess960"] * (written.shuffled and not family.only_adds_pieces)
    overruled += ["stalemateValue"] * (not family.has_stalemate)
    for key in overruled:
        if inherited.is_stated_since(key, "family") and inherited.text(key).lower() not in ("-", "false"):
            raise KeyFault(key, f"has no meaning in the family {written.family}, which has its own rule for that")


def _refuse_unplayable(variant: Variant) -> None:
    if len(variant.kinds) > MAX_KINDS:
        forms = f", counting those that the family {variant.family} adds" * any(
            len(k.letter) > 1 for k in variant.kinds
        )
        reason = (
            f"makes {len(variant.kinds)} kinds of piece{forms}, and {MAX_KINDS} is the most; `knight = -` removes one"
        )
        raise KeyFault("family" if forms else "customPiece1", reason)
    is_chess = family_named(variant.family).only_adds_pieces
    for colour, side in enumerate(keys.COLOURS):
        if any(kind.royal or kind.pawn for kind in variant.kinds if kind.letter in variant.promotions[colour]):
            raise KeyFault(f"promotionPieceTypes{side}", "cannot name the pawn or a royal piece")
        last = variant.rank_squares(colour ^ 1, 0)
        for kind in variant.kinds if variant.must_promote_at_end and is_chess else ():
            promotes = kind.pawn and variant.promotion_regions[colour].issuperset(last)
            ways = [(way.dx, way.dy) for way in kind.moves if way.moves]
            if not promotes and not all(any(variant.offset(at, *way) for way in ways) for at in variant.squares):
                raise KeyFault(
                    "immobilityIllegal", f"is supported only for pawns that promote, not for the {kind.name}"
                )


def define(name: str, inherited: Inheritance, header: int = 0, *, hints: bool = True) -> Variant:
    """Raises DefinitionError, with the line of the key at fault, or else the game's `header`.

    Whether the start is a possible position is left to `Reading.verify`, since that takes the game's tables.
    """
    try:
        _refuse_unsupported(inherited, hints)
        written = _as_written(name, inherited)
        family = family_named(written.family)
        adapted = replace(family.adapt(written), shuffled=written.shuffled and family.only_adds_pieces)
        variant = _with_castling(inherited, adapted, family.castles and inherited.flag("castling", True))
        _refuse_overruled(inherited, written, variant)
        _refuse_unplayable(variant)
    except InvalidFenError as error:
        raise inherited.error(KeyFault("startFen", f"does not fit the game: {error}"), header) from None
    except KeyFault as fault:
        raise inherited.error(fault, header) from None
    return variant
