"""What a step does to the men, found by making it. A page can show that, and play it at once, knowing no rule."""

from dataclasses import dataclass

from tenfold.movegen.board.bitboard import members
from tenfold.movegen.board.position import unmake
from tenfold.movegen.board.squares import name_of
from tenfold.movegen.board.steps import CASTLE, MANNER, SWAP, origin_of, piece_of, target_of
from tenfold.movegen.families.explain import explainer_of
from tenfold.movegen.game import NULL_MOVE, Game, step_text
from tenfold.movegen.generate.castling import castling_of


@dataclass(frozen=True)
class Effect:
    """Squares are names, and pieces the letters of a FEN."""

    text: str
    origin: str | None  # None for a man that enters the board
    target: str | None  # None for one that leaves it. Only `changes` says whether the man lands there.
    arrives: str
    changes: dict[str, str | None]
    removes: dict[str, str]
    petrifies: list[str]
    swaps: bool
    rook: str | None  # with which it castles
    goes_on: bool  # the turn has another step
    warning: str = ""


NO_EFFECT = Effect(NULL_MOVE, None, None, "", {}, {}, [], swaps=False, rook=None, goes_on=False)


def effects(game: Game, steps: list[int]) -> list[Effect]:
    variant, before, pos = game.variant, game.pos, game.copy_position()
    side, petrified = before.now.side, explainer_of(variant).petrified
    already = petrified(before, side ^ 1)
    found = []
    for step in steps:
        pos.rules.make(pos, step)
        touched = {square for change in pos.log[: pos.now.logged] for square in (change.origin, change.target)} - {0}
        origin, target, swaps = origin_of(step), target_of(step), step & MANNER == SWAP
        lost = [square for square in touched if before.board[square] and before.board[square] & 1 != side]
        found.append(
            Effect(
                text=step_text(variant, step),
                origin=name_of(origin) if origin else None,
                target=name_of(target) if target else None,
                arrives=variant.symbol(piece_of(step)),
                changes={name_of(at): variant.symbol(pos.board[at]) if pos.board[at] else None for at in touched},
                removes={} if swaps else {name_of(at): variant.symbol(before.board[at]) for at in lost},
                petrifies=list(map(name_of, members(petrified(pos, side ^ 1) & ~already))),
                swaps=swaps,
                rook=name_of(castling_of(before, step).rook_from) if step & MANNER == CASTLE else None,
                goes_on=bool(pos.now.midturn),
                warning=explainer_of(variant).warning(game, step, pos),
            )
        )
        unmake(pos)
    return found
