"""Standard input and output, and the one queue on which the engine's main thread waits.

Commands and the search's reports arrive on other threads, but are all handled on the main one, so the rest of this
package needs no lock.
"""

import locale
import os
import re
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from io import BufferedReader

MAX_LINE_BYTES = 1 << 20
MAX_QUOTED = 200  # XBoard drops an engine whose line overruns its buffer, so no error echoes its input in full.

_WORD = re.compile(r"\S+")

Event = Callable[[], None]


@dataclass(frozen=True)
class Command:
    """One line of input: its first word, and what follows exactly as it was sent."""

    word: str
    verbatim: str = ""
    overlong: bool = False

    def __str__(self) -> str:
        return f"{self.word} {self.rest}".rstrip()

    @property
    def rest(self) -> str:
        """What follows the first word, with single spaces."""
        return " ".join(self.verbatim.split())

    def skip_to(self, words: Collection[str]) -> Command:
        """Return the line from the first of its words that is among `words`, or all of it if none is."""
        line = f"{self.word} {self.verbatim}"
        for word in _WORD.finditer(line):
            if word[0] in words:
                return Command(word[0], line[word.end() + 1 :], self.overlong)
        return self


END_OF_INPUT = Command("")


def shorten(text: object) -> str:
    """Return `text` at a length fit to quote in an error line, keeping both of its ends."""
    whole = str(text)
    half = MAX_QUOTED // 2
    return whole if len(whole) <= MAX_QUOTED else f"{whole[:half]}...{whole[-half:]}"


def read_commands(stream: BufferedReader) -> Iterator[Command]:
    """Yield the lines of `stream` that are not blank, whatever bytes they hold."""
    for raw in _raw_lines(stream):
        try:
            line = raw.decode("utf-8-sig")
        except UnicodeDecodeError:  # WinBoard writes in the system's code page, and newer GUIs in UTF-8.
            line = raw.decode(locale.getencoding(), "surrogateescape")
        if word := _WORD.search(line):
            yield Command(word[0], line[word.end() + 1 :], len(raw) > MAX_LINE_BYTES)


def _raw_lines(stream: BufferedReader) -> Iterator[bytes]:
    """UCI lets a bare CR end a line. Python's universal newlines would hold that line back until more came."""
    begun = b""
    while chunk := stream.read1(MAX_LINE_BYTES):
        pieces = chunk.replace(b"\r", b"\n").split(b"\n")
        pieces[0] = begun + pieces[0]
        begun = pieces.pop()[: MAX_LINE_BYTES + 1]
        yield from pieces
    yield begun


class Console:
    """The engine's end of the pipes to a GUI."""

    def __init__(self) -> None:
        self._commands: deque[Command] = deque()
        self._events: deque[Event] = deque()
        self._arrival = threading.Condition()
        threading.Thread(target=self._read, args=(_take_standard_input(),), name="input", daemon=True).start()

    def send(self, *lines: str) -> None:
        """Write `lines` at once, as printable ASCII. Raises `ConnectionError` if nobody is reading any more."""
        data = "".join(f"{_printable(line)}\n" for line in lines).encode("ascii")
        try:
            while data:
                data = data[os.write(1, data) :]
        except OSError as error:  # Windows reports a closed pipe as an invalid argument.
            raise BrokenPipeError from error

    def post(self, event: Event) -> None:
        """Have the main thread call `event`. Safe from any thread."""
        with self._arrival:
            self._events.append(event)
            self._arrival.notify()

    def next(self) -> Command | Event:
        """Wait for an event or a command. The last command is `END_OF_INPUT`."""
        with self._arrival:
            self._arrival.wait_for(lambda: self._events or self._commands)
            return self._events.popleft() if self._events else self._commands.popleft()

    def next_event(self) -> Event:
        """Wait for an event, leaving commands in the queue."""
        with self._arrival:
            self._arrival.wait_for(lambda: self._events)
            return self._events.popleft()

    def run_events(self) -> None:
        """Call the events that are waiting."""
        while self._events:
            self.next_event()()

    def has_waiting(self, words: Collection[str]) -> bool:
        """Tell whether a command that starts with one of `words` has arrived and is not yet handled."""
        with self._arrival:
            return any(command.word in words for command in self._commands)

    def has_coming(self, command: Command, seconds: float) -> bool:
        """Tell whether `command` is among those not yet handled, waiting so long for it at most."""
        with self._arrival:
            self._arrival.wait_for(lambda: command in self._commands or END_OF_INPUT in self._commands, seconds)
            return command in self._commands

    def _read(self, descriptor: int) -> None:
        try:
            with open(descriptor, "rb") as stream:
                for command in read_commands(stream):
                    self._deliver(command)
        except OSError:
            pass  # Input that cannot be read has ended.
        self._deliver(END_OF_INPUT)

    def _deliver(self, command: Command) -> None:
        with self._arrival:
            self._commands.append(command)
            self._arrival.notify()


def _take_standard_input() -> int:
    """Move standard input to a private descriptor, and leave the null device in its place.

    On Windows, loading a library that inspects standard input blocks while another thread is reading it.
    """
    null = os.open(os.devnull, os.O_RDONLY)
    private = os.dup(0)
    if null != 0:  # It is 0 when the process was started with its input closed.
        os.dup2(null, 0)
        os.close(null)
    return private


def _printable(line: str) -> str:
    if line.isascii() and line.isprintable():
        return line
    return "".join(char if " " <= char <= "~" else "?" for char in line)
