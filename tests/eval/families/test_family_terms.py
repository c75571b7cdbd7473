"""Each family's evaluation prefers what a good player would. White is to move, and the first position is the better."""

import pytest
from playouts import Judge

from tenfold import Board
from tenfold.board import game_of
from tenfold.eval.model import Model, derived, family_module
from tenfold.movegen.variants import catalog

PREFERENCES = {
    "a petrified queen is worth less": (
        "gorgona",
        "k9/p9/4q5/10/10/10/4G5/10/P9/K9 w",
        "k9/p9/5q4/10/10/10/4G5/10/P9/K9 w",
    ),
    "a petrified man cannot run from a pawn": (
        "gorgona",
        "k9/p9/4r5/3P6/10/10/4G5/10/10/K9 w",
        "k9/p9/4r5/2P7/10/10/4G5/10/10/K9 w",
    ),
    "a second centaur is a life in hand": (
        "centaur-double",
        "10/9k/p9/10/10/10/10/P9/K8K/10 w",
        "10/9k/p9/10/10/10/10/P9/K8B/10 w",
    ),
    "a chimaera that sees the king can drag it out": (
        "chimaera",
        "q3k4r/p9/10/10/10/10/4X5/10/P9/KQ7R w",
        "q3k4r/p9/10/10/10/10/5X4/10/P9/KQ7R w",
    ),
    "one more king is a burden": (
        "circean",
        "pppp6/10/10/10/10/10/10/10/10/PPP4K2 w",
        "pppp6/10/10/10/10/10/10/10/10/PPP4K1K w",
    ),
    "both kings need shelter": (
        "ambi",
        "1k~1q~2q1k1/p~p~p~4ppp/10/10/10/10/10/10/PPP4P~P~P~/1K1Q2Q~1K~1 w",
        "1k~1q~2q1k1/p~p~p~4ppp/10/10/10/10/10/10/PPPP~P~P~4/1K1Q2Q~1K~1 w",
    ),
    "the runner that arrives first wins the race": (
        "obstacles",
        "10/10/10/P9/10/9p/10/10/10/10 w",
        "10/10/10/10/P9/10/9p/10/10/10 w",
    ),
    "a leap that cannot be met wins": (
        "obstacles",
        "kkkkk1kkkk/10/10/10/5N4/10/10/10/10/KKKKKK1KKK w",
        "kkkkk1kkkk/10/10/10/4N5/10/10/10/10/KKKKKK1KKK w",
    ),
    "a promoted man counts toward the lead": (
        "partonici",
        "10/pp8/10/10/10/4+R5/10/10/PP8/10 w",
        "10/pp8/10/10/10/4R5/10/10/PP8/10 w",
    ),
    "a lead that has been held is nearer the win": (
        "partonici",
        "+R+R+R+R6/8pp/10/10/10/10/10/10/10/10 w - - 0 1 3",
        "+R+R+R+R6/8pp/10/10/10/10/10/10/10/10 w - - 0 1 1",
    ),
    "hunters close in on the last man": (
        "butter",
        "k9/10/10/2RR6/10/10/10/10/10/10 w",
        "k9/10/10/10/10/10/6RR2/10/10/10 w",
    ),
    "a king that cannot be jumped is safe": (
        "damatic",
        "k9/pp8/10/10/10/10/10/10/PP8/K9 w",
        "k9/pp8/10/10/10/10/10/10/PP3K4/10 w",
    ),
    "pawns are placed before the king": (
        "meyer",
        "6k1/8/8/8/8/8/5PPP/6K1[QRRBBNNPPPPPqrrbbnnpppppppp] w",
        "6k1/8/8/8/8/8/PPP5/6K1[QRRBBNNPPPPPqrrbbnnpppppppp] w",
    ),
    "a refuge is worth keeping": (
        "doubles",
        "4mk4/10/p9/10/10/10/10/P9/10/4MK4 w - - 0 1 K,M",
        "4mk4/10/p9/10/10/10/10/P9/10/4MK4 w - - 0 1 K",
    ),
    "a lead needs the opponent to have steps left": (
        "duffers",
        "k9/7ppp/10/10/10/10/10/10/PPP7/K2Q6 w",
        "k9/10/10/10/10/10/10/7ppp/PPP4PPP/K2Q6 w",
    ),
}


@pytest.mark.parametrize(("name", "better", "worse"), PREFERENCES.values(), ids=PREFERENCES)
def test_the_better_position_scores_higher(name, better, worse):
    judge = Judge(catalog.find(name))
    assert judge.score(game_of(Board(name, better))) > judge.score(game_of(Board(name, worse)))


@pytest.mark.parametrize(("rank", "counts"), [("8", True), ("5r2", False)])
def test_a_man_in_hand_is_a_danger_while_he_can_be_dropped_with_a_safe_check(rank, counts):
    """The knight could check only from g6, since a man stands on f7. A rook on the sixth rank guards that."""
    game = game_of(Board("crazyhouse", f"7k/5n2/{rank}/8/8/8/P7/K5R1[N] w"))
    none, much = (Model(game.variant, {"N.drop_check": [(danger, danger)]}) for danger in (0, 300))
    assert (Judge(game.variant, much).score(game) > Judge(game.variant, none).score(game)) == counts


# A term, a position with White to move, and White's count of it less Black's.
COUNTS = [
    ("butter-tweedle", "THREAT", "10/10/10/1n8/10/10/10/10/10/R9 w", 1),
    ("butter-tweedle", "PAWN_THREAT", "10/10/10/10/1n8/10/P9/10/10/10 w", 1),
    ("butter-tweedle", "SAFE_THREAT", "10/10/10/10/1p8/10/10/10/10/R9 w", 1),
    ("circean", "ATTACKED", "10/10/1p8/p3p5/10/10/10/10/10/R3R5 w", -2),
    ("circean", "LOOSE", "10/10/1p8/p3p5/10/10/10/10/10/R3R5 w", -1),
    ("circean", "PAWN_THREAT", "10/10/10/10/10/1n8/P9/10/10/10 w", -1),
    ("circean", "FULL_KIND", "pppp6/10/10/10/10/10/10/10/10/NNNN6 w", 1),
    ("circean", "HUNTER", "ppp7/10/10/10/10/10/10/10/10/K1K7 w", 3),
    ("circean", "ENEMY_NEAR_KING", "10/10/10/10/10/10/p9/2p6p/10/K9 w", 1),
    ("gorgona", "PETRIFIED_GORGONA", "k9/9p/4g2G2/10/10/10/4G5/10/P9/1K8 w", 1),
    ("gorgona", "HELPLESS_KING", "k9/9p/4g5/10/10/10/1n8/10/P9/4K5 w", 1),
    ("gorgona", "HELPLESS_KING", "k9/9p/4g5/1n8/10/10/10/10/P9/4K5 w", 0),
    ("gorgona", "GAZE_ON_KING", "k9/9p/3g6/10/10/10/10/10/P9/4K5 w", 1),
    ("gorgona", "GAZE_ON_KING", "k9/9p/3g6/10/10/10/10/10/PP8/KN8 w", 0),
    ("imitante", "SAFE_CHECK", "k9/10/9p/10/10/10/1I8/9P/7R2/K9 w", 0),
    ("imitante", "SAFE_CHECK", "k9/7R2/9p/10/10/10/1I8/9P/10/K9 w", 1),
    ("imitante", "THREAT_SQUARE", "k9/10/7p2/10/10/10/6I3/10/P9/K9 w", 1),
    ("obstacles", "SPARE_PIECE", "10/9p/10/10/10/10/10/2N7/10/N9 w", 1),
    ("obstacles", "PAWN_THREAT", "10/10/10/10/10/10/3p6/2N7/10/10 w", 1),
    ("obstacles", "SURE_LAUNCH", "10/10/10/10/10/4n5/10/10/P9/10 w", -1),
    ("obstacles", "SURE_LAUNCH", "10/p9/10/10/4N5/10/10/10/10/10 w", 0),
    ("obstacles", "SURE_LAUNCH", "rrrrrrrrr1/10/10/10/10/10/10/10/7P2/7Q2 b", -1),  # rooks cannot come to the last file
    ("obstacles", "SURE_LAUNCH", "kkkkkkkkk1/10/10/10/10/10/10/10/7P2/7Q2 b", 0),  # but a king can
    ("obstacles", "SECOND_LAUNCH", "10/10/10/10/10/4n5/10/10/P9/10 w", -1),
    ("obstacles", "PINNED", "r9/10/10/10/10/10/10/10/10/N8N w", 1),
    ("partonici", "STUCK", "10/10/10/10/p9/P9/P9/10/10/10 w", 1),
    ("partonici", "CAN_PROMOTE", "10/P9/10/9p/10/10/10/10/10/10 w", 1),
    ("partonici", "GRIP", "10/10/10/10/10/Pp8/10/10/10/2R7 w", 1),
    ("partonici", "THREAT", "2r7/10/10/10/10/pP8/10/10/10/10 w", -1),
]


@pytest.mark.parametrize(("name", "term", "fen", "count"), COUNTS)
def test_a_term_counts_what_it_names(name, term, fen, count):
    game = game_of(Board(name, fen))
    variant, index = game.variant, getattr(family_module(game.variant), term)
    rows = {row: [(0, 0)] * len(pairs) for row, pairs in derived(variant).rows.items()}

    def score(weight):
        terms = [(weight, weight) if at == index else (0, 0) for at in range(len(rows["terms"]))]
        return Judge(variant, Model(variant, rows | {"terms": terms})).score(game)

    in_a_hunt = variant.family == "butter"  # where a lead over one man counts for 7/3
    assert score(30) - score(0) == count * (70 if in_a_hunt else 30)


@pytest.mark.parametrize(
    ("moves", "rank", "has_launch"),
    [("R2", 6, True), ("R2", 5, False), ("B2", 6, True), ("B2", 5, False), ("R", 5, True)],
)
def test_a_rider_of_short_range_has_no_launch_square_beyond_it(own_games, moves, rank, has_launch):
    own_games(f"[short:obstacles]\ncustomPiece1 = s:{moves}\n")
    ranks = ["4S5" if at == rank else "9p" if at == 9 else "10" for at in range(10, 0, -1)]
    game = game_of(Board("short", "/".join(ranks) + " w"))
    assert (Judge(game.variant, derived(game.variant)).score(game) > 750) == has_launch  # a launch is worth 1500
