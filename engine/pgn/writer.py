"""Writing a game in PGN's export format."""

import re
from collections.abc import Iterator

from tenfold.board import Board
from tenfold.pgn.dialect import shift_ranks, stands_for_embassy
from tenfold.pgn.tree import RANK_TAG, RESULTS, ROSTER, Game, GameNode, PgnError
from tenfold.support.errors import quoted, require_range

WIDTH = 79

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff]")
_TAG_NAME = re.compile(r"\w[\w+#=:-]*")


def write_game(game: Game, *, xboard: bool = False) -> str:
    """The PGN of a game, ending in a blank line. `xboard` counts ten ranks from 0, as that program needs.

    Raises PgnError for a tag's name or a result that PGN cannot hold, and what `GameNode.board` raises.
    """
    board = game.board()
    start = Game()
    start.setup(board)
    tags = {name: game.headers.get(name, unknown) for name, unknown in ROSTER.items()} | {
        name: value for name, value in start.headers.items() if name not in ROSTER
    }
    if stands_for_embassy(tags):  # Naming the rooks by their files keeps it Capablanca's.
        men, side, rights, rest = tags["FEN"].split(" ", 3)
        tags["FEN"] = " ".join([men, side, rights.translate(str.maketrans("KQkq", "JAja")), rest])
    from_zero = xboard and board.ranks == 10
    if board.ranks == 10:
        tags[RANK_TAG] = "0" if from_zero else "1"
    ours = {name.lower() for name in [*ROSTER, "Variant", "VariantMen", "SetUp", "FEN", RANK_TAG]}
    tags |= {name: value for name, value in game.headers.items() if name.lower() not in ours}
    if tags["Result"] not in RESULTS:
        raise PgnError(f"a result is one of {', '.join(RESULTS)}, not {quoted(tags['Result'])}")
    words = [*_Movetext(board, from_zero).words(game), tags["Result"]]
    return "".join(_tag(name, value) for name, value in tags.items()) + f"\n{_wrap(words)}\n\n"


def _tag(name: str, value: str) -> str:
    if not _TAG_NAME.fullmatch(name):
        raise PgnError(f"{quoted(name)} cannot be the name of a tag")
    escaped = _CONTROLS.sub(" ", value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]\n'


def _comment(text: str) -> list[str]:
    """Braces cannot hold a closing brace, so such a comment runs from a semicolon to the end of its line."""
    text = " ".join(_CONTROLS.sub(" ", text).split())
    if "}" in text:
        return [f"; {text}\n"]
    # Other readers take a line that begins with [ for a tag, and pass over one that begins with %.
    return re.split(r" (?![\[%])", f"{{{text}}}") if text else []


def _wrap(words: list[str]) -> str:
    lines = [""]
    for word in words:
        if lines[-1] and len(lines[-1]) + 1 + len(word) > WIDTH:
            lines.append("")
        lines[-1] += f" {word.rstrip()}" if lines[-1] else word.rstrip()
        if word.endswith("\n"):
            lines.append("")
    return "\n".join(lines)


class _Movetext:
    """Each line of play is a generator that yields its variations, so that their depth costs no stack."""

    def __init__(self, board: Board, from_zero: bool) -> None:
        self._board = board
        self._from_zero = from_zero
        self._words: list[str] = []
        self._after_step = False  # nothing has been written since the last step

    def words(self, game: Game) -> list[str]:
        self._annotate(game)
        lines = [self._line(game.variations[0], is_variation=False)] if game.variations else []
        while lines:
            if variation := next(lines[-1], None):
                lines.append(self._line(variation, is_variation=True))
            else:
                lines.pop()
        return self._words

    def _add(self, words: list[str]) -> None:
        self._words += words
        self._after_step &= not words

    def _annotate(self, node: GameNode) -> None:
        for nag in sorted(node.nags):
            require_range("a NAG", nag, 0, 999)
            self._add([f"${nag}"])
        self._add(_comment(node.comment))

    def _step(self, node: GameNode, goes_on: bool) -> None:
        board = self._board
        assert node.move
        self._add(_comment(node.starting_comment))
        text = shift_ranks(board.san(node.move), -self._from_zero)
        if goes_on and self._after_step:
            self._words[-1] += f",{text}"
        elif goes_on:
            self._words.append(f",{text}")
        elif board.turn or not self._after_step:
            self._words.append(f"{board.fullmove_number}{'.' if board.turn else '...'} {text}")
        else:
            self._words.append(text)
        self._after_step = True
        board.push(node.move)
        self._annotate(node)

    def _line(self, first: GameNode, is_variation: bool) -> Iterator[GameNode]:
        board = self._board
        self._add(["("] if is_variation else [])
        nodes = [first, *first.mainline()]
        turn: list[GameNode] = []  # the steps of this turn so far
        for node in nodes:
            assert node.parent
            goes_on = board.is_mid_turn() and node.parent.parent is not None
            self._step(node, goes_on)
            turn.append(node)
            if goes_on and (node is not first or not is_variation):
                yield from self._alternatives([node])
            if not board.is_mid_turn() or node is nodes[-1]:
                if turn[0] is not first or not is_variation:
                    yield from self._alternatives(turn)
                turn = []
        for _ in nodes:
            board.pop()
        self._add([")"] if is_variation else [])

    def _alternatives(self, played: list[GameNode]) -> Iterator[GameNode]:
        """The variations in place of the first of the steps just played."""
        assert played[0].parent
        if others := played[0].parent.variations[1:]:
            moves = [self._board.pop() for _ in played]
            yield from others
            for move in reversed(moves):
                self._board.push(move)
