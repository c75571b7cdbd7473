"""The engine process: it learns from its first command which protocol is spoken."""

import os
import sys

from tenfold.protocol import windows_console
from tenfold.protocol.cecp.dialogue import Cecp
from tenfold.protocol.console import END_OF_INPUT, Command, Console, shorten
from tenfold.protocol.translator import Translator
from tenfold.protocol.uci.dialogue import Uci

# A GUI opens with `uci` or `xboard`. A person may well skip that, and start with one of the others.
_OPENINGS: dict[str, type[Translator]] = {
    **dict.fromkeys(("uci", "isready", "setoption", "ucinewgame", "position", "go", "d"), Uci),
    **dict.fromkeys(("xboard", "protover", "new", "variant", "setboard", "force"), Cecp),
}


def serve() -> int:
    """Speak CECP or UCI on standard input and output until `quit` or the end of input. Return the exit status."""
    if os.isatty(0):
        print("Tenfold is waiting for 'uci' or 'xboard'. For other uses, see 'tenfold --help'.", file=sys.stderr)
    windows_console.hide_if_unused()
    console = Console()
    try:
        while isinstance(command := console.next(), Command) and command is not END_OF_INPUT and command.word != "quit":
            command = command if command.word in _OPENINGS else command.skip_to({"uci", "isready"})
            if protocol := _OPENINGS.get(command.word):
                protocol(console).run(command)
                break
            console.send(f"Error (unknown command; start with 'uci' or 'xboard'): {shorten(command)}")
    except BrokenPipeError:
        pass  # The GUI has gone, which ends the session as surely as `quit`.
    return 0
