"""The kernels: those of chess, with a call of each rule that the game has switched on."""

from tenfold.movegen.board.bitboard import only
from tenfold.movegen.board.position import flip, headcount, men_of, pass_turn, unmake, vacant
from tenfold.movegen.board.squares import NOWHERE
from tenfold.movegen.board.steps import (
    ALL_STEPS,
    CASTLE,
    DECIDES,
    DROP,
    LONG,
    MANNER,
    NO_STEP,
    PROMOTE,
    QUIET_STEPS,
    StepList,
    sort_of,
    victim_of,
)
from tenfold.movegen.board.structs import EMPTY, Castling, Position
from tenfold.movegen.board.verdicts import DRAW, LOSS, ONGOING, OVER, PAWNLESS, REPEATED, STUCK
from tenfold.movegen.families.combined.kernels import capture, checks, drops, extinction, facing, flag, pawns
from tenfold.movegen.families.combined.kernels.promotion import add_promotions
from tenfold.movegen.families.combined.kernels.regions import stays_within
from tenfold.movegen.generate import check, endings, legality
from tenfold.movegen.generate.attacks import attacker
from tenfold.movegen.generate.castling import add_castling, castling_of, may_castle
from tenfold.movegen.generate.en_passant import note_long_step
from tenfold.movegen.generate.making import drop, play
from tenfold.movegen.generate.moves import candidates
from tenfold.movegen.jit import inline, join, kernel


@kernel
def _sift(pos: Position, out: StepList, n: int, wanted: int) -> int:
    """Keep the wanted steps that no rule bars, and mark those that reach the flag."""
    combined = pos.rules.combined
    kept = 0
    for index in range(n):
        step = out.steps[index]
        if step == NO_STEP or (pos.now.forced & capture.MUST_TAKE and not victim_of(step)):
            continue
        if combined.confinement.on and step & MANNER != DROP and not stays_within(pos, step):
            continue
        out.steps[kept] = step | DECIDES if combined.flag.count == 1 and flag.arrives(pos, step) else step
        kept += sort_of(out.steps[kept]) & wanted != 0
    return kept


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    now = pos.now
    combined = pos.rules.combined
    if now.over:
        return 0
    listed = ALL_STEPS if combined.lists_all else wanted
    n = candidates(pos, out, men_of(pos, now.side), listed)
    if combined.pawns.on:
        n = pawns.add_first_moves(pos, out, n)
        n = pawns.add_en_passant(pos, out, n) if now.runner else n
    if combined.extinction.pseudo_royal and now.checker and listed & QUIET_STEPS and not check.find_check(pos):
        n = add_castling(pos, out, n)
    if combined.promotion.on or combined.pawns.promoters:
        n = add_promotions(pos, out, n)
        n = _sift(pos, out, n, ALL_STEPS)
    n = legality.doubt_all(out, n) if combined.tries_all else legality.screen(pos, out, n)
    if now.extra and listed & QUIET_STEPS:
        n = drops.add_drops(pos, out, n)
    return _sift(pos, out, n, wanted) if combined.lists_all or combined.confinement.on or now.forced else n


@kernel
def _play(pos: Position, step: int) -> None:
    if step & MANNER == DROP:
        drop(pos, step)
    else:
        play(pos, step)


@kernel
def _may_castle(pos: Position, way: Castling) -> bool:
    """The walk alone. One who is neither royal nor pseudo-royal may cross attacked squares."""
    rules = pos.rules
    side = pos.now.side
    king = pos.board[way.king_from]
    if rules.movers[king].royal and not may_castle(pos, way):
        return False
    royals = extinction.pseudo_royals(pos, side) if rules.combined.extinction.pseudo_royal else join(0, 0)
    toward = 1 if way.king_to > way.king_from else -1
    safe = True
    flip(pos, way.king_from, EMPTY)
    for crossed in range(way.king_from, way.king_to + toward * (way.king_to == way.king_from), toward):
        if royals & only(way.king_from):
            safe &= not attacker(pos, crossed, side ^ 1)
        if rules.movers[king].royal and crossed != way.king_from:
            safe &= not facing.would_face(pos, crossed, pos.now.king[side ^ 1])
    flip(pos, way.king_from, king)
    return safe


@kernel
def is_legal(pos: Position, step: int) -> bool:
    combined = pos.rules.combined
    if not combined.tries_all and step & MANNER != DROP:
        return legality.is_legal(pos, step)
    if step & MANNER == CASTLE and not _may_castle(pos, castling_of(pos, step)):
        return False
    royals = extinction.pseudo_royals_after(pos, step) if combined.extinction.pseudo_royal else join(0, 0)
    _play(pos, step)
    legal = not check.find_check(pos) and not facing.kings_face(pos)
    if legal and combined.extinction.pseudo_royal:
        legal = not (royals & vacant(pos)) and not extinction.pseudo_check(pos, royals)
    if legal and (combined.checks.forbidden or (combined.drops.may_not_check and step & MANNER == DROP)):
        legal = not checks.has_checked(pos, step)
    unmake(pos)
    return legal


@kernel
def find_check(pos: Position) -> int:
    checker = check.find_check(pos) if pos.now.king[pos.now.side] else NOWHERE
    if not checker and pos.rules.combined.extinction.pseudo_royal:
        return extinction.pseudo_check(pos, extinction.pseudo_royals(pos, pos.now.side))
    return checker


@kernel
def _goal_verdict(pos: Position) -> int:
    combined = pos.rules.combined
    verdict = extinction.extinction_verdict(pos) if combined.extinction.ends else ONGOING
    if verdict == ONGOING and combined.flag.count:
        verdict = flag.flag_verdict(pos)
    return LOSS if verdict == ONGOING and combined.checks.counted and not pos.now.checks[pos.now.side ^ 1] else verdict


@kernel
def settle(pos: Position) -> None:
    """Find whether the game is over, and what the side to move is bound to do."""
    now = pos.now
    combined = pos.rules.combined
    now.over = combined.other_goals and _goal_verdict(pos) != ONGOING
    if combined.must_capture and capture.can_take(pos):
        now.forced = capture.MUST_TAKE
    if combined.flag.extra_move and flag.has_flag(pos, now.side ^ 1):
        now.forced |= flag.MUST_ANSWER


@kernel
def admit(pos: Position) -> bool:
    """A man can become pseudo-royal while he is attacked, so only a true king must be out of check."""
    pass_turn(pos)
    exposed = pos.now.king[pos.now.side] != NOWHERE and check.find_check(pos) != NOWHERE
    pass_turn(pos)
    pos.now.checker = find_check(pos)
    settle(pos)
    return not exposed


@kernel
def make(pos: Position, step: int) -> None:
    now = pos.now
    combined = pos.rules.combined
    clock = now.clock
    _play(pos, step)
    drops.pocket(pos, step)
    if step & MANNER == PROMOTE:
        now.clock = 0
    elif combined.pawns.on and not victim_of(step) and step & MANNER != DROP and step & MANNER != CASTLE:
        now.clock = 0 if pawns.is_progress(pos, step) else clock + 1
    pass_turn(pos)
    now.checker = find_check(pos)
    if combined.checks.counted and now.checks[now.side ^ 1] and checks.has_checked(pos, step):
        checks.set_checks(pos, now.side ^ 1, now.checks[now.side ^ 1] - 1)
    if not combined.pawns.on:
        note_long_step(pos, step)
    elif step & MANNER == LONG:
        pawns.note_run(pos, step)
    if combined.other_goals or combined.must_capture:
        settle(pos)


@inline
def _stalemate_verdict(pos: Position) -> int:
    if not pos.rules.combined.verdicts.stalemate_counts_men:
        return pos.rules.stalemate
    surplus = headcount(pos, pos.now.side) - headcount(pos, pos.now.side ^ 1)
    return pos.rules.stalemate * ((surplus < 0) - (surplus > 0))


@kernel
def judge(pos: Position, occasion: int) -> int:
    combined = pos.rules.combined
    if occasion == OVER:
        return _goal_verdict(pos)
    if occasion == STUCK:
        return combined.verdicts.checkmate if pos.now.checker else _stalemate_verdict(pos)
    if occasion == REPEATED:
        return combined.verdicts.repetition[pos.now.side]
    if occasion == PAWNLESS:
        return ONGOING if pos.now.extra else endings.judge(pos, occasion)
    return DRAW
