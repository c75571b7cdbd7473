"""Why a step is not legal, in words. The move generator has already decided that it is not."""

from collections.abc import Callable
from dataclasses import dataclass

from tenfold import Move, manual
from tenfold.movegen.board.bitboard import holds, members, only, read
from tenfold.movegen.board.position import put
from tenfold.movegen.board.squares import NOWHERE, file_of, forward, name_of, parse_square, rank_of
from tenfold.movegen.board.steps import ALL_STEPS, CASTLE, MANNER, StepList, origin_of, piece_of, target_of
from tenfold.movegen.families.ambi import rules as ambi
from tenfold.movegen.families.doubles import rules as doubles
from tenfold.movegen.families.doubles.family import Doubles
from tenfold.movegen.families.gorgona import rules as gorgona
from tenfold.movegen.families.meyer import rules as meyer
from tenfold.movegen.families.meyer.family import Meyer
from tenfold.movegen.families.royal import Royal
from tenfold.movegen.game import Game, step_text
from tenfold.movegen.generate.attacks import attacker
from tenfold.movegen.generate.castling import castling_of
from tenfold.movegen.generate.making import play
from tenfold.movegen.generate.moves import arriving_as, candidates
from tenfold.movegen.notation.castling_rights import RIGHTS
from tenfold.movegen.variants.variant import Kind
from tenfold.web.seating import PARTNERS, SIDES
from tenfold.web.signs import gazers, limit_against


@dataclass(frozen=True)
class Objection:
    text: str
    squares: tuple[int, ...] = ()  # that are to blame


@dataclass(frozen=True)
class _Attempt:
    """A man of the side to move, and a square that holds none of its friends."""

    game: Game
    origin: int
    target: int

    @property
    def piece(self) -> int:
        return self.game.pos.board[self.origin]

    @property
    def kind(self) -> Kind:
        return self.game.variant.kind(self.piece)

    @property
    def victim(self) -> int:
        return self.game.pos.board[self.target]

    @property
    def vector(self) -> tuple[int, int]:
        """As White would make it."""
        sign = -1 if self.piece & 1 else 1
        files, ranks = file_of(self.target) - file_of(self.origin), rank_of(self.target) - rank_of(self.origin)
        return sign * files, sign * ranks

    def among(self, steps: list[int]) -> list[int]:
        """Those of the steps that go from this origin to this target."""
        return [step for step in steps if (origin_of(step), target_of(step)) == (self.origin, self.target)]

    def as_chess_step(self) -> int | None:
        """The step, if the piece's own moves allow it."""
        out = StepList()
        steps = out.steps[: candidates(self.game.pos, out, only(self.origin), ALL_STEPS)]
        return next((step for step in steps if target_of(step) == self.target), None)


def _man(game: Game, square: int) -> str:
    return f"the {game.variant.kind(game.pos.board[square]).name} on {name_of(square)}"


def _exposure(after: Game) -> Objection | None:
    if checker := after.pos.rules.find_check(after.pos):
        royal = [kind.name for kind in after.variant.kinds if kind.royal]
        who = f"the {royal[0]}" if len(set(royal)) == 1 else "a royal piece"
        return Objection(f"That would leave {who} attacked by {_man(after, checker)}.", (checker,))
    return None


# What every family has


def _castling(attempt: _Attempt) -> Objection | None:
    game, pos = attempt.game, attempt.game.pos
    for usual in game.variant.castlings:
        right = RIGHTS.index(usual.letter)
        may_castle = pos.now.castling >> right & 1
        way = pos.castlings[right] if may_castle else usual
        is_own = usual.letter.islower() == bool(pos.now.side) and attempt.kind.royal
        if not is_own or (way.king_from, way.written_to) != (attempt.origin, attempt.target):
            continue
        if not may_castle:
            return Objection("The right to castle on that side is gone.")
        if pos.now.checker:
            return Objection("A king in check cannot castle.", (pos.now.checker,))
        if blockers := tuple(at for at in members(read(pos.castlings[right].path)) if pos.board[at]):
            return Objection("To castle, the squares between king and rook must be vacant.", blockers)
        toward = 1 if way.king_to > way.king_from else -1
        for crossed in range(way.king_from + toward, way.king_to + toward, toward):
            if checker := attacker(pos, crossed, pos.now.side ^ 1):
                return Objection(f"The king cannot castle over {name_of(crossed)}, which is attacked.", (checker,))
    return None


def _check(attempt: _Attempt) -> Objection | None:
    step = attempt.as_chess_step() if isinstance(attempt.game.tables.family, Royal) else None
    if step is None or step & MANNER == CASTLE:
        return None
    after = attempt.game.branch()
    play(after.pos, arriving_as(step, after.pos.rules.movers[attempt.piece].becomes or piece_of(step)))
    return _exposure(after)


def _way(attempt: _Attempt) -> Objection | None:
    """The piece does go in that direction, but not as things stand."""
    game, kind, (dx, dy) = attempt.game, attempt.kind, attempt.vector
    sign, name = -1 if attempt.piece & 1 else 1, kind.name
    found = []
    for stride in kind.moves:
        reach = (
            game.variant.pawn_run(attempt.piece & 1, attempt.origin) if kind.pawn and not stride.dx else stride.reach
        )
        for count in range(1, max(reach, stride.furthest) + 1):
            if (stride.dx * count, stride.dy * count) != (dx, dy):
                continue
            way = (game.variant.offset(attempt.origin, sign * x, sign * y) for x, y in stride.way(count))
            between = tuple(square for square in way if game.pos.board[square])
            if not (stride.takes if attempt.victim else stride.moves):
                deed = "cannot take that way" if attempt.victim else "goes that way only to take"
                found.append((1, Objection(f"A {name} {deed}.")))
            elif stride.hops and len(between) != 1:
                found.append((0, Objection(f"For that, a {name} must hop over exactly one man.", between)))
            elif between and not stride.hops:
                found.append((0, Objection(f"The way is blocked by {_man(game, between[0])}.", between[:1])))
            elif kind.pawn and game.pos.rules.zone[attempt.piece & 1][attempt.target]:
                found.append((0, Objection("The pawn would have to promote, and there is nothing that it may become.")))
    return min(found, key=lambda entry: entry[0])[1] if found else None


def _shape(attempt: _Attempt) -> Objection:
    [piece] = [each for each in manual.pieces(attempt.game.variant) if each.letter == attempt.kind.bare_letter]
    return Objection(f"A {attempt.kind.name} cannot go there. {piece.moves}")


# What each family adds


def _imitante(attempt: _Attempt) -> Objection | None:
    game = attempt.game
    if not (attempt.victim and game.tables.family.has_power(attempt.kind)):
        return None
    if attempt.among(game.candidates()):
        return Objection("That would leave the king attacked.")
    return Objection(f"It takes only a man that attacks it, and {_man(game, attempt.target)} does not.")


def _chimaera(attempt: _Attempt) -> Objection | None:
    game, has_power = attempt.game, attempt.game.tables.family.has_power
    if attempt.victim and has_power(attempt.kind):
        if attempt.among(game.candidates()):
            return Objection("After that swap the king would be attacked.")
        return Objection("It can change places only with the first man on one of its eight lines.")
    if attempt.victim and has_power(game.variant.kind(attempt.victim)):
        return Objection(f"A {game.variant.kind(attempt.victim).name} cannot be taken.")
    return None


def _gorgona(attempt: _Attempt) -> Objection | None:
    game, pos = attempt.game, attempt.game.pos
    movers = [attempt.origin]
    if (step := attempt.as_chess_step()) and step & MANNER == CASTLE:
        movers.append(castling_of(pos, step).rook_from)
    for square in movers:
        if gorgona.petrified(pos, pos.now.side) & only(square):
            holders = gazers(game, square)
            return Objection(
                f"{_man(game, square).capitalize()} is petrified by {_man(game, holders[0])}.", (*holders,)
            )
    return None


def _duffers(attempt: _Attempt) -> Objection | None:
    if attempt.as_chess_step() is None or _check(attempt):
        return None
    if attempt.game.pos.now.checker:
        return Objection("Only a pawn may block a check.")
    return Objection(f"A {attempt.kind.name} may move only to take or to give check.")


def _circean(attempt: _Attempt) -> Objection | None:
    why = limit_against(attempt.game, attempt.piece)
    return Objection(why) if why else None


def _ambi(attempt: _Attempt) -> Objection | None:
    pos = attempt.game.pos
    if pos.rules.movers[attempt.piece].mark != (ambi.RIGHT if pos.now.midturn else ambi.LEFT):
        due, other = ("right", "left") if pos.now.midturn else ("left", "right")
        return Objection(f"That man is of the {other} half, and the {due} half is to step.")
    if attempt.victim and pos.rules.movers[attempt.victim].royal:
        return Objection("No step takes a king.")
    if not pos.now.midturn and attempt.as_chess_step():
        return Objection("No step of the right half could then end the turn with both kings safe.")
    return None


def _damate(attempt: _Attempt) -> Objection | None:
    now = attempt.game.pos.now
    takers = tuple(set(map(origin_of, attempt.game.legal_steps())))
    if now.midturn and attempt.origin != now.extra:
        return Objection(f"The man on {name_of(now.extra)} must go on jumping.", takers)
    if attempt.victim:
        return Objection("A man takes by jumping: choose a vacant square behind the enemy.")
    return Objection("A take is compulsory.", takers) if now.forced else None


def _butter(attempt: _Attempt) -> Objection | None:
    if attempt.victim:
        return Objection("Men land only on vacant squares. To melt an enemy, land next to it.")
    if attempt.kind.pawn and attempt.vector[0]:
        return Objection("A pawn goes straight ahead.")
    return None


def _obstacles(attempt: _Attempt) -> Objection | None:
    if attempt.vector[1] <= 0:
        return Objection("Every step must end on a rank nearer the enemy.")
    return Objection("Only pawns take.") if attempt.victim and not attempt.kind.pawn else None


def _partonici(attempt: _Attempt) -> Objection | None:
    if attempt.victim:
        return Objection("Men land only on vacant squares. They take by gripping or parting the enemy.")
    if attempt.vector[1] <= 0 and attempt.game.pos.rules.movers[attempt.piece].becomes != attempt.piece:
        return Objection("Until it is promoted, a man may only advance.")
    return None


def _meyer(attempt: _Attempt) -> Objection | None:
    pos = attempt.game.pos
    return Objection("No man moves until its side's hand is empty.") if meyer.is_placing(pos, pos.now.side) else None


def _doubles(attempt: _Attempt) -> Objection | None:
    pos = attempt.game.pos
    owner = pos.rules.movers[attempt.piece].mark
    if pos.now.forced:
        return Objection("The royal piece must return from refuge now.")
    if owner and not owner & (due := doubles.seats_open(pos, StepList())):
        return Objection(f"The {attempt.kind.name} is the {PARTNERS[owner]}'s, and it is the {PARTNERS[due]}'s move.")
    is_extra = attempt.target == attempt.origin + 2 * forward(pos.now.side) and attempt.kind.pawn
    if is_extra and attempt.game.variant.pawn_run(pos.now.side, attempt.origin) == 1:
        if not doubles.has_double_step(pos, pos.now.side):
            return Objection("The team has already used its extra double step.")
        return Objection("The extra double step needs two vacant squares, and must leave both royal pieces safe.")
    return None


_BY_FAMILY: dict[str, Callable[[_Attempt], Objection | None]] = {
    "imitante": _imitante,
    "chimaera": _chimaera,
    "gorgona": _gorgona,
    "duffers": _duffers,
    "circean": _circean,
    "ambi": _ambi,
    "damate": _damate,
    "butter": _butter,
    "obstacles": _obstacles,
    "partonici": _partonici,
    "meyer": _meyer,
    "doubles": _doubles,
}


def _to_drop(game: Game, letter: str, target: int) -> Objection:
    pos, side = game.pos, game.pos.now.side
    piece = game.variant.piece(letter) + side
    if piece < 2 or not isinstance(game.tables.family, Meyer) or not meyer.in_hand(pos, piece):
        if piece >= 2 and isinstance(game.tables.family, Doubles) and pos.rules.movers[piece].royal:
            if not target:
                return Objection("A royal piece takes refuge once, on its partner's move, and leaves the other safe.")
            return Objection("It returns only to the square that it left, and only if it is safe there.")
        return Objection("There is no such man in hand.")
    if not pos.now.king[side] and not pos.rules.movers[piece].royal:
        return Objection("The king is placed first.")
    if not holds(pos.rules.home[side], target):
        return Objection("Men are placed on their side's nearest three ranks.")
    if pos.board[target]:
        return Objection("That square is taken.")
    after = game.branch()
    put(after.pos, target, piece)
    return _exposure(after) or Objection("That man cannot be placed there.")


def objection(game: Game, move: Move) -> Objection:
    pos = game.pos
    origin, target = parse_square(move.from_square or ""), parse_square(move.to_square or "")
    if any(square not in (NOWHERE, *game.variant.squares) for square in (origin, target)):
        return Objection("The board has no such square.")
    if move.drop:
        return _to_drop(game, move.drop, target)
    if not pos.board[origin]:
        return Objection(f"There is no man on {move.from_square}.")
    if pos.board[origin] & 1 != pos.now.side:
        return Objection(f"It is {SIDES[pos.now.side]}'s turn.")
    if pos.board[target] and pos.board[target] & 1 == pos.now.side:
        return Objection(f"{_man(game, target).capitalize()} is in the way.", (target,))
    attempt = _Attempt(game, origin, target)
    if alike := attempt.among(game.legal_steps()):
        return Objection(f"Choose one of {', '.join(step_text(game.variant, step) for step in alike)}.")
    special = _BY_FAMILY.get(game.variant.family, lambda _: None)
    return special(attempt) or _castling(attempt) or _check(attempt) or _way(attempt) or _shape(attempt)
