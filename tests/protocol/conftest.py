import subprocess

import pytest
from dialogue import Engine
from real_xboard import XVFB

from tenfold.protocol.options import CLEAR_HASH, OPTIONS
from tenfold.protocol.uci.dialogue import SWITCHES

SETTINGS = [option for option in OPTIONS if option != CLEAR_HASH]


@pytest.fixture(scope="session")
def warm_cache():
    """Have the search compiled, so that a test on the clock meets the real thing."""
    with Engine() as engine:
        engine.send("uci", "go depth 1")
        engine.expect("bestmove")


@pytest.fixture(scope="module")
def engine(warm_cache):
    """One process for a whole file of dialogues, since each takes a second or two to load the search."""
    with Engine() as engine:
        yield engine


@pytest.fixture
def uci(engine):
    defaults = (f"setoption name {option.name} value {option.default}" for option in (*SETTINGS, *SWITCHES.values()))
    if engine.transcript:
        engine.ready("stop", *defaults, "setoption name UCI_Variant value chess", "ucinewgame")
        engine.transcript.clear()
    engine.send("uci")
    engine.expect("uciok")
    return engine


@pytest.fixture
def cecp(engine):
    defaults = (f"option {option.name}={option.default}" for option in SETTINGS)
    if engine.transcript:
        engine.ping("force", "exit", "easy", "nopost", *defaults, "level 40 5 0", "new")
        engine.transcript.clear()
    engine.send("xboard", "protover 2")
    engine.expect("feature done=1")
    return engine


@pytest.fixture
def xboard(cecp):
    """The dialogue that XBoard has. The engine cannot be told to forget that, so a file uses this or `cecp`."""
    cecp.ping("accepted highlight", "new")
    return cecp


@pytest.fixture(scope="module")
def display(warm_cache):
    command = [XVFB, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()
