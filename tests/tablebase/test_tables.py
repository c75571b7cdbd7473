"""Tables against published figures, and against the Python form of each family's rules."""

import random

import pytest
from positions import position

from tenfold import Board, InvalidFenError, Limit, LimitError, Searcher, TablebaseError
from tenfold.board import game_of, move_of
from tenfold.movegen.board.verdicts import DRAW
from tenfold.movegen.families.registry import FAMILIES
from tenfold.movegen.game import Game
from tenfold.movegen.notation import placement
from tenfold.movegen.variants.catalog import find
from tenfold.tablebase import build, files, lone, material, symmetry
from tenfold.tablebase.build import Workshop
from tenfold.tablebase.lookup import Lookup

SMALL = """
[small:chess]
maxFile = 4
maxRank = 5
castling = false
promotionRegionWhite = *5
doubleStepRegionBlack = *4
promotionPieceTypes = r
startFen = rnkr/pppp/4/PPPP/RNKR w
[mine:small]
"""
POWER = "customPiece1 = e:mQ\n{}Types = e"
ENDINGS = [
    ("orthodox", "", "KPvKP"),
    ("orthodox", "maxFile = 5\ncustomPiece1 = f:fBbR\nstartFen = 2k2/5/5/5/F1K2 w", "KFvKN"),
    ("orthodox", "cannon = c\nstartFen = 2k1/4/*3/4/C1K1 w", "KCRvK"),
    ("centaur", "king = k:N\nstartFen = rkkr/pppp/4/PPPP/RKKR w", "KKvKR"),
    ("imitante", POWER.format("imitante"), "KEvKR"),
    ("chimaera", POWER.format("chimaera"), "KRvKE"),
    ("gorgona", POWER.format("gorgona"), "KEvKR"),
    ("duffers", "", "KRPvK"),
    ("circean", "changeOrder = pnbrqk", "KRvN"),
    ("ambi", "", "KR~vKN~"),
    ("damate", "king = -\nstartFen = rnnr/4/4/4/RNNR w", "QPvRN"),
    ("butter", "", "RNvP"),
    ("obstacles", "", "NPvP"),
    ("partonici", "promotedToLead = 1", "+R+NvN"),
    ("meyer", "startFen = 4/4/4/4/4[KRRkrr] w", "KRvK"),
    ("doubles", "commoner = m\nroyalTypes = q\nwomanTypes = q\nstartFen = 1qk1/pppp/4/PPPP/1QK1 w", "KQvKQ"),
    ("rifle", "", "KRvKN"),
    ("combined", "checkCounting = true\nstartFen = rnkr/pppp/4/PPPP/RNKR w - - 2+2 0 1", "KNvKR"),
    ("combined", "flagPiece = k\nflagRegionWhite = a5\nflagRegionBlack = *1\nmustCapture = true", "KvKN"),
]


def scattered(table, count):
    variant, dice, found = table.variant, random.Random(table.name), 0
    while found < count:
        men = dict(zip(dice.sample(sorted(set(variant.squares) - variant.holes), 4), table.material, strict=False))
        try:
            yield Game(variant, f"{placement.write(variant, men)} {dice.choice('wb')} - - 0 {dice.choice('23')}")
            found += 1
        except InvalidFenError:
            pass


def test_every_family_is_checked():
    assert {family for family, _, _ in ENDINGS} == set(FAMILIES)


@pytest.mark.parametrize(("family", "keys", "ending"), ENDINGS, ids=[f"{each[0]} {each[2]}" for each in ENDINGS])
def test_each_value_follows_from_those_one_step_later(own_games, family, keys, ending):
    own_games(SMALL + f"family = {family}\n" * (family not in ("orthodox", "combined")) + keys)
    workshop = Workshop(variant := find("mine"), None, threads=2)
    table, lookup = workshop.table(material.parse(variant, ending)), Lookup(workshop.tablebase)
    longest = [table.game_at(index) for side in (0, 1) if (index := table.longest_win(side)) is not None]
    assert longest or family == "doubles"
    for game in [*longest, *scattered(table, 120)]:
        verdict, later = lookup.position(game), lookup.steps(game).values()
        winner = (ending := game.ending()) and ending[0]
        result = DRAW if winner is None else 1 if winner == game.pos.now.side else -1
        expected = (result, 0) if ending else max(each.rank for each in later)
        assert verdict.rank == expected, game.fen()


@pytest.mark.parametrize(
    ("name", "ending", "moves"),
    [
        *[("chess", "KQvK", 10), ("chess", "KRvK", 16), ("chess", "KPvK", 28)],
        *[("modern", "KQvK", 11), ("modern", "KRvK", 18)],
        *[("wyvern", "KQvK", 12), ("wyvern", "KRvK", 21), ("wyvern", "KWvK", 5)],
    ],
)
def test_the_longest_mates_are_the_published_ones(name, ending, moves):
    assert lone.longest(Workshop(find(name), None, 2).table(material.parse(find(name), ending))) == moves


@pytest.mark.parametrize(
    ("name", "ending", "count"),
    [
        ("wyvern", "KRvK", 8),
        ("capablanca", "KRvK", 4),
        ("falcon", "KFvK", 2),
        ("chess", "KPvK", 2),
        ("duffers", "KRvK", 2),
    ],
)
def test_only_the_pieces_own_symmetries_are_used(name, ending, count):
    assert len(symmetry.symmetries(find(name), material.parse(find(name), ending))) == count


def test_spoiled_wins_are_those_that_a_search_under_the_rule_cannot_force(own_games):
    own_games(SMALL + "nMoveRule = 2")
    workshop = Workshop(variant := find("mine"), None)
    table, lookup, spoiled = workshop.table(material.parse(variant, "KPvK")), Lookup(workshop.tablebase), 0
    for game in scattered(table, 200):
        verdict, later = lookup.position(game), lookup.steps(game).values()
        wins = [each for each in later if each.result == verdict.result != DRAW]
        if wins:
            assert verdict.spoiled == (all if verdict.result > 0 else any)(each.spoiled for each in wins), game.fen()
            spoiled += verdict.spoiled
    assert spoiled and 0 < table.shares[0].spoiled < table.shares[0].won


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    Workshop(find("wyvern"), path := tmp_path_factory.mktemp("tables"), 2).table(material.parse(find("wyvern"), "KRvK"))
    return path


@pytest.mark.parametrize(("men", "side"), [("Ka1 Rb2 ke6", "w"), ("Ke6 rb2 ka1", "b")])
def test_the_engine_mates_in_the_fewest_moves_with_either_colour_in_any_game_of_those_rules(folder, men, side):
    board, workshop = position("capablancan", men, side), Workshop(find("capablancan"), folder)
    lookup = Lookup(workshop.tablebase, workshop.require)
    with Searcher() as searcher:
        searcher.tablebases = folder
        for moves in range(lookup.position(game_of(board)).moves, 0, -1):
            line = searcher.search(board, Limit(depth=2))
            assert (line.mate, len(line.pv)) == (moves, 2 * moves - 1) and (line.tbhits or moves == 1)
            board.push(line.move)
            if replies := lookup.steps(game_of(board)):
                board.push(move_of(workshop.variant, max(replies, key=lambda step: replies[step].rank)))
    assert board.outcome().reason == "checkmate"


def test_the_engine_claims_no_mate_that_the_count_forbids(folder):
    with Searcher() as searcher:
        searcher.tablebases = folder
        line = searcher.search(position("wyvern", "Ka1 Rb2 ke6", "w - - 80 90"), Limit(depth=4))
    assert (line.score, line.mate) == (0, None)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data[:99] + b"?" + data[100:], lambda data: b""]
)
def test_a_damaged_file_is_named_and_built_again(tmp_path, damage):
    men, notices = material.parse(chess := find("chess"), "KvK"), []
    Workshop(chess, tmp_path).table(men)
    (path := tmp_path / files.file_name(chess, men)).write_bytes(damage(sound := path.read_bytes()))
    with Searcher(on_notice=notices.append) as searcher:
        searcher.tablebases = tmp_path
        assert searcher.search(position("chess", "Ka1 Rb2 ke6"), Limit(depth=2)).move
    Workshop(chess, tmp_path, on_notice=notices.append).table(men)
    assert sum(path.name in notice for notice in notices) == 2 and path.read_bytes() == sound


def test_a_table_too_large_for_memory_is_refused_before_it_starts(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "_BYTES_PER_CELL", 1 << 30)
    with pytest.raises(LimitError, match=r"KBNvK needs .* MB"):
        Workshop(find("chess"), tmp_path).table(material.parse(find("chess"), "KBNvK"))
    assert not list(tmp_path.iterdir())


def test_a_folder_that_is_not_there_is_refused(tmp_path):
    with pytest.raises(TablebaseError, match="no folder"):
        Searcher().tablebases = tmp_path / "none"


@pytest.mark.parametrize(("men", "wins"), [("Lb1 Ld1", False), ("Lb1 Lc1", False), ("Nb1 Nc1", False), ("Rb1", True)])
def test_without_tables_the_evaluation_knows_an_army_that_cannot_win(men, wins):
    with Searcher() as searcher:
        assert (searcher.search(position("oriental", f"Ka1 {men} ke6"), Limit(depth=6)).score > 100) == wins


def test_which_pieces_mate_alone():
    assert lone.lone_mates(game_of(Board("chess")).variant) == {"knight": None, "bishop": None, "rook": 16, "queen": 10}
