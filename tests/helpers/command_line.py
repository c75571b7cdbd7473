"""Running the installed `tenfold` command."""

import os
import shutil
import subprocess
import sysconfig

TENFOLD = shutil.which("tenfold", path=sysconfig.get_path("scripts")) or "tenfold"
TIMEOUT = 300  # Enough for a cold compile on a busy machine.


def tenfold(*args, status=0, env=None, cwd=None):
    """Run the command to its end, and check its exit status."""
    done = subprocess.run(
        [TENFOLD, *map(str, args)],
        capture_output=True,
        text=True,
        env={**os.environ, **(env or {})},
        cwd=cwd,
        timeout=TIMEOUT,
    )
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def refusal(*args, **options):
    """The one line with which the command refuses bad input."""
    done = tenfold(*args, status=2, **options)
    assert done.stdout == ""
    [line] = done.stderr.splitlines()
    return line
