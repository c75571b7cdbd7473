"""Standard algebraic notation, written and read."""

import re

from tenfold.movegen.board.position import allowed
from tenfold.movegen.board.squares import SQUARE_PATTERN, name_of, parse_square
from tenfold.movegen.board.steps import (
    CASTLE,
    DROP,
    LEAVE,
    MANNER,
    NO_STEP,
    PROMOTE,
    origin_of,
    piece_of,
    target_of,
    victim_of,
)
from tenfold.movegen.game import Game, step_text
from tenfold.movegen.notation.castling_rights import RIGHTS
from tenfold.support.errors import AmbiguousMoveError, IllegalMoveError, InvalidMoveError, quoted

_SAN = re.compile(rf"([A-Z])?([a-j])?(10|[1-9])?[-x:]?({SQUARE_PATTERN})(?:=?(\+?[A-Za-z]))?")


def _castling_walks(game: Game) -> set[int]:
    """The lengths of the king's walks from the game's own array. In a shuffled game they mean nothing."""
    return {0} if game.variant.shuffled else {abs(way.king_to - way.king_from) for way in game.variant.castlings}


def _castling_text(game: Game, step: int) -> str:
    """O-O is the king's shorter walk from the game's own array or, where the two are alike, toward the last file."""
    eastward, walks = target_of(step) > origin_of(step), _castling_walks(game)
    letter = RIGHTS[2 * game.pos.now.side + (not eastward)]
    [walk] = [abs(way.king_to - way.king_from) for way in game.variant.castlings if way.letter == letter]
    return "O-O" if (walk == min(walks) if len(walks) > 1 else eastward) else "O-O-O"


def _is_drop(step: int) -> bool:
    return step & MANNER in (DROP, LEAVE)


def _letter(game: Game, step: int) -> str:
    return game.variant.kind(game.pos.board[origin_of(step)]).bare_letter


def _suffix(game: Game, step: int) -> str:
    kind = game.variant.kind(piece_of(step))
    return (kind.letter.rstrip("~") if kind.promoted_to else kind.bare_letter) * (step & MANNER == PROMOTE)


def _steps_to(game: Game, square: int) -> list[int]:
    """The legal steps that end there, but for drops."""
    steps = (step for step in game.candidates() if target_of(step) == square and not _is_drop(step))
    return [step for step in steps if allowed(game.pos, step)]


def _body(game: Game, step: int) -> str:
    # Programs disagree about O-O where the king's two walks differ, but all of them read the king's move.
    if step & MANNER == CASTLE and len(_castling_walks(game)) == 1:
        return _castling_text(game, step)
    if _is_drop(step):
        return step_text(game.variant, step)
    origin = name_of(origin_of(step))
    file, rank = origin[0], origin[1:]
    letter = _letter(game, step)
    rivals = {
        name_of(origin_of(other)) for other in _steps_to(game, target_of(step)) if _letter(game, other) == letter
    } - {origin}
    same_file = any(rival[0] == file for rival in rivals)
    same_rank = any(rival[1:] == rank for rival in rivals)
    pawn = game.variant.kind(game.pos.board[origin_of(step)]).pawn
    needs_file = (bool(rivals) and (same_rank or not same_file)) or (
        pawn and (victim_of(step) or file != name_of(target_of(step))[0])
    )
    source = ("" if pawn else letter) + (file if needs_file else "") + (rank if same_file else "")
    suffix = _suffix(game, step)
    return source + ("x" if victim_of(step) else "") + name_of(target_of(step)) + (suffix and f"={suffix}")


def write(game: Game, step: int) -> str:
    """The SAN of a legal step, or of a null move."""
    if step == NO_STEP:
        return "--"
    after = game.branch()
    after.push(step)
    mark = "" if not after.pos.now.checker or after.pos.now.midturn else "#" if after.is_stuck() else "+"
    return _body(game, step) + mark


def matches(game: Game, text: str) -> list[int] | None:
    """The legal steps that fit, or None if the text is not SAN."""
    if (castling := text.upper().replace("0", "O")) in ("O-O", "O-O-O"):
        castlings = [step for step in game.legal_steps() if step & MANNER == CASTLE]
        return [step for step in castlings if _castling_text(game, step) == castling]
    if drop := re.fullmatch(rf"([A-Za-z]?)@({SQUARE_PATTERN}|-)", text):
        wanted = f"{drop[1].upper() or 'P'}@{drop[2]}"
        return [step for step in game.legal_steps() if step_text(game.variant, step) == wanted]
    if not (parts := _SAN.fullmatch(text)):
        return None
    letter, file, rank, target, suffix = parts.groups("")

    def fits(step: int) -> bool:
        origin = name_of(origin_of(step))
        if letter:
            right_man = _letter(game, step) == letter
        else:  # a pawn, which changes file only if the text names one; or plain coordinates
            pawn = game.variant.kind(game.pos.board[origin_of(step)]).pawn
            right_man = bool(file and rank) or (pawn and origin[0] == (file or target[0]))
        is_named = suffix.upper() in (_suffix(game, step), _suffix(game, step).lstrip("+"))
        return right_man and file in ("", origin[0]) and rank in ("", origin[1:]) and is_named

    return [step for step in _steps_to(game, parse_square(target)) if fits(step)]


def read(game: Game, san: str) -> int:
    """The step that `san` names. Raises InvalidMoveError, IllegalMoveError or AmbiguousMoveError."""
    return sole_match(game, san, matches(game, san.strip().rstrip("+#!?")))


def sole_match(game: Game, san: str, found: list[int] | None) -> int:
    """The one step that was found for `san`, or else the error that `read` raises."""
    if found is None:
        raise InvalidMoveError(f"{quoted(san)} is not a move in SAN")
    if not found:
        raise IllegalMoveError(f"illegal move {quoted(san)} in {game.fen()}")
    if len(found) > 1:
        choices = " or ".join(sorted(write(game, step) for step in found))
        raise AmbiguousMoveError(f"ambiguous move {quoted(san)}: it could be {choices}")
    return found[0]
