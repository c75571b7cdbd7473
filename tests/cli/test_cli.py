"""The subcommands, through the installed executable."""

import re
import signal
import subprocess
import sys
from importlib.metadata import version

import pytest
from command_line import TENFOLD, TIMEOUT, refusal, tenfold

from tenfold import Board, pgn, variants
from tenfold.cli._dispatch import COMMANDS
from tenfold.movegen.families.registry import FAMILIES
from tenfold.movegen.variants.catalog import find

MATE_IN_TWO = "9k/10/10/10/10/10/1R8/R4K4 w - - 0 1"
MATED = "R8k/1R8/10/10/10/10/10/5K4 b - - 0 1"


def test_the_version_is_the_packages():
    assert tenfold("--version").stdout == f"tenfold {version('tenfold')}\n"
    assert subprocess.check_output([sys.executable, "-m", "tenfold", "--version"], text=True).startswith("tenfold ")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_listed_and_has_help(command):
    assert re.search(rf"^ +{command} +\w", tenfold("--help").stdout, re.MULTILINE)
    assert tenfold(command, "--help").stdout.startswith(f"usage: tenfold {command}")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["fly"], "'fly'"),
        (["--colour"], "--colour"),
        (["variants", "shogi"], "shogi"),
        (["perft"], "VARIANT and DEPTH"),
        (["perft", "shogi", "1"], "shogi"),
        (["perft", "chess", "deep"], "'deep'"),
        (["perft", "chess", "-1"], "'-1'"),
        (["perft", "chess", "9999"], "depth"),
        (["perft", "chess", "1", "--fen", "8/8 w - - 0 1"], "rank"),
        (["perft", "chess", "1", "--threads", "0"], "--threads"),
        (["perft", "chess", "--suite", "lost.epd"], "cannot read lost.epd"),
        (["perft", "--suite", "--divide"], "--divide"),
        (["analyse"], "VARIANT"),
        (["analyse", "chess", "--time", "nan"], "'nan'"),
        (["analyse", "chess", "--hash", "999999999"], "hash"),
        (["analyse", "chess", "--multipv", "99999"], "lines"),
        (["selfplay", "chess", "--fen", "8/8/8/8/8/8/8/8 w - - 0 1"], "king"),
        (["bench", "shogi"], "shogi"),
        (["pgn", "lost.pgn"], "cannot read lost.pgn"),
        (["analyse", "chess", "--pgn", "lost.pgn"], "--pgn does not go with"),
        (["analyse", "chess", "--game", "2"], "needs --pgn"),
        (["selfplay", "chess", "--pgn", "no/such/folder.pgn"], "cannot write"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(args, cause):
    assert cause.lower() in refusal(*args).lower()


def test_text_that_the_console_cannot_encode_is_escaped():
    assert r"\u5c06" in refusal("variants", "\u5c06", env={"PYTHONIOENCODING": "ascii"})


def test_variants_lists_every_game_with_its_board():
    text = tenfold("variants").stdout
    rows = [line.split()[:2] for line in text.splitlines() if line.startswith(" ")]
    assert [name for name, _ in rows] == variants()
    assert re.search(r"\n\nGorgona\n  gorgona .*\n  gorgona-terrible .*\n\n", text)
    assert ["capablanca", "10x8"] in rows


def test_variants_describes_a_game():
    text = tenfold("variants", "schulz", env={"PYTHONIOENCODING": "ascii"}).stdout
    assert text.startswith("falcon (also schulz), 10x10")
    assert str(Board("falcon")) in text
    assert re.search(r"H +hunter +fRbB", text)


def test_variants_gives_only_the_games_own_rules_with_their_marks():
    text = " ".join(tenfold("variants", "damatic").stdout.split())
    assert "Inventor: V. R. Parton." in text
    assert "Capture the king" in text
    assert "Capture every enemy man" not in text
    assert "A side that cannot move has lost. (ruling)" in text


@pytest.mark.parametrize(
    ("args", "nodes"),
    [
        (["capablanca", 4], 805128),
        (["capablanca", "--threads", 2, "--hash", 4, 4], 805128),
        (["capablanca", 0], 1),
        (["capablanca", 3, "--fen", MATED], 0),
    ],
)
def test_perft_prints_the_count(args, nodes):
    assert tenfold("perft", *args).stdout == f"Nodes searched: {nodes}\n"


def test_perft_divides_by_first_move():
    text = tenfold("perft", "chess", 2, "--divide", "--fen", "7k/8/8/8/8/8/8/K7 w - - 0 1").stdout
    assert text == "a1a2: 3\na1b1: 3\na1b2: 3\n\nNodes searched: 9\n"


def test_the_suite_checks_every_shipped_table():
    *games, verdict = tenfold("perft", "--suite").stdout.splitlines()
    assert [line.split(":")[0] for line in games] == variants()
    assert re.fullmatch(r"All \d+ counts match", verdict)


@pytest.mark.parametrize("args", [["schulz", 1, "--suite"], ["--suite", "schulz", 1]])
def test_the_suite_can_be_held_to_one_game_and_a_depth(args):
    assert tenfold("perft", *args).stdout == "falcon: 16 of 16 counts match\nAll 16 counts match\n"


def test_the_suite_reports_a_wrong_count_in_a_users_file(tmp_path):
    table = tmp_path / "mine.epd"
    table.write_text(f"# mine\n{Board().fen()} ;D1 20 ;D2 401\n", encoding="utf-16")
    text = tenfold("perft", "chess", "--suite", table, status=1).stdout
    assert "mine.epd, line 2: depth 2: expected 401, found 400" in text
    assert text.endswith("1 of 2 counts differ\n")


def test_a_users_file_needs_a_game_unless_it_is_named_for_one(tmp_path):
    for name in ["mine.epd", "Wyvern.EPD"]:
        (tmp_path / name).write_text(f"{Board('wyvern').fen()} ;D1 38\n")
    assert "VARIANT --suite" in refusal("perft", "--suite", "mine.epd", cwd=tmp_path)
    assert "mine.epd, line 1: " in refusal("perft", "chess", "--suite", "mine.epd", cwd=tmp_path)
    assert "wyvern: 1 of 1" in tenfold("perft", "--suite", "Wyvern.EPD", cwd=tmp_path).stdout


def test_analyse_finds_a_mate():
    text = tenfold("analyse", "capablanca", "--fen", MATE_IN_TWO, "--depth", 6).stdout
    assert re.search(r"#2 .* 1\. R[ab]7 Ki8 2\. R[ab]8#\n\nBest move: R[ab]7 ", text)


def test_analyse_scores_from_whites_side_and_shows_several_lines():
    fen = "r4k4/1r8/10/10/10/10/10/9K b - - 0 1"
    text = tenfold("analyse", "capablanca", "--fen", fen, "--depth", 30, "--multipv", 2).stdout
    assert set(re.findall(r"^ +30 +#-2 .* 1\.\.\.(\S+)", text, re.MULTILINE)) == {"Ra2", "Rb2"}


def test_analyse_says_when_the_game_is_over():
    assert tenfold("analyse", "capablanca", "--fen", MATED).stdout.endswith("The game is over: 1-0 (checkmate)\n")


def test_selfplay_draws_a_whole_legal_game():
    text = tenfold("selfplay", "wyvern", "--nodes", 1000).stdout
    *record, ending = text.rsplit("\n\n", maxsplit=1)[1].splitlines()
    board = Board("wyvern")
    for san in re.sub(r"\d+\.", "", " ".join(record)).split():
        board.push_san(san)
    assert ending == f"{board.result()} ({board.outcome().reason})"
    assert str(board) in text
    assert "\x1b" not in text


@pytest.mark.parametrize("variant", ["ambi", "damate", "meyer"])
def test_selfplay_adds_its_game_to_a_file(variant, tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text("1. e4 ; no result, and no end of line")
    text = tenfold("selfplay", variant, "--nodes", 300, "--pgn", path).stdout
    old, new = pgn.read_file(path)
    board = new.end().board()
    assert (len(old.mainline_moves()), old.errors, new.errors, board.variant) == (1, [], [], variant)
    assert text.endswith(f"{new.headers['Result']} ({board.outcome().reason})\n")
    assert board.root().variation_san(board.move_stack) in " ".join(text.split())


def test_analyse_takes_a_game_from_a_file_and_gives_a_whole_turn(tmp_path):
    jumps = "9k/10/4p5/10/2p7/1K8/10/10/10/10 w - - 0 1"
    (tmp_path / "games.pgn").write_text(f'1. e5 *\n[Variant "damate"]\n[FEN "{jumps}"]\n*')
    analyse = ["analyse", "--pgn", tmp_path / "games.pgn", "--depth", 3]
    assert tenfold(*analyse, "--game", 2).stdout.endswith("Best move: Kxd7,Kxf9 (b5d7,d7f9)\n")
    assert "game 1, move 1 of White, line 1: illegal move 'e5'" in refusal(*analyse)
    assert "no game 3" in refusal(*analyse, "--game", 3)


def test_pgn_prints_the_sound_games_and_reports_the_rest(tmp_path):
    (tmp_path / "games.pgn").write_text('1. e4 e4 *\n[Variant "grand"]\n[FirstRank "1"]\n1. e5 Ra9 *', "utf-16")
    done = tenfold("pgn", tmp_path / "games.pgn", "--xboard", status=1)
    assert done.stdout.endswith('[Variant "grand"]\n[FirstRank "0"]\n\n1. e4 Ra8 *\n\n')
    assert done.stderr.startswith("game 1, move 1 of Black, line 1: illegal move 'e4'")


def test_bench_measures_one_game_of_each_family_against_capablancan():
    *rows, _ = tenfold("bench", "--depth", 2).stdout.splitlines()
    assert [find(row.split()[0]).family for row in rows] == list(FAMILIES)
    assert re.fullmatch(r"capablancan .* 100% of capablancan", rows[0])
    assert all(re.search(r" \d+% of capablancan$", row) for row in rows)


def test_bench_searches_the_same_nodes_every_time():
    first, second = (tenfold("bench", "capablanca", "--depth", 7).stdout.splitlines() for _ in range(2))
    nodes = re.fullmatch(r"capablanca +perft +[\d.]+ M/s +search +[\d.]+ M/s +([\d,]+) nodes", first[0])[1]
    assert first[1] == second[1] == f"Nodes searched: {nodes.replace(',', '')}"


def test_after_warmup_nothing_is_compiled():
    assert "Ready." in tenfold("warmup").stdout
    for variant in ("warriors", "doubles-free"):
        assert tenfold("analyse", variant, "--depth", 2).stderr == ""
    assert "compil" not in tenfold("perft", "grand", 2).stderr.lower()


def test_a_warm_start_does_not_import_what_only_a_compile_needs():
    tenfold("perft", "wyvern", 3)
    imports = tenfold("perft", "wyvern", 3, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.split()
    assert "llvmlite.binding" in imports
    assert "numba" not in imports


def start(*args):
    return subprocess.Popen([TENFOLD, *args], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl-C to a whole console, never to one process")
@pytest.mark.parametrize("command", ["analyse", "selfplay", "perft"])
def test_ctrl_c_ends_a_long_run_quietly(command):
    args = ["10"] if command == "perft" else ["--time", "1000"]
    tenfold("perft", "wyvern", 1)
    with start(command, "wyvern", *args) as process:
        try:
            if command != "perft":
                process.stdout.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(3 if command == "perft" else 0.3)
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=30)[1]
            assert process.returncode == 130
        finally:
            process.kill()


@pytest.mark.parametrize("args", [["variants"], ["--help"], ["analyse", "wyvern", "--time", "1000"]])
def test_a_closed_pipe_ends_a_run_quietly(args):
    with start(*args) as process:
        try:
            process.stdout.close()
            assert process.wait(TIMEOUT) == 141
            assert "Error" not in process.stderr.read()
        finally:
            process.kill()


def test_a_closed_pipe_for_notices_is_not_blamed_on_the_folder(tmp_path):
    (tmp_path / "chess.book").touch()
    with start("book", tmp_path, "chess") as process:
        process.stderr.close()
        assert process.wait(TIMEOUT) == 141
