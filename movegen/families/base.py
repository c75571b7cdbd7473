"""The interface behind which each family of games keeps its rules."""

import functools
from typing import ClassVar, NamedTuple

from tenfold.movegen.board.position import add_to_hand, headcount, in_hand
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.structs import POWER, Position, Rules
from tenfold.movegen.board.verdicts import CLOCK_RAN_OUT, PAWNLESS, REPEATED, STUCK
from tenfold.movegen.generate.counting import count_listed
from tenfold.movegen.jit import Kernel
from tenfold.movegen.notation import en_passant, placement
from tenfold.movegen.variants.variant import Kind, Variant
from tenfold.support.errors import InvalidFenError, KeyFault, quoted


class EndingState(NamedTuple):
    """What a position holds besides its men and the side to move, once all rights are spent."""

    extra: int = 0
    midturn: bool = False
    checks: tuple[int, int] = (0, 0)


class Family:
    """Five kernels, which become the hooks of a game's Rules, and what Python must know besides.

    generate(pos, out, wanted) -> n   writes the wanted steps; those that may be illegal are marked DOUBTFUL
    is_legal(pos, step) -> bool       decides a DOUBTFUL step
    make(pos, step)                   plays a legal step and sets `State.checker`; `position.unmake` takes it back
    find_check(pos) -> square         a man that checks the side to move, or NOWHERE
    judge(pos, occasion) -> verdict   LOSS, DRAW, WIN or ONGOING

    Two more are for endgame tables and for perft:

    admit(pos) -> bool                works out what follows from men just set up; False if they cannot stand so
    count_steps(pos, out) -> n        the number of legal steps; `out` is room to work in
    """

    generate: Kernel
    is_legal: Kernel
    make: Kernel
    find_check: Kernel
    judge: Kernel
    admit: Kernel
    count_steps: Kernel = staticmethod(count_listed)

    # What the search may assume.
    passing_is_worst = True  # some step is nearly always better than none, so null-move pruning is sound
    exchanges = True  # men take by landing on one another, so exchange evaluation means something

    orthodox_mates = False  # only checkmate wins, and a man checks from wherever its own moves attack a king

    must_take = False  # captures are compulsory, so a move into attack forces the reply
    is_race = False  # the first man on the enemy's home rank wins, and `State.forced` means that one is about to land

    lookback = 0  # steps within which a position may recur although the clock was reset

    long_turns = False  # a turn can be several steps
    paired_steps = False  # every turn is two steps, by different men

    keys: ClassVar[dict[str, str]] = {}  # of its own in a variant file, with their defaults
    power_key = ""  # the key, if it has one, that names the pieces with its special power
    has_check = False  # and is won by checkmate
    only_adds_pieces = False  # to the rules of chess, so that other programs can referee them
    combines = False  # it takes the keys of shuffled arrays, missing squares, and the rules of `combined/`
    castles = False
    has_stalemate = False  # whose verdict a variant file may choose
    has_hand = False  # its FEN lists men in hand
    recycles = False  # and a captured man goes to his captor's
    has_drops = False  # a man can enter the board
    has_swaps = False  # or change places with an enemy
    crowns_pawns = False  # a pawn changes in its promotion region, with no choice

    @classmethod
    def own_keys(cls) -> dict[str, str]:
        return cls.keys | ({cls.power_key: ""} if cls.power_key else {})

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        """A definition with what the family itself implies for any array and pieces. Raises KeyFault."""
        return variant

    @staticmethod
    def takes_by_its_moves(kind: Kind) -> bool:
        """Whether this piece takes where its strides that `take` land."""
        return True

    def __init__(self, variant: Variant) -> None:
        self.variant = variant

    @functools.cached_property
    def array(self) -> dict[int, int]:
        """The piece on each square, at the start."""
        return placement.of_fen(self.variant, self.variant.start_fen)

    def configure(self, rules: Rules) -> None:
        """Add to the tables, once they have been built."""
        for piece in self.variant.all_pieces() if self.power_key else ():
            rules.movers[piece].mark = POWER * self.has_power(self.variant.kind(piece))

    def has_power(self, kind: Kind) -> bool:
        return kind.letter in self.variant.settings.get(self.power_key, "").upper()

    @property
    def has_one_king(self) -> bool:
        """Whether a side never has more, so that `State.king` depends on the position alone."""
        return False

    def is_kingless(self, colour: int) -> bool:
        """Whether a side plays without the king that the family usually has."""
        return False

    def can_win_bare(self, royals: int) -> bool:
        """Whether a side that has only so many royal pieces left might still win."""
        return True

    def read_state(self, pos: Position, tokens: list[str], hand: str, move_number: int) -> None:
        """Take in a FEN's seventh field and men in hand, once the rest stands. Raises InvalidFenError."""
        if tokens:
            raise self.bad_state(tokens)
        for symbol in sorted(set(hand)):
            piece = self.variant.piece(symbol)
            if not piece or hand.count(symbol) > pos.rules.movers[piece].hand_mask:
                raise InvalidFenError(f"a hand cannot hold {hand.count(symbol)} of {quoted(symbol)}")
            add_to_hand(pos, piece, hand.count(symbol))

    def settle(self, pos: Position, en_passant_field: str) -> None:
        """Take in a FEN's en passant field, which is the last to be read, and work out what follows from them all."""
        en_passant.read(self.variant, pos, en_passant_field)

    def passed_squares(self, pos: Position) -> list[int]:
        """Those of the en passant field."""
        return en_passant.passed_squares(pos)

    def write_state(self, pos: Position) -> list[str]:
        return []

    def count(self, pos: Position, piece: int) -> int:
        """On the board and in hand."""
        return pos.count[piece] + in_hand(pos, piece)

    def hand(self, pos: Position) -> str:
        pieces = [*reversed(self.variant.pieces(WHITE)), *reversed(self.variant.pieces(BLACK))]
        return "".join(self.variant.symbol(piece) * in_hand(pos, piece) for piece in pieces)

    def bad_state(self, tokens: list[str]) -> InvalidFenError:
        return InvalidFenError(
            f"the state {quoted(','.join(tokens))} does not fit this position of {self.variant.name}"
        )

    def fault(self, pos: Position) -> str | None:
        """Why a position that was read from a FEN cannot arise, if it cannot."""
        return None

    def place_fault(self, pos: Position) -> str | None:
        """The part of `fault` that finds a man on a square where he can never stand."""
        return None

    def ending_states(self) -> list[EndingState]:
        """All that an endgame table must tell apart, the usual one first."""
        return [EndingState()]

    def landmarks(self) -> list[frozenset[int]]:
        """The regions that matter to pieces. An endgame table uses only the symmetries that keep each in its place."""
        return []

    def reason(self, pos: Position, occasion: int) -> str:
        """A few words on why the game has ended."""
        if occasion == STUCK and not headcount(pos, pos.now.side):
            return "no pieces left"
        if occasion == STUCK:
            return "checkmate" if pos.now.checker else "stalemate"
        moves = self.variant.clock_limit // 2
        count = f"{'fifty' if moves == 50 else moves} moves"
        return {REPEATED: "repetition", CLOCK_RAN_OUT: count, PAWNLESS: "insufficient material"}[occasion]


def kinds_named(variant: Variant, key: str) -> list[Kind]:
    """The pieces whose letters are the value of a family's own key. There must be some. Raises KeyFault."""
    letters = dict.fromkeys("".join(variant.settings[key].upper().split()))
    if not letters or not all(map(variant.piece, letters)):
        raise KeyFault(key, f"must list letters of this game's pieces, for the family {variant.family}")
    return [variant.kind(variant.piece(letter)) for letter in letters]


def require_power(variant: Variant, key: str, *, may_take: bool) -> None:
    """Refuse pieces that cannot have a family's power."""
    for kind in kinds_named(variant, key):
        if kind.pawn or kind.royal:
            raise KeyFault(key, f"names the {kind.name}, but neither a pawn nor a royal piece can have that power")
        if not may_take and any(stride.takes for stride in kind.moves):
            raise KeyFault(key, f"names the {kind.name}, which must not take by its own moves: write them as in mQ")
