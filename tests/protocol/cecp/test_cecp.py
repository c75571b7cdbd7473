"""CECP, as scripted dialogues."""

import re

import chess
import chess.engine
from command_line import TENFOLD
from dialogue import starting

from tenfold import BLACK, Board, variants
from tenfold.movegen.variants.files import borrowed_names

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
THINKING = r"\d+ -?\d+ \d+ \d+ [a-j]"


def moves_in(lines):
    return starting("move ", lines)


def test_the_features_come_between_done_0_and_done_1(cecp):
    features = starting("feature ", cecp.transcript)
    assert (features[0], features[-1]) == ("done=0", "done=1")
    assert {"ping=1", "setboard=1", "usermove=1", "memory=1", "smp=1", "sigint=0"} <= set(" ".join(features).split())


def test_every_game_is_announced_but_not_under_the_name_of_xboards_own_falcon(cecp):
    [words] = [line.split() for line in cecp.transcript if "variants=" in line]
    names = words[3].split('"')[1].split(",")
    assert names[0] == "normal"
    assert "falcon" not in names
    assert {Board(name).variant for name in names if "+" not in name} == {*variants(), *borrowed_names()} - {"fairy"}


def test_a_game_new_to_xboard_is_described_and_its_own_are_not(cecp):
    setup, *pieces = cecp.ping("variant wyvern")
    table = "PNBRQ............WK"
    assert setup == f"setup ({table}{table.lower()}) 10x10+0_fairy {Board('wyvern').fen()}"
    assert {"piece P& fceFfmWifmW3", "piece K& FWisO3", "piece W& BNR"} <= set(pieces)
    assert cecp.ping("variant capablanca", "variant grand", "variant normal") == []


def test_every_name_for_falcon_sets_up_the_same_board(cecp):
    lines = cecp.ping("variant schulz")
    assert lines[0].endswith(f" 10x10+0_fairy {Board('falcon').fen()}")
    assert {"piece F& bRfB", "piece H& bBfR"} <= set(lines)
    for name in ("falcon", "10x10+0_falcon", "10x10+0_fairy"):
        assert cecp.ping("new", f"variant {name}") == lines


def test_the_engine_plays_black_after_new_and_nothing_in_force_mode(cecp):
    board = Board()
    board.push_uci("e2e4")
    [reply] = moves_in(cecp.ping("sd 2", "usermove e2e4"))
    board.push_uci(reply)
    assert cecp.ping("new", "force", "e2e4", "e7e5", "playother") == []
    assert len(moves_in(cecp.ping("sd 2", "usermove g1f3"))) == 1
    assert cecp.ping("new", "result * {adjourned}", "usermove e2e4") == []


def test_ten_ranks_count_from_zero(cecp):
    lines = cecp.ping("variant wyvern", "setboard 9k/8pp/10/10/10/10/10/10/10/R3K5 w - - 0 1", "post", "sd 2", "go")
    assert lines[-3].endswith(" a0a9")
    assert lines[-2] == "move a0a9"


def test_en_passant_is_read_whichever_rank_the_gui_names(cecp):
    cecp.ping("variant grand", "force")
    for square in ("c6", "c7", "c8"):
        assert cecp.ping(f"setboard 4k5/10/10/10/2pP6/10/10/10/10/4K5 w - {square} 0 1", "usermove d5c6") == []
        assert cecp.ping("usermove c5c4") == ["Illegal move (no piece on c5): c5c4"]
    cecp.ping("variant wyvern")
    for position, capture in (("3P6/2p7/10", "c3d2"), ("2pP6/10/10", "c4d3")):
        assert cecp.ping(f"setboard 4k5/10/10/10/10/{position}/10/9K b - d3 0 1", f"usermove {capture}") == []


def test_grand_is_read_with_xboards_holdings_and_its_way_of_not_promoting(cecp):
    position = "setboard 9k/10/10/P9/10/10/10/10/10/K9[QRq] w - - 0 1"
    assert cecp.ping("variant grand", "force", position, "usermove a6a7=") == []


def test_undo_and_remove_take_back_moves(cecp):
    assert cecp.ping("force", "e2e4", "e7e5", "g1f3", "undo", "b1c3", "remove", "c7c5") == []


def test_undo_straight_after_setboard_is_an_error_and_keeps_the_position(cecp):
    lines = cecp.ping("force", "e2e4", f"setboard {MATE_IN_ONE}", "undo", "a1a2", "remove", "g8h8", "sd 2", "go")
    assert lines[:3] == ["Error (no move to take back): undo", "Error (no move to take back): remove", "move a2a8"]


def test_bad_input_is_named_and_changes_nothing(cecp):
    cecp.ping("force", f"setboard {MATE_IN_ONE}")
    for command, answer in {
        "castle": r"Error \(unknown command\): castle$",
        "variant shogi": r"Error \(unknown variant.*\): variant shogi$",
        "usermove a1b2": r"Illegal move \(not legal in this position\): a1b2$",
        "usermove Ra8": r"Illegal move \(not a move in coordinates\): Ra8$",
        "z0z99": r"Illegal move \(no piece on z0\): z0z99$",
        "option Contempt=3": r"Error \(unknown option 'Contempt'\)",
        "option Skill Level=99": r"Error \(Skill Level must be from 0 to 20",
        "memory 99999999999999999999": r"Error \(Hash must be from 1",
        "cores 0": r"Error \(Threads must be from 1",
        "level 40": r"Error \(expected 'level",
        "level 40 xx 0": r"Error \(the time needs a number",
        "st -1": r"Error \(st must be at least 0",
        "sd 0": r"Error \(sd must be at least 1",
        "nps fast": r"Error \(nps needs a number",
        "exclude a1b2": r"Error \(not legal in this position\): exclude a1b2$",
        "time nan": r"Error \(time needs a number",
    }.items():
        [line] = cecp.ping(command)
        assert re.match(answer, line), line
    assert moves_in(cecp.ping("sd 2", "go")) == ["a1a8"]


def test_the_settings_are_taken(cecp):
    settings = ("memory 4", "cores 2", "option Move Overhead=50", "option Skill Level=3", "name Ada", "random")
    assert cecp.ping(*settings, "accepted ping", "rating 0 0", "ics -") == []
    Board().push_uci(*moves_in(cecp.ping("level 40 0:02 0", "time -5", "otim 200", "go")))


def test_a_mate_in_one_scores_100001_and_is_claimed(cecp):
    *thinking, move, result = cecp.ping(f"setboard {MATE_IN_ONE}", "post", "sd 4", "go")
    assert re.fullmatch(r"\d+ 100001 \d+ \d+ a1a8", thinking[-1])
    assert move == "move a1a8"
    assert re.fullmatch(r"1-0 \{.*mate.*\}", result)


def test_being_mated_in_one_scores_minus_100001(cecp):
    *thinking, _ = cecp.ping("setboard 7k/R7/8/8/8/8/8/KR6 b - - 0 1", "post", "sd 12", "go")
    assert thinking[-1].split()[1] == "-100001"


def test_against_a_computer_it_is_the_loser_who_announces(cecp):
    assert cecp.ping("computer", f"setboard {MATE_IN_ONE}", "sd 2", "go") == ["move a1a8"]
    [result] = cecp.ping(f"setboard {MATE_IN_ONE}", "playother", "usermove a1a8")
    assert result.startswith("1-0 {")


def test_a_draw_by_rule_is_claimed(cecp):
    offer, move, result = cecp.ping("setboard 7k/8/8/8/8/8/8/KR6 w - - 99 80", "sd 2", "go")
    assert (offer, move[:5], result[:9]) == ("offer draw", "move ", "1/2-1/2 {")
    shuffle = ["g1f3", "g8f6", "f3g1", "f6g8"] * 2
    [result] = cecp.ping("new", "force", *shuffle[:-1], "playother", shuffle[-1])
    assert re.fullmatch(r"1/2-1/2 \{.*repetition.*\}", result)


def test_a_draw_offer_is_accepted_only_when_behind(cecp):
    for turn, answer in (("w", []), ("b", ["offer draw"])):
        cecp.ping(f"setboard 4k3/pppp4/8/8/8/8/PPPP4/RR2K3 {turn} - - 0 1", "sd 3", "go")
        assert cecp.ping("draw") == answer


def test_a_question_mark_gets_the_move_at_once_and_force_gets_none(cecp):
    cecp.send("st 100000", "post", "go")
    cecp.expect(THINKING)
    Board().push_uci(*moves_in(cecp.ping("?")))
    cecp.send("new", "go")
    cecp.expect(THINKING)
    assert moves_in(cecp.ping("force", "?")) == []
    assert cecp.ping("usermove e2e4") == []


def test_the_latest_time_control_holds(cecp):
    assert len(moves_in(cecp.ping("st 100000", "level 0 0:08 0.1", "time 300", "go"))) == 1
    assert len(moves_in(cecp.ping("level 1 100000 0", "st 0.05", "go"))) == 1


def test_pondering_survives_a_right_guess_a_wrong_one_and_a_take_back(cecp):
    board = Board()
    board.push_uci(*moves_in(cecp.ping("hard", "level 0 0:03 0", "go")))
    for right in (True, False, True):
        [guess] = starting("Hint: ", cecp.ping("hint"))
        move = next(move.uci() for move in board.legal_moves if (move.uci() == guess) == right)
        board.push_uci(move)
        board.push_uci(*moves_in(cecp.ping(f"usermove {move}")))
    assert cecp.ping("remove", "easy") == []
    board.pop()
    board.push_uci(*moves_in(cecp.ping(f"usermove {move}")))


def test_a_hint_is_a_good_move_and_is_not_played(cecp):
    assert cecp.ping("force", f"setboard {MATE_IN_ONE}", "hint", "a1a2") == ["Hint: a1a8"]


def test_analysis_follows_the_position_and_never_moves(cecp):
    cecp.send("force", f"setboard {MATE_IN_ONE}", "analyze")
    cecp.expect(r"\d+ 100001 \d+ \d+ a1a8$")
    cecp.ping("a1a2", ".", "g8h8")
    cecp.send("undo", "g8h8")
    cecp.expect(r"\d+ 100001 \d+ \d+ a2a8$")
    cecp.send("undo", "undo")
    cecp.expect(r"\d+ 100001 \d+ \d+ a1a8$")
    cecp.ping("exit")
    assert cecp.ping("a1a8") == []
    assert moves_in(cecp.transcript) == []


def test_python_chess_drives_it(warm_cache):
    with chess.engine.SimpleEngine.popen_xboard(TENFOLD, timeout=60) as engine:
        board = chess.Board()
        for _ in range(6):
            board.push(engine.play(board, chess.engine.Limit(time=0.02)).move)
        assert engine.analyse(chess.Board(MATE_IN_ONE), chess.engine.Limit(depth=3))["score"].white().mate() == 1


def test_every_game_is_set_up_and_played_in_the_rulebooks_notation(cecp):
    for name in variants():
        board = Board(name)
        [turn] = moves_in(cecp.ping("new", f"variant {name}", "sd 1", "go"))
        board.push_uci(re.sub(r"\d", lambda rank: str(int(rank[0]) + 1), turn) if board.ranks == 10 else turn)
        assert board.turn == BLACK, name


def test_a_turn_may_come_whole_or_a_step_at_a_time(cecp):
    for steps in (["usermove a2a4,j2j4"], ["a2a4", "j2j4"], ["a2a4,", "j2j4"]):
        assert moves_in(cecp.ping("new", "variant ambi", "sd 1", *steps[:-1])) == []
        [reply] = moves_in(cecp.ping(steps[-1]))
        assert re.fullmatch(r"[f-j][79]\w\d,[a-e][79]\w\d", reply)


def test_a_bad_turn_is_refused_whole(cecp):
    cecp.ping("variant ambi", "force")
    assert cecp.ping("a2a4,b2b4", "a2a4,j2j4,j7j5", "a2a4,j2j4") == [
        "Illegal move (not legal in this position): a2a4,b2b4",
        "Illegal move (the turn has ended before j7j5): a2a4,j2j4,j7j5",
    ]


def test_undo_and_remove_take_back_whole_turns(cecp):
    cecp.ping("variant ambi", "force")
    assert cecp.ping("a2a4", "j2j4", "undo", "a2a4", "undo", "a2a4,j2j4", "j7j5,a7a5", "b2b4", "remove", "a2a3") == []
    assert cecp.ping("remove", "j2j4") == ["Error (no move to take back): remove"]


def test_a_series_of_jumps_is_one_move_and_its_win_is_claimed(cecp):
    cecp.ping("variant damate", "setboard 10/10/10/10/10/3n6/10/1n8/K9/10 w - - 0 1")
    *thinking, move, result = cecp.ping("post", "sd 3", "go")
    assert re.fullmatch(r"\d+ 100001 \d+ \d+ a1c3,c3e5", thinking[-1])
    assert (move, result) == ("move a1c3,c3e5", "1-0 {no pieces left}")


def test_drops_and_state_fields_are_read(cecp):
    cecp.ping("variant meyer", "force", "setboard 8/8/8/8/8/8/8/7K[Qkq] b - - 0 1")
    assert cecp.ping("K@a8", "usermove Q@a1", "Q@h8") == ["Illegal move (not legal in this position): Q@h8"]
    cecp.ping("variant doubles", "setboard k1m7/10/p9/10/10/10/10/10/10/M9 w - - 0 3 Kj1:1")
    assert moves_in(cecp.ping("sd 1", "go")) == ["K@j0"]
    assert cecp.ping("variant doubles", "force", "M@-", "a7a6", "M@e0")[1:] == []


def test_a_promotion_to_x_keeps_its_letter(cecp):
    cecp.ping("variant warriors", "force", "setboard 10/P9/9k/10/10/10/10/10/10/K1X7 w - - 0 1")
    assert cecp.ping("a8a9x", "j7j6", "a9a1") == []


def test_pondering_follows_a_turn_step_by_step(cecp):
    cecp.ping("variant ambi", "hard", "sd 6", "go")
    [guess] = starting("Hint: ", cecp.ping("hint"))
    left, right = guess.split(",")
    assert cecp.ping(left, "hint") == [f"Hint: {right}"]
    assert len(moves_in(cecp.ping(right))) == 1


def test_the_book_is_listed_and_played_from(cecp, tmp_path):
    (tmp_path / "chess.book").write_text("tenfold book 1\nh2h4 a7a5\nh2h4 a7a5\nh2h4 a7a5\nh2h3\n")
    assert cecp.ping(f"option Books={tmp_path}", "option OwnBook=1", "bk") == [" h2h4 75%", " h2h3 25%", ""]
    cecp.send("usermove h2h4")
    assert cecp.expect("move ") == "move a7a5"
