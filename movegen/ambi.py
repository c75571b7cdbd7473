"""Ambi-Chess: a turn is a step by the left half of an army, then one by the right. Either king can be mated."""

from dataclasses import replace

from tenfold.movegen import orthodox, placement, royalty
from tenfold.movegen.jit import kernel
from tenfold.movegen.position import allowed, marked, men_of, set_midturn, unmake
from tenfold.movegen.records import Position, Rules
from tenfold.movegen.squares import file_of
from tenfold.movegen.steps import ALL_STEPS, StepList
from tenfold.movegen.variant import Variant

LEFT, RIGHT = 1, 2  # values of `Mover.mark`


@kernel
def generate(pos: Position, out: StepList, wanted: int) -> int:
    half = marked(pos, men_of(pos, pos.now.side), RIGHT if pos.now.midturn else LEFT)
    n = orthodox.candidates(pos, out, half, wanted)
    return royalty.screen_all(pos, out, n) if pos.now.midturn else orthodox.doubt_all(out, n)


@kernel
def make(pos: Position, step: int) -> None:
    """Between the two steps, `State.checker` tells what the right half must answer."""
    orthodox.play(pos, step)
    set_midturn(pos, not pos.now.midturn)
    if pos.now.midturn:
        pos.now.checker = royalty.check_on_any(pos)
    else:
        royalty.end_turn(pos, step)


@kernel
def is_legal(pos: Position, step: int) -> bool:
    """Check is judged when the turn ends, so a left step is legal if any legal right step can follow."""
    if pos.now.midturn:
        return royalty.try_out(pos, step)
    make(pos, step)
    answered = False
    for index in range(generate(pos, pos.scratch, ALL_STEPS)):
        if allowed(pos, pos.scratch.steps[index]):
            answered = True
            break
    unmake(pos)
    return answered


class Ambi(orthodox.Orthodox):
    generate = staticmethod(generate)
    is_legal = staticmethod(is_legal)
    make = staticmethod(make)
    find_check = staticmethod(royalty.check_on_any)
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

    def check_fault(self, pos: Position) -> str | None:
        if not pos.now.midturn:
            return super().check_fault(pos)
        pos.now.checker = royalty.check_on_any(pos)
        out = StepList()
        if any(allowed(pos, step) for step in out.steps[: generate(pos, out, ALL_STEPS)]):
            return None
        return "the right half is to step, and has no legal step"


FAMILY = Ambi
