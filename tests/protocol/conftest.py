import pytest
from dialogue import Engine

from tenfold.protocol.options import OPTIONS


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
    defaults = (f"setoption name {option.name} value {option.default}" for option in OPTIONS)
    if engine.transcript:
        engine.ready("stop", *defaults, "setoption name UCI_Variant value chess", "ucinewgame")
        engine.transcript.clear()
    engine.send("uci")
    engine.expect("uciok")
    return engine


@pytest.fixture
def cecp(engine):
    defaults = (f"option {option.name}={option.default}" for option in OPTIONS)
    if engine.transcript:
        engine.ping("force", "exit", "easy", "nopost", *defaults, "level 40 5 0", "new")
        engine.transcript.clear()
    engine.send("xboard", "protover 2")
    engine.expect("feature done=1")
    return engine
