"""The text of a variant file, as sections of keys that know their lines. No key means anything yet."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tenfold.support.errors import quoted

MAX_VALUE = 1000  # characters

_HEADER = re.compile(r"\[([^\]:]*)(?::([^\]]*))?\]\s*(?:[#;].*)?")
_NAME = re.compile(r"[a-z0-9][a-z0-9_.+-]{0,39}")
_REMARK = re.compile(r"\s[#;].*")


class Entry(NamedTuple):
    key: str
    value: str
    line: int


@dataclass
class Section:
    """`fault` is the first thing in it that is not a key and a value, with its line."""

    name: str
    parent: str
    line: int
    entries: list[Entry] = field(default_factory=list)
    fault: str = ""

    def text(self) -> str:
        header = f"[{self.name}:{self.parent}]" if self.parent else f"[{self.name}]"
        return "".join(f"{line}\n" for line in [header, *(f"{key} = {value}" for key, value, _ in self.entries)])


def _header(line: str, number: int) -> Section:
    if not (parts := _HEADER.fullmatch(line)):
        fault = f"line {number}: a game begins with [name] or [name:parent], not {quoted(line)}"
        return Section(quoted(line), "", number, fault=fault)
    name, parent = (part.strip().lower() for part in parts.groups(""))
    if not _NAME.fullmatch(name):
        fault = f"line {number}: a game's name is up to 40 letters, digits and signs of -_.+, not {quoted(name)}"
        return Section(quoted(name), "", number, fault=fault)
    return Section(name, parent, number)


def count(text: str) -> int:
    """How many sections `parse` would find, at far less cost."""
    return sum(line.lstrip().startswith("[") for line in text.split("\n"))


def parse(text: str) -> tuple[list[Section], list[Entry]]:
    """The sections, and the keys that stand before the first. Other words there, such as a title, are passed over."""
    sections = [Section("", "", 0)]
    for number, raw in enumerate(text.split("\n"), 1):
        section, line = sections[-1], raw.strip()
        if line.startswith("["):
            sections.append(_header(line, number))
        elif line and line[0] not in "#;":
            key, equals, value = map(str.strip, line.partition("="))
            if not (key and equals):
                section.fault = section.fault or f"line {number}: expected KEY = VALUE, not {quoted(line)}"
            elif len(value) > MAX_VALUE:
                section.fault = section.fault or f"line {number}: {quoted(key)} has over {MAX_VALUE} characters"
            else:
                section.entries.append(
                    Entry(key, value if key.lower() == "summary" else _REMARK.sub("", value).rstrip(), number)
                )
    return sections[1:], sections[0].entries
