"""A study's findings as one HTML page that needs no other file, and as a few lines for a terminal."""

import warnings
from pathlib import Path

import jinja2
from tabulate import tabulate

from tenfold import Board
from tenfold.movegen.families.explain import listed
from tenfold.study import plots
from tenfold.study.intervals import Json, text
from tenfold.tablebase import lone

_QUESTIONS = {
    "unfair": "it is fair",
    "drawish": "it is drawish",
    "endless": "its games end",
    "short": "they are long enough",
    "little skill": "it rewards skill",
}

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.globals.update(plots=plots, text=text, lone=lone)
_TEMPLATES.filters["thousands"] = "{:,}".format


def skill_text(found: Json) -> str:
    return text(found["elo_per_doubling"], 0, capped="elo_per_doubling" in found["capped"])


def doubts(found: Json) -> list[str]:
    """What the study could not tell."""
    said = []
    if undecided := found["undecided"]:
        questions = listed([_QUESTIONS[each["flag"]] for each in undecided])
        games = max(each["games"] for each in undecided)
        said += [f"Too few games to tell whether {questions}. About {games:,} in all should do: give --games {games}."]
    return said + ["No search of the start finished, so it may hold a forced win."] * (not found["depth"])


def _headlines(found: Json) -> list[tuple[str, str]]:
    return [
        ("White's score", text(found["white_score"], percent=True)),
        ("Draws", text(found["draws"], percent=True)),
        ("Moves in a game", text(found["moves"], 0)),
        ("Legal steps", text(found["legal_steps"])),
        ("Elo for twice the search", skill_text(found)),
    ]


def valued(found: Json) -> list[Json]:
    return sorted((piece for piece in found["pieces"] if piece["value"]), key=lambda piece: -piece["value"]["value"])


def page(found: Json) -> str:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, and has fonts of its own
        return _TEMPLATES.get_template("report.html").render(
            found=found,
            doubts=doubts(found),
            headlines=_headlines(found),
            valued=valued(found),
            board=Board(found["variant"]),
        )


def summary(found: Json) -> str:
    values = [(piece["name"], text(piece["value"])) for piece in valued(found)]
    rows = _headlines(found) + [("Piece values", f"with the {found['unit']} as 1")] * bool(values) + values
    flags = [f"{flag['flag'].upper()}: {flag['why']}" for flag in found["flags"]] + doubts(found)
    lines = [*(f"{label:<26}{figure}" for label, figure in rows), *(flags or ["These games show no fault."])]
    title = f"{found['variant']}, in {sum(found['games'].values()):,} games, with 95% intervals"
    return "\n".join([title, *(f"  {line}" for line in lines)])


def _comparison_table(found: Json) -> list[list[str]]:
    def cells(row: Json) -> list[str]:
        figures = (
            text(each, percent=row["share"], capped=row["capped"]) for each in [*row["figures"], row["difference"]]
        )
        return [row["measure"], *figures, "sure" * row["differs"]]

    return [["Measure", *found["variants"], "Difference", ""], *map(cells, found["rows"])]


def _comparison_sentences(found: Json) -> list[str]:
    sure = [row["measure"] for row in found["rows"] if row["differs"]]
    verdict = f"The games differ in: {'; '.join(sure)}." if sure else "These games show no difference between the two."
    caution = "Only the built-in game was played with trained weights. To play both alike, give --weights derived."
    return [verdict] + [caution] * found["uneven_weights"]


def comparison_page(found: Json) -> str:
    return _TEMPLATES.get_template("comparison.html").render(
        found=found, table=_comparison_table(found), sentences=_comparison_sentences(found)
    )


def comparison_summary(found: Json) -> str:
    table = tabulate(_comparison_table(found), tablefmt="plain", disable_numparse=True)
    return "\n".join([table, *_comparison_sentences(found)])
