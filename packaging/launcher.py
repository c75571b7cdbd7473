"""What `tenfold` or `tenfold.exe` runs in a ready-to-run folder."""

import os
import runpy
import sys

from tenfold.cli import main


def _restore_environment() -> None:
    """Keep the folder's libraries from the programs that we start, such as a match's engines and the browser."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so another Tenfold sets itself up afresh


if __name__ == "__main__":
    _restore_environment()
    # This program is `sys.executable`, so it is also started as the compiler, and as a pool's worker.
    if sys.argv[1:3] == ["-P", "-m"]:
        del sys.argv[:3]
        runpy.run_module(sys.argv[0], run_name="__main__")
        sys.exit()
    if len(sys.argv) > 1:
        import multiprocessing

        multiprocessing.freeze_support()
    sys.exit(main())
