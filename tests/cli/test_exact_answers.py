"""`solve`, `endgame`, `annotate` and `analyse --suite`, as the real commands."""

import json

import pytest
from command_line import refusal, tenfold

from tenfold import pgn

ZUGZWANG = "kbK5/pp6/1P6/8/8/8/8/R7 w - -"
SUITE = f'\ufeff{ZUGZWANG} bm Ra6; dm 2; id "zugzwang";\r\n\r\n7k/8/8/8/8/8/R7/1R4K1 w - - bm #2;\r\n'


def test_a_file_of_problems_shows_a_cook(tmp_path):
    (file := tmp_path / "problems.epd").write_text(SUITE, encoding="utf-8")
    sound, cooked = json.loads(tenfold("solve", "chess", file, "--json").stdout)
    assert (sound["id"], sound["mate"], sound["keys"]) == ("zugzwang", 2, ["a1a6"])
    assert sorted(cooked["keys"]) == ["a2a7", "b1b7"]
    assert tenfold("solve", "chess", "--fen", ZUGZWANG, "--mate", 1).stdout == "There is no mate in 1 or fewer.\n"
    assert (
        "limit came first" in tenfold("solve", "chess", "--fen", ZUGZWANG, "--mate", 2, "--nodes", 1, status=1).stdout
    )


def test_a_suite_is_counted(tmp_path):
    (file := tmp_path / "suite.epd").write_text(f"{SUITE}{ZUGZWANG} am a1a6;\n", encoding="utf-8")
    lines = tenfold("analyse", "--suite", file, "--depth", 5).stdout.splitlines()
    assert lines[0] == "zugzwang: passed, Ra6 #2" and lines[2:] == ["line 4: FAILED, Ra6 #2", "2 of 3 passed"]


def test_an_ending_is_built_once_reported_and_looked_up(tmp_path):
    env = {"TENFOLD_DATA": str(tmp_path)}
    built = tenfold("endgame", "chess", "krvk", "--json", env=env)
    report = json.loads(built.stdout)
    assert "built KRvK" in built.stderr
    assert (report["longest"], report["white"]["won"], len(report["white"]["line"])) == (16, 175_168, 31)
    looked = tenfold("endgame", "chess", "--fen", report["white"]["fen"], env=env)
    assert looked.stdout.startswith("White wins in 16.") and looked.stderr == ""
    assert "#16" in tenfold("analyse", "chess", "--fen", report["white"]["fen"], "--depth", 1, env=env).stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("endgame chess KQRvKR", "at most 4 men"),
        ("endgame chess KXvK", "has no piece X"),
        ("endgame chess QvK", "White has no king"),
        ("endgame crazyhouse KQvK", "captured men come back"),
        ("endgame chess ../KvK", "as in KBNvK"),
        ("solve chess --mate 2", "either --fen or an EPD file"),
    ],
)
def test_bad_input_is_refused(tmp_path, words, cause):
    assert cause in refusal(*words.split(), env={"TENFOLD_DATA": str(tmp_path)})


def test_a_game_is_annotated_and_keeps_its_own_notes(tmp_path):
    (file := tmp_path / "game.pgn").write_text("1. e4 {mine} e5 (1... c5) 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0")
    file.write_text(tenfold("annotate", file, "--nodes", 3000).stdout)
    [game] = pgn.read_games(tenfold("annotate", file, "--nodes", 3000).stdout)
    first, *_, blunder, _ = game.mainline()
    assert first.comment.endswith("] mine") and first.comment.count("%eval") == 1 and len(first.variations) >= 2
    assert blunder.nags == {4} and blunder.comment.startswith("[%eval #1] Blunder: ")
    assert len(blunder.parent.variations) == 2
