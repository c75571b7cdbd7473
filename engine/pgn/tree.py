"""A game record: its tags, and a tree of steps with their annotations."""

from collections.abc import Iterator

from tenfold.board import Board, Move, game_of
from tenfold.support.errors import TenfoldError

ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?", "Result": "*"}
RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
RANK_TAG = "FirstRank"  # the number that a record's moves give to White's back rank


class PgnError(TenfoldError):
    """A fault in a PGN. `game` and `line` count from 1. Each place is None if the fault has none."""

    def __init__(
        self, message: str, game: int | None = None, move_number: int | None = None, line: int | None = None
    ) -> None:
        super().__init__(message)
        self.game, self.move_number, self.line = game, move_number, line


class GameNode:
    """The position after a step. The first of `variations` continues the line, and the others are alternatives.

    `starting_comment` stands before the step, and `comment` after it.
    """

    def __init__(self, parent: GameNode | None, move: Move | None) -> None:
        self.parent = parent
        self.move = move
        self.variations: list[GameNode] = []
        self.comment = ""
        self.starting_comment = ""
        self.nags: set[int] = set()

    def add_variation(self, move: Move, *, comment: str = "") -> GameNode:
        """Add a step from this position, and return its node. `board` and `write_game` check that it is legal."""
        node = GameNode(self, move)
        node.comment = comment
        self.variations.append(node)
        return node

    def mainline(self) -> Iterator[GameNode]:
        """The nodes that follow this one."""
        node = self
        while node.variations:
            node = node.variations[0]
            yield node

    def mainline_moves(self) -> list[Move]:
        return [node.move for node in self.mainline() if node.move]

    def end(self) -> GameNode:
        """The last node of the line."""
        return [self, *self.mainline()][-1]

    def board(self) -> Board:
        """A new board at this node, with the moves that led to it. Raises what `Board` and `push` raise."""
        moves = []
        node = self
        while node.parent and node.move:
            moves.append(node.move)
            node = node.parent
        board = node.board()
        for move in reversed(moves):
            board.push(move)
        return board


class Game(GameNode):
    """The root of a record. Its `Variant` and `FEN` headers say where it starts.

    A game that was read lists in `errors` what could not be read, and in `notes` what had to be inferred.
    """

    def __init__(self) -> None:
        super().__init__(None, None)
        self.headers = dict(ROSTER)
        self.errors: list[PgnError] = []
        self.notes: list[str] = []

    @classmethod
    def from_board(cls, board: Board) -> Game:
        """The record of a board's start, moves and result."""
        game = cls()
        game.setup(board.root())
        game.headers["Result"] = board.result()
        node: GameNode = game
        for move in board.move_stack:
            node = node.add_variation(move)
        return game

    def setup(self, board: Board) -> None:
        """Start from this board's present position. PGN leaves out the tags for chess and for a game's one array."""
        for name in ("Variant", "SetUp", "FEN"):
            self.headers.pop(name, None)
        if board.variant != "chess":
            self.headers["Variant"] = board.variant
        if board.fen() != Board(board.variant).fen() or game_of(board).variant.shuffled:
            self.headers.update(SetUp="1", FEN=board.fen())

    def board(self) -> Board:
        return Board(self.headers.get("Variant", "chess"), self.headers.get("FEN"))
