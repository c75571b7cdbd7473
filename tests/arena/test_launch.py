"""How `cmd=` becomes a running engine, on Windows and elsewhere."""

import contextlib
import dataclasses
import json
import os
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
from command_line import TENFOLD, TIMEOUT, refusal, tenfold

from tenfold import TenfoldError
from tenfold.arena import launch, results
from tenfold.arena.process import Process
from tenfold.arena.settings import Player
from tenfold.arena.uci import UciDriver

SHORT = ["--each", "nodes=1", "--opening-turns", 0, "--max-moves", 1, "--concurrency", 1]
RELEASED_RESULTS = Path(__file__).parents[1] / "released" / "files" / "version-1.jsonl"
ODD = Path("O'Brien", "my engines")


@pytest.fixture
def other():
    """A real program, in a folder whose name a shell would stumble over."""
    ODD.mkdir(parents=True)
    return Path(shutil.copy(TENFOLD, ODD / f"other{Path(TENFOLD).suffix.lower()}"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r"C:\Users\O'Brien\e.exe", [r"C:\Users\O'Brien\e.exe"]),
        (r"C:\O'Brien\e.exe --book C:\O'Brien\b.bin", [r"C:\O'Brien\e.exe", "--book", r"C:\O'Brien\b.bin"]),
        (r'"C:\Program Files\O' + "'" + r'Brien\e.exe" -x', [r"C:\Program Files\O'Brien\e.exe", "-x"]),
        (r"'C:\Program Files\e.exe'  --name='a b' ''", [r"C:\Program Files\e.exe", "--name=a b", ""]),
        (r'\\host\share\e.exe "D:\my books\"', [r"\\host\share\e.exe", "D:\\my books\\"]),
        (shlex.join(["e", "O'Brien's book"]), ["e", "O'Brien's book"]),
    ],
)
def test_a_windows_command_keeps_its_backslashes_and_apostrophes(monkeypatch, text, words):
    monkeypatch.setattr(launch, "WINDOWS", True)
    assert launch.split(text, None) == words


@pytest.mark.parametrize("windows", [False, True])
def test_an_open_quotation_is_refused(monkeypatch, windows):
    monkeypatch.setattr(launch, "WINDOWS", windows)
    with pytest.raises(ValueError, match="No closing quotation"):
        launch.split('"my engine -x', None)


@pytest.mark.parametrize("name", ["other", "other.exe", f".{os.sep}other.exe"])
def test_on_windows_a_program_is_sought_in_its_own_folder(monkeypatch, name):
    monkeypatch.setattr(launch, "WINDOWS", True)
    ODD.mkdir(parents=True)
    (ODD / "other.exe").touch(0o755)
    assert launch.resolve([name, "-x"], str(ODD)) == [str((ODD / "other.exe").absolute()), "-x"]
    assert launch.resolve([name], None) == [name]


def test_engines_start_from_a_path_with_no_quotes_and_from_their_own_folder(other, entries):
    by_path = ["--engine", f"cmd={other.absolute()}"]
    by_folder = ["--engine", f"dir={ODD}", f"cmd=.{os.sep}{other.name}"]
    output = tenfold("match", "chess", *by_path, *by_folder, *SHORT, "--games", 2).stdout
    assert [game["forfeit"] for game in entries()] == [False, False]
    assert f"{other.name} 1: no forfeits" in output


@pytest.mark.parametrize(
    ("recorded", "command", "same"),
    [
        ([r"C:\Program", r"Files\e.exe"], [r"C:\Program Files\e.exe"], True),
        ([r"C:\\Program Files\\e.exe", "-x"], [r"C:\Program Files\e.exe", "-x"], True),
        (["e", "a", "b"], ["e", "a b"], False),
    ],
)
def test_a_match_resumes_whose_command_was_recorded_in_other_words(recorded, command, same):
    header, *rest = RELEASED_RESULTS.read_text().splitlines()
    header = json.loads(header)
    header["settings"]["players"][0]["command"] = recorded
    (path := Path("match.jsonl")).write_text("\n".join([json.dumps(header), *rest]))
    settings = results.read(path).settings
    settings.players[0] = dataclasses.replace(settings.players[0], command=command, name="e.exe")
    expected = contextlib.nullcontext() if same else pytest.raises(TenfoldError, match="engine 1 command was")
    with expected, results.journal(path, settings) as journal:
        assert len(journal.results.games) == 2


def test_a_missing_program_is_named():
    lost = ["--engine", "cmd=no-such-engine"]
    assert "no-such-engine: " in refusal("match", "chess", *lost, *lost, *SHORT)


def test_with_no_temporary_folder_for_a_users_games_the_cause_is_named(own_games, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(own_games("[mine:chess]")))
    refused = pytest.raises(TenfoldError, match=r"cannot write your games .* for one: .*own\.ini")
    with contextlib.closing(UciDriver(Player("one", ["tenfold"]))) as driver, refused:
        driver.handshake()


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has consoles")
def test_an_engine_shares_no_console_and_shows_none():
    script = "import ctypes; print(ctypes.windll.kernel32.GetConsoleWindow())"
    process = Process(Player("probe", [sys.executable, "-c", script]))
    try:
        assert next(process.lines(TIMEOUT, "answer")) == "0"
    finally:
        process.close()
