"""A game in progress: a position, the steps that led to it, and whether it has ended. It needs no compiler."""

import copy
from collections.abc import Callable
from typing import NamedTuple

from tenfold.movegen.board.position import allowed
from tenfold.movegen.board.squares import BLACK, WHITE, name_of
from tenfold.movegen.board.steps import (
    ALL_STEPS,
    DROP,
    LEAVE,
    MANNER,
    NO_STEP,
    PROMOTE,
    StepList,
    origin_of,
    piece_of,
    target_of,
)
from tenfold.movegen.board.structs import PAWNS, Position
from tenfold.movegen.board.tables import restore, snapshot, tables_of
from tenfold.movegen.board.verdicts import CLOCK_RAN_OUT, DRAW, ONGOING, OVER, PAWNLESS, REPEATED, STUCK, WIN
from tenfold.movegen.notation import epd
from tenfold.movegen.notation import fen as fens
from tenfold.movegen.variants import arrays
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import IllegalMoveError, InvalidFenError, LimitError

MAX_GAME_STEPS = 20_000
NULL_MOVE = "0000"  # in coordinates


class Played(NamedTuple):
    """A step, and the game as it stood before it."""

    step: int
    position: bytes
    key: int
    move_number: int


def step_text(variant: Variant, step: int) -> str:
    """A step in coordinates, such as `e2e5`, `e9e10q` or `e7e8+`, a drop `K@h1`, or `K@-` for leaving the board."""
    if step == NO_STEP:
        return NULL_MOVE
    kind = variant.kind(piece_of(step))
    letter = kind.bare_letter
    if step & MANNER in (DROP, LEAVE):
        return f"{letter}@{name_of(target_of(step)) if target_of(step) else '-'}"
    suffix = "+" if kind.promoted_to and kind.letter[0] == "+" else letter.lower()
    return name_of(origin_of(step)) + name_of(target_of(step)) + suffix * (step & MANNER == PROMOTE)


class Game:
    def __init__(self, variant: Variant, fen: str | None = None) -> None:
        self.variant = variant
        self.tables = tables_of(variant)
        start = variant.start_fen if fen is None else arrays.fen_for(variant, fen)
        self.pos, self.move_number = fens.read(self.tables, start)
        self.history: list[Played] = []
        self._candidates: list[int] | None = None
        self._legal: list[int] | None = None
        self._stuck: bool | None = None

    def copy(self) -> Game:
        twin = self.branch()
        twin.history = list(self.history)
        return twin

    def branch(self) -> Game:
        """A copy without the past, for looking ahead."""
        twin = copy.copy(self)
        twin.pos, twin.history = self.copy_position(), []
        return twin

    def complete_turn(self, steps: list[int], choose: Callable[[Game], int]) -> list[int]:
        """The first steps of a turn, followed by those that `choose` picks until the turn is over."""
        game = self.branch()
        for step in steps:
            game.push(step)
        while game.pos.now.midturn:
            game.push(choose(game))
        return [played.step for played in game.history]

    def copy_position(self) -> Position:
        return self.tables.position(snapshot(self.pos))

    def fen(self) -> str:
        return fens.write(self.tables, self.pos, self.move_number)

    def candidates(self) -> list[int]:
        """The legal steps, and perhaps some that `position.allowed` refuses."""
        if self._candidates is None:
            out = StepList()
            self._candidates = out.steps[: self.pos.rules.generate(self.pos, out, ALL_STEPS)]
        return self._candidates

    def legal_steps(self) -> list[int]:
        if self._legal is None:
            self._legal = [step for step in self.candidates() if allowed(self.pos, step)]
        return self._legal

    def is_stuck(self) -> bool:
        if self._stuck is None:
            self._stuck = not any(allowed(self.pos, step) for step in self.candidates())
        return self._stuck

    def after_pass(self) -> Position:
        """The position after a null move, which passes a whole turn. Raises IllegalMoveError."""
        now = self.pos.now
        if now.checker or now.midturn or now.over:
            when = "in the middle of a turn" if now.midturn else "once the game is over" if now.over else "in check"
            raise IllegalMoveError(f"a side cannot pass {when}")
        board, _, rights, _, _, _, *state = epd.fen_fields(self.fen())
        counters = (str(min(count, fens.MAX_COUNTER)) for count in (now.clock + 1, self.move_number + now.side))
        try:  # Reading it lets the family work out the rest of its state.
            return fens.read(self.tables, " ".join([board, "bw"[now.side], rights, "-", *counters, *state]))[0]
        except InvalidFenError as error:
            raise IllegalMoveError(f"a side cannot pass into an {error}") from None

    def push(self, step: int) -> None:
        """Play one of `legal_steps`, or NO_STEP for a null move, which raises what `after_pass` raises."""
        if len(self.history) >= MAX_GAME_STEPS:
            raise LimitError(f"a game can be at most {MAX_GAME_STEPS} steps long")
        pos = self.pos
        side = pos.now.side
        played = Played(step, snapshot(pos), pos.now.key, self.move_number)
        if step == NO_STEP:
            restore(pos, snapshot(self.after_pass()))
        else:
            pos.rules.make(pos, step)
        self.history.append(played)
        pos.ply = pos.now.logged = 0
        self.move_number += side == BLACK and pos.now.side == WHITE
        self._candidates = self._legal = self._stuck = None

    def pop(self) -> int:
        played = self.history.pop()
        restore(self.pos, played.position)
        self.move_number = played.move_number
        self._candidates = self._legal = self._stuck = None
        return played.step

    def recent_keys(self) -> list[int]:
        """The keys of the earlier positions that could still recur, oldest first."""
        span = max(self.pos.now.clock, self.tables.family.lookback)
        return [played.key for played in self.history[max(0, len(self.history) - span) :]]

    def verdict(self) -> int:
        """LOSS, DRAW or WIN for a side to move that has no step."""
        return self.pos.rules.judge(self.pos, OVER if self.pos.now.over else STUCK)

    def ending(self) -> tuple[int | None, str] | None:
        """The winner's colour, or None for a draw, and the reason; None if the game goes on."""
        pos, now = self.pos, self.pos.now
        occasions = {OVER: bool(now.over), STUCK: self.is_stuck()}
        if not now.midturn:
            occasions[PAWNLESS] = pos.size[WHITE + PAWNS] + pos.size[BLACK + PAWNS] == 0
            # The whole game is looked through, since a swap can undo a pawn's step.
            occasions[REPEATED] = sum(played.key == now.key for played in self.history) + 1 >= pos.rules.repetitions
            occasions[CLOCK_RAN_OUT] = now.clock >= pos.rules.clock_limit
        for occasion, arises in occasions.items():
            if arises and (verdict := pos.rules.judge(pos, occasion)) != ONGOING:
                winner = None if verdict == DRAW else now.side ^ (verdict != WIN)
                return winner, self.tables.family.reason(pos, occasion)
        return None
