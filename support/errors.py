"""The errors that bad input raises. Each message names the cause."""


class TenfoldError(ValueError):
    """Input that Tenfold cannot accept."""


class UnknownVariantError(TenfoldError):
    """No game has this name."""


class DefinitionError(TenfoldError):
    """The definition of a game or a piece is malformed, or asks for a rule that is not supported."""


class KeyFault(DefinitionError):
    """One key of a definition is to blame. `reason` continues a sentence that begins with the key."""

    def __init__(self, key: str, reason: str) -> None:
        super().__init__(f"{key} {reason}")
        self.key, self.reason = key, reason


class InvalidFenError(TenfoldError):
    """A FEN is malformed, or describes an impossible position."""


class InvalidMoveError(TenfoldError):
    """Text is not a move at all."""


class IllegalMoveError(TenfoldError):
    """A well-formed move cannot be played in this position."""


class AmbiguousMoveError(TenfoldError):
    """SAN fits more than one legal move."""


class WeightsError(TenfoldError):
    """A file of weights cannot be read, or does not fit its game."""


class BookError(TenfoldError):
    """An opening book cannot be read, or does not fit its game."""


class TablebaseError(TenfoldError):
    """An endgame table cannot be read, or there can be none for these men."""


class LimitError(TenfoldError):
    """A value lies outside a stated limit."""


def quoted(text: str) -> str:
    """A user's text, escaped and cut short, for an error message."""
    return ascii(text if len(text) <= 40 else text[:40] + "...")


def require_range(name: str, value: float, low: float, high: float) -> None:
    """Raise LimitError unless low <= value <= high. Integer bounds ask for an integer."""
    if isinstance(high, int) and not hasattr(value, "__index__"):
        raise LimitError(f"{name} must be a whole number, not {value!r}")
    if not low <= value <= high:
        raise LimitError(f"{name} must be from {low} to {high}, not {value}")
