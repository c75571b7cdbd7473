"""The position editor's half-made positions."""

from tenfold import InvalidFenError
from tenfold.movegen.board.squares import name_of, parse_square
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.game import Game
from tenfold.movegen.notation import epd, placement
from tenfold.movegen.notation.castling_rights import RIGHTS
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import quoted
from tenfold.web.messages import Edit
from tenfold.web.views import Json


def _fault(variant: Variant, fen: str) -> str | None:
    try:
        Game(variant, fen)
    except InvalidFenError as error:
        return str(error)
    return None


def _changed(variant: Variant, edit: Edit) -> str:
    """Placing men by hand ends en passant and empties the hands. The state is kept if it still fits."""
    fields = epd.fen_fields(edit.fen)
    board, side, castling, _, _, number, *state = fields + ["", "w", "-", "-", "0", "1"][len(fields) :]
    if edit.men is not None:
        men = {parse_square(name): variant.piece(symbol) for name, symbol in edit.men.items()}
        if not all(men.values()) or not men.keys() <= set(variant.squares) - variant.holes:
            raise InvalidFenError(f"{variant.name} has no such man or square: {quoted(str(edit.men))}")
        board = placement.write(variant, men) + "[]" * tables_of(variant).family.has_hand
    side = side if edit.white is None else "bw"[edit.white]
    castling = castling if edit.castling is None else edit.castling or "-"
    plain = f"{board} {side} {castling} - 0 {number}"
    stated = " ".join([plain, *state])
    return plain if _fault(variant, stated) and not _fault(variant, plain) else stated


def edited(variant: Variant, edit: Edit) -> Json:
    """The FEN and its parts, with the reason why it cannot be played, if there is one."""
    fen = edit.fen.strip() if (edit.men, edit.white, edit.castling) == (None, None, None) else _changed(variant, edit)
    try:
        men = {name_of(at): variant.symbol(piece) for at, piece in placement.of_fen(variant, fen).items()}
    except InvalidFenError:
        men = None
    _, side, castling, *_ = [*epd.fen_fields(fen), "", "", ""]
    fault = _fault(variant, fen)
    if not fault and set(castling) - set(f"-{RIGHTS}"):  # The page has a box for each wing, and none for a file.
        held = Game(variant, fen).pos.now.castling
        castling = "".join(letter for right, letter in enumerate(RIGHTS) if held >> right & 1)
    return {"fen": fen, "men": men, "white": side.lower() != "b", "castling": castling, "fault": fault}
