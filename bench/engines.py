"""Engines as child processes, for the scripts of this folder."""

import os
import queue
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self


class Reply(NamedTuple):
    """A line from an engine, and the `time.perf_counter()` at which it came."""

    text: str
    at: float


def find_program(name: str) -> str:
    """The path of a program that is beside this Python, on PATH or among Debian's games. Exits if there is none."""
    folders = [str(Path(sys.executable).parent), os.environ.get("PATH", ""), "/usr/games"]
    path = shutil.which(name, path=os.pathsep.join(folders))
    if path is None:
        sys.exit(f"error: this benchmark needs '{name}', which is not on PATH")
    return str(Path(path).absolute())


def warm_up(tenfold: str) -> None:
    """Fill Tenfold's cache of compiled code."""
    subprocess.run([tenfold, "warmup"], check=True, stdout=sys.stderr)


class Engine:
    """A running engine, spoken to a line at a time. As a context manager it ends the process."""

    def __init__(self, command: Sequence[str], env: Mapping[str, str] | None = None) -> None:
        self.launched = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env={**os.environ, **(env or {})}
        )
        self._replies: queue.SimpleQueue[Reply | None] = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        for line in self.process.stdout or ():
            self._replies.put(Reply(line.strip(), time.perf_counter()))
        self._replies.put(None)

    def send(self, *lines: str) -> float:
        """Send the lines, and return the time at which they went."""
        assert self.process.stdin
        sent = time.perf_counter()
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()
        return sent

    def until(self, text: str, timeout: float = 300) -> list[Reply]:
        """Every line up to and including the first that holds `text`. Raises TimeoutError or EOFError."""
        deadline = time.perf_counter() + timeout
        replies: list[Reply] = []
        while not replies or text not in replies[-1].text:
            try:
                reply = self._replies.get(timeout=max(0, deadline - time.perf_counter()))
            except queue.Empty:
                raise TimeoutError(f"no '{text}' within {timeout:.2f} s") from None
            if reply is None:
                raise EOFError(f"the engine ended before it said '{text}'")
            replies.append(reply)
        return replies

    def set_options(self, **options: object) -> None:
        """Set UCI options, start a new game, and wait until the engine is ready."""
        self.send(*(f"setoption name {name} value {value}" for name, value in options.items()), "ucinewgame", "isready")
        self.until("readyok")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with suppress(OSError, subprocess.TimeoutExpired):
            self.send("quit")
            self.process.wait(5)
        self.process.kill()
        self.process.wait()
