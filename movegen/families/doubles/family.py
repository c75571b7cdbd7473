"""The family's hooks, what it allows in a definition and a FEN, and what the rest of Tenfold may assume."""

import re
from dataclasses import replace
from typing import ClassVar

from tenfold.movegen.board.position import set_extra
from tenfold.movegen.board.squares import BLACK, NOWHERE, WHITE, name_of, parse_square
from tenfold.movegen.board.structs import Position, Rules
from tenfold.movegen.board.verdicts import STUCK
from tenfold.movegen.families.base import EndingState, kinds_named
from tenfold.movegen.families.doubles.rules import (
    DOUBLE_STEP,
    EITHER,
    MAN,
    OVERDUE,
    SQUARE,
    UNUSED,
    WOMAN,
    generate,
    has_double_step,
    is_legal,
    is_overdue,
    judge,
    make,
    refuge,
    royal_piece,
    with_refuge,
)
from tenfold.movegen.families.royal import Royal
from tenfold.movegen.generate.check import check_on_any
from tenfold.movegen.variants.variant import Variant
from tenfold.support.errors import KeyFault


def square_left(state: int) -> int:
    """From a `refuge`: where the piece will return, or NOWHERE if it is on the board."""
    return state & SQUARE


def partners_alternate(variant: Variant) -> bool:
    return variant.settings["partnersAlternate"].lower() == "true"


class Doubles(Royal):
    generate = staticmethod(generate)
    is_legal = staticmethod(is_legal)
    make = staticmethod(make)
    find_check = staticmethod(check_on_any)
    judge = staticmethod(judge)
    keys: ClassVar[dict[str, str]] = {"womanTypes": "", "partnersAlternate": "true"}
    castles = False
    has_drops = True
    royal_counts = range(2, 3)

    @staticmethod
    def adapt(variant: Variant) -> Variant:
        """A start that gives no state has every right."""
        hers, royal = kinds_named(variant, "womanTypes"), [kind for kind in variant.kinds if kind.royal]
        if sorted(kind in hers for kind in royal) != [False, True] or any(kind.letter == "D" for kind in royal):
            why = "needs two royal pieces, the second named by royalTypes, one of them in womanTypes, and neither a D"
            raise KeyFault("family", f"doubles {why}")
        if variant.settings["partnersAlternate"].lower() not in ("true", "false"):
            raise KeyFault("partnersAlternate", "must be true or false")
        rights = sorted(letter for each in ["D", *(kind.letter for kind in royal)] for letter in (each, each.lower()))
        state = [*variant.start_fen.split()[6:], ",".join(rights)][0]
        return replace(variant, en_passant=False).with_field(6, state)

    def configure(self, rules: Rules) -> None:
        rules.setting = partners_alternate(self.variant)
        for piece in self.variant.all_pieces():
            kind = self.variant.kind(piece)
            hers = kind.letter in self.variant.settings["womanTypes"].upper()
            rules.movers[piece].mark = 0 if kind.pawn else WOMAN if hers else MAN

    def _royal_symbols(self, pos: Position) -> dict[str, tuple[int, int]]:
        seats = [(colour, partner) for colour in (WHITE, BLACK) for partner in (WOMAN, MAN)]
        return {self.variant.symbol(royal_piece(pos, *seat)): seat for seat in seats}

    def read_state(self, pos: Position, tokens: list[str], hand: str, move_number: int) -> None:
        alternating = WOMAN if move_number % 2 else MAN
        extra = alternating if pos.rules.setting or move_number == 1 else EITHER
        seats = self._royal_symbols(pos)
        for token in tokens:
            away = re.fullmatch(r".(\w+):([01])", token)
            square = parse_square(away[1]) if away else NOWHERE
            if token in ("D", "d"):
                extra |= DOUBLE_STEP << token.islower()
            elif token[:1] in seats and (len(token) == 1 or square in self.variant.squares):
                value = square | OVERDUE * int(away[2]) if away else UNUSED
                extra = with_refuge(extra, *seats.pop(token[0]), value)
            else:
                raise self.bad_state(tokens)
        set_extra(pos, extra)
        pos.now.forced = is_overdue(pos)

    def write_state(self, pos: Position) -> list[str]:
        tokens = [letter for colour, letter in enumerate("Dd") if has_double_step(pos, colour)]
        for symbol, seat in self._royal_symbols(pos).items():
            value = refuge(pos, *seat)
            if value == UNUSED:
                tokens.append(symbol)
            elif value:
                tokens.append(f"{symbol}{name_of(value & SQUARE)}:{int(value >= OVERDUE)}")
        return tokens

    def royal_fault(self, pos: Position) -> str | None:
        for symbol, seat in self._royal_symbols(pos).items():
            if pos.count[self.variant.piece(symbol)] + bool(refuge(pos, *seat) & SQUARE) != 1:
                return f"there must be one {symbol}, on the board or in refuge"
        for colour in (WHITE, BLACK):
            hers, his = refuge(pos, colour, WOMAN), refuge(pos, colour, MAN)
            if hers & SQUARE and his & SQUARE:
                if hers & OVERDUE == his & OVERDUE:
                    return "two royal pieces cannot have taken refuge on the same turn"
                if hers & SQUARE == his & SQUARE:
                    return "two royal pieces cannot have taken refuge from the same square"
        return None

    def ending_states(self) -> list[EndingState]:
        return [EndingState(extra=due) for due in ((WOMAN, MAN) if partners_alternate(self.variant) else (EITHER,))]

    def can_win_bare(self, royals: int) -> bool:
        """By barring a return from refuge."""
        return True

    def reason(self, pos: Position, occasion: int) -> str:
        return "no return from refuge" if occasion == STUCK and is_overdue(pos) else super().reason(pos, occasion)


FAMILY = Doubles
