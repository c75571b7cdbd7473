"""The marker of a spare royal piece."""

from tenfold.movegen.board.squares import BLACK, WHITE
from tenfold.movegen.families.centaur.family import most_centaurs
from tenfold.movegen.families.centaur.rules import has_spare
from tenfold.movegen.families.explain import Explainer, Facts, Markers, Tally
from tenfold.movegen.game import Game
from tenfold.movegen.variants.variant import Variant


class CentaurExplainer(Explainer):
    def facts(self, variant: Variant) -> Facts:
        return super().facts(variant) | {"has_spare": most_centaurs(variant) > 1}

    def mark(self, game: Game, markers: Markers) -> None:
        pos = game.pos
        for colour in (WHITE, BLACK):
            if has_spare(pos, colour):
                symbol = game.variant.symbol(pos.board[pos.now.king[colour]])
                markers.tallies[colour].append(Tally("a spare: no check yet", symbol))


EXPLAINER = CentaurExplainer
