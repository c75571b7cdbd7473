"""Standard output and error, which behave alike on every system once they are prepared."""

import contextlib
import errno
import io
import os
import sys
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class OutputError(Exception):
    """Standard output or error cannot be written. It is no OSError, lest a command blame one of its own files."""


class _Pipe(io.FileIO):
    def write(self, data: ReadableBuffer, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno in (errno.EPIPE, errno.EINVAL):  # The second is how Windows says that the reader has gone.
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
            raise OutputError(f"cannot write the output: {error.strerror}") from error


def prepare() -> None:
    """Have each line written at once, whatever its characters, and a closed pipe raise BrokenPipeError."""
    sys.stdout, sys.stderr = _prepared(sys.stdout), _prepared(sys.stderr)


def _prepared(stream: TextIO) -> TextIO:
    if isinstance(stream, io.TextIOWrapper):
        if stream in (sys.__stdout__, sys.__stderr__) and not stream.isatty():
            stream.flush()
            stream = io.TextIOWrapper(io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False)), stream.encoding)
        # Our own text is ASCII, but we quote the user's, which the console may be unable to encode.
        stream.reconfigure(errors="backslashreplace", line_buffering=True)
    return stream


def flush() -> None:
    """Raises BrokenPipeError or OutputError for any write that was lost, even one whose error argparse passed over."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.flush()


def abandon() -> None:
    """Discard what cannot be written, since Python flushes once more as it exits."""
    with open(os.devnull, "wb") as null:  # noqa: PTH123
        for stream in filter(None, (sys.stdout, sys.stderr)):
            with contextlib.suppress(OSError, OutputError):
                stream.flush()
            os.dup2(null.fileno(), stream.fileno())
