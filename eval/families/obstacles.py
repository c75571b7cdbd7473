"""Obstacles: a race to land on the far rank, in which a side that runs out of moves loses too."""

from tenfold.eval.classical.pawns import pawn_entry
from tenfold.eval.classical.terms import count_material, for_mover, mobility, pawn_moves_left, rank_for, taper
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator, pair
from tenfold.movegen.board.bitboard import advanced, holds, moved, read
from tenfold.movegen.board.position import vacant
from tenfold.movegen.board.squares import BLACK, MAX_SIDE, OPPOSITE, WHITE, rank_of
from tenfold.movegen.board.structs import PAWNS, Position
from tenfold.movegen.generate.attacks import free_run, pawn_attacks, queen_sight
from tenfold.movegen.generate.moves import reach_of
from tenfold.movegen.jit import Bits, inline, join, kernel, lowest, population, without_lowest
from tenfold.movegen.variants.variant import Variant

HOLE = 0  # a vacant square of the home rank: no piece can land on any other
SPARE_MOVE = 1  # of a pawn
LAUNCH_SQUARE = 2  # that a piece can reach, and from which it could then land in a hole
WINS_RACE = 3  # has the passed pawn that arrives first
UNSTOPPABLE = 4  # and the enemy has no piece to put in its way
SPARE_PIECE = 5  # one that has left home, so that its move opens no hole
PAWN_THREAT = 6  # a piece that a pawn attacks
SURE_LAUNCH = 7  # the side that has just moved has a safe launch square, from which no one man can bar the way
SECOND_LAUNCH = 8  # and another
PINNED = 9  # a piece at home, on whose square an enemy would land if it left

_PIECE = 150  # centipawns, besides a share of what its moves are worth
_ENOUGH_LAUNCHES = 6
# A sure launch of the side to move. It is not tuned: training leaves out won positions, and would see only its errors.
_WINNING_LAUNCH = pair(1500, 1500)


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
            SECOND_LAUNCH: (150, 150),
            PINNED: (-40, -40),
        }
    )
    values.smooth = False


@inline
def _lane(pos: Position, colour: int, aside: int, barred: Bits) -> Bits:
    """The vacant squares from which a ride in one direction would end in a hole, and not cross a `barred` square."""
    empty = vacant(pos)
    front = read(pos.rules.home[colour ^ 1]) & empty
    lane = join(0, 0)
    while front:
        front = moved(advanced(front, colour ^ 1), aside) & empty
        lane |= front
        front &= ~barred
    return lane


@inline
def _is_pinned(ev: Evaluator, colour: int, square: int) -> bool:
    """Whether an enemy might land at home if this piece left its square."""
    pos = ev.pos
    if not holds(ev.sides[colour ^ 1].reach, square):
        return False
    home = pos.rules.home[colour]
    return bool(holds(home, square)) or bool(queen_sight(pos, square) & read(home) & vacant(pos))


@kernel
def _launch_terms(ev: Evaluator, colour: int, holes: Bits) -> int:
    pos = ev.pos
    terms = ev.weights.terms
    enemy = colour ^ 1
    none = join(0, 0)
    barred = read(ev.sides[enemy].reach) | advanced(read(pos.groups[enemy + PAWNS]), enemy)
    left, ahead, right = _lane(pos, colour, -1, none), _lane(pos, colour, 0, none), _lane(pos, colour, 1, none)
    sure_ahead = _lane(pos, colour, 0, barred)
    sure_aslant = _lane(pos, colour, -1, barred) | _lane(pos, colour, 1, barred) | left & right
    pieces = read(pos.groups[colour])
    count = 0
    sure = none
    while pieces:
        origin = lowest(pieces)
        pieces = without_lowest(pieces)
        if _is_pinned(ev, colour, origin):
            continue
        piece = pos.board[origin]
        mover = pos.rules.movers[piece]
        targets = reach_of(pos, origin) & vacant(pos)
        leaps = none
        rides = none
        goals = holes
        while goals:  # the enemy's twin of a piece goes the same ways backward
            twin = pos.rules.targets[piece ^ 1][lowest(goals)]
            leaps |= read(twin.leap_moves)
            rides |= read(twin.ride_moves)
            goals = without_lowest(goals)
        straight = ahead & rides if mover.straight else none
        aslant = (left | right) & rides if mover.diagonal else none
        count += population(targets & (leaps | straight | aslant))
        sure |= targets & (leaps | straight & (aslant | sure_ahead) | aslant & sure_aslant)
    sure &= ~pawn_attacks(pos, enemy)
    score = terms[LAUNCH_SQUARE] * min(count, _ENOUGH_LAUNCHES)
    if colour == pos.now.side:
        return score + _WINNING_LAUNCH * bool(sure)
    return score + terms[SURE_LAUNCH] * bool(sure) + terms[SECOND_LAUNCH] * (population(sure) > 1)


@inline
def _piece_terms(ev: Evaluator, colour: int) -> int:
    pos = ev.pos
    terms = ev.weights.terms
    pieces, home = read(pos.groups[colour]), read(pos.rules.home[colour])
    score = terms[PAWN_THREAT] * population(pieces & pawn_attacks(pos, colour ^ 1))
    score += terms[SPARE_PIECE] * population(pieces & ~home)
    score += terms[PINNED] * population(pieces & home & read(ev.sides[colour ^ 1].reach))
    holes = read(pos.rules.home[colour ^ 1]) & vacant(pos)
    return score + _launch_terms(ev, colour, holes) - terms[HOLE] * population(holes) if holes else score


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
    score = pos.now.value + pawn_entry(ev).score + mobility(ev, WHITE) - mobility(ev, BLACK)
    for colour in range(2):
        own = terms[SPARE_MOVE] * pawn_moves_left(pos, colour) + _piece_terms(ev, colour)
        score += -own if colour else own
    white = _runner_distance(ev, WHITE)
    black = _runner_distance(ev, BLACK)
    if min(white, black) < MAX_SIDE:
        winner = WHITE if 2 * white + pos.now.side < 2 * black + (pos.now.side ^ 1) else BLACK
        score += (1 - 2 * winner) * (terms[WINS_RACE] + terms[UNSTOPPABLE] * (pos.size[winner ^ 1] == 0))
    count_material(ev)
    return for_mover(pos, taper(ev, score))
