"""What the tests that start the real XBoard share."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tenfold.movegen.jit import cache
from tenfold.protocol.cecp.notation import men_in

XBOARD = shutil.which("xboard") or shutil.which("xboard", path="/usr/games")
XVFB = shutil.which("Xvfb")
SCRIPTED = Path(__file__).parents[1] / "protocol" / "scripted_engine.py"
NEEDS_XBOARD = pytest.mark.skipif(not (XBOARD and XVFB), reason="needs xboard and Xvfb")


def scripted_engine(opening, steps=None):
    limit = f"--steps {steps}" if steps else ""
    return f'"{sys.executable}" "{SCRIPTED}" {limit} {opening}'.strip()


def environment(display, home):
    """A home of its own keeps the user's settings out. The engines find their compiled code where it was."""
    return {**os.environ, "DISPLAY": display, "HOME": str(home), "TENFOLD_CACHE": str(cache.folder())}


def shown_men(saved_position):
    return men_in(saved_position.read_text().splitlines()[-1].split()[0])
