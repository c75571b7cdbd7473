"""The interface behind which each rule keeps what Python must know of it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Self

from tenfold.movegen.board.structs import Position, Rules
from tenfold.movegen.families.explain import Attempt, Markers, Reason, listed
from tenfold.movegen.game import Game
from tenfold.movegen.variants.inheritance import Inheritance
from tenfold.movegen.variants.variant import Variant


class Rule(ABC):
    """A frozen dataclass of what a game's keys say. Its module calls it RULE, and `keys.RULES` lists those keys."""

    @property
    def name(self) -> str:
        return type(self).__module__.rpartition(".")[2]

    @property
    def is_goal(self) -> bool:
        """Whether it gives another way to win than checkmate."""
        return False

    @property
    def inverts(self) -> bool:
        """Whether it makes men a burden."""
        return False

    @classmethod
    @abstractmethod
    def read(cls, inherited: Inheritance, variant: Variant) -> Self | None:
        """None if the keys do not switch it on. Raises KeyFault."""

    def adapt(self, variant: Variant) -> Variant:
        """The game with what the rule implies, such as the marked forms of its pieces. Raises KeyFault."""
        return variant

    @abstractmethod
    def configure(self, variant: Variant, rules: Rules) -> None:
        """Fill in its part of `Rules.combined`."""

    @abstractmethod
    def words(self, variant: Variant) -> list[str]:
        """For the manual, under the ways to win if it `is_goal`."""

    def reason(self, pos: Position) -> str:
        """A few words, if it is this rule that has ended the game."""
        return ""

    def mark(self, game: Game, markers: Markers) -> None:
        """As in Explainer."""
        return

    def why_illegal(self, attempt: Attempt, step: int) -> Reason | None:
        """For a step that the piece's own moves allow."""
        return None


def names(variant: Variant, letters: Iterable[str], conjunction: str = "or") -> str:
    """As in "knight or bishop"."""
    found = [kind.name for kind in variant.kinds if kind.letter in set(letters)]
    return listed(found).replace(" and ", f" {conjunction} ")
