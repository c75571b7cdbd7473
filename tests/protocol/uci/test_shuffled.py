"""In shuffled games, and with UCI_Chess960, the king castles by taking his rook."""

from dialogue import starting

CASTLING_MATES = "4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1"


def test_uci_chess960_changes_how_chess_writes_castling(uci):
    position = "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    for value, text in (("true", "e1h1"), ("false", "e1g1")):
        uci.send(f"setoption name UCI_Chess960 value {value}", position, f"go depth 2 searchmoves {text}")
        assert uci.expect("bestmove").split()[1] == text
        uci.send("go perft 1")
        assert starting(text, uci.until("Nodes searched"))


def test_a_king_castles_without_moving_in_uci(uci):
    uci.send("setoption name UCI_Variant value fischerandom", f"position fen {CASTLING_MATES}", "go depth 3")
    assert uci.expect("bestmove") == "bestmove g1h1"
