"""cutechess-cli as referee, with one Tenfold on each protocol."""

import re
import shutil
import subprocess

import pytest
from command_line import TENFOLD, TIMEOUT

CUTECHESS = shutil.which("cutechess-cli")

pytestmark = pytest.mark.skipif(not CUTECHESS, reason="needs cutechess-cli")


@pytest.mark.parametrize(("name", "white", "black"), [("capablanca", "uci", "xboard"), ("grand", "xboard", "uci")])
def test_a_game_ends_over_the_board(warm_cache, name, white, black):
    engines = ["-engine", f"proto={white}", "-engine", f"proto={black}"]
    each = ["-each", f"cmd={TENFOLD}", "tc=60+0.1", "depth=4"]
    done = subprocess.run(
        [CUTECHESS, "-variant", name, *engines, *each], capture_output=True, text=True, timeout=TIMEOUT, check=True
    )
    [reason] = re.findall(r"Finished game 1 .*\{(.*)\}", done.stdout)
    assert re.fullmatch(r"(White|Black) mates|Draw by (stalemate|3-fold.*|fifty.*|insufficient.*)", reason), done.stdout
