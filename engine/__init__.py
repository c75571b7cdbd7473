"""Tenfold, an engine for chess on a hundred squares. The names in `__all__` are its whole public API."""

from tenfold import pgn
from tenfold.board import BLACK, WHITE, Board, Move, Outcome, load_variants, variants
from tenfold.problems import Solution, solve
from tenfold.search.limits import Limit
from tenfold.searcher import Searcher, analyse
from tenfold.support.errors import (
    AmbiguousMoveError,
    BookError,
    DefinitionError,
    IllegalMoveError,
    InvalidFenError,
    InvalidMoveError,
    LimitError,
    TablebaseError,
    TenfoldError,
    UnknownVariantError,
    WeightsError,
)
from tenfold.thinking import Line, Search

__version__ = "0.1.0"

__all__ = [
    "BLACK",
    "WHITE",
    "AmbiguousMoveError",
    "Board",
    "BookError",
    "DefinitionError",
    "IllegalMoveError",
    "InvalidFenError",
    "InvalidMoveError",
    "Limit",
    "LimitError",
    "Line",
    "Move",
    "Outcome",
    "Search",
    "Searcher",
    "Solution",
    "TablebaseError",
    "TenfoldError",
    "UnknownVariantError",
    "WeightsError",
    "analyse",
    "load_variants",
    "pgn",
    "solve",
    "variants",
]
