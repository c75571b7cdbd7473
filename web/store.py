"""Saved games: one JSON file each, in the user's data folder."""

import contextlib
import json
import re
import secrets
from collections.abc import Iterator
from pathlib import Path

import filelock
from pydantic import ValidationError

from tenfold import TenfoldError
from tenfold.movegen.variants import catalog
from tenfold.support import disk
from tenfold.support.validation import complaint
from tenfold.web.messages import SavedGame

_MAX_BYTES = 16 << 20
_NAME = re.compile(r"[\w -]{1,80}", re.ASCII)


class NoSuchGameError(TenfoldError):
    def __init__(self) -> None:
        super().__init__("there is no such saved game")


def default_folder() -> Path:
    return disk.data_folder() / "games"


def _with_its_rules(game: SavedGame) -> SavedGame:
    """A user's own game is loaded from the saved one, which keeps its rules however their file has changed."""
    if game.definition:
        game.variant = game.tags["Variant"] = catalog.adopt_beside(game.variant, game.definition)
    return game


class Store:
    """Every method raises TenfoldError if the disk refuses."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise TenfoldError(
                f"cannot make {folder}, for saved games: {error.strerror}; TENFOLD_DATA chooses another place"
            ) from error

    def _path(self, name: str) -> Path:
        if not _NAME.fullmatch(name):
            raise NoSuchGameError
        return self.folder / f"{name}.json"

    def _lock_path(self, name: str) -> Path:
        return self.folder / "locks" / name

    @contextlib.contextmanager
    def claim(self, name: str) -> Iterator[None]:
        """Keep other servers from a game, so that none saves over another's steps. One server may claim it often."""
        if not self._path(name).exists():
            raise NoSuchGameError
        path = self._lock_path(name)
        with contextlib.ExitStack() as held:
            try:
                held.enter_context(filelock.FileLock(path, timeout=0, thread_local=False, is_singleton=True))
            except filelock.Timeout:
                raise TenfoldError("that game is open in another 'tenfold play': close its page there") from None
            except OSError:
                pass  # A folder that cannot be written can still be looked at, and `save` will give the cause.
            yield

    def add(self, game: SavedGame) -> str:
        self.save(name := secrets.token_hex(6), game)
        return name

    def save(self, name: str, game: SavedGame) -> None:
        try:
            disk.write_whole(self._path(name), json.dumps(game.model_dump(exclude_defaults=True)).encode())
        except OSError as error:
            raise TenfoldError(f"the game could not be saved in {self.folder}: {error.strerror}") from error

    def load(self, name: str) -> SavedGame:
        if not (path := self._path(name)).exists():
            raise NoSuchGameError
        text = disk.read_text(path, "the saved game", _MAX_BYTES, TenfoldError)
        try:
            return _with_its_rules(SavedGame.model_validate_json(text, strict=True))
        except ValidationError as error:
            raise TenfoldError(f"cannot read the saved game {path}: {complaint(error)}") from None

    def delete(self, name: str) -> None:
        """Raises TenfoldError, also for a game that another server has claimed."""
        try:
            with contextlib.suppress(NoSuchGameError), self.claim(name):
                self._path(name).unlink(missing_ok=True)
            self._lock_path(name).unlink(missing_ok=True)
        except OSError as error:
            raise TenfoldError(f"the game could not be deleted: {error.strerror}") from error

    def names(self) -> list[str]:
        """The last saved first."""
        paths = [path for path in self.folder.glob("*.json") if _NAME.fullmatch(path.stem) and path.is_file()]
        return [path.stem for path in sorted(paths, key=lambda path: -path.stat().st_mtime_ns)]
