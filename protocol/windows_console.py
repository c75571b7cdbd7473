"""Getting rid of the console window that Windows opens over a GUI's board.

WinBoard starts an engine with no console. pip's `tenfold.exe` then starts `python.exe`, which is given a new one.
"""

import os
import sys

_SW_HIDE = 0


def hide_if_unused() -> None:
    """Hide the console if it was made for this process alone, and our input comes from elsewhere."""
    if sys.platform == "win32" and not os.isatty(0):
        import ctypes
        from ctypes import wintypes

        kernel32 = ctypes.WinDLL("kernel32")
        kernel32.GetConsoleWindow.restype = wintypes.HWND
        # A virtual environment's `python.exe` only starts the real one, and waits for it on the same console.
        ours = 1 if sys.prefix == sys.base_prefix else 2
        if kernel32.GetConsoleProcessList((wintypes.DWORD * ours)(), ours) == ours:
            ctypes.WinDLL("user32").ShowWindow(wintypes.HWND(kernel32.GetConsoleWindow()), _SW_HIDE)
