"""Which of a game's pieces can force mate alone: with the king, against a bare king."""

from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.variants.variant import Kind, Variant
from tenfold.support.errors import TablebaseError
from tenfold.tablebase.build import Workshop
from tenfold.tablebase.material import require_possible
from tenfold.tablebase.records import plies_of
from tenfold.tablebase.table import Table

GENERAL_WIN = 0.9  # the share of the positions, with the stronger side to move, from which a piece "forces mate"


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


def lone_tables(variant: Variant) -> dict[Kind, Table]:
    """Empty for a game that has no such endings."""
    king = next((variant.piece(kind.letter) for kind in variant.kinds if kind.royal), 0)
    if not king or not tables_of(variant).family.has_check:
        return {}
    workshop, tables = Workshop(variant, None), {}
    for kind in variant.kinds:
        material = tuple(sorted((king, king + BLACK, variant.piece(kind.letter))))
        if not (kind.pawn or kind.royal or kind.letter != kind.bare_letter):
            try:
                require_possible(variant, material)
            except TablebaseError:
                continue
            tables[kind] = workshop.table(material)
    return tables


def in_words(variant: Variant) -> str:
    """A sentence or two, or nothing."""
    tables = lone_tables(variant)
    able = [f"{kind.name} (in at most {longest(t)})" for kind, t in tables.items() if share_won(t) >= GENERAL_WIN]
    unable = [kind.name for kind, table in tables.items() if share_won(table) < GENERAL_WIN]
    said = [f"With its king, against a bare king, these force mate: {', '.join(able) or 'none'}."] * bool(tables)
    return " ".join(said + [f"These in general do not: {', '.join(unable)}."] * bool(unable))
