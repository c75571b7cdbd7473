"""How other programs, and people, spell a game's name, its start and its steps."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from tenfold.board import Board, game_of
from tenfold.movegen.board.squares import SQUARE_PATTERN, file_of, parse_square, rank_of
from tenfold.movegen.board.steps import CASTLE, DROP, LEAVE, MANNER, origin_of, piece_of, target_of
from tenfold.movegen.game import Game
from tenfold.movegen.notation import epd, san
from tenfold.movegen.variants import catalog
from tenfold.movegen.variants.variant import Variant
from tenfold.pgn import xboard_rules
from tenfold.pgn.tokens import Record
from tenfold.support.errors import InvalidFenError

_PASSES = ("--", "z0", "@@@@", "0000", "null", "pass", "\u2013\u2013", "\u2014")

_NAMES = {"": "chess", "standard": "chess", "from position": "chess", "10x10+0_fairy": "falcon"}
_NAMES |= {"three-check": "3check", "king of the hill": "kingofthehill", "racing kings": "racingkings"}
_NAMES |= dict.fromkeys(["chess 960", "fischerrandom", "fischer random"], "fischerandom")
_SPARE_LETTERS = "YZWVUTSLJIHGFEDCAMOQRBNPK"
_DIAGRAM = re.compile(r"-{14}\n.*to play\s+-{14}\s*", re.DOTALL | re.IGNORECASE)
_SIGN_OF_FOLDING = re.compile(r"[k-z].*|[a-j]{2}.*")  # in lower case, only a piece's move looks like this
# XBoard lists the men that a step removes on its way: Nxc5-d7, or Rxc5xe5-d4.
_LEGS = re.compile(rf"([A-Z]?[a-j]?[0-9]*?)x?((?:{SQUARE_PATTERN}[-x]){{1,2}})({SQUARE_PATTERN})(.*)")


def is_diagram(comment: str) -> bool:
    """Whether this is the picture that XBoard draws of a FEN tag."""
    return _DIAGRAM.fullmatch(comment) is not None


def is_from_xboard(record: Record) -> bool:
    return "VariantMen" in record.tags or any(kind == "comment" and is_diagram(text) for kind, text, _ in record.tokens)


def is_from_cutechess(record: Record) -> bool:
    return any(name.lower() in ("gameduration", "gamestarttime") for name in record.tags)


def is_from_pychess(record: Record) -> bool:
    return "pychess.org" in record.tags.get("Site", "").lower()


def is_pass(word: str) -> bool:
    return word.lower().rstrip("+#") in _PASSES


def stands_for_embassy(tags: Mapping[str, str]) -> bool:
    """pychess.org exports Embassy Chess, whose king castles to other squares, as Capablanca's with Embassy's array."""
    fields = tags.get("FEN", "").split()
    if tags.get("Variant", "").strip().lower() != "capablanca" or len(fields) < 3:
        return False
    return fields[0] == catalog.find("embassy").start_fen.split()[0] and not set(fields[2]).isdisjoint("KQkq")


def has_lost_its_case(record: Record) -> bool:
    """Whether the steps are all in capitals or all in small letters, so that a B may be a file or a piece."""
    words = [token.text.lstrip(", \n") for token in record.tokens if token.kind == "step"]
    words = [word for word in words if not is_pass(word)]
    return "".join(words).isupper() or ("".join(words).islower() and any(map(_SIGN_OF_FOLDING.fullmatch, words)))


def variant_of(record: Record) -> Variant:
    """Raises UnknownVariantError."""
    name = record.tags.get("Variant", "").strip().lower()
    if stands_for_embassy(record.tags) and not (is_from_cutechess(record) or is_from_xboard(record)):
        return catalog.find("embassy")
    if name == "fairy":  # XBoard's word for any game that it referees without knowing its name
        array = record.tags.get("FEN", "").split()[:1]
        for variant in [*map(catalog.find, catalog.built_in_names()), *catalog.own_games()]:
            if variant.start_fen.split()[:1] == array:
                return variant
    return catalog.find(_NAMES.get(name, name.removeprefix("10x10+0_")))


def spare_letters(variant: Variant) -> Iterator[str]:
    return (letter for letter in _SPARE_LETTERS if letter not in {kind.bare_letter for kind in variant.kinds})


def xboard_letters(variant: Variant, spare: Iterator[str]) -> dict[str, str]:
    """XBoard's letter for each of ours. It cannot read a promotion to X, and men that differ by a `~` move alike."""
    return {
        kind.letter: next(spare, kind.bare_letter)
        if kind.letter == "X" or kind.letter.startswith("+")
        else kind.bare_letter
        for kind in variant.kinds
    }


def _own_letters(variant: Variant, text: str) -> str:
    for ours, theirs in xboard_letters(variant, spare_letters(variant)).items():
        if theirs not in ours:
            text = text.replace(theirs, ours).replace(theirs.lower(), ours.lower())
    return text


def start_of(variant: Variant, fen: str | None, xboard: bool) -> Board:
    """The board for a FEN tag. Raises InvalidFenError."""
    start = Board(variant.name)
    if fen is None:
        return start
    if not xboard or len(fields := fen.split()) < 5:
        return Board(variant.name, fen)
    if len(fields) == 5:  # It leaves out the castling field of a game that has no castling.
        fields.insert(2, "-")
    placement, _, hand = _own_letters(variant, fields[0]).partition("[")
    fields[0] = f"{placement}[{hand}" if hand and game_of(start).tables.family.has_hand else placement
    usual = epd.fen_fields(variant.start_fen)
    if "~" in usual[0] or len(usual) > 6:
        if [placement, fields[1], fields[5]] != [usual[0].replace("~", ""), usual[1], usual[5]]:
            raise InvalidFenError(f"XBoard's FEN does not hold all the state of {variant.name}")
        return start
    if fields[3] != "-" and variant.ranks == 10:  # Only the file of its en passant square can be trusted.
        file = fields[3][0]
        pairs = [f"{file}{rank}{file}{rank + 1}" for rank in range(1, 10)]
        for passed in [*pairs, *(f"{file}{rank}" for rank in range(1, 11))]:
            board = Board(variant.name, " ".join([*fields[:3], passed, *fields[4:]]))
            if game_of(board).pos.now.runner:
                break
        return board
    return Board(variant.name, " ".join(fields))


def shift_ranks(word: str, by: int) -> str:
    return word if word.startswith("0-0") else re.sub("[0-9]{1,3}", lambda rank: str(int(rank[0]) + by), word)


@dataclass(frozen=True)
class Dialect:
    first_rank: int
    xboard: bool
    caseless: bool

    def read(self, game: Game, word: str) -> int:
        """The step that a word names. Raises what `san.read` raises."""
        text = self._plain(game, word)
        found = None if self.caseless else self._matches(game, text)
        if found is None:
            small = text.lower()
            readings = [self._matches(game, each) for each in (small, small.capitalize())]
            if readings != [None, None]:
                found = sorted({step for reading in readings for step in reading or ()})
        if self.xboard and found and len(found) > 1:  # It tells a promoted man from a plain one by the letter alone.
            letters = xboard_letters(game.variant, spare_letters(game.variant))
            movers = {step: game.variant.kind(game.pos.board[origin_of(step)]).letter for step in found}
            found = [step for step in found if letters[movers[step]] == word[0]] or found
            legs = _LEGS.fullmatch(text)
            found = xboard_rules.likeliest(game, found, parse_square(re.split("[-x]", legs[2])[0]) if legs else None)
        return san.sole_match(game, word, found)

    def only_clears(self, game: Game, word: str) -> bool:
        """Whether the last man moved takes, without moving, what its step has already removed.

        XBoard can show only two victims at once, so it gets the others that way, after a pass.
        """
        legs = _LEGS.fullmatch(self._plain(game, word))
        if not (legs and game.history and parse_square(legs[3]) == target_of(game.history[-1].step)):
            return False
        step = game.pop()
        removed = _removes(game, step, legs[2])
        game.push(step)
        return removed

    def only_makes_room(self, game: Game, word: str) -> bool:
        """Whether a man takes, without moving, an enemy on the square that a drop is about to fill."""
        legs = _LEGS.fullmatch(self._plain(game, word)) if self.xboard else None
        if not legs or not game.pos.board[parse_square(legs[3])]:
            return False
        return parse_square(legs[2][:-1]) in [target_of(step) for step in game.legal_steps() if step & MANNER == DROP]

    def _plain(self, game: Game, word: str) -> str:
        text = word.removesuffix("e.p.").strip("+#").removesuffix("=").replace("\u2013", "-")
        if self.xboard and (refuge := re.fullmatch(rf"([A-Z]).*={next(spare_letters(game.variant), '=')}", text)):
            leaving = [
                game.variant.kind(piece_of(step)).letter for step in game.legal_steps() if step & MANNER == LEAVE
            ]
            if refuge[1] in leaving:  # it leaves by promoting to a piece that does not exist
                return f"{refuge[1]}@-"
        text = shift_ranks(_own_letters(game.variant, text).replace("+", ""), 1 - self.first_rank)
        return xboard_rules.without_false_castling(game, text)

    def _matches(self, game: Game, text: str) -> list[int] | None:
        found = san.matches(game, text)
        if not self.xboard and (found is not None or not _LEGS.fullmatch(text)):
            return found
        if text.upper() in ("O-O", "O-O-O") and (castlings := _mirrored_castlings(game, text.upper())) is not None:
            return castlings
        if found:
            return found
        # A suffix may only tell XBoard what the rules imply: a change of kind, or the victim of a swap. Or it
        # leaves out that of a piece's own promoted form.
        if legs := _LEGS.fullmatch(text) if found is None else None:
            head, victims, landing, suffix = legs.groups()
            steps = san.matches(game, head + landing + suffix) or san.matches(game, head + landing)
            # Or the man takes without moving.
            steps = steps or [step for step in game.legal_steps() if origin_of(step) == parse_square(landing)]
            return [step for step in steps if _removes(game, step, victims)]
        return san.matches(game, re.sub(r"[=/].$", "", text)) or san.matches(game, f"{text}={text[:1]}")


def _removes(game: Game, step: int, victims: str) -> bool:
    after = game.branch()
    after.push(step)
    squares = map(parse_square, re.findall(SQUARE_PATTERN, victims))
    return all(game.pos.board[square] and not after.pos.board[square] for square in squares)


def _mirrored_castlings(game: Game, text: str) -> list[int] | None:
    """To XBoard, a king that starts left of the centre of its back rank castles short toward the a-file.

    From the very centre, it gives both ways the same name.
    """
    variant = game.variant
    homes = {way.king_from for way in variant.castlings}
    if not homes or any(2 * file_of(home) >= variant.files or 0 < rank_of(home) < variant.ranks - 1 for home in homes):
        return None
    castlings = [step for step in game.legal_steps() if step & MANNER == CASTLE]
    named = [step for step in castlings if (target_of(step) < origin_of(step)) == (text == "O-O")]
    return named or [step for step in castlings if 2 * file_of(origin_of(step)) + 1 == variant.files]
