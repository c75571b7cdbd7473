"""`tenfold study`, as the real command, and its statistics on games whose truth is known."""

import json
import re
import shutil
import sqlite3
from pathlib import Path

import numpy as np
import pytest
from command_line import refusal, tenfold

from tenfold.movegen.board.squares import rank_of
from tenfold.movegen.game import Game
from tenfold.movegen.variants.catalog import find
from tenfold.study import atlas, findings, intervals, material, opening, report, store
from tenfold.study.run import Plan, _setup
from tenfold.study.trials import Batch, Played, Trial, play_batch

GAMES = """
[lopsided:losalamos]
customPiece1 = z:DF
pieceNames = z:<b>$x$|
startFen = 1n1kn1/pppppp/6/6/PPPPPP/RZQKZR w
[won:chess]
startFen = 6k1/8/8/8/8/8/8/RR2K3 w
"""
SMALL = ["--nodes", 60, "--concurrency", 1, "--variant-file", "games.ini"]
STORED = Path(__file__).parents[1] / "released" / "files" / "study.sqlite"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    ((path := tmp_path_factory.mktemp("study")) / "games.ini").write_text(GAMES)
    tenfold("study", "lopsided", "won", "--games", 100, *SMALL, cwd=path)
    return path


def found(folder, name):
    return json.loads((folder / "studies" / f"{name}.json").read_text(encoding="utf-8"))


def test_a_game_that_is_unfair_on_purpose_is_flagged(folder):
    figures = found(folder, "lopsided")
    assert "unfair" in [flag["flag"] for flag in figures["flags"]] and figures["white_score"]["low"] > 0.8
    assert figures["games"] == {"plain": 20, "odds": 60, "skill": 20}
    assert sum(ending["share"]["value"] for ending in figures["endings"]) == pytest.approx(1)
    assert "`lopsided`, unfair: White scores" in (folder / "studies" / "atlas.md").read_text(encoding="utf-8")


def test_a_forced_win_is_found(folder):
    assert found(folder, "won")["forced_win"] == {
        "winner": "White",
        "moves": 2,
        "line": found(folder, "won")["forced_win"]["line"],
    }
    assert found(folder, "won")["forced_win"]["line"].endswith("8#")


def test_the_report_needs_no_other_file_and_keeps_names_as_text(folder):
    page = (folder / "studies" / "lopsided.html").read_text(encoding="utf-8")
    sources = re.findall(r'(?:src|href)="([^"]*)', page)
    assert len(sources) >= 4 and all(source.startswith("data:image/svg+xml") for source in sources)
    assert "&lt;b&gt;$x$|" in page and "<b>$x" not in page


def test_a_study_that_was_cut_short_plays_only_what_it_lacks_and_ends_the_same(folder, tmp_path):
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    with (db := sqlite3.connect(tmp_path / "studies" / "lopsided.sqlite")):
        db.executescript("DELETE FROM games WHERE batch IN (3, 5); DELETE FROM batches WHERE batch IN (3, 5)")
    db.close()
    tenfold("study", "lopsided", "--games", 100, *SMALL, cwd=tmp_path)
    assert found(tmp_path, "lopsided") == found(folder, "lopsided")
    (tmp_path / "games.ini").write_text(GAMES.replace("1n1kn1", "rzqkzr"))
    tenfold("study", "lopsided", "--time", 0.001, *SMALL, cwd=tmp_path)
    assert found(tmp_path, "lopsided")["games"]["plain"] == 10  # other rules, so the earlier games are not mixed in


def test_it_overwrites_nothing_that_is_not_its_own(tmp_path):
    (tmp_path / "chess.json").write_text("{}")
    assert "would be overwritten" in refusal("study", "chess", "--folder", tmp_path)
    assert "--games must be from" in refusal("study", "chess", "--games", 10**7, "--folder", tmp_path)


def test_a_data_file_of_format_1_opens(tmp_path):
    with store.opened(Path(shutil.copy(STORED, tmp_path)), "kept") as data:
        games = data.games(64, 10)
    assert [(game.trial, game.result, game.reason, game.moves, game.first) for game in games] == [
        (Trial.PLAIN, -1, "checkmate", 2, "f3"),
        (Trial.ODDS, 0, "", 0, ""),
    ]
    assert games[0].breadth.tolist() == [20, 20, 19, 30] and games[1].boards[0, :5].tolist() == [8, 4, 6, 10, 12]


def test_the_defenders_of_zades_pawns_are_as_he_counts_them():
    counts = opening.defenders(Game(find("warriors")))
    assert [count for square, count in counts.items() if rank_of(square) == 2] == [3, 2, 1, 4, 4, 4, 4, 1, 2, 3]
    assert [man["square"] for man in opening.undefended(find("capablanca")) if man["piece"] == "pawn"] == ["i2", "i7"]
    assert opening.undefended(find("butter")) is None


def made_up(variant, worth, count, bonus_square=None):
    """Games of three like positions each, won as often as these values say."""
    dice, games = np.random.default_rng(1), []
    for number in range(count):
        board, lead = np.zeros(len(variant.squares), np.uint8), 0
        places = iter(dice.permutation(len(board)))
        for kind in variant.kinds:
            for colour in (0, 1):
                for _ in range(1 if kind.royal else dice.integers(0, 7 if kind.pawn else 2)):
                    board[next(places)] = variant.piece(kind.letter) + colour
                    lead += worth.get(kind.name, 0) * (1 - 2 * colour)
        lead += 6 * (bonus_square is not None and board[bonus_square] == variant.piece("K"))
        result = 1 if dice.random() < 1 / (1 + np.exp(-0.4 * lead)) else -1
        games.append(Played(Trial.ODDS, number, result, np.stack([board] * 3)))
    return material.evidence(variant, games)


def test_the_fit_recovers_values_and_a_good_square_that_it_was_not_told():
    worth = {"pawn": 1, "knight": 5, "bishop": 2, "rook": 3, "queen": 4}
    fitted = material.pieces(made_up(find("chess"), worth, 6000, bonus_square=27))
    pieces = {piece["name"]: piece for piece in fitted["pieces"]}
    assert fitted["unit"] == "pawn" and pieces["king"]["value"] is None
    for name, truth in worth.items():
        assert pieces[name]["value"]["low"] <= truth <= pieces[name]["value"]["high"] < truth * 1.25
    heat = [cell["value"] for row in pieces["king"]["heat"] for cell in row]
    assert np.argmax(heat) == 27 and pieces["king"]["heat"][3][3]["low"] > 0


def test_the_atlas_tells_which_of_zades_claims_fail():
    names = "pawn unicorn knight fil monk bishop cannon rook archbishop chancellor queen".split()
    worth = dict(zip(names, [1, 2.2, 3, 3, 1, 4, 5, 6, 7, 8, 9], strict=True))
    page = atlas.page({}, [made_up(find(name), worth, 3000) for name in atlas.ZADES_GAMES], "")
    assert "These fail: monk > fil." in page and re.search(r"\| rook > cannon \|.*\| holds \|", page)


def test_games_with_no_calm_position_give_no_values():
    games = [Played(Trial.ODDS, 0, 1, np.zeros((0, 64), np.uint8))]
    assert {piece["value"] for piece in material.pieces(material.evidence(find("chess"), games))["pieces"]} == {None}


def test_a_share_of_none_still_has_an_interval():
    assert intervals.share(0, 10) == {"value": 0, "low": 0, "high": pytest.approx(0.2775, abs=1e-4)}


@pytest.mark.parametrize("variant", ["meyer", "ambi", "damatic", "doubles"])
def test_games_at_odds_are_uneven_and_plain_ones_end_by_the_rules(variant):
    plain, odds = (play_batch(Batch(variant, number, 20, 1, "derived")) for number in (0, 1))
    assert all(game.reason and game.moves and len(game.breadth) for game in plain)
    assert material.evidence(find(variant), odds).surplus.any()


def test_a_study_with_the_shipped_weights_is_known_by_the_first_releases_digest():
    plan = Plan(Path(), 50, None, 600, 1, "shipped")
    assert _setup(find("capablanca"), plan) == "nodes 600 seed 1 rules and weights e6e40e62670fca5f"


def test_a_short_study_says_what_it_cannot_tell_and_its_command_runs_as_printed(folder):
    page = (folder / "studies" / "won.html").read_text(encoding="utf-8")
    assert "show no fault" not in page and "rook (in at most 16)" in page
    assert "--variant-file games.ini" in (folder / "studies" / "atlas.md").read_text(encoding="utf-8")
    even = found(folder, "won") | {
        "white_score": intervals.figure(0.52, 0.32, 0.73),
        "elo_per_doubling": None,
        "depth": 0,
    }
    few, unsearched = report.doubts(even | {"undecided": findings._undecided(even)})
    assert few.startswith("Too few games to tell whether it is fair") and "--games 1000" in few
    assert "No search of the start finished" in unsearched


def test_a_comparison_tells_a_missing_knight_but_not_a_copy_and_gives_its_games(tmp_path):
    text = "[one:losalamos]\n[copy:one]\n[less:one]\nstartFen = r1qknr/pppppp/6/6/PPPPPP/RNQKNR w"
    (tmp_path / "games.ini").write_text(text)
    options = ["--games", 100, "--fairness", *SMALL]
    assert "show no difference" in tenfold("study", "one", "copy", *options, cwd=tmp_path).stdout
    unlike = tenfold("study", "one", "less", "--pgn", *options, cwd=tmp_path)
    assert "The games differ in: White's score" in unlike.stdout
    assert found(tmp_path, "less")["games"] == {"plain": 100, "odds": 0, "skill": 0}
    page = (tmp_path / "studies" / "atlas.md").read_text(encoding="utf-8")
    assert "| Legal steps | Flags |" in page and "Piece values" not in page
    checked = tenfold("pgn", "studies/less.pgn", "--variant-file", "games.ini", cwd=tmp_path)
    assert checked.stdout.count("[Event ") == 100
