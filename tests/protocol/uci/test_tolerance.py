"""What UCI tells an engine to pass over, and the one `bestmove` that it owes for every `go`."""

import re

import pytest
from dialogue import starting

from tenfold import Board, Limit
from tenfold.protocol.uci.go import FALLBACK, read_go

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
AFTER_E4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"


def answer(uci, *commands):
    """The move and the errors that answer a `go`, after which `stop` must find nothing more to answer."""
    uci.send(*commands)
    *lines, last = uci.until("bestmove")
    assert uci.ready("stop") == []
    return last.split()[1], starting("info string Error ", lines)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("wtime 1000 btime 1000 foo 3", Limit(white_clock=1, black_clock=1)),
        ("foo 3 wtime 500.0 winc 12.5", Limit(white_clock=0.5, white_inc=0.0125)),
        ("btime -40 binc -5 movestogo -1", Limit(black_clock=0.001)),
        ("wtime 2000 depth 0 nodes 0 mate 0 movetime -1", Limit(white_clock=2)),
        ("nodes 1e4 depth 3.7", Limit(nodes=10000, depth=3)),
        ("depth -1", Limit(depth=1)),
        ("depth x nodes 9", Limit(nodes=9)),
        ("movetime nan", FALLBACK),
        ("winc 100", FALLBACK),
        ("quickly", Limit()),
        ("depth 3 infinite", Limit()),
    ],
)
def test_what_a_go_comes_to(text, limit):
    assert read_go(text).limit == limit


def test_unknown_words_and_fractions_get_a_move_and_no_error(uci):
    for go in ("go wtime 1000 btime 1000 foo 3", "go wtime 500.0", "go btime 100", "joho go mate 0", "go depth -1"):
        move, errors = answer(uci, go)
        Board().push_uci(move)
        assert errors == []


def test_a_number_that_cannot_be_read_is_named_and_a_move_still_comes(uci):
    move, errors = answer(uci, "go depth deep")
    Board().push_uci(move)
    assert errors == ["(depth needs a number): go depth deep"]


def test_illegal_searchmoves_are_named_and_left_out(uci):
    move, [error] = answer(uci, f"position fen {MATE_IN_ONE}", "go searchmoves e2e4 foo a1a2 depth 2")
    assert (move, "illegal move 'e2e4'" in error) == ("a1a2", True)
    assert answer(uci, "go depth 2 searchmoves e2e4")[0] == "a1a8"


def test_unknown_words_are_passed_over_in_any_command(uci):
    uci.send("joho isready")
    assert uci.until("readyok") == ["readyok"]
    assert uci.ready("joho debug on", "a b setoption joho name  clear   HASH", "register later") == []
    for position in (
        "joho position startpos moves e2e4",
        "position joho startpos foo 3 moves e2e4 bar",
        f"position joho fen {AFTER_E4} foo 3",
    ):
        assert uci.ready("position startpos", position, "d")[-1] == f"Fen: {AFTER_E4}"


def test_a_bare_carriage_return_ends_a_line(uci):
    uci.send_bytes(b"position startpos moves e2e4\n\rd\risready\r")
    assert uci.until("readyok")[-2] == f"Fen: {AFTER_E4}"


def test_no_move_comes_from_the_position_before_a_refused_one(uci):
    for position in (
        "fen 8/8/8 w",
        "startpos moves e2e5",
        "startpos moves Nf3",
        "startpos moves e2e4 f7f5 d1h5 0000",
        "a " * 600_000,
    ):
        move, errors = answer(uci, "position startpos", f"position {position}", "go depth 1")
        assert (move, len(errors)) == ("(none)", 2)
    assert answer(uci, f"position fen {MATE_IN_ONE}", "go depth 2") == ("a1a8", [])


@pytest.mark.parametrize("position", ["fen nonsense", f"fen {MATE_IN_ONE} moves a1a8"])
def test_with_no_move_to_give_an_endless_search_still_waits_to_be_ended(uci, position):
    for go, end in (("go infinite", "stop"), ("go ponder depth 1", "ponderhit"), ("go ponder depth 1", "stop")):
        assert starting("bestmove", uci.ready(f"position {position}", go)) == []
        assert answer(uci, end)[0] == "(none)"


def test_each_of_several_gos_is_answered_in_turn(uci):
    uci.send("go", "position fen x", "go", "go depth 1", "go" + " x" * 600_000, f"position fen {MATE_IN_ONE}")
    moves = [uci.expect("bestmove").split()[1] for _ in range(4)]
    assert re.fullmatch(r"([a-h][1-8]){2}( \(none\)){3}", " ".join(moves))
    assert answer(uci, "go depth 2")[0] == "a1a8"
