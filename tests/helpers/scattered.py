"""Positions that no game would reach, and their colour mirrors."""

import contextlib
import re

from tenfold import InvalidFenError
from tenfold.movegen.board.squares import SQUARE_PATTERN, rank_of
from tenfold.movegen.game import Game
from tenfold.movegen.notation import placement


def scattered_fen(variant, dice):
    """From bare kings to a full board, with pawns on any rank, and men in hand where the game has a hand."""
    start = Game(variant)
    family, pieces = start.tables.family, list(variant.all_pieces())
    royal = [piece for piece in pieces if variant.kind(piece).royal]
    pawns = [piece for piece in pieces if variant.kind(piece).pawn]
    others = [piece for piece in pieces if piece not in royal]
    stock = dice.choice([others, others + pawns * 4, pawns or others, dice.choices(others, k=2)])
    men = [piece for piece in royal for _ in range(family.count(start.pos, piece))]
    if dice.random() < 0.2:
        men = dice.choices(royal, k=dice.randint(0, 3)) if royal else []
    men += dice.choices(stock, k=dice.choice([1, 2, 3, 6, 12, 24, 40, 100]))
    hand = ""
    if family.has_hand and dice.random() < 0.5:
        held = {*dice.choices(men[:6], k=dice.randint(1, 4))}
        hand = f"[{''.join(variant.symbol(men.pop(men.index(piece))) for piece in sorted(held))}]"
    board = dict(zip(dice.sample(variant.squares, len(variant.squares)), men, strict=False))
    if dice.random() < 0.6:  # few games allow a pawn on a back rank
        inner = range(1, variant.ranks - 1)
        board = {square: piece for square, piece in board.items() if piece not in pawns or rank_of(square) in inner}
    return f"{placement.write(variant, board)}{hand} {dice.choice('wb')}"


def scattered(variant, dice, count):
    """So many games that begin from such positions, unless the rules refuse nearly all."""
    games = []
    for _ in range(30 * count):
        with contextlib.suppress(InvalidFenError):
            games.append(Game(variant, scattered_fen(variant, dice)))
        if len(games) == count:
            break
    return games


def mirrored(game):
    """With the colours exchanged and the board turned over, but no right to castle or to take en passant."""
    variant = game.variant
    men, side, _, _, clock, number, *state = game.fen().split()
    board, bracket, hand = men.swapcase().partition("[")
    state = "".join(state)
    if variant.family == "doubles":
        state = ",".join(token[:1].swapcase() + token[1:] for token in state.split(","))
    state = re.sub(SQUARE_PATTERN, lambda at: f"{at[0][0]}{variant.ranks + 1 - int(at[0][1:])}", state)
    rows = "/".join(reversed(board.split("/")))
    return Game(variant, f"{rows}{bracket}{hand} {'b' if side == 'w' else 'w'} - - {clock} {number} {state}")
