"""The evaluation of games that are won by checkmate."""

from tenfold.eval.classical.pawns import passers, pawn_entry, shelter
from tenfold.eval.classical.pieces import evaluate_pieces, pressure
from tenfold.eval.classical.terms import centrality, count_material, distance, for_mover, rank_for, side_ahead, taper
from tenfold.eval.state import Evaluator
from tenfold.movegen.board.bitboard import only, read
from tenfold.movegen.board.position import royals
from tenfold.movegen.board.squares import BLACK, NOWHERE, WHITE, shade_of
from tenfold.movegen.board.structs import PAWNS, Position
from tenfold.movegen.jit import inline, join, kernel, lowest, without_lowest

# Centipawns for driving a bare king.
_WON_ENDING = 300
_PER_SQUARE_TO_CORNER = 24
_PER_SQUARE_BETWEEN_KINGS = 16
_PER_SQUARE_TO_RIGHT_CORNER = 300
_PER_SQUARE_FROM_PREY = 25


@kernel
def _mop_up(ev: Evaluator, strong: int) -> int:
    """A bonus for herding the enemy king into a corner: with a bishop and a knight, one of the bishop's colour."""
    pos = ev.pos
    rules = pos.rules
    king = ev.kings[strong ^ 1]
    bonus = _WON_ENDING + _PER_SQUARE_BETWEEN_KINGS * (rules.files - distance(pos, king, ev.kings[strong]))
    bound = 0
    square_colour = 0
    away = 0  # of the king and the knight, which have to come near
    pieces = read(pos.groups[strong])
    while pieces:
        square = lowest(pieces)
        pieces = without_lowest(pieces)
        if ev.weights.pieces[pos.board[square]].diagonal:
            bound += 1
            square_colour = shade_of(square)
        else:
            away += distance(pos, king, square)
    if pos.size[strong] != 3 or bound != 1 or ev.material[strong] > 2 * ev.weights.mating_worth:
        return bonus + _PER_SQUARE_TO_CORNER * (rules.files - centrality(pos, king))
    cell = rules.squares[king]
    nearest = rules.files + rules.ranks
    for corner in range(4):
        file = (rules.files - 1) * (corner & 1)
        rank = (rules.ranks - 1) * (corner >> 1)
        if file + rank & 1 == square_colour:
            nearest = min(nearest, abs(cell.file - file) + abs(cell.rank - rank))
    return bonus + _PER_SQUARE_TO_RIGHT_CORNER * (rules.files - nearest) - _PER_SQUARE_FROM_PREY * away


@kernel
def _is_harmless(ev: Evaluator, colour: int) -> bool:
    """Whether a side's pieces cannot force mate: one that never can, two like leapers, or any bound to one colour."""
    pos = ev.pos
    pieces = read(pos.groups[colour]) & ~only(ev.kings[colour])
    kinds = 0
    shades = 0
    while pieces:
        piece = pos.board[lowest(pieces)]
        kinds |= 1 << piece
        shades |= 1 << shade_of(lowest(pieces)) if ev.weights.pieces[piece].diagonal else 3
        pieces = without_lowest(pieces)
    if kinds & ~ev.weights.harmless:
        return False
    is_pair = pos.size[colour] == 3 and kinds & kinds - 1 == 0 and kinds & ev.weights.harmless_pairs != 0
    return pos.size[colour] == 2 or is_pair or shades != 3


@inline
def _is_mop_up(ev: Evaluator, strong: int) -> bool:
    weak = strong ^ 1
    lead = ev.material[strong] - ev.material[weak]
    return ev.pos.size[weak + PAWNS] == 0 and ev.pos.size[weak] <= 3 and lead >= ev.weights.mating_worth


@kernel
def adjust_ending(ev: Evaluator, score: int) -> int:
    """Correct White's centipawns where the side ahead cannot mate, or has only a bare king left to mate."""
    pos = ev.pos
    richer = side_ahead(pos, ev.material[WHITE] - ev.material[BLACK])
    # A mop-up goes by material alone. A network learns to offset its bonus, and so may turn the sign of `score`.
    strong = richer if _is_mop_up(ev, richer) else side_ahead(pos, score)
    weak = strong ^ 1
    lead = ev.material[strong] - ev.material[weak]
    if pos.size[strong + PAWNS] == 0 and ev.weights.harmless and _is_harmless(ev, strong):
        return int(score / 32)
    if pos.size[strong + PAWNS] == 0 and lead < ev.weights.mating_worth:
        return int(score / (16 if ev.material[strong] < ev.weights.mating_worth or ev.material[weak] == 0 else 3))
    if _is_mop_up(ev, strong):
        if pos.size[weak] == 1 and pos.size[strong + PAWNS] == 0:  # self-play seldom plays this out, so tuning misleads
            score = (1 - 2 * strong) * 2 * lead
        return score + (1 - 2 * strong) * _mop_up(ev, strong)
    return score


@inline
def placing_terms(ev: Evaluator) -> int:
    """White's pair for the terms that each side has by itself. It fills in their Attacks."""
    pos = ev.pos
    ev.kings[WHITE] = pos.now.king[WHITE]
    ev.kings[BLACK] = pos.now.king[BLACK]
    if ev.network.alone:
        count_material(ev)
        return pos.now.value
    entry = pawn_entry(ev)
    score = pos.now.value + entry.score
    for colour in range(2):
        own = evaluate_pieces(ev, entry, colour, read(ev.weights.zones[colour ^ 1][ev.kings[colour ^ 1]]))
        score += -own if colour else own
    return score


@inline
def contest_terms(ev: Evaluator) -> int:
    """And for those that need the Attacks of both."""
    if ev.network.alone:
        return 0
    entry = pawn_entry(ev)
    score = 0
    for colour in range(2):
        own = pressure(ev, colour) + shelter(ev, entry, colour, ev.kings[colour]) + passers(ev, entry, colour)
        score += -own if colour else own
    return score


@kernel
def classical_terms(ev: Evaluator) -> int:
    """White's pair, for a game with one king a side."""
    return placing_terms(ev) + contest_terms(ev)


@inline
def _hindmost_royal(pos: Position, colour: int) -> int:
    """Of two on one rank, that nearer the a-file. NOWHERE if there is none."""
    hindmost = NOWHERE
    kings = royals(pos, colour)
    while kings:
        if not hindmost or rank_for(pos, colour, lowest(kings)) < rank_for(pos, colour, hindmost):
            hindmost = lowest(kings)
        kings = without_lowest(kings)
    return hindmost


@kernel
def royal_terms(ev: Evaluator) -> int:
    """The same for any number of royal pieces, each of which needs shelter and can be attacked."""
    pos = ev.pos
    for colour in range(2):
        ev.kings[colour] = _hindmost_royal(pos, colour)
    if ev.network.alone:
        count_material(ev)
        return pos.now.value
    entry = pawn_entry(ev)
    score = pos.now.value + entry.score
    for colour in range(2):
        kings = royals(pos, colour ^ 1)
        zone = join(0, 0)
        own = 0
        while kings:
            zone |= read(ev.weights.zones[colour ^ 1][lowest(kings)])
            own -= shelter(ev, entry, colour ^ 1, lowest(kings))
            kings = without_lowest(kings)
        own += evaluate_pieces(ev, entry, colour, zone)
        score += -own if colour else own
    for colour in range(2):
        own = pressure(ev, colour) + passers(ev, entry, colour)
        score += -own if colour else own
    return score


@inline
def final_score(ev: Evaluator, score: int) -> int:
    """White's pair as centipawns for the side to move."""
    pos = ev.pos
    score = taper(ev, score)
    if pos.size[WHITE + PAWNS] == 0 or pos.size[BLACK + PAWNS] == 0:
        score = adjust_ending(ev, score)
    return for_mover(pos, score)


@kernel
def evaluate(ev: Evaluator) -> int:
    return final_score(ev, classical_terms(ev))
