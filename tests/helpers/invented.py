"""Games that nobody has played: seeded random definitions, and their comparison with Fairy-Stockfish."""

import random
import re

import pyffish

from tenfold.movegen.board.steps import CASTLE, EN_PASSANT, LONG, MANNER, PROMOTE
from tenfold.movegen.game import Game, step_text
from tenfold.movegen.variants import files as variant_files
from tenfold.movegen.variants import keys

NAMED = [name for name in keys.NAMED_PIECES if name not in ("pawn", "king", "rook")]
DIRECTIONS = "f b l r v s ff bb fr fl br bl rf lf rb lb fs bs rv lv fh bh rh lh hr hl fb lr".split()
ATOMS = """
    W F D N A H C Z G L J K R B Q WW FF NN N2 R2 R3 B2 B4 Q2 K3 W1 R0 nN nA nD nZ pR pB pQ gR gB gQ pR3 pB4 pQ2 pW gF
""".split()


def read_one(text):
    """The last game of a text, which nothing loads."""
    reading = variant_files.read(text, "test", {})[-1]
    reading.verify()
    return reading


def random_betza(dice):
    def term():
        modifiers = [dice.choice(["", "", "m", "c"]), dice.choice(DIRECTIONS) * (dice.random() < 0.4)]
        return "".join(dice.sample(modifiers, 2)) + dice.choice(ATOMS)

    return "".join(term() for _ in range(dice.choice([1, 1, 2, 2, 3])))


def random_definition(seed):
    dice = random.Random(seed)
    files, ranks = dice.randint(3, 10), dice.randint(5, 10)
    lines = [f"[game{seed}]", f"maxFile = {files}", f"maxRank = {ranks}", "pawn = p", "rook = r"]
    lines.append("king = k" + dice.choice(["", "", "", ":N", ":KN", ":WD", ":R2F", ":fKbW"]))
    lines += [f"{name} = {letter}" for name, letter in zip(dice.sample(NAMED, 2), "ab", strict=True)]
    lines += [f"customPiece{number} = {letter}:{random_betza(dice)}" for number, letter in enumerate("cde", 1)]
    back = [dice.choice("abcdecde.") for _ in range(files)]
    back[0] = back[-1] = "r"
    back[king := dice.randrange(1, files - 1)] = "k"
    pawns = ["p" if dice.random() < 0.8 else "." for _ in range(files)]
    rows = ["".join(back), "".join(pawns), *["." * files] * (ranks - 4), "".join(pawns).upper(), "".join(back).upper()]
    board = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))

    def sometimes(key, *values):
        return [f"{key} = {dice.choice(values)}"] * (dice.random() < 0.3)

    def both(key, *own_ranks):
        white, black = (
            " ".join(f"*{rank}" for rank in side) for side in (own_ranks, [ranks + 1 - at for at in own_ranks])
        )
        return [f"{key}White = {white}", f"{key}Black = {black}"]

    lines += [
        f"startFen = {board} w KQkq - 0 1",
        f"castlingKingsideFile = {dice.randint(king + 2, files)}",
        f"castlingQueensideFile = {dice.randint(1, king)}",
        f"promotionPieceTypes = {''.join(dice.sample('abcder', dice.randint(1, 3)))}",
        *both("promotionRegion", *range(ranks - dice.choice([0, 0, 1, 2]), ranks + 1)),
        *both("doubleStepRegion", *dice.choice([[2], [2], [2, 3], range(1, ranks)])),
        *both("tripleStepRegion", 2) * (ranks > 7 and dice.random() < 0.4),
        *sometimes("mandatoryPawnPromotion", "false"),
        *sometimes("promotionLimit", "r:2", "c:1 d:0"),
        *sometimes("enPassantRegion", "-", "a* b* c*"),
        *sometimes("stalemateValue", "win", "loss"),
        *sometimes("nMoveRule", 0, 3, 8),
        *sometimes("nFoldRule", 0, 2, 4),
    ]
    return "\n".join(lines) + "\n"


def with_random_rules(seed):
    """A small game of chess, with a mixture of the rules that combine."""
    dice = random.Random(seed)

    def some(*choices):
        return [dice.choice(choice.split("|")) for choice in choices if dice.random() < 0.35]

    rules = [
        lambda: ["pieceDrops = true", "capturesToHand = true", *some(
            "dropLoop = true", "dropChecks = false", "firstRankPawnDrops = true", "promotionZonePawnDrops = true",
            "dropNoDoubled = p|dropNoDoubled = n", "dropNoDoubledCount = 2", "dropRegionWhite = *1 *2 *3 c5",
        )],
        lambda: [f"flagPiece = {dice.choice('kpn*')}", "flagRegionWhite = *5 *6", "flagRegionBlack = *1 *2 c3", *some(
            "flagPieceCount = 2", "flagMove = true", "flagPieceSafe = true", "flagPieceBlockedWin = true",
        )],
        lambda: [f"extinctionPieceTypes = {dice.choice(['q', 'nb', '*', 'p'])}", "extinctionValue = loss", *some(
            "extinctionValue = win|extinctionValue = draw", "extinctionPieceCount = 1", "extinctionClaim = true",
            "extinctionOpponentPieceCount = 1",
        )],
        lambda: ["extinctionValue = loss", "extinctionPseudoRoyal = true", "extinctionPieceTypes = k", "commoner = k",
            "castlingKingPiece = k", *some("extinctionPieceTypes = kq|extinctionPieceTypes = kn", "dupleCheck = true",
            "promotionPieceTypes = kqn")],
        lambda: [dice.choice(["checkCounting = true", "checking = false"])],
        lambda: ["mustCapture = true"],
        lambda: ["flyingGeneral = true"],
        lambda: ["mobilityRegionWhiteKing = *1 *2 *3", *some(
            "mobilityRegionBlackQueen = *4 *5 *6", "mobilityRegionWhiteRook = a* f* *1",
            "mobilityRegionBlackPawn = b* c* d* e*",
        )],
        lambda: [f"promotedPieceType = {dice.choice(['n:q', 'r:q p:n', 'b:r n:b'])}", *some(
            "mandatoryPiecePromotion = true", "piecePromotionOnCapture = true", "promotionLimit = q:2",
        )],
        lambda: [f"customPiece1 = p:{dice.choice(['mfFcfeWimfnA', 'fsmWfceFifmnD', 'fKifmnD'])}", "pawnTypes = p",
            *some("mandatoryPawnPromotion = false", "immobilityIllegal = true", "nMoveRuleTypes = -")],
        lambda: some("checkmateValue = win", "nFoldValue = loss", "nFoldValueAbsolute = true", "stalemateValue = win",
            "stalematePieceCount = true"),
    ]  # fmt: skip
    middle = dice.choice(["6/6", "6/6", "*5/5*", "2*3/6"])
    lines = ["maxFile = 6", "maxRank = 6", "promotionRegionWhite = *6", "doubleStepRegionBlack = *5"]
    lines += ["castlingKingsideFile = f", "castlingQueensideFile = b"]
    lines += [f"startFen = rnqkbr/pppppp/{middle}/PPPPPP/RNQKBR w KQkq - {{}}0 1"]
    lines += [line for rule in dice.sample(rules, dice.randint(1, 4)) for line in rule()]
    values = dict(line.split(" = ") for line in lines)
    text = "".join(f"{key} = {value}\n" for key, value in values.items())
    return f"[mix{seed}:chess]\n" + text.format("3+2 " * ("checkCounting" in values))


def compare_with_pyffish(variant, seed, length):
    """Play a random game, asserting that both have the same steps, positions and end. Returns the steps played."""
    name, dice, game = variant.name, random.Random(seed), Game(variant)
    fen, recent = pyffish.start_fen(name), []  # pyffish replays what it is given: the steps that a repetition can span
    for count in range(length):
        steps = {step_text(variant, step): step for step in game.legal_steps()}
        assert sorted(steps) == sorted(pyffish.legal_moves(name, fen, recent)), (game.fen(), fen, recent)
        theirs, ours = pyffish.get_fen(name, fen, recent).split(), game.fen().split()
        assert (ours[:2], ours[4:], len(ours[2])) == (theirs[:2], theirs[4:], len(theirs[2])), (ours, theirs, recent)
        winner, reason = game.ending() or (None, "")
        if not steps:
            verdict = pyffish.game_result(name, fen, recent)
            assert winner == (game.pos.now.side ^ (verdict < 0) if verdict else None), game.fen()
            return count
        if reason != "insufficient material":
            ends, verdict = pyffish.is_optional_game_end(name, fen, recent)
            assert bool(reason) == ends, (game.fen(), reason, fen, recent)
            assert not ends or winner == (game.pos.now.side ^ (verdict < 0) if verdict else None), game.fen()
        rare = [8 if steps[text] & MANNER in (CASTLE, EN_PASSANT, LONG, PROMOTE) else 1 for text in sorted(steps)]
        text = dice.choices(sorted(steps), rare)[0]
        if (
            len(recent) >= 2
            and dice.random() < 0.15
            and (back := re.sub(r"(\D\d+)(\D\d+)", r"\2\1", recent[-2])) in steps
        ):
            text = back
        now = game.pos.now
        if recent and not (now.clock or now.runner or now.castling or game.tables.family.recycles):
            fen, recent = " ".join(theirs), []
        game.push(steps[text])
        recent.append(text)
    return length


FAMILY_KEYS = {
    "imitante": ["customPiece3 = e:mQ", "imitanteTypes = e", "king = k"],
    "chimaera": ["customPiece3 = e:mRmN", "chimaeraTypes = e"],
    "gorgona": ["gorgonaTypes = e"],
    "circean": ["changeOrder = pabcderk"],
    "ambi": ["customPiece2 = -", "customPiece3 = -"],
    "doubles": ["customPiece3 = e:K", "royalTypes = e", "womanTypes = eac"],
}


def with_other_promotion(seed, family):
    """A game of a family, with some of the ways in which a file can change promotion."""
    dice = random.Random(seed)
    lines = [
        "mandatoryPawnPromotion = false",
        "immobilityIllegal = true",
        "promotionRegionWhite = *4 *5 *6\npromotionRegionBlack = *3 *2 *1",
        "promotionRegionWhite = *4\npromotionRegionBlack = *3",
        "promotionRegionWhite = -\npromotionRegionBlack = -",
        "promotionLimit = r:1 a:1",
        "doubleStepRegionWhite = *1 *2 *3 *4\ndoubleStepRegionBlack = *3 *4 *5 *6",
    ]
    return in_family(seed, family) + "".join(f"{line}\n" for line in dice.sample(lines, dice.randint(1, 2)))


def in_family(seed, family):
    """A random game's board, array and pieces under a family's rules."""
    parent = random_definition(seed)
    lines = [f"[{family}{seed}:game{seed}]", f"family = {family}", *FAMILY_KEYS.get(family, [])]
    fen = re.search("startFen = (.*)", parent)[1]
    if family == "ambi":
        lines.append(f"startFen = {fen.translate(str.maketrans('deDE', 'acAC'))}")
    if family == "doubles":
        board, _, rest = fen.translate(str.maketrans("eE", "aA")).partition(" ")
        lines.append(f"startFen = {board.replace('r', 'e', 1).replace('R', 'E', 1)} {rest}")
    if family in ("imitante", "chimaera", "gorgona", "doubles"):
        lines.append("promotionPieceTypes = ra")
    return parent + "\n".join(lines) + "\n"
