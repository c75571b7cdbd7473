"""What a family tells a player: the markers on the board, why a step is illegal, and who sits at the game.

A family that has more to say than the defaults gives its folder an `explain.py`, with a subclass of Explainer called
EXPLAINER. Its sentences take every name and number from the game, which may be a user's own.
"""

import importlib.util
import re
from dataclasses import dataclass, field

from tenfold.movegen.board.bitboard import members, only
from tenfold.movegen.board.position import headcount, in_hand, men_of, pass_turn
from tenfold.movegen.board.squares import BLACK, WHITE, file_of, name_of, rank_of
from tenfold.movegen.board.steps import ALL_STEPS, CASTLE, MANNER, StepList, origin_of, piece_of, target_of
from tenfold.movegen.board.structs import Position
from tenfold.movegen.board.verdicts import DRAW, LOSS, WIN
from tenfold.movegen.game import Game
from tenfold.movegen.generate.moves import arriving_as, candidates
from tenfold.movegen.variants.variant import Kind, Variant, per_variant

SIDES = ("White", "Black")
OUTCOMES = {WIN: "wins", DRAW: "draws", LOSS: "loses"}
_NUMBERS = "zero one two three four five six seven eight nine ten".split()

Facts = dict[str, str | bool]


@dataclass(frozen=True)
class Tally:
    """A count beside a player's name. `state` is "", or "full" for one at its limit, or "spent"."""

    text: str
    piece: str | None = None
    state: str = ""


@dataclass
class Markers:
    """What a page can draw without knowing why. Squares are names, pieces are letters, and pairs are by colour.

    The browser board's style sheet has a look for each mark and each kind of ray.
    """

    notice: str = ""
    marks: dict[str, list[str]] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)  # told to one who points at the square
    futures: dict[str, str] = field(default_factory=dict)  # the piece that a man will become
    ghosts: dict[str, str] = field(default_factory=dict)  # a man that will come back here
    rays: list[tuple[str, str, str]] = field(default_factory=list)  # from, to, kind
    tallies: tuple[list[Tally], list[Tally]] = field(default_factory=lambda: ([], []))
    hands: tuple[dict[str, int], dict[str, int]] = field(default_factory=lambda: ({}, {}))

    def mark(self, square: int, mark: str, note: str = "") -> None:
        self.marks.setdefault(name_of(square), []).append(mark)
        if note:
            self.notes[name_of(square)] = note

    def show_hands(self, game: Game) -> None:
        for piece in reversed(game.variant.all_pieces()):
            if count := in_hand(game.pos, piece):
                self.hands[piece & 1][game.variant.symbol(piece)] = count

    def count_men(self, pos: Position) -> None:
        for colour in (WHITE, BLACK):
            count = headcount(pos, colour)
            self.tallies[colour].append(Tally(f"{count} {'man' if count == 1 else 'men'}"))


@dataclass(frozen=True)
class Reason:
    """Why a step is illegal."""

    text: str
    squares: tuple[int, ...] = ()  # that are to blame


@dataclass(frozen=True)
class Attempt:
    """An illegal step: a man of the side to move, and a square that holds none of its friends."""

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

    def into_check(self) -> Reason | None:
        """The reason, if the step is not castling and would be legal but for check."""
        game = self.game
        if not game.tables.family.has_check:
            return None
        step = next(iter(self.among(game.candidates())), None)
        if step is None and (step := self.as_chess_step()):  # in check, a generator leaves out what is no evasion
            step = arriving_as(step, game.pos.rules.movers[self.piece].becomes or piece_of(step))
        return check_after(game, step) if step and step & MANNER != CASTLE else None


class Explainer:
    """The defaults are those of chess. What all families share, such as check and blocked lines, is said elsewhere."""

    seats: tuple[str, ...] = SIDES  # the players' titles: White's, and then as many of Black's
    time_outs: tuple[int, ...] = ()  # that the players may call, in seconds
    conference = 0  # seconds for which partners may talk over a promotion

    def facts(self, variant: Variant) -> Facts:
        """What the family's `words.toml` may quote of a game, or make a rule depend on."""
        return {"built_in": not variant.source, "has_king": any(kind.royal for kind in variant.kinds)}

    def rules_in_words(self, variant: Variant, *, goals: bool) -> list[str]:
        """Any rules of play, or else ways to win, that are not in its `words.toml`."""
        return []

    def mark(self, game: Game, markers: Markers) -> None:
        """Add what is special in the position."""

    def petrified(self, pos: Position, colour: int) -> int:
        """A bitboard of the men that an enemy keeps from moving. Any other side effect shows in the men themselves."""
        return 0

    def warning(self, game: Game, step: int, after: Position) -> str:
        """A harm to its own side that a legal step does, and that a player may not foresee."""
        return ""

    def why_illegal(self, attempt: Attempt) -> Reason | None:
        """The family's own reason, or None to leave it to the general ones."""
        return None

    def why_no_drop(self, game: Game, piece: int, target: int) -> Reason | None:
        """For a piece of the side to move, or None if it has none in hand. `target` is NOWHERE to leave the board."""
        return None

    def steps_by_seat(self, game: Game) -> dict[int, list[int]]:
        """The seats that may step, each with its steps."""
        return {game.pos.now.side: game.legal_steps()}


@per_variant
def explainer_of(variant: Variant) -> Explainer:
    module = f"tenfold.movegen.families.{variant.family}.explain"
    explainer: type[Explainer] = (
        importlib.import_module(module).EXPLAINER if importlib.util.find_spec(module) else Explainer
    )
    return explainer()


def check_after(game: Game, step: int) -> Reason | None:
    """The reason, if a step leaves its own side in check when the family's `make` has played it."""
    after = game.branch()
    pos = after.pos
    pos.rules.make(pos, step)
    if pos.now.side != game.pos.now.side:
        pass_turn(pos)
    if checker := pos.rules.find_check(pos):
        return Reason(f"That would leave {the_king(game.variant)} attacked by {the_man(after, checker)}.", (checker,))
    return None


def squares_of(game: Game, *colours: int) -> list[int]:
    """Where the men of these colours stand."""
    return [square for colour in colours for square in members(men_of(game.pos, colour))]


# Phrases


def the_man(game: Game, square: int) -> str:
    return f"the {game.variant.kind(game.pos.board[square]).name} on {name_of(square)}"


def the_king(variant: Variant) -> str:
    names = {kind.name for kind in variant.kinds if kind.royal}
    return f"the {names.pop()}" if len(names) == 1 else "a royal piece"


def pawn_name(variant: Variant) -> str:
    return next((kind.name for kind in variant.kinds if kind.pawn), "pawn")


def with_article(name: str) -> str:
    return f"{'an' if re.match('[aeio]|u(?!ni)', name, re.IGNORECASE) else 'a'} {name}"


def in_words(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def listed(phrases: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))


def the_limits(variant: Variant) -> str:
    """As in "two rooks and one queen", or nothing."""
    limits = [(variant.promotion_limits.get(kind.letter, 0), kind.name) for kind in variant.kinds]
    return listed([f"{in_words(limit)} {name}{'s' * (limit > 1)}" for limit, name in limits if limit])


def region_in_words(variant: Variant, squares: frozenset[int]) -> str:
    whole = [rank for rank in range(variant.ranks) if squares.issuperset(variant.rank_squares(WHITE, rank))]
    ranks = [f"rank{'s' * (len(whole) > 1)} {', '.join(str(rank + 1) for rank in whole)}"] * bool(whole)
    return ", ".join(ranks + [name_of(square) for square in sorted(squares) if rank_of(square) not in whole]) or "none"


def regions_in_words(variant: Variant, regions: tuple[frozenset[int], ...]) -> str:
    return f"{region_in_words(variant, regions[WHITE])} (Black: {region_in_words(variant, regions[BLACK])})"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
