"""What the start itself shows: its undefended men, its best first steps, and any forced win."""

from collections import Counter

from tenfold import Board, Limit, Line, Searcher
from tenfold.movegen.board.bitboard import members
from tenfold.movegen.board.position import men_of
from tenfold.movegen.board.squares import BLACK, WHITE, name_of
from tenfold.movegen.game import Game
from tenfold.movegen.generate.attacks import sight
from tenfold.movegen.generate.moves import take_targets
from tenfold.movegen.variants.variant import Variant
from tenfold.study.intervals import Json

_LINES = 6
_STEPS_SHOWN = 10


def defenders(game: Game) -> dict[int, int]:
    """For each man, how many of its own side attack its square."""
    pos, counts = game.pos, Counter[int]()
    for colour in (WHITE, BLACK):
        own = men_of(pos, colour)
        for square in members(own):
            counts.update(
                members(take_targets(pos, square, sight(pos, square, pos.rules.movers[pos.board[square]])) & own)
            )
    return {square: counts[square] for square in game.variant.squares if pos.board[square]}


def undefended(variant: Variant) -> list[Json] | None:
    """None in a family without check, where a man's moves need not be its attacks."""
    game = Game(variant)
    if not game.tables.family.has_check:
        return None
    board, prey = game.pos.board, game.pos.rules.prey
    return [
        {"square": name_of(square), "piece": variant.kind(board[square]).name, "white": not board[square] & 1}
        for square, count in defenders(game).items()
        if not count and prey[board[square] & 1 ^ 1] >> board[square] & 1
    ]


def searched(variant: Variant, weights: str, nodes: int) -> Json:
    """A search is no sample, so its scores have a depth in place of an interval. They are White's."""
    board, found = Board(variant.name), dict[int, Line]()
    sign = 1 if board.turn else -1
    with Searcher() as searcher:
        searcher.weights = weights
        searcher.search(
            board, Limit(nodes=nodes), multipv=_LINES, on_line=lambda line: found.update({line.multipv: line})
        )
        best = searcher.search(board, Limit(nodes=nodes))
    lines = [
        {
            "step": board.san(line.pv[0]),
            "pawns": None if line.mate else sign * line.score / 100,
            "mate": line.mate and sign * line.mate,
            "depth": line.depth,
            "line": board.variation_san(line.pv[:_STEPS_SHOWN]),
        }
        for line in {line.pv[0]: line for _, line in sorted(found.items())}.values()
    ]
    forced = best.mate and {
        "winner": "White" if sign * best.mate > 0 else "Black",
        "moves": abs(best.mate),
        "line": board.variation_san(best.pv),
    }
    return {"best_steps": lines, "forced_win": forced or None, "depth": best.depth}
