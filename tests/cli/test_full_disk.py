"""A full disk is one line of error, and leaves no half of a record."""

import subprocess
import sys
from pathlib import Path

import pytest
from command_line import TENFOLD, TIMEOUT, refusal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")

RESULTS = Path(__file__).parents[1] / "released" / "files" / "version-1.jsonl"


def failure(*args, room=None, stdout=subprocess.DEVNULL):
    """The last line of error of a command, whose files cannot grow past `room` bytes."""
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    done = subprocess.run(
        [TENFOLD, *map(str, args)],
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=room and limit,
        timeout=TIMEOUT,
    )
    assert done.returncode == 2 and "Traceback" not in done.stderr, done.stderr
    return done.stderr.splitlines()[-1]


@pytest.mark.parametrize("words", [["--help"], ["--version"], ["variants"], ["match", "--report", RESULTS]])
def test_standard_output(words):
    with Path("/dev/full").open("w") as full:
        assert failure(*words, stdout=full) == "tenfold: error: cannot write the output: No space left on device"


def test_a_pgn_that_takes_nothing():
    assert "cannot write /dev/full: No space" in refusal("match", "--report", RESULTS, "--pgn", "/dev/full")


@pytest.mark.parametrize(
    "words",
    [["match", "--report", RESULTS], ["selfplay", "chess", "--depth", 1, "--fen", "k7/8/1K6/8/8/8/8/7R w - - 0 1"]],
)
def test_a_game_is_added_whole_or_not_at_all(tmp_path, words):
    before = b"1. e4 *\n\n" * 2_000_000  # more than any file of compiled code, which has the same limit
    (path := tmp_path / "games.pgn").write_bytes(before)
    assert f"cannot write {path}" in failure(*words, "--pgn", path, room=len(before) + 50)
    assert path.read_bytes() == before
