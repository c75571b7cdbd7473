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
from tenfold.movegen.variants.inheritance import Draft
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


def _refuse_unsupported(draft: Draft, hints: bool) -> None:
    found = (
        (setting.line, why)
        for key, setting in draft.settings.items()
        if setting.line and (why := keys.objection(key, setting.value, hints))
    )
    if objections := sorted(set(itertools.islice(found, _MOST_OBJECTIONS))):
        more = "; and more" * any(found)
        raise DefinitionError("; ".join(f"line {line}: {why}" for line, why in objections) + more)
    for key in (role + colour for role in keys.PAWN_ROLES for colour in keys.COLOURS):
        if draft.sets.get(key, {"pawn"}) != {"pawn"} and (draft.sets[key] or "pawn" in draft.pieces):
            advice = "; enPassantRegion = - turns en passant off" * (draft.settings[key].written.startswith("enP"))
            raise KeyFault(key, f"is not supported, unless it names just the piece that `pawn` declares{advice}")


def _kinds(draft: Draft) -> dict[str, Kind]:
    consorts = [draft.piece_called("royalTypes", each) for each in "".join(draft.text("royalTypes").strip("-").split())]
    kinds = {}
    for key in filter(draft.pieces.__contains__, keys.PIECES):
        letter, notation, name = draft.pieces[key]
        try:
            moves = _strides(notation.replace("ce", "c") if key == "pawn" else notation)
        except DefinitionError as error:
            raise KeyFault(key, f"cannot be played: {error}") from None
        if sum(len(stride.gated_counts()) for stride in moves) > MAX_GATED:
            raise KeyFault(key, f"has more than {MAX_GATED} lame leaps, ridden leaps and hops of limited range")
        usual = f"piece {letter}" if key in keys.CUSTOM_PIECES else re.sub("(?=[A-Z])", " ", key).lower()
        kinds[key] = Kind(letter, name or usual, notation, moves, key == "king" or key in consorts, key == "pawn")
    if "pawn" in consorts:
        raise KeyFault("royalTypes", "cannot name the pawn")
    return kinds


def _start(draft: Draft, family: type[Family]) -> list[str]:
    """The fields of the FEN, with those that Fairy-Stockfish lets a file leave out."""
    text = " ".join(draft.text("startFen", _CHESS).split())
    if not (parts := _FEN.fullmatch(text)):
        raise KeyFault("startFen", f"has fields after the board that cannot be read: {quoted(text.partition(' ')[2])}")
    fields = [given or usual for given, usual in zip(parts.groups(), ("", "w", "-", "-", "0", "1", ""), strict=True)]
    if parts[3] and not parts[4] and len(parts[5] or "") == 1:  # Fairy-Stockfish takes that digit for the missing field
        fields[4:6] = parts[6] or "0", "1"
    if not family.has_hand:
        fields[0] = re.sub(r"\[-?\]$", "", fields[0])
        if "[" in fields[0]:
            raise KeyFault("startFen", "has men in hand, which only the family meyer can place")
    return [fields[0], fields[1].lower(), *filter(None, fields[2:])]


def _castling(draft: Draft, variant: Variant, men: dict[int, int], right: str) -> Castling | None:
    """A right of the start's FEN names the outermost rook on a wing, or a file. Without king or rook it is dropped."""
    colour = BLACK if right.islower() else WHITE
    side = keys.COLOURS[colour]
    rank = variant.rank_squares(colour, draft.count("castlingRank", 1, 1, variant.ranks) - 1)
    letters = [
        draft.pieces[key].letter for key in draft.sets.get(f"castlingRookPieces{side}", ["rook"]) if key in draft.pieces
    ]
    own = {square: variant.kind(men[square]) for square in rank if square in men and men[square] & 1 == colour}
    if right in "Kk":
        places = rank[: draft.file("castlingRookKingsideFile", MAX_SIDE) + 1][::-1]
    else:
        places = (
            rank[draft.file("castlingRookQueensideFile", 1) :] if right in "Qq" else rank[ord(right.lower()) - 97 :][:1]
        )
    rook = next((square for square in places if square in own and own[square].letter in letters), None)
    king = next((square for square, kind in own.items() if kind.royal), None)
    if draft.sets.get(f"castlingKingPiece{side}", {"king"}) != {"king"}:
        raise KeyFault(f"castlingKingPiece{side}", "is not supported, unless it names the king")
    if rook is None or king is None or rook == king:
        return None
    if sum(variant.kind(piece).royal and piece & 1 == colour for piece in men.values()) > 1:
        raise KeyFault("castling", "has no meaning for a side with several royal pieces: set it to false")
    toward, key, usual = (
        (1, f"castlingKingsideFile{side}", 7) if rook > king else (-1, f"castlingQueensideFile{side}", 3)
    )
    goal = square_at(draft.file(key, usual), rank_of(king))
    if not 0 < (draft.file(key, usual) - file_of(king)) * toward <= (rook - king) * toward:
        raise KeyFault(key, "must bring the king toward the rook, and no further than the rook's square")
    return castling_rights.way_of(variant, men[king], men[rook], king, rook, goal)


def _with_castling(draft: Draft, variant: Variant, allowed: bool) -> Variant:
    men, rights = placement.of_fen(variant, variant.start_fen), variant.start_fen.split()[2].replace("-", "")
    found = (_castling(draft, variant, men, right) for right in rights * allowed)
    ways = sorted({way.letter: way for way in found if way}.values(), key=lambda way: "KQkq".index(way.letter))
    return replace(variant, castlings=tuple(ways)).with_field(2, "".join(way.letter for way in ways) or "-")


def _family(draft: Draft) -> str:
    name = draft.text("family", "orthodox").lower()
    if name not in FAMILIES:
        raise KeyFault("family", f"must be one of {', '.join(FAMILIES)}, not {quoted(name)}")
    for key, owner in keys.FAMILY_KEYS.items():
        if owner != name and draft.is_stated_since(key, "family"):
            raise KeyFault(key, f"belongs to the family {owner}, and this game's is {name}")
    return name


def _as_written(name: str, draft: Draft) -> Variant:
    files, ranks = draft.count("maxFile", 8, 1, MAX_SIDE), draft.count("maxRank", 8, 1, MAX_SIDE)
    kinds, family = _kinds(draft), family_named(_family(draft))

    def regions(key: str, *defaults: str) -> tuple[frozenset[int], ...]:
        places = (draft.region(key + colour, text) for colour, text in zip(keys.COLOURS, defaults, strict=True))
        return tuple(frozenset(square_at(x, y) for x, y in side if x < files and y < ranks) for side in places)

    def choices(colour: str) -> str:
        chosen = draft.sets.get(f"promotionPieceTypes{colour}", frozenset())
        order = draft.text(f"promotionPieceTypes{colour}").upper()
        return "".join(sorted((kinds[key].letter for key in kinds if key in chosen), key=order.find))

    if (stalemate := draft.text("stalemateValue", "draw").lower()) not in _VERDICTS:
        raise KeyFault("stalemateValue", f"must be win, loss or draw, not {quoted(stalemate)}")
    passable = regions("enPassantRegion", "**", "**")
    folds = draft.count("nFoldRule", 3, 0, _MOST_FOLDS)
    return Variant(
        name=name,
        aliases=tuple(draft.text("aliases").lower().split()),
        summary="".join(filter(str.isprintable, re.sub(r"\s", " ", draft.text("summary")))),
        family=_family(draft),
        files=files,
        ranks=ranks,
        start_fen=" ".join(_start(draft, family)),
        kinds=tuple(kinds.values()),
        castlings=(),
        double_steps=regions("doubleStepRegion", "*2", "*7"),
        triple_steps=regions("tripleStepRegion", "-", "-"),
        en_passant=any(passable),
        en_passant_regions=passable,
        promotions=tuple(map(choices, keys.COLOURS)),
        promotion_regions=regions("promotionRegion", "*8", "*1"),
        must_promote=draft.flag("mandatoryPawnPromotion", True),
        must_promote_at_end=draft.flag("immobilityIllegal", False),
        promotion_limits={kinds[key].letter: limit for key, limit in draft.limits.items() if limit and key in kinds},
        orthodox_dead_positions=draft.flag("orthodoxDeadPositions", False),
        stalemate=_VERDICTS[stalemate],
        clock_limit=2 * draft.count("nMoveRule", 50, 0, _MOST_MOVES) or NEVER,
        repetitions=max(2, folds) if folds else NEVER,
        settings={key: draft.text(key, usual) for key, usual in (family.keys | {family.power_key: ""}).items() if key},
        source=draft.source,
    )


def _refuse_overruled(draft: Draft, written: Variant, adapted: Variant) -> None:
    family = family_named(written.family)
    overruled = [
        key for part, asking in _ASKED_BY.items() for key in asking if getattr(written, part) != getattr(adapted, part)
    ]
    overruled += [key for key in draft.settings if key.startswith("castling") and not family.castles]
    overruled += ["stalemateValue"] * (not family.has_stalemate)
    for key in overruled:
        if draft.is_stated_since(key, "family") and draft.text(key).lower() not in ("-", "false"):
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
    for colour, side in enumerate(keys.COLOURS):
        if any(kind.royal or kind.pawn for kind in variant.kinds if kind.letter in variant.promotions[colour]):
            raise KeyFault(f"promotionPieceTypes{side}", "cannot name the pawn or a royal piece")
        last = variant.rank_squares(colour ^ 1, 0)
        for kind in variant.kinds if variant.must_promote_at_end and variant.family == "orthodox" else ():
            promotes = kind.pawn and variant.promotion_regions[colour].issuperset(last)
            ways = [(way.dx, way.dy) for way in kind.moves if way.moves]
            if not promotes and not all(any(variant.offset(at, *way) for way in ways) for at in variant.squares):
                raise KeyFault(
                    "immobilityIllegal", f"is supported only for pawns that promote, not for the {kind.name}"
                )


def define(name: str, draft: Draft, header: int = 0, *, hints: bool = True) -> Variant:
    """Raises DefinitionError, with the line of the key at fault, or else the game's `header`.

    Whether the start is a possible position is left to `Reading.verify`, since that takes the game's tables.
    """
    try:
        _refuse_unsupported(draft, hints)
        written = _as_written(name, draft)
        family = family_named(written.family)
        variant = _with_castling(draft, family.adapt(written), family.castles and draft.flag("castling", True))
        _refuse_overruled(draft, written, variant)
        _refuse_unplayable(variant)
    except InvalidFenError as error:
        raise draft.error(KeyFault("startFen", f"does not fit the game: {error}"), header) from None
    except KeyFault as fault:
        raise draft.error(fault, header) from None
    return variant
