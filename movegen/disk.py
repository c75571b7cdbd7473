"""Reading the text files that people save, and writing files that must never be found half written."""

import codecs
import os
import re
from pathlib import Path

from tenfold.movegen.errors import TenfoldError


def decode(data: bytes) -> str:
    """UTF-16 is known by its mark or its zero bytes. Any line that is not UTF-8 is Latin-1, as Windows extends it."""
    if data.startswith(codecs.BOM_UTF16_BE) or data[:1] == b"\0":
        return data.decode("utf-16-be", errors="replace")
    if data.startswith(codecs.BOM_UTF16_LE) or data[1:2] == b"\0":
        return data.decode("utf-16-le", errors="replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return "".join(map(_decode_line, data.splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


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
