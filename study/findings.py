"""All the figures of one study, as its JSON has them, and the flags that they raise."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from tenfold import manual
from tenfold.arena.statistics import elo
from tenfold.movegen.variants.variant import Variant
from tenfold.study import intervals, material, opening
from tenfold.study.intervals import Json
from tenfold.study.trials import DOUBLINGS, UNFINISHED, Played, Trial
from tenfold.tablebase import lone

FORMAT = 1

# A flag is raised only if a whole interval lies beyond its bound.
UNFAIR_SCORE = 0.6
DRAWISH_SHARE = 0.6
ENDLESS_SHARE = 0.2
SHORT_MOVES = 10
DULL_ELO = 20

_SPARE = 1.5  # times the games that would just bring an interval to its bound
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
    if not games:
        return {"stronger_score": None, "elo_per_doubling": None, "capped": []}
    score, least = intervals.score([game.result * (-1 if game.number % 2 else 1) for game in games]), 0.5 / len(games)
    gains = (elo(min(max(share, least), 1 - least)) / DOUBLINGS for share in score.values())
    capped = ["elo_per_doubling"] * (score["low"] < least or score["high"] > 1 - least)
    return {"stronger_score": score, "elo_per_doubling": intervals.figure(*gains), "capped": capped}


def _unfinished(found: Json) -> Json:
    shares = (each["share"] for each in found["endings"] if each["reason"] == UNFINISHED)
    return next(shares, intervals.share(0, found["games"]["plain"]))


def _undecided(found: Json) -> list[Json]:
    """The flags whose bound lies within an interval, each with the games in all that should leave it outside.

    A figure is taken to lie some way from its bound, since one that lies on it would need games without end.
    """
    tests = [
        ("unfair", found["white_score"], UNFAIR_SCORE, 0.05),
        ("unfair", found["white_score"], 1 - UNFAIR_SCORE, 0.05),
        ("drawish", found["draws"], DRAWISH_SHARE, 0.05),
        ("endless", _unfinished(found), ENDLESS_SHARE, 0.05),
        ("short", found["moves"], SHORT_MOVES, 1),
        ("little skill", found["elo_per_doubling"], DULL_ELO, 10),
    ]
    played, needed = sum(found["games"].values()), dict[str, int]()
    for flag, figure, bound, least in tests:
        if figure and figure["low"] <= bound <= figure["high"]:
            growth = ((figure["high"] - figure["low"]) / 2 / max(abs(figure["value"] - bound), least)) ** 2
            needed[flag] = max(needed.get(flag, 0), math.ceil(played * max(growth, 1) * _SPARE / 100) * 100)
    return [{"flag": flag, "games": games} for flag, games in needed.items()]


def _flags(found: Json) -> list[Json]:
    score, forced = found["white_score"], found["forced_win"]
    unfinished, skill = _unfinished(found), found["elo_per_doubling"]
    raised = {
        "forced win": forced and f"{forced['winner']} wins by force, in {forced['moves']}.",
        "unfair": (score["low"] > UNFAIR_SCORE or score["high"] < 1 - UNFAIR_SCORE)
        and f"White scores {intervals.text(score, 0, percent=True)}.",
        "drawish": found["draws"]["low"] > DRAWISH_SHARE
        and f"{intervals.text(found['draws'], 0, percent=True)} of games are drawn.",
        "endless": unfinished["low"] > ENDLESS_SHARE
        and f"{intervals.text(unfinished, 0, percent=True)} of games did not end.",
        "short": found["moves"]["high"] < SHORT_MOVES and f"A game lasts {intervals.text(found['moves'])} moves.",
        "little skill": skill
        and skill["high"] < DULL_ELO
        and f"Twice the search gains {intervals.text(skill, 0, capped=bool(found['capped']))} Elo.",
    }
    return [{"flag": flag, "why": why} for flag, why in raised.items() if why]


def findings(source: material.Evidence, games: Sequence[Played], settings: Json, start_limit: int) -> Json:
    """There must be plain games. `settings` has the run's `nodes` and `weights`. `start_limit` is in nodes."""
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
        **opening.searched(variant, settings["weights"], min(_START_NODES * settings["nodes"], start_limit)),
        "undefended": opening.undefended(variant),
        **material.pieces(source),
        "lone_mates": lone.lone_mates(variant),
        "reconstructions": [point.text for point in manual.play(variant) if point.mark == "Reconstruction"],
    }
    return found | {"flags": _flags(found), "undecided": _undecided(found)}
