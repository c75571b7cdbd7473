"""The rules that hold in every game, and the starting arrays."""

import pytest
from positions import men, moves, play, position, targets, words

from tenfold import BLACK, WHITE, Board

PAWNS = "PPPPPPPPPP"
ARRAYS = {  # Files, ranks, castling rights, and White's ranks from the first.
    "capablanca": (10, 8, "KQkq", ["RNABQKBCNR", PAWNS]),
    "capa-early": (10, 8, "KQkq", ["RNBAQKCBNR", PAWNS]),
    "capa-first": (10, 10, "KQkq", ["RNBAQKCBNR", PAWNS]),
    "capablancan": (10, 10, "KQkq", ["RNABQKBCNR", PAWNS]),
    "falcon": (10, 10, "KQkq", ["RNBHQKFBNR", PAWNS]),
    "halfqueen": (10, 10, "KQkq", ["RNBSQKIBNR", PAWNS]),
    "wyvern": (10, 10, "KQkq", ["RNWBQKBWNR", PAWNS]),
    "oriental": (10, 10, "-", ["RCLEFKELCR", "2N4N2", "PP1PPPP1PP"]),
    "dabbabante": (10, 10, "KQkq", ["10", "RNDBQKBDNR", PAWNS]),
    "dabbabante-compound": (10, 10, "KQkq", ["10", "RNDBQKBDNR", PAWNS]),
    "chess": (8, 8, "KQkq", ["RNBQKBNR", PAWNS[:8]]),
    "gothic": (10, 8, "KQkq", ["RNBQCKABNR", PAWNS]),
    "embassy": (10, 8, "KQkq", ["RNBQKCABNR", PAWNS]),
    "janus": (10, 8, "KQkq", ["RJNBKQBNJR", PAWNS]),
    "grand": (10, 10, "-", ["R8R", "1NBQKCABN1", PAWNS]),
}
WARRIORS = ["1XOA2COX1", "RNBUQKUBNR", PAWNS]
WARRIORS_FIL = ["1XUA2CUX1", "RNBFQKFBNR", PAWNS]
ORTHODOX_DEAD = [
    "chess",
    "gothic",
    "embassy",
    "janus",
    "grand",
    "capablanca",
    "capa-early",
    "capa-first",
    "capablancan",
]


def field(board, number):
    return board.fen().split()[number - 1]


def reason(board):
    outcome = board.outcome()
    return outcome and outcome.reason


# Starting positions


@pytest.mark.parametrize("variant", ARRAYS)
def test_white_starts_and_black_mirrors_the_array(variant):
    files, ranks, rights, white = ARRAYS[variant]
    rows = [row.lower() for row in white] + [str(files)] * (ranks - 2 * len(white)) + white[::-1]
    board = Board(variant)
    assert (board.files, board.ranks, board.turn) == (files, ranks, WHITE)
    assert board.fen() == f"{'/'.join(rows)} w {rights} - 0 1"


@pytest.mark.parametrize(
    ("variant", "white", "black"),
    [
        ("warriors", WARRIORS, WARRIORS),
        ("warriors-fil", WARRIORS_FIL, WARRIORS_FIL),
        ("warriors-all", WARRIORS, WARRIORS_FIL),
    ],
)
def test_blacks_warriors_are_turned_half_round(variant, white, black):
    rows = [row.lower()[::-1] for row in black] + ["10"] * 4 + white[::-1]
    board = Board(variant)
    assert board.fen() == f"{'/'.join(rows)} w KQkq - 0 1"
    assert board.piece_at("e9") == "k"


@pytest.mark.parametrize(
    ("variant", "defenders"),
    [("warriors", [3, 2, 1, 4, 4, 4, 4, 1, 2, 3]), ("warriors-fil", [1, 2, 2, 4, 4, 4, 4, 2, 2, 1])],
)
def test_the_warriors_pawns_have_zades_defenders(variant, defenders):
    def takers(square):
        army = men(Board(variant)) - {f"P{square}"} | {f"r{square}"}
        board = position(variant, " ".join(army))
        # On f3 the rook checks, and every defender is still free to take it.
        return sum(move.to_square == square for move in board.legal_moves)

    assert [takers(f"{file}3") for file in "abcdefghij"] == defenders


# Check, mate and stalemate


def test_a_check_is_met_by_taking_covering_or_moving():
    board = position("wyvern", "Ka1 Nc3 Bj1 ra10 kj10")
    assert board.is_check()
    assert moves(board) == words("a1b1 a1b2 c3a2 c3a4 j1a10")


def test_a_pinned_piece_stays_on_its_line():
    assert targets(position("wyvern", "Ka1 Wa3 ra6 kj9"), "a3") == words("a2 a4 a5 a6")


def test_only_the_king_answers_a_double_check():
    assert moves(position("wyvern", "Ka1 Qc3 ra10 nb3 kj9")) == words("a1b1 a1b2")


def test_checkmate_wins():
    board = play(position("capablancan", "Kb1 Pc7 Rd9 Re1 kj10"), "e1e10")
    assert (reason(board), board.outcome().winner, board.result()) == ("checkmate", WHITE, "1-0")
    board = play(position("capablancan", "Kj1 rd2 re10 kb10", "b - - 0 1"), "e10e1")
    assert (reason(board), board.outcome().winner, board.result()) == ("checkmate", BLACK, "0-1")


def test_stalemate_is_a_draw():
    board = position("capablancan", "Ka1 Qi8 kj10", "b - - 0 1")
    assert (reason(board), board.outcome().winner, board.result()) == ("stalemate", None, "1/2-1/2")


# The pawn's first step


@pytest.mark.parametrize(
    ("variant", "pawn", "side", "squares"),
    [
        ("capablancan", "Pe2", "w", "e3 e4 e5"),
        ("capablancan", "pe9", "b", "e8 e7 e6"),
        ("capablancan", "Pe3", "w", "e4"),
        ("capablancan", "pe8", "b", "e7"),
        ("oriental", "Pe3", "w", "e4 e5"),
        ("oriental", "pe8", "b", "e7 e6"),
        ("grand", "Pe4", "w", "e5"),
        ("capablanca", "Pe2", "w", "e3 e4"),
        ("capablanca", "pe7", "b", "e6 e5"),
    ],
)
def test_a_pawn_on_its_rank_may_advance_to_the_end_of_its_half(variant, pawn, side, squares):
    assert targets(position(variant, f"Ka1 ka8 {pawn}", f"{side} - - 0 1"), pawn[1:]) == words(squares)


@pytest.mark.parametrize(("blocker", "squares"), [("ne3", ""), ("Ne4", "e3"), ("ne5", "e3 e4")])
def test_the_long_step_needs_vacant_squares(blocker, squares):
    assert targets(position("capablancan", f"Ka1 ka8 Pe2 {blocker}"), "e2") == words(squares)


# En passant


@pytest.mark.parametrize(("taker", "capture", "left"), [("pd4", "d4e3", "pe3"), ("pf5", "f5e4", "pe4")])
def test_en_passant_takes_on_any_square_passed_over(taker, capture, left):
    board = play(position("capablancan", f"Ka1 ka10 Pe2 {taker}"), "e2e5")
    assert board.is_en_passant(board.parse_uci(capture))
    assert men(play(board, capture)) == {"Ka1", "ka10", left}


def test_en_passant_is_only_for_the_very_next_step():
    board = play(position("capablancan", "Ka1 ka10 Pe2 pd4"), "e2e5 a10b10 a1b1")
    assert moves(board, "d4") == {"d4d3"}


def test_only_a_pawn_takes_en_passant():
    board = play(position("capablancan", "Ka1 ka10 Pe2 bg6 pd5"), "e2e5 g6e4")
    assert "Pe5" in men(board)


def test_en_passant_on_the_far_square_may_take_a_checking_pawn():
    board = play(Board("wyvern", "5k4/3p6/10/4P5/10/2K7/10/10/10/9R w - - 0 1"), "j1j2 d9d6")
    assert board.is_check()
    assert moves(board, "e7") == {"e7d8"}


def test_en_passant_may_not_uncover_the_king():
    board = play(position("capablancan", "Ka1 Rj5 Pe2 pd5 kb5"), "e2e5")
    assert moves(board, "d5") == {"d5d4"}


# Promotion


@pytest.mark.parametrize(
    ("variant", "white", "black"),
    [
        *((name, "qrbnac", "qrbnac") for name in ["capablanca", "capa-early", "capa-first", "capablancan"]),
        *((name, "qrbnac", "qrbnac") for name in ["gothic", "embassy", "grand"]),
        ("chess", "qrbn", "qrbn"),
        ("janus", "qrbnj", "qrbnj"),
        ("falcon", "qrbnfh", "qrbnfh"),
        ("halfqueen", "qrbnis", "qrbnis"),
        ("wyvern", "qrbnw", "qrbnw"),
        ("oriental", "rclefn", "rclefn"),
        ("dabbabante", "qrbnd", "qrbnd"),
        ("dabbabante-compound", "qrbnd", "qrbnd"),
        ("warriors", "qrbnacuxo", "qrbnacuxo"),
        ("warriors-fil", "qrbnacuxf", "qrbnacuxf"),
        ("warriors-all", "qrbnacuxo", "qrbnacuxf"),
    ],
)
def test_a_pawn_must_promote_to_a_kind_of_its_own_array(variant, white, black):
    last = Board(variant).ranks
    army = f"Ka4 kh5 Pe{last - 1} pc2"
    assert moves(position(variant, army), f"e{last - 1}") == {f"e{last - 1}e{last}{kind}" for kind in white}
    assert moves(position(variant, army, "b - - 0 1"), "c2") == {f"c2c1{kind}" for kind in black}


def test_promotion_puts_the_new_piece_on_the_board():
    assert men(play(position("wyvern", "Ka4 kh5 Pe9 rd10 pc2"), "e9d10w c2c1n")) == words("Ka4 kh5 Wd10 nc1")


GRAND_FULL_SET = "Qa1 Cb1 Ac1 Rd1 Re1 Bf1 Bg1 Nh1 Ni1 Ka2"


@pytest.mark.parametrize(
    ("pawn", "expected"),
    [("e6", "e6e7"), ("e7", "e7e8 e7e8r e7e8n"), ("e8", "e8e9 e8e9r e8e9n"), ("e9", "e9e10r e9e10n")],
)
def test_a_grand_pawn_may_promote_from_rank_8_to_a_kind_that_its_side_has_lost(pawn, expected):
    army = GRAND_FULL_SET.replace("Rd1", "").replace("Nh1", "")
    assert moves(position("grand", f"{army} P{pawn} kj9"), pawn) == words(expected)


def test_a_grand_pawn_with_nothing_to_become_cannot_enter_rank_10_but_still_checks():
    assert moves(position("grand", f"{GRAND_FULL_SET} Pe9 nd10 kj9"), "e9") == set()
    assert position("grand", f"{GRAND_FULL_SET} Ph9 ki10", "b - - 0 1").is_check()


# Castling


@pytest.mark.parametrize(
    ("variant", "king", "rook", "step", "rook_after"),
    [
        ("capablancan", "Kf1", "Rj1", "f1i1", "Rh1"),
        ("capablancan", "Kf1", "Ra1", "f1c1", "Rd1"),
        ("capablancan", "kf10", "rj10", "f10i10", "rh10"),
        ("capablanca", "kf8", "ra8", "f8c8", "rd8"),
        ("gothic", "Kf1", "Rj1", "f1i1", "Rh1"),
        ("dabbabante", "Kf2", "Rj2", "f2i2", "Rh2"),
        ("dabbabante-compound", "kf9", "ra9", "f9c9", "rd9"),
        ("warriors", "Kf2", "Rj2", "f2h2", "Rg2"),
        ("warriors", "Kf2", "Ra2", "f2d2", "Re2"),
        ("warriors-fil", "ke9", "ra9", "e9c9", "rd9"),
        ("warriors-all", "ke9", "rj9", "e9g9", "rf9"),
        ("chess", "Ke1", "Rh1", "e1g1", "Rf1"),
        ("chess", "ke8", "ra8", "e8c8", "rd8"),
        ("embassy", "Ke1", "Rj1", "e1h1", "Rg1"),
        ("embassy", "Ke1", "Ra1", "e1b1", "Rc1"),
        ("janus", "Ke1", "Rj1", "e1i1", "Rh1"),
        ("janus", "Ke1", "Ra1", "e1b1", "Rc1"),
    ],
)
def test_castling_puts_the_rook_on_the_last_square_that_the_king_crossed(variant, king, rook, step, rook_after):
    enemy, side = ("kb5", "w") if king[0] == "K" else ("Kb5", "b")
    board = position(variant, f"{king} {rook} {enemy}", f"{side} KQkq - 0 1")
    move = board.parse_uci(step)
    assert board.is_castling(move)
    board.push(move)
    assert men(board) == {king[0] + move.to_square, rook_after, enemy}
    assert field(board, 3) == "-"


def castlings(board):
    return {move.uci() for move in board.legal_moves if board.is_castling(move)}


@pytest.mark.parametrize(("variant", "army"), [("oriental", "Kf1 Ra1 Rj1"), ("grand", "Ke2 Ra1 Rj1")])
def test_some_games_have_no_castling(variant, army):
    assert castlings(position(variant, f"{army} kb5", "w KQ - 0 1")) == set()


@pytest.mark.parametrize(
    ("extra", "expected"),
    [
        pytest.param("", "f1c1 f1i1", id="free"),
        pytest.param("Nb1", "f1i1", id="a man beside the rook"),
        pytest.param("Ni1", "f1c1", id="a man on the king's new square"),
        pytest.param("rf8", "", id="in check"),
        pytest.param("rg8", "f1c1", id="first square crossed"),
        pytest.param("rh8", "f1c1", id="second square crossed"),
        pytest.param("ri8", "f1c1", id="into check"),
        pytest.param("rb8 rj8", "f1c1 f1i1", id="only the rook's squares attacked"),
    ],
)
def test_castling_needs_vacant_squares_and_a_safe_path_for_the_king(extra, expected):
    assert castlings(position("capablancan", f"Kf1 Ra1 Rj1 kc10 {extra}", "w KQ - 0 1")) == words(expected)


def test_a_crossed_square_is_tried_with_the_king_there():
    # The pawn is the cannon's screen against g2.
    assert castlings(position("warriors", "Kf2 Rj2 Pg3 xg8 kc10", "w K - 0 1")) == set()


def test_the_castled_rook_may_not_be_a_screen_against_its_king():
    # The king crosses g2 safely, but then the rook stands between it and the cannon.
    assert castlings(position("warriors", "Kf2 Rj2 xb2 kc10", "w K - 0 1")) == set()


def test_a_right_is_lost_when_the_king_or_that_rook_moves_or_the_rook_is_taken():
    def after(line):
        return field(play(position("capablancan", "Kf1 Ra1 Rj1 kf10 ra10 rj10", "w KQkq - 0 1"), line), 3)

    assert after("f1f2 f10f9 f2f1 f9f10") == "-"
    assert after("j1j2 a10a9 j2j1 a9a10") == "Qk"
    assert after("a1a10") == "Kk"


# Draws

SHUFFLE = "b1c3 b10c8 c3b1 c8b10"


def test_the_third_occurrence_of_a_position_draws():
    board = play(Board("wyvern"), f"{SHUFFLE} b1c3 b10c8 c3b1")
    assert reason(board) is None
    assert (reason(play(board, "c8b10")), board.result()) == ("repetition", "1/2-1/2")


def test_castling_rights_are_part_of_a_position():
    shuffle = "j1j2 c10c9 j2j1 c9c10"
    board = play(position("wyvern", "Kf1 Rj1 kc10", "w K - 0 1"), f"{shuffle} {shuffle}")
    assert reason(board) is None
    assert reason(play(board, "j1j2")) == "repetition"


@pytest.mark.parametrize(("pin", "expected"), [("Rj1", None), ("Rd1", "repetition")])
def test_an_en_passant_square_is_part_of_a_position_only_if_the_capture_is_legal(pin, expected):
    shuffle = "d10d9 a1a2 d9d10 a2a1"
    assert reason(play(position("wyvern", f"Ka1 Pe2 {pin} pd4 kd10"), f"e2e5 {shuffle} {shuffle}")) == expected


def test_a_hundred_quiet_steps_draw():
    board = play(position("wyvern", "Ka1 Rb1 kj10", "w - - 98 80"), "b1b2")
    assert reason(board) is None
    assert reason(play(board, "j10j9")) == "fifty moves"


@pytest.mark.parametrize("step", ["e2e3", "b1b5"])
def test_a_pawn_move_or_a_capture_starts_the_count_again(step):
    board = play(position("wyvern", "Ka1 Rb1 Pe2 nb5 kj10", "w - - 99 80"), step)
    assert (board.halfmove_clock, reason(board)) == (0, None)


def test_mate_on_the_hundredth_step_wins():
    assert reason(play(position("wyvern", "Kb1 Rd9 Re1 kj10", "w - - 99 80"), "e1e10")) == "checkmate"


@pytest.mark.parametrize("variant", [*ARRAYS, "warriors", "warriors-fil", "warriors-all"])
def test_bare_kings_draw(variant):
    assert reason(position(variant, "Ka1 kh8")) == "insufficient material"


@pytest.mark.parametrize("variant", ORTHODOX_DEAD)
def test_the_orthodox_dead_positions_draw_in_the_games_that_have_them(variant):
    for dead in ["Nc2", "nc4", "Bc1", "Bc1 Be1 bd4"]:
        assert reason(position(variant, f"Kb1 kh7 {dead}")) == "insufficient material", dead
    for alive in ["Nc2 nc4", "Nc2 Nd2", "Bc1 bc4", "Bc1 nc4", "Pc4", "Rc2"]:
        assert reason(position(variant, f"Kb1 kh7 {alive}")) is None, alive


@pytest.mark.parametrize("variant", ["falcon", "halfqueen", "wyvern", "dabbabante", "warriors"])
def test_the_other_games_play_on_with_a_single_minor_piece(variant):
    assert reason(position(variant, "Kb1 kh7 Nc2")) is None
    assert reason(position(variant, "Kb1 kh7 Bc1")) is None


# Notation


def test_the_clock_counts_steps_and_the_move_number_turns():
    board = play(Board("wyvern"), "b1c3")
    assert (board.turn, board.halfmove_clock, board.fullmove_number) == (BLACK, 1, 1)
    assert play(board, "b10c8").fen().endswith(" w KQkq - 2 2")


def test_k_and_q_mean_the_rooks_toward_the_last_file_and_the_a_file():
    army = "Kf2 Ra2 Rj2 ke9 ra9 rj9"
    assert castlings(position("warriors", army, "w Kq - 0 1")) == {"f2h2"}
    assert castlings(position("warriors", army, "b Kq - 0 1")) == {"e9c9"}


def test_a_right_whose_king_or_rook_has_left_the_rank_is_dropped():
    assert field(position("wyvern", "Kf1 Ra1 Rj2 kf9 ra10 rj10", "w KQkq - 0 1"), 3) == "Q"


@pytest.mark.parametrize(
    ("army", "side", "step", "written"),
    [
        ("Pe2", "w", "e2e5", "-"),
        ("Pe2 pd4", "w", "e2e5", "e3"),
        ("Pe2 pd5", "w", "e2e5", "e4"),
        ("Pe2 pd4 pf5", "w", "e2e5", "e3e4"),
        ("pe9 Pd7 Pf6", "b", "e9e6", "e7e8"),
        pytest.param("Pe2 pd4 Rd1", "w", "e2e5", "e3", id="pinned"),
    ],
)
def test_the_fen_lists_passed_squares_that_an_enemy_pawn_attacks(army, side, step, written):
    board = play(position("wyvern", f"Ka1 kd10 {army}", f"{side} - - 0 1"), step)
    assert field(board, 4) == written
    assert moves(Board("wyvern", board.fen())) == moves(board)


def test_a_passed_square_that_no_pawn_attacks_is_read_but_not_written():
    assert field(position("wyvern", "Ka1 kd10 Pe5 pd4", "b - e3e4 0 1"), 4) == "e3"
