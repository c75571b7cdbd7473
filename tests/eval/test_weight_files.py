"""Folders of weights: the shipped one, a user's, and damaged ones."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from playouts import random_layers

from tenfold import Board, Limit, Searcher, WeightsError, variants
from tenfold.eval import files
from tenfold.eval.model import Model, derived
from tenfold.eval.nnue.network import network_name, read_layers
from tenfold.movegen.variants import catalog

CHESS = catalog.find("chess")
MISSING = "No such file|cannot find the|not found"  # in the words of POSIX, Windows and Wine
STORED = Path(__file__).parents[1] / "released" / "files"


def save(folder, model):
    for name, content in files.model_files(model).items():
        (folder / name).write_bytes(content)


def score(weights, fen="4k3/pppp4/8/8/8/8/PPPP4/1N2K3 w", use_network=True):
    with Searcher(hash_mb=1) as searcher:
        searcher.weights, searcher.use_network = weights, use_network
        return searcher.search(Board("chess", fen), Limit(depth=2)).score


TRAINED = [name for name in variants() if Path(files.__file__).with_name("weights").joinpath(f"{name}.json").exists()]


def test_no_game_has_lost_its_shipped_weights():
    assert len(TRAINED) >= 53


@pytest.mark.parametrize("name", TRAINED)
def test_shipped_weights_are_whole_and_tuned(name):
    variant = catalog.find(name)
    model, first = files.shipped(variant), derived(variant).rows
    assert model.tuned.keys() == first.keys()
    assert sum(model.tuned[row] != first[row] for row in first if row.endswith("squares")) == len(variant.kinds)


def test_an_army_without_riders_does_not_share_the_network_of_its_board():
    names = [network_name(catalog.find(name)) for name in ("capablanca", "gothic", "great")]
    assert names == ["10x8", "10x8", "10x8-leapers"]
    assert files.shipped(catalog.find("great")).layers


def test_the_shipped_weights_are_under_ten_megabytes():
    sizes = [path.stat().st_size for path in Path(files.__file__).with_name("weights").iterdir()]
    assert len(TRAINED) <= len(sizes) and sum(sizes) < 10_000_000


def test_a_model_comes_back_whole(tmp_path):
    model = Model(CHESS, files.shipped(CHESS).tuned, random_layers(CHESS))
    save(tmp_path, model)
    assert files.model_files(files.Source(str(tmp_path)).model(CHESS)) == files.model_files(model)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_folder_changes_what_it_names_and_no_more(tmp_path, encoding):
    (tmp_path / "Chess.JSON").write_text(
        '\r\n{"format": 1,\r\n"weights": {"N.material": [[2000, 2000]]}}\r\n', encoding
    )
    assert score(tmp_path) > 1500 > score("derived")
    falcon = catalog.find("falcon")
    assert files.Source(str(tmp_path)).model(falcon) is files.shipped(falcon)


def test_a_term_that_is_newer_than_the_file_counts_for_nothing(tmp_path):
    (tmp_path / "butter.json").write_text('{"format": 1, "weights": {"terms": [[1, 2], [3, 4]]}}')
    first, second, *newer = files.Source(str(tmp_path)).model(catalog.find("butter")).rows["terms"]
    assert (first, second, set(newer)) == ((1, 2), (3, 4), {(0, 0)})


def test_the_network_can_be_switched_off(tmp_path):
    save(tmp_path, Model(CHESS, {}, random_layers(CHESS)))
    assert score(tmp_path, use_network=False) == score("DERIVED") != score(tmp_path)


def test_weights_stored_in_format_1_still_mean_the_same():
    model = files.Source(str(STORED)).model(CHESS)
    assert model.tuned == {
        name: list(map(tuple, row)) for name, row in json.loads((STORED / "chess.json").read_text())["weights"].items()
    }
    assert model.layers.fits(CHESS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Expecting value"),
        ("[" * 100_000, "nested too deeply"),
        (" " * 2_000_000, "larger than 1 MB"),
        ('{"format": 2, "weights": {}}', '"format": 1'),
        ('{"format": 1}', 'no "weights"'),
        ('{"format": 1, "weights": {"Z.material": [[1, 1]]}}', "no weight called 'Z.material'"),
        ('{"format": 1, "weights": {"passed": [[1, 1]]}}', "list of 8 pairs"),
        ('{"format": 1, "weights": {"tempo": [[1, 1e9]]}}', "two whole numbers"),
        ('{"format": 1, "weights": {"tempo": [[1, 99999]]}}', "two whole numbers"),
        ('{"format": 1, "weights": {}, "network": "../other.npz"}', "Invalid name"),
        ('{"format": 1, "weights": {}, "network": "missing.npz"}', MISSING),
        ('{"format": 1, "weights": {}, "network": "chess.json"}', "cannot read the network"),
        ('{"format": 1, "weights": {}, "network": "cut.npz"}', "cannot read the network"),
        ('{"format": 1, "weights": {}, "network": "wide.npz"}', "not for the board and pieces of chess"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_and_the_setting_kept(tmp_path, text, cause):
    (tmp_path / "chess.json").write_text(text)
    (tmp_path / "cut.npz").write_bytes(random_layers(CHESS).archive[:5000])
    (tmp_path / "wide.npz").write_bytes(random_layers(catalog.find("capablanca")).archive)
    searcher = Searcher()
    with pytest.raises(WeightsError, match=cause):
        searcher.weights = tmp_path
    assert searcher.weights == "shipped"


@pytest.mark.parametrize("part", ["hands", "threats"])
def test_a_network_with_too_few_rows_is_refused(tmp_path, part):
    layers = random_layers(CHESS)
    (path := tmp_path / "network.npz").write_bytes(replace(layers, **{part: layers.threats[:, :, :2]}).archive)
    with pytest.raises(WeightsError, match="wrong shape"):
        read_layers(path)


def test_a_folder_without_weights_is_refused(tmp_path):
    for folder, cause in [(tmp_path, "no file that is named for a game"), (tmp_path / "none", MISSING)]:
        with pytest.raises(WeightsError, match=cause):
            Searcher().weights = folder
