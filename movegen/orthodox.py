"""The games that only add pieces to chess: one king a side, check, castling and en passant."""

import functools

from tenfold.movegen import placement
from tenfold.movegen.attacks import attacker, first_stop, hopper_in_line, reaches, rider_from, span
from tenfold.movegen.family import DRAW, LOSS, ONGOING, PAWNLESS, STUCK, Family
from tenfold.movegen.jit import Bits, inline, join, kernel, lowest, without_lowest
from tenfold.movegen.moves import add_en_passant, add_officer_steps, add_pawn_steps, attack_map
from tenfold.movegen.position import allowed, begin_step, flip, men_of, pass_turn, put, remove, shift, vacant
from tenfold.movegen.records import EMPTY, MUST_PROMOTE, PAWNS, Castling, Position, Rules
from tenfold.movegen.sets import holds, members, only, read
from tenfold.movegen.squares import BLACK, NO_DIRECTION, NOWHERE, WHITE, forward, name_of, rank_of
from tenfold.movegen.steps import (
    ALL_STEPS,
    CASTLE,
    DOUBTFUL,
    EN_PASSANT,
    LONG,
    MANNER,
    NOISY_STEPS,
    QUIET_STEPS,
    StepList,
    origin_of,
    pack,
    piece_of,
    target_of,
    victim_of,
)
from tenfold.movegen.variant import Variant

_FEW_OFFICERS = 7


@kernel
def _add_castling(pos: Position, out: StepList, n: int) -> int:
    side = pos.now.side
    for right in range(2 * side, 2 * side + 2):
        if pos.now.castling >> right & 1:
            way = pos.castlings[right]
            if not read(way.path) & ~vacant(pos):
                out.steps[n] = pack(way.king_from, way.written_to, pos.board[way.king_from], EMPTY) | CASTLE | DOUBTFUL
                n += 1
    return n


@kernel
def candidates(pos: Position, out: StepList, movers: Bits, wanted: int) -> int:
    """The steps of some of the side to move, whether or not they expose a king. A royal piece's are always DOUBTFUL."""
    now = pos.now
    side = now.side
    empty = vacant(pos) if wanted & QUIET_STEPS else join(0, 0)
    enemies = men_of(pos, side ^ 1) if wanted & NOISY_STEPS else join(0, 0)
    n = add_pawn_steps(pos, out, 0, read(pos.groups[side + PAWNS]) & movers, wanted)
    officers = read(pos.groups[side]) & movers
    while officers:
        origin = lowest(officers)
        officers = without_lowest(officers)
        doubt = pos.rules.movers[pos.board[origin]].royal * DOUBTFUL
        n = add_officer_steps(pos, out, n, origin, empty, enemies, doubt)
    if now.runner and wanted & NOISY_STEPS:
        n = add_en_passant(pos, out, n)
    if now.castling >> 2 * side & 3 and wanted & QUIET_STEPS and not now.checker:
        n = _add_castling(pos, out, n)
    return n


@kernel
def _keep_evasions(pos: Position, out: StepList, n: int) -> int:
    """Keep the king's steps, en passant, and those that take or block the checker."""
    king = pos.now.king[pos.now.side]
    checker = pos.now.checker
    line = span(pos.rules, king, checker)
    kept = 0
    for index in range(n):
        step = out.steps[index]
        way = span(pos.rules, king, target_of(step))
        blocks = (way.direction == line.direction) & (way.between < line.between)
        out.steps[kept] = step | DOUBTFUL
        kept += blocks | (target_of(step) == checker) | (origin_of(step) == king) | (step & MANNER == EN_PASSANT)
    return kept


@kernel
def doubt_pinned(pos: Position, out: StepList, n: int, king: int) -> None:
    """Mark as DOUBTFUL the steps of each man that may be all that shields `king` from an enemy rider."""
    rules = pos.rules
    enemy = pos.now.side ^ 1
    sources = read(rules.stars[king]) & read(pos.groups[enemy])
    while sources:
        source = lowest(sources)
        sources = without_lowest(sources)
        way = span(rules, source, king)
        if way.riders >> pos.board[source] & 1:
            shield = first_stop(pos, source, way.direction)
            if shield != king and first_stop(pos, shield, way.direction) == king:
                for at in range(n):
                    out.steps[at] |= DOUBTFUL if origin_of(out.steps[at]) == shield else 0


@kernel
def doubt_all(out: StepList, n: int) -> int:
    for index in range(n):
        out.steps[index] |= DOUBTFUL
    return n


@kernel
def screen(pos: Position, out: StepList, n: int) -> int:
    """Mark the candidates that may leave the one king attacked, and drop those that plainly do."""
    king = pos.now.king[pos.now.side]
    if pos.rules.hoppers and hopper_in_line(pos, king, pos.now.side ^ 1):
        return doubt_all(out, n)
    if pos.now.checker:
        return _keep_evasions(pos, out, n)
    if n:
        doubt_pinned(pos, out, n, king)
    return n


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    now = pos.now
    men = men_of(pos, now.side)
    king = now.king[now.side]
    # If all steps are wanted and the enemy is few, one map of its attacks is cheaper than testing each king's step.
    if (
        wanted != ALL_STEPS
        or pos.size[now.side ^ 1] > _FEW_OFFICERS
        or now.checker
        or now.castling
        or pos.rules.hoppers
    ):
        return screen(pos, out, candidates(pos, out, men, wanted))
    n = screen(pos, out, candidates(pos, out, men ^ only(king), wanted))
    safe = ~attack_map(pos, now.side ^ 1, read(pos.groups[now.side ^ 1]))
    return add_officer_steps(pos, out, n, king, vacant(pos) & safe, men_of(pos, now.side ^ 1) & safe, 0)


@kernel
def _exposes_king(pos: Position, origin: int, target: int, captive: int) -> bool:
    """Whether the king is attacked once a man has gone from `origin` to `target`, taking the one on `captive`."""
    side = pos.now.side
    piece = pos.board[origin]
    victim = pos.board[captive]
    if victim:
        flip(pos, captive, EMPTY)
    flip(pos, origin, EMPTY)
    flip(pos, target, piece)
    exposed = attacker(pos, target if origin == pos.now.king[side] else pos.now.king[side], side ^ 1) != NOWHERE
    flip(pos, target, EMPTY)
    flip(pos, origin, piece)
    if victim:
        flip(pos, captive, victim)
    return exposed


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
def _may_castle(pos: Position, way: Castling) -> bool:
    toward = 1 if way.king_to > way.king_from else -1
    for crossed in range(way.king_from + toward, way.king_to, toward):
        if _exposes_king(pos, way.king_from, crossed, crossed):
            return False
    _relocate(pos, way.king_from, way.rook_from, way.king_to, way.rook_to)
    exposed = attacker(pos, way.king_to, pos.now.side ^ 1)
    _relocate(pos, way.king_to, way.rook_to, way.king_from, way.rook_from)
    return exposed == NOWHERE


@kernel
def is_legal(pos: Position, step: int) -> bool:
    origin = origin_of(step)
    target = target_of(step)
    if step & MANNER == CASTLE:
        return _may_castle(pos, castling_of(pos, step))
    if origin == pos.now.king[pos.now.side] and not pos.now.checker and not pos.rules.hoppers:
        return attacker(pos, target, pos.now.side ^ 1) == NOWHERE  # a king that is not in check shields no square
    return not _exposes_king(pos, origin, target, pos.now.runner if step & MANNER == EN_PASSANT else target)


@kernel
def find_check(pos: Position) -> int:
    return attacker(pos, pos.now.king[pos.now.side], pos.now.side ^ 1)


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


@kernel
def _castle(pos: Position, way: Castling) -> None:
    """Either man may land where the other stood, or stay put."""
    rook = pos.board[way.rook_from]
    remove(pos, way.rook_from)
    shift(pos, way.king_from, way.king_to, pos.board[way.king_from])
    put(pos, way.rook_to, rook)


@inline
def play(pos: Position, step: int) -> None:
    """Begin a step and move its men, with all that follows for the clock and for castling."""
    now = pos.now
    origin = origin_of(step)
    target = target_of(step)
    captive = now.runner if step & MANNER == EN_PASSANT else target
    begin_step(pos)
    if (victim_of(step) != EMPTY) | (pos.rules.movers[pos.board[origin]].group >= PAWNS):
        now.clock = 0
    if victim_of(step):
        remove(pos, captive)
    if step & MANNER == CASTLE:
        _castle(pos, castling_of(pos, step))
    else:
        shift(pos, origin, target, piece_of(step))
    forfeit_castling(pos, origin, target)


@inline
def note_long_step(pos: Position, step: int) -> None:
    """After the turn has passed, open a pawn's long step to en passant."""
    if step & MANNER == LONG and pos.rules.en_passant:
        target = target_of(step)
        offer_en_passant(pos, target, 1 if origin_of(step) == target + 2 * forward(pos.now.side) else 3)


@kernel
def make(pos: Position, step: int) -> None:
    play(pos, step)
    pass_turn(pos)
    now = pos.now
    king = pos.now.king[now.side]
    if step & MANNER == CASTLE or step & MANNER == EN_PASSANT or pos.rules.hoppers:
        now.checker = find_check(pos)
    elif reaches(pos, piece_of(step), target_of(step), king):
        now.checker = target_of(step)
    else:
        opened = span(pos.rules, king, origin_of(step)).direction
        if opened != NO_DIRECTION:
            now.checker = rider_from(pos, king, opened, now.side ^ 1)
    note_long_step(pos, step)


@kernel
def is_dead(pos: Position) -> bool:
    """In a position without pawns: only royal pieces are left, or with them one knight, or bishops of one colour."""
    rules = pos.rules
    others = 0
    leapers = 0
    shades = 0
    for colour in range(2):
        officers = read(pos.groups[colour])
        while officers:
            square = lowest(officers)
            officers = without_lowest(officers)
            piece = pos.board[square]
            if rules.movers[piece].royal:
                continue
            others += 1
            if rules.minor_leapers >> piece & 1:
                leapers += 1
            elif rules.minor_riders >> piece & 1:
                shades |= 1 << (square & 1)
            else:
                return False
    return others == 1 if leapers else shades != 3


@kernel
def judge(pos: Position, occasion: int) -> int:
    if occasion == STUCK:
        return LOSS if pos.now.checker else pos.rules.stalemate
    return ONGOING if occasion == PAWNLESS and (pos.rules.plays_on or not is_dead(pos)) else DRAW


class Orthodox(Family):
    generate = staticmethod(generate)
    is_legal = staticmethod(is_legal)
    make = staticmethod(make)
    find_check = staticmethod(find_check)
    judge = staticmethod(judge)
    castles = has_stalemate = True
    royal_counts = range(1, 2)  # how many royal pieces a side can have
    pawns_anywhere = False  # whether a pawn can come to stand on a back rank

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant)
        self.orthodox_mates |= type(self) is Orthodox

    @functools.cached_property
    def array(self) -> dict[int, int]:
        return placement.of_fen(self.variant, self.variant.start_fen)

    def is_kingless(self, colour: int) -> bool:
        """A game that only adds pieces may give a side no king. That side is never in check."""
        has_king = any(piece & 1 == colour and self.variant.kind(piece).royal for piece in self.array.values())
        return type(self) is Orthodox and not has_king

    def configure(self, rules: Rules) -> None:
        super().configure(rules)
        if self.is_kingless(WHITE) or self.is_kingless(BLACK):
            rules.hoppers |= 1 << EMPTY
            rules.minor_leapers = rules.minor_riders = 0

    def fault(self, pos: Position) -> str | None:
        return self.royal_fault(pos) or (None if self.pawns_anywhere else self.pawn_fault(pos)) or self.check_fault(pos)

    def royal_fault(self, pos: Position) -> str | None:
        for colour, name in ((WHITE, "White"), (BLACK, "Black")):
            kings = sum(
                self.count(pos, piece) for piece in self.variant.pieces(colour) if pos.rules.movers[piece].royal
            )
            if kings not in (range(1) if self.is_kingless(colour) else self.royal_counts):
                return f"{name} has {kings or 'no'} king{'s' if kings else ''}"
        return None

    def pawn_fault(self, pos: Position) -> str | None:
        for colour in (WHITE, BLACK):
            for square in members(read(pos.groups[colour + PAWNS])):
                rank = rank_of(self.variant.facing(colour, square))
                is_open = rank > 0 and (rank < self.variant.ranks - 1 or pos.rules.zone[colour][square] != MUST_PROMOTE)
                if not is_open and self.array.get(square) != pos.board[square]:
                    return f"a pawn stands on {name_of(square)}, on a back rank"
        return None

    def check_fault(self, pos: Position) -> str | None:
        pass_turn(pos)
        checker = self.find_check(pos)
        pass_turn(pos)
        return f"the side that is not to move is in check, from {name_of(checker)}" if checker else None


FAMILY = Orthodox
