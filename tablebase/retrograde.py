"""The passes of retrograde analysis, each over a range of cells. `build.py` runs them in turn, on several threads.

No step is ever played backward. The first pass notes whence each piece came to each square, by the game's generator.
When a cell is decided, those that may lead to it are marked, and a marked cell is judged afresh by its legal steps.
"""

from collections.abc import Callable
from typing import Annotated

from tenfold.movegen.board.bitboard import Bitboard, holds, only, read, write
from tenfold.movegen.board.position import allowed, headcount, put, remove, unmake
from tenfold.movegen.board.squares import BLACK, NOWHERE, SQUARES, WHITE
from tenfold.movegen.board.steps import (
    ALL_STEPS,
    MANNER,
    PIECES,
    SWAP,
    StepList,
    origin_of,
    piece_of,
    target_of,
    victim_of,
)
from tenfold.movegen.board.structs import PAWNS, Position
from tenfold.movegen.board.verdicts import ONGOING, OVER, PAWNLESS, STUCK
from tenfold.movegen.jit import LINK, Struct, i64, inline, join, kernel, lowest, struct, u8, without_lowest
from tenfold.tablebase.probe import UNKNOWN, find, gather, phase_of, place_by, place_of, to_mate, to_reset
from tenfold.tablebase.records import (
    DRAWN,
    FAR,
    MAX_MEN,
    MAX_STATES,
    UNUSED,
    Layout,
    Probe,
    cells_at,
    plies_of,
    sign_of,
)

MAY_LOSE, MAY_WIN = 0, 1
LOST, EVEN, WON, SPOILED = range(4)
_BLOCK = 128  # cells that a sweep tests at once, with vector instructions, since most need nothing
_MAX_LOOKAHEAD = 12  # steps through positions that have no cell. Only an endless run of long steps could reach it.


@struct
class Marks(Struct):
    """For each cell, whether it MAY_LOSE and whether it MAY_WIN. Threads write single bytes, and so need no lock."""

    cells: Annotated[list[list[int]], u8 * 2 * (1 << 36)]


@struct
class Builder(Struct):
    """One thread's work on one table."""

    pos: Annotated[Position, LINK]
    probe: Annotated[Probe, LINK]  # of the finished tables
    home: Annotated[Probe, LINK]  # its squares are those of the cell in hand
    layout: Annotated[Layout, LINK]
    marks: Annotated[Marks, LINK]
    admit: Callable[[Position], bool]  # see `Family`
    judge: Callable[[Builder, bool], int]

    cells: int  # the address of those that are being filled
    counts_resets: int  # whether they count plies to a reset of the clock, and not to mate
    verdicts: int  # then, the address of earlier cells of this table, which say what a pawn's step leads to
    after_reset: int  # how many resets lie between the cell in hand and the position being judged
    known: int  # the cells of at most so many plies are final
    plain: int  # whether a piece's quiet step changes nothing but its square and the side to move
    phase: int
    standing: Annotated[list[int], u8 * MAX_MEN]  # the squares of the men on `pos`
    homes: Annotated[list[Bitboard], Bitboard * MAX_MEN]  # where each may stand

    # What the passes find.
    missing: int  # the signature of a table that is needed first
    furthest: int  # the most plies in any cell
    volatile: int  # the cell in hand depends on others that do not mark it, by way of en passant
    resets_decide: int  # whether any reset of the clock leads to a win or a loss
    swaps: int
    earlier_phases: Annotated[list[int], i64 * (2 * MAX_STATES)]  # those that lead to each, as bits
    sources: Annotated[list[list[Bitboard]], Bitboard * SQUARES * PIECES]
    shares: Annotated[list[list[int]], i64 * 4 * 2]  # by side to move: the positions LOST, EVEN, WON and SPOILED

    lists: Annotated[list[StepList], StepList * _MAX_LOOKAHEAD]


@inline
def _decode(b: Builder, index: int) -> None:
    layout = b.layout
    b.phase = index // layout.size
    place = index - b.phase * layout.size
    for slot in range(layout.men - 1, 0, -1):
        rest = place // layout.width
        b.home.squares[slot] = layout.squares[place - rest * layout.width]
        place = rest
    b.home.squares[0] = layout.lowest_squares[place]


@inline
def _is_used(b: Builder, index: int) -> bool:
    taken = join(0, 0)
    for slot in range(b.layout.men):
        square = b.home.squares[slot]
        if taken & only(square) or not holds(b.homes[slot], square):
            return False
        taken |= only(square)
    return b.phase * b.layout.size + place_of(b.layout, b.home) == index


@kernel
def _set_up(b: Builder) -> bool:
    """Put the cell in hand on the board. Returns whether it can arise."""
    pos = b.pos
    now = pos.now
    for slot in range(b.layout.men):
        if b.standing[slot] != NOWHERE and b.standing[slot] != b.home.squares[slot]:
            remove(pos, b.standing[slot])
    for slot in range(b.layout.men):
        if b.standing[slot] != b.home.squares[slot]:
            b.standing[slot] = b.home.squares[slot]
            put(pos, b.standing[slot], b.layout.pieces[slot])
    flags = b.probe.shelf.flags[b.phase >> 1]
    now.extra = b.probe.shelf.extras[b.phase >> 1]
    now.side = b.phase & 1
    now.midturn = flags & 1
    now.checks[WHITE] = flags >> 4 & 15
    now.checks[BLACK] = flags >> 8
    now.clock = 1
    now.logged = now.over = now.forced = 0
    return b.admit(pos)


@inline
def _own_cell(b: Builder, step: int, phase: int, place: int) -> int:
    """The value of a cell of this table to which a step leads. One that is not final yet counts as drawn."""
    index = phase * b.layout.size + place
    if b.after_reset:
        return cells_at(b.verdicts).values[index]
    if b.known < 0:
        sources = b.sources[piece_of(step)][target_of(step)]
        write(sources, read(sources) | only(origin_of(step)))
        b.earlier_phases[phase] |= 1 << b.phase
        b.swaps |= step & MANNER == SWAP
        return DRAWN
    value = cells_at(b.cells).values[index]
    return value if plies_of(value) <= b.known else DRAWN


@kernel
def _reached(b: Builder, step: int) -> int:
    """The value of the position that a step has just made, for the side to move there."""
    pos = b.pos
    now = pos.now
    shelf = b.probe.shelf
    if now.over or now.runner or (now.midturn and not shelf.paired_steps) or headcount(pos, now.side) == 0:
        b.volatile |= now.runner
        return b.judge(b, False)
    signature = gather(b.probe, pos, 0)
    if signature == b.layout.signature:
        return _own_cell(b, step, phase_of(shelf, pos), place_of(b.layout, b.probe))
    if not find(b.probe, pos):
        b.missing = signature
        return DRAWN
    if not b.counts_resets or to_reset(b.probe) == UNKNOWN:
        return to_mate(b.probe)
    return to_reset(b.probe) if plies_of(to_reset(b.probe)) <= pos.rules.clock_limit else DRAWN


@inline
def _after(b: Builder, step: int) -> int:
    """The value of a legal step, for the side that makes it."""
    pos = b.pos
    now = pos.now
    piece = piece_of(step)
    is_quiet = not step & MANNER and not victim_of(step) and pos.board[origin_of(step)] == piece
    if is_quiet and b.plain and pos.ply == 0 and pos.rules.movers[piece].group < PAWNS:
        for slot in range(MAX_MEN):
            b.probe.squares[slot] = target_of(step) if b.standing[slot] == origin_of(step) else b.standing[slot]
        value = _own_cell(b, step, b.phase ^ 1, place_of(b.layout, b.probe))
        return sign_of(value) - value
    side = now.side
    pos.rules.make(pos, step)
    resets = now.clock == 0
    b.after_reset += resets and b.counts_resets != 0
    value = _reached(b, step)
    b.after_reset -= resets and b.counts_resets != 0
    b.resets_decide |= resets and value != DRAWN
    value = value if now.side == side else -value
    is_ply = not now.midturn or b.probe.shelf.paired_steps != 0
    unmake(pos)
    return sign_of(value) * (FAR - 1) if resets and b.counts_resets else value - sign_of(value) * is_ply


@kernel
def judge(b: Builder, only_if_lost: bool) -> int:
    """The value of the position on the board, as far as the final cells tell it."""
    pos = b.pos
    rules = pos.rules
    if pos.now.over:
        return rules.judge(pos, OVER) * FAR
    if pos.ply == _MAX_LOOKAHEAD:
        return DRAWN
    out = b.lists[pos.ply]
    best = UNUSED
    for index in range(rules.generate(pos, out, ALL_STEPS)):
        if allowed(pos, out.steps[index]):
            best = max(best, _after(b, out.steps[index]))
            if (only_if_lost and best >= DRAWN) or (b.known >= 0 and best >= FAR - b.known - 1):
                break
    if best == UNUSED:
        return UNUSED if pos.now.midturn else rules.judge(pos, STUCK) * FAR
    if best != DRAWN and not pos.now.midturn and pos.size[WHITE + PAWNS] + pos.size[BLACK + PAWNS] == 0:
        best = best if rules.judge(pos, PAWNLESS) == ONGOING else DRAWN
    return DRAWN if b.counts_resets and plies_of(best) > rules.clock_limit else best


@inline
def _decide(b: Builder, index: int, only_if_lost: bool) -> None:
    b.volatile = 0
    value = b.judge(b, only_if_lost)
    if value < DRAWN or not only_if_lost:
        cells_at(b.cells).values[index] = value
    if value != DRAWN and value != UNUSED:
        b.furthest = max(b.furthest, plies_of(value))
    b.marks.cells[index][MAY_LOSE] = 0
    b.marks.cells[index][MAY_WIN] = b.volatile != 0


@kernel
def survey(b: Builder, start: int, end: int) -> None:
    """The first pass: the ends of the game, and the steps that lead to other tables."""
    for index in range(start, end):
        if b.missing:
            return
        _decode(b, index)
        if _is_used(b, index) and _set_up(b):
            _decide(b, index, False)
        else:
            cells_at(b.cells).values[index] = UNUSED


@inline
def _mark_origins(b: Builder, slot: int, phase: int, mark: int) -> None:
    home = b.home
    layout = b.layout
    target = home.squares[slot]
    origins = read(b.sources[layout.pieces[slot]][target])
    while origins:
        origin = lowest(origins)
        origins = without_lowest(origins)
        other = slot
        for each in range(layout.men):
            other = each if home.squares[each] == origin else other
        if other == slot or b.swaps:
            home.squares[other] = target
            home.squares[slot] = origin
            b.marks.cells[phase * layout.size + place_of(layout, home)][mark] = 1
            home.squares[other] = origin
            home.squares[slot] = target


@kernel
def _mark_block(b: Builder, start: int, end: int) -> None:
    cells = cells_at(b.cells)
    wanted = FAR - b.known
    for index in range(start, end):
        if abs(cells.values[index]) == wanted:
            _decode(b, index)
            phases = b.earlier_phases[b.phase]
            for phase in range(2 * b.probe.shelf.states):
                hope = MAY_WIN if (cells.values[index] > 0) == (phase & 1 == b.phase & 1) else MAY_LOSE
                for slot in range(b.layout.men if phases >> phase & 1 else 0):
                    if b.layout.pieces[slot] & 1 == phase & 1:
                        _mark_origins(b, slot, phase, hope)


@kernel
def mark(b: Builder, start: int, end: int) -> None:
    """Mark the cells that may lead to those that have just become final."""
    cells = cells_at(b.cells)
    wanted = FAR - b.known
    for block in range(start, end, _BLOCK):
        found = False
        for offset in range(_BLOCK if block + _BLOCK <= end else 0):
            value = cells.values[block + offset]
            found |= (value - wanted & 0xFFFF == 0) | (value + wanted & 0xFFFF == 0)
        if found or block + _BLOCK > end:
            _mark_block(b, block, min(block + _BLOCK, end))


@kernel
def _revise_block(b: Builder, start: int, end: int) -> None:
    cells = cells_at(b.cells)
    for index in range(start, end):
        marks = b.marks.cells[index]
        if marks[MAY_LOSE] | marks[MAY_WIN]:
            value = cells.values[index]
            if plies_of(value) > b.known and (marks[MAY_WIN] or value == DRAWN):
                _decode(b, index)
                _set_up(b)
                _decide(b, index, not marks[MAY_WIN])
            else:
                marks[MAY_LOSE] = marks[MAY_WIN] = 0


@kernel
def revise(b: Builder, start: int, end: int) -> None:
    """Judge the marked cells again."""
    for block in range(start, end, _BLOCK):
        found = 0
        for offset in range(_BLOCK if block + _BLOCK <= end else 0):
            found |= b.marks.cells[block + offset][MAY_LOSE] | b.marks.cells[block + offset][MAY_WIN]
        if found or block + _BLOCK > end:
            _revise_block(b, block, min(block + _BLOCK, end))


@kernel
def tally(b: Builder, start: int, end: int) -> None:
    """Count the positions that the cells stand for."""
    layout = b.layout
    for index in range(start, end):
        value = cells_at(layout.mates).values[index]
        if value != UNUSED:
            _decode(b, index)
            folds = layout.folds[b.home.squares[0]]
            same = 0
            for symmetry in range(layout.symmetries):
                if folds >> symmetry & 1:
                    same += b.phase * layout.size + place_by(layout, b.home, symmetry) == index
            shares = b.shares[b.phase]
            shares[EVEN + sign_of(value)] += layout.symmetries // same
            if layout.resets and value != DRAWN:
                ruled = cells_at(layout.resets).values[index]
                if ruled == DRAWN or plies_of(ruled) > b.pos.rules.clock_limit:
                    shares[SPOILED] += layout.symmetries // same
