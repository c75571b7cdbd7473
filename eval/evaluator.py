"""Packs a Model into the records that the kernels read."""

import ctypes
import functools

from tenfold.eval.classical.armies import covers_two_neighbours, has_plain_mates, is_plain_leaper
from tenfold.eval.classical.values import Pair, Rows
from tenfold.eval.model import Model, derived, derived_values, family_module
from tenfold.eval.state import FULL_PHASE, Evaluator, Network, PieceWeights, Weights, pair
from tenfold.movegen.board.bitboard import include
from tenfold.movegen.board.squares import BLACK, SQUARES, WHITE, shade_of
from tenfold.movegen.board.steps import PIECES
from tenfold.movegen.board.structs import Position
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.game import Game
from tenfold.movegen.jit import Kernel, i32
from tenfold.movegen.jit.memory import overlay
from tenfold.movegen.variants.variant import Variant, per_variant

TABLES = ("material", "squares")
"""The rows of a piece that go into `Position.values`, and not into Weights."""

_MATING_WORTH = 450
_WORD = ctypes.sizeof(i32)


def evaluate_kernel(variant: Variant) -> Kernel:
    evaluate: Kernel = family_module(variant).evaluate
    return evaluate


def packed(value: Pair) -> int:
    return pair(round(value[0]), round(value[1]))


def places(variant: Variant, name: str) -> list[int]:
    """Where in Weights each copy of a row begins, counted in 32-bit words."""
    if "." not in name:
        return [vars(Weights)[name].offset // _WORD]
    letter, field, *victims = name.split(".")
    if field in TABLES:
        return []
    first = vars(Weights)["pieces"].offset + vars(PieceWeights)[field].offset
    return [
        (first + (variant.piece(letter) + colour) * ctypes.sizeof(PieceWeights)) // _WORD
        + sum(variant.piece(victim) + (colour ^ 1) for victim in victims)
        for colour in (WHITE, BLACK)
    ]


def _worth(rows: Rows, letter: str) -> int:
    return round(sum(rows[f"{letter}.material"][0]) / 2)


def _gain(variant: Variant, rows: Rows, letter: str) -> int:
    """What capturing a man is worth, with what his captor then has in hand."""
    captive = tables_of(variant).rules.combined.drops.captives[variant.piece(letter)]
    return _worth(rows, letter) + round(rows[f"{variant.kind(captive).letter}.in_hand"][0][0] if captive else 0)


@per_variant
def _fixed_weights(variant: Variant) -> bytes:
    """The part of Weights that is not tuned. The phase goes by derived values, so that tuning does not move it."""
    values, rows, weights = derived_values(variant), derived(variant).rows, Weights()
    for piece in variant.all_pieces():
        kind, own = variant.kind(piece), weights.pieces[piece]
        own.force = 0 if kind.pawn or kind.royal else _worth(rows, kind.letter)
        own.diagonal = values.kinds[kind.letter].diagonal
        if has_plain_mates(variant) and not (kind.pawn or kind.royal):
            weights.harmless |= (not covers_two_neighbours(kind)) << piece
            weights.harmless_pairs |= is_plain_leaper(kind) << piece
    for square in variant.squares:
        include(weights.square_colours[shade_of(square)], [square])
        for colour, ahead in ((WHITE, 2), (BLACK, -2)):
            around = [variant.offset(square, dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1, ahead)]
            include(weights.zones[colour][square], filter(None, around))
    start, family = Game(variant).pos, tables_of(variant).family
    total = max(4000, sum(family.count(start, piece) * weights.pieces[piece].force for piece in variant.all_pieces()))
    weights.phase_floor = total // 8
    weights.phase_scale = (FULL_PHASE << 16) // (total * 3 // 4)
    weights.mating_worth = _MATING_WORTH
    weights.chase = values.chase
    return bytes(weights)


def pack_weights(variant: Variant, rows: Rows) -> Weights:
    weights = Weights.from_buffer_copy(_fixed_weights(variant))
    words = (i32 * (ctypes.sizeof(Weights) // _WORD)).from_buffer(weights)
    for name, row in rows.items():
        for start in places(variant, name):
            words[start : start + len(row)] = list(map(packed, row))
    for piece in variant.all_pieces():
        weights.pieces[piece].worth = max(0, _gain(variant, rows, variant.kind(piece).letter))
    return weights


def _square_values(variant: Variant, rows: Rows) -> bytes:
    """Material and piece-square tables, for `Position.values`. Black's are White's reflected, and count against."""
    table = (i32 * SQUARES * PIECES)()
    for white in variant.pieces(WHITE):
        letter = variant.kind(white).letter
        for square, bonus in zip(variant.squares, rows[f"{letter}.squares"], strict=True):
            value = packed(rows[f"{letter}.material"][0]) + packed(bonus)
            table[white][square] = value
            table[white + BLACK][variant.facing(BLACK, square)] = -value
    return bytes(table)


@functools.lru_cache(maxsize=8)
def _records(model: Model) -> tuple[Weights, Network, bytes]:
    rows, network = model.rows, overlay(Network)
    if model.layers:
        model.layers.fill(network, model.variant)
    return pack_weights(model.variant, rows), network, _square_values(model.variant, rows)


def refresh(pos: Position, variant: Variant) -> None:
    """Sum the tables afresh, after a position has been put in from outside."""
    pos.now.value = sum(pos.values[pos.board[square]][square] for square in variant.squares)


def new_evaluator(model: Model) -> Evaluator:
    """An Evaluator, with a Position of its own that is still an empty board."""
    ev = overlay(Evaluator)
    ev.pos, ev.evaluate = tables_of(model.variant).position(), evaluate_kernel(model.variant)
    ev.weights, ev.network, table = _records(model)
    ctypes.memmove(ctypes.addressof(ev.pos) + vars(Position)["values"].offset, table, len(table))
    return ev
