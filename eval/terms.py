"""Terms that several families share. Each gives a pair, for `colour` if it takes one, and otherwise for White."""

from tenfold.eval.records import (
    FULL_PHASE,
    MAX_PASSERS,
    MAX_SCORE,
    PAWN_CACHE,
    Evaluator,
    PawnEntry,
    end_of,
    middle_of,
    pair,
)
from tenfold.movegen.attacks import pawn_attacks, sight
from tenfold.movegen.jit import Bits, inline, kernel, lowest, population, trailing_zeros, without_lowest
from tenfold.movegen.moves import move_targets, take_targets
from tenfold.movegen.position import headcount, men_of, vacant
from tenfold.movegen.records import EMPTY, PAWNS, Position
from tenfold.movegen.sets import advanced, only, read, spread
from tenfold.movegen.squares import BLACK, MAX_SIDE, NOWHERE, WHITE, forward

_MAX_DANGER = 900  # centipawns
_PER_STEP_CLOSER = 4
_FEW_TO_HUNT = 4  # men


@inline
def rank_for(pos: Position, colour: int, square: int) -> int:
    rank = pos.rules.squares[square].rank
    return pos.rules.ranks - 1 - rank if colour else rank


@inline
def distance(pos: Position, first: int, second: int) -> int:
    """In king's steps."""
    one = pos.rules.squares[first]
    other = pos.rules.squares[second]
    return max(abs(one.file - other.file), abs(one.rank - other.rank))


@inline
def centrality(pos: Position, square: int) -> int:
    """The files and ranks between a square and the nearest corner."""
    cell = pos.rules.squares[square]
    return min(cell.file, pos.rules.files - 1 - cell.file) + min(cell.rank, pos.rules.ranks - 1 - cell.rank)


@kernel
def _pawn_structure(ev: Evaluator, entry: PawnEntry, colour: int) -> int:
    pos = ev.pos
    weights = ev.weights
    own = entry.files[colour]
    enemy = entry.files[colour ^ 1]
    score = 0
    passers = 0
    pawns = read(pos.groups[colour + PAWNS])
    while pawns:
        square = lowest(pawns)
        pawns = without_lowest(pawns)
        file = pos.rules.squares[square].file + 1
        bit = 1 << pos.rules.squares[square].rank
        ahead = bit - 1 if colour else -2 * bit
        behind = bit << 1 if colour else bit >> 1
        rank = rank_for(pos, colour, square)
        neighbours = own[file - 1] | own[file + 1]
        if neighbours == 0:
            score += weights.isolated
        elif neighbours & (bit | behind):
            score += weights.connected[rank]
        if own[file] & ahead:
            score += weights.doubled
        elif (enemy[file - 1] | enemy[file] | enemy[file + 1]) & ahead == 0:
            score += weights.passed[rank]
            if passers < MAX_PASSERS:
                entry.passers[colour][passers] = square
                passers += 1
    entry.passers[colour][passers] = NOWHERE
    return score


@kernel
def _fill_pawn_entry(ev: Evaluator, entry: PawnEntry) -> None:
    pos = ev.pos
    for colour in range(2):
        for file in range(MAX_SIDE + 2):
            entry.files[colour][file] = 0
        pawns = read(pos.groups[colour + PAWNS])
        while pawns:
            cell = pos.rules.squares[lowest(pawns)]
            pawns = without_lowest(pawns)
            entry.files[colour][cell.file + 1] |= 1 << cell.rank
    for colour in range(2):
        for file in range(1, MAX_SIDE + 1):
            entry.openness[colour][file] = 0 if entry.files[colour][file] else 1 if entry.files[colour ^ 1][file] else 2
    entry.score = _pawn_structure(ev, entry, WHITE) - _pawn_structure(ev, entry, BLACK)
    entry.key = pos.now.pawn_key + 1  # so that a blank entry does not pass for a board without pawns


@inline
def pawn_entry(ev: Evaluator) -> PawnEntry:
    entry = ev.pawns[ev.pos.now.pawn_key & PAWN_CACHE - 1]
    if entry.key != ev.pos.now.pawn_key + 1:
        _fill_pawn_entry(ev, entry)
    return entry


@kernel
def passers(ev: Evaluator, entry: PawnEntry, colour: int) -> int:
    """What a passed pawn gains from the men about it."""
    pos = ev.pos
    score = 0
    index = 0
    while entry.passers[colour][index]:
        square = entry.passers[colour][index]
        index += 1
        rank = rank_for(pos, colour, square)
        ahead = square + forward(colour)
        if pos.board[ahead] == EMPTY:
            score += ev.weights.free_path[rank]
            lead = distance(pos, ev.kings[colour ^ 1], ahead) - distance(pos, ev.kings[colour], ahead)
            score += ev.weights.escort[rank] * lead
    return score


@inline
def _ranks_ahead(ranks: int, rank: int, colour: int) -> int:
    """From `rank` to the next set bit of `ranks` on the enemy's side of it, less one: 0 to 3, or 4 for none so near."""
    if colour == WHITE:
        return trailing_zeros(ranks >> rank + 1 | 16)
    near = ranks << 4 >> rank & 15
    return (near < 8) + (near < 4) + (near < 2) + (near < 1)


@kernel
def shelter(ev: Evaluator, entry: PawnEntry, colour: int, king: int) -> int:
    """The pawns of both sides on the three files before a king."""
    cell = ev.pos.rules.squares[king]
    first = max(1, min(cell.file, ev.pos.rules.files - 2))
    score = 0
    for file in range(first, first + 3):
        score += ev.weights.shelter[_ranks_ahead(entry.files[colour][file], cell.rank, colour)]
        score += ev.weights.storm[_ranks_ahead(entry.files[colour ^ 1][file], cell.rank, colour)]
    return score


@kernel
def officers(ev: Evaluator, entry: PawnEntry, colour: int, zone: Bits) -> int:
    """Mobility, threats, open files and the attack on the enemy's `zone`. It also counts `Evaluator.material`."""
    pos = ev.pos
    rules = pos.rules
    guarded = pawn_attacks(pos, colour ^ 1)
    safe = vacant(pos) & ~guarded
    prey = read(pos.groups[colour ^ 1])
    score = 0
    material = 0
    menace = 0
    attackers = 0
    men = read(pos.groups[colour]) & ~only(ev.kings[colour])
    while men:
        origin = lowest(men)
        men = without_lowest(men)
        piece = pos.board[origin]
        own = ev.weights.pieces[piece]
        seen = sight(pos, origin, rules.movers[piece])
        attacked = take_targets(pos, origin, seen)
        reached = move_targets(pos, origin, seen) if rules.movers[piece].divergent else attacked
        score += own.mobility[population(reached & safe)]
        file = rules.squares[origin].file + 1
        score += own.open_file * entry.openness[colour][file] + own.twins * (pos.count[piece] == 2)
        material += own.force
        if attacked & zone:
            menace += own.menace * (population(attacked & zone) + 1)
            attackers += 1
        attacked &= prey
        while attacked:
            score += own.threats[pos.board[lowest(attacked)]]
            attacked = without_lowest(attacked)
    guarded &= read(pos.groups[colour])
    while guarded:
        score += ev.weights.pieces[pos.board[lowest(guarded)]].pawn_threat
        guarded = without_lowest(guarded)
    ev.material[colour] = material
    danger = min(menace * menace * min(attackers, 4) >> 9, _MAX_DANGER)
    return score + pair(danger + (menace >> 1), menace >> 2)


@kernel
def count_material(ev: Evaluator) -> None:
    """Count `Evaluator.material`, for a family that does not call `officers`."""
    pos = ev.pos
    for colour in range(2):
        material = 0
        for piece in range(2 + colour, pos.rules.pieces, 2):
            material += pos.count[piece] * ev.weights.pieces[piece].force
        ev.material[colour] = material


@kernel
def mobility(ev: Evaluator, colour: int) -> int:
    """The officers' mobility alone, for a family in which attacks mean something else."""
    pos = ev.pos
    empty = vacant(pos)
    men = read(pos.groups[colour])
    score = 0
    while men:
        origin = lowest(men)
        men = without_lowest(men)
        piece = pos.board[origin]
        targets = move_targets(pos, origin, sight(pos, origin, pos.rules.movers[piece])) & empty
        score += ev.weights.pieces[piece].mobility[population(targets)]
    return score


@kernel
def pawn_steps_left(pos: Position, colour: int) -> int:
    """How many single steps a side's pawns could make if nothing else moved."""
    empty = vacant(pos)
    front = advanced(read(pos.groups[colour + PAWNS]), colour) & empty
    steps = 0
    while front:
        steps += population(front)
        front = advanced(front, colour) & empty
    return steps


@kernel
def hunt(ev: Evaluator, score: int) -> int:
    """White's centipawns where every enemy must be taken: a lead counts for more as men go, and hunters close in."""
    pos = ev.pos
    strong = WHITE if score > 0 else BLACK
    left = headcount(pos, strong ^ 1)
    score += (1 - 2 * strong) * (abs(score) * 4 // (left + 2))
    if left > _FEW_TO_HUNT or headcount(pos, strong) <= left or left == 0:
        return score
    reach = men_of(pos, strong ^ 1)
    closeness = 0
    for _ in range(MAX_SIDE - 1):
        reach = spread(reach) & read(pos.rules.playable)
        closeness += population(reach & read(pos.groups[strong]))
    return score + (1 - 2 * strong) * _PER_STEP_CLOSER * closeness


@inline
def taper(ev: Evaluator, score: int) -> int:
    """White's pair as centipawns, blended by the material that is left, with the right to move added."""
    weights = ev.weights
    score += weights.tempo * (1 - 2 * ev.pos.now.side)
    phase = (ev.material[WHITE] + ev.material[BLACK] - weights.phase_floor) * weights.phase_scale >> 16
    phase = max(0, min(phase, FULL_PHASE))
    blend = middle_of(score) * phase + end_of(score) * (FULL_PHASE - phase)
    return blend // FULL_PHASE if blend > 0 else -(-blend // FULL_PHASE)


@inline
def for_mover(pos: Position, score: int) -> int:
    """White's centipawns as those of the side to move."""
    return max(-MAX_SCORE, min(-score if pos.now.side else score, MAX_SCORE))
