"""A line of EPD: the fields of a FEN, with or without its counters, and then operations."""

import re

OPEN_STRING = r'"(?:[^"\\]++|\\.)*+'
"""The pattern of a string operand, up to its closing quote."""
_WORD = re.compile(rf'{OPEN_STRING}"?|;|[^\s;]+')
_STANDARD = re.compile(
    "ac[dns]|am|bm|[cv][0-9]|ce|dm|draw_(accept|claim|offer|reject)|eco|fmvn|hmvc|id|nic|noop|pm|pv|rc|resign|sm|sv"
    "|tc(gs|ri|si)|variant"
)
_OPCODE = re.compile(r"[A-Za-z]\w+")
_SQUARE = re.compile("[a-jA-J][0-9]+")
CHECKS = re.compile(r"\+?[0-9]\+[0-9]")
"""Those that are left to give, which come before the counters; or after a +, those given, which come last."""
_FIELDS = 4  # before the counters
_STATE = 6  # the index of a FEN's seventh field


def _begins_operation(words: list[str], index: int) -> bool:
    """An opcode of a program's own is known only by the semicolon that ends its operation."""
    word, operand = [*words[index : index + 2], ""][:2]
    if index == _STATE and _SQUARE.fullmatch(word) and not re.match('["0-9]', operand):
        return False  # a square in the seventh field, and not the comment c1
    return index >= _FIELDS and bool(_STANDARD.fullmatch(word) or (_OPCODE.fullmatch(word) and ";" in words))


def split(line: str) -> tuple[list[str], dict[str, str]]:
    """The fields as they are written, and the operands of each opcode, in small letters. Nothing is checked."""
    words = _WORD.findall(line.lstrip("\ufeff"))
    end = next((at for at, word in enumerate(words[: _STATE + 2]) if word == ";" or _begins_operation(words, at)), None)
    operations: list[list[str]] = [[]]
    for word in [] if end is None else words[end:]:
        if word == ";":
            operations.append([])
        else:
            operations[-1].append(word.strip('"'))
    return words[:end], {each[0].lower(): " ".join(each[1:]) for each in operations if each}


def fen_fields(line: str) -> list[str]:
    """The fields of the line's FEN, with any CHECKS seventh. Of the operations, only `hmvc` and `fmvn` bear on it."""
    fields, operations = split(line)
    checks = [field for field in fields[_FIELDS:] if CHECKS.fullmatch(field)]
    fields[_FIELDS:] = [field for field in fields[_FIELDS:] if field not in checks]
    if len(fields) == _FIELDS + 1 and fields[3].isdecimal():  # It has only one of castling and en passant.
        fields.insert(2 if _SQUARE.fullmatch(fields[2]) else 3, "-")
    if len(fields) >= 2 and operations.keys() & {"hmvc", "fmvn"}:
        fields += ["-", "-", "0", "1"][len(fields) - 2 :]
        for index, opcode in enumerate(("hmvc", "fmvn"), _FIELDS):
            fields[index] = operations.get(opcode, fields[index]).removeprefix("+") or "?"
    return [*fields, *["0", "1"][len(fields) - _FIELDS :], *checks] if checks else fields
