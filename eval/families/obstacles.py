"""Obstacles: a race to land on the far rank, in which a side that runs out of moves loses too."""

from tenfold.eval.classical.pawns import pawn_entry
from tenfold.eval.classical.terms import count_material, for_mover, pawn_moves_left, rank_for, taper
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator
from tenfold.movegen.board.bitboard import holds, read
from tenfold.movegen.board.position import vacant
from tenfold.movegen.board.squares import BLACK, MAX_SIDE, OPPOSITE, WHITE, rank_of
from tenfold.movegen.generate.attacks import free_run, pawn_attacks, sight
from tenfold.movegen.generate.moves import move_targets
from tenfold.movegen.jit import Bits, join, kernel, lowest, population, without_lowest
from tenfold.movegen.variants.variant import Variant

HOLE = 0  # a vacant square of the home rank: no piece can land on any other
SPARE_MOVE = 1  # of a pawn
LAUNCH_SQUARE = 2  # that a piece can reach, and from which it could then land in a hole
WINS_RACE = 3  # has the passed pawn that arrives first
UNSTOPPABLE = 4  # and the enemy has no piece to put in its way
SPARE_PIECE = 5  # one that has left home, so that its move opens no hole, and can move without being taken
PAWN_THREAT = 6  # a piece that a pawn attacks
SURE_LAUNCH = 7  # the side that has just moved has a safe launch square, from which no one man can bar the way

_PIECE = 150  # centipawns, besides a share of what its moves are worth
_ENOUGH_LAUNCHES = 6


def adjust(variant: Variant, values: Values) -> None:
    for kind in variant.kinds:
        own = values.kinds[kind.letter]
        if kind.pawn:
            own.material = (170, 170)
            own.squares = {square: (rank_of(square) ** 2 / 2,) * 2 for square in variant.squares}
        else:
            own.material = (_PIECE + 0.15 * own.material[0],) * 2
            own.squares = dict.fromkeys(variant.squares, (0, 0))
    values.set_terms(
        {
            HOLE: (-60, -60),
            SPARE_MOVE: (2, 2),
            LAUNCH_SQUARE: (45, 45),
            WINS_RACE: (250, 250),
            UNSTOPPABLE: (600, 600),
            SPARE_PIECE: (40, 40),
            PAWN_THREAT: (-80, -80),
            SURE_LAUNCH: (180, 180),
        }
    )
    values.smooth = False


@kernel
def _piece_terms(ev: Evaluator, colour: int, holes: Bits) -> int:
    pos = ev.pos
    terms = ev.weights.terms
    empty = vacant(pos)
    unsafe = pawn_attacks(pos, colour ^ 1)
    pieces = read(pos.groups[colour])
    score = terms[PAWN_THREAT] * population(pieces & unsafe)
    launch_count = 0
    sure_launches = join(0, 0)
    while pieces:
        origin = lowest(pieces)
        pieces = without_lowest(pieces)
        piece = pos.board[origin]
        mover = pos.rules.movers[piece]
        targets = move_targets(pos, origin, sight(pos, origin, mover)) & empty
        launches = join(0, 0)
        goals = holes
        while goals:  # the enemy's twin of a piece goes the same ways backward
            back = pos.rules.targets[piece ^ 1][lowest(goals)]
            rides = sight(pos, lowest(goals), mover) & read(back.ride_moves)
            sure_launches |= targets & (read(back.leap_moves) | rides & launches)
            launches |= rides | read(back.leap_moves)
            goals = without_lowest(goals)
        launch_count += population(launches & targets)
        score += terms[SPARE_PIECE] * bool(targets & ~unsafe) * (not holds(pos.rules.home[colour], origin))
    score += terms[SURE_LAUNCH] * bool(sure_launches & ~unsafe) * (colour != pos.now.side)
    return score + terms[LAUNCH_SQUARE] * min(launch_count, _ENOUGH_LAUNCHES)


@kernel
def _runner_distance(ev: Evaluator, colour: int) -> int:
    """The moves that the foremost passed pawn needs, if nothing stands in its way."""
    pos = ev.pos
    passers = read(pawn_entry(ev).passers[colour])
    least = 2 * MAX_SIDE
    while passers:
        square = lowest(passers)
        passers = without_lowest(passers)
        needed = pos.rules.ranks - 1 - rank_for(pos, colour, square)
        if free_run(pos, square, colour * OPPOSITE) >= needed - 1:
            least = min(least, needed)
    return least


@kernel
def evaluate(ev: Evaluator) -> int:
    pos = ev.pos
    terms = ev.weights.terms
    score = pos.now.value + pawn_entry(ev).score
    for colour in range(2):
        holes = read(pos.rules.home[colour ^ 1]) & vacant(pos)
        own = terms[SPARE_MOVE] * pawn_moves_left(pos, colour) - terms[HOLE] * population(holes)
        own += _piece_terms(ev, colour, holes)
        score += -own if colour else own
    white = _runner_distance(ev, WHITE)
    black = _runner_distance(ev, BLACK)
    if min(white, black) < MAX_SIDE:
        winner = WHITE if 2 * white + pos.now.side < 2 * black + (pos.now.side ^ 1) else BLACK
        score += (1 - 2 * winner) * (terms[WINS_RACE] + terms[UNSTOPPABLE] * (pos.size[winner ^ 1] == 0))
    count_material(ev)
    return for_mover(pos, taper(ev, score))
