"""Reading games. A fault spoils only the line of play that it stands in."""

import os
from collections.abc import Iterator
from pathlib import Path

from tenfold.board import Board
from tenfold.movegen.game import MAX_GAME_STEPS
from tenfold.pgn import dialect
from tenfold.pgn.movetext import Replay
from tenfold.pgn.tokens import MAX_TOKENS, Record, records
from tenfold.pgn.tree import RANK_TAG, RESULTS, Game, PgnError
from tenfold.support.disk import decode
from tenfold.support.errors import LimitError, TenfoldError, quoted

MAX_SIZE = 64 << 20


def read_file(path: str | os.PathLike[str]) -> Iterator[Game]:
    """The games of a file, as `read_games` gives them. Raises PgnError if it cannot be opened, or LimitError."""
    try:
        with Path(path).open("rb") as file:
            return read_games(file.read(MAX_SIZE + 1))
    except OSError as error:
        raise PgnError(f"cannot read {os.fspath(path)}: {error.strerror}") from None


def read_games(pgn: str | bytes) -> Iterator[Game]:
    """The games of a PGN, each read when it is asked for, and each with its own `errors`. Raises LimitError."""
    if len(pgn) > MAX_SIZE:
        raise LimitError(f"a PGN can be at most {MAX_SIZE >> 20} MB long")
    text = pgn if isinstance(pgn, str) else decode(pgn)
    return (_read(record, number) for number, record in enumerate(records(text), 1))


def _read(record: Record, number: int) -> Game:
    try:
        if record.too_long:
            raise LimitError(f"a game can have at most {MAX_TOKENS} tags, steps, comments and other marks")
        if sum(token.kind == "step" for token in record.tokens) > MAX_GAME_STEPS:
            raise LimitError(f"a game can have at most {MAX_GAME_STEPS} steps, with its variations")
        if record.tags.get("SetUp") == "1" and "FEN" not in record.tags:
            raise PgnError("there is a SetUp tag but no FEN tag")
        xboard = dialect.is_from_xboard(record)
        start = dialect.start_of(dialect.variant_of(record), record.tags.get("FEN"), xboard)
        game = _replay(record, start, xboard, number)
    except TenfoldError as error:
        game = Game()
        game.headers.update(record.tags)
        game.errors.append(PgnError(f"game {number}, line {record.line}: {error}", number, None, record.line))
        return game
    game.headers.update({name: value for name, value in record.tags.items() if name not in (RANK_TAG, "VariantMen")})
    game.setup(start)
    if dialect.stands_for_embassy(record.tags) and start.variant == "embassy":
        game.notes.append(f"game {number}: it is tagged Capablanca but has Embassy's array, and was read as Embassy")
    tagged = game.headers["Result"]
    if tagged not in RESULTS or tagged == "*":
        game.headers["Result"] = record.result or "*"
    elif record.result not in ("", "*", tagged):
        game.notes.append(f"game {number}: the moves end with {record.result}, but the Result tag's {tagged} is kept")
    return game


def _first_ranks(record: Record, start: Board, xboard: bool) -> list[int]:
    """The ways in which the record may be counting ranks."""
    if (stated := record.tags.get(RANK_TAG)) is not None:
        if stated.strip() not in ("0", "1"):
            raise PgnError(f"the {RANK_TAG} tag must be 0 or 1, not {quoted(stated)}")
        return [int(stated)]
    if start.ranks != 10:
        return [1]
    return [0] if xboard else [1] if dialect.is_from_cutechess(record) or dialect.is_from_pychess(record) else [1, 0]


def _replay(record: Record, start: Board, xboard: bool, number: int) -> Game:
    caseless = dialect.has_lost_its_case(record)
    replays = [
        Replay(start, dialect.Dialect(first_rank, xboard, caseless), number).read(record.tokens)
        for first_rank in _first_ranks(record, start, xboard)
    ]
    best = max(replays, key=lambda replay: replay.steps)
    if len(replays) > 1 and best.steps:
        if not any(replay.game.errors for replay in replays):
            raise PgnError(
                "the moves are legal whether ranks count from 1 or from 0: "
                f'add the tag [{RANK_TAG} "1"], or [{RANK_TAG} "0"] if XBoard wrote them'
            )
        best.game.notes.append(
            f"game {number}: it has no {RANK_TAG} tag; "
            f"ranks were read from {best.dialect.first_rank}, which fits the moves best"
        )
    return best.game
