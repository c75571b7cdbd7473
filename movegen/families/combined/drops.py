"""Hands and drops."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

from tenfold.movegen.board.bitboard import holds, include, only, read, write
from tenfold.movegen.board.position import in_hand
from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.board.structs import Position, Rules
from tenfold.movegen.families.combined.kernels.drops import full_files
from tenfold.movegen.families.combined.rule import Rule, names
from tenfold.movegen.families.explain import Markers, Reason, capital, regions_in_words, with_article
from tenfold.movegen.game import Game
from tenfold.movegen.notation import placement
from tenfold.movegen.variants import keys
from tenfold.movegen.variants.inheritance import Inheritance
from tenfold.movegen.variants.variant import Kind, Variant
from tenfold.support.errors import KeyFault

_HAND_BITS, _WIDEST = 31, 7  # of `State.extra`: for a side, and for one kind


@dataclass(frozen=True)
class Drops(Rule):
    captures: bool  # go to the captor's hand
    loop: bool  # and keep their promoted kind
    pawns: tuple[str, ...]  # per colour, the letter of what a promoted man goes back to being
    regions: tuple[frozenset[int], ...]
    first_rank: bool  # whether a pawn may be dropped there,
    zone: bool  # and in its promotion region
    limited: frozenset[str]
    per_file: int
    checks: bool

    @classmethod
    def read(cls, inherited: Inheritance, variant: Variant) -> Self | None:
        captures = inherited.flag("capturesToHand", False)
        if not inherited.flag("pieceDrops", False):
            if captures:
                raise KeyFault("capturesToHand", "needs pieceDrops = true")
            return None
        usual = "".join(kind.letter for kind in variant.kinds if kind.pawn)
        firsts = (inherited.text(f"promotionPawnTypes{colour}")[:1].upper() for colour in keys.COLOURS)
        return cls(
            captures=captures,
            loop=inherited.flag("dropLoop", False),
            pawns=tuple(letter if variant.piece(letter) else usual for letter in firsts),
            regions=inherited.regions("dropRegion", "**", "**"),
            first_rank=inherited.flag("firstRankPawnDrops", False),
            zone=inherited.flag("promotionZonePawnDrops", False),
            limited=inherited.letters("dropNoDoubled"),
            per_file=inherited.count("dropNoDoubledCount", 1, 0, variant.ranks),
            checks=inherited.flag("dropChecks", True),
        )

    def adapt(self, variant: Variant) -> Variant:
        """A promoted pawn bears a ~ if that matters to his captor."""
        chosen = "".join(variant.promotions) if self.captures and not self.loop and all(self.pawns) else ""
        marked = [
            replace(kind, letter=f"{kind.letter}~", promoted_to=kind.letter)
            for kind in variant.kinds
            if kind.letter in set(chosen) and not (kind.royal or kind.pawn)
        ]
        board = variant.start_fen.split()[0]
        variant = replace(variant, kinds=(*variant.kinds, *marked)).with_field(0, board + "[]" * ("[" not in board))
        if any(variant.kind(variant.piece(symbol)).royal for symbol in _hand(variant) if variant.piece(symbol)):
            raise KeyFault("startFen", "has a king in hand, which only the family meyer can place")
        self.widths(variant)
        return variant

    def _captive(self, kind: Kind, colour: int) -> str:
        """The letter under which a man goes to the enemy's hand."""
        return kind.type if self.loop else self.pawns[colour] if "~" in kind.letter else kind.bare_letter

    def most_in_hand(self, variant: Variant, men: list[int]) -> Counter[str]:
        """By letter, how many a hand could come to hold, in a game with these pieces on the board and in hand."""
        most = Counter[str]()
        for piece in (piece for piece in men if not variant.kind(piece).royal):
            kind = variant.kind(piece)
            forms = [each.type for each in variant.kinds if each.letter == f"+{kind.type}"]
            forms += "".join(variant.promotions) * (kind.pawn or kind.letter in self.pawns)
            most.update({self._captive(kind, piece & 1), *forms * self.loop})
        return most

    def widths(self, variant: Variant) -> dict[str, int]:
        """The bits that count each letter in a hand: those that the start needs, and a share of the rest."""
        held = [piece for piece in map(variant.piece, _hand(variant)) if piece]
        on_board = list(placement.of_fen(variant, variant.start_fen).values()) * self.captures
        most = self.most_in_hand(variant, held + on_board)
        letters = [kind.letter for kind in variant.kinds if not (kind.royal or kind.promoted_to)]
        widths = {letter: most[letter].bit_length() for letter in letters}
        if sum(widths.values()) > _HAND_BITS:
            raise KeyFault("pieceDrops", "would need a hand to hold too many kinds of men, in too great numbers")
        while sum(widths.values()) < _HAND_BITS and min(widths.values(), default=_WIDEST) < _WIDEST:
            widths[min(widths, key=widths.__getitem__)] += 1
        return widths

    def configure(self, variant: Variant, rules: Rules) -> None:
        table, widths = rules.combined.drops, self.widths(variant)
        table.recycles, table.per_file, table.may_not_check = self.captures, self.per_file, not self.checks
        for colour in (WHITE, BLACK):
            table.limited |= variant.piece_set(colour, self.limited)
            shift = _HAND_BITS * colour
            for piece in variant.pieces(colour):
                kind, mover, region = variant.kind(piece), rules.movers[piece], set(self.regions[colour])
                mover.hand_shift, mover.hand_mask = shift, (1 << widths.get(kind.letter, 0)) - 1
                shift += widths.get(kind.letter, 0)
                if kind.pawn:
                    region -= set() if self.zone else variant.promotion_regions[colour]
                    region -= set() if self.first_rank else set(variant.rank_squares(colour, 0))
                    region -= set(variant.rank_squares(colour ^ 1, 0) * variant.must_promote_at_end)
                include(table.regions[piece], region)
                if rules.combined.confinement.on:
                    write(
                        table.regions[piece],
                        read(table.regions[piece]) & read(rules.combined.confinement.landings[piece]),
                    )
                if self.captures and not kind.royal:
                    table.captives[piece] = variant.piece(self._captive(kind, colour)) + (colour ^ 1)
        if self.captures:  # even a lone knight can be taken and come back
            rules.minor_leapers = rules.minor_riders = 0

    def fault(self, variant: Variant, pos: Position) -> str | None:
        men = [piece for piece in variant.all_pieces() for _ in range(pos.count[piece] + in_hand(pos, piece))]
        for letter, count in self.most_in_hand(variant, men).items() if self.captures else ():
            if count > (most := pos.rules.movers[variant.piece(letter)].hand_mask):
                return f"a hand can hold at most {most} of {letter}, and could come to have {count}"
        return None

    def words(self, variant: Variant) -> list[str]:
        said = ["Instead of moving, a player may drop a man from his hand on a vacant square, which is written `N@f3`."]
        if self.captures:
            promoted = "keeps its new kind" if self.loop else "goes back to what it was"
            said.append(f"A captured man changes colour and goes to his captor's hand. A promoted one {promoted}.")
        if any(len(region) < len(variant.squares) for region in self.regions):
            said.append(f"Men are dropped only on {regions_in_words(variant, self.regions)}.")
        barred = ["on its first rank"] * (not self.first_rank) + ["where it could promote"] * (not self.zone)
        if barred and any(kind.pawn for kind in variant.kinds):
            said.append(f"A pawn is not dropped {' or '.join(barred)}.")
        if self.limited:
            where = f"on a file that has {self.per_file} of its side's" if self.per_file else "at all"
            said.append(f"{capital(with_article(names(variant, self.limited)))} is not dropped {where}.")
        return said + ["A drop may not give check."] * (not self.checks)

    def mark(self, game: Game, markers: Markers) -> None:
        markers.show_hands(game)

    def why_no_drop(self, game: Game, piece: int, target: int) -> Reason | None:
        pos, man = game.pos, capital(with_article(game.variant.kind(piece).name))
        if pos.board[target]:
            return Reason("That square is taken.")
        if not holds(pos.rules.combined.drops.regions[piece], target):
            return Reason(f"{man} cannot be dropped there.")
        if game.variant.kind(piece).letter in self.limited and full_files(pos, piece) & only(target):
            return Reason(f"{man} cannot be dropped on that file, which has all that it may.")
        return None


def _hand(variant: Variant) -> str:
    return "".join(re.findall(r"\[-?(.*)\]", variant.start_fen))


RULE = Drops
