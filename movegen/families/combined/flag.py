"""Goal squares."""

from dataclasses import dataclass
from typing import Self

from tenfold.movegen.board.bitboard import include
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.structs import Position, Rules
from tenfold.movegen.board.verdicts import ONGOING
from tenfold.movegen.families.combined.kernels.flag import MUST_ANSWER, flag_verdict
from tenfold.movegen.families.combined.rule import Rule, names
from tenfold.movegen.families.explain import SIDES, Markers, in_words, region_in_words, with_article
from tenfold.movegen.game import Game
from tenfold.movegen.variants import keys
from tenfold.movegen.variants.inheritance import ANY, Inheritance
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import KeyFault


@dataclass(frozen=True)
class Flag(Rule):
    """Pairs are by colour."""

    regions: tuple[frozenset[int], ...]
    letters: tuple[frozenset[str], ...]
    is_king: tuple[bool, ...]
    count: int
    blocked_win: bool
    extra_move: bool
    safe: bool

    @property
    def is_goal(self) -> bool:
        return True

    @classmethod
    def read(cls, inherited: Inheritance, variant: Variant) -> Self | None:
        if not any(regions := inherited.regions("flagRegion", "-", "-")):
            return None
        piece_keys = [f"flagPiece{colour}" for colour in keys.COLOURS]
        for key in piece_keys:
            if len(inherited.sets.get(key, ())) > 1:
                raise KeyFault(key, "takes the letter of one piece, or * for any")
        return cls(
            regions=regions,
            letters=tuple(inherited.letters(key, ANY) for key in piece_keys),
            is_king=tuple(inherited.sets.get(key) == frozenset({"king"}) for key in piece_keys),
            count=inherited.count("flagPieceCount", 1, 1, len(variant.squares)),
            blocked_win=inherited.flag("flagPieceBlockedWin", False),
            extra_move=inherited.flag("flagMove", False),
            safe=inherited.flag("flagPieceSafe", False),
        )

    def configure(self, variant: Variant, rules: Rules) -> None:
        table = rules.combined.flag
        table.count, table.blocked_win, table.extra_move, table.safe = (
            self.count,
            self.blocked_win,
            self.extra_move,
            self.safe,
        )
        rules.combined.lists_all |= self.count == 1
        for colour in (WHITE, BLACK):
            include(table.regions[colour], self.regions[colour])
            table.pieces[colour], table.is_king[colour] = (
                variant.piece_set(colour, self.letters[colour]),
                self.is_king[colour],
            )

    def _goal(self, variant: Variant, colour: int) -> str:
        is_any = self.letters[colour] >= {kind.type for kind in variant.kinds} and len(variant.kinds) > 1
        man = "man" if is_any else names(variant, self.letters[colour])
        men = with_article(man) if self.count == 1 else f"{in_words(self.count)} of any {man}"
        return f"bringing {men} to {region_in_words(variant, self.regions[colour])}"

    def words(self, variant: Variant) -> list[str]:
        goals = {SIDES[side]: self._goal(variant, side) for side in (WHITE, BLACK) if self.regions[side]}
        if len(goals) == 2 and len(set(goals.values())) == 1:
            goals = {"A side": goals[SIDES[WHITE]]}
        said = [f"{side} wins by {goal}." for side, goal in goals.items()]
        said += ["Fewer men will do, if others fill the rest of the goal."] * self.blocked_win
        said += ["A man on the goal counts only while it is not attacked."] * (self.safe and not self.extra_move)
        if self.extra_move:
            is_race = self.is_king[BLACK]
            said.append(
                "Black draws by arriving with the very next step." if is_race else "It must survive the enemy's reply."
            )
        return said

    def reason(self, pos: Position) -> str:
        return "goal reached" * (flag_verdict(pos) != ONGOING)

    def mark(self, game: Game, markers: Markers) -> None:
        for square in sorted(self.regions[WHITE] | self.regions[BLACK]):
            sides = [SIDES[side] for side in (WHITE, BLACK) if square in self.regions[side]]
            markers.mark(square, "goal", f"A goal for {' and '.join(sides)}")
        if game.pos.now.forced & MUST_ANSWER and not game.pos.now.over:
            markers.notice = (
                f"{SIDES[game.pos.now.side ^ 1]} has reached the goal. This step is the last answer to that."
            )


RULE = Flag
