"""Why a step is illegal, in words: the reasons that all families share. The move generator has already refused it."""

from tenfold import Move, manual
from tenfold.movegen.board.bitboard import members, read
from tenfold.movegen.board.squares import NOWHERE, name_of, parse_square
from tenfold.movegen.families.explain import SIDES, Attempt, Reason, capital, explainer_of, the_man, with_article
from tenfold.movegen.game import Game, step_text
from tenfold.movegen.generate.attacks import attacker
from tenfold.movegen.notation.castling_rights import RIGHTS


def _castling(attempt: Attempt) -> Reason | None:
    game, pos = attempt.game, attempt.game.pos
    for usual in game.variant.castlings:
        right = RIGHTS.index(usual.letter)
        may_castle = pos.now.castling >> right & 1
        way = pos.castlings[right] if may_castle else usual
        is_own = usual.letter.islower() == bool(pos.now.side) and attempt.kind.royal
        targets = (way.written_to, way.rook_from) if may_castle else (way.written_to,)
        if not is_own or way.king_from != attempt.origin or attempt.target not in targets:
            continue
        king, rook = attempt.kind.name, game.variant.kind(game.variant.piece(usual.rook)).name
        if not may_castle:
            return Reason("The right to castle on that side is gone.")
        if pos.now.checker:
            return Reason(f"{capital(with_article(king))} in check cannot castle.", (pos.now.checker,))
        if blockers := tuple(at for at in members(read(pos.castlings[right].path)) if pos.board[at]):
            return Reason(f"To castle, the squares between {king} and {rook} must be vacant.", blockers)
        toward = 1 if way.king_to > way.king_from else -1
        for crossed in range(way.king_from + toward, way.king_to + toward, toward):
            if checker := attacker(pos, crossed, pos.now.side ^ 1):
                return Reason(f"The {king} cannot castle over {name_of(crossed)}, which is attacked.", (checker,))
    return None


def _way(attempt: Attempt) -> Reason | None:
    """The piece does go in that direction, but not as things stand."""
    game, kind, (dx, dy) = attempt.game, attempt.kind, attempt.vector
    sign, name = -1 if attempt.piece & 1 else 1, with_article(kind.name)
    found = []
    for stride in kind.moves:
        reach = (
            game.variant.pawn_run(attempt.piece & 1, attempt.origin) if kind.pawn and not stride.dx else stride.reach
        )
        for count in range(1, max(reach, stride.furthest) + 1):
            if (stride.dx * count, stride.dy * count) != (dx, dy):
                continue
            way = [game.variant.offset(attempt.origin, sign * x, sign * y) for x, y in stride.way(count)]
            between = tuple(square for square in way if game.pos.board[square])
            if not game.variant.holes.isdisjoint(way) and not stride.hops:
                found.append((0, Reason("The way leads over a missing square.")))
            elif not (stride.takes if attempt.victim else stride.moves):
                deed = "cannot take that way" if attempt.victim else "goes that way only to take"
                found.append((1, Reason(f"{capital(name)} {deed}.")))
            elif stride.hops and len(between) != 1:
                found.append((0, Reason(f"For that, {name} must hop over exactly one man.", between)))
            elif between and not stride.hops:
                found.append((0, Reason(f"The way is blocked by {the_man(game, between[0])}.", between[:1])))
            elif kind.pawn and game.pos.rules.zone[attempt.piece & 1][attempt.target]:
                text = f"The {kind.name} would have to promote, and there is nothing that it may become."
                found.append((0, Reason(text)))
    return min(found, key=lambda entry: entry[0])[1] if found else None


def _shape(attempt: Attempt) -> Reason:
    letter = attempt.kind.promoted_to or attempt.kind.bare_letter
    [piece] = [each for each in manual.pieces(attempt.game.variant) if each.letter == letter]
    return Reason(f"{capital(with_article(attempt.kind.name))} cannot go there. {piece.moves}")


def why_illegal(game: Game, move: Move) -> Reason:
    pos, explainer = game.pos, explainer_of(game.variant)
    origin, target = parse_square(move.from_square or ""), parse_square(move.to_square or "")
    if any(square not in {NOWHERE, *game.variant.squares} - game.variant.holes for square in (origin, target)):
        return Reason("The board has no such square.")
    if move.drop:
        piece = game.variant.piece(move.drop)
        reason = explainer.why_no_drop(game, piece + pos.now.side, target) if piece else None
        return reason or Reason("There is no such man in hand.")
    if not pos.board[origin]:
        return Reason(f"There is no man on {move.from_square}.")
    if pos.board[origin] & 1 != pos.now.side:
        return Reason(f"It is {SIDES[pos.now.side]}'s turn.")
    attempt = Attempt(game, origin, target)
    if pos.board[target] and pos.board[target] & 1 == pos.now.side:
        return _castling(attempt) or Reason(f"{capital(the_man(game, target))} is in the way.", (target,))
    if alike := attempt.among(game.legal_steps()):
        return Reason(f"Choose one of {', '.join(step_text(game.variant, step) for step in alike)}.")
    return (
        explainer.why_illegal(attempt) or _castling(attempt) or attempt.into_check() or _way(attempt) or _shape(attempt)
    )
