"""First values for any game, worked out from how its pieces move on its board."""

import functools
import math
from collections import Counter

from tenfold.eval.classical.values import KindValues, Pair, Values
from tenfold.eval.state import MAX_MOBILITY
from tenfold.movegen.board.squares import WHITE, file_of, rank_of, square_at
from tenfold.movegen.variants.betza import Stride
from tenfold.movegen.variants.variant import Kind, Variant

_VACANCY = (0.68, 0.76)  # the chance that a square is vacant, in the middle game and in the ending
_MAX_WORTH = 2500  # so that an army of any pieces still fits in a score
_PAWN: Pair = (85, 115)
_PAIRS: dict[str, Pair] = {
    "tempo": (18, 8),
    "doubled": (-10, -22),
    "isolated": (-6, -8),
    "backward": (-3, -4),
    "exposed": (-6, -6),
    "blocked": (0, 0),
    "pawn_push": (14, 10),
    "control": (0, 0),
    "danger": (50, 30),
    "weak_square": (20, 8),
    "double_attack": (10, 5),
    "other_check": (12, 6),
    "pawn_guard": (-6, -3),
    "officer_guard": (-6, -3),
}


@functools.lru_cache(maxsize=512)
def _rooms(files: int, ranks: int, stride: Stride) -> dict[int, int]:
    """By square, how many times a stride can be made on an empty board."""

    def room(place: int, length: int, change: int) -> int:
        return (length - 1 - place if change > 0 else place) // abs(change) if change else stride.furthest

    across = [min(stride.furthest, room(file, files, stride.dx)) for file in range(files)]
    along = [room(rank, ranks, stride.dy) for rank in range(ranks)]
    return {square_at(file, rank): min(across[file], along[rank]) for file in range(files) for rank in range(ranks)}


def _expected_targets(stride: Stride, room: int, vacancy: float, paths: int) -> float:
    """How many squares a stride reaches in so much room, on a board with men strewn at random.

    It shares each with the piece's other `paths` to it.
    """
    total = 0.0
    for distance in range(1, room + 1):
        if not stride.hops:
            clear = vacancy ** len(stride.way(distance))
            total += (1 - (1 - clear) ** paths) / paths if paths > 1 else clear
        elif distance > 1:
            total += min(distance - 1, stride.reach) * (1 - vacancy) * vacancy ** (distance - 2)
    return total


def _powers(variant: Variant, kind: Kind, vacancy: float) -> dict[int, float]:
    """Expected targets by square, where taking counts twice as much as moving, and going forward more than back."""
    paths = Counter((stride.dx, stride.dy) for stride in kind.moves if stride.gates)
    powers = dict.fromkeys(variant.squares, 0.0)
    for stride in kind.moves:
        rooms = _rooms(variant.files, variant.ranks, stride)
        by_room = {
            room: _expected_targets(stride, room, vacancy, paths[stride.dx, stride.dy])
            * (stride.moves + 2 * stride.takes)
            / 3
            * (1 + 0.2 * ((stride.dy > 0) - (stride.dy < 0)))
            for room in set(rooms.values())
        }
        for square in powers:
            powers[square] += by_room[rooms[square]]
    return powers


def _max_mobility(variant: Variant, kind: Kind) -> int:
    """No fewer than the squares to which a piece can ever move at once."""
    rooms = [_rooms(variant.files, variant.ranks, stride) for stride in kind.moves if stride.moves]
    return min(max(sum(each[square] for each in rooms) for square in variant.squares), MAX_MOBILITY)


def _coverage(variant: Variant, kind: Kind) -> float:
    """The share of the board that a piece can ever reach."""
    squares = variant.squares
    seen, pending = set(), {squares[min(len(squares) // 2 + variant.files // 2, len(squares)) - 1]}
    while pending:
        seen.add(square := pending.pop())
        pending |= {variant.offset(square, stride.dx, stride.dy) for stride in kind.moves} - seen - {0}
    return len(seen) / len(squares)


def _synergy(kind: Kind) -> float:
    """A knight's leaps beside a bishop's lines make solid patches of attack, worth more than their sum."""
    diagonals = sum(stride.reach > 1 and abs(stride.dx) == abs(stride.dy) and stride.takes for stride in kind.moves)
    leaps = sum(abs(stride.dx * stride.dy) == 2 and stride.takes for stride in kind.moves)
    return 3.5 * diagonals * leaps


def centre(variant: Variant, square: int) -> tuple[float, float]:
    """How central a square's file and rank are, each from -1 at the edge to nearly 1."""
    file, rank = file_of(square), rank_of(square)
    return (
        4 * min(file, variant.files - 1 - file) / max(1, variant.files - 1) - 1,
        4 * min(rank, variant.ranks - 1 - rank) / max(1, variant.ranks - 1) - 1,
    )


def piece_values(variant: Variant, kind: Kind) -> KindValues:
    powers = [_powers(variant, kind, vacancy) for vacancy in _VACANCY]
    means = [math.fsum(power.values()) / len(power) for power in powers]
    coverage = _coverage(variant, kind)
    bound = min(1.0, 2 * coverage) ** 0.3
    middle, end = (min(_MAX_WORTH, (54 * mean + 1.1 * mean**2) * bound + _synergy(kind)) for mean in means)
    hops = any(stride.hops and stride.takes for stride in kind.moves)
    if hops:  # screens grow scarce
        middle, end = middle * 1.15, end * 0.8

    # Weak pieces belong in the centre from the start; strong ones would only be chased from it.
    centralisation = min(1.0, (330 / max(middle, 1)) ** 2)
    squares = {}
    for square in variant.squares:
        across, along = centre(variant, square)
        gains = [(power[square] - mean) / math.sqrt(max(mean, 1)) for power, mean in zip(powers, means, strict=True)]
        home = -10 * (rank_of(square) == 0)
        squares[square] = (
            (14 * gains[0] + 8 * across + 8 * along + home) * centralisation + 3 * across,
            12 * gains[1] + 3 * (across + along),
        )
    usual = max(1.0, sum(stride.moves for stride in kind.moves) * 0.6, means[0] * 0.7)
    curve = [math.sqrt(count + 1) - math.sqrt(usual + 1) for count in range(_max_mobility(variant, kind) + 1)]
    file_rider = any((s.dx, s.dy) == (0, 1) and s.reach > 1 and s.takes and not s.hops for s in kind.moves)
    diagonal = coverage <= 0.55
    return KindValues(
        material=(middle, end),
        squares=squares,
        mobility=[(gain * (10 + 12 * centralisation), gain * 24) for gain in curve],
        pairs={
            "menace": (7 + middle / 150, 4 + middle / 300),
            "safe_check": (55 + middle / 50, 30 + middle / 50),
            "pawn_threat": (-45, -35) if middle > 2 * _PAWN[0] else (-15, -15),
            "loose": (-20, -15),
            "open_file": ((16, 6) if middle < 700 else (4, 4)) if file_rider else (0, 0),
            "twins": (middle * 0.04, end * 0.07) if diagonal else (0, 0),
        },
        diagonal=diagonal,
    )


def _king(variant: Variant) -> KindValues:
    squares = {}
    for square in variant.squares:
        across, along = centre(variant, square)
        wing = 30 * min(0.6, -across) - 8 * (across == -1)
        squares[square] = (wing - 28 * min(rank_of(square), 5), 22 * across + 26 * along)
    return KindValues((0, 0), squares)


def _pawn(variant: Variant) -> KindValues:
    squares = {}
    for square in variant.squares:
        across, along = centre(variant, square)
        progress = rank_of(square) / max(1, variant.ranks - 1)
        space = max(-0.2, across) * (22 * min(along + 0.5, 1) if progress < 0.5 else 22)
        squares[square] = (8 * across + space + 25 * progress**3, 30 * progress**2 - 5)
    return KindValues(_PAWN, squares, pairs={"loose": (-6, -14)})


def _pawn_lists(variant: Variant) -> dict[str, list[Pair]]:
    goal = min(map(rank_of, variant.promotion_regions[WHITE]), default=variant.ranks - 1)
    # 1 on the rank before promotion, and falling off with each rank further back
    nearness = [0.58 ** max(0, goal - 1 - rank) for rank in range(variant.ranks)]
    return {
        "passed": [(90 * near, 130 * near + 6) for near in nearness],
        "free_path": [(20 * near, 60 * near) for near in nearness],
        "watched_path": [(5 * near, 20 * near) for near in nearness],
        "covered_path": [(15 * near, 25 * near) for near in nearness],
        "escort": [(0, -18 * near) for near in nearness],
        "pursuit": [(0, 24 * near) for near in nearness],
        "supported": [(7 + 30 * near, 5 + 30 * near) for near in nearness],
        "abreast": [(4 + 25 * near, 2 + 25 * near) for near in nearness],
        "shelter": [(16, 0), (8, 0), (-4, 0), (-10, 0), (-22, 0)],
        "storm": [(0, 0), (-24, 0), (-12, 0), (-4, 0), (0, 0)],
    }


def derive(variant: Variant) -> Values:
    kinds = {
        kind.letter: _king(variant) if kind.royal else _pawn(variant) if kind.pawn else piece_values(variant, kind)
        for kind in variant.kinds
    }
    for attacker in (kinds[kind.letter] for kind in variant.kinds if not kind.royal):
        for letter, victim in kinds.items():
            gain = victim.material[0] - attacker.material[0]
            attacker.threats[letter] = (35, 30) if gain > 120 else (12, 16) if gain > -120 else (3, 8)
    return Values(kinds, dict(_PAIRS), _pawn_lists(variant))
