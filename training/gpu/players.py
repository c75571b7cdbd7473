"""Thousands of games in progress on a GPU. The CUDA files beside this play them, by the engine's own tables."""

import ctypes
import os
import random
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tenfold.eval import state
from tenfold.eval.evaluator import new_evaluator, refresh
from tenfold.eval.model import Model
from tenfold.eval.nnue import inference, simd
from tenfold.eval.nnue.network import Layers, inputs_of
from tenfold.movegen.board import squares, steps, structs
from tenfold.movegen.board.tables import restore, snapshot, tables_of
from tenfold.movegen.game import Game
from tenfold.movegen.jit import I32, U8, Struct, struct
from tenfold.movegen.variants import arrays
from tenfold.movegen.variants.variant import Variant
from tenfold.search import worker
from tenfold.support.errors import TenfoldError

LIMITS = (
    "chess with a king a side, 15 kinds and 32 men besides pawns, and no grasshopper;"
    " and of the other rules only plain drops, regions for pieces, and kings that may not face"
)
PLIES = 48  # of each game in one launch
VACANT = 255  # in a view
_FILES = ("board.cu", "moves.cu", "search.cu", "selfplay.cu")
_WARPS = 24  # on each multiprocessor. With more, each has too few registers.
_ARRAYS = 64  # of a shuffled game
_MAX_MOVES = 640
_MAX_PIECES = 32  # as many as a warp has lanes: of either colour's kinds, and of men besides pawns
_CONSTANTS = {
    squares: "WIDTH MAX_SIDE NOWHERE",
    steps: "TARGET_SHIFT PIECE_SHIFT",
    structs: "EMPTY WALL PAWNS MUST_PROMOTE SPAN_CENTRE",
    state: "FULL_PHASE HAND_ROWS",
    simd: "MAX_ACTIVATION",
    inference: "OUTPUT_SHIFT",
    worker: "MATE DECISIVE NO_SCORE",
}


@struct
class Sample(Struct):
    """One position of a game. Scores are the mover's, in centipawns."""

    step: I32  # its `selfplay.IDENTITY`, or NO_STEP if the game has ended
    score: I32  # by the search, or the result
    tables: I32  # by the piece-square tables
    standing: I32  # and with the network
    phase: I32
    nodes: I32
    is_quiet: U8  # so it is learned from
    goes_on: U8  # the best move was played, so the next position says what this one is worth


class Played(NamedTuple):
    """By game and ply."""

    samples: NDArray[Any]
    views: Any  # on the GPU: see `view_bytes`


def cupy() -> Any:
    """The module, if there is a GPU for it. Raises TenfoldError."""
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")  # JAX would leave it no memory
    try:
        import cupy

        cupy.cuda.Device().synchronize()
    except (ImportError, RuntimeError) as error:
        raise TenfoldError(f"--gpu needs an NVIDIA GPU, and pip install 'tenfold[gpu]': {error}") from None
    return cupy


def can_play(variant: Variant) -> bool:
    """See LIMITS."""
    pos, tables = Game(variant).pos, tables_of(variant)
    rules, combined, strides = (
        tables.rules,
        tables.rules.combined,
        [way for kind in variant.kinds for way in kind.moves],
    )

    def is_plainly_confined(piece: int) -> bool:
        region = rules.playable if variant.kind(piece).pawn else rules.regions[piece]
        return bytes(combined.confinement.landings[piece]) == bytes(region)

    return (
        tables.family.combines
        and {rule.name for rule in variant.rules} <= {"drops", "regions", "facing"}
        and not (combined.drops.limited or combined.drops.may_not_check)
        and (not combined.confinement.on or all(map(is_plainly_confined, variant.all_pieces())))
        and all(pos.now.king)
        and max(rules.pieces, sum(pos.size[: structs.PAWNS])) <= _MAX_PIECES
        and all(way.reach >= way.furthest for way in strides if way.hops and not way.near)
    )


def _declarations(records: Iterable[type[Struct]]) -> dict[type, str]:
    """Structs in C, each after those that it holds."""
    found: dict[type, str] = {}
    for record in records:
        lines = []
        for name, form, *_ in record._fields_:
            kind: Any = form
            while issubclass(kind, ctypes.Array):
                name, kind = f"{name}[{kind._length_}]", kind._type_
            if issubclass(kind, Struct):
                found |= _declarations([kind])
                lines.append(f"{kind.__name__} {name};")
            else:
                size = {1: "char", 2: "short", 4: "int", 8: "long long"}[ctypes.sizeof(kind)]
                lines.append(f"{'unsigned' if kind._type_.isupper() else 'signed'} {size} {name};")
        found[record] = f"struct {record.__name__} {{ {' '.join(lines)} }};"
    return found


def view_bytes(layers: Layers) -> int:
    """A position is each square's place among the rows, or VACANT, for the mover and the opponent; then the hands."""
    kinds, sides, ranks, files, _ = layers.rows.shape
    return int(sides * (ranks * files + kinds * (layers.hands is not None)))


def source(layers: Layers) -> str:
    """The CUDA program for networks of this shape."""
    *_, ranks, files, neurons = layers.rows.shape
    constants = {name: getattr(module, name) for module, names in _CONSTANTS.items() for name in names.split()}
    constants |= {"RANKS": ranks, "FILES": files, "NEURONS": neurons}
    constants |= {"WARPS": _WARPS, "ARRAYS": _ARRAYS, "MAX_MOVES": _MAX_MOVES, "MAX_PIECES": _MAX_PIECES}
    constants |= {"HAS_HANDS": int(layers.hands is not None), "VIEW_BYTES": view_bytes(layers)}
    lines = [f"const int {name} = {value};" for name, value in constants.items()]
    lines += _declarations([structs.Rules, structs.Position, state.Weights, Sample]).values()
    return "\n".join([*lines, *(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in _FILES)])


def _starts(model: Model, chance: random.Random) -> bytes:
    pos, found = new_evaluator(model).pos, []
    fens = [arrays.at_random(model.variant, chance) for _ in range(_ARRAYS)]
    boards = {fen: snapshot(Game(model.variant, fen).pos) for fen in set(fens)}
    for fen in fens:
        restore(pos, boards[fen])
        refresh(pos, model.variant)
        found.append(bytes(pos))
    return b"".join(found)


def _inputs(variant: Variant, kinds: Sequence[str]) -> bytes:
    places = [2 * kinds.index(name) + enemy for name in inputs_of(variant) for enemy in (0, 1)]
    return bytes([VACANT, VACANT, *places]).ljust(_MAX_PIECES, b"\0")


class Players:
    """Warps are shared among the models in proportion to `shares`. `cuda` is CuPy's module."""

    def __init__(self, cuda: Any, shares: Mapping[Model, int], layers: Layers, seed: str) -> None:
        self._cuda, self._chance = cuda, random.Random(seed)
        self.count = _WARPS * cuda.cuda.Device().attributes["MultiProcessorCount"]
        self._module = cuda.RawModule(code=source(layers), options=("--std=c++17", "--device-int128"))
        self._module.get_function("measure")((1,), (1,), (size := cuda.zeros(1, np.int32),))
        self._players = cuda.zeros(self.count * int(size[0]), np.uint8)
        ends = np.cumsum(list(shares.values())) / sum(shares.values())
        self.games = np.searchsorted(ends, (np.arange(self.count) + 0.5) / self.count).astype(np.int32)
        tables = (
            [bytes(tables_of(model.variant).rules) for model in shares],
            [bytes(new_evaluator(model).weights) for model in shares],
            [_starts(model, self._chance) for model in shares],
            [_inputs(model.variant, layers.kinds) for model in shares],
        )
        self._tables = [cuda.asarray(np.frombuffer(b"".join(each), np.uint8)) for each in tables]

    def play(self, layers: Layers, nodes: int) -> Played:
        """PLIES more of every game."""
        cuda, hands = self._cuda, layers.bias if layers.hands is None else layers.hands
        samples = cuda.zeros(self.count * PLIES * ctypes.sizeof(Sample), np.uint8)
        views = cuda.zeros((self.count, PLIES, view_bytes(layers)), np.uint8)
        network = map(cuda.asarray, (layers.rows, hands, layers.bias, layers.outputs))
        task = np.uint32(self._chance.getrandbits(32)), np.int32(nodes), np.int32(PLIES)
        arguments = (cuda.asarray(self.games), *self._tables, *network, self._players, *task, samples, views)
        self._module.get_function("play_on")((self.count,), (32,), arguments)
        return Played(cuda.asnumpy(samples).view(np.dtype(Sample)).reshape(self.count, PLIES), views)
