"""What CECP's time commands come to. A dialogue could show this only by timing the engine."""

from tenfold import Board, Limit, Line
from tenfold.protocol.cecp.clock import Clock


def test_level_replaces_st_and_keeps_its_fraction():
    board, clock = Board(), Clock()
    clock.set_time_per_move("5")
    assert clock.limit(board) == Limit(time=5)
    clock.set_level("0 0:08 0.1", board)
    clock.set_own("300")
    assert clock.limit(board) == Limit(white_clock=3, black_clock=8, white_inc=0.1, black_inc=0.1)


def test_moves_to_go_are_counted_from_the_position_set_up():
    board, clock = Board(fen="4k3/8/8/8/8/8/8/R3K3 b - - 0 37"), Clock()
    clock.set_level("2 1 0", board)
    remaining = []
    for move in ("e8d8", "a1a2", "d8e8", "a2a3", "e8d8"):
        remaining.append(clock.limit(board).remaining_moves)
        board.push_uci(move)
    assert remaining == [2, 2, 1, 1, 2]


def test_the_engine_keeps_its_own_clock_when_the_gui_does_not():
    board, clock = Board(), Clock()
    clock.set_level("1 1 2", board)
    clock.charge(board, 10)
    assert clock.own == 60 - 10 + 2 + 60


def test_what_follows_the_base_time_is_passed_over():
    board, clock = Board(), Clock()
    for base, seconds in {"25+5": 1500, "0:30+0:10": 30, "5:xx": 300, "2.5/40": 150}.items():
        clock.set_level(f"40 {base} 0", board)
        assert clock.limit(board) == Limit(white_clock=seconds, black_clock=seconds, remaining_moves=40)


def test_nps_says_what_a_search_costs_until_the_next_game():
    clock, line = Clock(), Line((), nodes=3000, time=0.25)
    for rate, cost in (("-1", 9), ("0", 0.25), ("1000", 3)):
        clock.set_node_rate(rate)
        assert clock.cost_of(line, wall_seconds=9) == cost
    clock.new_game(Board())
    assert clock.cost_of(line, wall_seconds=9) == 9


def test_a_new_game_lifts_the_depth_limit():
    board, clock = Board(), Clock()
    clock.set_depth("4")
    assert clock.limit(board) == Limit(depth=4)
    clock.new_game(board)
    assert clock.limit(board) == Limit(white_clock=300, black_clock=300, remaining_moves=40)
