"""A table's file: a line that gives its version, and then one zlib stream, which has a checksum.

The stream holds a header in JSON, padded with spaces, and then one or two planes of 16-bit cells.
"""

import dataclasses
import hashlib
import json
import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.variants.variant import Variant
from tenfold.support import disk
from tenfold.support.errors import TablebaseError
from tenfold.tablebase.material import Material, can_change, kinds_to_come, name_of, parse
from tenfold.tablebase.symmetry import pawn_regions
from tenfold.tablebase.table import Shares, Table

SUFFIX = ".dtm"
_VERSION = b"tenfold endgame table 1\n"
_HEADER = 1024


def _plain(value: object) -> object:
    """For JSON, in an order that does not vary from run to run."""
    if dataclasses.is_dataclass(value):
        return [type(value).__name__, *(getattr(value, field.name) for field in dataclasses.fields(value))]
    return dict(value) if isinstance(value, Mapping) else sorted(value)  # type: ignore[call-overload]


def file_name(variant: Variant, material: Material) -> str:
    """For the men, and a digest of the rules that bear on them. Games that agree in those share the file."""
    family = tables_of(variant).family
    rules = [
        (variant.family, variant.files, variant.ranks, variant.holes, variant.settings, variant.rules),
        (variant.stalemate, variant.clock_limit, variant.orthodox_dead_positions),
        (family.is_kingless(WHITE), family.is_kingless(BLACK), family.ending_states()),
        [(variant.kind(piece).letter, piece & 1) for piece in material],
        [(kind.letter, kind.identity, kind.pawn and kind.betza) for kind in kinds_to_come(variant, material)],
        can_change(variant, material)
        and (
            (pawn_regions(variant), variant.en_passant, list(map(sorted, variant.promotions))),
            (variant.must_promote, variant.must_promote_at_end, variant.promotion_limits),
        ),
    ]
    digest = hashlib.sha256(json.dumps(rules, default=_plain, sort_keys=True).encode()).hexdigest()
    return f"{name_of(variant, material)}-{digest[:16]}{SUFFIX}"


def stored(variant: Variant, folder: Path) -> dict[Material, Path]:
    """The files of a folder that are this game's."""
    found = {}
    for path in sorted(folder.glob(f"*{SUFFIX}")):
        try:
            material = parse(variant, path.name.partition("-")[0])
        except TablebaseError:
            continue  # another game's
        if path.name == file_name(variant, material):
            found[material] = path
    return found


def write(table: Table, folder: Path) -> None:
    """Raises OSError."""
    name = file_name(table.variant, table.material)
    header = {"name": name, "resets": bool(table.layout.resets), "shares": list(map(dataclasses.astuple, table.shares))}
    packer = zlib.compressobj(1)
    parts: list[bytes | memoryview] = [
        json.dumps(header).encode().ljust(_HEADER),
        *(each.data for each in table.planes),
    ]
    folder.mkdir(parents=True, exist_ok=True)
    disk.write_whole(folder / name, b"".join([_VERSION, *map(packer.compress, parts), packer.flush()]))


def read(variant: Variant, material: Material, path: Path) -> Table:
    """Raises TablebaseError."""
    table, unpacker = Table(variant, material), zlib.decompressobj()
    try:
        with path.open("rb") as file:
            if file.read(len(_VERSION)) != _VERSION:
                raise ValueError("it is not in a format that this version reads")
            content = unpacker.decompress(file.read(), _HEADER + 4 * table.size + 1)
        if not unpacker.eof:
            raise ValueError("it is cut short")
        header = json.loads(content[:_HEADER])
        if header["name"] != path.name:
            raise ValueError(f"it holds {header['name']}")
        table.fill(list(np.frombuffer(content, np.int16, offset=_HEADER).reshape(-1, table.size)), header["resets"])
    except (OSError, ValueError, zlib.error) as error:
        raise TablebaseError(f"cannot read the endgame table {path}: {error}") from error
    table.shares = [Shares(*each) for each in header["shares"]]
    return table
