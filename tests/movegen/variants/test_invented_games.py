"""Games from seeded random definitions, against pyffish and against the rules worked out slowly."""

import contextlib
import itertools
import os
import random
import re
from pathlib import Path

import pyffish
import pytest
from invented import compare_with_pyffish, in_family, random_betza, random_definition, read_one, with_other_promotion

from tenfold import Board, DefinitionError, Limit, Searcher
from tenfold.board import game_of
from tenfold.movegen.board.position import men_of
from tenfold.movegen.board.squares import COMPASS
from tenfold.movegen.board.steps import ALL_STEPS, CASTLE, DOUBTFUL, MANNER, StepList, piece_of
from tenfold.movegen.families.registry import FAMILIES
from tenfold.movegen.game import Game
from tenfold.movegen.generate.moves import candidates
from tenfold.movegen.variants import betza, files
from tenfold.perft.count import divide

GAMES = int(os.environ.get("REFEREE_GAMES", "1"))  # Raise it for a longer run.
THEIR_FILE = os.environ.get("FAIRY_STOCKFISH_INI")


def accepted(texts, count):
    return itertools.islice((text for text in texts if read_one(text).variant), count)


@pytest.mark.parametrize("first", range(0, 100 * GAMES, 25))
def test_random_definitions_agree_with_pyffish(first):
    steps = 0
    for text in accepted(map(random_definition, itertools.count(first * 10)), 5):
        pyffish.load_variant_config(text)
        steps += compare_with_pyffish(read_one(text).variant, first, 50)
    assert steps > 50


def test_random_pieces_on_crowded_boards_agree_with_pyffish():
    """Far quicker than whole games at finding a notation that is misread."""
    dice, letters = random.Random(1), "abcdefghijlm"
    for number in range(20 * GAMES):
        text = f"[crowd{number}]\nmaxFile = 10\nmaxRank = 10\n"
        for slot, letter in enumerate(letters, 1):
            text += f"customPiece{slot} = {letter}:{next(filter(is_read, iter(lambda: random_betza(dice), None)))}\n"
        rows = ("".join(dice.choice(letters + letters.upper() + "." * 50) for _ in range(10)) for _ in range(10))
        board = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))
        pyffish.load_variant_config(text := f"{text}startFen = {board} w - - 0 1\n")
        assert compare_with_pyffish(read_one(text).variant, number, 3) == 3, text


def is_read(notation):
    with contextlib.suppress(DefinitionError):
        return betza.parse(notation)


def test_the_parents_that_stand_for_fairy_stockfishs_games_are_those_games():
    names = [name for name in files._foreign_sections() if name in pyffish.variants()]
    assert len(names) == len(files.borrowed_names()) - 1  # but for centaur-chess, which has another name there
    for name in names:
        pyffish.load_variant_config(text := f"[heir-{name}:{name}]\nnMoveRule = 40\n")
        assert compare_with_pyffish(read_one(text).variant, 1, 8 * GAMES)


@pytest.mark.skipif(not THEIR_FILE, reason="FAIRY_STOCKFISH_INI does not name Fairy-Stockfish's variants.ini")
def test_each_game_of_fairy_stockfishs_own_file_agrees_or_is_refused_at_a_line():
    pyffish.load_variant_config(Path(THEIR_FILE).read_text(encoding="utf-8"))
    for reading in files.read_file(Path(THEIR_FILE), {}):
        reading.verify()
        if reading.variant:
            assert sum(compare_with_pyffish(reading.variant, seed, 150) for seed in range(GAMES))
        else:
            assert reading.fault.startswith("line ")


def slow_attacks(variant, board, origin):
    sign, found = -1 if board[origin] & 1 else 1, set()
    for stride in variant.kind(board[origin]).moves:
        for count in range(1, stride.furthest + 1) if stride.takes else ():
            if target := variant.offset(origin, sign * stride.dx * count, sign * stride.dy * count):
                men = [bool(board[variant.offset(origin, sign * x, sign * y)]) for x, y in stride.way(count)]
                if sum(men) == stride.hops and (not stride.hops or stride.reach > 1 or men[-1]):
                    found.add(target)
    return found


def is_slowly_in_check(game, side):
    variant, board, family = game.variant, game.pos.board, game.tables.family
    own, enemies = ([at for at in variant.squares if board[at] and board[at] & 1 == each] for each in (side, side ^ 1))
    [king] = [at for at in own if variant.kind(board[at]).royal]
    for origin in own if variant.family == "gorgona" else ():
        for dx, dy in COMPASS * family.has_power(variant.kind(board[origin])):
            line = (variant.offset(origin, dx * count, dy * count) for count in range(1, 10))
            enemies = [at for first in [next((at for at in line if board[at]), 0)] for at in enemies if at != first]
    mirrors = [at for at in enemies if variant.family == "imitante" and family.has_power(variant.kind(board[at]))]
    return any(king in slow_attacks(variant, board, at) for at in enemies) or bool(
        slow_attacks(variant, board, king) & set(mirrors)
    )


@pytest.mark.parametrize("family", ["centaur", "imitante", "chimaera", "gorgona"])
def test_check_by_any_piece_is_seen_in_the_families_that_have_it(family):
    checks = 0
    for text in accepted((in_family(seed, family) for seed in itertools.count()), 5 * GAMES):
        game, dice = Game(read_one(text).variant), random.Random(text)
        for _ in range(40):
            side, legal, out = game.pos.now.side, {step | DOUBTFUL for step in game.legal_steps()}, StepList()
            assert bool(game.pos.now.checker) == is_slowly_in_check(game, side), (text, game.fen())
            checks += bool(game.pos.now.checker)
            plain = out.steps[: candidates(game.pos, out, men_of(game.pos, side), ALL_STEPS)]
            for step in dice.sample(steps := sorted(legal | {step | DOUBTFUL for step in plain}), min(6, len(steps))):
                (after := game.branch()).push(step)
                is_safe, may_be_barred = (
                    not is_slowly_in_check(after, side),
                    family == "gorgona" or step & MANNER == CASTLE,
                )
                assert is_safe if step in legal else not is_safe or may_be_barred, (text, game.fen())
            if not legal:
                break
            game.push(dice.choice(game.legal_steps()))
    assert checks


@pytest.mark.parametrize("family", FAMILIES)
def test_any_position_that_play_reaches_is_read_back_from_its_fen(family):
    for text in accepted((with_other_promotion(seed, family) for seed in itertools.count()), 3 * GAMES):
        game, dice = Game(variant := read_one(text).variant), random.Random(text)
        while len(game.history) < 60 and (steps := game.legal_steps()):
            game.push(dice.choices(steps, [20 if variant.kind(piece_of(step)).pawn else 1 for step in steps])[0])
            again = Game(variant, game.fen())
            assert (again.fen(), again.pos.now.key) == (game.fen(), game.pos.now.key), text


def test_a_pawn_of_butter_that_need_not_promote_may_stand_on_the_last_rank():
    variant = read_one("[bo:butter]\nmandatoryPawnPromotion = false\n").variant
    assert Game(variant, fen := "P9/10/10/10/9r/10/10/10/10/10 b - - 0 1").fen() == fen


def slow_perft(game, depth):
    total = 0
    for step in game.legal_steps():
        game.push(step)
        total += slow_perft(game, depth - 1) if depth > 1 else 1
        game.pop()
    return total


@pytest.mark.parametrize("family", FAMILIES)
def test_any_array_and_pieces_play_in_every_family_with_the_code_that_is_already_compiled(family, own_games):
    with Searcher(hash_mb=1) as searcher:
        for text in accepted((in_family(seed, family) for seed in itertools.count()), 2 * GAMES):
            own_games(text)
            board = Board(read_one(text).name)
            while len(board.move_stack) < 30 and not board.is_game_over():
                board.push(searcher.search(board, Limit(nodes=300)).move)
                assert Board(board.variant, board.fen()).legal_moves == board.legal_moves, (text, board.fen())
            board.pop()
            assert sum(divide(game_of(board), 2).values()) == slow_perft(game_of(board), 2), text
