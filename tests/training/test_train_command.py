"""`tenfold train`, run as a user runs it."""

import contextlib
import importlib.util
import json
import re
import shutil
import sqlite3
import subprocess
import time
from pathlib import Path

import pytest
from command_line import TENFOLD, TIMEOUT, refusal, tenfold

from tenfold import Board, Limit, Searcher, variants
from tenfold.board import game_of
from tenfold.eval.model import derived
from tenfold.movegen.variants import catalog
from tenfold.training import recipe, store
from tenfold.training.recipe import shipped_recipe
from tenfold.training.samples import mean_loss

SMALL = ("circean", "--games", 100, "--nodes", 50, "--start", "derived")
STORED = Path(__file__).parents[1] / "released" / "files"


def stored_games(folder):
    with contextlib.closing(sqlite3.connect(folder / "selfplay.sqlite")) as db:
        return db.execute("SELECT * FROM games ORDER BY variant, round, batch, number").fetchall()


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    return folder, tenfold("train", folder, *SMALL, "--rounds", 2).stdout


def test_a_run_reports_its_held_out_loss_and_leaves_weights_that_play(finished):
    folder, report = finished
    first, second = [line.split() for line in report.splitlines() if line.startswith("circean")]
    assert (first[1], second[1]) == ("100", "200")
    assert float(first[4]) < float(first[3])
    with Searcher() as searcher:
        searcher.weights = folder
        assert searcher.search(Board("circean"), Limit(depth=3)).move in Board("circean").legal_moves


def test_a_killed_run_goes_on_to_the_very_same_weights(finished, tmp_path):
    command = [TENFOLD, "train", tmp_path, *map(str, SMALL), "--rounds", "50", "--concurrency", "1"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as run:
        deadline = time.perf_counter() + TIMEOUT
        while not (tmp_path / "circean.json").exists() and time.perf_counter() < deadline:
            time.sleep(0.02)
        run.kill()
    tenfold("train", tmp_path, *SMALL, "--rounds", 2)
    assert [game for game in stored_games(tmp_path) if game[1] <= 2] == stored_games(finished[0])
    assert (tmp_path / "circean.json").read_bytes() == (finished[0] / "circean.json").read_bytes()


def test_other_settings_are_refused_and_nothing_is_lost(finished):
    folder, report = finished
    assert "begun with seed = 1, not 2" in refusal("train", folder, *SMALL, "--seed", 2)
    assert tenfold("train", folder, *SMALL, "--rounds", 2).stdout == report


def test_a_round_stores_the_settings_that_format_1_began_with(finished):
    """With any other, a run that an earlier release began could not go on."""
    with contextlib.closing(sqlite3.connect(finished[0] / "selfplay.sqlite")) as db:
        [settings] = db.execute("SELECT settings FROM rounds WHERE round = 1").fetchone()
    assert set(json.loads(settings)) == {"seed", "start", "games", "nodes", "epochs"}


def test_two_runs_cannot_share_a_folder(finished):
    with store.opened(finished[0] / "selfplay.sqlite"):
        assert "another run is using it" in refusal("train", finished[0], *SMALL)


@pytest.mark.skipif(not importlib.util.find_spec("optax"), reason="needs the train extra")
def test_a_network_is_trained_and_plays(tmp_path):
    report = tenfold("train", tmp_path, "chess", "--games", 30, "--nodes", 50, "--rounds", 1, "--epochs", 2).stdout
    assert report.split()[4:7] == ["before", "tables", "network"]
    with Searcher() as searcher:
        searcher.weights = tmp_path
        assert searcher._source.model(game_of(Board()).variant).layers.outputs.any()
        assert searcher.search(Board(), Limit(depth=3)).move in Board().legal_moves


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ((), "name the games"),
        (("chees",), "did you mean chess"),
        (("--shipped", "--seed", 2), "its own --seed"),
        (("butter", "--epochs", 1, "--width", 100), "a multiple of 64"),
        (("butter", "--width", 128), "needs --epochs"),
        (("chess", "--games", 3), "at least 10"),
        (("chess", "--rounds", 10**9), "--rounds must be"),
        (("chess", "--start", "nowhere"), "cannot read the folder"),
    ],
)
def test_bad_arguments_are_refused_before_anything_is_written(tmp_path, args, cause):
    assert cause in refusal("train", tmp_path / "new", *args)
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(("name", "cause"), [("selfplay.sqlite", "not a database"), ("chess.json", "overwritten")])
def test_other_files_are_left_alone(tmp_path, name, cause):
    (tmp_path / name).write_text("mine " * 100)
    assert cause in refusal("train", tmp_path, "chess")
    assert (tmp_path / name).read_text() == "mine " * 100


def test_games_stored_in_format_1_are_still_read(tmp_path):
    with store.opened(Path(shutil.copy(STORED / "selfplay.sqlite", tmp_path))) as data:
        games = data.games("chess", 1)
    assert len(games) == 10
    assert 0 < mean_loss(derived(game_of(Board()).variant), games, 250) < 0.25


def test_the_shipped_recipe_covers_every_game_and_can_be_cut_to_one_style():
    assert {name for plan in shipped_recipe().rounds for name in plan.games} == set(variants())
    butter = shipped_recipe([catalog.find("butter")])
    assert {name for plan in butter.rounds for name in plan.games} == {n for n in variants() if n.startswith("butter")}


def test_a_cut_recipe_keeps_the_relatives_that_its_games_start_from():
    rounds = shipped_recipe([catalog.find("capahouse")]).rounds
    relatives = {name for plan in rounds for name in plan.like.values()}
    assert "capablanca" in relatives and relatives <= {name for plan in rounds for name in plan.games}


def test_a_family_that_the_recipe_does_not_list_gets_rounds_of_its_own(tmp_path, monkeypatch):
    text = recipe.SHIPPED_FILE.read_text(encoding="utf-8")
    monkeypatch.setattr(recipe, "SHIPPED_FILE", tmp_path / "recipe.toml")
    recipe.SHIPPED_FILE.write_text(re.sub(r", imitante = [\w\"]+", "", text), encoding="utf-8")
    rounds = [plan.games for plan in shipped_recipe().rounds if "imitante" in plan.games]
    assert [games["imitante"] for games in rounds] == [100, 200, 1000, 1500]
    assert not any("capablancan" in games for games in rounds)
    assert not any("capablancan" in plan.games for plan in shipped_recipe([catalog.find("imitante")]).rounds)


def test_a_round_is_stored_with_the_keys_of_format_1():
    assert shipped_recipe().rounds[7].settings() == {
        "games": {"chess": 1600},
        "nodes": 3000,
        "epochs": 0,
        "fitting": {"stride": 3, "foresight": 0.96, "held": ["shelter", "storm"]},
    }


def test_a_game_too_short_to_have_a_quiet_position_has_no_loss(own_games, tmp_path):
    path = own_games("[tiny:chess]\nnMoveRule = 1\nstartFen = rk6/8/8/8/8/8/8/6KR w - - 0 1\n")
    words = ["--variant-file", path, "tiny", "--games", 10, "--rounds", 1, "--nodes", 10, "--concurrency", 1]
    assert tenfold("train", tmp_path / "out", *words).stdout.splitlines()[1].split()[-2:] == ["-", "-"]
