"""Games in PGN, written and read. The names in `__all__` are public, and docs/pgn.md defines the format."""

from tenfold.pgn.reader import read_file, read_games
from tenfold.pgn.tree import Game, GameNode, PgnError
from tenfold.pgn.writer import write_game

__all__ = ["Game", "GameNode", "PgnError", "read_file", "read_games", "write_game"]
