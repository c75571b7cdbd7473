"""The engine as a process: its start, its input and its end."""

import re
import subprocess
import sys

import pytest
from command_line import TENFOLD, TIMEOUT
from dialogue import Engine, starting

from tenfold import Board

pytestmark = pytest.mark.usefixtures("warm_cache")


def test_the_first_known_command_chooses_the_protocol():
    with Engine(command=(sys.executable, "-m", "tenfold")) as engine:
        engine.send("", "hello", "position startpos")
        assert engine.ready() == ["Error (unknown command; start with 'uci' or 'xboard'): hello"]
        assert engine.ready("xboard") == ["info string Error (unknown command): xboard"]


def test_unknown_words_before_the_first_uci_command_are_passed_over():
    with Engine() as engine:
        engine.send("joho uci")
        assert engine.until("uciok")[0].startswith("id name ")
        engine.send("joho quit")
        assert engine.process.wait(TIMEOUT) == 0
        engine.finish()


@pytest.mark.parametrize(("greeting", "answer"), [("uci", "uciok"), ("xboard\nprotover 2", "feature done=1")])
def test_the_handshake_comes_before_numba_is_imported(greeting, answer):
    with Engine(env={"PYTHONPROFILEIMPORTTIME": "1"}) as engine:
        engine.send(greeting)
        imported = {line.split("|")[-1].strip().split(".")[0] for line in engine.until(answer)}
        assert "tenfold" in imported
        assert imported.isdisjoint({"numba", "numpy"})


def test_any_bytes_may_come_in_and_only_ascii_goes_out():
    with Engine(env={"PYTHONIOENCODING": "ascii:strict"}) as engine:
        engine.send_bytes(b"\xef\xbb\xbfuci\r\n")
        engine.expect("uciok$")
        engine.send_bytes(b"\xff\x00\x1b\xe2\x99\x9e\r\n  position\tstartpos  moves e2e4 \r\n")
        [error] = engine.ready()
        assert error.rstrip("?") == "info string Error (unknown command): "  # how many depends on the code page
        [error] = engine.ready("position startpos moves" + " a" * 2_000_000)
        assert error.startswith("info string Error (line longer than")
        assert len(error) < 500
        assert " b KQkq " in engine.ready("d")[-1]


@pytest.mark.parametrize(
    ("script", "last"),
    [
        ("uci\ngo depth 7", "bestmove "),
        ("uci\ngo infinite", "bestmove "),
        ("uci\ngo ponder movetime 100000000", "bestmove "),
        ("uci\ngo infinite\nucinewgame\ngo perft 2", "Nodes searched: 400"),
        ("xboard\nnew\nhard\nsd 7\ngo", "move "),
        ("xboard\nnew\nanalyze\nping 1", "pong 1"),
    ],
)
def test_at_the_end_of_input_a_limited_search_finishes_and_an_endless_one_stops(script, last):
    with Engine() as engine:
        engine.send_bytes(script.encode())
        lines = engine.finish()
        assert len(starting(last, lines)) == 1
        assert bool(starting("info depth 7 ", lines)) or "go depth 7" not in script


@pytest.mark.parametrize("script", ["", "uci\ngo movetime 100000000", "uci\ngo perft 12", "xboard\nst 100000\ngo"])
def test_quit_does_not_wait_for_the_work_in_hand(script):
    with Engine() as engine:
        engine.send(script, "quit")
        engine.process.wait(TIMEOUT)
        engine.finish()


@pytest.mark.parametrize("commands", [["go infinite", "stop"], ["go wtime 20 btime 20"], ["go ponder", "stop"]])
def test_a_board_full_of_queens_gets_a_move(warm_cache, commands):
    fen = "qqqqkqqqqq/qqqqqqqqqq/10/10/10/10/10/10/QQQQQQQQQQ/QQQQKQQQQQ w"
    with Engine() as engine:
        engine.ready("uci", "setoption name UCI_Variant value capablancan", f"position fen {fen}")
        engine.send(*commands)
        *_, move = engine.until("bestmove")
        assert move.split()[1] in {move.uci() for move in Board("capablancan", fen).legal_moves}
        assert all(
            int(nodes) < 100_000 for nodes in re.findall(r"depth 1 .* nodes (\d+)", "\n".join(engine.transcript))
        )


def test_the_engine_ends_quietly_when_nobody_reads_it():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([TENFOLD], **pipes) as process:
        process.stdout.close()
        process.stdin.write(b"uci\n")
        process.stdin.flush()
        assert (process.wait(TIMEOUT), process.stderr.read()) == (0, b"")


def test_two_engines_on_one_cold_cache_say_that_they_compile_and_play_meanwhile(tmp_path):
    env = {"TENFOLD_CACHE": str(tmp_path)}
    with Engine(env) as white, Engine(env) as black:
        white.send("uci", "setoption name UCI_Variant value capablanca")
        black.send("xboard", "protover 2", "new", "variant capablanca", "level 0 0:02 0")
        white.expect("info string .*[Cc]ompil")
        black.expect("# .*[Cc]ompil")
        board = Board("capablanca")
        for _ in range(3):
            white.send(f"position startpos moves {' '.join(map(str, board.move_stack))}", "go wtime 2000 btime 2000")
            black.send(f"usermove {board.push_uci(white.expect('bestmove').split()[1])}")
            board.push_uci(black.expect("move ").split()[1])
        white.send("position startpos", "go depth 30", "stop")
        Board("capablanca").push_uci(white.expect("bestmove").split()[1])


def test_no_remarks_go_to_a_gui_that_rejects_debug(tmp_path):
    (tmp_path / "games.ini").write_text("[orphan:nobody]\n")
    load = f"option VariantPath={tmp_path / 'games.ini'}"
    with Engine() as engine:
        engine.ping("xboard", load)
        assert starting("# ", engine.transcript)
        engine.transcript.clear()
        engine.ping("rejected debug", load)
        assert starting("#", engine.transcript) == []


def test_a_cache_that_cannot_be_written_costs_no_move(tmp_path):
    (tmp_path / "file").touch()
    with Engine({"TENFOLD_CACHE": str(tmp_path / "file" / "cache"), "TMPDIR": str(tmp_path)}) as engine:
        engine.send("uci", "go movetime 1000")
        Board().push_uci(engine.expect("bestmove").split()[1])
