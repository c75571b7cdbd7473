"""Several studies on one Markdown page, with tests of what the inventors claimed for their games."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from tenfold.manual.pages import table
from tenfold.study import findings
from tenfold.study.intervals import Json, text
from tenfold.study.material import Evidence, Fit
from tenfold.study.report import skill_text, valued

ZADES_GAMES = ("warriors", "warriors-fil", "warriors-all")

_ZADES_ORDER = "queen > chancellor > archbishop > rook > cannon > bishop > monk > fil = knight > unicorn"
_ZADES_UNICORN = (2, 2.5)
_CAPABLANCAS_BOARDS = {"capa-first": "10x10", "capablancan": "10x10", "capa-early": "10x8", "capablanca": "10x8"}


def _plain(words: str) -> str:
    """A user's text, which must stay text in Markdown."""
    return re.sub(r"[\\`*_\[\]<>|&!~]", r"\\\g<0>", words)


def _percent(estimate: Json) -> str:
    return text(estimate, 0, percent=True)


def _games(studies: Iterable[Json], fairness: bool) -> list[str]:
    columns: dict[str, Callable[[Json], str]] = {
        "Game": lambda each: f"`{each['variant']}`",
        "Plain games": lambda each: f"{each['games']['plain']:,}",
        "White's score": lambda each: _percent(each["white_score"]),
        "Draws": lambda each: _percent(each["draws"]),
        "Moves": lambda each: text(each["moves"], 0),
        "Legal steps": lambda each: text(each["legal_steps"], 0),
        **({} if fairness else {"Elo per doubling": skill_text}),
        "Flags": _flags,
    }
    return ["## The games", table(tuple(columns), *([cell(each) for cell in columns.values()] for each in studies))]


def _flags(study: Json) -> str:
    return ", ".join(flag["flag"] for flag in study["flags"]) or "too few games to tell" * bool(study["undecided"])


def _flagged(studies: Iterable[Json]) -> list[str]:
    lines = []
    for each in (each for each in studies if each["flags"]):
        lines += [f"- `{each['variant']}`, {flag['flag']}: {flag['why']}" for flag in each["flags"]]
        lines += [f"  Our reconstruction, and not the inventor's: {rule}" for rule in each["reconstructions"]]
    bounds = (
        "A game is flagged for a forced win, or when the whole interval shows"
        f" a score above {findings.UNFAIR_SCORE:.0%} for one side, over {findings.DRAWISH_SHARE:.0%} draws,\n"
        f"over {findings.ENDLESS_SHARE:.0%} of games unfinished, under {findings.SHORT_MOVES} moves,"
        f" or under {findings.DULL_ELO} Elo for twice the search."
    )
    return ["## Flagged games", bounds, "\n".join(lines) or "None is flagged."]


def _values(studies: Iterable[Json]) -> list[str]:
    rows = [
        (
            f"`{each['variant']}`",
            _plain(each["unit"] or "none is sure"),
            ", ".join(
                f"{_plain(piece['name'])} {text(piece['value'])}"
                for piece in valued(each)
                if piece["name"] != each["unit"]
            ),
        )
        for each in studies
    ]
    return ["## Piece values", table(("Game", "Unit", "Values"), *rows)]


def _verdict(relation: str, gap: Json) -> str:
    if gap["low"] <= 0 <= gap["high"]:
        return "consistent" if relation == "=" else "undecided"
    return "holds" if relation == ">" and gap["low"] > 0 else "fails"


def _zade(sources: list[Evidence]) -> list[str]:
    fit = Fit(sources, [[kind.name for kind in source.kinds] for source in sources])
    words = _ZADES_ORDER.split()
    worth = {name: fit.in_units("pawn", {name: 1}) for name in words[::2]}
    title = ["## Zade's order", f"Zade ranks his pieces: {_ZADES_ORDER}, with the unicorn at 2 to 2.5 pawns."]
    rows, verdicts = [], defaultdict(list)
    for (first, second), relation in zip(itertools.pairwise(words[::2]), words[1::2], strict=True):
        if (gap := fit.in_units("pawn", {first: 1, second: -1})) is None:
            return [*title, "These games are too few to test that."]
        rows.append((f"{first} {relation} {second}", text(worth[first]), text(gap, 2), _verdict(relation, gap)))
    unicorn, (least, most) = worth["unicorn"], _ZADES_UNICORN
    assert unicorn
    is_near = unicorn["low"] <= most and unicorn["high"] >= least
    rows.append(("unicorn at 2 to 2.5", text(unicorn), "", "consistent" if is_near else "fails"))
    for claim, *_, verdict in rows:
        verdicts[verdict].append(claim)
    answer = (
        f"**It holds only in part.** These fail: {', '.join(verdicts['fails'])}."
        if verdicts["fails"]
        else "**No part of it fails.**"
    )
    head = ("Claim", "First piece, in pawns", "Difference", "Verdict")
    return [*title, f"{answer} The values are fitted to his three games together.", table(head, *rows)]


def _differ(studies: Mapping[str, Json], measure: str, more: str, less: str) -> str:
    """Whether the two sizes of board differ, by intervals that do not overlap."""
    large, small = (
        [studies[name][measure] for name, size in _CAPABLANCAS_BOARDS.items() if size == each]
        for each in ("10x10", "10x8")
    )
    if min(each["low"] for each in large) > max(each["high"] for each in small):
        return f"Both 10x10 boards give {more} than both 10x8 boards."
    if max(each["high"] for each in large) < min(each["low"] for each in small):
        return f"Both 10x10 boards give {less} than both 10x8 boards."
    return f"The intervals do not show that either size gives {more}."


def _capablanca(studies: Mapping[str, Json]) -> list[str]:
    rows = [
        (f"`{name}`", size, text(studies[name]["moves"], 0), _percent(studies[name]["draws"]))
        for name, size in _CAPABLANCAS_BOARDS.items()
    ]
    answer = (
        _differ(studies, "moves", "longer games", "shorter games"),
        _differ(studies, "draws", "more draws", "fewer draws"),
    )
    return ["## Capablanca's four boards", "\n".join(answer), table(("Game", "Board", "Moves", "Draws"), *rows)]


def page(studies: Mapping[str, Json], zades: list[Evidence], command: str, fairness: bool = False) -> str:
    """`zades` is the evidence of those of ZADES_GAMES that were studied. A study of `fairness` lists no values."""
    blocks = [
        "# The atlas",
        "What Tenfold's play against itself shows of each game, with 95% intervals. The play is fast,\n"
        "and stronger players may find a game otherwise. This command writes the page, as `atlas.md`:",
        f"```sh\n{command}\n```",
        *_flagged(studies.values()),
        *(_zade(zades) if len(zades) == len(ZADES_GAMES) and not fairness else []),
        *(_capablanca(studies) if _CAPABLANCAS_BOARDS.keys() <= studies.keys() else []),
        *_games(studies.values(), fairness),
        *([] if fairness else _values(studies.values())),
    ]
    return "\n\n".join(blocks) + "\n"
