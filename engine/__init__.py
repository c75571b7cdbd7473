"""Tenfold, an engine for chess on a hundred squares. The names in `__all__` are its whole public API."""

from tenfold.board import BLACK, WHITE, Board, Move, Outcome, variants
from tenfold.movegen.errors import (
    AmbiguousMoveError,
    IllegalMoveError,
    InvalidFenError,
    InvalidMoveError,
    LimitError,
    TenfoldError,
    UnknownVariantError,
)

__version__ = "0.1.0"

__all__ = [
    "BLACK",
    "WHITE",
    "AmbiguousMoveError",
    "Board",
    "IllegalMoveError",
    "InvalidFenError",
    "InvalidMoveError",
    "LimitError",
    "Move",
    "Outcome",
    "TenfoldError",
    "UnknownVariantError",
    "variants",
]
