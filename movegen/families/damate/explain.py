"""Who must take, and the chain of jumps so far."""

from tenfold.movegen.board.bitboard import only
from tenfold.movegen.board.squares import name_of
from tenfold.movegen.board.steps import origin_of, target_of
from tenfold.movegen.families.damate.rules import can_take
from tenfold.movegen.families.explain import Attempt, Explainer, Markers, Reason, squares_of
from tenfold.movegen.game import Game


class DamateExplainer(Explainer):
    def mark(self, game: Game, markers: Markers) -> None:
        now = game.pos.now
        if now.over or not now.forced:
            return
        markers.notice = f"The man on {name_of(now.extra)} must jump again." if now.midturn else "A take is compulsory."
        for square in [now.extra] if now.midturn else squares_of(game, now.side):
            if can_take(game.pos, only(square)):
                markers.mark(square, "must", "It can take, and a take is compulsory.")
        for played in reversed(game.history) if now.midturn else ():
            if game.tables.position(played.position).now.side != now.side:
                break
            markers.rays.append((name_of(origin_of(played.step)), name_of(target_of(played.step)), "chain"))

    def why_illegal(self, attempt: Attempt) -> Reason | None:
        now = attempt.game.pos.now
        takers = tuple(set(map(origin_of, attempt.game.legal_steps())))
        if now.midturn and attempt.origin != now.extra:
            return Reason(f"The man on {name_of(now.extra)} must go on jumping.", takers)
        if attempt.victim:
            return Reason("A man takes by jumping: choose a vacant square behind the enemy.")
        return Reason("A take is compulsory.", takers) if now.forced else None


EXPLAINER = DamateExplainer
