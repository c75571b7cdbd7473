"""The kernels: how steps are generated, made and judged."""

from tenfold.movegen.board.bitboard import moved, only, read
from tenfold.movegen.board.position import (
    begin_step,
    headcount,
    men_of,
    pass_turn,
    remove_all,
    set_extra,
    shift,
    vacant,
)
from tenfold.movegen.board.squares import BLACK, OPPOSITE, WHITE
from tenfold.movegen.board.steps import (
    NOISY,
    QUIET_STEPS,
    StepList,
    origin_of,
    piece_of,
    sort_of,
    target_of,
    victim_of,
    with_victims,
)
from tenfold.movegen.board.structs import WALL, Position
from tenfold.movegen.board.verdicts import DRAW, LOSS, ONGOING, PAWNLESS, WIN
from tenfold.movegen.generate.moves import add_plain_moves, arriving_as
from tenfold.movegen.jit import Bits, inline, join, kernel, lowest, population

# `State.extra` counts the enemy steps through which the leader has led; `Rules.setting` is the promoted men that a
# lead needs. A promoted piece is one that `becomes` itself.
STEPS_TO_WIN = 5
NOBODY = 2


@inline
def _holds(pos: Position, cell: int, colour: int, origin: int) -> bool:
    return pos.board[cell] > WALL and pos.board[cell] & 1 == colour and cell != origin


@kernel
def captives(pos: Position, origin: int, target: int) -> Bits:
    """The men that the side to move would take by going from `origin` to `target`."""
    side = pos.now.side
    taken = join(0, 0)
    closer = 0
    for turn in range(8):
        offset = pos.rules.offsets[turn >> 1 | (turn & 1) * OPPOSITE]
        # A run of enemies that ends at one of the mover's men.
        run = join(0, 0)
        cell = target + offset
        while _holds(pos, cell, side ^ 1, origin):
            run |= only(cell)
            cell += offset
        if _holds(pos, cell, side, origin):
            taken |= run
        # The two enemies that close the mover's own run.
        cell = target + offset
        while _holds(pos, cell, side, origin):
            cell += offset
        end = cell if _holds(pos, cell, side ^ 1, origin) else 0
        if turn & 1 and end and closer:
            taken |= only(end) | only(closer)
        closer = end
    return taken


@inline
def _before_runs(ends: Bits, run: Bits, offset: int) -> Bits:
    """The squares from which, going by `offset`, one comes to one of `ends` through nothing but `run`."""
    front = moved(ends, -offset)
    found = front
    while front & run:
        front = moved(front & run, -offset)
        found |= front
    return found


@kernel
def grips(pos: Position, colour: int) -> Bits:
    """The vacant squares on which a new man of `colour` would take. A step takes on no other."""
    own = men_of(pos, colour)
    enemies = men_of(pos, colour ^ 1)
    found = join(0, 0)
    for axis in range(4):
        offset = pos.rules.offsets[axis]
        found |= _before_runs(enemies & moved(own, -offset), enemies, offset)
        found |= _before_runs(enemies & moved(own, offset), enemies, -offset)
        found |= _before_runs(enemies, own, offset) & _before_runs(enemies, own, -offset)
    return found & vacant(pos)


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    if pos.now.over:
        return 0
    side = pos.now.side
    goal = read(pos.rules.home[side ^ 1])
    lively = grips(pos, side) | goal & vacant(pos)
    kept = 0
    for index in range(
        add_plain_moves(pos, out, 0, men_of(pos, side), vacant(pos) if wanted & QUIET_STEPS else lively)
    ):
        step = out.steps[index]
        if lively & only(target_of(step)):
            promoted = pos.rules.movers[piece_of(step)].becomes
            if goal & only(target_of(step)) and promoted != piece_of(step):
                step = arriving_as(step, promoted) | NOISY
            taken = captives(pos, origin_of(step), target_of(step))
            if taken:
                step = with_victims(step, pos.board[lowest(taken)], population(taken))
        out.steps[kept] = step
        kept += wanted & sort_of(step) != 0
    return kept


@kernel
def promoted_men(pos: Position, colour: int) -> int:
    total = 0
    for piece in range(2 + colour, pos.rules.pieces, 2):
        total += pos.count[piece] * (pos.rules.movers[piece].becomes == piece)
    return total


@kernel
def leader(pos: Position) -> int:
    """The side with more men, if it has enough promoted ones; else NOBODY."""
    surplus = headcount(pos, WHITE) - headcount(pos, BLACK)
    ahead = WHITE if surplus > 0 else BLACK
    return ahead if surplus and promoted_men(pos, ahead) >= pos.rules.setting else NOBODY


@kernel
def make(pos: Position, step: int) -> None:
    now = pos.now
    origin = origin_of(step)
    led = leader(pos) if now.extra else NOBODY
    begin_step(pos)
    if victim_of(step) or pos.rules.movers[pos.board[origin]].becomes != pos.board[origin]:
        now.clock = 0
    if victim_of(step):
        remove_all(pos, captives(pos, origin, target_of(step)))
    shift(pos, origin, target_of(step), piece_of(step))
    leads = leader(pos)
    set_extra(pos, (now.extra if leads == led else 0) + (leads == now.side ^ 1))
    now.over = now.extra == STEPS_TO_WIN
    pass_turn(pos)


@kernel
def judge(pos: Position, occasion: int) -> int:
    """However the game ends, the side with more men wins."""
    surplus = headcount(pos, pos.now.side) - headcount(pos, pos.now.side ^ 1)
    return ONGOING if occasion == PAWNLESS else WIN if surplus > 0 else LOSS if surplus < 0 else DRAW
