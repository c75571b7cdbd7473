"""What WinBoard needs beyond XBoard: pictures that it has, and names early enough for a button."""

import random
import re
from pathlib import Path

import pytest

from tenfold import variants
from tenfold.movegen.families.registry import FAMILIES
from tenfold.movegen.variants import catalog
from tenfold.protocol.cecp.xboard.setup import advice_lines, announced_names, listed_options, setup_lines
from tenfold.protocol.cecp.xboard.wire import wire_of

# The places of the piece table that WinBoard 4.8 and 4.9 draw at the sizes 33, 49 and 72, and those at every size.
FAIRY_PLACES, CHESS_PLACES = range(18), range(5)
RESIZING_PARENTS = {"fairy", "lion", "seirawan"}
KNOWN = {"normal", "capablanca", "gothic", "janus", "grand", "fischerandom", "caparandom", "crazyhouse", "great"}
MOVES = ("N", "B", "R", "Q", "F", "W", "A", "D", "C", "Z", "K", "BN", "RN", "QN", "NN", "mRcB", "mBcR", "fBbR", "mRcpR")


def assert_each_kind_has_its_own_picture(name):
    variant = catalog.find(name)
    wire = wire_of(variant)
    table, parent = re.match(r"setup \((\S+)\) \S+_(\w+) ", setup_lines(wire)[0]).groups()
    white = re.sub("=.", "", table[: len(table) // 2])
    places, king = white[:-1].partition("/")[0], white[-1]
    letters = {wire.write_symbol(kind.letter) for kind in variant.kinds}
    assert len(letters) == len({kind.letter.rstrip("~") for kind in variant.kinds})
    assert sorted(re.sub("[.~]", "", places + king)) == sorted(letters)

    used = {place for place, letter in enumerate(places) if letter not in ".~"}
    assert used <= set(FAIRY_PLACES)
    if parent == "seirawan":  # There the archbishop is drawn as the falcon, and the chancellor as the elephant.
        assert not {7, 17} <= used
        assert not {8, 6} <= used
    if parent not in RESIZING_PARENTS and not used <= set(CHESS_PLACES):
        assert "Petite, Middling or Bulky" in advice_lines(variant)[0]
        assert "-size middling" in listed_options(variant)


@pytest.mark.parametrize("name", [name for name in variants() if name not in {"chess", *KNOWN}])
def test_each_kind_of_a_built_in_game_has_its_own_picture(name):
    assert_each_kind_has_its_own_picture(name)


@pytest.mark.parametrize(
    ("parent", "added"),
    [
        ("chess", 9),
        ("wyvern", 8),
        ("butter", 7),
        ("damate", 9),
        ("chimaera", 5),
        ("partonici", 2),
        ("meyer", 9),
        ("doubles", 6),
    ],
)
def test_each_kind_of_a_crowded_game_has_its_own_picture(own_games, parent, added):
    chance = random.Random(parent)
    moves = [each for each in MOVES if parent != "damate" or each not in ("NN", "mRcpR")]
    for number in range(3):
        pieces = zip("dehjlotuz", chance.choices(moves, k=added), strict=False)
        keys = [f"customPiece{index} = {letter}:{betza}" for index, (letter, betza) in enumerate(pieces, 10)]
        own_games("\n".join([f"[mine{number}:{parent}]", *keys]))
        assert_each_kind_has_its_own_picture(f"mine{number}")


def test_every_family_but_the_last_has_one_of_the_15_buttons_and_a_decimal_game_has_the_first():
    buttons = [catalog.find(name) for name in announced_names() if name not in KNOWN and "+" not in name][:15]
    assert {variant.family for variant in buttons} == set(FAMILIES[:-1])
    assert {(variant.files, variant.ranks) for variant in buttons if variant.name != "meyer"} == {(10, 10)}


def test_all_the_advice_fits_in_winboards_box():
    notes = [note for name in variants() for note in advice_lines(catalog.find(name))]
    boxes = [note.removeprefix(r"telluser \\").split(r"\n") for note in notes]
    assert max(map(len, boxes)) <= 4
    assert max(len(line) for box in boxes for line in box) <= 56


def test_the_manual_says_which_games_need_4_9():
    manual = (Path(__file__).parents[4] / "docs" / "winboard.md").read_text(encoding="utf-8")
    rows = [re.findall(r"`([\w-]+)`", row.split("|")[1]) for row in manual.splitlines() if row.startswith("| `")]
    families = {"chimaera", "damate", "butter", "partonici", "doubles", "meyer", "rifle"}
    others = [variant for name in variants() if (variant := catalog.find(name)).family not in families]
    assert rows[0] == [variant.name for variant in others if variant.en_passant and variant.triple_steps[0]]
    assert {name for row in rows[1:] for name in row} == families
