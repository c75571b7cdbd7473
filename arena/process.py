"""An engine's process, as lines in and out. Nothing that it does can block the caller past a deadline."""

import contextlib
import queue
import subprocess
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from tenfold import TenfoldError
from tenfold.arena import launch
from tenfold.arena.settings import Player
from tenfold.support import workers

MAX_LINE = 1 << 16
EXIT_SECONDS = 1.0


class Fault(Exception):
    """Something for which an engine forfeits its game."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(f"{reason}: {detail}")
        self.reason, self.detail = reason, detail


class Process:
    """Raises TenfoldError if the command cannot be run."""

    def __init__(self, player: Player) -> None:
        program = player.command[0]
        try:
            if player.directory and not Path(player.directory).is_dir():
                raise TenfoldError(f"cannot start {player.name}: {player.directory}: No such folder")
            self._child = subprocess.Popen(
                launch.resolve(player.command, player.directory),
                cwd=player.directory,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                # Ctrl-C must not reach it, and pass for a crash. On Windows it gets a console of its own, unseen.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise TenfoldError(f"cannot start {player.name}: {error.filename or program}: {error.strerror}") from None
        self._input: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._output: queue.SimpleQueue[tuple[str | None, float]] = queue.SimpleQueue()
        self._complaint = b""
        self._complaints = threading.Thread(target=self._read_errors, daemon=True)
        self._complaints.start()
        for pump in (self._write_input, self._read_output):
            threading.Thread(target=pump, daemon=True).start()
        self.heard_at = 0.0
        """When the latest of `lines` arrived, by `time.perf_counter`."""

    def send(self, *lines: str) -> None:
        if lines:
            self._input.put("".join(f"{line}\n" for line in lines).encode(errors="surrogateescape"))

    def lines(self, seconds: float, awaited: str) -> Iterator[str]:
        """Yield what the engine says, until it ends or the time does. Then raise Fault, naming what was `awaited`."""
        deadline = time.perf_counter() + seconds
        with contextlib.suppress(queue.Empty):
            while True:
                line, self.heard_at = self._output.get(timeout=max(0, deadline - time.perf_counter()))
                if line is None:
                    raise Fault("crash", self._stderr_tail())
                yield line
                if self.heard_at > deadline:
                    break
        raise Fault("hang", f"no {awaited} in {seconds:.3g} s")

    def close(self) -> None:
        if self._child.poll() is None:
            workers.kill_descendants(self._child.pid)
            self._child.kill()
            self._child.wait()
        self._input.put(b"")

    def _stderr_tail(self) -> str:
        try:
            status = self._child.wait(EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            return "it closed its output"
        self._complaints.join(EXIT_SECONDS)
        complaint = self._complaint.decode(errors="replace")[:200]
        ending = f"killed by signal {-status}" if status < 0 else f"exit status {status}"
        return f"{ending}, after {complaint!a}" if complaint else ending

    def _write_input(self) -> None:
        assert self._child.stdin
        with contextlib.suppress(OSError), self._child.stdin as pipe:
            while data := self._input.get():
                pipe.write(data)
                pipe.flush()

    def _read_output(self) -> None:
        assert self._child.stdout
        with self._child.stdout as pipe:
            while data := pipe.readline(MAX_LINE):
                self._output.put((data.decode(errors="replace").strip(), time.perf_counter()))
        self._output.put((None, time.perf_counter()))

    def _read_errors(self) -> None:
        assert self._child.stderr
        with self._child.stderr as pipe:
            while data := pipe.readline(MAX_LINE):
                self._complaint = data.strip() or self._complaint
