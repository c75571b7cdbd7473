"""The family's hooks, what it allows in a definition and a FEN, and what the rest of Tenfold may assume."""

from tenfold.movegen.board.position import headcount
from tenfold.movegen.board.structs import Position, Rules
from tenfold.movegen.board.verdicts import STUCK
from tenfold.movegen.families.butter.rules import generate, judge, make
from tenfold.movegen.families.checkless import Checkless, bare_fault, pawn_fault, without_royalty
from tenfold.movegen.variants.variant import Kind


class Butter(Checkless):
    generate = staticmethod(generate)
    make = staticmethod(make)
    judge = staticmethod(judge)
    adapt = staticmethod(without_royalty)

    @staticmethod
    def takes_by_its_moves(kind: Kind) -> bool:
        return False

    def configure(self, rules: Rules) -> None:
        rules.prey[:] = [0, 0]  # nothing is taken by landing on it

    def fault(self, pos: Position) -> str | None:
        return bare_fault(pos) or self.place_fault(pos)

    def place_fault(self, pos: Position) -> str | None:
        return pawn_fault(pos, self.variant)

    def reason(self, pos: Position, occasion: int) -> str:
        return "stalemate" if occasion == STUCK and headcount(pos, pos.now.side) else super().reason(pos, occasion)


FAMILY = Butter
