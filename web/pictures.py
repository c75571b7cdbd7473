"""A picture for every piece: python-chess's for the orthodox men, and the families' own for the rest."""

import functools
import re
import tomllib
from pathlib import Path
from typing import Any

import chess.svg

from tenfold.movegen.families.registry import gathered
from tenfold.movegen.variants.variant import Variant, per_variant

SIZE = 45

ORTHODOX = {"pawn": "p", "knight": "n", "bishop": "b", "rook": "r", "queen": "q", "king": "k"}
_GOLD = "#f2bb3c"
_TOKEN = "token"
_TEXT = 'font-family="sans-serif" font-weight="bold" text-anchor="middle"'
_HALVES = {False: ("L", "#1f6fc4", 7), True: ("R", "#c8500f", 38)}


@functools.cache
def _source() -> dict[str, Any]:
    """`pictures.toml` describes these tables."""
    source = {table: gathered("pictures.toml", table) for table in ("pictures", "names", "royal", "moves")}
    parts = tomllib.loads(Path(__file__).with_name("pictures.toml").read_text(encoding="utf-8"))
    return source | {"pictures": source["pictures"] | parts["pictures"]}


def svg(content: str, width: int, height: int) -> str:
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {spaces} viewBox="0 0 {width} {height}" width="{width}" height="{height}">{content}</svg>'


def _layer(layer: dict[str, str], black: bool) -> str:
    body, ink = ("#000", "#fff") if black else ("#fff", "#000")
    if "use" in layer:
        return f'<g transform="{layer.get("at", "scale(1)")}">{_named(layer["use"], black)}</g>'
    [(role, path)] = layer.items()
    fill, stroke = {
        "body": (body, "#000"),
        "front": (body, ink if black else "#000"),
        "line": ("none", ink),
        "solid": (ink, ink),
        "stick": ("none", "#000"),
        "gold": (_GOLD, "#000"),
    }[role]
    width = 1.1 if black and stroke == ink else 1.5
    joins = 'stroke-linejoin="round" stroke-linecap="round"'
    return f'<path d="{path}" fill="{fill}" stroke="{stroke}" stroke-width="{width}" {joins}/>'


def _named(name: str, black: bool) -> str:
    if letter := ORTHODOX.get(name):
        return re.sub(r' (id|class)="[^"]*"', "", chess.svg.PIECES[letter if black else letter.upper()])
    return "".join(_layer(layer, black) for layer in _source()["pictures"][name])


@per_variant
def names_of(variant: Variant) -> dict[str, str]:
    """Each bare letter's picture: by the piece's name, or else by its moves. Only lettered tokens are shared."""
    source, chosen = _source(), dict[str, str]()
    kinds = [kind for kind in variant.kinds if kind.letter == kind.bare_letter]
    for by_name in (True, False):
        for kind in kinds:
            if by_name:
                name = source["names"].get(kind.name, kind.name)
                name = source["royal"].get(name, name) if kind.royal else name
            else:
                name = "king" if kind.royal else source["moves"].get(kind.betza, "")
            if (name in ORTHODOX or name in source["pictures"]) and name not in chosen.values():
                chosen.setdefault(kind.letter, name)
    return {kind.letter: chosen.get(kind.letter, _TOKEN) for kind in kinds}


def drawing(variant: Variant, piece: int) -> str:
    """SVG elements that fill a square of SIZE."""
    kind, black = variant.kind(piece), bool(piece & 1)
    shown = kind.promoted_to or kind.bare_letter
    name = names_of(variant)[shown]
    parts = [_named(name, black)]
    if name == _TOKEN:
        ink = "#fff" if black else "#000"
        parts.append(f'<text x="22.5" y="26" font-size="18" fill="{ink}" {_TEXT}>{shown}</text>')
    if kind.letter.startswith("+") or kind.promoted_to:
        parts.append(_named("promoted", black))
    if variant.piece(f"{kind.bare_letter}~") and not variant.rules:
        letter, colour, x = _HALVES[kind.letter.endswith("~")]
        parts.append(f'<circle cx="{x}" cy="37.5" r="6" fill="{colour}" stroke="#fff"/>')
        parts.append(f'<text x="{x}" y="40.7" font-size="9" fill="#fff" {_TEXT}>{letter}</text>')
    return "".join(parts)


def document(variant: Variant, piece: int) -> str:
    return svg(drawing(variant, piece), SIZE, SIZE)
