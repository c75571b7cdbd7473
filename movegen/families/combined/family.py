"""The family's hooks, what it allows in a FEN, and what the rest of Tenfold may assume. Those depend on the game."""

from tenfold.movegen.board.bitboard import members, read
from tenfold.movegen.board.squares import BLACK, MAX_SIDE, WHITE
from tenfold.movegen.board.structs import Position, Rules
from tenfold.movegen.board.tables import tables_of
from tenfold.movegen.board.verdicts import OVER
from tenfold.movegen.families.base import EndingState
from tenfold.movegen.families.combined.capture import Capture
from tenfold.movegen.families.combined.checks import Checks
from tenfold.movegen.families.combined.drops import Drops
from tenfold.movegen.families.combined.pawns import Pawns
from tenfold.movegen.families.combined.rules import admit, find_check, generate, is_legal, judge, make, settle
from tenfold.movegen.families.combined.verdicts import Verdicts
from tenfold.movegen.families.royal import Royal
from tenfold.movegen.generate import check
from tenfold.movegen.notation import en_passant, epd
from tenfold.movegen.variants.variant import Variant

_LOOKBACK = 32


class Combined(Royal):
    generate = staticmethod(generate)
    is_legal = staticmethod(is_legal)
    make = staticmethod(make)
    find_check = staticmethod(find_check)
    judge = staticmethod(judge)
    admit = staticmethod(admit)
    combines = True

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant)
        self._drops, self._pawns, self._checks = variant.rule(Drops), variant.rule(Pawns), variant.rule(Checks)
        self.has_other_goals = any(rule.is_goal for rule in variant.rules)
        self.has_hand = self.has_drops = self._drops is not None
        self.recycles = bool(self._drops and self._drops.captures)
        self.lookback = _LOOKBACK * self.recycles
        self.pawns_anywhere = bool(self._drops and (self._drops.first_rank or self._drops.zone)) or bool(self._pawns)
        self.exchanges = not any(rule.inverts for rule in variant.rules)
        self.passing_is_worst = self.exchanges and not variant.rule(Capture)
        self.orthodox_mates = all(isinstance(rule, Drops) for rule in variant.rules)

    def configure(self, rules: Rules) -> None:
        super().configure(rules)
        for rule in (Verdicts(), *self.variant.rules):
            rule.configure(self.variant, rules)
        rules.combined.other_goals = self.has_other_goals
        rules.plays_on |= self.has_other_goals and (self._checks is None or len(self.variant.rules) > 1)
        if self.has_other_goals:
            rules.minor_leapers = rules.minor_riders = 0

    def can_win_bare(self, royals: int) -> bool:
        return self.recycles or any(rule.is_goal and rule is not self._checks for rule in self.variant.rules)

    def read_state(self, pos: Position, tokens: list[str], hand: str, move_number: int) -> None:
        counts = [token for token in tokens if epd.CHECKS.fullmatch(token) and self._checks and self._checks.needed][:1]
        super().read_state(pos, [token for token in tokens if token not in counts], hand, move_number)
        if self._checks:
            self._checks.read_state(pos, "".join(counts))

    def write_state(self, pos: Position) -> list[str]:
        return ["{}+{}".format(*pos.now.checks)] if self._checks and self._checks.needed else []

    def settle(self, pos: Position, en_passant_field: str) -> None:
        if self._pawns:
            self._pawns.read_passed(self.variant, pos, en_passant.squares_in(en_passant_field, MAX_SIDE))
        else:
            super().settle(pos, en_passant_field)
        settle(pos)

    def passed_squares(self, pos: Position) -> list[int]:
        return self._pawns.passed_squares(self.variant, pos) if self._pawns else super().passed_squares(pos)

    def fault(self, pos: Position) -> str | None:
        return super().fault(pos) or (self._drops.fault(self.variant, pos) if self._drops else None)

    def ending_states(self) -> list[EndingState]:
        if not (self._checks and self._checks.needed):
            return super().ending_states()
        left = [range(count, 0, -1) for count in self._checks.needed]
        return [EndingState(checks=(white, black)) for white in left[WHITE] for black in left[BLACK]]

    def landmarks(self) -> list[frozenset[int]]:
        rules = tables_of(self.variant).rules
        regions = [*rules.regions[: rules.pieces], *rules.combined.flag.regions]
        home = frozenset(self.variant.rank_squares(WHITE, 0))
        return [home, *self.variant.promotion_regions, *(frozenset(members(read(region))) for region in regions)]

    def find_illegal_check(self, pos: Position) -> int:
        """A man can become pseudo-royal while he is attacked, so only a true king counts."""
        return check.find_check(pos)

    def reason(self, pos: Position, occasion: int) -> str:
        if occasion == OVER:
            return next(filter(None, (rule.reason(pos) for rule in self.variant.rules)))
        return super().reason(pos, occasion)


FAMILY = Combined
