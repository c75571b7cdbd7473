"""Reading and writing FEN. Reading checks everything, since compiled code trusts the position."""

import re

from tenfold.movegen.board.position import pass_turn, put
from tenfold.movegen.board.squares import name_of
from tenfold.movegen.board.structs import Position
from tenfold.movegen.board.tables import Tables
from tenfold.movegen.notation import castling_rights, epd, placement
from tenfold.support.errors import InvalidFenError, quoted

MAX_LENGTH = 1000
MAX_LINE = 65_536  # with EPD operations
MAX_COUNTER = 999_999
_DEFAULTS = ["", "", "-", "-", "0", "1", ""]


def _read_counter(name: str, field: str) -> int:
    if not re.fullmatch("[0-9]+", field) or int(field) > MAX_COUNTER:
        raise InvalidFenError(f"the {name} must be a number from 0 to {MAX_COUNTER}, not {quoted(field)}")
    return int(field)


def read(tables: Tables, fen: str) -> tuple[Position, int]:
    """The position and move number of a FEN or a line of EPD. Raises InvalidFenError.

    Fields after the side to move may be left out.
    """
    if len(fen) > MAX_LINE or len(" ".join(fields := epd.fen_fields(fen))) > MAX_LENGTH:
        raise InvalidFenError(f"a FEN can be at most {MAX_LENGTH} characters long, or {MAX_LINE} with EPD operations")
    if not 2 <= len(fields) <= len(_DEFAULTS):
        raise InvalidFenError(f"a FEN has from 2 to {len(_DEFAULTS)} fields, but {quoted(fen)} has {len(fields)}")
    board, side, rights, passed, clock, number, state = fields + _DEFAULTS[len(fields) :]
    variant, pos = tables.variant, tables.position()
    hand = ""
    if (parts := re.fullmatch(r"(.*)\[-?(.*)\]", board)) and (tables.family.has_hand or not parts[2]):
        board, hand = parts.groups()
    elif tables.family.has_hand and board.count("/") == variant.ranks:  # as lichess writes it
        board, _, hand = board.rpartition("/")
    for square, piece in placement.read(variant, board).items():
        put(pos, square, piece)
    if side.lower() not in ("w", "b"):
        raise InvalidFenError(f"the side to move must be w or b, not {quoted(side)}")
    if side.lower() == "b":
        pass_turn(pos)
    pos.now.clock = _read_counter("halfmove clock", clock)
    pos.now.logged = 0
    move_number = max(1, _read_counter("move number", number))
    tokens = [] if state in ("", "-") else state.split(",")
    if len(set(tokens)) != len(tokens):
        raise tables.family.bad_state(tokens)
    tables.family.read_state(pos, tokens, hand, move_number)
    if fault := tables.family.fault(pos):
        raise InvalidFenError(f"impossible position: {fault}")
    pos.now.checker = pos.rules.find_check(pos)
    castling_rights.read(variant, pos, rights)
    tables.family.settle(pos, passed.lower())
    return pos, move_number


def write(tables: Tables, pos: Position, move_number: int) -> str:
    variant, now = tables.variant, pos.now
    men = placement.write(variant, {square: pos.board[square] for square in variant.squares})
    passed = tables.family.passed_squares(pos)
    board = men + (f"[{tables.family.hand(pos)}]" if tables.family.has_hand else "")
    state = ",".join(sorted(tables.family.write_state(pos)))
    fields = [board, "wb"[now.side], castling_rights.write(variant, pos), "".join(map(name_of, passed)) or "-"]
    counters = [str(min(count, MAX_COUNTER)) for count in (now.clock, move_number)]
    return " ".join(
        [*fields, state, *counters] if epd.CHECKS.fullmatch(state) else [*fields, *counters, state]
    ).rstrip()
