"""Playing one game, on a worker that keeps its engines running for the next."""

import contextlib
import datetime
from dataclasses import dataclass, replace

from tenfold import BLACK, WHITE, Board, LimitError, Outcome, TenfoldError
from tenfold.arena.adjudication import Adjudicator
from tenfold.arena.cecp import CecpDriver
from tenfold.arena.clock import Clock
from tenfold.arena.driver import Driver
from tenfold.arena.games import GameRecord, Opening, Played, Work, seats_of
from tenfold.arena.process import Fault
from tenfold.arena.settings import Player, Settings
from tenfold.arena.uci import UciDriver
from tenfold.board import game_of
from tenfold.movegen.material import cannot_win
from tenfold.support import workers
from tenfold.support.errors import quoted

_DRIVERS: dict[str, type[UciDriver | CecpDriver]] = {"uci": UciDriver, "cecp": CecpDriver}


@dataclass(frozen=True)
class Pairing:
    """A game to be played."""

    settings: Settings
    number: int
    opening: Opening


class Engines:
    """A worker's running engines, by the names of their players."""

    def __init__(self) -> None:
        self._drivers: dict[str, Driver] = {}
        self._closed = False

    def driver(self, player: Player) -> Driver:
        """The player's engine, started if need be. Raises TenfoldError if it cannot be."""
        if driver := self._drivers.get(player.name):
            return driver
        driver = self._drivers[player.name] = _DRIVERS[player.protocol](player)
        try:
            if self._closed:
                raise TenfoldError("the match has ended")
            driver.handshake()
        except Fault as fault:
            self.stop(player)
            raise TenfoldError(f"{player.name} did not start as a {player.protocol.upper()} engine ({fault})") from None
        except TenfoldError:
            self.stop(player)
            raise
        return driver

    def stop(self, player: Player) -> None:
        self._drivers.pop(player.name).close()

    def close(self) -> None:
        self._closed = True
        for driver in list(self._drivers.values()):
            driver.close()


def check_engine(entry: tuple[Player, str]) -> None:
    """Have an engine get ready for a variant, or raise TenfoldError. A fault is left to forfeit a game."""
    player, variant = entry
    engines = workers.kept(Engines)
    try:
        engines.driver(player).new_game(Board(variant))
    except Fault:
        engines.stop(player)


def play(pairing: Pairing) -> GameRecord:
    """Raises TenfoldError if an engine cannot be started, or does not know the game."""
    return _Referee(pairing, workers.kept(Engines)).run()


class _Referee:
    def __init__(self, pairing: Pairing, engines: Engines) -> None:
        self._pairing, self._engines = pairing, engines
        white, black = (pairing.settings.players[seat] for seat in seats_of(pairing.number))
        self._players = {WHITE: white, BLACK: black}
        self._board = Board(pairing.opening.variant, pairing.opening.fen)
        self._moves = list(pairing.opening.moves)
        self._played: list[Played] = []
        self._work = {WHITE: Work(), BLACK: Work()}
        self._responsible = WHITE  # who is to blame for a fault
        self._clock_runs = False

    def run(self) -> GameRecord:
        try:
            return self._record(self._play_out())
        except Fault as fault:
            self._engines.stop(self._players[self._responsible])
            flag_fell = self._clock_runs and fault.reason in ("time", "hang")
            if flag_fell and cannot_win(game_of(self._board), int(self._responsible == WHITE)):
                record = self._record(Outcome(None, fault.reason), fault)
                return replace(record, flagged="white" if self._responsible == WHITE else "black")
            return self._record(Outcome(not self._responsible, fault.reason), fault)

    def _record(self, outcome: Outcome, fault: Fault | None = None) -> GameRecord:
        return GameRecord(
            number=self._pairing.number,
            date=datetime.date.today().isoformat(),
            result=outcome.result(),
            reason=outcome.reason,
            forfeit=fault is not None,
            detail=fault.detail if fault else "",
            work=[Work(work.nodes, round(work.seconds, 6)) for work in self._work.values()],
            moves=self._played,
        )

    def _play_out(self) -> Outcome:
        board = self._board
        for colour, player in self._players.items():
            self._responsible = colour
            self._engines.driver(player).new_game(board)
        clocks = self._play_opening()
        adjudicator = Adjudicator(self._pairing.settings, len(self._moves))
        verdict = None
        with contextlib.suppress(LimitError):
            while not (outcome := board.outcome() or verdict):
                mover = self._responsible = board.turn
                if (played := self._move(clocks[mover], clocks[not mover])) is None:
                    return Outcome(not mover, "resignation")
                if not board.is_mid_turn():
                    clocks[mover].end_turn()
                    verdict = adjudicator.judge(board, mover, played.score)
            return outcome
        return Outcome(None, "adjudicated length")

    def _play_opening(self) -> dict[bool, Clock]:
        turns = {WHITE: 0, BLACK: 0}
        for move in self._moves:
            mover = self._board.turn
            self._board.push_uci(move)
            turns[mover] += not self._board.is_mid_turn()
        return {colour: Clock(player, turns[colour]) for colour, player in self._players.items()}

    def _move(self, own: Clock, other: Clock) -> Played | None:
        """Have the side to move play, or return None if it resigns."""
        mover = self._board.turn
        driver = self._engines.driver(self._players[mover])
        self._clock_runs = own.left is not None
        text, seconds, thought = driver.think(self._moves, own, other, mover)
        own.charge(seconds)
        if text is None:
            return None
        try:
            move = driver.play(self._board, text)
        except LimitError:
            raise
        except TenfoldError:
            raise Fault("illegal move", f"{quoted(text)} in {self._board.fen()}") from None
        self._moves.append(move)
        self._played.append(Played(move, thought.score, thought.depth, round(seconds, 3)))
        self._work[mover] = self._work[mover].plus(thought.work)
        return self._played[-1]
