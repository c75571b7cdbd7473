"""In a race, the first man on the enemy's home rank wins. A threat to land there is to its search what a check is."""

from tenfold.movegen.board.bitboard import only, read, write
from tenfold.movegen.board.position import vacant
from tenfold.movegen.board.steps import StepList, origin_of, target_of
from tenfold.movegen.board.structs import Position
from tenfold.movegen.generate.attacks import pawn_attacks, queen_sight
from tenfold.movegen.generate.moves import reach_of
from tenfold.movegen.jit import Bits, join, kernel, lowest, without_lowest
from tenfold.search.checking import checking_squares, discoverers
from tenfold.search.worker import Frame


@kernel
def note_threats(pos: Position, frame: Frame) -> None:
    """Count among a frame's checks the moves that threaten to land in a hole of the enemy's home rank."""
    side = pos.now.side
    holes = read(pos.rules.home[side ^ 1]) & vacant(pos)
    while holes:
        hole = lowest(holes)
        holes = without_lowest(holes)
        seen = queen_sight(pos, hole)
        write(frame.discoverers, read(frame.discoverers) | discoverers(pos, hole, seen))
        for piece in range(2 + side, pos.rules.pieces, 2):
            squares = frame.check_squares[piece]
            write(squares, read(squares) | checking_squares(pos, piece, hole, seen))


@kernel
def _lanes(pos: Position) -> Bits:
    """The squares on which the side to move might bar an enemy piece's way home."""
    holes = read(pos.rules.home[pos.now.side]) & vacant(pos)
    lanes = join(0, 0)
    pieces = read(pos.groups[pos.now.side ^ 1])
    while pieces:
        origin = lowest(pieces)
        pieces = without_lowest(pieces)
        targets = reach_of(pos, origin)
        if targets & holes:
            if pos.rules.movers[pos.board[origin]].far:  # it can be stopped in other ways too
                return vacant(pos)
            lanes |= targets & queen_sight(pos, lowest(targets & holes))
    return lanes


@kernel
def keep_parries(pos: Position, out: StepList, count: int) -> int:
    """Of quiet steps, keep those that might meet the threat, or else one to lose by. Returns how many they are."""
    lanes = _lanes(pos)
    prey = read(pos.rules.home[pos.now.side]) & pawn_attacks(pos, pos.now.side ^ 1)
    kept = 0
    for index in range(count):
        step = out.steps[index]
        out.steps[kept] = step
        kept += bool(lanes & only(target_of(step)) | prey & only(origin_of(step)))
    return max(kept, min(count, 1))
