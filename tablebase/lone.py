"""Which of a game's pieces can force mate alone: with the king, against a bare king."""

import contextlib

from tenfold.movegen.board.squares import WHITE
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import TablebaseError
from tenfold.tablebase.build import Workshop
from tenfold.tablebase.files import file_name
from tenfold.tablebase.material import parse, require_possible
from tenfold.tablebase.records import plies_of
from tenfold.tablebase.table import Table

GENERAL_WIN = 0.9  # the share of the positions, with the stronger side to move, from which a piece "forces mate"

_known: dict[str, int | None] = {}  # by the name of a table's file, since the games of one file share many


def longest(table: Table, side: int = WHITE) -> int | None:
    """The most moves to a win, with this side to move."""
    index = table.longest_win(side)
    if index is None:
        return None
    plies = plies_of(int(table.planes[0][index]))
    turns = (plies + 1) // 2 if tables_of(table.variant).family.paired_steps else plies
    return (turns + 1) // 2


def share_won(table: Table) -> float:
    shares = table.shares[WHITE]
    return shares.won / max(1, shares.won + shares.drawn + shares.lost)


def lone_mates(variant: Variant) -> dict[str, int | None]:
    """By each piece's name, its longest mate if it wins in general. Empty for a game that has no such endings."""
    family, king = tables_of(variant).family, next((kind.letter for kind in variant.kinds if kind.royal), "")
    workshop, found = Workshop(variant, None), {}
    for kind in variant.kinds if king and family.has_check and not family.paired_steps else ():
        if not (kind.pawn or kind.royal or kind.letter != kind.bare_letter):
            material = parse(variant, f"{king}{kind.letter}v{king}")
            with contextlib.suppress(TablebaseError):
                require_possible(variant, material)
                if (name := file_name(variant, material)) not in _known:
                    table = workshop.table(material)
                    _known[name] = longest(table) if share_won(table) >= GENERAL_WIN else None
                found[kind.name] = _known[name]
    return found


def in_words(mates: dict[str, int | None]) -> str:
    """A sentence or two, or nothing."""
    able = [f"{name} (in at most {moves})" for name, moves in mates.items() if moves is not None]
    unable = [name for name, moves in mates.items() if moves is None]
    said = [f"With its king, against a bare king, these force mate: {', '.join(able) or 'none'}."] * bool(mates)
    return " ".join(said + [f"These in general do not: {', '.join(unable)}."] * bool(unable))
