"""The moves that make XBoard show what a step does.

One move of XBoard's shifts one man, may change its kind, and clears at most two other squares. A step that does more
takes several, and the opponent passes between them. What a step does is found by comparing the boards around it.
"""

import re
from dataclasses import dataclass

from tenfold import WHITE, Board, InvalidMoveError, Move
from tenfold.movegen.board.squares import name_of, parse_square
from tenfold.protocol.cecp.notation import SQUARE, side_of
from tenfold.protocol.cecp.xboard.wire import Wire, colour_of

VICTIMS_AT_ONCE = 2

_LEGS = re.compile(f"({SQUARE})({SQUARE})((?:,\\2({SQUARE}))(?:,\\4({SQUARE}))?)?(?:([a-zA-Z])|=)?")
_DROP = re.compile(f"([a-zA-Z])@({SQUARE})")
_PASS = "@@@@"


@dataclass(frozen=True)
class Gesture:
    """One move of XBoard's, with our squares and its letters, in capitals. A drop has no origin, and a pass nothing.

    `letter` is the man that is dropped, or else the suffix. `victims` are in sorted order.
    """

    origin: str = ""
    target: str = ""
    victims: tuple[str, ...] = ()
    letter: str = ""


PASS = Gesture()


@dataclass(frozen=True)
class Frame:
    """A gesture, and the men that XBoard shows after it."""

    gesture: Gesture
    men: dict[str, str]


def push_in_frames(wire: Wire, board: Board, move: Move) -> list[Frame]:
    """Play a legal step, and return the frames that show it and then leave the move with the right side."""
    is_en_passant = bool(move.from_square) and board.is_en_passant(move)
    takers = (
        {each.from_square for each in board.legal_moves if each.to_square == move.to_square} if move.drop else set()
    )
    mover, before = board.turn, wire.write_men(board.piece_map())
    board.push(move)
    after = wire.write_men(board.piece_map())

    gone = sorted(before.keys() - after.keys())
    if move.from_square and move.to_square:
        victims = [square for square in gone if colour_of(before[square]) != mover]
        if move.to_square not in after:  # It takes without moving.
            gestures = _shift(move.from_square, move.from_square, victims, "")
        else:
            suffix = _suffix(wire, move.from_square, move.to_square, before, after)
            is_known = is_en_passant and _is_pawn(wire, before[move.from_square]) and victims[0][0] == move.to_square[0]
            gestures = _shift(move.from_square, move.to_square, [] if is_known else victims, suffix)
    elif move.to_square:
        gestures = [Gesture(target=move.to_square, letter=after[move.to_square].upper())]
        if move.to_square in before:  # XBoard drops only on a vacant square, so a comrade first clears it from afar.
            comrades = sorted(square for square, man in before.items() if colour_of(man) == mover)
            for comrade in sorted(comrades, key=takers.__contains__)[:1]:
                gestures.insert(0, Gesture(comrade, comrade, (move.to_square,)))
    else:
        gestures = [Gesture(gone[0], _way_out(wire, gone[0], before), letter=wire.no_piece)]

    frames: list[Frame] = []
    for gesture in reversed(gestures):
        frames[:0] = [Frame(gesture, after), *([Frame(PASS, after)] if frames or board.is_mid_turn() else [])]
        after = {square: man for square, man in after.items() if gesture.origin or square != gesture.target}
        after |= {square: before[square] for square in gesture.victims}
    return frames


def _shift(origin: str, target: str, victims: list[str], suffix: str) -> list[Gesture]:
    """The man takes the first victims on its way, and the rest without leaving the square where it lands."""
    batches = [tuple(victims[at : at + VICTIMS_AT_ONCE]) for at in range(0, len(victims), VICTIMS_AT_ONCE)] or [()]
    return [Gesture(origin, target, batches[0], suffix), *(Gesture(target, target, batch) for batch in batches[1:])]


def _suffix(wire: Wire, origin: str, target: str, before: dict[str, str], after: dict[str, str]) -> str:
    if origin in after and colour_of(after[origin]) != colour_of(before[origin]):
        return wire.nicknames[after[origin].upper()]
    last_rank = wire.variant.ranks if colour_of(before[origin]) == WHITE else 1
    would_queen = _is_pawn(wire, before[origin]) and int(target[1:]) == last_rank
    return after[target].upper() if would_queen or after[target] != before[origin] else ""


def _is_pawn(wire: Wire, man: str) -> bool:
    return wire.variant.kind(wire.variant.piece(wire.read_symbol(man))).pawn


def _way_out(wire: Wire, origin: str, men: dict[str, str]) -> str:
    """Return the nearest vacant square on which a man that vanishes is not taken to step as a king, or to castle."""

    def distance(square: str) -> tuple[bool, int, int]:
        files, ranks = abs(ord(square[0]) - ord(origin[0])), abs(int(square[1:]) - int(origin[1:]))
        return ranks < 2, files, ranks

    return min((name for name in map(name_of, wire.variant.squares) if name not in men), key=distance)


def write_gesture(wire: Wire, gesture: Gesture, men: dict[str, str]) -> str:
    """Return a gesture as XBoard reads it, from an engine or typed, when it shows `men`."""
    if gesture == PASS:
        return _PASS
    target = wire.write_square(gesture.target)
    if not gesture.origin:
        return f"{gesture.letter}@{target}"
    zone = wire.variant.promotion_regions[side_of(colour_of(men[gesture.origin]))]
    might_promote = _is_pawn(wire, men[gesture.origin]) and parse_square(gesture.target) in zone
    if wire.is_refereed and might_promote and not gesture.letter:
        # XBoard would add a queen to the coordinates, but not to SAN.
        return target if gesture.origin[0] == gesture.target[0] else f"{gesture.origin[0]}x{target}"
    victims = "".join(f"x{wire.write_square(victim)}" for victim in gesture.victims)
    return wire.write_square(gesture.origin) + (victims and f"{victims}-") + target + gesture.letter.lower()


def read_gesture(wire: Wire, text: str) -> Gesture:
    """Read a move as XBoard passes it on, with a leg to each victim. Raises `InvalidMoveError`."""
    if text == _PASS:
        return PASS
    if match := _DROP.fullmatch(text):
        return Gesture(target=wire.read_square(match[2]), letter=match[1].upper())
    if not (match := _LEGS.fullmatch(text)):
        raise InvalidMoveError("not a move in coordinates")
    origin, *victims, target = (wire.read_square(square) for square in match.group(1, 2, 4, 5) if square)
    return Gesture(origin, target, tuple(sorted(victims)), (match[6] or "").upper())
