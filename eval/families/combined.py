"""Combined rules: men in hand, races for a goal or for promotion, men that must not die out, and counted checks."""

from collections.abc import Collection

from tenfold.eval.classical.checkmate import contest_terms, final_score, placing_terms
from tenfold.eval.classical.pieces import add_drop_checks
from tenfold.eval.classical.terms import for_mover, taper
from tenfold.eval.classical.values import Values
from tenfold.eval.state import Evaluator
from tenfold.movegen.board.bitboard import read
from tenfold.movegen.board.position import in_hand, vacant
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.families.combined.drops import Drops
from tenfold.movegen.families.combined.flag import Flag
from tenfold.movegen.families.combined.kernels.extinction import survivors
from tenfold.movegen.families.combined.pawns import Pawns
from tenfold.movegen.families.combined.promotion import Promotion
from tenfold.movegen.jit import inline, kernel, population
from tenfold.movegen.variants.variant import Kind, Variant

OPEN_KING = 0  # for each vacant square by the enemy king, times each 256 centipawns in hand
SCARCITY = 1  # of each kind that can die out: this is shared among the men that the side can spare
CHECKS_LEFT = 2  # and the next two: for a side with one check to give, two, or three
_MOST_IN_HAND = 6 << 8
_PARTS = 12


def _distances(variant: Variant, kind: Kind, goal: Collection[int]) -> dict[int, int]:
    """The moves that one of White's needs to reach a goal, on an empty board, from each square whence it can."""
    leaps = {(way.dx * count, way.dy * count) for way in kind.moves for count in range(1, way.furthest + 1)}
    found, layer, moves = dict[int, int](), set(goal), 0
    while layer:
        found |= dict.fromkeys(layer, moves)
        layer, moves = (
            {variant.offset(at, -dx, -dy) for at in layer for dx, dy in leaps} - {0} - found.keys(),
            moves + 1,
        )
    return found


def _draw_toward(variant: Variant, values: Values, kind: Kind, goal: Collection[int], prize: float) -> None:
    squares = values.kinds[kind.letter].squares
    for square, moves in _distances(variant, kind, goal).items():
        gain = prize * 0.55 ** max(moves, 1)
        squares[square] = (squares[square][0] + gain / 2, squares[square][1] + gain)


def _value_hands(variant: Variant, values: Values, recycles: bool) -> None:
    """Where a capture both takes a man and gains one, each counts for less, and a great piece for much less."""
    for kind in (kind for kind in variant.kinds if not kind.royal):
        own = values.kinds[kind.letter]
        if recycles:
            worth = 900 * own.material[0] / (1200 + own.material[0])
            own.material = (worth, worth)
        if not kind.promoted_to:
            own.pairs["in_hand"] = (own.material[0] * 1.1 + 15, own.material[1] * 1.1 + 15)
            own.pairs["drop_check"] = (40, 40) if kind.pawn else (90, 90)
    values.smooth = False


def _value_races(variant: Variant, values: Values) -> None:
    """The tables are White's, so a goal that only Black has is not seen."""
    flag, pawns, promotion = variant.rule(Flag), variant.rule(Pawns), variant.rule(Promotion)
    for kind in variant.kinds:
        if flag and kind.type in flag.letters[WHITE] | flag.letters[BLACK]:
            black = [variant.facing(BLACK, square) for square in flag.regions[BLACK]]
            is_lone = kind.royal and flag.count == 1
            _draw_toward(variant, values, kind, flag.regions[WHITE] or black, 700 if is_lone else 200)
        if pawns and kind.type in pawns.promoters[WHITE] | pawns.promoters[BLACK]:
            _draw_toward(variant, values, kind, variant.promotion_regions[WHITE], 300)
        if promotion and variant.piece(f"+{kind.type}") and not kind.pawn:
            gain = values.kinds[f"+{kind.type}"].material[1] - values.kinds[kind.letter].material[1]
            _draw_toward(variant, values, kind, variant.promotion_regions[WHITE], gain / 3)


def adjust(variant: Variant, values: Values) -> None:
    values.set_terms(
        {OPEN_KING: (-5, -5), SCARCITY: (-20, -25)} | dict(enumerate([(450, 400), (180, 150), (60, 50)], CHECKS_LEFT))
    )
    if drops := variant.rule(Drops):
        _value_hands(variant, values, drops.captures)
    if any(rule.inverts for rule in variant.rules):
        for own in values.kinds.values():
            own.material, own.squares = (-40, -60), dict.fromkeys(own.squares, (0, 0))
        values.smooth = False
    _value_races(variant, values)


@inline
def _hand(ev: Evaluator, colour: int) -> int:
    """It also adds to `Evaluator.material`, since men in hand keep a game from being an ending."""
    pos = ev.pos
    score = 0
    force = 0
    for piece in range(2 + colour, pos.rules.pieces, 2):
        score += in_hand(pos, piece) * ev.weights.pieces[piece].in_hand
        force += in_hand(pos, piece) * ev.weights.pieces[piece].force
    ev.material[colour] += force
    if ev.network.alone:
        return score
    if ev.kings[colour ^ 1]:
        add_drop_checks(ev, colour)
    gaps = population(read(ev.weights.zones[colour ^ 1][ev.kings[colour ^ 1]]) & vacant(pos))
    return score - ev.weights.terms[OPEN_KING] * (gaps * min(force, _MOST_IN_HAND) >> 8)


@inline
def _goals(ev: Evaluator, colour: int) -> int:
    pos = ev.pos
    rule = pos.rules.combined.extinction
    score = 0
    for index in range(rule.type_count if rule.ends else 0):
        spare = max(1, survivors(pos, rule.types[colour][index]) - rule.left)
        score -= rule.verdict * ev.weights.terms[SCARCITY] * (_PARTS // spare)
    if 0 < pos.now.checks[colour] <= 3:
        score += ev.weights.terms[CHECKS_LEFT + pos.now.checks[colour] - 1]
    return score


@kernel
def evaluate(ev: Evaluator) -> int:
    pos = ev.pos
    combined = pos.rules.combined
    score = placing_terms(ev)
    if pos.now.extra:
        score += _hand(ev, WHITE) - _hand(ev, BLACK)
    score += contest_terms(ev)
    if combined.other_goals:
        score += _goals(ev, WHITE) - _goals(ev, BLACK)
    if combined.other_goals or combined.drops.recycles or combined.pawns.promoters or combined.promotion.on:
        return for_mover(pos, taper(ev, score))  # what chess knows of endings does not hold
    return final_score(ev, score)
