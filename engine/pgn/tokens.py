"""From the bytes of a PGN to the tags and tokens of each game. No rule of any game is known here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tenfold.pgn.tree import RANK_TAG, ROSTER
from tenfold.support.disk import plain

MAX_TOKENS = 200_000

# A line that holds just a tag ends a comment, so that a lost brace spoils only one game.
_IN_COMMENT = r'(?:[^}\n]++|\n(?!\[\w+[ ]"[^\n}]*"\][ ]*\n))*+'
_TOKEN = re.compile(
    r"""
      (?P<skip> ^%.* | e\.p\. | [.\u2026]+ )
    | (?P<tag> \[\s*+ (?P<name>\w[\w+#=:-]*+) \s*+
        " (?P<value> (?:[^"\\\n]++|\\.|"(?![^\S\n]*\]))*+ \\? ) "[^\S\n]*\] )
    | (?P<broken> \[.* )
    | \{ (?: (?P<comment> IN_COMMENT ) \} | (?P<unclosed> IN_COMMENT ) )
    | ; (?P<remark> .* )
    | (?P<open> \( ) | (?P<close> \) )
    | (?P<nag> \$[0-9]{1,3}(?![0-9]) | [!?]{1,2} | (?:\+/?-|-/?\+|\+/?=|=/?\+|=)(?![^\s)]) )
    | (?P<result> 1[-\u2013]0 | 0[-\u2013]1 | (?:1/2|\u00bd)[-\u2013](?:1/2|\u00bd) | \* )
    | (?P<number> (?!0000(?!\S)) [0-9]++ (?:[.\u2026]+|(?!\S)) )
    | (?P<step> (?:,\s*+)? [^\s{(),;\[!?] [^\s{}(),;\[$!?*]*+ )
    """.replace("IN_COMMENT", _IN_COMMENT),
    re.VERBOSE | re.MULTILINE,
)
_KNOWN_TAGS = {name.lower(): name for name in [*ROSTER, "Variant", "VariantMen", "SetUp", "FEN", RANK_TAG]}


class Token(NamedTuple):
    kind: str  # the name of its group in _TOKEN
    text: str
    line: int


@dataclass
class Record:
    """One game's text. Tokens past MAX_TOKENS are not kept."""

    line: int = 0
    tags: dict[str, str] = field(default_factory=dict)
    tokens: list[Token] = field(default_factory=list)
    result: str = ""
    too_long: bool = False
    has_moves: bool = False  # a move number or a step has been met
    numbered: bool = False


def records(text: str) -> Iterator[Record]:
    """The games of a text. Words between games, such as a title, are passed over."""
    text = plain(text)
    record, any_game = Record(), False
    line, seen, depth = 1, 0, 0
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or "skip"
        line += text.count("\n", seen, match.start())
        seen = match.start()
        name = _KNOWN_TAGS.get(match["name"].lower(), match["name"]) if kind == "tag" else ""
        if (kind == "tag" and (record.has_moves or name in record.tags)) or (kind == "broken" and record.numbered):
            if record.tags or record.numbered:
                any_game = True
                yield record
            record, depth = Record(), 0
        record.line = record.line or line
        if len(record.tokens) + len(record.tags) >= MAX_TOKENS:
            record.too_long = True
        elif kind == "tag":
            record.tags[name] = re.sub(r'\\(["\\])', r"\1", match["value"])
        elif kind not in ("skip", "number", "result"):
            record.tokens.append(Token("comment" if kind == "remark" else kind, match[kind], line))
        record.has_moves |= kind in ("number", "step", "unclosed")
        record.numbered |= kind == "number"
        depth = max(0, depth + (kind == "open") - (kind == "close"))
        if kind == "result" and not depth:
            record.result = match[kind].replace("\u00bd", "1/2").replace("\u2013", "-")
            if record.tags or record.has_moves:
                any_game = True
                yield record
            record = Record()
    if record.tags or record.numbered or (record.has_moves and not any_game):
        yield record
