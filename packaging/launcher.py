"""What `tenfold` or `tenfold.exe` runs in a ready-to-run folder."""

import contextlib
import os
import sys
import threading
from collections.abc import Iterator
from typing import BinaryIO


def _keep_archive_open() -> None:
    """PyInstaller opens the program anew for each of some 300 imports, which under Wine takes a second in all."""
    program, lock = open(sys.executable, "rb"), threading.RLock()  # noqa: PTH123

    @contextlib.contextmanager
    def reopen(path: str, mode: str) -> Iterator[BinaryIO]:
        with lock:
            yield program

    vars(sys.modules["pyimod01_archive"])["open"] = reopen


def _restore_environment() -> None:
    """Keep the folder's libraries from the programs that we start, such as a match's engines and the browser."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so another Tenfold sets itself up afresh


if __name__ == "__main__":
    _keep_archive_open()
    _restore_environment()
    # This program is `sys.executable`, so it is also started as the compiler, and as a pool's worker.
    if sys.argv[1:3] == ["-P", "-m"]:
        import runpy

        del sys.argv[:3]
        runpy.run_module(sys.argv[0], run_name="__main__")
        sys.exit()
    if len(sys.argv) > 1:
        import multiprocessing

        multiprocessing.freeze_support()
    from tenfold.cli import main

    sys.exit(main())
