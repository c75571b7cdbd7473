"""What a page is told: of the games there are, of one game's rules, and of a table as it stands."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from tenfold import Board, Outcome, manual
from tenfold.board import game_of
from tenfold.movegen.variants.variant import Variant
from tenfold.pgn import GameNode
from tenfold.web import review, seating
from tenfold.web.effects import effects
from tenfold.web.game import Table, name_of_seat
from tenfold.web.messages import MAX_LEVEL, MAX_LINES
from tenfold.web.pictures import ORTHODOX
from tenfold.web.signs import signs_of

Json = dict[str, Any]


def _card(variant: Variant) -> Json:
    return {"name": variant.name, "summary": variant.summary, "files": variant.files, "ranks": variant.ranks}


def gallery() -> list[Json]:
    return [{"title": title, "idea": idea, "games": list(map(_card, games))} for title, idea, games in manual.shelves()]


def rules(variant: Variant) -> Json:
    chapter, (common, _, gaps) = manual.chapter(variant.family), manual.common_rules()
    words = {piece.letter: piece.moves for piece in manual.pieces(variant)}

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
                "moves": words[kind.bare_letter],
                "orthodox": kind.name in ORTHODOX,
                "plain": kind.letter == kind.bare_letter,
            }
            for piece in variant.all_pieces()
            for kind in [variant.kind(piece)]
        },
        "start": variant.start_fen,
        "castling": [way.letter for way in variant.castlings],
        "seats": seating.titles(variant),
        "levels": MAX_LEVEL,
        "lines": MAX_LINES,
    }


def _ending(outcome: Outcome | None) -> Json | None:
    if outcome is None:
        return None
    verdict = "Draw" if outcome.winner is None else f"{seating.SIDES[not outcome.winner]} wins"
    return {"result": outcome.result(), "text": f"{verdict}: {outcome.reason}" if outcome.reason else verdict}


def _position(table: Table, node: GameNode) -> Json:
    record, steps = table.record, table.open_steps(node)
    ending = _ending(table.outcome() if node is record.head else record.board_at(node).outcome())
    board: Board = record.board_at(node)
    taken: tuple[list[str], list[str]] = [], []
    turn: list[Json] = []  # the steps of the last turn
    for facts in map(record.facts.__getitem__, record.line_to(node)):
        assert facts.effect
        taken[not facts.white].extend(facts.effect.removes.values())
        turn = [*(turn if facts.continues else []), vars(facts.effect)]
    return {
        "node": record.facts[node].id,
        "fen": board.fen(),
        "white": board.turn,
        "men": board.piece_map(),
        "steps": list(map(vars, effects(game_of(board), steps))),
        "last": turn,
        "taken": [sorted(men, key=table.variant.piece) for men in taken],
        "signs": asdict(signs_of(game_of(board))),
        "ending": ending,
    }


def _node(table: Table, node: GameNode) -> Json:
    record, facts = table.record, table.record.facts[node]
    mark = review.mark_of(record, node)
    return {
        "id": facts.id,
        "parent": record.facts[node.parent].id if node.parent else None,
        "children": [record.facts[child].id for child in node.variations],
        "san": facts.san,
        "number": facts.number,
        "white": facts.white,
        "continues": facts.continues,
        "comment": node.comment,
        "before": node.starting_comment,
        "nags": sorted(node.nags),
        "score": None if facts.score is None else review.shown(facts.score)._asdict(),
        "mark": mark,
        "better": record.facts[node.parent].best if mark and node.parent else "",
    }


def state(table: Table, node: GameNode) -> Json:
    """The table, as seen from one of its positions."""
    record, due, titles = table.record, table.due(), seating.titles(table.variant)
    return {
        "type": "state",
        "variant": table.variant.name,
        "tags": record.game.headers,
        "seats": [
            {
                "title": titles[index],
                "name": name_of_seat(seat, titles[index]),
                "given": seat.model_dump(),
                "colour": table.colour_of(index),
                "due": index in due,
            }
            for index, seat in enumerate(table.seats)
        ],
        "control": table.control and table.control.model_dump(),
        "live": table.is_live,
        "thinking": table.engine_due() is not None,
        "actions": table.actions(),
        "paused": table.paused,
        "timeouts": table.time_outs if table.is_live else [],
        "ending": _ending(table.outcome()),
        "head": record.facts[record.head].id,
        "nodes": [_node(table, each) for each in record.facts],
        "position": _position(table, node),
        "recess": table.recess and {"timeout": table.recess.is_time_out, "left": table.recess.left},
        "clocks": table.clocks and {"left": table.clocks.left, "running": table.clocks.running},
    }
