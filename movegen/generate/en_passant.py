"""En passant, after a pawn's advance of two squares or three."""

from tenfold.movegen.board.bitboard import holds
from tenfold.movegen.board.position import allowed
from tenfold.movegen.board.squares import NOWHERE, forward
from tenfold.movegen.board.steps import DOUBTFUL, EN_PASSANT, LONG, MANNER, NOISY, StepList, origin_of, pack, target_of
from tenfold.movegen.board.structs import PAWNS, Position
from tenfold.movegen.jit import inline, kernel


@kernel
def add_en_passant(pos: Position, out: StepList, n: int) -> int:
    now = pos.now
    offset = forward(now.side)
    for behind in range(2):
        if now.passed >> behind & 1:
            target = now.runner + (behind + 1) * offset
            for origin in range(target - offset - 1, target - offset + 2, 2):
                pawn = pos.board[origin]
                if pos.rules.movers[pawn].group == now.side + PAWNS:
                    out.steps[n] = pack(origin, target, pawn, pos.board[now.runner]) | EN_PASSANT | NOISY | DOUBTFUL
                    n += 1
    return n


@kernel
def offer_en_passant(pos: Position, runner: int, passed: int) -> None:
    """Note the passed squares that a pawn of the side to move attacks. Only a legal capture changes the key."""
    now = pos.now
    now.runner = runner
    now.passed = 0
    for behind in range(2):
        if passed >> behind & 1:
            now.passed |= holds(pos.rules.passable[now.side], runner + (behind + 1) * forward(now.side)) << behind
    captures = add_en_passant(pos, pos.scratch, 0)
    attacked = 0
    legal = 0
    for index in range(captures):
        step = pos.scratch.steps[index]
        bit = 1 if target_of(step) == runner + forward(now.side) else 2
        attacked |= bit
        if not legal & bit and allowed(pos, step):
            legal |= bit
            now.passed_key ^= pos.rules.passed_keys[target_of(step)] ^ pos.rules.passed_keys[runner] >> bit
    now.passed = attacked
    now.runner = runner if attacked else NOWHERE
    now.key ^= now.passed_key


@inline
def note_long_step(pos: Position, step: int) -> None:
    """After the turn has passed, open a pawn's long step to en passant."""
    if step & MANNER == LONG and pos.rules.en_passant:
        target = target_of(step)
        offer_en_passant(pos, target, 1 if origin_of(step) == target + 2 * forward(pos.now.side) else 3)
