from pathlib import Path

import pytest

from tenfold import Board, Limit, TenfoldError, analyse
from tenfold.arena import openings
from tenfold.arena.games import Opening
from tenfold.arena.opening_files import read_openings

FEN = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"


def read(text, variants=("chess",), turns=None, encoding="utf-8"):
    Path("book").write_bytes(text.encode(encoding))
    return read_openings(Path("book"), variants, turns)


def made(seed, count, turns=4):
    generator = openings.Generator("capablanca", seed, turns, [], print)
    return [generator(index) for index in range(count)]


def test_openings_are_seeded_and_near_level():
    first = made(1, 5)
    assert first == made(1, 5) != made(2, 5)
    for opening in first:
        assert len(opening.moves) == 4
        assert abs(analyse(opening.board(), Limit(nodes=openings.NODES)).score) < 2 * openings.LEVEL


def test_openings_do_not_repeat():
    assert len({opening.moves[0] for opening in made(1, 12, turns=1)}) == 12


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line", [FEN, FEN[:-4], f'{FEN[:-4]} bm e5; id "a b";', f"{FEN} ;D1 20", f"{FEN} bm e5;"])
def test_positions_are_read_as_people_save_them(line, encoding):
    assert read(f"# mine\r\n\r\n {line}\r\n", encoding=encoding) == {"chess": [Opening("chess", FEN, [])]}


def test_each_variant_takes_its_own_positions_with_all_their_fields():
    fens = {name: Board(name).fen() for name in ("ambi", "meyer", "doubles", "wyvern")}
    found = read("".join(f"{fen}; variant {name}\n" for name, fen in fens.items()), list(fens))
    assert {name: opening.fen for name, [opening] in found.items()} == fens


def test_games_are_cut_short():
    [opening] = read("1. f3 e5 2. g4 Qh4# 0-1", turns=2)["chess"]
    assert opening.moves == ["f2f3", "e7e5"]


@pytest.mark.parametrize(
    ("text", "variants", "cause"),
    [
        (f"{FEN}\n8/8/8/8 w - -\n", ["chess"], "line 2"),
        (FEN, ["chess", "gothic"], "each position needs its own"),
        ("1. f3 e5 2. g4 Qh4# 0-1", ["chess"], "--opening-turns"),
        ("1. e4 e4 *", ["chess"], "illegal move"),
        ("1. e4 *", ["wyvern"], "no opening for wyvern, only for chess"),
        ("", ["chess"], "no opening for chess"),
    ],
)
def test_a_bad_file_is_refused(text, variants, cause):
    with pytest.raises(TenfoldError, match=cause):
        read(text, variants)
