import pytest
from dialogue import Engine


@pytest.fixture(scope="session")
def warm_cache():
    """Have the search compiled, so that a test on the clock meets the real thing."""
    with Engine() as engine:
        engine.send("uci", "go depth 1")
        engine.expect("bestmove")


@pytest.fixture
def uci(warm_cache):
    with Engine() as engine:
        engine.send("uci")
        engine.expect("uciok")
        yield engine


@pytest.fixture
def cecp(warm_cache):
    with Engine() as engine:
        engine.send("xboard", "protover 2")
        engine.expect("feature done=1")
        engine.ping("new")
        yield engine
