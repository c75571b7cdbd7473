"""Running a match: handing out the games that are still to play, and taking in their results."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from tqdm import tqdm

from tenfold.arena import referee, statistics
from tenfold.arena.export import PgnFile
from tenfold.arena.games import GameRecord, Opening, pair_of
from tenfold.arena.openings import Generator
from tenfold.arena.report import standing
from tenfold.arena.results import Journal
from tenfold.support import workers


class Match:
    """A match of so many `games`. Without `listed` openings, by variant, it makes its own."""

    def __init__(
        self, journal: Journal, games: int, listed: dict[str, list[Opening]] | None, notify: Callable[[str], None]
    ) -> None:
        self._journal, self.games, self._listed, self._notify = journal, games, listed, notify
        self.results, self.settings = journal.results, journal.results.settings
        self.pgn: PgnFile | None = None
        self._generators: dict[str, Generator] = {}

    def is_over(self) -> bool:
        sprt = self.results.sprt
        decided = sprt and sprt.verdict(statistics.pentanomial(self.results.pairs()))
        return bool(decided) or next(self._unplayed(), None) is None

    def add(self, game: GameRecord) -> None:
        self._journal.add_game(game)
        if self.pgn:
            self.pgn.add(game)
        if game.offender is not None:
            self._notify(_forfeit_text(self.settings.players[game.offender].name, game))

    def pairings(self) -> Iterator[referee.Pairing]:
        return map(self._pairing, self._unplayed())

    def _unplayed(self) -> Iterator[int]:
        return (number for number in range(1, self.games + 1) if number not in self.results.games)

    def get_ready(self, pool: workers.Pool) -> None:
        """Before any clock runs, find out what cannot be played, and let all compiling be done."""
        settings = self.settings
        variants = settings.variants[: pair_of(self.games)]
        for variant in variants:
            list(pool.run(referee.check_engine, [(player, variant) for player in settings.players]))
        for variant in variants if self._listed is None else ():
            used = [opening for opening in self.results.openings.values() if opening.variant == variant]
            turns = settings.opening_turns or 0
            self._generators[variant] = Generator(variant, settings.seed, turns, used, self._notify)

    def _pairing(self, number: int) -> referee.Pairing:
        if (pair := pair_of(number)) not in self.results.openings:
            self._journal.add_opening(pair, self._opening(pair))
        return referee.Pairing(self.settings, number, self.results.openings[pair])

    def _opening(self, pair: int) -> Opening:
        variant, index = self.settings.variant_of(pair), (pair - 1) // len(self.settings.variants)
        if self._listed is None:
            return self._generators[variant](index)
        openings = self._listed[variant]
        if index == len(openings):
            self._notify(f"The openings for {variant} are used up, and start again.")
        return openings[index % len(openings)]


def _in_turn(matches: Sequence[Match]) -> Iterator[referee.Pairing]:
    """A game of each match, and so on round, so that a tournament is level wherever it is stopped."""
    waiting = deque(match.pairings() for match in matches)
    while waiting:
        if pairing := next(pairings := waiting.popleft(), None):
            waiting.append(pairings)
            yield pairing


def play(matches: Sequence[Match], pool: workers.Pool) -> None:
    """Play until all are over. Raises TenfoldError."""
    for match in matches:
        match.get_ready(pool)
    total = sum(match.games for match in matches)
    played = sum(number <= match.games for match in matches for number in match.results.games)
    with tqdm(total=total, initial=played, unit="game", disable=None, smoothing=0, leave=False) as bar:
        bar.set_description(f"{pool.slots} at once")
        # The pool draws a pairing when a core is free, so neither openings nor PGN are made beside a clock.
        for pairing, game in pool.run(referee.play, _in_turn(matches)):
            next(match for match in matches if match.settings == pairing.settings).add(game)
            if not bar.disable:
                bar.set_postfix_str(standing(matches[0].results) if len(matches) == 1 else "", refresh=False)
                bar.update()
            if all(match.is_over() for match in matches):
                return


def _forfeit_text(name: str, game: GameRecord) -> str:
    if game.flagged:
        return f"{name} runs out of time in game {game.number}, drawn since its opponent cannot win: {game.detail}"
    return f"{name} forfeits game {game.number} by {game.reason}: {game.detail}"
