"""Why an imitante may not take."""

from tenfold.movegen.board.bitboard import only
from tenfold.movegen.board.steps import pack
from tenfold.movegen.families.explain import Attempt, Explainer, Reason, check_after, the_man
from tenfold.movegen.generate.attacks import attacks, far_attackers, suspects


def _is_attacked_by_victim(attempt: Attempt) -> bool:
    pos, origin, target, enemy = attempt.game.pos, attempt.origin, attempt.target, attempt.victim & 1
    if pos.rules.hoppers and far_attackers(pos, origin, enemy) & only(target):
        return True
    return bool(suspects(pos, origin, enemy) & only(target)) and attacks(pos, target, origin, enemy)


class ImitanteExplainer(Explainer):
    def why_illegal(self, attempt: Attempt) -> Reason | None:
        game = attempt.game
        if not (attempt.victim and game.tables.family.has_power(attempt.kind)):
            return None
        if _is_attacked_by_victim(attempt):
            return check_after(game, pack(attempt.origin, attempt.target, attempt.piece, attempt.victim))
        return Reason(f"It takes only a man that attacks it, and {the_man(game, attempt.target)} does not.")


EXPLAINER = ImitanteExplainer
