"""Playing the tokens of one record into a tree. Nothing recurses, so variations may nest to any depth."""

from dataclasses import dataclass, field

from tenfold.board import Board, game_of, move_of
from tenfold.movegen.board.steps import NO_STEP
from tenfold.pgn.dialect import Dialect, is_diagram, is_pass
from tenfold.pgn.tokens import Token
from tenfold.pgn.tree import Game, GameNode, PgnError
from tenfold.support.errors import TenfoldError, quoted

_GLYPHS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "=": 10, "+=": 14, "=+": 15, "+-": 18, "-+": 19}


@dataclass
class _Line:
    """The main line, or a variation that is being read."""

    node: GameNode
    begun: bool = False  # it has a step of its own
    spoilt: bool = False  # the rest of it is passed over
    passed: bool = False  # its last word was a pass that XBoard needs within one turn
    made_room: bool = False  # its last word but for a pass only took what the next step takes
    played: int = 0
    undone: list[int] = field(default_factory=list)  # the steps that it replaces, last first
    comments: list[str] = field(default_factory=list)  # those that have yet to be given to a node


class Replay:
    """Reads a record in one dialect. `game` gets the tree and the errors, and `steps` says how far it came."""

    def __init__(self, start: Board, dialect: Dialect, number: int) -> None:
        self.game = Game()
        self.dialect = dialect
        self.steps = 0
        self._number = number
        self._play = game_of(start).branch()
        self._lines = [_Line(self.game, begun=True)]
        self._mid_turn: set[GameNode] = set()

    def read(self, tokens: list[Token]) -> Replay:
        words = iter([token.text for token in tokens if token.kind == "step"][1:])
        for token in tokens:
            following = next(words, "") if token.kind == "step" else ""
            line = self._lines[-1]
            if token.kind == "open":
                self._settle_comments(line)
                self._lines.append(_Line(line.node, spoilt=line.spoilt))
            elif token.kind == "close" and len(self._lines) > 1:
                self._close()
            elif not line.spoilt:
                try:
                    self._take(line, token, following)
                except TenfoldError as error:
                    self._report(str(error), token)
                    line.spoilt = token.kind != "broken"
        if len(self._lines) > 1 and not self.game.errors:
            self._report("a variation is not closed", tokens[-1])
        for line in self._lines:
            self._settle_comments(line)
        return self

    def _take(self, line: _Line, token: Token, following: str) -> None:
        if token.kind == "step":
            self._step(line, token.text, following)
        elif token.kind == "comment":
            if not is_diagram(token.text):
                line.comments.append(token.text)
        elif token.kind == "nag":
            if line.begun:
                line.node.nags.add(_GLYPHS.get(token.text.replace("/", "")) or int(token.text[1:]))
        elif token.kind == "broken":
            raise PgnError(f"{quoted(token.text)} is not a tag")
        else:
            raise PgnError("a comment is not closed" if token.kind == "unclosed" else "a ) closes no variation")

    def _step(self, line: _Line, text: str, following: str) -> None:
        play, word = self._play, text.lstrip(",").strip()
        if not line.begun and not line.undone:
            self._step_back(line, whole_turn=not text.startswith(","))
        passed, line.passed = line.passed, False
        if is_pass(word) and self.dialect.xboard and not passed:
            is_within_turn = play.pos.now.midturn or line.made_room or self.dialect.only_clears(play, following)
            line.passed = bool(is_within_turn or play.is_stuck())
        if line.passed or (passed and self.dialect.only_clears(play, word)):
            return
        line.made_room = self.dialect.only_makes_room(play, word)
        if line.made_room:
            return
        step = NO_STEP if is_pass(word) else self.dialect.read(play, word)
        play.push(step)
        self._settle_comments(line)
        line.node = line.node.add_variation(move_of(play.variant, step))
        if play.pos.now.midturn:
            self._mid_turn.add(line.node)
        line.node.starting_comment = _joined(line.comments)
        line.comments.clear()
        line.begun = True
        line.played += 1
        self.steps += step != NO_STEP

    def _step_back(self, line: _Line, whole_turn: bool) -> None:
        """A variation replaces the turn before it, or only the last step if it begins with a comma."""
        if not line.node.parent:
            raise PgnError("a variation stands before any move")
        while line.node.parent and (not line.undone or (whole_turn and line.node in self._mid_turn)):
            line.undone.append(self._play.pop())
            line.node = line.node.parent

    def _close(self) -> None:
        line = self._lines.pop()
        self._settle_comments(line)
        self._lines[-1].comments += line.comments
        for _ in range(line.played):
            self._play.pop()
        for step in reversed(line.undone):
            self._play.push(step)

    def _settle_comments(self, line: _Line) -> None:
        if line.begun and line.comments:
            line.node.comment = f"{line.node.comment} {_joined(line.comments)}".strip()
            line.comments.clear()

    def _report(self, cause: str, token: Token) -> None:
        play = self._play
        move = f"move {play.move_number} of {'Black' if play.pos.now.side else 'White'}"
        where = " in a variation" if len(self._lines) > 1 else ""
        counting = " (its ranks were read from 0)" if self.dialect.first_rank == 0 and token.kind == "step" else ""
        message = f"game {self._number}, {move}{where}, line {token.line}: {cause}{counting}"
        self.game.errors.append(PgnError(message, self._number, play.move_number, token.line))


def _joined(comments: list[str]) -> str:
    return " ".join(" ".join(comments).split())
