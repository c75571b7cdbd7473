"""Files of test positions and problems, in EPD."""

import re
from dataclasses import dataclass
from pathlib import Path

from tenfold import Board, Line, Move, TenfoldError
from tenfold.movegen.notation import epd
from tenfold.support import disk
from tenfold.support.errors import quoted

_MAX_BYTES = 16 << 20


@dataclass(frozen=True)
class Test:
    """`mate` comes from `dm 3`, or from `bm #3`. It is negative for the side that is mated."""

    name: str
    board: Board
    mate: int | None
    best: list[Move]
    avoid: list[Move]

    def is_met_by(self, line: Line) -> bool:
        """A mate may be quicker than the one that is asked for."""
        mates = self.mate is None or (line.mate is not None and 0 < line.mate / self.mate <= 1)
        return mates and (not self.best or line.move in self.best) and line.move not in self.avoid


def _move(board: Board, text: str) -> Move:
    try:
        return board.parse_uci(text)
    except TenfoldError:
        return board.parse_san(text)


def _test(variant: str, line: str, number: int) -> Test:
    operations = epd.split(line)[1]
    board = Board(operations.get("variant", variant), line)
    best, avoid = (operations.get(opcode, "").split() for opcode in ("bm", "am"))
    mate = operations.get("dm") or next((word[1:] for word in best if word[0] == "#"), None)
    if mate is not None and not re.fullmatch("-?[1-9][0-9]{0,3}", mate):
        raise TenfoldError(f"{quoted(mate)} is not a number of moves to mate")
    moves = ([_move(board, word) for word in words if word[0] != "#"] for words in (best, avoid))
    return Test(operations.get("id", f"line {number}"), board, int(mate) if mate else None, *moves)


def read(path: Path, variant: str) -> list[Test]:
    """A line may name its own game, by the opcode `variant`. Raises TenfoldError, which names the line."""
    tests = []
    for number, line in enumerate(disk.read_text(path, "the EPD file", _MAX_BYTES, TenfoldError).split("\n"), 1):
        try:
            tests += [_test(variant, line, number)] if line.strip() and line.strip()[0] not in "#;" else []
        except TenfoldError as error:
            raise TenfoldError(f"{path}, line {number}: {error}") from error
    if not tests:
        raise TenfoldError(f"{path} holds no position")
    return tests
