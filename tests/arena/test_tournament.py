import pytest
from command_line import TENFOLD, refusal, tenfold

from tenfold import pgn
from tenfold.arena import statistics, tournament


def engines(*nodes):
    return [word for count in nodes for word in ("--engine", f"name=n{count}", f"nodes={count}")]


def test_ratings_recover_known_strengths_and_a_sweep_stays_finite():
    true = [-150, 0, 150]
    points = [
        [0 if own == other else 10_000 * statistics.expected_score(own - other) for other in true] for own in true
    ]
    assert [rating.value for rating in tournament.ratings(points)] == pytest.approx(true, abs=0.1)
    winner, loser = tournament.ratings([[0, 10], [0, 0]])
    assert 0 < winner.low < winner.value == pytest.approx(-loser.value) and winner.high < 1000


def test_a_gauntlet_grows_into_a_round_robin_and_plays_no_game_twice(tmp_path):
    command = [
        "match",
        "obstacles",
        "--games",
        2,
        "--pgn",
        "games.pgn",
        "--each",
        f"cmd={TENFOLD}",
        *engines(3000, 1, 2),
    ]
    tenfold(*command, "--gauntlet", cwd=tmp_path)
    before = {path.name: path.read_bytes() for path in (tmp_path / "tournament").glob("*.jsonl")}
    assert sorted(before) == ["1-2.jsonl", "1-3.jsonl"]
    table = tenfold(*command, cwd=tmp_path).stdout
    assert all((tmp_path / "tournament" / name).read_bytes() == data for name, data in before.items())
    assert [row.split()[6] for row in table.splitlines()[1:]] == ["4"] * 3 and table.splitlines()[1].split()[
        1
    ] == "n3000"
    assert tenfold("match", "--report", "tournament", cwd=tmp_path).stdout == table
    assert len(list(pgn.read_file(tmp_path / "games.pgn"))) == 6
    assert "two engines" in refusal(*command, "--sprt", 0, 5, cwd=tmp_path)
