"""The tables that a search finds in a folder. Each is read when the game comes near it."""

import threading
from collections.abc import Callable
from pathlib import Path

import psutil

from tenfold.movegen.game import Game
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import TenfoldError
from tenfold.tablebase import files
from tenfold.tablebase.lookup import material_of
from tenfold.tablebase.material import Material, exchanged, may_follow
from tenfold.tablebase.records import MAX_MEN
from tenfold.tablebase.table import Tablebase

_MEMORY_LEFT_FREE = 1 << 30


class Library:
    """`on_notice` is told, once and from any thread, of a table that cannot be used."""

    def __init__(self, variant: Variant, folder: Path, on_notice: Callable[[str], None] = lambda text: None) -> None:
        self._variant, self._folder, self._on_notice = variant, folder, on_notice
        self.tablebase = Tablebase(variant)
        self._unread: dict[Material, Path] | None = None
        self._lock = threading.Lock()

    def load(self, men: Material) -> None:
        """Read the tables to which these men may come down, the nearest first."""
        with self._lock:
            if self._unread is None:
                self._unread = files.stored(self._variant, self._folder)
            views = [men, exchanged(men)][: 1 + self.tablebase.shelf.flips]
            for material in sorted(self._unread, key=lambda each: (each not in views, len(each))):
                if any(may_follow(self._variant, material, each) for each in views):
                    self._read(material, self._unread.pop(material))

    def _read(self, material: Material, path: Path) -> None:
        try:
            if len(material) == MAX_MEN and psutil.virtual_memory().available < _MEMORY_LEFT_FREE:
                raise TenfoldError(f"too little memory is free to read the endgame table {path}")
            self.tablebase.add(files.read(self._variant, material, path))
        except TenfoldError as error:
            self._on_notice(str(error))

    def approach(self, game: Game) -> threading.Thread | None:
        """Start to `load` in the background."""
        if self._unread == {}:
            return None
        thread = threading.Thread(target=self.load, args=(material_of(game),), name="tenfold tables", daemon=True)
        thread.start()
        return thread
