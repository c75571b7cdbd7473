"""Review the games of a PGN file as the browser board does, and print them with scores, mistakes and better lines.

A game keeps its own comments and variations. Scores are White's, as [%eval] in a comment.
"""

import argparse
import re

from tqdm import tqdm

from tenfold import Limit, Move, Searcher, pgn, review
from tenfold.cli._common import seconds, whole_number
from tenfold.cli._games import print_games
from tenfold.cli._searching import ready_searcher

_NAGS = {"inaccuracy": 6, "mistake": 2, "blunder": 4}
_JUDGEMENTS = set(range(1, 7))  # the NAGs that judge a move
_OURS = re.compile(r"\[%eval [^\]]*\]|(Inaccuracy|Mistake|Blunder): \S+ was best\.")
_STEPS_SHOWN = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a PGN file, which is left as it is")
    add("--nodes", type=whole_number(1), metavar="N", help=f"for each position (default: {review.NODES})")
    add("--time", type=seconds, metavar="SECONDS", help="for each position, in place of --nodes")
    add("--threads", type=whole_number(1), default=1, metavar="N", help="search threads (default: 1)")
    add("--hash", type=whole_number(1), default=64, metavar="MB", help="hash table size (default: 64)")


def run(args: argparse.Namespace) -> int:
    limit = Limit(time=args.time, nodes=args.nodes or (None if args.time else review.NODES))

    def annotated(game: pgn.Game) -> str:
        with ready_searcher(game.board().variant, args.hash, args.threads) as searcher:
            _annotate(game, searcher, limit)
        return pgn.write_game(game)

    return print_games(args.file, annotated)


def _annotate(game: pgn.Game, searcher: Searcher, limit: Limit) -> None:
    board, entries, plays_on = game.board(), [review.Entry()], review.plays_on(game)
    for move in game.mainline_moves():
        entries.append(review.entry_for(board, move))
        board.push(move)
    nodes = [game, *game.mainline()]
    for at in tqdm(range(len(nodes) - 1, -1, -1), unit="position", disable=None, leave=False):
        position, played = review.without_past(board) if plays_on else board, next(iter(entries[at + 1 :]), None)
        entries[at].score = review.final_score(position)
        if entries[at].score is None:
            line = searcher.search(position, limit)
            review.assess(entries[at], position, line, played)
            if played:
                _remark(nodes[at + 1], entries[at], played, line.pv)
        if at:
            board.pop()
    game.headers.setdefault("Annotator", "Tenfold")


def _remark(node: pgn.GameNode, before: review.Entry, after: review.Entry, better: tuple[Move, ...]) -> None:
    """What an earlier review wrote is replaced."""
    assert node.parent and after.score is not None
    mark, is_over = review.mark_of(before, after), abs(after.score) == review.WON
    score = "" if is_over else f"[%eval {review.shown(after.score).text.removeprefix('+')}]"
    advice = f"{mark.capitalize()}: {before.best} was best." * bool(mark)
    node.comment = " ".join(filter(None, [score, advice, _OURS.sub("", node.comment).strip()]))
    if mark and not node.nags & _JUDGEMENTS:
        node.nags.add(_NAGS[mark])
    if mark and all(other.move != better[0] for other in node.parent.variations):
        end = node.parent
        for move in better[:_STEPS_SHOWN]:
            end = end.add_variation(move)
