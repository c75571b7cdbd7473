"""What is special in each family's position, as things that a page can draw without knowing why."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from tenfold.movegen.board.bitboard import members, only
from tenfold.movegen.board.position import headcount, marked, men_of
from tenfold.movegen.board.squares import BLACK, WHITE, name_of
from tenfold.movegen.board.steps import StepList, origin_of, target_of
from tenfold.movegen.board.structs import POWER
from tenfold.movegen.families.ambi import rules as ambi
from tenfold.movegen.families.centaur.rules import has_spare
from tenfold.movegen.families.damate import rules as damate
from tenfold.movegen.families.doubles import rules as doubles
from tenfold.movegen.families.doubles.family import square_left
from tenfold.movegen.families.gorgona import rules as gorgona
from tenfold.movegen.families.meyer import rules as meyer
from tenfold.movegen.families.partonici import rules as partonici
from tenfold.movegen.game import Game
from tenfold.movegen.generate.attacks import attacker, queen_sight
from tenfold.web.seating import PARTNERS, SIDES


@dataclass(frozen=True)
class Tally:
    """A count beside a player's name. `state` is "", or "full" for one at its limit, or "spent"."""

    text: str
    piece: str | None = None
    state: str = ""


@dataclass
class Signs:
    """Pairs are by colour. The page's style sheet has a look for each mark and each kind of ray."""

    notice: str = ""
    marks: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    notes: dict[str, str] = field(default_factory=dict)  # told to one who points at the square
    futures: dict[str, str] = field(default_factory=dict)  # the piece that a man will become
    ghosts: dict[str, str] = field(default_factory=dict)  # a man that will come back here
    rays: list[tuple[str, str, str]] = field(default_factory=list)  # from, to, kind
    tallies: tuple[list[Tally], list[Tally]] = field(default_factory=lambda: ([], []))
    hands: tuple[dict[str, int], dict[str, int]] = field(default_factory=lambda: ({}, {}))

    def mark(self, square: int, mark: str, note: str = "") -> None:
        self.marks[name_of(square)].append(mark)
        if note:
            self.notes[name_of(square)] = note


def gazers(game: Game, square: int) -> list[int]:
    """The gorgonas that hold the man on a square."""
    pos = game.pos
    return members(marked(pos, queen_sight(pos, square) & men_of(pos, pos.board[square] & 1 ^ 1), POWER))


def limit_against(game: Game, piece: int) -> str:
    """In Circean chess, the limit that forbids a piece to step, if one does."""
    pos = game.pos
    future = pos.rules.movers[piece].becomes
    limit = pos.rules.movers[future].promotion_limit
    if future == piece or pos.count[future] < limit:
        return ""
    name = game.variant.kind(future).name
    return f"It would become a {name}, and {SIDES[piece & 1]} already has {limit}, the most that a side may have."


def _men(game: Game, colour: int) -> list[int]:
    return members(men_of(game.pos, colour))


def _centaur(game: Game, signs: Signs) -> None:
    for colour in (WHITE, BLACK):
        if has_spare(game.pos, colour):
            signs.tallies[colour].append(
                Tally("a spare: no check yet", game.variant.symbol(game.pos.board[game.pos.now.king[colour]]))
            )


def _gorgona(game: Game, signs: Signs) -> None:
    for colour in (WHITE, BLACK):
        for square in members(gorgona.petrified(game.pos, colour)):
            holders = list(map(name_of, gazers(game, square)))
            signs.mark(square, "stone", f"Petrified by the gaze from {' and '.join(holders)}.")
            signs.rays += [(holder, name_of(square), "gaze") for holder in holders]


def _duffers(game: Game, signs: Signs) -> None:
    free = set(map(origin_of, game.legal_steps()))
    for square in _men(game, game.pos.now.side):
        if not game.variant.kind(game.pos.board[square]).pawn:
            if square in free:
                signs.mark(square, "ready", "It has a step that the rules allow.")
            else:
                signs.notes[name_of(square)] = "It can neither take nor check, so it must stay."


def _circean(game: Game, signs: Signs) -> None:
    variant, pos = game.variant, game.pos
    for piece in variant.all_pieces():
        count, limit = pos.count[piece], variant.promotion_limits.get(variant.kind(piece).letter)
        if limit:
            signs.tallies[piece & 1].append(Tally(f"{count}/{limit}", variant.symbol(piece), "full" * (count >= limit)))
    for square in _men(game, WHITE) + _men(game, BLACK):
        piece = pos.board[square]
        future = pos.rules.movers[piece].becomes
        if why := limit_against(game, piece):
            signs.mark(square, "barred", why)
        elif future != piece:
            signs.notes[name_of(square)] = f"Its next step makes it a {variant.kind(future).name}."
        if future != piece and piece & 1 == pos.now.side:
            signs.futures[name_of(square)] = variant.symbol(future)


def _ambi(game: Game, signs: Signs) -> None:
    pos = game.pos
    due = ambi.RIGHT if pos.now.midturn else ambi.LEFT
    signs.notice = "The right half (R) ends the turn." if pos.now.midturn else "The left half (L) steps first."
    for square in _men(game, WHITE) + _men(game, BLACK):
        half = pos.rules.movers[pos.board[square]].mark
        signs.notes[name_of(square)] = f"Of the {'left' if half == ambi.LEFT else 'right'} half."
        if pos.board[square] & 1 == pos.now.side and half != due:
            signs.mark(square, "idle")


def _damate(game: Game, signs: Signs) -> None:
    now = game.pos.now
    if now.over or not now.forced:
        return
    signs.notice = f"The man on {name_of(now.extra)} must jump again." if now.midturn else "A take is compulsory."
    for square in [now.extra] if now.midturn else _men(game, now.side):
        if damate.can_take(game.pos, only(square)):
            signs.mark(square, "must", "It can take, and a take is compulsory.")
    for played in reversed(game.history) if now.midturn else ():
        if game.tables.position(played.position).now.side != now.side:
            break
        signs.rays.append((name_of(origin_of(played.step)), name_of(target_of(played.step)), "chain"))


def _men_left(game: Game, signs: Signs) -> None:
    for colour in (WHITE, BLACK):
        count = headcount(game.pos, colour)
        signs.tallies[colour].append(Tally(f"{count} {'man' if count == 1 else 'men'}"))


def _obstacles(game: Game, signs: Signs) -> None:
    for square in game.variant.rank_squares(game.pos.now.side ^ 1, 0):
        signs.mark(square, "goal")
    if game.pos.now.forced and not game.pos.now.over:
        signs.notice = f"{SIDES[game.pos.now.side ^ 1]} threatens to reach the far rank."


def _partonici(game: Game, signs: Signs) -> None:
    pos = game.pos
    _men_left(game, signs)
    for colour in (WHITE, BLACK):
        promoted, needed = partonici.promoted_men(pos, colour), pos.rules.setting
        signs.tallies[colour].append(Tally(f"{promoted}/{needed} promoted", None, "full" * (promoted >= needed)))
    if (leader := partonici.leader(pos)) != partonici.NOBODY:
        held = f"{pos.now.extra} of {partonici.STEPS_TO_WIN}"
        signs.tallies[leader].append(Tally(f"lead {held}", None, "full"))
        signs.notice = f"{SIDES[leader]} leads, and has held the lead through {held} enemy steps."


def _meyer(game: Game, signs: Signs) -> None:
    pos = game.pos
    for piece in reversed(game.variant.all_pieces()):
        if count := meyer.in_hand(pos, piece):
            signs.hands[piece & 1][game.variant.symbol(piece)] = count
    if meyer.is_placing(pos, pos.now.side):
        what = "a man from the hand" if pos.now.king[pos.now.side] else "the king first"
        signs.notice = f"Place {what}, on one of the nearest three ranks."


def _doubles(game: Game, signs: Signs) -> None:
    variant, pos = game.variant, game.pos
    due = doubles.seats_open(pos, StepList())
    for square in _men(game, WHITE) + _men(game, BLACK):
        if partner := pos.rules.movers[pos.board[square]].mark:
            signs.mark(square, PARTNERS[partner])
            if pos.board[square] & 1 == pos.now.side and not partner & due:
                signs.mark(square, "idle")
    for piece in reversed(variant.all_pieces()):
        if not pos.rules.movers[piece].royal:
            continue
        colour, symbol = piece & 1, variant.symbol(piece)
        state = doubles.refuge(pos, colour, pos.rules.movers[piece].mark)
        if square := square_left(state):
            signs.hands[colour][symbol], signs.ghosts[name_of(square)] = 1, symbol
            signs.notes[name_of(square)] = f"The {variant.kind(piece).name} is in refuge, and returns here."
        signs.tallies[colour].append(Tally("away" if square else "refuge", symbol, "spent" * (not state)))
    for colour in (WHITE, BLACK):
        signs.tallies[colour].append(Tally("double step", None, "spent" * (not doubles.has_double_step(pos, colour))))
    if pos.now.forced:
        signs.notice = "The royal piece must return from refuge now."


_BY_FAMILY: dict[str, Callable[[Game, Signs], None]] = {
    "centaur": _centaur,
    "gorgona": _gorgona,
    "duffers": _duffers,
    "circean": _circean,
    "ambi": _ambi,
    "damate": _damate,
    "butter": _men_left,
    "obstacles": _obstacles,
    "partonici": _partonici,
    "meyer": _meyer,
    "doubles": _doubles,
}


def signs_of(game: Game) -> Signs:
    signs, pos = Signs(), game.pos
    if add := _BY_FAMILY.get(game.variant.family):
        add(game, signs)
    if pos.now.checker:
        kings = [square for square in _men(game, pos.now.side) if pos.rules.movers[pos.board[square]].royal]
        for king in kings:
            if len(kings) == 1 or attacker(pos, king, pos.now.side ^ 1):
                signs.mark(king, "check")
    signs.marks = dict(signs.marks)
    return signs
