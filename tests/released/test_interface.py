"""A program written against the first release, commit 1173a50, keeps working. `interface.toml` lists what it offers."""

import argparse
import importlib
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from command_line import TIMEOUT, tenfold
from dialogue import Engine, starting
from served import Server

from tenfold.cli import _dispatch

RELEASED = tomllib.loads(Path(__file__).with_name("interface.toml").read_text())
BODIES = {
    "POST /api/variants/{name}/edit": {"fen": "4k3/8/8/8/8/8/8/R3K3 w", "men": None, "white": False, "castling": "Q"},
    "POST /api/games": {
        "variant": "chess",
        "fen": None,
        "seats": [{"name": "Ann", "level": 0}, {"name": "Bo", "level": 0}],
        "control": {"seconds": 300, "increment": 2},
    },
    "POST /api/pgn": "1. e4 e5 *",
}
ANSWERS = {
    "GET /api/variants/{name}": "name summary files ranks title idea inventor play winning common pieces start castling"
    " seats levels lines",
    "POST /api/variants/{name}/edit": "fen men white castling fault",
    "GET /api/games": "total games",
    "POST /api/games": "id",
    "POST /api/pgn": "ids remarks",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


def cecp_options(declarations):
    """In CECP a file or a path is a string for which the GUI adds a Browse button."""
    return {re.sub(" -(file|path) ", " -string ", text).removesuffix("<empty>") for text in declarations}


def test_a_script_that_uses_the_whole_api_runs():
    script = Path(__file__).with_name("uses_the_api.py")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=TIMEOUT)
    assert (done.returncode, done.stdout) == (0, "ok\n"), done.stderr


def test_the_commands_and_their_common_flags_remain():
    assert {*RELEASED["flags"], *RELEASED["commands"]} <= set(re.findall(r"[\w-]+", tenfold("--help").stdout))


@pytest.mark.parametrize("command", RELEASED["commands"])
def test_a_commands_flags_remain(command):
    parser = argparse.ArgumentParser(parents=[_dispatch._file_parser()])
    importlib.import_module(f"tenfold.cli.{command}").add_arguments(parser)
    assert set(RELEASED["commands"][command]) <= set(parser._option_string_actions)


def test_uci_options_and_variants_remain():
    with Engine() as engine:
        engine.send("uci")
        options = [option.split(" var ") for option in starting("option name ", engine.until("uciok"))]
    choices = {option: rest for option, *rest in options}
    assert set(RELEASED["uci-options"]) <= set(choices)
    assert set(RELEASED["uci-variants"]) <= set(choices["UCI_Variant type combo default chess"])


def test_cecp_options_features_and_variants_remain():
    with Engine() as engine:
        engine.send("xboard", "protover 2")
        features = " ".join(engine.until("feature .*done=1"))
        defaults = [re.sub(r"(.*) -\w+ (\S+).*", r"option \1=\2", option) for option in RELEASED["cecp-options"]]
        assert engine.ping(*defaults) == []
    assert cecp_options(RELEASED["cecp-options"]) <= cecp_options(re.findall(r'option="(.*?)"', features))
    assert set(RELEASED["cecp-features"]) <= set(features.split())
    assert set(RELEASED["cecp-variants"]) <= set(re.search(r'variants="(.*?)"', features)[1].split(","))


@pytest.mark.parametrize("route", RELEASED["routes"])
def test_a_route_answers(server, route):
    method, path = route.split()
    name = server.new_game("chess") if path.startswith("/api/games/") else "chess"
    if method == "WEBSOCKET":
        with server.sit(name) as page:
            page.send("step", node=0, text="e4")
            assert page.wait("state", lambda state: state["head"])["nodes"][1]["san"] == "e4"
    else:
        status, answer = server.request(method, path.format(name=name, piece=2), BODIES.get(route))
        assert status == 200, answer
        assert all(key in answer for key in ANSWERS.get(route, "").split())
        assert not path.endswith(".svg") or "<svg" in answer
