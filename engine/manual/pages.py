"""The manual as Markdown pages, and one game's rules as plain text."""

import textwrap
from collections.abc import Iterable

from tenfold import manual
from tenfold.board import Board
from tenfold.manual import Chapter, Point
from tenfold.movegen.variants.variant import Variant

PAGE_WIDTH = 120
TERMINAL_WIDTH = 79
_NOTICE = "<!-- Written by `python -m tenfold.manual docs/games` from the families' words.toml. Edit those. -->"


def _fill(text: str, width: int, lead: str = "") -> str:
    return textwrap.fill(text, width, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False)


def _bullets(points: Iterable[Point]) -> str:
    return "\n".join(_fill(f"**{each.mark}.** " * bool(each.mark) + each.text, PAGE_WIDTH, "- ") for each in points)


def table(*rows: Iterable[str]) -> str:
    head, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([head, "|---" * (head.count("|") - 1) + "|", *body])


def _names(games: Iterable[Variant]) -> str:
    return ", ".join(f"`{variant.name}`" for variant in games)


def _piece_table(chapter: Chapter) -> str:
    users: dict[tuple[str, str, str], list[Variant]] = {}
    for variant in chapter.games:
        for piece in manual.pieces(variant):
            users.setdefault((piece.letter, piece.name, piece.moves), []).append(variant)

    def where(games: list[Variant]) -> str:
        others = [variant for variant in chapter.games if variant not in games]
        return "All" if not others else f"All but {_names(others)}" if len(others) < len(games) - 1 else _names(games)

    rows = [("Letter", "Piece", "Moves", "Games"), *((*piece, where(games)) for piece, games in users.items())]
    return table(*(row[: 3 if all(row[3] == "All" for row in rows[1:]) else 4] for row in rows))


def _game_section(variant: Variant, chapter: Chapter) -> list[str]:
    credit = f" Inventor: {manual.inventor(variant)}." if manual.inventor(variant) != chapter.inventor else ""
    also = f" Also called `{'`, `'.join(variant.aliases)}`." if variant.aliases else ""
    return [
        f"### {variant.name}",
        _fill(f"{variant.summary}{credit}{also} {manual.particulars(variant)}", PAGE_WIDTH),
        f"```text\n{Board(variant.name)}\n```",
        f"`{variant.start_fen}`",
    ]


def _family_page(chapter: Chapter) -> list[str]:
    return [
        f"# {chapter.title}",
        chapter.idea,
        f"Invented by {chapter.inventor.rstrip('.')}.",
        "The [common rules](README.md) hold wherever this page does not say otherwise. They also explain the marks.",
        "## The pieces",
        _piece_table(chapter),
        "## Play",
        _bullets(chapter.play),
        "## How it is won",
        _bullets(chapter.winning),
        "## State in the FEN",
        _fill(chapter.state, PAGE_WIDTH),
        "## Starting positions",
        *(block for variant in chapter.games for block in _game_section(variant, chapter)),
    ]


def _index_page(chapters: list[Chapter]) -> list[str]:
    play, note, gaps = manual.common_rules()
    rows = [(f"[{each.title}]({each.family}.md)", each.idea, _names(each.games)) for each in chapters]
    return [
        "# The games",
        "`tenfold variants NAME` prints the rules of one game. In diagrams, White's men are the capitals.",
        table(("Family", "What is different", "Games"), *rows),
        "## Rulings and reconstructions",
        "The inventors did not settle everything. A **ruling** is Tenfold's decision on a point that they left open.\n"
        "A **reconstruction** stands in for a diagram that is not available. Parton's games are from his booklet\n"
        "*100 Squares for Chess + Damante*.",
        "## Common rules",
        _bullets(play),
        _fill(note, PAGE_WIDTH),
        _bullets(gaps),
        "[Notation](../api.md#notation) describes moves and FEN.",
    ]


def pages() -> dict[str, str]:
    """The text of each file of docs/games."""
    chapters = manual.chapters()
    blocks = {"README.md": _index_page(chapters)} | {f"{each.family}.md": _family_page(each) for each in chapters}
    return {name: "\n\n".join([_NOTICE, *page]) + "\n" for name, page in blocks.items()}


def short_form(variant: Variant) -> str:
    """One game's start, pieces and own rules, for a terminal."""
    chapter, pieces = manual.chapter(variant.family), manual.pieces(variant)

    def points(rules: Iterable[Point]) -> list[str]:
        texts = (each.text + f" ({each.mark.lower()})" * bool(each.mark) for each in rules)
        return [_fill(text.replace("`", ""), TERMINAL_WIDTH, "  - ") for text in texts]

    also = f" (also {', '.join(variant.aliases)})" if variant.aliases else ""
    width = max(len(piece.name) for piece in pieces)
    lines = [
        f"{variant.name}{also}, {variant.files}x{variant.ranks}",
        _fill(variant.summary, TERMINAL_WIDTH),
        f"Family: {chapter.title}. Inventor: {manual.inventor(variant).rstrip('.')}.",
        f"\n{Board(variant.name)}\n\n{variant.start_fen}\n\nPieces, with their moves in Betza notation:",
        *(
            _fill(
                f"{piece.betza or '-'}{' (royal)' * piece.royal}: {piece.moves}",
                TERMINAL_WIDTH,
                f"  {piece.letter}  {piece.name:<{width}}  ",
            )
            for piece in pieces
        ),
        "\nPlay, where it differs from chess:",
        *points(manual.play(variant)),
        "\nTo win:",
        *points(manual.winning(variant)),
    ]
    return "\n".join(lines)
