"""A table in memory, and a game's collection of them."""

import ctypes
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tenfold.movegen.board.position import pass_turn, put
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.game import Game
from tenfold.movegen.notation import fen as fens
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import LimitError
from tenfold.tablebase.material import Material, exchanged, name_of, signature_of
from tenfold.tablebase.records import FAR, MAX_TABLES, Layout, Probe, Shelf, flags_of
from tenfold.tablebase.symmetry import colour_flip, symmetries

Plane = NDArray[np.int16]


@dataclass(frozen=True)
class Shares:
    """The numbers of positions, for one side to move. Of those won or lost, the fifty-move rule has `spoiled` some."""

    lost: int
    drawn: int
    won: int
    spoiled: int


class Table:
    """It has no cells until it is `filled`."""

    def __init__(self, variant: Variant, material: Material) -> None:
        self.variant, self.material, self.name = variant, material, name_of(variant, material)
        self.symmetries = symmetries(variant, material)
        self.layout = self._laid_out()
        self.states = tables_of(variant).family.ending_states()
        self.size = 2 * len(self.states) * self.layout.size
        self.planes: list[Plane] = []
        self.shares: list[Shares] = []  # with White to move, and with Black

    def _laid_out(self) -> Layout:
        variant, men, layout = self.variant, len(self.material), Layout()
        squares = sorted(set(variant.squares) - variant.holes)
        images = {square: [symmetry.square(variant, square) for symmetry in self.symmetries] for square in squares}
        lowest = sorted({min(each) for each in images.values()})
        layout.signature, layout.men, layout.symmetries = signature_of(self.material), men, len(self.symmetries)
        layout.width, layout.size = len(squares), len(lowest) * len(squares) ** (men - 1)
        layout.pieces[:men], layout.squares[: len(squares)] = self.material, squares
        layout.lowest_squares[: len(lowest)] = lowest
        numbers = {square: number for number, square in enumerate(squares)}
        for square in squares:
            for at, image in enumerate(images[square]):
                layout.folds[square] |= (image == min(images[square])) << at
                for slot in range(men):
                    number = numbers[image] if slot else lowest.index(min(images[square]))
                    layout.places[at][slot][square] = number * len(squares) ** (men - 1 - slot)
        return layout

    def fill(self, planes: list[Plane], has_resets: bool) -> None:
        """With the cells of `Layout.mates`, and any of `Layout.resets`, which may be the same."""
        self.planes = planes
        self.layout.mates, self.layout.resets = planes[0].ctypes.data, planes[-1].ctypes.data * has_resets

    def game_at(self, index: int) -> Game:
        """The position of a cell of the first two phases."""
        tables, layout = tables_of(self.variant), self.layout
        pos, (side, place) = tables.position(), divmod(index, layout.size)
        for slot in reversed(range(layout.men)):
            place, number = divmod(place, layout.width)
            put(pos, (layout.squares if slot else layout.lowest_squares)[number], self.material[slot])
        if side:
            pass_turn(pos)
        pos.now.extra, pos.now.checks[:] = self.states[0].extra, self.states[0].checks
        return Game(self.variant, fens.write(tables, pos, 1 + bool(pos.now.extra) * 2))

    def longest_win(self, side: int) -> int | None:
        """The index of the slowest win with this side to move."""
        first = side * self.layout.size
        cells = self.planes[0][first : first + self.layout.size]
        slowest = cells.min(where=cells > 0, initial=FAR + 1)
        return first + int((cells == slowest).argmax()) if slowest <= FAR else None


class Tablebase:
    """The filled tables of one game. Compiled code sees them on `shelf`."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.by_material: dict[Material, Table] = {}
        self.shelf = shelf = Shelf()
        vars(shelf)["tables"] = self.by_material  # which live as long as it has their addresses
        family = tables_of(variant).family
        states = family.ending_states()[: len(shelf.flags)]
        shelf.states, shelf.paired_steps = len(states), family.paired_steps
        for at, state in enumerate(states):
            shelf.extras[at], shelf.flags[at] = state.extra, flags_of(state.midturn, *state.checks)
        if flip := colour_flip(variant):
            shelf.flips = True
            for square in variant.squares:
                shelf.flipped[square] = flip.square(variant, square)

    def __contains__(self, material: Material) -> bool:
        return material in self.by_material or bool(self.shelf.flips and exchanged(material) in self.by_material)

    def add(self, table: Table) -> None:
        shelf = self.shelf
        if shelf.count == MAX_TABLES:
            raise LimitError(f"at most {MAX_TABLES} endgame tables can be in use at once")
        self.by_material[table.material] = table
        shelf.signatures[shelf.count], shelf.layouts[shelf.count] = (
            table.layout.signature,
            ctypes.addressof(table.layout),
        )
        shelf.count += 1
        shelf.most_men = max(shelf.most_men, table.layout.men)

    def probe(self) -> Probe:
        probe = Probe()
        probe.shelf = self.shelf
        return probe
