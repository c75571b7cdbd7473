"""Pawn structure, passed pawns and the king's shelter. Each term gives a pair, for `colour` if it takes one."""

from tenfold.eval.classical.terms import distance, rank_for
from tenfold.eval.state import PAWN_CACHE, Evaluator, PawnEntry
from tenfold.movegen.board.bitboard import holds, only, read, write
from tenfold.movegen.board.squares import BLACK, MAX_SIDE, WHITE, forward
from tenfold.movegen.board.structs import EMPTY, PAWNS
from tenfold.movegen.jit import inline, join, kernel, lowest, trailing_zeros, without_lowest


@kernel
def _pawn_structure(ev: Evaluator, entry: PawnEntry, colour: int) -> int:
    pos = ev.pos
    weights = ev.weights
    own = entry.files[colour]
    enemy = entry.files[colour ^ 1]
    score = 0
    passers = join(0, 0)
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
        score += weights.supported[rank] * (neighbours & behind != 0) + weights.abreast[rank] * (neighbours & bit != 0)
        if neighbours & ~ahead == 0:
            score += weights.backward if neighbours else weights.isolated
            score += weights.exposed * (enemy[file] & ahead == 0)
        if own[file] & ahead:
            score += weights.doubled
        elif (enemy[file - 1] | enemy[file] | enemy[file + 1]) & ahead == 0:
            score += weights.passed[rank]
            if rank < pos.rules.ranks - 1:  # on the last rank it has no path to be judged
                passers |= only(square)
    write(entry.passers[colour], passers)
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


@inline
def forget_pawns(ev: Evaluator) -> None:
    """Have the present pawns judged afresh, since a weight has changed."""
    ev.pawns[ev.pos.now.pawn_key & PAWN_CACHE - 1].key = 0


@kernel
def passers(ev: Evaluator, entry: PawnEntry, colour: int) -> int:
    """What a passed pawn gains from the men about it. It needs `pieces.evaluate_pieces` of both sides."""
    pos = ev.pos
    weights = ev.weights
    score = 0
    pawns = read(entry.passers[colour])
    while pawns:
        square = lowest(pawns)
        pawns = without_lowest(pawns)
        rank = rank_for(pos, colour, square)
        ahead = square + forward(colour)
        if ev.kings[colour]:
            score += weights.escort[rank] * distance(pos, ev.kings[colour], ahead)
        if ev.kings[colour ^ 1]:
            score += weights.pursuit[rank] * distance(pos, ev.kings[colour ^ 1], ahead)
        if pos.board[ahead] == EMPTY:
            score += (
                weights.watched_path[rank] if holds(ev.sides[colour ^ 1].covered, ahead) else weights.free_path[rank]
            )
            score += weights.covered_path[rank] * holds(ev.sides[colour].covered, ahead)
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
    if not king:
        return 0
    cell = ev.pos.rules.squares[king]
    first = max(1, min(cell.file, ev.pos.rules.files - 2))
    score = 0
    for file in range(first, first + 3):
        score += ev.weights.shelter[_ranks_ahead(entry.files[colour][file], cell.rank, colour)]
        score += ev.weights.storm[_ranks_ahead(entry.files[colour ^ 1][file], cell.rank, colour)]
    return score
