"""Diagrams in SVG that need nothing outside them: of a position, and of how a piece moves."""

from collections.abc import Mapping

from tenfold.manual.pattern import MOVES, TAKES, as_played, pattern, radius
from tenfold.movegen.board.squares import file_of, rank_of
from tenfold.movegen.variants.variant import Variant
from tenfold.web.pictures import SIZE, drawing, svg

_LIGHT, _DARK, _INK, _FRAME = "#f0d9b5", "#b58863", "#6b4f35", "#faf3e6"
_MOVE, _TAKE = "#1d7a3a", "#c62828"
_MARGIN = 20


def _board(files: int, ranks: int, dark_corner: bool, dark: str = _DARK) -> str:
    """`dark_corner` is the one at the top left."""
    squares = "".join(
        f"M{x * SIZE} {y * SIZE}h{SIZE}v{SIZE}h-{SIZE}z"
        for x in range(files)
        for y in range(ranks)
        if (x + y) % 2 != dark_corner
    )
    return f'<rect width="{files * SIZE}" height="{ranks * SIZE}" fill="{_LIGHT}"/><path d="{squares}" fill="{dark}"/>'


def of_position(variant: Variant, men: Mapping[int, int], *, flipped: bool = False, labelled: bool = True) -> str:
    files, ranks = variant.files, variant.ranks

    def place(file: int, rank: int) -> tuple[int, int]:
        return SIZE * (files - 1 - file if flipped else file), SIZE * (rank if flipped else ranks - 1 - rank)

    pieces = "".join(f'<g id="p{piece}">{drawing(variant, piece)}</g>' for piece in sorted(set(men.values())))
    parts = [f"<defs>{pieces}</defs>", _board(files, ranks, (files if flipped else ranks) % 2 == 1)]
    for x, y in (place(file_of(square), rank_of(square)) for square in sorted(variant.holes)):
        parts.append(f'<path d="M{x} {y}h{SIZE}v{SIZE}h-{SIZE}z" fill="{_FRAME}"/>')
    for square, piece in men.items():
        x, y = place(file_of(square), rank_of(square))
        parts.append(f'<use xlink:href="#p{piece}" x="{x}" y="{y}"/>')
    if not labelled:
        return svg("".join(parts), files * SIZE, ranks * SIZE)
    labels = [(place(file, 0)[0] + SIZE / 2, ranks * SIZE + 15.0, "abcdefghij"[file]) for file in range(files)]
    labels += [(-_MARGIN / 2, place(0, rank)[1] + SIZE / 2 + 5, str(rank + 1)) for rank in range(ranks)]
    texts = "".join(f'<text x="{x}" y="{y}">{text}</text>' for x, y, text in labels)
    parts.append(f'<g font-family="sans-serif" font-size="13" text-anchor="middle" fill="{_INK}">{texts}</g>')
    width, height = files * SIZE + 2 * _MARGIN, ranks * SIZE + 2 * _MARGIN
    frame = f'<rect width="{width}" height="{height}" fill="{_FRAME}"/>'
    return svg(f'{frame}<g transform="translate({_MARGIN} {_MARGIN})">{"".join(parts)}</g>', width, height)


def of_moves(variant: Variant, piece: int) -> str:
    """A disc where it moves and takes, a ring where it only moves, a cross where it only takes; a box if it hops."""
    kind = as_played(variant, variant.kind(piece))
    reach, sign = radius(kind), -1 if piece & 1 else 1
    side = 2 * reach + 1
    parts = [_board(side, side, True, "#dfc196")]
    parts.append(f'<g transform="translate({reach * SIZE} {reach * SIZE})">{drawing(variant, piece)}</g>')
    for (dx, dy), way in pattern(kind).items():
        x, y = (reach + sign * dx + 0.5) * SIZE, (reach - sign * dy + 0.5) * SIZE
        if way.hopping:
            parts.append(f'<path d="M{x - 19} {y - 19}h38v38h-38z" fill="none" stroke="{_TAKE}" stroke-width="4"/>')
        for deeds in way:
            if deeds & MOVES:
                fill = _MOVE if deeds & TAKES else "none"
                parts.append(f'<circle cx="{x}" cy="{y}" r="11" fill="{fill}" stroke="{_MOVE}" stroke-width="7"/>')
            elif deeds:
                parts.append(f'<path d="M{x - 12} {y - 12}l24 24m0-24l-24 24" stroke="{_TAKE}" stroke-width="8"/>')
    return svg("".join(parts), side * SIZE, side * SIZE)
