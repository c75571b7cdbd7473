"""An exact search for short wins, which prunes nothing that could matter. It covers what alpha-beta's pruning can miss.

A mate is any of the game's ways to win. A *horizon* is a number of turns from the root, counting both sides'.
"""

from tenfold.movegen.board.bitboard import only, read
from tenfold.movegen.board.position import allowed, royals, unmake
from tenfold.movegen.board.steps import ALL_STEPS, CASTLE, EN_PASSANT, MANNER, StepList, origin_of, piece_of, target_of
from tenfold.movegen.board.structs import MAX_PLY, Position
from tenfold.movegen.board.verdicts import STUCK
from tenfold.movegen.generate.attacks import attacker, queen_sight
from tenfold.movegen.jit import inline, join, kernel, lowest, without_lowest
from tenfold.search.checking import checking_squares, discoverers
from tenfold.search.history import frame_at
from tenfold.search.node import advance, extend_pv, is_stuck, play, settled_score, verdict_score
from tenfold.search.parameters import TURN_MATE_DEPTH
from tenfold.search.tt import EXACT, UPPER, store
from tenfold.search.worker import DECISIVE, DISPROOFS, MATE, NO_SCORE, Frame, Worker

NO_WIN = 0
OVER_AT_ONCE = -1  # won at the root itself
_SALT = 0x1E3779B97F4A7D


@kernel
def _put_possible_checks_first(pos: Position, out: StepList, count: int) -> int:
    """Returns how many they are. The other steps cannot leave either of the enemy's kings attacked."""
    kings = royals(pos, pos.now.side ^ 1)
    one = lowest(kings)
    other = lowest(without_lowest(kings)) if without_lowest(kings) else one
    if pos.now.midturn and (attacker(pos, one, pos.now.side) or attacker(pos, other, pos.now.side)):
        return count
    seen, also_seen = queen_sight(pos, one), queen_sight(pos, other)
    stars = read(pos.rules.stars[one]) | read(pos.rules.stars[other])
    openers = discoverers(pos, one, seen) | discoverers(pos, other, also_seen)
    kept = 0
    for index in range(count):
        step = out.steps[index]
        piece = piece_of(step)
        squares = checking_squares(pos, piece, one, seen) | checking_squares(pos, piece, other, also_seen)
        # A man in the king's sight may step away along that line, and check from behind the square that he left.
        retreats = (seen | also_seen) & only(origin_of(step)) if stars & only(target_of(step)) else join(0, 0)
        checks = bool(squares & only(target_of(step)) | openers & only(origin_of(step)) | retreats)
        if checks or step & MANNER == CASTLE or step & MANNER == EN_PASSANT:
            out.steps[index], out.steps[kept] = out.steps[kept], step
            kept += 1
    return kept


@inline
def _put_first(out: StepList, count: int, step: int) -> None:
    for index in range(count):
        if out.steps[index] == step:
            out.steps[index], out.steps[0] = out.steps[0], step


@inline
def _end_of_win(w: Worker, winner: int, score: int) -> int:
    score = score if w.pos.now.side == winner else -score
    return NO_WIN if score <= DECISIVE else OVER_AT_ONCE if score == MATE else MATE - score


@inline
def _question(w: Worker, winner: int, turns: int) -> int:
    """A key for whether this side wins within so many turns. `Worker.disproofs` has some whose answer is no."""
    return w.pos.now.key ^ (2 * turns + winner) * _SALT


@inline
def _try_steps(w: Worker, frame: Frame, winner: int, horizon: int) -> int:
    pos = w.pos
    attacking = pos.now.side == winner
    last_turn = frame.turns + 1 == horizon
    opens_pair = w.paired_steps != 0 and not pos.now.midturn
    must_mate = attacking and last_turn and w.orthodox_mates != 0
    count = pos.rules.generate(pos, frame.candidates, ALL_STEPS)
    if w.orthodox_mates and not opens_pair and (attacking or not last_turn):
        checks = _put_possible_checks_first(pos, frame.candidates, count)  # which leave the fewest answers
        count = checks if must_mate else count
    _put_first(frame.candidates, count, frame.refutation)
    longest = NO_WIN
    stuck = not must_mate
    for index in range(count):
        step = frame.candidates.steps[index]
        if not (must_mate and opens_pair) and not allowed(pos, step):  # a first step is legal if any second is
            continue
        stuck = False
        if last_turn:
            advance(w, frame, step)  # only to see whether the game ends, as a test of legality would: not a node
        else:
            play(w, frame, step)
        frame_at(w, 0).pv.length = 0
        end = w.prove(w, winner, horizon)
        unmake(pos)
        if w.stop:
            return NO_WIN
        if end > longest:
            longest = end
            extend_pv(frame.pv, step, frame_at(w, 1).pv)
        if (end != NO_WIN) == attacking:
            frame.refutation = step
            return end
    return _end_of_win(w, winner, verdict_score(w, STUCK)) if stuck else longest


@kernel
def prove(w: Worker, winner: int, horizon: int) -> int:
    """The turn by which `winner` can force a win, with its line as the frame's PV, or NO_WIN if it is past the horizon.

    It also gives NO_WIN once the search is stopped, or `proof_work` has reached `proof_limit`.
    """
    pos = w.pos
    frame = frame_at(w, 0)
    w.proof_work += 1
    score = settled_score(w)
    if score != NO_SCORE:
        w.path_endings += max(pos.now.clock, w.lookback) >= 4
        end = _end_of_win(w, winner, score)
        return end if end <= horizon else NO_WIN
    if frame.turns == horizon:
        end = _end_of_win(w, winner, verdict_score(w, STUCK))  # which is much the cheaper question, so comes first
        return end if end != NO_WIN and is_stuck(w) else NO_WIN
    if frame.turns + 1 < horizon and w.proof_work >= w.proof_limit:
        return NO_WIN
    question = _question(w, winner, horizon - frame.turns)
    if w.disproofs[question & DISPROOFS - 1] == question:
        return NO_WIN
    path_endings = w.path_endings
    end = _try_steps(w, frame, winner, horizon)
    is_sure = w.path_endings == path_endings and not w.stop and w.proof_work < w.proof_limit
    if end == NO_WIN and is_sure and w.orthodox_mates:  # in other games, another way here might end in a win
        w.disproofs[question & DISPROOFS - 1] = question
    return end


@inline
def or_mate(w: Worker, frame: Frame, score: int, beta: int, depth: int) -> int:
    """A node's score, unless it is below beta and there is a mate in this turn of two steps.

    The first step of such a mate seldom looks good, so the search would prune it.
    """
    if not (w.paired_steps and w.selective) or score >= min(beta, DECISIVE) or frame.excluded:
        return score
    looked = frame.hash_depth >= TURN_MATE_DEPTH and frame.hash_bound & UPPER != 0
    # A node of the PV takes no score from the table, so it has to find again a mate that the table knows.
    due = DECISIVE < frame.hash_score < MATE or (depth >= TURN_MATE_DEPTH and not looked)
    if not due or w.prove(w, frame.side, frame.turns + 1) == NO_WIN:
        return score
    score = MATE - frame.turns - 1
    store(w, frame, frame.pv.steps[0], score, MAX_PLY, EXACT)
    return score
