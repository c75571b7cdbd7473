"""Packs a game's Values into the records that the kernels read."""

import ctypes
import functools
import importlib
from types import ModuleType

from tenfold.eval.derive import derive
from tenfold.eval.records import FULL_PHASE, Evaluator, Weights, pair
from tenfold.eval.values import Pair, Values
from tenfold.movegen.game import Game
from tenfold.movegen.jit import Kernel, i32
from tenfold.movegen.jit.memory import overlay
from tenfold.movegen.records import PIECES, Position
from tenfold.movegen.sets import include
from tenfold.movegen.squares import BLACK, SQUARES, WHITE
from tenfold.movegen.tables import tables_of
from tenfold.movegen.variant import Variant


def _module(variant: Variant) -> ModuleType:
    """A family's evaluation is the module here of the same name: an `evaluate` kernel, and perhaps `adjust`."""
    return importlib.import_module(f"tenfold.eval.{variant.family}")


def evaluate_kernel(variant: Variant) -> Kernel:
    evaluate: Kernel = _module(variant).evaluate
    return evaluate


@functools.cache
def values_of(variant: Variant) -> Values:
    values = derive(variant)
    if adjust := getattr(_module(variant), "adjust", None):
        adjust(variant, values)
    return values


def _packed(value: Pair) -> int:
    return pair(round(value[0]), round(value[1]))


def _fill_piece(weights: Weights, variant: Variant, values: Values, piece: int) -> None:
    kind = variant.kind(piece)
    source, own = values.kinds[kind.letter], weights.pieces[piece]
    own.worth, own.menace, own.diagonal = round(sum(source.material) / 2), source.menace, source.diagonal
    own.force = 0 if kind.pawn or kind.royal else own.worth
    own.pawn_threat, own.open_file = _packed(source.pawn_threat), _packed(source.open_file)
    own.twins = _packed(source.twins)
    own.mobility[: len(source.mobility)] = list(map(_packed, source.mobility))
    for victim in variant.pieces(piece & 1 ^ 1):
        own.threats[victim] = _packed(source.threats.get(variant.kind(victim).letter, (0, 0)))


@functools.cache
def weights_of(variant: Variant) -> Weights:
    values, weights = values_of(variant), Weights()
    for name, value in values.pairs.items():
        setattr(weights, name, _packed(value))
    for name, row in values.lists.items():
        getattr(weights, name)[: len(row)] = list(map(_packed, row))
    for colour in (WHITE, BLACK):
        for piece in variant.pieces(colour):
            _fill_piece(weights, variant, values, piece)
        for king in variant.squares:
            ahead = -2 if colour else 2
            around = [variant.offset(king, dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1, ahead)]
            include(weights.zones[colour][king], filter(None, around))

    start = Game(variant).pos
    family = tables_of(variant).family
    total = max(4000, sum(family.count(start, piece) * weights.pieces[piece].force for piece in variant.all_pieces()))
    weights.phase_floor = total // 8
    weights.phase_scale = (FULL_PHASE << 16) // (total * 3 // 4)
    weights.mating_worth = 450
    weights.smooth = values.smooth
    return weights


@functools.cache
def _square_values(variant: Variant) -> bytes:
    """Material and piece-square tables, for `Position.values`. Black's are White's reflected, and count against."""
    values = values_of(variant)
    table = (i32 * SQUARES * PIECES)()
    for white in variant.pieces(WHITE):
        kind = values.kinds[variant.kind(white).letter]
        for square, bonus in kind.squares.items():
            value = _packed(kind.material) + _packed(bonus)
            table[white][square] = value
            table[white + BLACK][variant.facing(BLACK, square)] = -value
    return bytes(table)


def refresh(pos: Position, variant: Variant) -> None:
    """Sum the tables afresh, after a position has been put in from outside."""
    pos.now.value = sum(pos.values[pos.board[square]][square] for square in variant.squares)


def new_evaluator(variant: Variant) -> Evaluator:
    """An Evaluator, with a Position of its own that is still an empty board."""
    ev = overlay(Evaluator)
    ev.pos, ev.weights, ev.evaluate = tables_of(variant).position(), weights_of(variant), evaluate_kernel(variant)
    table = _square_values(variant)
    ctypes.memmove(ctypes.addressof(ev.pos) + vars(Position)["values"].offset, table, len(table))
    return ev
