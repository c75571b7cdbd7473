"""Talking to the real engine process, a line at a time."""

import os
import queue
import re
import subprocess
import threading

from command_line import TENFOLD, TIMEOUT


class Engine:
    """A running `tenfold`. As a context manager, it checks that the engine then quits cleanly."""

    def __init__(self, env=None, command=(TENFOLD,)):
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, **(env or {})},
        )
        self.transcript = []
        self._lines = queue.Queue()
        self._pings = 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        try:
            if failure is None and not self.process.stdin.closed:
                self.send("quit")
                self.finish()
        finally:
            self.process.kill()
            self.process.wait()
            self._reader.join()
            self.process.stdout.close()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line.decode("ascii", errors="backslashreplace").rstrip("\r\n"))
        self._lines.put(None)

    def _next(self):
        try:
            line = self._lines.get(timeout=TIMEOUT)
        except queue.Empty:
            raise AssertionError(f"the engine fell silent after {self.transcript[-20:]}") from None
        if line is not None:
            self.transcript.append(line)
        return line

    def send(self, *lines):
        self.send_bytes("".join(f"{line}\n" for line in lines).encode())

    def send_bytes(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def until(self, pattern):
        """The lines up to and including the next that starts with `pattern`, but for remarks on compiling."""
        lines = []
        while (line := self._next()) is not None:
            if re.match(pattern, line):
                return [*lines, line]
            if not re.match("#|info string (?!Error)", line):
                lines.append(line)
        raise AssertionError(f"the engine ended with no {pattern!r}, after {self.transcript[-20:]}")

    def expect(self, pattern):
        """The next line that starts with `pattern`."""
        return self.until(pattern)[-1]

    def ready(self, *commands):
        """Send UCI commands, and return what the engine says before `readyok`."""
        self.send(*commands, "isready")
        return self.until("readyok$")[:-1]

    def ping(self, *commands):
        """Send CECP commands, and return what the engine says before `pong`."""
        self._pings += 1
        self.send(*commands, f"ping {self._pings}")
        return self.until(f"pong {self._pings}$")[:-1]

    def finish(self):
        """Close the engine's input, see it exit cleanly, and return its last lines."""
        self.process.stdin.close()
        lines = list(iter(self._next, None))
        assert self.process.wait(TIMEOUT) == 0, lines
        assert not any("Traceback" in line for line in self.transcript), self.transcript
        return lines


def starting(prefix, lines):
    """What follows `prefix` in each line that has it."""
    return [line.removeprefix(prefix) for line in lines if line.startswith(prefix)]
