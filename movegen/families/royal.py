"""What the games that are won by checkmate share."""

from tenfold.movegen.board.bitboard import members, read
from tenfold.movegen.board.position import pass_turn
from tenfold.movegen.board.squares import BLACK, WHITE, name_of, rank_of
from tenfold.movegen.board.structs import EMPTY, MUST_PROMOTE, PAWNS, Position, Rules
from tenfold.movegen.families.base import Family
from tenfold.movegen.families.orthodox.rules import generate, make
from tenfold.movegen.generate.check import admit, find_check
from tenfold.movegen.generate.endings import judge
from tenfold.movegen.generate.legality import is_legal


class Royal(Family):
    """Its hooks are those of chess, until a subclass replaces them."""

    generate = staticmethod(generate)
    is_legal = staticmethod(is_legal)
    make = staticmethod(make)
    find_check = staticmethod(find_check)
    judge = staticmethod(judge)
    admit = staticmethod(admit)
    has_check = castles = has_stalemate = True
    royal_counts = range(1, 2)  # how many royal pieces a side can have
    pawns_anywhere = False  # whether a pawn can come to stand on a back rank

    @property
    def has_one_king(self) -> bool:
        return max(self.royal_counts) == 1

    def is_kingless(self, colour: int) -> bool:
        """A game with Fairy-Stockfish's rules may give a side no king. That side is never in check."""
        has_king = any(piece & 1 == colour and self.variant.kind(piece).royal for piece in self.array.values())
        return self.combines and not has_king

    def can_win_bare(self, royals: int) -> bool:
        return False

    def configure(self, rules: Rules) -> None:
        super().configure(rules)
        if self.is_kingless(WHITE) or self.is_kingless(BLACK):
            rules.hoppers |= 1 << EMPTY
            rules.minor_leapers = rules.minor_riders = 0

    def fault(self, pos: Position) -> str | None:
        return self.royal_fault(pos) or self.place_fault(pos) or self.check_fault(pos)

    def royal_fault(self, pos: Position) -> str | None:
        for colour, name in ((WHITE, "White"), (BLACK, "Black")):
            kings = sum(
                self.count(pos, piece) for piece in self.variant.pieces(colour) if pos.rules.movers[piece].royal
            )
            if kings not in (range(1) if self.is_kingless(colour) else self.royal_counts):
                return f"{name} has {kings or 'no'} king{'s' if kings else ''}"
        return None

    def place_fault(self, pos: Position) -> str | None:
        for colour in () if self.pawns_anywhere else (WHITE, BLACK):
            for square in members(read(pos.groups[colour + PAWNS])):
                rank = rank_of(self.variant.facing(colour, square))
                is_open = rank > 0 and (rank < self.variant.ranks - 1 or pos.rules.zone[colour][square] != MUST_PROMOTE)
                if not is_open and self.array.get(square) != pos.board[square]:
                    return f"a pawn stands on {name_of(square)}, on a back rank"
        return None

    def find_illegal_check(self, pos: Position) -> int:
        """The source of a check that the last turn could not have left standing."""
        return self.find_check(pos)

    def check_fault(self, pos: Position) -> str | None:
        pass_turn(pos)
        checker = self.find_illegal_check(pos)
        pass_turn(pos)
        return f"the side that is not to move is in check, from {name_of(checker)}" if checker else None
