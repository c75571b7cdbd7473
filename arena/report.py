"""The summary of a match, from the first player's side."""

import functools
from collections import Counter
from collections.abc import Sequence

from tabulate import tabulate

from tenfold.arena import statistics
from tenfold.arena.games import Work, seats_of
from tenfold.arena.results import Results

_HEADINGS = ("games", "won", "drawn", "lost", "score", "95% interval", "Elo", "95% interval")


def report(results: Results) -> str:
    first, second = (player.name for player in results.settings.players)
    if not results.games:
        return f"{first} against {second}: no games yet"
    counts = statistics.pentanomial(results.pairs())
    endings = Counter(game.reason for game in results.games.values())
    lines = [f"{first} against {second}", "", _table(results), ""]
    lines += [f"Pairs with 0, 0.5, 1, 1.5 and 2 points: {', '.join(map(str, counts))}", f"Endings: {_tally(endings)}"]
    lines += [_player_summary(results, seat) for seat in (0, 1)]
    if sprt := results.sprt:
        verdict = sprt.verdict(counts)
        lines.append(
            f"SPRT of Elo {sprt.elo0:g} against {sprt.elo1:g}: LLR {sprt.ratio(counts):.2f} "
            f"({sprt.bounds[0]:.2f} to {sprt.bounds[1]:.2f}), {f'{verdict} accepted' if verdict else 'undecided'}"
        )
    return "\n".join(lines)


def standing(results: Results) -> str:
    """A few words for the progress bar."""
    if not (pairs := results.pairs()):
        return ""
    won, drawn, lost = _outcomes(pairs)
    value, low, high = map(_elo, statistics.score(pairs))
    ratio = f", LLR {results.sprt.ratio(statistics.pentanomial(pairs)):.2f}" if results.sprt else ""
    return f"+{won} ={drawn} -{lost}, Elo {value} ({low} to {high}){ratio}"


def _table(results: Results) -> str:
    variants = results.settings.variants
    lines = [(variant, results.pairs(variant)) for variant in variants]
    if len(variants) > 1:
        lines.append(("total", results.pairs()))
    if any(game.forfeit for game in results.games.values()):
        lines.append(("without forfeits", results.pairs(forfeits=False)))
    rows = [("", *_HEADINGS), *((name, *_cells(pairs)) for name, pairs in lines)]
    return tabulate(rows, tablefmt="plain", stralign="right", colalign=["left"], disable_numparse=True)


def _outcomes(pairs: Sequence[Sequence[float]]) -> list[int]:
    points = Counter(game for pair in pairs for game in pair)
    return [points[1], points[0.5], points[0]]


def _cells(pairs: Sequence[Sequence[float]]) -> list[str]:
    outcomes = _outcomes(pairs)
    counts = [str(count) for count in (sum(outcomes), *outcomes)]
    if not pairs:
        return [*counts, *"----"]
    value, low, high = statistics.score(pairs)
    return [*counts, f"{value:.1%}", f"{low:.1%} to {high:.1%}", _elo(value), f"{_elo(low)} to {_elo(high)}"]


def _elo(share: float) -> str:
    return f"{statistics.elo(share):+z.1f}"


def _tally(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count}" for name, count in sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _player_summary(results: Results, seat: int) -> str:
    games = results.games.values()
    forfeits = Counter(game.reason for game in games if game.offender == seat)
    work = functools.reduce(Work.plus, (game.work[seats_of(game.number).index(seat)] for game in games))
    speed = f"; {work.nodes / work.seconds:,.0f} nodes a second" if work.nodes and work.seconds else ""
    forfeited = f"forfeits by {_tally(forfeits)}" if forfeits else "no forfeits"
    return f"{results.settings.players[seat].name}: {forfeited}{speed}"
