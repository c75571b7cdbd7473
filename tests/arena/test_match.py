"""`tenfold match` as a user runs it, mostly between scripted engines."""

import subprocess
import time
from pathlib import Path

import psutil
import pytest
from command_line import TENFOLD, TIMEOUT, refusal, tenfold

from tenfold import pgn

SHORT = ["--opening-turns", "0", "--max-moves", "4", "--concurrency", "1"]
RELEASED_RESULTS = Path(__file__).parents[1] / "released" / "files" / "version-1.jsonl"


def wait_until(condition):
    deadline = time.perf_counter() + TIMEOUT
    while not condition():
        assert time.perf_counter() < deadline
        time.sleep(0.02)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def quick(scripted):
    return ["match", "chess", *scripted("one"), *scripted("two"), "--each", "nodes=1", *SHORT]


def test_tenfold_plays_itself_in_both_protocols_and_in_turns_of_two_steps(entries):
    engines = [
        "--engine",
        "cmd=tenfold",
        'name=a "b" ]',
        "nodes=300",
        "--engine",
        "cmd=tenfold",
        "proto=cecp",
        "depth=1",
    ]
    done = tenfold("match", "wyvern", "ambi", *engines, "--games", 4, "--max-moves", 8, "--pgn", "games.pgn")
    assert [line.split()[:2] for line in done.stdout.splitlines()[3:6]] == [
        ["wyvern", "2"],
        ["ambi", "2"],
        ["total", "4"],
    ]
    assert done.stdout.count("no forfeits") == 2
    games = sorted(pgn.read_file("games.pgn"), key=lambda game: game.headers["Round"])
    assert [game.errors for game in games] == [[]] * 4
    assert games[0].headers["White"] == games[1].headers["Black"] == 'a "b" ]'
    assert games[2].mainline_moves()[:6] == games[3].mainline_moves()[:6]
    assert any("," in move for game in entries() for move, *_ in game["moves"])


@pytest.mark.parametrize(
    ("fault", "limit", "reason", "detail"),
    [
        ("crash", ["nodes=1"], "crash", "out of cheese"),
        ("hang", ["nodes=1", "timeout=1"], "hang", "no move"),
        ("late", ["tc=0.8"], "time", "left"),
        ("illegal", ["nodes=1"], "illegal move", "a1a8"),
        ("babble", ["nodes=1"], "illegal move", "u265e"),
    ],
)
def test_an_engine_at_fault_loses_that_game_and_is_restarted(scripted, entries, fault, limit, reason, detail):
    engines = [*scripted(fault, "marker"), *limit, *scripted("sound"), "nodes=1"]
    output = tenfold("match", "chess", *engines, *SHORT, "--games", 2, "--pgn", "games.pgn").stdout
    lost, drawn = entries()
    assert (lost["result"], lost["reason"], lost["forfeit"]) == ("0-1", reason, True)
    assert detail in lost["detail"]
    assert (drawn["result"], drawn["forfeit"]) == ("1/2-1/2", False)
    assert f"{fault}: forfeits by {reason} 1" in output
    assert "sound: no forfeits; 5,000 nodes a second" in output
    assert "without forfeits 1 0 1 0 50.0%" in " ".join(output.split())
    assert reason in next(pgn.read_file("games.pgn")).end().comment


def test_sprt_stops_the_match_for_good(scripted, entries):
    command = ["match", "chess", *scripted("winning"), *scripted("losing"), "--each", "nodes=1", *SHORT]
    for _ in range(2):
        assert "H1 accepted" in tenfold(*command, "--resign", "moves=1", "--sprt", 0, 200).stdout
        assert len(entries()) == 16  # Each pair adds log(0.76 / 0.5) to the ratio.


def test_a_killed_match_resumes_with_each_game_once(quick, entries):
    command = [*quick, "--concurrency", "2", "--pgn", "games.pgn"]
    with subprocess.Popen([TENFOLD, *command, "--games", "100000"], stderr=subprocess.DEVNULL) as run:
        try:
            wait_until(lambda: len(entries()) >= 5)
            assert "another match is writing" in refusal(*command)
            family = psutil.Process(run.pid).children(recursive=True)
        finally:
            run.kill()
    wait_until(lambda: all(map(has_ended, family)))
    before = entries()
    with Path("match.jsonl").open("a") as file:
        file.write('{"type":"game","number":')
    Path("games.pgn").write_bytes(Path("games.pgn").read_bytes()[:-30])

    numbers = list(range(1, max(game["number"] for game in before) // 2 * 2 + 5))
    output = tenfold(*command, "--games", len(numbers)).stdout
    assert entries()[: len(before)] == before
    assert sorted(game["number"] for game in entries()) == numbers
    assert sorted(int(game.headers["Round"]) for game in pgn.read_file("games.pgn")) == numbers
    assert tenfold("match", "--report", "match.jsonl").stdout == output


def test_a_resumed_match_keeps_its_openings_and_its_settings(quick, entries):
    tenfold(*quick, "--games", 2)
    header, opening, *_ = Path("match.jsonl").read_text().splitlines()
    opening = opening.replace('"moves":[]', '"moves":["h2h4"]')
    saved = f"\ufeff{header}\r\n\r\n{opening}".encode()
    Path("match.jsonl").write_bytes(saved)
    assert "engine 1 nodes was 1, and is now 2" in refusal(*quick, "--each", "nodes=2")
    assert Path("match.jsonl").read_bytes() == saved
    tenfold(*quick, "--games", 2)
    assert [game["moves"][0][0] for game in entries()] == ["a7a5", "a7a5"]


def test_version_1_of_the_results_format_opens():
    output = tenfold("match", "--report", RELEASED_RESULTS, "--pgn", "games.pgn").stdout
    assert "chess 2 0 1 1 25.0%" in " ".join(output.split())
    assert [game.headers["Termination"] for game in pgn.read_file("games.pgn")] == ["rules infraction", "adjudication"]


@pytest.mark.parametrize(
    ("content", "cause"), [("my notes", "not a results file"), ('{"format": "tenfold match", "version": 2}', "later")]
)
def test_another_file_is_left_alone(quick, content, cause):
    Path("match.jsonl").write_text(content)
    assert cause in refusal(*quick)
    assert Path("match.jsonl").read_text() == content


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--games", 3], "even"),
        (["--sprt", 5, 0], "ELO0 below ELO1"),
        (["--pgn", "match.jsonl"], "a file of its own"),
        (["--each", "option.Hush=1"], "no option 'Hush'; it has Hash"),
        (["--each", "option.Hash=99"], "from 1 to 64"),
        (["--each", "dir=nowhere"], "cannot start one: nowhere"),
        (["wyvern"], "one does not play wyvern"),
    ],
)
def test_what_cannot_be_played_is_refused_at_the_start(quick, words, cause):
    assert cause in refusal(*quick, *words)
    assert not Path("match.jsonl").exists()


@pytest.mark.parametrize(
    ("fen", "results"),
    [("7k/8/8/8/8/8/8/KR6 w - - 0 1", ["1/2-1/2", "1-0"]), ("kr6/8/8/8/8/8/8/7K w - - 0 1", ["0-1", "1/2-1/2"])],
)
def test_a_flag_that_falls_against_a_bare_king_draws_and_is_still_a_fault(scripted, entries, fen, results):
    Path("start.fen").write_text(fen)
    engines = [*scripted("late"), "tc=0.8", *scripted("sound"), "nodes=1"]
    output = tenfold("match", "chess", *engines, *SHORT, "--games", 2, "--openings", "start.fen").stdout
    assert [game["result"] for game in entries()] == results
    assert "late: forfeits by time 2" in output and "sound: no forfeits" in output
    assert tenfold("match", "--report", "match.jsonl").stdout == output
