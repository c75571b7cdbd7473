"""A study's findings as one HTML page that needs no other file, and as a few lines for a terminal."""

import warnings
from pathlib import Path

import jinja2

from tenfold import Board
from tenfold.study import plots
from tenfold.study.intervals import Json, text

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.globals.update(plots=plots, text=text)
_TEMPLATES.filters["thousands"] = "{:,}".format


def _headlines(found: Json) -> list[tuple[str, str]]:
    return [
        ("White's score", text(found["white_score"], percent=True)),
        ("Draws", text(found["draws"], percent=True)),
        ("Moves in a game", text(found["moves"], 0)),
        ("Legal steps", text(found["legal_steps"])),
        ("Elo for twice the search", text(found["elo_per_doubling"], 0)),
    ]


def valued(found: Json) -> list[Json]:
    return sorted((piece for piece in found["pieces"] if piece["value"]), key=lambda piece: -piece["value"]["value"])


def page(found: Json) -> str:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, and has fonts of its own
        return _TEMPLATES.get_template("report.html").render(
            found=found, headlines=_headlines(found), valued=valued(found), board=Board(found["variant"])
        )


def summary(found: Json) -> str:
    rows = _headlines(found) + [(piece["name"], text(piece["value"])) for piece in valued(found)]
    flags = [f"  {flag['flag'].upper()}: {flag['why']}" for flag in found["flags"]] or ["  No fault is flagged."]
    title = f"{found['variant']}, in {sum(found['games'].values()):,} games, with 95% intervals"
    return "\n".join([title, *(f"  {label:<26}{figure}" for label, figure in rows), *flags])
