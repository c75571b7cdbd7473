"""What a page is told: of the variants there are, of one variant's rules, and of a game as it stands."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from tenfold import Board, Outcome, manual, review
from tenfold.board import game_of
from tenfold.movegen.board.squares import name_of
from tenfold.movegen.families.explain import SIDES, explainer_of
from tenfold.movegen.variants.variant import Variant
from tenfold.pgn import GameNode
from tenfold.web.effects import effects
from tenfold.web.game import Game, name_of_seat
from tenfold.web.markers import markers_of
from tenfold.web.messages import MAX_LEVEL, MAX_LINES
from tenfold.web.pictures import ORTHODOX

Json = dict[str, Any]


def _card(variant: Variant) -> Json:
    return {
        "name": variant.name,
        "heading": manual.title(variant),
        "summary": variant.summary,
        "files": variant.files,
        "ranks": variant.ranks,
        "keywords": [*variant.aliases, manual.inventor(variant), *(kind.name for kind in variant.kinds)],
    }


def gallery() -> list[Json]:
    return [{"title": title, "idea": idea, "games": list(map(_card, games))} for title, idea, games in manual.shelves()]


def rules(variant: Variant) -> Json:
    chapter, (common, _, gaps) = manual.chapter(variant.family), manual.common_rules()

    def points(rules: Iterable[manual.Point]) -> list[Json]:
        return [{"text": point.text, "mark": point.mark} for point in rules]

    return _card(variant) | {
        "title": chapter.title,
        "idea": chapter.idea,
        "inventor": manual.inventor(variant),
        "play": points(manual.play(variant)),
        "winning": points(manual.winning(variant)),
        "common": points(common + gaps),
        "pieces": {
            variant.symbol(piece): {
                "number": piece,
                "white": not piece & 1,
                "name": kind.name,
                "moves": manual.moves_of_form(variant, kind),
                "orthodox": kind.name in ORTHODOX,
                "plain": kind.letter == kind.bare_letter,
            }
            for piece in variant.all_pieces()
            for kind in [variant.kind(piece)]
        },
        "start": variant.start_fen,
        "holes": sorted(map(name_of, variant.holes)),
        "shuffled": variant.shuffled,
        "castling": [way.letter for way in variant.castlings],
        "seats": explainer_of(variant).seats,
        "levels": MAX_LEVEL,
        "lines": MAX_LINES,
    }


def _ending(outcome: Outcome | None) -> Json | None:
    if outcome is None:
        return None
    verdict = "Draw" if outcome.winner is None else f"{SIDES[not outcome.winner]} wins"
    return {"result": outcome.result(), "text": f"{verdict}: {outcome.reason}" if outcome.reason else verdict}


def _position(game: Game, node: GameNode) -> Json:
    tree, steps = game.tree, game.open_steps(node)
    ending = _ending(game.outcome() if node is tree.head else tree.board_at(node).outcome())
    board: Board = tree.board_at(node)
    taken: tuple[list[str], list[str]] = [], []
    turn: list[Json] = []  # the steps of the last turn
    for info in map(tree.info.__getitem__, tree.line_to(node)):
        assert info.effect
        taken[not info.white].extend(info.effect.removes.values())
        turn = [*(turn if info.continues else []), vars(info.effect)]
    return {
        "node": tree.info[node].id,
        "fen": board.fen(),
        "white": board.turn,
        "men": board.piece_map(),
        "steps": list(map(vars, effects(game_of(board), steps))),
        "last": turn,
        "taken": [sorted(men, key=game.variant.piece) for men in taken],
        "signs": asdict(markers_of(game_of(board))),
        "ending": ending,
    }


def _node(game: Game, node: GameNode) -> Json:
    tree, info = game.tree, game.tree.info[node]
    mark = review.mark_of(tree.info[node.parent], info) if node.parent else ""
    return {
        "id": info.id,
        "parent": tree.info[node.parent].id if node.parent else None,
        "children": [tree.info[child].id for child in node.variations],
        "san": info.san,
        "number": info.number,
        "white": info.white,
        "continues": info.continues,
        "comment": node.comment,
        "before": node.starting_comment,
        "nags": sorted(node.nags),
        "score": None if info.score is None else review.shown(info.score)._asdict(),
        "mark": mark,
        "better": tree.info[node.parent].best if mark and node.parent else "",
    }


def state(game: Game, node: GameNode) -> Json:
    """The game, as seen from one of its positions."""
    tree, due, titles = game.tree, game.due(), game.explainer.seats
    return {
        "type": "state",
        "variant": game.variant.name,
        "tags": tree.root.headers,
        "seats": [
            {
                "title": titles[index],
                "name": name_of_seat(seat, titles[index]),
                "given": seat.model_dump(),
                "colour": game.colour_of(index),
                "due": index in due,
            }
            for index, seat in enumerate(game.seats)
        ],
        "control": game.control and game.control.model_dump(),
        "live": game.is_live,
        "thinking": game.engine_due() is not None,
        "actions": game.actions(node),
        "edits": game.editor.edits(node),
        "undoable": game.editor.undoable,
        "paused": game.paused,
        "timeouts": game.time_outs if game.is_live else [],
        "ending": _ending(game.outcome()),
        "head": tree.info[tree.head].id,
        "nodes": [_node(game, each) for each in tree.info],
        "position": _position(game, node),
        "recess": game.recess and {"timeout": game.recess.is_time_out, "left": game.recess.left},
        "clocks": game.clocks and {"left": game.clocks.left, "running": game.clocks.running},
    }
