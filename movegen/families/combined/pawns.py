"""Pawns of other kinds, such as Berolina's: any piece can have first moves, promote, and take en passant."""

from dataclasses import dataclass
from typing import Self

from tenfold.movegen.board.bitboard import members
from tenfold.movegen.board.position import men_of
from tenfold.movegen.board.squares import BLACK, NO_DIRECTION, WHITE, forward
from tenfold.movegen.board.structs import Position, Rules
from tenfold.movegen.board.tables import fill_leap
from tenfold.movegen.families.combined.kernels.pawns import offer_en_passant, trail
from tenfold.movegen.families.combined.rule import Rule, names
from tenfold.movegen.families.explain import capital, regions_in_words, with_article
from tenfold.movegen.generate.attacks import span
from tenfold.movegen.variants import keys
from tenfold.movegen.variants.inheritance import Inheritance
from tenfold.movegen.variants.variant import Variant


@dataclass(frozen=True)
class Pawns(Rule):
    """Letters, per colour. A true pawn always promotes, and takes en passant."""

    promoters: tuple[frozenset[str], ...]
    passers: tuple[frozenset[str], ...]
    irreversible: tuple[frozenset[str], ...]

    @classmethod
    def read(cls, inherited: Inheritance, variant: Variant) -> Self | None:
        pawn = frozenset(kind.letter for kind in variant.kinds if kind.pawn)
        royal = {kind.letter for kind in variant.kinds if kind.royal}
        promoters, passers, irreversible = (
            tuple(inherited.letters(role + colour, "pawn") - royal for colour in keys.COLOURS)
            for role in keys.PAWN_ROLES
        )
        rule = cls(tuple(each - pawn for each in promoters), tuple(each | pawn for each in passers), irreversible)
        is_usual = rule == cls((frozenset(),) * 2, (pawn,) * 2, (pawn,) * 2)
        return None if is_usual and not any(kind.first_moves for kind in variant.kinds) else rule

    def configure(self, variant: Variant, rules: Rules) -> None:
        table = rules.combined.pawns
        table.on = rules.combined.lists_all = True
        table.mandatory = variant.must_promote
        for colour in (WHITE, BLACK):
            table.promoters |= variant.piece_set(colour, self.promoters[colour])
            table.passers |= variant.piece_set(colour, self.passers[colour])
            table.irreversible |= variant.piece_set(colour, self.irreversible[colour])
            choices = [piece for piece in rules.promotions[colour] if piece in variant.promotion_choices(colour)]
            table.choices[colour][: len(choices)] = choices
        for piece in variant.all_pieces():
            mover = rules.movers[piece]
            for stride in variant.kind(piece).first_moves:
                for count in range(1, stride.furthest + 1):
                    fill_leap(rules.gated[piece][mover.gated + mover.first_gated], piece & 1, stride, count)
                    mover.first_gated += 1

    def passed_squares(self, variant: Variant, pos: Position) -> list[int]:
        """As Fairy-Stockfish writes them: with the runner's own square, unless he is a true pawn."""
        runner = pos.now.runner
        return sorted([*members(trail(pos)), *[runner] * bool(runner and not variant.kind(pos.board[runner]).pawn)])

    def read_passed(self, variant: Variant, pos: Position, listed: set[int]) -> None:
        """They are dropped, unless they lie in line behind an enemy who has a long step."""
        enemies, passed = set(members(men_of(pos, pos.now.side ^ 1))), {at for at in listed if not pos.board[at]}
        runners = listed & enemies or {square - forward(pos.now.side) for square in passed} & enemies
        for runner in sorted(runners)[:1] if passed else ():
            kind, ways = variant.kind(pos.board[runner]), {square: span(pos.rules, runner, square) for square in passed}
            directions = {way.direction for way in ways.values()}
            if (
                (kind.pawn or kind.first_moves)
                and not kind.royal
                and len(directions - {NO_DIRECTION}) == len(directions) == 1
            ):
                offer_en_passant(pos, runner, max(passed, key=lambda square: ways[square].between))

    def words(self, variant: Variant) -> list[str]:
        def man(letters: frozenset[str]) -> str:
            return capital(with_article(names(variant, letters)))

        runners = frozenset(kind.letter for kind in variant.kinds if kind.first_moves)
        promoters, passers = (white | black for white, black in (self.promoters, self.passers))
        said = []
        if runners:
            said.append(f"{man(runners)} has further moves from {regions_in_words(variant, variant.double_steps)}.")
        if promoters:
            how = "must" if variant.must_promote else "may"
            said.append(f"{man(promoters)} {how} promote on {regions_in_words(variant, variant.promotion_regions)}.")
        if runners and passers and variant.en_passant:
            said.append(f"{man(passers)} may take en passant on a square that such a move has just crossed.")
        return said


RULE = Pawns
