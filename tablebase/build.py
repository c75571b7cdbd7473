"""Builds a table, after those that it depends on."""

import functools
import operator
import queue
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil

from tenfold.movegen.board.bitboard import include, members, read
from tenfold.movegen.board.position import put
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.jit import Kernel, loader
from tenfold.movegen.jit.memory import overlay
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import LimitError, TablebaseError
from tenfold.tablebase import files
from tenfold.tablebase.material import Material, from_signature, require_possible, with_more_for_white
from tenfold.tablebase.records import DRAWN, FAR, UNUSED
from tenfold.tablebase.retrograde import Builder, Marks, judge, mark, revise, survey, tally
from tenfold.tablebase.table import Plane, Shares, Table, Tablebase

BUILDER_KERNELS: list[Kernel] = [judge, survey, mark, revise, tally]

_BYTES_PER_CELL = 10  # at the most: three planes, the marks, and what numpy needs to compare two planes
_CHUNK = 1 << 18  # cells
_MEN_WITH_RESETS = 3  # so small a table always gets its second plane

Pass = Callable[[Builder, int, int], None]


def kernels(variant: Variant) -> list[Kernel]:
    tables = tables_of(variant)
    return [*BUILDER_KERNELS, tables.family.admit, *loader.hooks_of(tables.rules).values()]


@dataclass
class Workshop:
    """With no `folder`, nothing is read or kept. `on_progress` is told a table's name, and how far it has got."""

    variant: Variant
    folder: Path | None
    threads: int = 1
    on_notice: Callable[[str], None] = lambda text: None
    on_progress: Callable[[str, str], None] = lambda name, stage: None

    @functools.cached_property
    def tablebase(self) -> Tablebase:
        return Tablebase(self.variant)

    def table(self, material: Material) -> Table:
        """From memory, from its file, or newly built. Raises TablebaseError, LimitError or OSError."""
        if material not in self.tablebase.by_material:
            self.tablebase.add(self._read(material) or self._build(material))
        return self.tablebase.by_material[material]

    def require(self, material: Material) -> None:
        """With either colour, where the game allows that."""
        if material not in self.tablebase:
            self.table(with_more_for_white(material) if self.tablebase.shelf.flips else material)

    def _read(self, material: Material) -> Table | None:
        if self.folder and (path := self.folder / files.file_name(self.variant, material)).exists():
            try:
                return files.read(self.variant, material, path)
            except TablebaseError as error:
                self.on_notice(f"{error}; building it again")
        return None

    def _build(self, material: Material) -> Table:
        if not self.tablebase.by_material:
            require_possible(self.variant, material)
        table = Table(self.variant, material)
        needed, free = table.size * _BYTES_PER_CELL, psutil.virtual_memory().available
        if needed > free:
            raise LimitError(f"{table.name} needs {needed >> 20:,} MB of memory to build, and {free >> 20:,} are free")
        loader.load(kernels(self.variant), self.on_notice)
        with ThreadPoolExecutor(self.threads) as pool:
            try:
                _Analysis(self, table, pool).run()
            finally:
                pool.shutdown(cancel_futures=True)
        if self.folder:
            self.on_progress(table.name, "saving")
            files.write(table, self.folder)
        return table


class _Analysis:
    """The work on one table."""

    def __init__(self, workshop: Workshop, table: Table, pool: ThreadPoolExecutor) -> None:
        self._workshop, self._table, self._pool = workshop, table, pool
        self._tables = tables_of(table.variant)
        self._marks = overlay(Marks, 2 * table.size)
        homes = [self._homes(piece) for piece in table.material]
        self._builders = [self._new_builder(homes) for _ in range(workshop.threads)]
        self._idle: queue.SimpleQueue[Builder] = queue.SimpleQueue()
        for builder in self._builders:
            self._idle.put(builder)

    def _homes(self, piece: int) -> list[int]:
        def may_stand(square: int) -> bool:
            put(pos := self._tables.position(), square, piece)
            return not self._tables.family.place_fault(pos)

        return list(filter(may_stand, self._table.layout.squares[: self._table.layout.width]))

    def _new_builder(self, homes: list[list[int]]) -> Builder:
        b, tablebase = Builder(), self._workshop.tablebase
        b.pos, b.probe, b.home = self._tables.position(), tablebase.probe(), tablebase.probe()
        b.layout, b.marks, b.admit, b.judge = self._table.layout, self._marks, self._tables.family.admit, judge
        b.plain = len(self._table.states) == 1 and not self._table.variant.rules
        for slot, squares in enumerate(homes):
            include(b.homes[slot], squares)
        loader.bind(self._tables.rules)
        loader.bind(b)
        return b

    def _set(self, **fields: int) -> None:
        for builder in self._builders:
            for name, value in fields.items():
                setattr(builder, name, value)

    def _sweep(self, work: Pass, size: int) -> None:
        def chunk(start: int) -> None:
            builder = self._idle.get()
            loader.native(work)(builder, start, min(start + length, size))
            self._idle.put(builder)

        length = min(_CHUNK, size // len(self._builders) + 1)
        list(self._pool.map(chunk, range(0, size, length)))

    def _survey(self) -> None:
        while True:
            self._workshop.on_progress(self._table.name, "listing moves")
            self._set(known=-1, missing=0, furthest=0)
            self._sweep(survey, self._table.size)
            if not (missing := max(builder.missing for builder in self._builders)):
                return
            self._workshop.require(from_signature(missing))

    def _share_sources(self) -> None:
        """Tell each thread the steps that any has seen, and their mirror images."""
        builders, variant = self._builders, self._table.variant
        images = [{at: symmetry.square(variant, at) for at in variant.squares} for symmetry in self._table.symmetries]
        for piece in set(self._table.material):
            for target in variant.squares:
                origins = members(functools.reduce(operator.or_, (read(b.sources[piece][target]) for b in builders)))
                for image in images:
                    include(builders[0].sources[piece][image[target]], (image[origin] for origin in origins))
        for phase in range(2 * len(self._table.states)):
            for b in builders:
                builders[0].earlier_phases[phase] |= b.earlier_phases[phase]
        self._set(swaps=max(b.swaps for b in builders))
        for b in builders[1:]:
            b.sources, b.earlier_phases = builders[0].sources, builders[0].earlier_phases

    def _plane(self, goal: str) -> Plane:
        plane = np.zeros(self._table.size, np.int16)
        self._set(cells=plane.ctypes.data)
        self._survey()
        self._share_sources()
        known = 0
        while known <= max(builder.furthest for builder in self._builders):
            self._workshop.on_progress(self._table.name, f"{goal} in {known // 2 + 1}")
            self._set(known=known)
            self._sweep(mark, plane.size)
            self._sweep(revise, plane.size)
            known += 1
        return plane

    def _resets(self, mates: Plane) -> Plane:
        """Each round takes what a pawn's step leads to from the round before, until no verdict changes."""
        has_pawns = any(self._table.variant.kind(piece).pawn for piece in self._table.material)
        verdicts = mates
        while True:
            self._set(counts_resets=True, verdicts=verdicts.ctypes.data)
            resets = self._plane("reset")
            if not (has_pawns or self._table.variant.rules) or np.array_equal(resets == DRAWN, verdicts == DRAWN):
                return resets
            verdicts = resets

    def run(self) -> None:
        table, mates = self._table, self._plane("mate")
        longest = FAR - int(np.abs(mates).min(where=(mates != DRAWN) & (mates != UNUSED), initial=FAR))
        if not any(builder.resets_decide for builder in self._builders):
            table.fill([mates], has_resets=True)
        elif longest > table.variant.clock_limit or len(table.material) <= _MEN_WITH_RESETS:
            table.fill([mates, self._resets(mates)], has_resets=True)
        else:
            table.fill([mates], has_resets=False)
        self._sweep(tally, 2 * table.layout.size)
        totals = np.sum([np.array(builder.shares) for builder in self._builders], axis=0)
        table.shares = [Shares(*each) for each in totals.tolist()]
