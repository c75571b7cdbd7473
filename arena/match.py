"""Running a match: handing out the games that are still to play, and taking in their results."""

from collections.abc import Callable, Iterator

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
        self._journal, self._games, self._listed, self._notify = journal, games, listed, notify
        self._results, self._settings = journal.results, journal.results.settings
        self._generators: dict[str, Generator] = {}

    def is_over(self) -> bool:
        sprt = self._results.sprt
        decided = sprt and sprt.verdict(statistics.pentanomial(self._results.pairs()))
        return bool(decided) or next(self._unplayed(), None) is None

    def play(self, pool: workers.Pool, pgn: PgnFile | None) -> None:
        """Play until the match is over. Raises TenfoldError."""
        self._get_ready(pool)
        played = sum(number <= self._games for number in self._results.games)
        with tqdm(total=self._games, initial=played, unit="game", disable=None, smoothing=0, leave=False) as bar:
            bar.set_description(f"{pool.slots} at once")
            # The pool draws a pairing when a core is free, so neither openings nor PGN are made beside a clock.
            for _, game in pool.run(referee.play, map(self._pairing, self._unplayed())):
                self._journal.add_game(game)
                if pgn:
                    pgn.add(game)
                if game.offender is not None:
                    self._notify(_forfeit_text(self._settings.players[game.offender].name, game))
                if not bar.disable:
                    bar.set_postfix_str(standing(self._results), refresh=False)
                    bar.update()
                if self.is_over():
                    return

    def _unplayed(self) -> Iterator[int]:
        return (number for number in range(1, self._games + 1) if number not in self._results.games)

    def _get_ready(self, pool: workers.Pool) -> None:
        """Before any clock runs, find out what cannot be played, and let all compiling be done."""
        settings = self._settings
        variants = settings.variants[: pair_of(self._games)]
        for variant in variants:
            list(pool.run(referee.check_engine, [(player, variant) for player in settings.players]))
        for variant in variants if self._listed is None else ():
            used = [opening for opening in self._results.openings.values() if opening.variant == variant]
            turns = settings.opening_turns or 0
            self._generators[variant] = Generator(variant, settings.seed, turns, used, self._notify)

    def _pairing(self, number: int) -> referee.Pairing:
        if (pair := pair_of(number)) not in self._results.openings:
            self._journal.add_opening(pair, self._opening(pair))
        return referee.Pairing(self._settings, number, self._results.openings[pair])

    def _opening(self, pair: int) -> Opening:
        variant, index = self._settings.variant_of(pair), (pair - 1) // len(self._settings.variants)
        if self._listed is None:
            return self._generators[variant](index)
        openings = self._listed[variant]
        if index == len(openings):
            self._notify(f"The openings for {variant} are used up, and start again.")
        return openings[index % len(openings)]


def _forfeit_text(name: str, game: GameRecord) -> str:
    if game.flagged:
        return f"{name} runs out of time in game {game.number}, drawn since its opponent cannot win: {game.detail}"
    return f"{name} forfeits game {game.number} by {game.reason}: {game.detail}"
