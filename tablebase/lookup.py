"""What the tables say of a game's position and of each of its steps. It needs no compiler."""

from collections.abc import Callable
from typing import NamedTuple

from tenfold.movegen.board.position import headcount
from tenfold.movegen.board.verdicts import DRAW, LOSS, WIN
from tenfold.movegen.game import Game
from tenfold.tablebase.material import Material
from tenfold.tablebase.probe import UNKNOWN, find, to_mate, to_reset
from tenfold.tablebase.records import UNUSED, plies_of, sign_of
from tenfold.tablebase.table import Tablebase


class Verdict(NamedTuple):
    """LOSS, DRAW or WIN for one side, in so many `turns` of both, as if there were no fifty-move rule.

    `spoiled` says whether that rule makes a draw of it, from the present count. None is for a table that cannot tell.
    """

    result: int
    turns: int = 0
    spoiled: bool | None = False

    @property
    def moves(self) -> int:
        """The winner's turns."""
        return (self.turns + 1) // 2

    @property
    def rank(self) -> tuple[int, int]:
        """Higher is better."""
        return self.result, -self.result * self.turns

    def __str__(self) -> str:
        words = {WIN: f"wins in {self.moves}", DRAW: "draws", LOSS: f"loses in {self.moves}"}[self.result]
        notes = {False: "", True: ", but for the fifty-move rule", None: ", if the fifty-move rule allows"}
        return words + notes[self.spoiled]


def material_of(game: Game) -> Material:
    return tuple(sorted(filter(None, (game.pos.board[square] for square in game.variant.squares))))


class Lookup:
    """`fetch` is asked to add an ending's table to the tablebase, if it can, before each probe."""

    def __init__(self, tablebase: Tablebase, fetch: Callable[[Material], None] = lambda material: None) -> None:
        self._tablebase, self._fetch, self._probe = tablebase, fetch, tablebase.probe()

    def position(self, game: Game) -> Verdict | None:
        """For the side to move, or None if no table has it."""
        now, paired = game.pos.now, game.tables.family.paired_steps
        if now.over or not headcount(game.pos, now.side):
            return Verdict(game.verdict())
        if now.runner or (now.midturn and not paired):
            verdicts = self.steps(game) or {0: Verdict(game.verdict())}
            return None if None in verdicts.values() else max(filter(None, verdicts.values()), key=lambda one: one.rank)
        self._fetch(material_of(game))
        if not find(self._probe, game.pos) or (value := to_mate(self._probe)) == UNUSED:
            return None
        if not value:
            return Verdict(DRAW)
        plies, left, reset = plies_of(value), game.variant.clock_limit - now.clock, to_reset(self._probe)
        spoiled = plies > max(left, 0) and (None if reset == UNKNOWN else not reset or plies_of(reset) > left)
        return Verdict(sign_of(value), (plies + 1) // 2 if paired else plies, spoiled)

    def steps(self, game: Game) -> dict[int, Verdict | None]:
        """For the side that makes each."""
        return {step: self._step(game, step) for step in game.legal_steps()}

    def _step(self, game: Game, step: int) -> Verdict | None:
        (after := game.branch()).push(step)
        if (verdict := self.position(after)) is None or verdict.result == DRAW or after.pos.now.midturn:
            return verdict
        return Verdict(-verdict.result, verdict.turns + 1, verdict.spoiled)

    def line(self, game: Game) -> list[int]:
        """The quickest win against the longest defence. It is empty for a draw."""
        game = game.branch()
        while (verdict := self.position(game)) and verdict.turns:
            ranks = {step: found.rank for step, found in self.steps(game).items() if found}
            game.push(max(ranks, key=ranks.__getitem__))
        return [played.step for played in game.history]
