"""Changes to a game's record, and their undoing."""

from dataclasses import dataclass

from tenfold import TenfoldError
from tenfold.pgn import GameNode
from tenfold.web.tree import GameTree, NodeInfo

_MOST_UNDONE = 50


@dataclass(frozen=True)
class _Memory:
    """A record as it stood before a change."""

    change: str
    info: dict[GameNode, NodeInfo]
    nodes: dict[GameNode, tuple[list[GameNode], str]]  # the variations and the comment of each
    head: GameNode
    result: str


class Editor:
    """If the record `is_played`, by people or engines, its main line changes only by `take_back`."""

    def __init__(self, tree: GameTree, is_played: bool) -> None:
        self._tree, self._is_played = tree, is_played
        self._past: list[_Memory] = []

    @property
    def undoable(self) -> str:
        """The last change, in words, or nothing."""
        return self._past[-1].change if self._past else ""

    def remember(self, change: str) -> None:
        tree = self._tree
        nodes = {node: (list(node.variations), node.comment) for node in tree.info}
        memory = _Memory(change, dict(tree.info), nodes, tree.head, tree.root.headers["Result"])
        self._past = [*self._past[1 - _MOST_UNDONE :], memory]

    def forget(self) -> None:
        self._past = []

    def undo(self) -> None:
        """A step that has been made since stays, as a variation if it must."""
        memory, tree = self._past.pop(), self._tree
        for node, (variations, comment) in memory.nodes.items():
            node.variations = variations + [later for later in node.variations if later not in variations]
            node.comment = comment
        tree.info |= memory.info
        self._settle(memory.head, memory.result)

    def _settle(self, head: GameNode, result: str) -> None:
        """A result belongs to the position in which it was given."""
        tree = self._tree
        tree.root.headers["Result"] = result if tree.head is head else tree.board_at(tree.head).result()

    def _branching(self, node: GameNode) -> GameNode | None:
        """The first step of the node's own variation, or None on the main line."""
        return next(
            (at for at in reversed(self._tree.line_to(node)) if at.parent and at.parent.variations[0] is not at), None
        )

    def edits(self, node: GameNode) -> list[str]:
        """Those that can be made at a node."""
        first = self._branching(node)
        is_fixed = (
            self._is_played and first is not None and first.parent is not None and not self._branching(first.parent)
        )
        allowed = {
            "comment": True,
            "promote": first is not None and not is_fixed,
            "delete": node.parent is not None and (first is not None or not self._is_played),
        }
        return [edit for edit, is_allowed in allowed.items() if is_allowed]

    def edit(self, edit: str, node: GameNode, text: str = "") -> None:
        if edit not in self.edits(node):
            raise TenfoldError("The moves that were played stay as they are.")
        self.remember({"comment": "the comment", "promote": "the promotion", "delete": "the deletion"}[edit])
        if edit == "comment":
            node.comment = text.strip()
        elif edit == "delete":
            self._tree.remove(node)
        elif (first := self._branching(node)) and first.parent:
            first.parent.variations.sort(key=lambda other: other is not first)
        self._settle(self._past[-1].head, self._past[-1].result)
