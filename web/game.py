"""A game in the browser: its tree, seats, clocks and time-outs. Its errors are sentences for the players."""

import copy
import datetime
import time
from dataclasses import dataclass
from typing import Self

from tenfold import Board, Move, Outcome, TenfoldError, pgn
from tenfold.board import game_of
from tenfold.movegen.board.steps import MANNER, PROMOTE
from tenfold.movegen.families.explain import explainer_of
from tenfold.movegen.material import cannot_win
from tenfold.movegen.variants import arrays, catalog
from tenfold.pgn import GameNode
from tenfold.web.editing import Editor
from tenfold.web.messages import Control, NewGame, SavedGame, Seat
from tenfold.web.tree import GameTree

_WINNERS = {"1-0": True, "0-1": False, "1/2-1/2": None}


class Clocks:
    """Seconds, by colour."""

    def __init__(self, left: tuple[float, float]) -> None:
        self._left, self._since = list(left), 0.0
        self.running: int | None = None

    @property
    def left(self) -> tuple[float, float]:
        left = list(self._left)
        if self.running is not None:
            left[self.running] = max(0.0, left[self.running] - (time.perf_counter() - self._since))
        return left[0], left[1]

    def run(self, colour: int | None) -> None:
        self._left, self._since, self.running = list(self.left), time.perf_counter(), colour

    def add(self, colour: int, seconds: float) -> None:
        self._left[colour] += seconds


@dataclass(frozen=True)
class Recess:
    """Partners may talk, and the clocks stand. In a time-out nobody steps either."""

    is_time_out: bool
    until: float

    @property
    def left(self) -> float:
        return max(0.0, self.until - time.perf_counter())


def name_of_seat(seat: Seat, title: str) -> str:
    return seat.name.strip() or (f"Tenfold level {seat.level}" if seat.level else title)


class Game:
    def __init__(self, tree: GameTree, seats: list[Seat], control: Control | None) -> None:
        self.tree, self.variant, self.seats, self.control = tree, tree.variant, seats, control
        self.explainer = explainer_of(self.variant)
        if len(seats) not in (0, len(self.explainer.seats)):
            raise TenfoldError(f"{self.variant.name} has {len(self.explainer.seats)} seats")
        self.clocks = Clocks((control.seconds, control.seconds)) if control else None
        self.time_outs = list(self.explainer.time_outs) if seats else []
        self.recess: Recess | None = None
        self.paused = False
        self.editor = Editor(tree, bool(seats))
        self._reason = ""
        self._delegated: GameNode | None = None  # where a person has left the step to the engine at his side
        self._conferred: GameNode | None = None

    @classmethod
    def new(cls, wanted: NewGame) -> Self:
        fen = arrays.fen_for_new_game(catalog.find(wanted.variant), wanted.fen)
        root = pgn.Game.from_board(Board(wanted.variant, fen))
        game = cls(GameTree(root), wanted.seats, wanted.control if wanted.seats else None)
        root.headers.update(Event="Casual game" if wanted.seats else "Analysis")
        root.headers.update(Date=datetime.date.today().strftime("%Y.%m.%d"))
        names = list(map(name_of_seat, wanted.seats, game.explainer.seats, strict=False))
        if names:  # PGN joins a team's names with a colon
            root.headers.update(White=":".join(names[: len(names) // 2]), Black=":".join(names[len(names) // 2 :]))
        if game.control and game.clocks:
            root.headers["TimeControl"] = f"{game.control.seconds:g}+{game.control.increment:g}"
            game.tree.info[root].clocks = game.clocks.left
        return game

    @classmethod
    def from_saved(cls, saved: SavedGame) -> Self:
        game = cls(GameTree.from_saved(saved.tags, saved.nodes), saved.seats, saved.control)
        game.clocks = Clocks(saved.clocks) if saved.control and saved.clocks else game.clocks
        game.time_outs, game.paused, game._reason = saved.timeouts, saved.paused, saved.reason
        game.recess = Recess(True, time.perf_counter() + saved.time_out) if saved.time_out else None
        return game

    def saved(self) -> SavedGame:
        return SavedGame(
            format=1,
            variant=self.variant.name,
            definition=self.variant.source,
            tags=self.tree.root.headers,
            fen=self.board.fen(),
            nodes=self.tree.saved(),
            seats=self.seats,
            control=self.control,
            clocks=self.clocks.left if self.clocks else None,
            timeouts=self.time_outs,
            time_out=self.recess.left if self.recess and self.recess.is_time_out else 0,
            paused=self.paused,
            reason=self._reason,
        )

    def as_pgn(self) -> str:
        record = copy.copy(self.tree.root)
        if self.seats and (outcome := self.outcome()):
            termination = "time forfeit" if outcome.reason.startswith("time") else "normal"
            record.headers = record.headers | {"Termination": termination}
        return pgn.write_game(record)

    # How things stand

    @property
    def board(self) -> Board:
        return self.tree.board_at(self.tree.head)

    def outcome(self) -> Outcome | None:
        result, on_board = self.tree.root.headers["Result"], self.board.outcome()
        if result not in _WINNERS or (on_board and on_board.result() == result):
            return on_board
        return Outcome(_WINNERS[result], self._reason or self.tree.root.headers.get("Termination", ""))

    @property
    def is_live(self) -> bool:
        return bool(self.seats) and self.outcome() is None

    @property
    def is_halted(self) -> bool:
        return self.paused or bool(self.recess and self.recess.is_time_out)

    @property
    def is_on_the_clock(self) -> bool:
        return self.is_live and self.clocks is not None and not self.is_halted

    def colour_of(self, seat: int) -> int:
        return 2 * seat // len(self.seats)

    def due(self) -> dict[int, list[int]]:
        """The seats that may step now, with their steps."""
        return self.explainer.steps_by_seat(game_of(self.board)) if self.is_live else {}

    def engine_due(self) -> tuple[int, list[int]] | None:
        """The level and the steps of the engine, if it is to step. Where a person may step too, it waits."""
        due = self.due()
        engines = [seat for seat in due if self.seats[seat].level]
        if self.is_halted or not engines or (len(engines) < len(due) and self._delegated is not self.tree.head):
            return None
        return self.seats[engines[0]].level, list(dict.fromkeys(step for seat in engines for step in due[seat]))

    def open_steps(self, node: GameNode) -> list[int]:
        """Those that a person may make at a node. Anywhere but at the end of a live game, they are analysis."""
        if node is not self.tree.head and self.is_on_the_clock:
            return []
        if node is not self.tree.head or not self.is_live:
            board = self.tree.board_at(node)
            return [] if board.is_game_over() else game_of(board).legal_steps()
        if self.is_halted or self.engine_due():
            return []
        due = self.due()
        return list(dict.fromkeys(step for seat in due if not self.seats[seat].level for step in due[seat]))

    def _human_colours(self) -> set[int]:
        return {self.colour_of(index) for index, seat in enumerate(self.seats) if not seat.level}

    def actions(self, viewed: GameNode | None = None) -> list[str]:
        """Those of `messages.Action` that the players may ask for now, as they look at a node or else at the game."""
        live, head = self.is_live, self.tree.head
        viewed = viewed or head
        is_last = viewed.parent is not None and not viewed.variations and (viewed is not head or not self.outcome())
        is_persons = live and bool(self.open_steps(head))
        allowed = {
            "takeback": is_last and (not self.seats or (live and viewed is head)),
            "undo": bool(self.editor.undoable),
            "hint": is_persons,
            "resign": live and bool(self._human_colours()),
            "draw": live and not any(seat.level for seat in self.seats),
            "pause": live and not self.is_halted and bool(self.clocks or not self._human_colours()),
            "resume": live and self.is_halted,
            "delegate": is_persons and any(self.seats[seat].level for seat in self.due()),
            "confer": is_persons
            and bool(self.explainer.conference)
            and self._conferred is not head
            and any(step & MANNER == PROMOTE for step in self.open_steps(head)),
        }
        return [action for action, is_allowed in allowed.items() if is_allowed]

    def _has_given_result(self) -> bool:
        return self.outcome() is not None and not self.board.is_game_over()

    # What the players do

    def play(self, node: GameNode, move: Move) -> GameNode:
        """Make a legal step, and return its node."""
        tree = self.tree
        if node is not tree.head:
            known = next((child for child in node.variations if child.move == move), None)
            return known or tree.add(node, move)
        if self._has_given_result():  # the game stays as it ended, so its last step begins a variation
            if not (node.parent and node.move):
                raise TenfoldError("The game is over.")
            twin = next((other for other in node.parent.variations[1:] if other.move == node.move), None)
            return self.play(twin or tree.add(node.parent, node.move), move)
        mover = game_of(self.board).pos.now.side
        child = tree.add(node, move)
        self.recess = None
        if self.seats:  # the game has gone on, so what was taken back stays so
            self.editor.forget()
        if self.clocks and self.control:
            was_running = self.clocks.running is not None
            self.clocks.run(None)
            self.clocks.add(mover, self.control.increment * (was_running and not self.board.is_mid_turn()))
            tree.info[child].clocks = self.clocks.left
        tree.root.headers["Result"] = self.board.result()
        return child

    def act(self, action: str, viewed: GameNode | None = None) -> None:
        if action not in self.actions(viewed):
            raise TenfoldError("That cannot be done now.")
        match action:
            case "takeback" if not self.seats:
                self.editor.edit("delete", viewed or self.tree.head)
            case "takeback":
                self._take_back()
            case "undo":
                head = self.tree.head
                self.editor.undo()
                if self.tree.head is not head:
                    self._restore_clocks()
            case "resign":
                people = self._human_colours()
                loser = people.pop() if len(people) == 1 else game_of(self.board).pos.now.side
                self._end(Outcome(bool(loser), "resignation"))
            case "draw":
                self._end(Outcome(None, "agreement"))
            case "pause" | "resume":
                self.paused, self.recess = action == "pause", None
            case "delegate":
                self._delegated = self.tree.head
            case "confer":
                self._conferred = self.tree.head
                self.recess = Recess(False, time.perf_counter() + self.explainer.conference)

    def call_time_out(self, seconds: int) -> None:
        if not self.is_live or self.is_halted or seconds not in self.time_outs:
            raise TenfoldError("No such time-out can be called now.")
        self.time_outs.remove(seconds)
        self.recess = Recess(True, time.perf_counter() + seconds)

    def _take_back(self) -> None:
        """To the start of a person's last turn. Engines alone go back one turn, and wait."""
        tree = self.tree
        for first in reversed(list(tree.root.mainline())):
            assert first.parent
            if first.comment or len(first.parent.variations) > 1:
                raise TenfoldError(
                    f"Taking {tree.info[first].san} back would lose a comment or a variation. Delete that first."
                )
            board = tree.board_at(first.parent)
            seats = self.explainer.steps_by_seat(game_of(board))
            if not board.is_mid_turn() and not (self._human_colours() and all(self.seats[at].level for at in seats)):
                break
        self.editor.remember("the takeback")
        tree.remove(first)
        self.recess, self._delegated = None, None
        self.paused = bool(self.seats) and not self._human_colours()
        self._restore_clocks()

    def _restore_clocks(self) -> None:
        if self.clocks and (earlier := self.tree.info[self.tree.head].clocks):
            self.clocks = Clocks(earlier)

    def _end(self, outcome: Outcome) -> None:
        self.tree.root.headers["Result"], self._reason = outcome.result(), outcome.reason
        self.recess, self.paused = None, False
        self.editor.forget()

    # Time

    def keep_time(self, attended: bool) -> float | None:
        """End what has run out, and start or stop the clock. Returns the seconds until something will run out."""
        if self.recess and not self.recess.left:
            self.recess = None
        if not self.clocks:
            return self.recess.left if self.recess else None
        current = game_of(self.board)
        side = current.pos.now.side
        if self.is_live and not self.clocks.left[side]:
            is_drawn = cannot_win(current, side ^ 1)
            self._end(Outcome(None, "time, against insufficient material") if is_drawn else Outcome(bool(side), "time"))
        begun = sum(not self.tree.info[node].continues for node in self.tree.root.mainline())
        runs = attended and self.is_live and not self.paused and not self.recess and begun >= 2
        self.clocks.run(side if runs else None)
        return self.recess.left if self.recess else self.clocks.left[side] if runs else None
