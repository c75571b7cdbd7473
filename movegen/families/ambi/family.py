"""The family's hooks, what it allows in a definition and a FEN, and what the rest of Tenfold may assume."""

from dataclasses import replace

from tenfold.movegen.board.position import allowed, set_midturn
from tenfold.movegen.board.squares import file_of
from tenfold.movegen.board.steps import ALL_STEPS, StepList
from tenfold.movegen.board.structs import Position, Rules
from tenfold.movegen.families.ambi.rules import LEFT, RIGHT, generate, is_legal, make
from tenfold.movegen.families.base import EndingState
from tenfold.movegen.families.royal import Royal
from tenfold.movegen.generate.check import check_on_any
from tenfold.movegen.notation import placement
from tenfold.movegen.variants.variant import Variant


class Ambi(Royal):
    generate = staticmethod(generate)
    is_legal = staticmethod(is_legal)
    make = staticmethod(make)
    find_check = staticmethod(check_on_any)
    castles = False
    long_turns = True
    paired_steps = True
    orthodox_mates = True
    royal_counts = range(1, 3)

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        """An array that marks no man is split down the middle. A middle file goes to the left half."""
        right_half = tuple(replace(kind, letter=f"{kind.letter}~") for kind in variant.kinds)
        variant = replace(variant, kinds=variant.kinds + right_half, en_passant=False)
        if "~" in variant.start_fen:
            return variant
        men = placement.of_fen(variant, variant.start_fen)
        for square, piece in men.items():
            from_left = variant.files - 1 - file_of(square) if piece & 1 else file_of(square)
            men[square] += 2 * len(right_half) * (2 * from_left >= variant.files)
        return variant.with_field(0, placement.write(variant, men))

    def configure(self, rules: Rules) -> None:
        for piece in self.variant.all_pieces():
            rules.movers[piece].mark = RIGHT if "~" in self.variant.symbol(piece) else LEFT

    def read_state(self, pos: Position, tokens: list[str], hand: str, move_number: int) -> None:
        if tokens not in ([], ["R"]):
            raise self.bad_state(tokens)
        set_midturn(pos, bool(tokens))

    def write_state(self, pos: Position) -> list[str]:
        return ["R"] if pos.now.midturn else []

    def ending_states(self) -> list[EndingState]:
        return [EndingState(), EndingState(midturn=True)]

    def check_fault(self, pos: Position) -> str | None:
        if not pos.now.midturn:
            return super().check_fault(pos)
        pos.now.checker = check_on_any(pos)
        out = StepList()
        if any(allowed(pos, step) for step in out.steps[: generate(pos, out, ALL_STEPS)]):
            return None
        return "the right half is to step, and has no legal step"


FAMILY = Ambi
