"""A match's games in PGN."""

import re
from pathlib import Path

from tenfold import Move, TenfoldError, pgn
from tenfold.arena.games import MATE, GameRecord, Played, pair_of, seats_of
from tenfold.arena.results import Results
from tenfold.arena.settings import Player
from tenfold.support import disk

_TERMINATIONS = {"time": "time forfeit", "crash": "abandoned", "hang": "abandoned"}
_GAME_ID = re.compile(rb'^\[GameId "(\w+)-([0-9]+)"\]', re.MULTILINE)
_ENDING = re.compile(rb"\s(1-0|0-1|1/2-1/2)\s*\Z")


class PgnFile:
    """A file to which each game of a match is added once. Whatever else it holds stays. Raises TenfoldError."""

    def __init__(self, path: Path, results: Results) -> None:
        self._path, self._results = path, results
        try:
            with path.open("a+b") as file:
                size = file.tell()
                file.seek(0)
                data = file.read(size)  # A device has no end.
                if b"\0" in data[:8]:
                    raise TenfoldError(f"cannot add to {path}: it is not in UTF-8")
                if (whole := self._without_torn_game(data)) != data:
                    file.truncate(len(whole))
        except OSError as error:
            raise TenfoldError(f"cannot write {path}: {error.strerror}") from None
        self._gap = "\n\n" if whole and not whole.endswith(b"\n\n") else ""
        written = set(self._numbers_in(whole))
        for number, game in results.games.items():
            if number not in written:
                self.add(game)

    def add(self, game: GameRecord) -> None:
        text = self._gap + pgn.write_game(_game(self._results, game))
        try:
            disk.append_whole(self._path, text.encode())
        except OSError as error:
            raise TenfoldError(f"cannot write {self._path}: {error.strerror}") from None
        self._gap = ""

    def _numbers_in(self, data: bytes) -> list[int]:
        return [int(number) for match, number in _GAME_ID.findall(data) if match.decode() == self._results.identity]

    def _without_torn_game(self, data: bytes) -> bytes:
        start = data.rfind(b'[Event "')
        return data[:start] if start >= 0 and self._numbers_in(data[start:]) and not _ENDING.search(data) else data


def _game(results: Results, record: GameRecord) -> pgn.Game:
    opening = results.openings[pair_of(record.number)]
    white, black = (results.settings.players[seat] for seat in seats_of(record.number))
    game = pgn.Game()
    game.headers.update(
        Event="Tenfold match",
        Date=record.date.replace("-", "."),
        Round=str(record.number),
        White=white.name,
        Black=black.name,
        Result=record.result,
        Variant=opening.variant,
        FEN=opening.fen,
        GameId=f"{results.identity}-{record.number}",
        **_control_tags(white, black),
        Termination=_termination(record),
    )
    node: pgn.GameNode = game
    for turn, comment in [*((turn, "book") for turn in opening.moves), *((m.move, _comment(m)) for m in record.moves)]:
        for step in turn.split(","):
            node = node.add_variation(Move.from_uci(step))
        node.comment = comment
    ending = f"{record.reason}: {record.detail}" if record.detail else record.reason
    node.comment = f"{node.comment}, {ending}" if node.comment else ending
    return game


def _control_tags(white: Player, black: Player) -> dict[str, str]:
    first, second = (
        str(player.control or (f"*{player.move_time:g}" if player.move_time else "-")) for player in (white, black)
    )
    return {"TimeControl": first} if first == second else {"WhiteTimeControl": first, "BlackTimeControl": second}


def _termination(record: GameRecord) -> str:
    if record.forfeit:
        return _TERMINATIONS.get(record.reason, "rules infraction")
    return "adjudication" if record.reason.startswith("adjudicated") else "normal"


def _comment(played: Played) -> str:
    """Such as `+0.35/12 0.104s` or `-M3/20 0.002s`, with the score for the mover."""
    time = f"{played.seconds:.3f}s"
    if (score := played.score) is None:
        return time
    size = f"M{abs(score) - MATE}" if abs(score) >= MATE else f"{abs(score) / 100:.2f}"
    return f"{'-' if score < 0 else '+'}{size}/{played.depth or 0} {time}"
