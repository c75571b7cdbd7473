"""Guiding a person's clicks: XBoard reports them with `lift` and `put`, and obeys `highlight` and `choice`."""

from tenfold.protocol.cecp.notation import placement_of
from tenfold.protocol.cecp.xboard.gestures import Gesture
from tenfold.protocol.cecp.xboard.wire import Wire

# XBoard's colours, of which the last three also tell it what a click there means.
QUIET, CAPTURE = "Y", "R"
VICTIM = "C"  # The man is taken, and the move goes on.
ENGINE_CHOOSES = "B"  # The move needs a suffix, which `choice` gives.
PERSON_CHOOSES = "M"  # A promotion, to one of the pieces that `choice` lists.


class Pointer:
    """A man that has been lifted, with the gestures that it could make."""

    def __init__(self, wire: Wire, gestures: list[Gesture], men: dict[str, str]) -> None:
        self._wire, self._gestures, self._men = wire, gestures, men
        self._victims: set[str] = set()
        self.resting_on: str | None = None  # The victim last clicked, from which XBoard will report another `lift`.

    def highlight(self) -> str:
        marks = {target: self._mark(target) for target in {gesture.target for gesture in self._complete()}}
        marks |= dict.fromkeys(self._next_victims(), VICTIM)
        return f"highlight {placement_of(self._wire.variant, marks)}"

    def put(self, square: str) -> list[str]:
        if square in self._next_victims():
            self._victims.add(square)
            self.resting_on = square
            return []
        letters = self._suffixes(square)
        return [f"choice {letters}"] if letters else []

    def _complete(self) -> list[Gesture]:
        return [gesture for gesture in self._gestures if set(gesture.victims) == self._victims]

    def _next_victims(self) -> set[str]:
        open_ = [set(gesture.victims) for gesture in self._gestures if self._victims <= set(gesture.victims)]
        return set[str]().union(*open_) - self._victims

    def _suffixes(self, target: str) -> str:
        return "".join(gesture.letter for gesture in self._complete() if gesture.origin and gesture.target == target)

    def _mark(self, target: str) -> str:
        if suffixes := self._suffixes(target):
            return ENGINE_CHOOSES if len(suffixes) == 1 else PERSON_CHOOSES
        return CAPTURE if target in self._men and not self._victims else QUIET
