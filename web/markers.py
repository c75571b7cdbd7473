"""The markers of a position: its family's, and check."""

from tenfold.movegen.board.bitboard import members
from tenfold.movegen.board.position import royals
from tenfold.movegen.families.explain import Markers, explainer_of
from tenfold.movegen.game import Game
from tenfold.movegen.generate.attacks import attacker


def markers_of(game: Game) -> Markers:
    markers, pos = Markers(), game.pos
    explainer_of(game.variant).mark(game, markers)
    kings = members(royals(pos, pos.now.side)) if pos.now.checker else []
    for king in kings:
        if len(kings) == 1 or attacker(pos, king, pos.now.side ^ 1):
            markers.mark(king, "check")
    return markers
