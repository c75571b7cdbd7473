"""A game as XBoard keeps it, where the sides strictly alternate and a turn may be several moves with passes between."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tenfold import WHITE, Board, IllegalMoveError, Move, Outcome
from tenfold.board import game_of
from tenfold.protocol.arguments import CommandError
from tenfold.protocol.castling import cecp_words
from tenfold.protocol.cecp.game import CecpGame
from tenfold.protocol.cecp.notation import SQUARE, men_in
from tenfold.protocol.cecp.xboard.gestures import PASS, Frame, Gesture, push_in_frames, read_gesture, write_gesture
from tenfold.protocol.cecp.xboard.pointer import Pointer
from tenfold.protocol.cecp.xboard.wire import Parent, wire_of
from tenfold.protocol.turns import Turn, ahead_of

STEPS_SHOWN = 12  # Of a line of analysis whose steps must each be played to be written.


@dataclass(frozen=True)
class Scene:
    """What XBoard shows after one of its moves. The board has each step from the first of its frames."""

    men: dict[str, str]
    turn: bool
    steps: int = 0
    turns: int = 0
    owed: tuple[Frame, ...] = ()  # Still to come, before XBoard has caught up with the board.


class XBoardGame(CecpGame):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.notation = self._wire = wire_of(game_of(board).variant)
        self._start()

    def _start(self) -> None:
        self._scenes = [Scene(self._wire.write_men(self.board.piece_map()), self.board.turn)]
        self._plan: Turn = ()  # The rest of the engine's turn.
        self._pointer: Pointer | None = None

    @property
    def _scene(self) -> Scene:
        return self._scenes[-1]

    @property
    def turn(self) -> bool:
        return self._scene.turn

    @property
    def extra_moves(self) -> int:
        return len(self._scenes) - 1 - self._scene.turns

    def is_between_turns(self) -> bool:
        return not self._scene.owed and super().is_between_turns()

    def outcome(self) -> Outcome | None:
        return None if self._scene.owed else super().outcome()

    # Positions

    def set_fen(self, text: str) -> list[str]:
        """XBoard's FENs lack our state. It sends them also to go back over a pass, so our own past is tried first."""
        wire = self._wire
        if not (wire.is_refereed or wire.variant.castlings or wire.family.has_hand):
            for count, scene in enumerate(reversed(self._scenes)):
                if _shows(text, scene.men, scene.turn):
                    self.take_back(count)
                    return []
        super().set_fen(text)
        self._start()
        if wire.loses_marks and "~" not in text:
            return ["telluser XBoard does not record each man's half, so Tenfold goes by the file on which it stands."]
        if len(wire.variant.start_fen.split()) > max(6, len(text.split())):
            if wire.variant.rules:
                return ["telluser XBoard does not record the checks that were given, so Tenfold counts from none."]
            return ["telluser XBoard does not record the rights that may be used once, so Tenfold takes them as used."]
        return []

    def takes_for_pass(self, fen: str) -> bool:
        """XBoard passes on a pass as a position, unless the parent has passes and the engine is playing."""
        if is_pass := self._is_pass_due() and _shows(fen, self._scene.men, not self.turn):
            self._show_next()
        return is_pass

    def take_back(self, count: int) -> None:
        if count >= len(self._scenes):
            raise CommandError("no move to take back")
        steps = self._scene.steps
        del self._scenes[len(self._scenes) - count :]
        for _ in range(steps - self._scene.steps):
            self.board.pop()
        self._plan, self._pointer = (), None

    # Moves

    def receive(self, text: str) -> None:
        if self._wire.is_refereed:
            # It passes on Berolina's en passant as two legs, by way of the victim.
            self._push(self._wire.read_step(self.board, re.sub(f"({SQUARE}),\\1", "", text)))
            return
        gesture = read_gesture(self._wire, text)
        if not self._scene.owed:
            self._push(self._step_begun_by(gesture))
            self._plan = ()
        elif gesture == (due := self._scene.owed[0].gesture):
            self._show_next()
        else:
            raise IllegalMoveError(self._how_to_pass() if due == PASS else f"go on with {self._write(due)}")

    def play(self, turn: Turn) -> str:
        men, castling = self._scene.men, self._castling_word(turn)
        gesture = self._push(turn[0])
        self._plan = turn[1:]
        return castling or write_gesture(self._wire, gesture, men)

    def play_on(self) -> str | None:
        if self._scene.owed:
            text = self._write(self._scene.owed[0].gesture)
            self._show_next()
            return text
        return self.play(self._plan) if self._plan else None

    def _push(self, move: Move) -> Gesture:
        first, *owed = push_in_frames(self._wire, self.board, move)
        last = self._scene
        turns = last.turns + (not self.board.is_mid_turn())
        self._scenes.append(Scene(first.men, not last.turn, last.steps + 1, turns, tuple(owed)))
        self._pointer = None
        return first.gesture

    def _show_next(self) -> None:
        last = self._scene
        self._scenes.append(Scene(last.owed[0].men, not last.turn, last.steps, last.turns, last.owed[1:]))
        self._pointer = None

    def _is_pass_due(self) -> bool:
        return bool(self._scene.owed) and self._scene.owed[0].gesture == PASS

    def _how_to_pass(self) -> str:
        how = "click the opponent's clock" if self._wire.parent is Parent.PASSES else "type --"
        return f"the opponent's turn goes on, so {how} to pass"

    def _openings(self, moves: list[Move]) -> dict[Gesture, Move]:
        """Return these steps by the gesture with which each begins."""
        board = ahead_of(self.board)
        return {push_in_frames(self._wire, board.copy(), move)[0].gesture: move for move in moves}

    def _steps_from(self, origin: str) -> list[Move]:
        """Return the steps that may begin with the man on `origin`: its own, and those of men that come or go."""
        men = self._scene.men
        return [
            move
            for move in self.board.legal_moves
            if move.from_square == origin or (move.drop and (move.to_square is None or move.to_square in men))
        ]

    def _step_begun_by(self, gesture: Gesture) -> Move:
        """A move that XBoard has shown without all of its effects is refused, for the boards would then differ."""
        men = self._scene.men
        if gesture.origin and gesture.origin not in men:
            raise IllegalMoveError(f"no piece on {self._wire.write_square(gesture.origin)}")
        stays = gesture.origin == gesture.target
        landing = [move for move in self.board.legal_moves if stays or move.to_square == gesture.target]
        alike = self._openings([move for move in landing if (move.from_square or "") == gesture.origin])
        if gesture in alike:
            return alike[gesture]
        for opening, move in self._openings([move for move in self._steps_from(gesture.origin) if move.drop]).items():
            vanishes = opening.letter == gesture.letter == self._wire.no_piece and not gesture.victims
            if opening == gesture or (vanishes and opening.origin == gesture.origin and gesture.target not in men):
                return move
        if alike and gesture.origin:
            raise IllegalMoveError(f"enter it as {' or '.join(map(self._write, alike))}")
        raise IllegalMoveError("not legal in this position")

    def safe_moves(self, board: Board) -> list[Move] | None:
        """Testing an en passant capture, XBoard lifts the man beside the taker.

        After a step of three squares the pawn may stand further on. If it gave check, XBoard believes it still does.
        """
        if not (self._wire.is_refereed and board.is_check()):
            return None
        men = board.piece_map()
        safe = [
            move
            for move in board.legal_moves
            if not board.is_en_passant(move) or (move.to_square or "")[0] + (move.from_square or "")[1:] in men
        ]
        return safe if 0 < len(safe) < len(board.legal_moves) else None

    # Writing

    def _write(self, gesture: Gesture) -> str:
        return write_gesture(self._wire, gesture, self._scene.men)

    def _castling_word(self, turn: Turn) -> str:
        return cecp_words(self.board, turn)[0] if self._wire.is_refereed else ""

    def write_move(self, turn: Turn) -> str:
        if castling := self._castling_word(turn):
            return castling
        return self._write(self._scene.owed[0].gesture if self._scene.owed else next(iter(self._openings([turn[0]]))))

    def write_line(self, line: Sequence[Move]) -> str:
        """XBoard plays a line out on its board when asked, so this too is in gestures."""
        if self._wire.is_refereed:
            return super().write_line(line)
        board, frames = ahead_of(self.board), list(self._scene.owed)
        for move in line[:STEPS_SHOWN]:
            frames += push_in_frames(self._wire, board, move)
        before = [self._scene.men, *(frame.men for frame in frames)]
        return " ".join(
            write_gesture(self._wire, frame.gesture, men) for frame, men in zip(frames, before, strict=False)
        )

    # Clicks

    def lift(self, square: str) -> list[str]:
        if self._wire.is_refereed:
            return []
        origin, men = self._read_click(square), self._scene.men
        if self._pointer and self._pointer.resting_on == origin:
            return [self._pointer.highlight()]
        if self._scene.owed:
            gestures = [self._scene.owed[0].gesture]
        elif origin in men:
            gestures = list(self._openings(self._steps_from(origin)))
        else:  # XBoard keeps the men in hand beside the board.
            gestures = [Gesture(target=move.to_square or "") for move in self.board.legal_moves if move.drop]
        own = [
            gesture for gesture in gestures if gesture.target and gesture.origin == (origin if origin in men else "")
        ]
        self._pointer = Pointer(self._wire, own, men)
        return [self._pointer.highlight(), *self._advice()]

    def put(self, square: str) -> list[str]:
        return self._pointer.put(self._read_click(square)) if self._pointer else []

    def _read_click(self, square: str) -> str:
        return self._wire.read_square(square) if re.fullmatch(SQUARE, square) else ""

    def _advice(self) -> list[str]:
        """Tell a person whom no click on the board can help what to do instead."""
        if self._is_pass_due():
            return [f"telluser {self._how_to_pass().capitalize()}."]
        if self._scene.owed:
            gestures = [self._scene.owed[0].gesture]
        elif not self._wire.family.has_hand and all(move.drop for move in self.board.legal_moves):
            gestures = list(self._openings(list(self.board.legal_moves)))
        else:
            return []
        is_typed = any(not gesture.origin for gesture in gestures) or not self._scene.owed
        return [f"telluser Type {' or '.join(map(self._write, gestures))}."] if gestures and is_typed else []


def _shows(fen: str, men: dict[str, str], turn: bool) -> bool:
    """Tell whether one of XBoard's FENs has just these men, and this side to move."""
    fields = fen.split()
    return 2 <= len(fields) <= 6 and men_in(fields[0]) == men and fields[1] == ("w" if turn == WHITE else "b")
