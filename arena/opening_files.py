"""Reading openings from a file of FEN or EPD lines, or of PGN."""

import dataclasses
import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tenfold import Board, Move, TenfoldError, pgn
from tenfold.arena.games import Opening
from tenfold.movegen.notation import epd
from tenfold.protocol.turns import turn_text, words_of
from tenfold.support.disk import decode, plain

_POSITION = re.compile(r"^\s*[^\s/\[{]+(/[^\s/]+){3,}\s", re.MULTILINE)
_TAG = re.compile(r'^\s*\[\s*\w+\s*"', re.MULTILINE)


def read_openings(path: Path, variants: Sequence[str], turns: int | None) -> dict[str, list[Opening]]:
    """The file's openings for each of these variants, cut to so many turns. Raises TenfoldError."""
    try:
        text = plain(decode(path.read_bytes()))
    except OSError as error:
        raise TenfoldError(f"cannot read {path}: {error.strerror}") from None
    is_pgn = _TAG.search(text) or not (_POSITION.search(text) or path.suffix.lower() in (".epd", ".fen"))
    try:
        found = list(_games(text, turns) if is_pgn else _positions(text, variants))
    except TenfoldError as error:
        raise TenfoldError(f"{path}: {error}") from None
    openings = {variant: [opening for opening in found if opening.variant == variant] for variant in variants}
    if missing := [variant for variant in variants if not openings[variant]]:
        others = ", ".join(sorted({opening.variant for opening in found}))
        raise TenfoldError(f"{path} has no opening for {missing[0]}" + (others and f", only for {others}"))
    return openings


def digest(openings: dict[str, list[Opening]]) -> str:
    """The same for the same openings, however their file is named or spelled."""
    rows = [dataclasses.astuple(opening) for each in openings.values() for opening in each]
    return hashlib.sha256(json.dumps(rows).encode()).hexdigest()[:16]


def _games(text: str, turns: int | None) -> Iterator[Opening]:
    for number, game in enumerate(pgn.read_games(text), 1):
        if game.errors:
            raise game.errors[0]
        start = game.board()
        line = words_of(start, game.mainline_moves())[:turns]
        while (Move.null(),) in line:  # Engines cannot be sent a null move, so they get the position after it.
            for move in line.pop(0):
                start.push(move)
        opening = Opening(start.variant, start.fen(), list(map(turn_text, line)))
        if opening.board().is_game_over():
            raise TenfoldError(f"game {number} is played to its end: cut it short with --opening-turns")
        yield opening


def _positions(text: str, variants: Sequence[str]) -> Iterator[Opening]:
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                yield _position(line, variants)
            except TenfoldError as error:
                raise TenfoldError(f"line {number}: {error}") from None


def _position(line: str, variants: Sequence[str]) -> Opening:
    named = epd.split(line)[1].get("variant")
    if not named and len(variants) > 1:
        raise TenfoldError("with several variants, each position needs its own, as in '; variant wyvern'")
    board = Board(named or variants[0], _fen_in(line))
    if board.is_game_over():
        raise TenfoldError("the game is already over")
    return Opening(board.variant, board.fen(), [])


def _fen_in(line: str) -> str:
    """Remarks that are neither counters, a seventh field nor EPD operations are passed over."""
    words = epd.fen_fields(line)
    if len(words) < 5 or not words[4].isdecimal():
        return " ".join(words[:4])
    return " ".join(words if len(words) <= 7 else words[:6])
