"""The file of the Windows folder that adds Tenfold and its games to WinBoard's engine list.

The list needs the folder's full path, which is known only where it is unpacked, so this is a batch file. WinBoard
itself makes the entries, by `-installEngine`: it knows where its settings are, and skips a line that it has already.
"""

from pathlib import Path

from tenfold import variants
from tenfold.movegen.variants import catalog
from tenfold.protocol.cecp.xboard.setup import listed_options

NAME = "Add to WinBoard.bat"
ENTRIES_AT_ONCE = 16  # With the longest path, they still fit the 8,191 characters of a command line.

_HEAD = r"""@echo off
rem Adds Tenfold and its games to WinBoard's engine list. Double-click this file, or drop winboard.exe on it.
setlocal
set "HERE=%~dp0"
if not "%HERE:}=%"=="%HERE%" goto brace
set "WINBOARD=%~1"
if defined WINBOARD goto found
for /d %%D in (%SystemDrive%\WinBoard*) do if exist "%%~D\WinBoard\winboard.exe" set "WINBOARD=%%~D\WinBoard"
if exist "%HERE%..\WinBoard\winboard.exe" set "WINBOARD=%HERE%..\WinBoard"
if exist "%HERE%..\winboard.exe" set "WINBOARD=%HERE%.."
if not defined WINBOARD set /p "WINBOARD=Drag winboard.exe into this window, and press Enter: "
if not defined WINBOARD goto missing
set "WINBOARD=%WINBOARD:"=%"
:found
if exist "%WINBOARD%\winboard.exe" set "WINBOARD=%WINBOARD%\winboard.exe"
if /i not "%WINBOARD:~-4%"==".exe" goto missing
if not exist "%WINBOARD%" goto missing
echo Adding Tenfold to "%WINBOARD%".
echo This also sets its Board size to Middling, at which it can draw every piece.
echo Close WinBoard first if it is open, or it will save its old list over the new one.
pause
"""
# Without `-saveDate 0`, WinBoard takes the entries for older than its settings, and passes over them.
# Without `-size`, one that has never saved a size crashes at `-autoClose`, with its settings half written.
_INSTALL = '"%WINBOARD%" -ncp -autoClose -saveDate 0 -size middling'
_TAIL = r"""echo Done. In WinBoard, choose a game of Tenfold's under Engine, Load First Engine.
pause
exit /b 0
:brace
echo WinBoard cannot list a folder that has a } in its path. Move this folder, and try again.
pause
exit /b 1
:missing
echo There is no winboard.exe at "%WINBOARD%". Drop winboard.exe on this file.
pause
exit /b 1
"""


def write(folder: Path) -> None:
    """Write the batch file into `folder`, which has `tenfold.exe` at its top."""
    # The first entry names no game, so as the second engine it plays whatever the first does.
    options = ["", *(f" {listed_options(catalog.find(name))}" for name in variants())]
    entries = [f'-installEngine {{tenfold.exe{each} -fd "%HERE%."}}' for each in options]
    batches = (entries[at : at + ENTRIES_AT_ONCE] for at in range(0, len(entries), ENTRIES_AT_ONCE))
    commands = "".join(f"{_INSTALL} {' '.join(batch)}\n" for batch in batches)
    (folder / NAME).write_text(_HEAD + commands + _TAIL, encoding="ascii", newline="\r\n")
