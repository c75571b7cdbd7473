"""All the figures of one study, as its JSON has them, and the flags that they raise."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from tenfold.arena.statistics import elo
from tenfold.movegen.variants.variant import Variant
from tenfold.study import intervals, material, opening
from tenfold.study.intervals import Json
from tenfold.study.trials import DOUBLINGS, UNFINISHED, Played, Trial

FORMAT = 1

# A flag is raised only if a whole interval lies beyond its bound.
UNFAIR_SCORE = 0.6
DRAWISH_SHARE = 0.6
ENDLESS_SHARE = 0.2
SHORT_MOVES = 10
DULL_ELO = 20

_FIRST_STEPS = 8
_STEPS_TOGETHER = 10  # in one point of the curve of choices
_FEWEST_GAMES = 5  # for a figure
_START_NODES = 1000  # times those of a move


def _of_plain_games(games: Sequence[Played]) -> Json:
    lengths = [game.moves for game in games]
    endings = Counter((game.reason, game.result) for game in games)
    choices = []
    for start in range(0, max(len(game.breadth) for game in games), _STEPS_TOGETHER):
        means = [part.mean() for game in games if len(part := game.breadth[start : start + _STEPS_TOGETHER])]
        if len(means) >= max(_FEWEST_GAMES, len(games) // 20):
            choices.append({"step": start, "legal_steps": intervals.mean(means)})
    return {
        "white_score": intervals.score([game.result for game in games]),
        "draws": intervals.share(sum(not game.result for game in games), len(games)),
        "endings": [
            {"reason": reason, "result": ("1/2-1/2", "1-0", "0-1")[result], "share": intervals.share(count, len(games))}
            for (reason, result), count in endings.most_common()
        ],
        "moves": intervals.mean(lengths),
        "games_by_moves": np.bincount(lengths).tolist(),
        "legal_steps": intervals.mean([game.breadth.mean() if len(game.breadth) else 0 for game in games]),
        "legal_steps_by_step": choices,
        "first_steps": [
            {"step": step, "games": count, "white_score": intervals.score([g.result for g in games if g.first == step])}
            for step, count in Counter(game.first for game in games if game.first).most_common(_FIRST_STEPS)
        ],
    }


def _skill(games: Sequence[Played]) -> Json:
    """A clean sweep counts as if half a point had been dropped, so that its Elo is finite."""
    score, least = intervals.score([game.result * (-1 if game.number % 2 else 1) for game in games]), 0.5 / len(games)
    gains = (elo(min(max(share, least), 1 - least)) / DOUBLINGS for share in score.values())
    return {"stronger_score": score, "elo_per_doubling": intervals.figure(*gains)}


def _flags(found: Json) -> list[Json]:
    score, forced = found["white_score"], found["forced_win"]
    unfinished = next((each["share"] for each in found["endings"] if each["reason"] == UNFINISHED), None)
    raised = {
        "forced win": forced and f"{forced['winner']} wins by force, in {forced['moves']}.",
        "unfair": (score["low"] > UNFAIR_SCORE or score["high"] < 1 - UNFAIR_SCORE)
        and f"White scores {intervals.text(score, 0, percent=True)}.",
        "drawish": found["draws"]["low"] > DRAWISH_SHARE
        and f"{intervals.text(found['draws'], 0, percent=True)} of games are drawn.",
        "endless": unfinished
        and unfinished["low"] > ENDLESS_SHARE
        and f"{intervals.text(unfinished, 0, percent=True)} of games did not end.",
        "short": found["moves"]["high"] < SHORT_MOVES and f"A game lasts {intervals.text(found['moves'])} moves.",
        "little skill": found["elo_per_doubling"]["high"] < DULL_ELO
        and f"Twice the search gains {intervals.text(found['elo_per_doubling'], 0)} Elo.",
    }
    return [{"flag": flag, "why": why} for flag, why in raised.items() if why]


def findings(source: material.Evidence, games: Sequence[Played], settings: Json) -> Json:
    """There must be games of each trial. `settings` has the run's `nodes` and `weights`."""
    variant: Variant = source.variant
    by_trial = {trial: [game for game in games if game.trial is trial] for trial in Trial}
    found = {
        "format": FORMAT,
        "variant": variant.name,
        "definition": variant.source or None,
        "settings": settings,
        "games": {trial.value: len(own) for trial, own in by_trial.items()},
        **_of_plain_games(by_trial[Trial.PLAIN]),
        **_skill(by_trial[Trial.SKILL]),
        **opening.searched(variant, settings["weights"], _START_NODES * min(settings["nodes"], 10_000)),
        "undefended": opening.undefended(variant),
        **material.pieces(source),
    }
    return found | {"flags": _flags(found)}
