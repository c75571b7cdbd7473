"""Each family's evaluation prefers what a good player would. White is to move, and the first position is the better."""

import pytest
from playouts import Judge

from tenfold import Board
from tenfold.board import game_of
from tenfold.eval.model import Model
from tenfold.movegen.variants import catalog

PREFERENCES = {
    "a petrified queen is worth less": (
        "gorgona",
        "k9/p9/4q5/10/10/10/4G5/10/P9/K9 w",
        "k9/p9/5q4/10/10/10/4G5/10/P9/K9 w",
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
