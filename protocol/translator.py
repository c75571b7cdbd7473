"""The command loop that the two protocols share."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Mapping

from tenfold import TenfoldError
from tenfold.protocol.arguments import CommandError
from tenfold.protocol.console import END_OF_INPUT, MAX_LINE_BYTES, Command, Console
from tenfold.protocol.session import Session

Handler = Callable[[str], None]

_VERBATIM = {"setoption", "option"}  # Their handlers get the rest of the line with its spaces as they were sent.


class Translator(ABC):
    """Reads commands until `quit` or the end of input, and hands each to its handler.

    A GUI waits for a search to end before it goes on, but a script piped in does not. So a command that cannot be
    obeyed during a search is held, in order, until the search is over.
    """

    def __init__(self, console: Console) -> None:
        self.console = console
        self.session = Session(console, self.notify)
        self.held: deque[Command] = deque()
        self.handlers = self.commands()

    @abstractmethod
    def commands(self) -> Mapping[str, Handler]:
        """Return the handler of each command word. It gets the rest of the line, and may raise `TenfoldError`."""

    @abstractmethod
    def notify(self, text: str) -> None:
        """Pass on a remark of the engine's, such as that it is compiling."""

    @abstractmethod
    def refuse(self, command: Command, cause: str) -> None:
        """Report bad input in the protocol's own form, and do what else the protocol asks after it."""

    @abstractmethod
    def busy(self) -> bool:
        """Tell whether work is under way that will end by itself."""

    @abstractmethod
    def receive(self, command: Command) -> None:
        """Obey a known command now, or add it to `held`."""

    @abstractmethod
    def wind_up(self) -> None:
        """End any search that would not end by itself."""

    def recognise(self, command: Command) -> Command:
        """Return the full form of a command that may be abbreviated, or have other words before it."""
        return command

    def obey(self, command: Command) -> None:
        try:
            if command.overlong:
                raise CommandError(f"line longer than {MAX_LINE_BYTES} bytes")
            self.handlers[command.word](command.verbatim if command.word in _VERBATIM else command.rest)
        except TenfoldError as error:
            self.refuse(command, str(error))

    def run(self, first: Command) -> None:
        """Serve the GUI, starting with the command `first`."""
        try:
            if self._serve(first) is END_OF_INPUT:
                self._finish_work()
            self.wind_up()
        finally:
            self.session.close()

    def _serve(self, item: Command | Callable[[], None]) -> Command:
        while True:
            if not isinstance(item, Command):
                item()
            elif item is END_OF_INPUT:
                return item
            elif (command := self.recognise(item)).word == "quit":
                return command
            elif command.word in self.handlers:
                self.receive(command)
            else:
                self.refuse(command, "unknown command")
            self.release()
            item = self.console.next()

    def release(self) -> None:
        """Offer the held commands again, for as long as that gets any of them obeyed."""
        while self.held and not self.busy():
            waiting, self.held = self.held, deque()
            for command in waiting:
                self.receive(command)
            if len(self.held) == len(waiting):
                return

    def _finish_work(self) -> None:
        while self.busy() or self.held:
            if self.busy():
                self.console.next_event()()
            else:
                self.wind_up()
            self.release()
