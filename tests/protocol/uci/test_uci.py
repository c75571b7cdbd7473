"""UCI, as scripted dialogues."""

import re

import chess
import chess.engine
from command_line import TENFOLD
from dialogue import starting

from tenfold import Board, variants
from tenfold.movegen.variants.files import borrowed_names

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
AFTER_E4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"


def variant(name):
    return f"setoption name UCI_Variant value {name}"


def fen(uci, *commands):
    [shown] = starting("Fen: ", uci.ready(*commands, "d"))
    return shown


def search(uci, *commands):
    """The info lines of a search, and its move."""
    uci.send(*commands)
    *lines, last = uci.until("bestmove")
    return starting("info ", lines), last.split()[1]


def field(name, line):
    return int(re.search(rf"\b{name} (-?\d+)", line)[1])


def test_the_handshake_lists_every_option_and_game(uci):
    options = dict(line.split(" type ") for line in starting("option name ", uci.transcript))
    assert set(options) == {"UCI_Variant", "Hash", "Threads", "MultiPV", "Ponder", "Move Overhead", "Skill Level"} | {
        "Weights",
        "Use Network",
        "OwnBook",
        "Books",
        "Tablebases",
        "VariantPath",
        "Clear Hash",
        "UCI_ShowWDL",
        "UCI_AnalyseMode",
        "UCI_Chess960",
    }
    assert (options["OwnBook"], options["Weights"]) == ("check default false", "string default shipped")
    assert options["UCI_Variant"].split(" var ") == ["combo default chess", *variants(), *borrowed_names()]
    assert uci.transcript[0].startswith("id name Tenfold ")


def test_every_game_is_set_up_and_played(uci):
    for name in variants():
        assert fen(uci, variant(name)) == Board(name).fen()
        Board(name).push_uci(search(uci, "position startpos", "go depth 2")[1])


def test_a_position_may_extend_shorten_or_leave_the_last_one(uci):
    for moves in ("e2e4 e7e5", "e2e4 e7e5 g1f3", "e2e4", "e2e4 c7c5 b1c3", "d2d4", ""):
        reference = chess.Board()
        for move in moves.split():
            reference.push_uci(move)
        assert fen(uci, f"position startpos moves {moves}") == reference.fen()
    assert fen(uci, f"position fen {MATE_IN_ONE} moves a1a2") == "6k1/5ppp/8/8/8/8/R7/4K3 b - - 1 1"
    assert fen(uci, "position startpos moves e2e4") == AFTER_E4


def test_ten_ranks_count_from_one(uci):
    position = "position fen 9k/4P5/10/10/10/10/10/10/10/K9 w - - 0 1 moves e9e10w"
    assert fen(uci, variant("wyvern"), position) == "4W4k/10/10/10/10/10/10/10/10/K9 b - - 0 1"


def test_bad_input_is_named_and_changes_nothing(uci):
    uci.ready("position startpos moves e2e4")
    for command, cause in {
        "castle": "unknown command",
        variant("shogi"): "unknown variant",
        "setoption name Contempt value 3": "unknown option 'Contempt'",
        "setoption Hash 3": "expected 'name",
        "setoption name Hash value lots": "whole number",
        "setoption name Hash value 0": "from 1 to",
        "setoption name Hash value " + "9" * 5000: "from 1 to",
        "setoption name Threads value -1": "from 1 to",
        "setoption name Skill Level value 21": "from 0 to 20",
        "setoption name Weights value no such folder": "cannot read the folder 'no such folder'",
        "setoption name Books value nowhere": "cannot read the folder 'nowhere'",
        "setoption name Use Network value 2": "true or false",
        "setoption name Ponder value maybe": "true or false",
        "position": "expected 'startpos'",
        "position startpos e2e4": "expected 'startpos'",
        "position startpos moves d2d4 d7d5 d4d5": "illegal move 'd4d5'",
        "position startpos moves e2e4 e7": "not a move",
        "position fen 8/8/8 w - - 0 1": "rank",
        "position fen 8/8/8/8/8/8/8/K7 w - - 0 1": "king",
        "go perft 0": "at least 1",
    }.items():
        [error] = uci.ready(command)
        assert re.match(rf"info string Error \(.*{cause}.*\): {command[:10]}", error), error
        assert fen(uci) == AFTER_E4
    Board(fen=AFTER_E4).push_uci(search(uci, "position startpos moves e2e4", "go depth 1")[1])


def test_depth_and_node_limits_are_kept(uci):
    lines, move = search(uci, "go depth 5")
    assert field("depth", lines[-1]) == 5
    assert lines[-1].split(" pv ")[1].split()[0] == move
    lines, _ = search(uci, "ucinewgame", "go nodes 20000")
    assert 1000 < field("nodes", lines[-1]) < 25000


def test_every_kind_of_clock_gives_a_legal_move(uci):
    for limit in (
        "movetime 50",
        "movetime 0",
        "depth 0",
        "wtime 500 btime 500",
        "wtime 300 btime 300 winc 20 binc 20",
        "wtime 200 btime 200 movestogo 1",
        "wtime -40 btime 200 movestogo 0",
        f"wtime {'9' * 40} btime 1 depth 3",
        f"depth {'9' * 40} nodes 500",
    ):
        Board().push_uci(search(uci, f"go {limit}")[1])


def test_a_mate_is_counted_in_moves_and_ends_its_line(uci):
    lines, move = search(uci, f"position fen {MATE_IN_ONE}", "go mate 1")
    assert (move, field("mate", lines[-1])) == ("a1a8", 1)
    assert lines[-1].endswith(" pv a1a8")


def test_with_no_legal_move_there_is_no_best_move(uci):
    assert search(uci, f"position fen {MATE_IN_ONE} moves a1a8", "go depth 3") == (["depth 0 score mate 0"], "(none)")
    assert search(uci, "position fen 7k/5Q2/8/8/8/8/8/K7 b - - 0 1", "go depth 3") == (["depth 0 score cp 0"], "(none)")


def test_searchmoves_restricts_the_choice(uci):
    assert search(uci, f"position fen {MATE_IN_ONE}", "go searchmoves a1a2 e1e2 depth 4")[1] in ("a1a2", "e1e2")


def test_multipv_gives_different_moves_best_first(uci):
    lines, move = search(uci, "setoption name multipv value 3", "go depth 4")
    assert [field("multipv", line) for line in lines[-3:]] == [1, 2, 3]
    moves = [line.split(" pv ")[1].split()[0] for line in lines[-3:]]
    scores = [field("cp", line) for line in lines[-3:]]
    assert (len(set(moves)), moves[0], scores) == (3, move, sorted(scores, reverse=True))


def test_the_options_are_taken(uci):
    settings = {"Hash": 1, "Threads": 2, "Ponder": "true", "Move Overhead": 100, "Skill Level": 0}
    assert uci.ready(*(f"setoption name {name} value {value}" for name, value in settings.items())) == []
    Board().push_uci(search(uci, "go depth 4")[1])


def test_an_endless_search_answers_isready_and_moves_only_on_stop(uci):
    uci.send(f"position fen {MATE_IN_ONE}", "go infinite")
    uci.expect("info .* mate 1")
    assert starting("bestmove", uci.ready()) == []
    assert starting("bestmove ", uci.ready("stop")) == ["a1a8"]
    assert uci.ready("stop", "ponderhit") == []


def test_pondering_moves_only_after_ponderhit_or_stop(uci):
    for signal in ("ponderhit", "stop"):
        uci.send("go ponder wtime 100 btime 100")
        assert starting("bestmove", uci.until(r"info depth \d\d")) == []
        Board().push_uci(search(uci, signal)[1])


def test_a_script_sent_all_at_once_is_obeyed_in_order(uci):
    uci.send("go depth 6", "position startpos moves e2e4", "go depth 2", "d", variant("wyvern"), "go infinite", "stop")
    first, second, third = (uci.expect("bestmove").split()[1] for _ in range(3))
    Board().push_uci(first)
    Board(fen=AFTER_E4).push_uci(second)
    Board("wyvern").push_uci(third)
    assert starting("Fen: ", uci.transcript) == [AFTER_E4]


def test_perft_gives_a_line_for_each_move_and_the_total(uci):
    uci.send(variant("capablanca"), "go perft 3")
    *lines, blank, total = uci.until("Nodes searched")
    counts = dict(line.split(": ") for line in lines)
    assert set(counts) == {move.uci() for move in Board("capablanca").legal_moves}
    assert (sum(map(int, counts.values())), blank, total) == (25228, "", "Nodes searched: 25228")
    uci.send("go perft 100000")
    assert "go perft 100000" in uci.expect("info string Error")


def test_a_position_with_287_moves_is_searched(uci):
    crowded = "2Q5nk/4Q3pp/8Q1/1Q8/3Q6/6Q3/Q8Q/7Q2/5Q4/K9 w - - 0 1"
    uci.send(variant("capablancan"), f"position fen {crowded}", "go perft 1")
    assert uci.expect("Nodes searched") == "Nodes searched: 287"
    Board("capablancan", crowded).push_uci(search(uci, "go depth 2")[1])


def test_a_game_of_2400_steps_gets_a_legal_move(uci):
    shuffle = "position startpos moves" + " b1c3 b8c6 c3b1 c6b8" * 600
    assert fen(uci, variant("capablanca"), shuffle).endswith(" 2400 1201")
    Board("capablanca").push_uci(search(uci, "go depth 2")[1])


def test_python_chess_drives_it(warm_cache):
    with chess.engine.SimpleEngine.popen_uci(TENFOLD, timeout=60) as engine:
        board = chess.Board()
        for _ in range(6):
            board.push(engine.play(board, chess.engine.Limit(time=0.02), ponder=True).move)
        assert engine.analyse(chess.Board(MATE_IN_ONE), chess.engine.Limit(depth=3))["score"].white().mate() == 1


def test_a_turn_may_come_whole_or_a_step_at_a_time(uci):
    uci.ready(variant("ambi"))
    for moves in ("a3a5,j3j5 j8j6", "a3a5 j3j5 j8j6,a8a6", "a3a5 j3j5", "a3a5,j3j5 j8j6,b8b6", "a3a5,j3j5", "a3a5"):
        board = Board("ambi")
        for step in moves.replace(",", " ").split():
            board.push_uci(step)
        assert fen(uci, f"position startpos moves {moves}") == board.fen()
    [error] = uci.ready("position startpos moves a3a5 j3j5,j8j6")
    assert "the turn has ended before j8j6" in error
    assert fen(uci).endswith(" R")


def test_the_best_move_the_pondered_one_and_the_line_are_whole_turns(uci):
    uci.send(variant("ambi"), "go depth 6")
    *lines, last = uci.until("bestmove")
    turn = r"\w+,\w+"
    best, pondered = re.fullmatch(f"bestmove ({turn}) ponder ({turn})", last).groups()
    assert lines[-1].split(" pv ")[1].split()[:2] == [best, pondered]


def test_a_turn_that_has_begun_is_finished(uci):
    position = "position fen 10/10/10/10/10/3n6/2K7/10/10/10 w - - 0 1 c4"
    assert search(uci, variant("damate"), position, "go depth 2")[1] == "c4e6"
    assert uci.ready("position fen 10/10/10/10/10/3n6/10/1n8/K9/10 w - - 0 1") == []
    lines, move = search(uci, "go depth 3")
    assert (field("mate", lines[-1]), move) == (1, "a2c4,c4e6")
    uci.send("go perft 2")
    assert uci.until("Nodes") == ["a2c4: 1", "", "Nodes searched: 1"]


def test_searchmoves_takes_first_steps_and_whole_turns(uci):
    uci.ready(variant("ambi"))
    assert search(uci, "go depth 3 searchmoves a3a4")[1].startswith("a3a4,")
    for turns in ("a3a4,j1j2", "a3a4,j1j2 a3a4,j3j4", "a3a4,j1j2 a1a2,j3j4"):
        lines, move = search(uci, f"go depth 3 searchmoves {turns}")
        assert {move, *(line.split(" pv ")[1].split()[0] for line in lines)} <= set(turns.split())


def test_weights_and_books_are_chosen_by_options(uci, tmp_path):
    folder = tmp_path / "My Files"
    folder.mkdir()
    (folder / "chess.book").write_text("tenfold book 1\nh2h4\n")
    (folder / "chess.json").write_text('{"format": 1, "weights": {"tempo": [[-900, -900]]}}')
    assert uci.ready(f"setoption name Books value {folder}", f"setoption name Weights value {folder}") == []
    lines, move = search(uci, "position startpos", "go depth 1")
    assert (move != "h2h4", int(re.search(r"score cp (\S+)", lines[-1])[1]) > 500) == (True, True)
    assert search(uci, "setoption name OwnBook value true", "go nodes 1000")[1] == "h2h4"
