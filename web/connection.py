"""One open page's connection: where in the game it looks, what it asks for, and the searches that are its alone."""

import asyncio
import re
from collections.abc import Callable
from functools import cached_property

from pydantic import ValidationError

from tenfold import Board, IllegalMoveError, InvalidMoveError, Limit, Line, Move, TenfoldError, review
from tenfold.board import game_of, move_of, step_of
from tenfold.movegen.board.squares import name_of
from tenfold.movegen.families.explain import Reason
from tenfold.pgn import GameNode
from tenfold.support import disk
from tenfold.support.validation import complaint
from tenfold.tablebase.loading import Library
from tenfold.tablebase.lookup import Lookup, material_of
from tenfold.tablebase.records import MAX_MEN
from tenfold.web import messages, views
from tenfold.web.illegal import why_illegal
from tenfold.web.searcher import AsyncSearcher
from tenfold.web.session import Session, TaskSlot
from tenfold.web.views import Json

_ANALYSIS = Limit(time=60)
_HINT = Limit(time=0.7)
_STEPS_SHOWN = 10
_REVIEWED_AT_ONCE = 8  # positions, between two showings of the graph


class Connection:
    def __init__(self, session: Session, send: Callable[[Json], None]) -> None:
        self._session, self._game, self._tree, self.send = session, session.game, session.game.tree, send
        self._at: GameNode | None = None  # None while it follows the game
        self._lines = 0
        self._analysed: tuple[GameNode, int] | None = None
        self._analysis, self._advice = TaskSlot(send), TaskSlot(send)

    @cached_property
    def _analyst(self) -> AsyncSearcher:
        return AsyncSearcher(self._game.variant)

    @cached_property
    def _adviser(self) -> AsyncSearcher:
        return AsyncSearcher(self._game.variant)

    @cached_property
    def _tables(self) -> Library:
        return Library(self._game.variant, disk.tables_folder())

    @property
    def _node(self) -> GameNode:
        return self._at if self._at is not None and self._at in self._tree.info else self._tree.head

    def _look_at(self, node: GameNode) -> None:
        self._at = None if node is self._tree.head else node

    def show(self) -> None:
        node = self._node
        self.send(views.state(self._game, node))
        if (node, self._lines) != self._analysed:
            self._analysed = node, self._lines
            self._analysis.start(self._analyse(node)) if self._lines else self._analysis.cancel()

    def close(self) -> None:
        self._analysis.cancel()
        self._advice.cancel()
        for searcher in vars(self).values():
            if isinstance(searcher, AsyncSearcher):
                searcher.close()

    def receive(self, text: str | bytes) -> None:
        try:
            self._handle(messages.COMMAND.validate_json(text))
        except ValidationError as error:
            self._refuse(Reason(f"The server cannot read that request: {complaint(error)}"))
        except TenfoldError as error:
            self._refuse(Reason(str(error)))

    def _refuse(self, why: Reason) -> None:
        self.show()  # the page may already have shown the step
        self.send({"type": "refused", "text": why.text, "squares": list(map(name_of, why.squares))})

    def _handle(self, command: messages.Command) -> None:
        match command:
            case messages.Step(live=True) if not self._game.is_live:
                raise TenfoldError("The game is over.")
            case messages.Step():
                self._step(self._tree.node(command.node), command.text)
            case messages.View():
                self._look_at(self._tree.node(command.node))
                self.show()
            case messages.Change():
                node = self._tree.node(command.node)
                viewed = node.parent if command.type == "delete" and node.parent else self._node
                self._game.editor.edit(command.type, node, command.text)
                self._look_at(viewed)
                self._session.update()
            case messages.Analyse():
                self._lines = command.lines
                self.show()
            case messages.TimeOut():
                self._game.call_time_out(command.seconds)
                self._session.update()
            case messages.Action(type="hint"):
                self.send({"type": "reviewing", "done": 0, "total": 0})  # a review gives way, and keeps what it found
                self._advice.start(self._hint(self._node))
            case messages.Action(type="review"):
                self._advice.start(self._review())
            case messages.Action():
                viewed = self._node
                self._game.act(command.type, viewed)
                self._look_at(
                    self._tree.head
                    if self._game.seats
                    else viewed
                    if viewed in self._tree.info
                    else viewed.parent or viewed
                )
                self._session.update()

    # Steps

    def _step(self, node: GameNode, text: str) -> None:
        game, allowed = self._game, self._game.open_steps(node)
        if not allowed:
            raise TenfoldError(self._why_none(node))
        board = self._tree.board_at(node)
        move = _read(board, text)
        try:
            step = step_of(board, move)
        except IllegalMoveError:
            self._refuse(why_illegal(game_of(board), move))
            return
        if step not in allowed:
            raise TenfoldError("That man is your partner's.")
        self._look_at(game.play(node, move))
        self._session.update()

    def _why_none(self, node: GameNode) -> str:
        if node is not self._tree.head and self._game.is_on_the_clock:
            return "The clock is running. Go to the last position to move, or pause the game to try a variation."
        if node is not self._tree.head or not self._game.is_live:
            return "The game is over."
        return "Play has stopped for now." if self._game.is_halted else "It is the engine's turn."

    # Searches

    async def _hint(self, node: GameNode) -> None:
        if not (steps := self._game.open_steps(node)):
            raise TenfoldError(self._why_none(node))
        board, place = self._tree.board_at(node).copy(), self._tree.info[node].id
        line = await self._adviser.search(board, _HINT, steps=steps)
        assert line.move
        self.send({"type": "hint", "node": place, "san": board.san(line.move), **_arrow(line.move)})

    async def _analyse(self, node: GameNode) -> None:
        board, place = self._tree.board_at(node).copy(), self._tree.info[node].id
        if (score := review.final_score(board)) is not None:
            self.send({"type": "lines", "node": place, "score": review.shown(score)._asdict(), "lines": []})
            return

        async def report(lines: list[Line]) -> None:
            shown = await asyncio.to_thread(lambda: [_line(board, line) for line in lines])
            work = {"depth": lines[0].depth, "speed": round(lines[0].nodes / max(lines[0].time, 0.001))}
            self.send({"type": "lines", "node": place, "score": shown[0]["score"], "lines": shown, **work})

        if sum(game_of(board).pos.size) <= MAX_MEN:
            self.send({"type": "verdicts", "node": place, "steps": await asyncio.to_thread(self._verdicts, board)})
        await self._analyst.ready()
        await self._analyst.search(board, _ANALYSIS, lines=self._lines, report=report)

    def _verdicts(self, board: Board) -> list[Json]:
        """What the endgame tables say of each step, the best first."""
        game = game_of(board)
        self._tables.load(material_of(game))
        known = {step: found for step, found in Lookup(self._tables.tablebase).steps(game).items() if found}
        moves = {
            move_of(game.variant, step): known[step] for step in sorted(known, key=lambda at: known[at].rank)[::-1]
        }
        return [{"text": move.uci(), "san": board.san(move), "verdict": str(found)} for move, found in moves.items()]

    async def _review(self) -> None:
        """From the end, so that each search has the later ones to go by."""
        tree = self._tree
        nodes = [node for node in (tree.root, *tree.root.mainline()) if tree.info[node].score is None]
        self.send({"type": "reviewing", "done": 0, "total": len(nodes)})
        plays_on = await asyncio.to_thread(review.plays_on, tree.root)
        await self._adviser.ready()
        for done, node in enumerate(reversed(nodes), 1):
            if info := tree.info.get(node):  # unless it has been taken back
                board = review.without_past(tree.board_at(node)) if plays_on else tree.board_at(node).copy()
                if (score := review.final_score(board)) is None:
                    line = await self._adviser.search(board, Limit(nodes=review.NODES))
                    review.assess(info, board, line, tree.info.get(node.variations[0]) if node.variations else None)
                else:
                    info.score = score
            if done % _REVIEWED_AT_ONCE == 0 or done == len(nodes):
                self._session.update()
            self.send({"type": "reviewing", "done": done, "total": len(nodes)})


def _read(board: Board, text: str) -> Move:
    """Coordinates, which need not be legal, or SAN, in which a piece may have a small letter."""
    try:
        return Move.from_uci(re.sub(r"(?<=[0-9])\s*[-x ]\s*(?=[a-j])|=", "", text, flags=re.IGNORECASE))
    except InvalidMoveError:
        pass
    for spelling in (text.strip(), re.sub("^[a-z]", lambda letter: letter[0].upper(), text.strip())):
        try:
            return board.parse_san(spelling)
        except InvalidMoveError, IllegalMoveError:
            continue
    raise TenfoldError(f'No legal step is written "{text}". Give its two squares, as in e2e4, to be told why.')


def _arrow(move: Move) -> Json:
    return {"text": move.uci(), "origin": move.from_square, "target": move.to_square}


def _line(board: Board, line: Line) -> Json:
    score = review.shown(review.score_of(board, line))._asdict()
    return {"score": score, "san": board.variation_san(line.pv[:_STEPS_SHOWN]), **_arrow(line.pv[0])}
