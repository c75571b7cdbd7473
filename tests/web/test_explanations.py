"""Markers, side effects and the reasons why a step is illegal, in built-in games and in users' own."""

import random

import pytest
from playouts import ONE_OF_EACH_FAMILY, playout
from positions import play, position

from tenfold import Board, Move
from tenfold.board import game_of
from tenfold.movegen.board.squares import name_of
from tenfold.web.effects import effects
from tenfold.web.illegal import why_illegal
from tenfold.web.markers import markers_of


def reason(board, attempt):
    return why_illegal(game_of(board), Move.from_uci(attempt)).text


def tallies(board):
    return [tally.text for tally in markers_of(game_of(board)).tallies[0]]


@pytest.mark.parametrize("variant", ONE_OF_EACH_FAMILY)
def test_a_steps_listed_changes_are_its_real_ones_and_every_other_attempt_has_a_reason(variant):
    dice = random.Random(variant)
    for board in playout(variant, 1, 50):
        game, men, legal = game_of(board), board.piece_map(), board.legal_moves
        for effect in effects(game, dice.sample(game.legal_steps(), min(3, len(legal)))):
            (after := board.copy()).push_uci(effect.text)
            assert {square: man for square, man in (men | effect.changes).items() if man} == after.piece_map()
            assert len(effect.removes) == len(men) - len(after.piece_map()) + (not effect.origin) - (not effect.target)
        assert set(markers_of(game).marks) <= set(map(name_of, game.variant.squares))
        for _ in range(10):
            move = Move(dice.choice(list(men)), name_of(dice.choice(game.variant.squares)))
            assert move in legal or why_illegal(game, move).text.endswith(".")


@pytest.mark.parametrize(
    ("variant", "men", "attempt", "why"),
    [
        ("chess", "Ke1 Ne2 re8 kh8", "e2c3", "That would leave the king attacked by the rook on e8."),
        ("chess", "Ke1 Ra1 pa4 kh8", "a1a6", "The way is blocked by the pawn on a4."),
        ("chess", "Ke1 Pa2 pa3 kh8", "a2a3", "A pawn cannot take that way."),
        ("chess", "Ke1 Pa2 kh8", "a2b3", "A pawn goes that way only to take."),
        ("chess", "Ke1 Rh1 rf8 ka8", "e1g1", "The king cannot castle over f1, which is attacked."),
        ("chess", "Ke1 Ra1 kh8", "e1c1", "The right to castle on that side is gone."),
        ("chess", "Ke1 kh8", "h8h7", "It is White's turn."),
        ("chess", "Ke1 kh8", "e1j9", "The board has no such square."),
        ("chess", "Ke1 Nb1 kh8", "b1b3", "A knight cannot go there. Leaps two squares one way and one square across."),
        ("oriental", "Ke1 Ca1 kh8", "a1a5", "For that, a cannon must hop over exactly one man."),
        ("duffers", "Ke1 Ra4 re8 kh8", "a4e4", "Only a pawn may block a check."),
        ("circean", "Qa1 rj2 pj9", "a1b2", "That would leave the king attacked by the rook on j2."),
        ("imitante", "Ka1 Ie5 kj9 nf7 ra8", "e5f7", "That would leave the king attacked by the rook on a8."),
        ("butter", "Ra1 pa5", "a1a5", "Men land only on vacant squares. To melt an enemy, land next to it."),
        ("partonici", "Ra5 pj9", "a5a4", "Until it is promoted, a man may only advance."),
    ],
)
def test_an_illegal_step_is_told_why(variant, men, attempt, why):
    assert reason(position(variant, men, "w K - 0 1"), attempt) == why


@pytest.mark.parametrize(
    ("definition", "men", "attempt", "why"),
    [
        (
            "chess]\npieceNames = k:emperor r:tower",
            "Ke1 Ne2 re8 kh8",
            "e2c3",
            "the emperor attacked by the tower on e8",
        ),
        ("chess]\npieceNames = k:emperor r:tower", "Ke1 Rh1 Bf1 kg8", "e1g1", "between emperor and tower"),
        ("chess]\npieceNames = k:emperor", "Ke1 Rh1 re7 kg8", "e1g1", "An emperor in check"),
        ("chess]\npieceNames = n:unicorn", "Ke1 Nb1 kh8", "b1b3", "A unicorn cannot go there."),
        ("chimaera]\npieceNames = k:shah", "Ka1 Xa3 re3 kj9", "a3e3", "the shah would be attacked"),
        ("gorgona]\npieceNames = r:War-Wagon", "Ka1 Re2 ge8 kj9", "e2e3", "The War-Wagon on e2 is petrified"),
        ("duffers]\npieceNames = p:archer", "Ke1 Ra4 re8 kh8", "a4e4", "Only an archer may block"),
        ("obstacles]\npieceNames = p:archer", "Ra2 pa5", "a2a5", "Only archers take."),
        ("ambi]\npieceNames = k:shah", "Ka1 Rb3 K~c1 kj10 k~h10", "b3j10", "No step takes a shah."),
        ("circean]\npromotionLimit = n:1", "Pa3 Nb5 pj8", "a3a4", "a knight, and White already has 1,"),
        (
            "circean]\nchangeOrder = prnbqk\npromotionLimit = r:1",
            "Pa3 Rb5 pj8",
            "a3a4",
            "a rook, and White already has 1,",
        ),
    ],
)
def test_a_reason_has_the_names_and_limits_of_a_users_game(own_games, definition, men, attempt, why):
    own_games(f"[mine:{definition}")
    assert why in reason(position("mine", men, "w K - 0 1"), attempt)


def test_tallies_count_toward_a_users_own_limits(own_games):
    own_games("[lead:partonici]\npromotedToLead = 2\n[limits:circean]\npromotionLimit = n:7 b:6 r:5 q:1")
    assert tallies(position("lead", "+Ra1 +Rb1 pj9")) == ["2 men", "2/2 promoted", "lead 0 of 5"]
    assert tallies(position("limits", "Nb5 pj8")) == ["1/7", "0/6", "0/5", "0/1"]


@pytest.mark.parametrize(("ranks", "home"), [(8, "nearest three ranks"), (5, "nearest two ranks")])
def test_men_are_placed_on_as_many_ranks_as_a_users_board_allows(own_games, ranks, home):
    plain = "".join(f"{key}Region{side} = -\n" for key in ("doubleStep", "tripleStep") for side in ("White", "Black"))
    far = f"promotionRegionWhite = *{ranks}\nstartFen = {'/'.join('8' * ranks)}[KRkr] w - - 0 1"
    own_games(f"[mine:meyer]\nmaxRank = {ranks}\npieceNames = k:shah\n{plain}{far}")
    board = Board("mine")
    assert markers_of(game_of(board)).notice == f"Place the shah first, on one of the {home}."
    assert reason(board, "R@a1") == "The shah is placed first."
    assert reason(board, "K@a4") == f"Men are placed on their side's {home}."
    assert reason(play(board, f"K@a1 K@h{ranks} R@h1"), f"R@a{ranks}").endswith("shah attacked by the rook on h1.")


@pytest.mark.parametrize(("alternate", "idle"), [("true", {"a1", "b2"}), ("false", set())])
def test_partners_own_the_pieces_and_take_the_turns_that_a_users_game_gives_them(own_games, alternate, idle):
    own_games(f"[mine:doubles]\nwomanTypes = kr\npartnersAlternate = {alternate}")
    board = position("mine", "Ka1 Rb1 Me1 kj10 mj7", "w - - 0 1")
    assert reason(board, "e1e2") == "The maharani is the man's, and it is the woman's move."
    marks = markers_of(game_of(play(board, "b1b2 j10i10"))).marks
    assert {square for square in marks if "idle" in marks[square]} == idle
