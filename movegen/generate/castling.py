"""Castling, from the squares that the position holds for each right."""

from tenfold.movegen.board.bitboard import read
from tenfold.movegen.board.position import flip, put, remove, shift, vacant
from tenfold.movegen.board.squares import NOWHERE
from tenfold.movegen.board.steps import CASTLE, DOUBTFUL, StepList, origin_of, pack, target_of
from tenfold.movegen.board.structs import EMPTY, Castling, Position
from tenfold.movegen.generate.attacks import attacker
from tenfold.movegen.generate.check import exposes_king
from tenfold.movegen.jit import inline, kernel


@kernel
def add_castling(pos: Position, out: StepList, n: int) -> int:
    side = pos.now.side
    for right in range(2 * side, 2 * side + 2):
        if pos.now.castling >> right & 1:
            way = pos.castlings[right]
            if not read(way.path) & ~vacant(pos):
                out.steps[n] = pack(way.king_from, way.written_to, pos.board[way.king_from], EMPTY) | CASTLE | DOUBTFUL
                n += 1
    return n


@inline
def castling_of(pos: Position, step: int) -> Castling:
    return pos.castlings[2 * pos.now.side + (target_of(step) < origin_of(step))]


@kernel
def _relocate(pos: Position, king_from: int, rook_from: int, king_to: int, rook_to: int) -> None:
    """`flip` two men to squares that are vacant, or that the other leaves."""
    king = pos.board[king_from]
    rook = pos.board[rook_from]
    flip(pos, king_from, EMPTY)
    flip(pos, rook_from, EMPTY)
    flip(pos, king_to, king)
    flip(pos, rook_to, rook)


@kernel
def may_castle(pos: Position, way: Castling) -> bool:
    toward = 1 if way.king_to > way.king_from else -1
    for crossed in range(way.king_from + toward, way.king_to, toward):
        if exposes_king(pos, way.king_from, crossed, crossed):
            return False
    _relocate(pos, way.king_from, way.rook_from, way.king_to, way.rook_to)
    exposed = attacker(pos, way.king_to, pos.now.side ^ 1)
    _relocate(pos, way.king_to, way.rook_to, way.king_from, way.rook_from)
    return exposed == NOWHERE


@inline
def forfeit_castling(pos: Position, origin: int, target: int) -> None:
    now = pos.now
    rules = pos.rules
    lost = now.castling & (pos.forfeits[origin] | pos.forfeits[target])
    if lost:
        now.key ^= rules.castling_keys[now.castling] ^ rules.castling_keys[now.castling ^ lost]
        now.castling ^= lost
        for right in range(4):
            now.key ^= pos.castlings[right].key if lost >> right & 1 else 0


@kernel
def castle(pos: Position, way: Castling) -> None:
    """Either man may land where the other stood, or stay put."""
    rook = pos.board[way.rook_from]
    remove(pos, way.rook_from)
    shift(pos, way.king_from, way.king_to, pos.board[way.king_from])
    put(pos, way.rook_to, rook)
