"""Reading and writing FEN. Reading checks everything, since compiled code trusts the position."""

import re

from tenfold.movegen.board.bitboard import members
from tenfold.movegen.board.bitboard import read as read_set
from tenfold.movegen.board.position import pass_turn, put
from tenfold.movegen.board.squares import SQUARE_PATTERN, forward, name_of, parse_square
from tenfold.movegen.board.structs import EMPTY, PAWNS, Position
from tenfold.movegen.board.tables import Tables
from tenfold.movegen.generate.en_passant import offer_en_passant
from tenfold.movegen.notation import castling_rights, epd, placement
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import InvalidFenError, quoted

MAX_LENGTH = 1000
MAX_LINE = 65_536  # with EPD operations
MAX_COUNTER = 999_999
_DEFAULTS = ["", "", "-", "-", "0", "1", ""]


def _read_en_passant(pos: Position, variant: Variant, field: str) -> None:
    """A square that no pawn can have just passed is dropped."""
    if field == "-" or not variant.en_passant:
        return
    if not re.fullmatch(f"({SQUARE_PATTERN}){{1,2}}", field):
        raise InvalidFenError(f"the en passant field must be - or one or two squares, not {quoted(field)}")
    listed = {parse_square(name) for name in re.findall(SQUARE_PATTERN, field)}
    enemy = pos.now.side ^ 1
    back = forward(pos.now.side)
    for runner in members(read_set(pos.groups[enemy + PAWNS])):
        for length in (2, 3):
            *passed, start = path = [runner + back * distance for distance in range(1, length + 1)]
            runway = (variant.double_steps, variant.triple_steps)[length - 2][enemy]
            could_run = start in runway and all(pos.board[cell] == EMPTY for cell in path)
            if could_run and listed <= set(passed):
                offer_en_passant(pos, runner, sum(1 << passed.index(square) for square in listed))
                return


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
    _read_en_passant(pos, variant, passed.lower())
    return pos, move_number


def write(tables: Tables, pos: Position, move_number: int) -> str:
    variant, now = tables.variant, pos.now
    men = placement.write(variant, {square: pos.board[square] for square in variant.squares})
    passed = sorted(now.runner + (behind + 1) * forward(now.side) for behind in range(2) if now.passed >> behind & 1)
    board = men + (f"[{tables.family.hand(pos)}]" if tables.family.has_hand else "")
    state = ",".join(sorted(tables.family.write_state(pos)))
    fields = [board, "wb"[now.side], castling_rights.write(variant, pos), "".join(map(name_of, passed)) or "-"]
    return " ".join([*fields, *(str(min(count, MAX_COUNTER)) for count in (now.clock, move_number)), state]).rstrip()
