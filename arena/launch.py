"""From the text of `cmd=` to the program that is started."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

WINDOWS = sys.platform == "win32"

# An apostrophe after a letter, as in O'Brien, opens no quotation.
_QUOTATION = r"""(?:"([^"]*)"|(?<!\w)'([^']*)')"""
_WINDOWS_WORD = rf"(?:{_QUOTATION}|\S)+"


def split(text: str, directory: str | None) -> list[str]:
    """The program and its arguments. The path of a program needs no quotes when it stands alone. Raises ValueError."""
    if _program_in(directory, text):
        return [text]
    if not WINDOWS:
        return shlex.split(text)
    if '"' in re.sub(_QUOTATION, "", text):
        raise ValueError("No closing quotation")
    return [re.sub(_QUOTATION, r"\1\2", word[0]) for word in re.finditer(_WINDOWS_WORD, text)]


def is_respelt(old: list[str], new: list[str]) -> bool:
    """Whether a results file has this command in words that earlier releases made of it on Windows.

    They cut a path at its spaces, and doubled the backslashes between single quotes.
    """
    singled = [[word.replace("\\\\", "\\") for word in command] for command in (old, new)]
    return old != new and (singled[0] == singled[1] or [" ".join(old)] == new)


def resolve(command: list[str], directory: str | None) -> list[str]:
    """What to run for a command that is to start in `directory`."""
    program, *arguments = command
    if program == "tenfold":
        module = [] if getattr(sys, "frozen", False) else ["-P", "-m", "tenfold"]
        return [sys.executable, *module, *arguments]
    # Windows would look in our own folder, and not in the engine's.
    return [_program_in(directory, program) or program, *arguments]


def _program_in(directory: str | None, name: str) -> str | None:
    """The whole path of the program that a shell in `directory` would run, short of searching the PATH."""
    if not WINDOWS and os.sep not in name:
        return None
    path = str(Path(directory or "", name).absolute())
    return next(filter(shutil.which, [f"{path}.exe"] * WINDOWS + [path]), None)
