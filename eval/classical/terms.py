"""Terms that several families share. Each gives a pair, for `colour` if it takes one, and otherwise for White."""

from tenfold.eval.nnue.inference import network_output
from tenfold.eval.state import FULL_PHASE, MAX_SCORE, Evaluator, end_of, middle_of, pair
from tenfold.movegen.board.bitboard import advanced, read, spread, write
from tenfold.movegen.board.position import headcount, men_of, vacant
from tenfold.movegen.board.squares import BLACK, MAX_SIDE, WHITE
from tenfold.movegen.board.structs import PAWNS, Position
from tenfold.movegen.generate.attacks import span
from tenfold.movegen.generate.moves import reach_of
from tenfold.movegen.jit import inline, join, kernel, lowest, population, without_lowest

_PER_SQUARE_CLOSER = 4
FEW_TO_HUNT = 4  # men


@inline
def rank_for(pos: Position, colour: int, square: int) -> int:
    rank = pos.rules.squares[square].rank
    return pos.rules.ranks - 1 - rank if colour else rank


@inline
def distance(pos: Position, first: int, second: int) -> int:
    """In king's moves."""
    return span(pos.rules, second, first).distance


@inline
def centrality(pos: Position, square: int) -> int:
    """The files and ranks between a square and the nearest corner."""
    cell = pos.rules.squares[square]
    return min(cell.file, pos.rules.files - 1 - cell.file) + min(cell.rank, pos.rules.ranks - 1 - cell.rank)


@inline
def side_ahead(pos: Position, score: int) -> int:
    """By White's centipawns, or else by the right to move."""
    return WHITE if score > 0 else BLACK if score < 0 else pos.now.side


@kernel
def count_material(ev: Evaluator) -> None:
    """Count `Evaluator.material`, for a family that does not call `evaluate_pieces`."""
    pos = ev.pos
    for colour in range(2):
        material = 0
        for piece in range(2 + colour, pos.rules.pieces, 2):
            material += pos.count[piece] * ev.weights.pieces[piece].force
        ev.material[colour] = material


@kernel
def mobility(ev: Evaluator, colour: int) -> int:
    """The pieces' mobility alone, for a family in which attacks mean something else. It notes `Attacks.reach`."""
    pos = ev.pos
    empty = vacant(pos)
    men = read(pos.groups[colour])
    reach = join(0, 0)
    score = 0
    while men:
        origin = lowest(men)
        men = without_lowest(men)
        piece = pos.board[origin]
        targets = reach_of(pos, origin)
        score += ev.weights.pieces[piece].mobility[population(targets & empty)]
        reach |= targets
    write(ev.sides[colour].reach, reach)
    return score


@kernel
def pawn_moves_left(pos: Position, colour: int) -> int:
    """How many squares a side's pawns could advance if nothing else moved."""
    empty = vacant(pos)
    front = advanced(read(pos.groups[colour + PAWNS]), colour) & empty
    moves = 0
    while front:
        moves += population(front)
        front = advanced(front, colour) & empty
    return moves


@kernel
def hunt(ev: Evaluator, terms: int) -> int:
    """`taper`, where every enemy must be taken: a lead counts for more as men go, and hunters close in.

    The network is left out of that chase, where its errors would outweigh a step toward the quarry.
    """
    pos = ev.pos
    is_chase = min(headcount(pos, WHITE), headcount(pos, BLACK)) <= ev.weights.chase
    score = _blend(ev, terms) if is_chase else taper(ev, terms)
    strong = side_ahead(pos, score)
    left = headcount(pos, strong ^ 1)
    score += (1 - 2 * strong) * (abs(score) * 4 // (left + 2))
    if left > FEW_TO_HUNT or headcount(pos, strong) <= left or left == 0:
        return score
    reach = men_of(pos, strong ^ 1)
    closeness = 0
    for _ in range(MAX_SIDE - 1):
        reach = spread(reach) & read(pos.rules.playable)
        closeness += population(reach & read(pos.groups[strong]))
    return score + (1 - 2 * strong) * _PER_SQUARE_CLOSER * closeness


@inline
def taper(ev: Evaluator, score: int) -> int:
    """White's pair as centipawns, with the network added."""
    return _blend(ev, score + (network_output(ev) if ev.network.blocks else 0))


@inline
def _blend(ev: Evaluator, score: int) -> int:
    """White's pair and the tempo as centipawns, by the material that is left."""
    weights = ev.weights
    score += weights.tempo * (1 - 2 * ev.pos.now.side)
    phase = (ev.material[WHITE] + ev.material[BLACK] - weights.phase_floor) * weights.phase_scale >> 16
    phase = max(0, min(phase, FULL_PHASE))
    lead = ev.material[WHITE] - ev.material[BLACK]
    rest = score - pair(lead, lead)  # a lead of dozens of queens does not fit in a pair, but what is left does
    blend = lead * FULL_PHASE + middle_of(rest) * phase + middle_of(end_of(rest)) * (FULL_PHASE - phase)
    return blend // FULL_PHASE if blend > 0 else -(-blend // FULL_PHASE)


@inline
def for_mover(pos: Position, score: int) -> int:
    """White's centipawns as those of the side to move."""
    return max(-MAX_SCORE, min(-score if pos.now.side else score, MAX_SCORE))
