"""A game's tree of steps, with one board that can be put at any of them."""

import itertools
from dataclasses import dataclass
from typing import Self

from tenfold import Board, LimitError, Move, TenfoldError, pgn
from tenfold.board import game_of, step_of
from tenfold.pgn import GameNode
from tenfold.review import Entry, entry_for
from tenfold.web.effects import NO_EFFECT, Effect, effects
from tenfold.web.messages import MAX_STEPS, SavedNode


@dataclass
class NodeInfo(Entry):
    """What is known of a node besides its PGN. The root has no step, so most of these are blank there."""

    id: int
    step: int = 0
    number: int = 0
    effect: Effect | None = None
    clocks: tuple[float, float] | None = None


class GameTree:
    """Raises what replaying `game` raises."""

    def __init__(self, game: pgn.Game) -> None:
        self.root = game
        self._board = game.board()
        self.variant = game_of(self._board).variant
        self._line: list[GameNode] = []  # the steps that the board has played
        self._ids = itertools.count(1)
        self.info: dict[GameNode, NodeInfo] = {game: NodeInfo(0)}
        pending = list(reversed(game.variations))
        while pending:
            self._note(node := pending.pop())
            pending += reversed(node.variations)

    @classmethod
    def from_saved(cls, tags: dict[str, str], saved: list[SavedNode]) -> Self:
        game = pgn.Game()
        game.headers.update(tags)
        nodes: list[GameNode] = [game]
        for entry in saved[1:]:
            if entry.parent >= len(nodes):
                raise TenfoldError(f"step {len(nodes)} follows one that comes after it")
            move = Move.null() if entry.move == Move.null().uci() else Move.from_uci(entry.move)
            nodes.append(nodes[entry.parent].add_variation(move))
        tree = cls(game)
        for node, entry in zip(nodes, saved, strict=True):
            node.comment, node.starting_comment, node.nags = entry.comment, entry.starting_comment, set(entry.nags)
            info = tree.info[node]
            info.clocks, info.score, info.best = entry.clocks, entry.score, entry.best
        return tree

    def saved(self) -> list[SavedNode]:
        index, pending = dict[GameNode, int](), list[GameNode]([self.root])
        while pending:  # so that each follows its parent and its elders
            index[node := pending.pop()] = len(index)
            pending += reversed(node.variations)
        return [
            SavedNode(
                parent=index[node.parent] if node.parent else 0,
                move=node.move.uci() if node.move else "",
                comment=node.comment,
                starting_comment=node.starting_comment,
                nags=sorted(node.nags),
                clocks=info.clocks,
                score=info.score,
                best=info.best,
            )
            for node in index
            for info in [self.info[node]]
        ]

    @property
    def head(self) -> GameNode:
        """The end of the main line."""
        return self.root.end()

    def node(self, wanted: int) -> GameNode:
        for node, info in self.info.items():
            if info.id == wanted:
                return node
        raise TenfoldError("That position is no longer part of the game.")

    def line_to(self, node: GameNode) -> list[GameNode]:
        line = []
        while node.parent:
            line.append(node)
            node = node.parent
        return line[::-1]

    def board_at(self, node: GameNode) -> Board:
        """The one board, which the next call moves. Copy it to keep it."""
        line = self.line_to(node)
        shared = sum(ours is wanted for ours, wanted in zip(self._line, line, strict=False))
        for _ in self._line[shared:]:
            game_of(self._board).pop()
        for later in line[shared:]:
            game_of(self._board).push(self.info[later].step)
        self._line = line
        return self._board

    def add(self, parent: GameNode, move: Move) -> GameNode:
        """A new node, even if the step is there already. Raises IllegalMoveError or LimitError."""
        node = GameNode(parent, move)
        self._note(node)
        parent.variations.append(node)
        return node

    def remove(self, node: GameNode) -> None:
        """Forget a step, and all that follows it. Its first alternative takes its place."""
        assert node.parent
        self.board_at(node.parent)
        node.parent.variations.remove(node)
        pending = [node]
        while pending:
            del self.info[gone := pending.pop()]
            pending += gone.variations

    def _note(self, node: GameNode) -> None:
        assert node.parent and node.move
        if len(self.info) > MAX_STEPS:
            raise LimitError(f"the board holds at most {MAX_STEPS} steps of a game, with its variations")
        board = self.board_at(node.parent)
        step = step_of(board, node.move)
        [effect] = [NO_EFFECT] if node.move == Move.null() else effects(game_of(board), [step])
        entry = entry_for(board, node.move)
        self.info[node] = NodeInfo(next(self._ids), step, board.fullmove_number, effect, **vars(entry))
