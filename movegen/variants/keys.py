"""Every key of the dialect: those that Tenfold plays, and those of Fairy-Stockfish's that it knows only to refuse."""

import difflib
import functools

from tenfold.movegen.families.registry import key_owners
from tenfold.support.errors import quoted

COLOURS = ("White", "Black")

NAMED_PIECES = {
    "pawn": "fmWfceF",
    "knight": "N",
    "bishop": "B",
    "rook": "R",
    "queen": "Q",
    "fers": "F",
    "alfil": "A",
    "fersAlfil": "FA",
    "silver": "FfW",
    "aiwok": "RNF",
    "bers": "RF",
    "archbishop": "BN",
    "chancellor": "RN",
    "amazon": "QN",
    "knibis": "mNcB",
    "biskni": "mBcN",
    "kniroo": "mNcR",
    "rookni": "mRcN",
    "shogiPawn": "fW",
    "lance": "fR",
    "shogiKnight": "fN",
    "gold": "WfF",
    "dragonHorse": "BW",
    "clobber": "cW",
    "breakthrough": "fmWfF",
    "cannon": "mRcpR",
    "immobile": "",
    "soldier": "fsW",
    "horse": "nN",
    "elephant": "nA",
    "janggiElephant": "nZ",
    "banner": "RcpRnN",
    "wazir": "W",
    "commoner": "K",
    "centaur": "KN",
    "king": "K",
}
CUSTOM_PIECES = [f"customPiece{number}" for number in range(1, 26)]
PIECES = [*NAMED_PIECES, *CUSTOM_PIECES]
"""In the order in which a game numbers its kinds. Stored self-play depends on it."""

PAWN_ROLES = ("promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes")
_SIDED_SETS = ("promotionPieceTypes", "castlingRookPieces", "castlingKingPiece", "flagPiece", *PAWN_ROLES)
PIECE_SETS = (*(key + colour for key in _SIDED_SETS for colour in COLOURS), "extinctionPieceTypes", "dropNoDoubled")
SIDED = (
    *_SIDED_SETS,
    "flagRegion",
    "dropRegion",
    "promotionRegion",
    "doubleStepRegion",
    "tripleStepRegion",
    "enPassantRegion",
    "castlingKingsideFile",
    "castlingQueensideFile",
)
"""Each stands for itself with White, and with Black, after it."""

_PLAIN = """
    maxRank maxFile startFen doubleStep castling castlingRank castlingRookKingsideFile castlingRookQueensideFile
    mandatoryPawnPromotion immobilityIllegal promotionLimit stalemateValue nMoveRule nFoldRule pawnTypes
    chess960 promotionRank doubleStepRank doubleStepRankMin castlingRookPiece castlingKingFile
    summary aliases family pieceNames royalTypes orthodoxDeadPositions scharnaglArrays
""".split()

OLDER = {
    "whiteFlag": "flagRegionWhite",
    "blackFlag": "flagRegionBlack",
    "whiteDropRegion": "dropRegionWhite",
    "blackDropRegion": "dropRegionBlack",
}


def region_key(colour: str, piece: str) -> str:
    return f"mobilityRegion{colour}{piece[0].upper()}{piece[1:]}"


def _by_colour(*keys: str) -> list[str]:
    return [key + colour for key in keys for colour in COLOURS]


RULES = {
    "pawns": _by_colour(*PAWN_ROLES),
    "promotion": ["promotedPieceType", "mandatoryPiecePromotion", "piecePromotionOnCapture"],
    "regions": ["immobilityIllegal", *(region_key(colour, piece) for colour in COLOURS for piece in PIECES)],
    "drops": [
        *"pieceDrops capturesToHand dropLoop dropChecks firstRankPawnDrops promotionZonePawnDrops".split(),
        *("dropNoDoubled", "dropNoDoubledCount", *_by_colour("dropRegion")),
    ],
    "facing": ["flyingGeneral", "diagonalGeneral"],
    "commoner": _by_colour("castlingKingPiece"),
    "capture": ["mustCapture"],
    "extinction": """
        extinctionValue extinctionPieceTypes extinctionPieceCount extinctionOpponentPieceCount extinctionClaim
        extinctionPseudoRoyal dupleCheck
    """.split(),
    "flag": [
        *_by_colour("flagRegion", "flagPiece"),
        "flagPieceCount",
        "flagPieceBlockedWin",
        "flagMove",
        "flagPieceSafe",
    ],
    "checks": ["checkCounting", "checking"],
    "verdicts": ["checkmateValue", "nFoldValue", "nFoldValueAbsolute", "stalematePieceCount"],
}
"""The keys of each module of `families/combined/`, in the order in which those change a game and judge its end."""

_FOR_A_GUI = "it is a hint for a GUI, and Tenfold works out its own"
_FOR_THE_SEARCH = "Tenfold works out its own values"
WITHOUT_EFFECT = {
    **dict.fromkeys(("variantTemplate", "pieceToCharTable", "pocketSize"), _FOR_A_GUI),
    **dict.fromkeys(("pieceValueMg", "pieceValueEg"), _FOR_THE_SEARCH),
}
"""These change no rule. Each use is noted."""

_OFF = {
    "false": """
        twoBoards sittuyinPromotion pieceDemotion blastOnCapture petrifyBlastPieces castlingDroppedPiece
        oppositeCastling mustDrop sittuyinRookDrop dropOppositeColoredBishop dropPromoted dropOnTop
        gating wallOrMove seirawanGating cambodianMoves pass passWhite passBlack passOnStalemate passOnStalemateWhite
        passOnStalemateBlack makpongRule perpetualCheckIllegal moveRepetitionIllegal shogiPawnDropMateIllegal
        shatarMateRule bikjangRule adjudicateFullBoard
    """,
    "true": "connectVertical connectHorizontal connectDiagonal",
    "none": "enclosingDrop wallingRule flipEnclosedPieces chasingRule materialCounting countingRule",
    "-": """
        janggiCannon blastImmuneTypes mutuallyImmuneTypes petrifyOnCaptureTypes enclosingDropStart diagonalLines
        connectRegion1White connectRegion2White connectRegion1Black connectRegion2Black castlingWins
    """,
    "*": "mustDropType connectPieceTypes",
    "0": "connectN connectNxN collinearN",
    "1": "soldierPromotionRank",
    "win": "connectValue",
    "": "wallingRegion wallingRegionWhite wallingRegionBlack",
}
UNSUPPORTED = {key: value for value, names in _OFF.items() for key in names.split()}
"""With the one value that is accepted, since it asks for nothing."""

_FOREIGN = {
    "materialCounting": "armageddon janggi janggimodern",
    "countingRule": "makruk makpong cambodian karouk asean ai-wok sittuyin",
    "shatarMateRule": "shatar",
    "petrifyOnCaptureTypes": "petrified",
    "blastOnCapture": "nocheckatomic atomic atomar",
    "wallingRule": "isolation isolation7x7 snailtrail duck joust amazons",
    "twoBoards": "bughouse koedem supply",
    "mustDrop": "placement",
    "perpetualCheckIllegal": """
        minishogi mini kyotoshogi micro gorogoro judkins torishogi euroshogi shogi checkshogi shoshogi yarishogi
        okisakishogi minixiangqi xiangqi manchu janggitraditional janggicasual
    """,
    "gating": "seirawan shouse",
    "flipEnclosedPieces": "ataxx flipersi flipello flipello10",
    "board of twelve files": "courier omicron",
}
FOREIGN_GAMES = {game: key for key, games in _FOREIGN.items() for game in games.split()}
"""Fairy-Stockfish's own games that Tenfold cannot play, each with a key or a thing that it needs."""


@functools.cache
def _spellings() -> dict[str, str]:
    sided = [key + side for key in SIDED for side in ("", *COLOURS)]
    combining = [key for each in RULES.values() for key in each]
    return {key.lower(): key for key in [*PIECES, *sided, *_PLAIN, *OLDER, *combining, *WITHOUT_EFFECT, *UNSUPPORTED]}


@functools.cache
def _family_spellings() -> dict[str, str]:
    return {key.lower(): key for key in key_owners()}


def spelt(key: str) -> str | None:
    """A known key, given in any letter case, as the dialect writes it."""
    return _spellings().get(key.lower()) or _family_spellings().get(key.lower())


def owner(key: str) -> str | None:
    """The family that has declared a key, if one has."""
    return None if key.lower() in _spellings() else key_owners().get(key)


def objection(key: str, value: str, hints: bool = True) -> str | None:
    """Why a key cannot be played, if it is unknown or unsupported."""
    if key in UNSUPPORTED:
        advice = "; customPiece = c:pR has its moves, but may hop and take other cannons" * (key == "janggiCannon")
        return None if value.lower() == UNSUPPORTED[key] else f"{key} is not supported{advice}"
    if spelt(key):
        return None
    known = _spellings() | _family_spellings()
    close = difflib.get_close_matches(key.lower()[:40], known, n=1) if hints else []
    return f"{quoted(key)} is not a key" + (f" (did you mean {known[close[0]]}?)" if close else "")
