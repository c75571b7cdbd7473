"""The kernels: how steps are generated, made and judged."""

from tenfold.movegen.board.position import men_of, royals
from tenfold.movegen.board.squares import BLACK, NOWHERE, WHITE
from tenfold.movegen.board.steps import StepList, victim_of
from tenfold.movegen.board.structs import Position
from tenfold.movegen.board.verdicts import ONGOING, PAWNLESS
from tenfold.movegen.generate import check, endings, legality
from tenfold.movegen.generate.legality import screen
from tenfold.movegen.generate.making import end_turn, play
from tenfold.movegen.generate.moves import candidates
from tenfold.movegen.jit import inline, kernel, lowest


@inline
def has_spare(pos: Position, colour: int) -> bool:
    return pos.count[pos.board[pos.now.king[colour]]] > 1


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    n = candidates(pos, out, men_of(pos, pos.now.side), wanted)
    return n if has_spare(pos, pos.now.side) else screen(pos, out, n)


@kernel
def is_legal(pos: Position, step: int) -> bool:
    return has_spare(pos, pos.now.side) or legality.is_legal(pos, step)


@kernel
def find_check(pos: Position) -> int:
    return NOWHERE if has_spare(pos, pos.now.side) else check.find_check(pos)


@kernel
def make(pos: Position, step: int) -> None:
    play(pos, step)
    if pos.rules.movers[victim_of(step)].royal:
        enemy = pos.now.side ^ 1
        pos.now.king[enemy] = lowest(royals(pos, enemy))
    end_turn(pos, step)


@kernel
def judge(pos: Position, occasion: int) -> int:
    if occasion == PAWNLESS and (has_spare(pos, WHITE) or has_spare(pos, BLACK)):
        return ONGOING
    return endings.judge(pos, occasion)
