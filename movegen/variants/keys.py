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

PAWN_ROLES = ("promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes")  # which only the pawn can have here
PIECE_SETS = ("promotionPieceTypes", "castlingRookPieces", "castlingKingPiece", *PAWN_ROLES)
SIDED = (
    *PIECE_SETS,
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
    chess960 promotionRank doubleStepRank doubleStepRankMin castlingRookPiece
    summary aliases family pieceNames royalTypes orthodoxDeadPositions scharnaglArrays
""".split()

_FOR_A_GUI = "it is a hint for a GUI, and Tenfold works out its own"
_FOR_THE_SEARCH = "Tenfold works out its own values"
WITHOUT_EFFECT = {
    **dict.fromkeys(("variantTemplate", "pieceToCharTable", "pocketSize"), _FOR_A_GUI),
    **dict.fromkeys(("pieceValueMg", "pieceValueEg"), _FOR_THE_SEARCH),
    "castlingKingFile": "the king castles from where it starts",
}
"""These change no rule. Each use is noted."""

_OFF = {
    "false": """
        twoBoards sittuyinPromotion piecePromotionOnCapture mandatoryPiecePromotion pieceDemotion
        blastOnCapture petrifyBlastPieces castlingDroppedPiece oppositeCastling mustCapture mustDrop pieceDrops
        dropLoop capturesToHand firstRankPawnDrops promotionZonePawnDrops sittuyinRookDrop dropOppositeColoredBishop
        dropPromoted dropOnTop gating wallOrMove seirawanGating cambodianMoves pass passWhite passBlack passOnStalemate
        passOnStalemateWhite passOnStalemateBlack makpongRule flyingGeneral nFoldValueAbsolute perpetualCheckIllegal
        moveRepetitionIllegal stalematePieceCount shogiPawnDropMateIllegal shatarMateRule bikjangRule extinctionClaim
        extinctionPseudoRoyal dupleCheck flagPieceBlockedWin flagMove flagPieceSafe checkCounting adjudicateFullBoard
    """,
    "true": "checking dropChecks connectVertical connectHorizontal connectDiagonal",
    "none": "enclosingDrop wallingRule flipEnclosedPieces chasingRule extinctionValue materialCounting countingRule",
    "-": """
        janggiCannon promotedPieceType blastImmuneTypes mutuallyImmuneTypes petrifyOnCaptureTypes enclosingDropStart
        dropNoDoubled diagonalLines extinctionPieceTypes flagRegion flagRegionWhite flagRegionBlack whiteFlag blackFlag
        connectRegion1White connectRegion2White connectRegion1Black connectRegion2Black castlingWins
    """,
    "*": "mustDropType flagPiece flagPieceWhite flagPieceBlack connectPieceTypes",
    "0": "extinctionPieceCount extinctionOpponentPieceCount connectN connectNxN collinearN",
    "1": "dropNoDoubledCount soldierPromotionRank flagPieceCount",
    "draw": "nFoldValue",
    "loss": "checkmateValue",
    "win": "connectValue",
    "": """
        dropRegionWhite dropRegionBlack whiteDropRegion blackDropRegion wallingRegion wallingRegionWhite
        wallingRegionBlack
    """,
}
UNSUPPORTED = {key: value for value, names in _OFF.items() for key in names.split()}
"""With the one value that is accepted, since it asks for nothing."""

_FOREIGN = {
    "materialCounting": "armageddon",
    "pawnTypes": "berolina pawnsideways pawnback legan spartan wolf",
    "countingRule": "makruk makpong cambodian karouk asean ai-wok sittuyin",
    "extinctionValue": """
        shatranj chaturanga losers giveaway antichess suicide codrus extinction kinglet threekings horde petrified
        shatar coregal courier
    """,
    "flagRegion": "kingofthehill racingkings breakthrough fox-and-hounds jesonmor",
    "checkmateValue": "misere",
    "blastOnCapture": "nocheckatomic atomic atomar",
    "wallingRule": "isolation isolation7x7 snailtrail duck joust amazons",
    "checkCounting": "3check 5check checkshogi",
    "pieceDrops": """
        crazyhouse loop chessgi bughouse koedem pocketknight placement shouse dragon minishogi mini kyotoshogi micro
        dobutsu gorogoro judkins torishogi euroshogi shogi yarishogi okisakishogi capahouse supply
    """,
    "promotedPieceType": "shoshogi",
    "gating": "seirawan",
    "flipEnclosedPieces": "ataxx flipersi flipello flipello10",
    "mobilityRegionWhiteKing": "minixiangqi xiangqi manchu janggi janggitraditional janggimodern janggicasual",
    "board with missing squares": "gustav3 omicron troitzky",
}
FOREIGN_GAMES = {game: key for key, games in _FOREIGN.items() for game in games.split()}
"""Fairy-Stockfish's own games that Tenfold cannot play, each with a key or a thing that it needs."""


@functools.cache
def _spellings() -> dict[str, str]:
    sided = [key + side for key in SIDED for side in ("", *COLOURS)]
    return {key.lower(): key for key in [*PIECES, *sided, *_PLAIN, *WITHOUT_EFFECT, *UNSUPPORTED]}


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
    if key.lower().startswith("mobilityregion") and key.isalnum() and key.isascii() and len(key) < 50:
        return f"{key} is not supported"
    if spelt(key):
        return None
    known = _spellings() | _family_spellings()
    close = difflib.get_close_matches(key.lower()[:40], known, n=1) if hints else []
    return f"{quoted(key)} is not a key" + (f" (did you mean {known[close[0]]}?)" if close else "")
