"""A study's findings as one HTML page that needs no other file, and as a few lines for a terminal."""

import warnings
from collections.abc import Iterable
from html import escape

from tenfold import Board
from tenfold.study import plots
from tenfold.study.intervals import Json, text

_STYLE = """
body { max-width: 1060px; margin: 0 auto; padding: 16px; background: #fff; color: #222 }
html { font: 16px/1.45 system-ui, sans-serif }
h2 { margin-top: 2em; border-bottom: 1px solid #ddd }
img { max-width: 100% }
pre { overflow-x: auto; padding: 12px; background: #f4f2ee }
table { border-collapse: collapse; margin-bottom: 1em }
th, td { padding: 3px 16px 3px 0; border-bottom: 1px solid #eee; text-align: left; vertical-align: top }
.pair { display: flex; flex-wrap: wrap; align-items: start; gap: 16px 32px; margin-bottom: 16px }
.flag, .sound { padding: 10px 14px; border-radius: 6px; background: #fde3df }
.sound { background: #e3f2dc }
.aside { color: #666; font-size: 0.9em }
"""


def _table(*rows: Iterable[object]) -> str:
    cells = (("td" if index else "th", row) for index, row in enumerate(rows))
    lines = ("".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in row) for tag, row in cells)
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def _image(address: str, label: str) -> str:
    return f'<img src="{address}" alt="{label}">'


def _pair(*parts: str) -> str:
    return f'<div class="pair">{"".join(parts)}</div>'


def _aside(words: str) -> str:
    return f'<p class="aside">{escape(words)}</p>'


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


def _pieces(found: Json) -> list[str]:
    parts = ["<h2>What the pieces are worth</h2>"]
    if pieces := valued(found):
        rows = [(piece["name"], text(piece["value"], 2), text(piece["log_odds"], 2)) for piece in pieces]
        table = _table(("Piece", f"{found['unit']} = 1", "Log-odds of winning"), *rows)
        parts.append(_pair(table, _image(plots.values(pieces, found["unit"]), "The values, as bars")))
    else:
        parts.append("<p>No piece is surely worth anything yet. A longer study may tell.</p>")
    return [
        *parts,
        _aside(f"Fitted to the results of the games in which {found['positions']:,} quiet positions arose."),
        "<h2>Where they stand best</h2>",
        _image(plots.heat(found["pieces"]), "A heat map for each piece"),
        _aside(
            "From White's side. Blue is a better score than the material promises, a dot marks a sure difference,"
            " and grey a square that is seldom visited. A piece may be there because its side is already doing well."
        ),
    ]


def _start(found: Json) -> list[str]:
    lines = [
        (line["step"], f"#{line['mate']}" if line["mate"] else f"{line['pawns']:+.2f}", line["depth"], line["line"])
        for line in found["best_steps"]
    ]
    played = [(row["step"], row["games"], text(row["white_score"], 0, percent=True)) for row in found["first_steps"]]
    loose, forced = found["undefended"], found["forced_win"]
    men = [f"{'white' if man['white'] else 'black'} {man['piece']} on {man['square']}" for man in loose or ()]
    defence = "Men are not defended in this family." if loose is None else f"Undefended: {', '.join(men) or 'none'}."
    win = f"Forced win: {forced['line']}" if forced else f"A search to depth {found['depth']} finds no forced win."
    return [
        "<h2>The start</h2>",
        _pair(
            f"<pre>{escape(str(Board(found['variant'])))}</pre>",
            _table(("First step", "Games", "White's score"), *played),
        ),
        f"<p>{escape(defence)}</p><p>{escape(win)}</p>",
        _table(("Best by search", "For White", "Depth", "Line"), *lines),
    ]


def page(found: Json) -> str:
    name, counts, nodes = escape(found["variant"]), found["games"], found["settings"]["nodes"]
    flags = [
        f'<p class="flag"><b>{flag["flag"].capitalize()}.</b> {escape(flag["why"])}</p>' for flag in found["flags"]
    ]
    ends = [(row["reason"], row["result"], text(row["share"], percent=True)) for row in found["endings"]]
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, and has fonts of its own
        parts = [
            f"<h1>A study of {name}</h1>",
            *(flags or ['<p class="sound">These games show no fault.</p>']),
            _table(("Measure", "Figure, with its 95% interval"), *_headlines(found)),
            _aside(
                f"Tenfold played itself at {nodes:,} nodes a step: {counts['plain']:,} plain games,"
                f" {counts['odds']:,} at odds, and {counts['skill']:,} in which one side searched four times as much"
                f" and scored {text(found['stronger_score'], 0, percent=True)}."
                " Stronger players may find the game otherwise."
            ),
            "<h2>How games go</h2>",
            _pair(_table(("End", "Result", "Share"), *ends), _image(plots.endings(found), "The endings, as bars")),
            _pair(
                _image(plots.lengths(found), "Games by length"),
                _image(plots.choices(found), "Legal steps through a game"),
            ),
            *_pieces(found),
            *_start(found),
            *([f"<h2>Definition</h2><pre>{escape(found['definition'])}</pre>"] if found["definition"] else []),
        ]
    head = f'<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>{name}: a study</title>'
    return f'<!doctype html>\n<html lang="en">{head}<style>{_STYLE}</style>\n' + "\n".join(parts) + "\n</html>\n"


def summary(found: Json) -> str:
    rows = _headlines(found) + [(piece["name"], text(piece["value"])) for piece in valued(found)]
    flags = [f"  {flag['flag'].upper()}: {flag['why']}" for flag in found["flags"]] or ["  No fault is flagged."]
    title = f"{found['variant']}, in {sum(found['games'].values()):,} games, with 95% intervals"
    return "\n".join([title, *(f"  {label:<26}{figure}" for label, figure in rows), *flags])
