"""The family's hooks, what it allows in a definition and a FEN, and what the rest of Tenfold may assume."""

from dataclasses import replace

from tenfold.movegen.board.bitboard import read
from tenfold.movegen.board.position import men_of
from tenfold.movegen.board.squares import WHITE
from tenfold.movegen.board.structs import Position
from tenfold.movegen.board.verdicts import OVER
from tenfold.movegen.families.checkless import Checkless, forward_only, without_royalty
from tenfold.movegen.families.obstacles.rules import admit, generate, look_home, make
from tenfold.movegen.variants.variant import Kind, Variant


class Obstacles(Checkless):
    generate = staticmethod(generate)
    make = staticmethod(make)
    admit = staticmethod(admit)
    passing_is_worst = False
    is_race = True

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        variant = without_royalty(variant).without_promotion()
        return replace(variant, kinds=tuple(map(forward_only, variant.kinds)))

    @staticmethod
    def takes_by_its_moves(kind: Kind) -> bool:
        return kind.pawn

    def read_state(self, pos: Position, tokens: list[str], hand: str, move_number: int) -> None:
        super().read_state(pos, tokens, hand, move_number)
        look_home(pos)

    def fault(self, pos: Position) -> str | None:
        side = pos.now.side
        return "the side to move has already won" if men_of(pos, side) & read(pos.rules.home[side ^ 1]) else None

    def landmarks(self) -> list[frozenset[int]]:
        return [frozenset(self.variant.rank_squares(WHITE, 0))]

    def reason(self, pos: Position, occasion: int) -> str:
        return "back rank reached" if occasion == OVER else super().reason(pos, occasion)


FAMILY = Obstacles
