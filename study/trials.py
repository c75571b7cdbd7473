"""The games of a study. Each batch is of one trial, and is the same wherever it is played."""

import random
from collections import Counter
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tenfold import InvalidFenError
from tenfold.eval.files import Source
from tenfold.eval.model import Model
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.steps import NOISY
from tenfold.movegen.game import Game, step_text
from tenfold.movegen.notation import placement, san
from tenfold.movegen.variants import catalog
from tenfold.training.selfplay import GameLog, new_pool, play

BATCH = 10  # games
DOUBLINGS = 2  # of the nodes, from the weaker side of a SKILL game to the stronger
UNFINISHED = "unfinished"

_OPENING, _CHOICES = 10, 5  # steps that are picked by chance, and among how many good ones
_WON_SCORE = 1000
_STRIDE = 3  # neighbouring positions say much the same
_LAST_SAMPLED = 180  # steps
_MOST_PIECES, _MOST_PAWNS = 3, 4  # that a side is without in a game at odds
_NEAR_LEVEL = 300  # centipawns
_TRIES = 40


class Trial(StrEnum):
    PLAIN = "plain"  # from the start to the very end
    ODDS = "odds"  # each side lacks some men
    SKILL = "skill"  # one side searches further: White in a batch's even games


_ROUND = (Trial.PLAIN, Trial.ODDS, Trial.SKILL, Trial.ODDS, Trial.ODDS)
ROUND = len(_ROUND)  # batches, of which the first is PLAIN
ROUND_GAMES = BATCH * ROUND


class Batch(NamedTuple):
    variant: str
    number: int
    nodes: int
    seed: int
    weights: str

    @property
    def trial(self) -> Trial:
        return _ROUND[self.number % len(_ROUND)]


class Played(NamedTuple):
    """One game. Only a PLAIN one has a reason, moves, a first step and breadth."""

    trial: Trial
    number: int  # in its batch
    result: int  # 1, 0 or -1, for White
    boards: NDArray[np.uint8]  # of some quiet positions: the piece on each of the game's squares
    reason: str = ""
    moves: int = 0
    first: str = ""
    breadth: NDArray[np.int16] = np.zeros(0, np.int16)
    fen: str = ""  # with its steps in coordinates, these are its record
    steps: str = ""


def _without(start: Game, lost: list[int], rng: random.Random) -> Game:
    """The start, less these pieces, from the hand or else from the board. Raises InvalidFenError."""
    variant, men = start.variant, placement.of_fen(start.variant, start.variant.start_fen)
    hand = start.tables.family.hand(start.pos)
    for piece in lost:
        if variant.symbol(piece) in hand:
            hand = hand.replace(variant.symbol(piece), "", 1)
        else:
            del men[rng.choice([square for square, man in men.items() if man == piece])]
    board = placement.write(variant, men) + f"[{hand}]" * start.tables.family.has_hand
    return Game(variant, variant.with_field(0, board).start_fen)


def _at_odds(start: Game, model: Model, rng: random.Random) -> Game:
    """The engine's own values only keep the odds near enough to level for either side to win."""
    variant, family, rows = start.variant, start.tables.family, model.rows
    army = {piece: family.count(start.pos, piece) for piece in variant.all_pieces() if not variant.kind(piece).royal}
    worth = {piece: sum(rows[f"{variant.kind(piece).letter}.material"][0]) / 2 for piece in army}
    for _ in range(_TRIES):
        lost: list[int] = []
        for colour in (WHITE, BLACK):
            for pawns, most in ((False, _MOST_PIECES), (True, _MOST_PAWNS)):
                kinds = [
                    piece for piece in variant.pieces(colour) if army.get(piece) and variant.kind(piece).pawn == pawns
                ]
                lost += rng.choices(kinds, k=rng.randint(0, most)) if kinds else []
        lost = list((Counter(lost) & Counter(army)).elements())
        if abs(sum(worth[piece] * (1 - 2 * (piece & 1)) for piece in lost)) <= _NEAR_LEVEL:
            try:
                return _without(start, lost, rng)
            except InvalidFenError:  # a check has been uncovered, or an army is gone
                continue
    return start


def _quiet_boards(start: Game, log: GameLog) -> NDArray[np.uint8]:
    quiet = np.ctypeslib.as_array(log.quiet)[: min(log.length, _LAST_SAMPLED)].astype(bool)
    turn = 1 + start.tables.family.paired_steps  # in steps
    settled = np.flatnonzero(quiet[turn:] & quiet[:-turn]) + turn
    settled = settled[np.ctypeslib.as_array(log.steps)[settled - 1] & NOISY == 0]
    boards: NDArray[np.uint8] = np.ctypeslib.as_array(log.boards)[settled[settled % _STRIDE == 0]]
    return boards[:, start.variant.squares]


def _refereed(start: Game, log: GameLog, played: Played) -> Played:
    """The game as `Game` sees it, which says when and why it ended."""
    game, steps = start.copy(), log.steps[: log.length]
    for step in steps:
        game.push(step)
    winner, reason = game.ending() or (None, UNFINISHED)
    return played._replace(
        result={WHITE: 1, BLACK: -1, None: 0}[winner],
        reason=reason,
        moves=game.move_number - start.move_number + game.pos.now.side,
        first=san.write(start, steps[0]) if steps else "",
        breadth=np.array(log.breadth[: log.length], np.int16),
    )


def play_batch(batch: Batch) -> list[Played]:
    variant, trial = catalog.find(batch.variant), batch.trial
    model, start, rng = (
        Source(batch.weights).model(variant),
        Game(variant),
        random.Random(f"{batch.seed} {batch.number}"),
    )
    first = new_pool(model)
    second = new_pool(model) if trial is Trial.SKILL else first
    log = GameLog(opening=_OPENING, choices=_CHOICES, won_score=0 if trial is Trial.PLAIN else _WON_SCORE)
    if trial is Trial.ODDS:  # the odds give variety enough
        log.opening = 2
    nodes = [batch.nodes * 2, max(1, batch.nodes // 2)] if trial is Trial.SKILL else [batch.nodes] * 2
    games = []
    for number in range(BATCH):
        order = -1 if number % 2 else 1
        log.nodes[:], (white, black) = nodes[::order], (first, second)[::order]
        begun = _at_odds(start, model, rng) if trial is Trial.ODDS else start
        result = play(white, black, begun, log, rng)
        played = Played(trial, number, result, _quiet_boards(start, log)[: 0 if trial is Trial.SKILL else None])
        steps = " ".join(step_text(variant, step) for step in log.steps[: log.length])
        played = played._replace(fen=begun.fen(), steps=steps)
        games.append(_refereed(start, log, played) if trial is Trial.PLAIN else played)
    return games
