"""Build a ready-to-run folder, and its archive beside it: Tenfold with its own Python and its machine code.

Linux can build both, the Windows one under Wine. Windows can build its own.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path
from typing import Any

from wine import WindowsPython, copy_project

HERE = Path(__file__).resolve().parent
SYSTEMS = {"linux": ("linux", "gztar"), "windows": ("win32", "zip")}  # `sys.platform`, and the archive's format


class NativePython:
    """A virtual environment of this machine's Python, used as a WindowsPython is."""

    path = staticmethod(str)

    def __init__(self, folder: Path) -> None:
        self._python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
        if not self._python.exists():
            venv.create(folder, with_pip=True)

    def run(self, *args: str | Path, **kwargs: Any) -> None:
        subprocess.run([self._python, *args], check=True, env=os.environ | kwargs.pop("env", {}), **kwargs)

    def install(self, project: str, *requirements: str) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            self.run("-m", "pip", "install", "--quiet", copy_project(Path(project), Path(scratch)), *requirements)


def build(system: str, folder: Path, work: Path) -> Path:
    """Fill `folder`, and return the path of its archive. Raises CalledProcessError."""
    target, archive_format = SYSTEMS[system]
    python = NativePython(work / "python") if sys.platform == target else WindowsPython(work / "wine")
    project = tomllib.loads((HERE.parent / "pyproject.toml").read_text(encoding="utf-8"))
    print("Installing", flush=True)
    python.install(str(HERE.parent), *project["dependency-groups"]["packaging"])
    print("Freezing", flush=True)
    places: list[str | Path] = ["--distpath", work / "dist", "--workpath", work / "freezer"]
    python.run("-m", "PyInstaller", "--noconfirm", "--log-level", "ERROR", *places, HERE / "tenfold.spec", cwd=work)
    frozen = work / "dist" / "tenfold"
    python.run("-B", HERE / "furnish.py", frozen, env={"TENFOLD_CACHE": python.path(work / "kernels")}, cwd=work)
    shutil.copytree(frozen, folder, symlinks=True, dirs_exist_ok=True)
    return Path(shutil.make_archive(str(folder), archive_format, folder.parent, folder.name))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument("folder", type=Path, help="the folder to make, which must be new or empty")
    parser.add_argument("--work", type=Path, help="keep Python and the machine code here, to speed the next build")
    args = parser.parse_args()
    folder = args.folder.resolve()
    if sys.platform not in ("linux", SYSTEMS[args.system][0]) or platform.machine().lower() not in ("x86_64", "amd64"):
        parser.error(f"the {args.system} folder cannot be built on {platform.system()} {platform.machine()}")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        parser.error(f"{folder} exists, and is not an empty folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            work = (args.work or Path(scratch)).resolve() / args.system
            work.mkdir(parents=True, exist_ok=True)
            archive = build(args.system, folder, work)
    except (OSError, subprocess.CalledProcessError) as error:
        parser.exit(1, f"{parser.prog}: error: {error}\n")
    print(f"Made {folder}, and {archive.name} of {archive.stat().st_size / 1e6:.0f} MB beside it")
    return 0


if __name__ == "__main__":
    sys.exit(main())
