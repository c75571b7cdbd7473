"""Builds a game's Rules from its definition, and an empty board for it."""

import ctypes
import functools
import itertools
import random
from collections import defaultdict
from dataclasses import dataclass

from tenfold.movegen.board.bitboard import include, read, toggle, write
from tenfold.movegen.board.position import flip
from tenfold.movegen.board.squares import (
    BLACK,
    CELLS,
    COMPASS,
    MAX_SIDE,
    NO_DIRECTION,
    NOWHERE,
    SQUARES,
    WHITE,
    WIDTH,
    file_of,
    rank_of,
    square_at,
)
from tenfold.movegen.board.structs import (
    EMPTY,
    MAY_PROMOTE,
    MUST_PROMOTE,
    PAWNS,
    SPAN_CENTRE,
    WALL,
    Gated,
    Position,
    Rules,
    Span,
    Targets,
)
from tenfold.movegen.board.verdicts import DRAW
from tenfold.movegen.families.base import Family
from tenfold.movegen.families.registry import family_named
from tenfold.movegen.jit.memory import overlay
from tenfold.movegen.variants.betza import Stride
from tenfold.movegen.variants.variant import Kind, Variant, per_variant

_WIDE = 2 * MAX_SIDE
NO_LIMIT = 255  # of promotions
_WALLED_LINE = 59  # of `Position.lines`: no square lies on it


def _span(rules: Rules, dx: int, dy: int) -> Span:
    return rules.spans[dx + dy * _WIDE + SPAN_CENTRE]


def _fill_geometry(rules: Rules) -> None:
    last = MAX_SIDE - 1
    rules.squares[NOWHERE].line[:] = [_WALLED_LINE] * 4  # so that an absent king sees nothing
    for way in rules.spans:
        way.direction = NO_DIRECTION
    for dx, dy in itertools.product(range(-last, MAX_SIDE), repeat=2):
        _span(rules, dx, dy).distance = max(abs(dx), abs(dy))
    for direction, (dx, dy) in enumerate(COMPASS):
        rules.offsets[direction] = dx + dy * WIDTH
        for distance in range(1, MAX_SIDE):
            way = _span(rules, dx * distance, dy * distance)
            way.direction, way.between = direction, distance - 1
    for rank in range(MAX_SIDE):
        for file in range(MAX_SIDE):
            cell = rules.squares[square_at(file, rank)]
            cell.file, cell.rank, cell.wide = file, rank, file + rank * _WIDE
            # The file, diagonal, rank and other diagonal: the number of each line, and the square's place along it.
            lines = ((file, rank), (10 + last + file - rank, file), (29 + rank, file), (39 + file + rank, file))
            for axis, (line, along) in enumerate(lines):
                back = 16 + last - along
                cell.line[axis] = line
                cell.bits[axis] = 1 << along | 1 << back
                cell.shift[axis], cell.shift[axis + 4] = along + 1, back + 1


@functools.lru_cache(maxsize=1 << 13)
def _path(files: int, ranks: int, square: int, dx: int, dy: int) -> tuple[int, ...]:
    """The squares reached by going (dx, dy) again and again."""
    file, rank = file_of(square) + dx, rank_of(square) + dy
    if not (0 <= file < files and 0 <= rank < ranks):
        return ()
    return (following := square_at(file, rank), *_path(files, ranks, following, dx, dy))


def _squares(files: int, ranks: int) -> list[int]:
    return [square_at(file, rank) for rank in range(ranks) for file in range(files)]


def _fill_rays(rules: Rules, files: int, ranks: int) -> None:
    include(rules.playable, squares := _squares(files, ranks))
    for square in squares:
        for direction, (dx, dy) in enumerate(COMPASS):
            path = _path(files, ranks, square, dx, dy)
            include(rules.stars[square], path)
            for run in range(len(path) + 1):
                include(rules.rays[square][direction][run], path[: run + 1])


@functools.lru_cache(maxsize=4)
def _bare_rules(files: int, ranks: int) -> bytes:
    """What all games on a board have in common."""
    rules = Rules()
    _fill_geometry(rules)
    _fill_rays(rules, files, ranks)
    return bytes(rules)


def has_plain_king(variant: Variant) -> bool:
    return all(kind.betza == "K" for kind in variant.kinds if kind.royal)


def _fill_line_stride(rules: Rules, piece: int, stride: Stride, dx: int, dy: int) -> None:
    mover = rules.movers[piece]
    direction = COMPASS.index((dx, dy))
    move, take = (mover.hop_move, mover.hop_take) if stride.hops else (mover.move, mover.take)
    move[direction] = max(move[direction], stride.reach * stride.moves)
    take[direction] = max(take[direction], stride.reach * stride.takes)
    if stride.hops:
        mover.hop_directions |= 1 << direction
        rules.hoppers |= stride.takes << piece
        return
    if stride.reach > 1:
        mover.diagonal |= direction & 1
        mover.straight |= ~direction & 1
    for distance in range(1, stride.reach + 1):
        _span(rules, dx * distance, dy * distance).riders |= stride.takes << piece


def fill_leap(leap: Gated, colour: int, stride: Stride, count: int) -> None:
    sign, way = -1 if colour else 1, stride.way(count)
    leap.files, leap.ranks = sign * stride.dx * count, sign * stride.dy * count
    leap.moves, leap.takes, leap.screens, leap.gates = stride.moves, stride.takes, stride.hops, len(way)
    leap.offsets[: len(way)] = [sign * (dx + dy * WIDTH) for dx, dy in way]


def _fill_gated_stride(rules: Rules, variant: Variant, piece: int, stride: Stride) -> None:
    mover = rules.movers[piece]
    rules.hoppers |= stride.takes << piece
    for count in stride.gated_counts():
        fill_leap(leap := rules.gated[piece][mover.gated], piece & 1, stride, count)
        mover.gated += 1
        for square in variant.squares if stride.takes else ():
            if target := variant.offset(square, leap.files, leap.ranks):
                include(rules.gate_sources[piece & 1][target], [square])


def _fill_piece(rules: Rules, variant: Variant, piece: int) -> None:
    kind, colour, mover = variant.kind(piece), piece & 1, rules.movers[piece]
    mover.group = colour + PAWNS * kind.pawn
    mover.royal = kind.royal
    mover.divergent = any(stride.moves != stride.takes for stride in kind.moves)
    mover.promotion_limit = variant.promotion_limits.get(kind.type, NO_LIMIT)
    mover.alike = variant.piece_set(colour, [kind.type])
    write(rules.regions[piece], read(rules.playable))
    rules.prey[colour ^ 1] |= (not kind.royal) << piece
    mover.far = any(stride.hops or stride.gated_counts() for stride in kind.moves)
    if variant.orthodox_dead_positions and variant.stalemate == DRAW and has_plain_king(variant):
        rules.minor_leapers |= (kind.betza == "N") << piece
        rules.minor_riders |= (kind.betza == "B") << piece

    for stride in kind.moves:
        if stride.gated_counts():
            _fill_gated_stride(rules, variant, piece, stride)
            continue
        dx, dy = (-stride.dx, -stride.dy) if colour else (stride.dx, stride.dy)
        if stride.is_leap:
            _span(rules, dx, dy).leapers |= stride.takes << piece
        else:
            _fill_line_stride(rules, piece, stride, dx, dy)
    targets, sources = _targets(variant.files, variant.ranks, kind.moves, colour)
    ctypes.memmove(ctypes.addressof(rules.targets[piece][0]), targets, len(targets))
    for target, squares in sources:
        include(rules.leap_sources[colour][target], squares)


@functools.lru_cache(maxsize=128)
def _targets(
    files: int, ranks: int, strides: tuple[Stride, ...], colour: int
) -> tuple[bytes, list[tuple[int, list[int]]]]:
    """A piece's row of `Rules.targets`, and each square with those from which the piece takes there by a leap."""
    row, sources = (Targets * SQUARES)(), defaultdict(list)
    for stride in (each for each in strides if not (each.hops or each.gated_counts())):
        dx, dy = (-stride.dx, -stride.dy) if colour else (stride.dx, stride.dy)
        for square in _squares(files, ranks):
            table, path = row[square], _path(files, ranks, square, dx, dy)[: stride.reach]
            if stride.moves:
                include(table.ride_moves if stride.reach > 1 else table.leap_moves, path)
            if stride.takes:
                include(table.ride_takes if stride.reach > 1 else table.leap_takes, path)
            if stride.takes and stride.is_leap and path:
                sources[path[0]].append(square)
    return bytes(row), list(sources.items())


def _fill_side(rules: Rules, variant: Variant, colour: int) -> None:
    def power(kind: Kind) -> int:
        return sum(min(stride.reach, 3) for stride in kind.moves if stride.takes)

    choices = variant.promotion_choices(colour)
    rules.promotions[colour][: len(choices)] = sorted(choices, key=lambda piece: -power(variant.kind(piece)))
    include(rules.home[colour], variant.rank_squares(colour, 0))
    include(rules.runways[colour][0], variant.double_steps[colour])
    include(rules.runways[colour][1], variant.triple_steps[colour])
    include(rules.passable[colour], variant.en_passant_regions[colour])
    back = 1 if colour else -1
    for square in variant.promotion_regions[colour]:
        at_end = variant.must_promote_at_end and rank_of(square) == (0 if colour else variant.ranks - 1)
        rules.zone[colour][square] = MUST_PROMOTE if variant.must_promote or at_end else MAY_PROMOTE
        include(rules.brink[colour], filter(None, (variant.offset(square, dx, back) for dx in (-1, 0, 1))))
        for run, runway in ((2, variant.double_steps), (3, variant.triple_steps)):
            include(rules.brink[colour], runway[colour] & {variant.offset(square, 0, run * back)})


def _fill_keys(rules: Rules) -> None:
    """Keys have 63 bits, so that they are the same numbers in Python and in compiled code. Index 0 stays zero."""
    draw = random.Random(100).getrandbits
    for keys in (*rules.piece_keys[2 : rules.pieces], rules.passed_keys, rules.castling_keys, *rules.extra_keys):
        keys[1:] = [draw(63) for _ in range(len(keys) - 1)]
    rules.side_key, rules.midturn_key = draw(63), draw(63)


def _empty_board(rules: Rules, variant: Variant) -> bytes:
    pos = Position()
    pos.rules = rules
    pos.board[:] = [WALL] * CELLS
    pos.lines[:] = [0xFFFFFFFF] * len(pos.lines)
    for square in variant.holes:
        pos.board[square] = EMPTY
    for square in set(variant.squares) - variant.holes:
        flip(pos, square, EMPTY)
    return snapshot(pos)


_CORE = slice(vars(Position)["now"].offset, vars(Position)["ply"].offset)


def snapshot(pos: Position) -> bytes:
    """A copy of the position itself, without its rules or its past."""
    return ctypes.string_at(ctypes.addressof(pos) + _CORE.start, _CORE.stop - _CORE.start)


def restore(pos: Position, saved: bytes) -> None:
    """Return to a snapshot, from which nothing can be unmade."""
    ctypes.memmove(ctypes.addressof(pos) + _CORE.start, saved, len(saved))
    pos.ply = pos.now.logged = 0


@dataclass(frozen=True)
class Tables:
    variant: Variant
    family: Family
    rules: Rules
    empty: bytes

    def position(self, saved: bytes | None = None) -> Position:
        """A new Position: a snapshot's, or an empty board."""
        pos = Position()
        pos.rules = self.rules
        restore(pos, saved or self.empty)
        return pos


@per_variant
def tables_of(variant: Variant) -> Tables:
    family = family_named(variant.family)(variant)
    rules = overlay(Rules)
    ctypes.memmove(ctypes.addressof(rules), _bare_rules(variant.files, variant.ranks), ctypes.sizeof(Rules))
    for hook in ("generate", "is_legal", "make", "find_check", "judge"):
        setattr(rules, hook, getattr(family, hook))
    rules.files, rules.ranks, rules.pieces = variant.files, variant.ranks, 2 * len(variant.kinds) + 2
    rules.en_passant, rules.clock_limit = variant.en_passant, variant.clock_limit
    rules.repetitions, rules.stalemate = variant.repetitions, variant.stalemate
    rules.plays_on = variant.stalemate != DRAW and not has_plain_king(variant)
    _fill_keys(rules)
    for square in variant.holes:
        toggle(rules.playable, square)
    for colour in (WHITE, BLACK):
        _fill_side(rules, variant, colour)
        for piece in variant.pieces(colour):
            _fill_piece(rules, variant, piece)
    family.configure(rules)
    return Tables(variant, family, rules, _empty_board(rules, variant))
