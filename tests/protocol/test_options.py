"""Options in both protocols: how they are sent, and what they do."""

import locale
import logging
import os
import sys

import chess
import chess.engine
import pytest
from command_line import TENFOLD
from dialogue import Engine, starting

QUEEN_UP = "3qk3/8/8/8/8/8/PPP5/QQ2K3 {} - - 0 1"
MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


def books_in(folder, move="h2h4"):
    folder.mkdir()
    (folder / "chess.book").write_text(f"tenfold book 1\n{move}\n")
    return folder


def last_info(uci, *commands):
    uci.send(*commands)
    return uci.until("bestmove")[-2].split()


def numbers(name, words, count=1):
    return [int(word) for word in words[words.index(name) + 1 :][:count]]


def test_a_value_is_taken_exactly_as_sent(uci, tmp_path):
    names = ["two  spaces", "a value b", "José\u00a0\u265e", *(["tab\tand end "] if os.name == "posix" else [])]
    uci.ready("setoption name OwnBook value true ")
    for name, move in zip(names, ("h2h4", "a2a4", "g2g4", "b2b4"), strict=False):
        folder = books_in(tmp_path / name, move)
        assert uci.ready(f"setoption  name  Books  value {folder}") == []
        assert last_info(uci, "go depth 1")[-1] == move
    assert uci.ready(f"setoption name Books value   {tmp_path / names[0]}  ") == []


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no file names but in UTF-8")
def test_a_path_may_come_in_the_systems_code_page_or_in_utf_8(warm_cache, tmp_path):
    in_code_page = b"Jos\xe9  =1".decode(locale.getencoding(), "surrogateescape")
    with Engine() as engine:
        for name, encoding, move in ((in_code_page, locale.getencoding(), "h2h4"), ("Zoë", "utf-8", "a2a4")):
            line = f"xboard\noption Books={books_in(tmp_path / name, move)}\r\n"
            engine.send_bytes(line.encode(encoding, "surrogateescape"))
            assert engine.ping("bk") == [f" {move} 100%", ""]


def test_wdl_is_shown_on_request_and_for_the_side_to_move(uci):
    assert "wdl" not in last_info(uci, "go depth 2")
    uci.ready("setoption name UCI_ShowWDL value true")
    even = numbers("wdl", last_info(uci, "go depth 2"), 3)
    assert (sum(even), min(even) > 150) == (1000, True)
    for turn, outcome in (("w", 0), ("b", 2)):
        words = last_info(uci, f"position fen {QUEEN_UP.format(turn)}", "go depth 2")
        assert numbers("wdl", words, 3)[outcome] > 900
    for position, chances in (
        (MATE_IN_ONE, [1000, 0, 0]),
        (f"{MATE_IN_ONE} moves a1a8", [0, 0, 1000]),
        ("7k/5Q2/8/8/8/8/8/K7 b - - 0 1", [0, 1000, 0]),
    ):
        assert numbers("wdl", last_info(uci, f"position fen {position}", "go depth 3"), 3) == chances


def test_analyse_mode_sets_the_book_and_the_skill_level_aside(uci, tmp_path):
    settings = {"Books": books_in(tmp_path / "books"), "OwnBook": "true", "Skill Level": 0}
    uci.ready(*(f"setoption name {name} value {value}" for name, value in settings.items()))
    for mode, depth in (("true", 5), ("false", 1)):
        words = last_info(uci, f"setoption name UCI_AnalyseMode value {mode}", "go depth 5")
        assert (numbers("depth", words), words[words.index("pv") + 1] == "h2h4") == ([depth], mode == "false")


def test_clear_hash_makes_a_search_start_afresh(uci):
    first, again, cleared = (
        numbers("nodes", last_info(uci, before, "go depth 7")) for before in ("", "", "setoption name Clear Hash")
    )
    assert again != first == cleared


@pytest.mark.parametrize("protocol", ["uci", "xboard"])
def test_python_chess_can_set_every_option(warm_cache, tmp_path, caplog, protocol):
    caplog.set_level(logging.DEBUG, "chess.engine")
    games = tmp_path / "my  games.ini"
    games.write_text("[mine:chess]\n")
    settings = {"VariantPath": games, "Weights": "derived", "Books": books_in(tmp_path / "my  books"), "OwnBook": True}
    spaced = {"Move Overhead": 5, "Skill Level": 2, "Use Network": False, "Clear Hash": None}
    if protocol == "uci":
        settings |= spaced | {"Hash": 2, "Threads": 2, "UCI_ShowWDL": True, "UCI_AnalyseMode": False}
    else:
        settings |= {name.replace(" ", ""): value for name, value in spaced.items()}
        settings |= {"memory": 2, "cores": 2, "Lines": 1}
    with getattr(chess.engine.SimpleEngine, f"popen_{protocol}")(TENFOLD, timeout=60) as engine:
        engine.configure(settings)
        played = engine.play(chess.Board(), chess.engine.Limit(nodes=5000), info=chess.engine.INFO_ALL)
        assert (played.move.uci(), played.info["depth"]) == ("h2h4", 2)
        assert ("wdl" in played.info) == (protocol == "uci")
        if protocol == "xboard":
            engine.configure({"Lines": 2})
            engine.ping()
        kinds = {name: engine.options[name].type for name in ("VariantPath", "Weights", "Books")}
    assert list(kinds.values()) == (["string"] * 3 if protocol == "uci" else ["file", "path", "path"])
    assert "Error" not in caplog.text
    assert "mine" in caplog.text


def test_cecp_still_announces_the_names_with_spaces_and_shows_no_empty(warm_cache):
    with Engine() as engine:
        offered = starting("feature option=", engine.ping("xboard", "protover 2"))
    assert {'"Skill Level -spin 20 0 20"', '"SkillLevel -spin 20 0 20"', '"VariantPath -file "'} <= set(offered)
