"""CECP's `exclude`, `include`, `.` and `nps`, and what follows an illegal position."""

import re

import chess
import chess.engine
from command_line import TENFOLD
from dialogue import starting

from tenfold import Board

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
THINKING = r"\d+ -?\d+ \d+ \d+ [a-j]"


def best_at_depth_3(cecp, *commands):
    """The first move of the analysis that follows the commands."""
    cecp.ping("exit", *commands)
    cecp.send("analyze")
    return cecp.expect(r"3 -?\d+ ").split()[4]


def last_thinking(cecp, *commands):
    """Depth, score, centiseconds and nodes."""
    *_, thinking, move = cecp.ping("post", *commands, "go")
    assert move.startswith("move ")
    return [int(word) for word in thinking.split()[:4]]


def test_moves_are_excluded_and_included_until_the_position_changes(cecp):
    position = f"setboard {MATE_IN_ONE}"
    assert best_at_depth_3(cecp, position, "exclude a1a8") != "a1a8"
    assert best_at_depth_3(cecp, "exclude all", "include e1e2") == "e1e2"
    for reset in (["include a1a8"], ["include all"], [position], ["a1a2", "undo"]):
        assert best_at_depth_3(cecp, "exclude all", *reset) == "a1a8"


def test_a_running_analysis_follows_exclusions_and_rests_while_all_are_excluded(cecp):
    best_at_depth_3(cecp)
    cecp.ping("exclude all")
    assert cecp.ping(".") == ["stat01: 0 0 0 0 0"]
    cecp.send("include h2h3")
    assert cecp.expect(THINKING).split()[4] == "h2h3"


def test_exclusions_bind_a_move_too_unless_they_leave_none(cecp):
    for commands, move in ((["exclude all", "include a1a2"], "a1a2"), (["exclude all"], "a1a8")):
        assert starting("move ", cecp.ping(f"setboard {MATE_IN_ONE}", *commands, "sd 2", "go")) == [move]


def test_an_excluded_move_has_its_ranks_from_zero(cecp):
    assert best_at_depth_3(cecp, "variant wyvern", "exclude all", "include b0a2") == "b0a2"


def test_a_full_stop_gets_the_state_of_an_analysis_at_any_skill_level(cecp):
    assert cecp.ping(".", "option Skill Level=0") == []
    cecp.send("analyze")
    nodes_then = int(cecp.expect(r"6 -?\d+ ").split()[3])
    [status] = starting("stat01: ", cecp.ping("."))
    _, nodes, depth, left, total, move = status.split()
    assert (int(nodes) >= nodes_then, int(depth) >= 6, 0 <= int(left) < 20, total) == (True, True, True, "20")
    Board().push_uci(move)


def test_nps_makes_nodes_the_clock_until_the_next_game(cecp):
    assert 3000 < last_thinking(cecp, "st 8", "nps 500")[3] <= 4000
    assert 10_000 < last_thinking(cecp, "new", "st 0.001", "nps 20000000")[3] <= 20_000
    assert 100 < last_thinking(cecp, "new", "level 40 25+5 0", "nps 10", "time 150000")[3] < 15_000 / 8
    assert last_thinking(cecp, "new", "st 100", "nps 1", "new", "sd 8")[0] == 8


def test_nps_0_spends_and_reports_cpu_time(cecp):
    assert last_thinking(cecp, "option Move Overhead=0", "st 0.2", "nps 0")[2] >= 10


def test_after_an_illegal_position_moves_are_illegal_until_the_next(cecp):
    for next_position, move in (("new", "e2e4"), (f"setboard {MATE_IN_ONE}", "a1a2")):
        for fen, cause in (("", "."), ("8/8/8/8/8/8/8/K7 w - - 0 1", ".*king")):
            [error] = cecp.ping("new", f"setboard {fen}")
            assert re.match(f"tellusererror Illegal position: {cause}", error)
        assert cecp.ping("e2e4", "go", "undo", "hint", "analyze", ".", "exit") == [
            "Illegal move (the last position was refused): e2e4",
            "Error (the last position was refused): go",
            "Error (the last position was refused): undo",
            "stat01: 0 0 0 0 0",
        ]
        assert cecp.ping(next_position, "force", move) == []


def test_python_chess_chooses_the_root_moves(warm_cache):
    moves = [chess.Move.from_uci("a2a3"), chess.Move.from_uci("h2h3")]
    with chess.engine.SimpleEngine.popen_xboard(TENFOLD, timeout=60) as engine:
        assert engine.analyse(chess.Board(), chess.engine.Limit(depth=3), root_moves=moves)["pv"][0] in moves
