"""Reading the text files that people save, and writing files that must never be found half written."""

import contextlib
import os
import re
from pathlib import Path

lazy import chardet
lazy import platformdirs

from tenfold.support.errors import TenfoldError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def data_folder() -> Path:
    """Where the user's saved games and endgame tables are kept."""
    return Path(os.environ.get("TENFOLD_DATA") or platformdirs.user_data_dir("tenfold", appauthor=False))


def tables_folder() -> Path:
    return data_folder() / "tablebases"


def decode(data: bytes) -> str:
    """Text in UTF-8, UTF-16 or Windows' Latin-1. What is no text at all is left for its parser to refuse."""
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    return data.decode(found["encoding"] or "utf-8", errors="replace")


def plain(text: str) -> str:
    """Without byte order marks or DOS's mark of the end, and with one kind of line end."""
    return re.sub(r"\r\r?\n?", "\n", text).replace("\ufeff", "").rstrip("\x1a")


def read_text(path: Path, what: str, most: int, error: type[TenfoldError]) -> str:
    """The `plain` text of a file of at most `most` bytes. `what` it is goes into the message of an `error`."""
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError) as cause:
        raise error(f"cannot read {what} {path}: {getattr(cause, 'strerror', cause)}") from cause
    if len(data) > most:
        size = f"{most >> 20} MB" if most >> 20 else f"{most >> 10} kB"
        raise error(f"{what} {path} is larger than {size}")
    return plain(decode(data))


def write_whole(path: Path, content: bytes) -> None:
    """Whenever the machine stops, the file holds either what it held or all of `content`. Raises OSError."""
    partial = path.with_name(f".tenfold-{os.urandom(6).hex()}.partial")  # a name that no file of the user's has
    try:
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def append_whole(path: Path, content: bytes) -> None:
    """Add all of `content` to a file, or none of it if the disk fills. Raises OSError."""
    size = path.stat().st_size if path.exists() else 0
    try:
        with path.open("ab") as file:
            file.write(content)
            file.flush()
            if path.is_file():  # A device cannot be synchronised.
                os.fsync(file.fileno())
    except OSError:
        with contextlib.suppress(OSError):
            os.truncate(path, size)
        raise
