"""The rules that a player is told are those of the game's own settings."""

import pytest

from tenfold.manual.pages import short_form
from tenfold.movegen.variants import catalog

SMALL_MEYER = "maxRank = 5\npromotionLimit = q:2 r:0 b:0 n:0\nstartFen = 8/8/8/8/8[KQPPkqpp] w - - 0 1"


@pytest.mark.parametrize(
    ("parent", "keys", "said", "unsaid"),
    [
        ("partonici", "promotedToLead = 2", "and two or more of them are promoted", "four or more"),
        ("partonici-five", "", "and five or more of them are promoted", "four or more"),
        ("circean", "promotionLimit = n:1 b:0 r:0 q:12", "at most one knight and 12 queens", "four knights"),
        ("circean", "promotionLimit = n:0 b:0 r:0 q:0", "changes on arrival", "at most"),
        ("circean", "changeOrder = prbnqk", "pawn, rook, bishop, knight, queen, king", "pawn, knight"),
        ("doubles", "partnersAlternate = FALSE", "a team chooses who plays", "odd-numbered"),
        ("doubles-free", "partnersAlternate = true", "odd-numbered", "a team chooses who plays"),
        ("doubles", "womanTypes = mr", "The woman moves the maharani and rook,", "Reconstruction"),
        ("centaur-double", "", "more than one centaur", "a2 for White"),
        ("centaur", "family = centaur", "only centaur", "more than one centaur"),
        ("wyvern", "family = damate", "Capture the king", "Capture every"),
        ("damate", "", "Capture every enemy man", "Capture the king"),
        ("meyer", SMALL_MEYER, "nearest two ranks", "three ranks"),
        ("meyer", SMALL_MEYER, "the set of two queens.", "two rooks"),
        ("circean", "pieceNames = n:{order}", "four {order}s", "four knights"),
    ],
)
def test_a_users_game_is_described_by_its_own_settings(own_games, parent, keys, said, unsaid):
    own_games(f"[mine:{parent}]\n{keys}\n")
    text = " ".join(short_form(catalog.find("mine")).split())
    assert said in text
    assert unsaid not in text
