"""The `edit` of protocol 1, by which XBoard gives a position to an engine whose features it did not wait for."""

import re

from tenfold import WHITE
from tenfold.protocol.arguments import CommandError
from tenfold.protocol.cecp.game import CecpGame
from tenfold.protocol.cecp.notation import SQUARE, hands_in, men_in, placement_of
from tenfold.protocol.console import Command

_MOST_WORDS = 400
_NOT_EDITS = ("accepted", "rejected", "ping", "quit")


class Editor:
    """Gathers the lines from `edit` to `.` into one command."""

    def __init__(self) -> None:
        self._words: list[str] | None = None

    def gather(self, command: Command) -> Command | None:
        """Return the command to obey, or None while an edit is incomplete."""
        if command.word == "new":
            self._words = None
        if command.word == "edit":
            self._words = []
        elif self._words is None or command.word in _NOT_EDITS:
            return command
        elif command.word == "." or len(self._words) == _MOST_WORDS:
            whole, self._words = Command("edit", " ".join([*self._words, command.word])), None
            return whole
        else:
            self._words.append(command.word)
        return None


def edited_fen(game: CecpGame, text: str, turn: bool) -> str | None:
    """Return the GUI's FEN after an edit, or None if nothing has changed. Men that are at home may castle."""
    notation = game.notation
    before = notation.write_fen(game.board.fen()).split()[0]
    men, hands, cased = men_in(before), hands_in(before), str.upper
    *words, last = text.split()
    if last != ".":
        raise CommandError(f"an edit has at most {_MOST_WORDS} lines")
    for word in words:
        if word == "#":
            men, hands = {}, []
        elif word == "c":
            cased = str.lower if cased is str.upper else str.upper
        elif held := re.fullmatch("([A-Za-z])@([0-9]{1,2})", word):
            hands += [cased(held[1])] * int(held[2])
        elif (placed := re.fullmatch(f"([A-Zx*])({SQUARE})", word)) and notation.has_square(placed[2]):
            men.pop(square := notation.read_square(placed[2]), None)
            men |= {square: cased(placed[1])} if placed[1].isupper() else {}
        else:
            raise CommandError(f"{word} does not place a man")
    if (men, sorted(hands), turn) == (men_in(before), hands_in(before), game.turn):
        return None
    holdings = f"[{''.join(hands)}]" if hands else ""
    return f"{placement_of(notation.variant, men)}{holdings} {'w' if turn == WHITE else 'b'} KQkq - 0 1"
