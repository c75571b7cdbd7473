"""A player's clock in one game."""

from tenfold.arena.process import Fault
from tenfold.arena.settings import Player

GRACE = 2.0  # Seconds past its time, after which an engine is not late but hung.


class Clock:
    """As CECP engines do, it counts the player's `turns` of the opening toward the first control."""

    def __init__(self, player: Player, turns: int) -> None:
        self._player, self._turns = player, turns
        self.left = player.control.seconds if player.control else player.move_time
        """Seconds, or None for a player whom only nodes or depth limit."""
        self.increment = player.control.increment if player.control else 0.0

    @property
    def moves_to_go(self) -> int | None:
        control = self._player.control
        return control.moves - self._turns % control.moves if control and control.moves else None

    @property
    def timeout(self) -> float:
        """How long to wait for a move."""
        return self._player.timeout if self.left is None else self.left + self._player.margin + GRACE

    def charge(self, seconds: float) -> None:
        """Raises Fault if there was not so much left."""
        if self.left is not None:
            if seconds > self.left + self._player.margin:
                raise Fault("time", f"took {seconds:.3f} s with {self.left:.3f} s left")
            self.left = max(0.0, self.left - seconds)

    def end_turn(self) -> None:
        if (control := self._player.control) and self.left is not None:
            self.left += control.increment + (control.seconds if self.moves_to_go == 1 else 0)
        else:
            self.left = self._player.move_time
        self._turns += 1
