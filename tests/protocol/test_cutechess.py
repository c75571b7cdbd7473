"""cutechess-cli as referee, with one Tenfold on each protocol."""

import re
import shutil
import subprocess

import pytest
from command_line import TENFOLD, TIMEOUT
from playouts import playout

from tenfold import pgn

CUTECHESS = shutil.which("cutechess-cli")

pytestmark = pytest.mark.skipif(not CUTECHESS, reason="needs cutechess-cli")


@pytest.mark.parametrize(("name", "white", "black"), [("capablanca", "uci", "xboard"), ("grand", "xboard", "uci")])
def test_a_game_from_our_pgn_ends_over_the_board_and_its_pgn_is_read(warm_cache, tmp_path, name, white, black):
    *_, opening = playout(name, 1, 12)
    (tmp_path / "ours.pgn").write_text(pgn.write_game(pgn.Game.from_board(opening)))
    files = ["-openings", f"file={tmp_path / 'ours.pgn'}", "-pgnout", tmp_path / "theirs.pgn"]
    engines = ["-engine", f"proto={white}", "-engine", f"proto={black}"]
    each = ["-each", f"cmd={TENFOLD}", "tc=60+0.1", "depth=4"]
    done = subprocess.run(
        [CUTECHESS, "-variant", name, *engines, *each, *files],
        capture_output=True,
        text=True,
        timeout=TIMEOUT,
        check=True,
    )
    [reason] = re.findall(r"Finished game 1 .*\{(.*)\}", done.stdout)
    assert re.fullmatch(r"(White|Black) mates|Draw by (stalemate|3-fold.*|fifty.*|insufficient.*)", reason), done.stdout
    [game] = pgn.read_file(tmp_path / "theirs.pgn")
    assert (game.errors, game.mainline_moves()[:12]) == ([], opening.move_stack)
    assert game.end().board().result() == game.headers["Result"]


@pytest.mark.parametrize(("protocol", "key"), [("uci", "option.VariantPath"), ("xboard", "arg=--variant-file")])
def test_a_game_that_only_a_variant_file_teaches_us_is_played(warm_cache, tmp_path, protocol, key):
    (file := tmp_path / "my games.ini").write_text(
        "[almost:chess]\nchancellor = c\nqueen = -\npromotionPieceTypes = crbn\n"
        "startFen = rnbckbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBCKBNR w KQkq - 0 1"
    )
    each = ["-each", f"cmd={TENFOLD}", f"proto={protocol}", f"{key}={file}", "tc=60+0.1", "depth=3"]
    command = [CUTECHESS, "-variant", "almost", "-engine", "name=a", "-engine", "name=b", *each]
    done = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT, check=True)
    assert re.search(r"Finished game 1 .*\{((White|Black) mates|Draw by)", done.stdout), done.stdout + done.stderr
