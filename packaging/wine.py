"""A Windows Python on Linux, for building and testing. It needs `wine` and `micromamba` on the PATH.

Python comes from conda-forge. This machine's pip fetches the wheels, so nothing under Wine uses the network.
"""

import os
import shutil
import struct
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

VERSION = "3.15"

# `pip download` reads markers for the machine that it runs on, so it misses what only Windows needs.
WINDOWS_ONLY = ("colorama", "pefile", "pywin32-ctypes", "tzdata")


class WindowsPython:
    """A Python and its Wine prefix, both in `folder`. They are made on first use. Raises CalledProcessError."""

    def __init__(self, folder: Path) -> None:
        for program in ("wine", "micromamba"):
            if not shutil.which(program):
                raise SystemExit(f"A Windows Python needs {program}, which is not on the PATH.")
        self.folder = folder.resolve()
        self.home = self.folder / "python"
        self._wheels = self.folder / "wheels"
        self.environment = {
            "WINEPREFIX": str(self.folder / "prefix"),
            "WINEDEBUG": "-all",
            # No offer to install Mono or Gecko, no debugger's dialog, and the real C runtime, which numpy needs.
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=d;winemenubuilder.exe=d;ucrtbase=n,b",
            "WINEPATH": ";".join(self.path(self.home / part) for part in ("", "Library/bin", "Scripts")),
        }
        """What any program needs in its environment to run in this prefix."""
        if not (made := self.folder / "made").exists():
            self._make()
            made.touch()

    @staticmethod
    def path(path: Path) -> str:
        """A path of this machine, as Windows programs know it."""
        return "Z:" + str(path.absolute()).replace("/", "\\")

    def run(self, *args: str | Path, **kwargs: Any) -> subprocess.CompletedProcess[Any]:
        """Run Python, with the keywords of `subprocess.run`. `check` is on, and `env` adds to the environment."""
        return self.wine(self.home / "python.exe", *args, **kwargs)

    def wine(self, *args: str | Path, **kwargs: Any) -> subprocess.CompletedProcess[Any]:
        """Run any Windows program, as `run` does. Arguments that are a Path are translated."""
        words = [self.path(word) if isinstance(word, Path) else word for word in args]
        environment = os.environ | self.environment | kwargs.pop("env", {})
        self._quietly("cmd", "/c", "exit")  # Wine's services start now, or they would hold the pipes open.
        # Python under Wine does not start if its output is a file, so that goes through a pipe.
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as relay:
            streams = {} if kwargs.get("capture_output") else {"stdout": relay.stdin, "stderr": relay.stdin}
            options: dict[str, Any] = {"check": True, "env": environment, **streams, **kwargs}
            return subprocess.run(["wine", *words], **options)

    def install(self, *requirements: str) -> None:
        """Install what pip would. A project's folder, as `./here` or `/there[extra]`, is built and installed afresh."""
        wanted = [self._built(each) if each.startswith((".", "/")) else each for each in requirements]
        platform = ["--platform", "win_amd64", "--python-version", VERSION, "--only-binary", ":all:"]
        _pip("download", "--dest", self._wheels, "--find-links", self._wheels, *platform, *wanted, *WINDOWS_ONLY)
        install = ["-m", "pip", "install", "--quiet", "--no-index", "--no-compile", "--no-cache-dir", "--find-links"]
        wanted = [self.path(Path(each)) if each.startswith("/") else each for each in wanted]
        if projects := [each for each in wanted if each.startswith("Z:")]:
            self.run(*install, self._wheels, "--force-reinstall", "--no-deps", *projects)
        self.run(*install, self._wheels, *wanted)

    def _quietly(self, *command: str) -> None:
        null, environment = subprocess.DEVNULL, os.environ | self.environment
        subprocess.run(["wine", *command], stdin=null, stdout=null, stderr=null, env=environment, check=True)

    def _built(self, requirement: str) -> str:
        """The same requirement, with a wheel in the place of the folder."""
        project, bracket, extras = requirement.partition("[")
        with tempfile.TemporaryDirectory() as scratch:
            _pip("wheel", "--no-deps", "--wheel-dir", scratch, copy_project(Path(project), Path(scratch)))
            (wheel,) = Path(scratch).glob("*.whl")
            return f"{shutil.copy(wheel, self._wheels)}{bracket}{extras}"

    def _make(self) -> None:
        self._wheels.mkdir(parents=True, exist_ok=True)
        create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(self.home), "--platform", "win-64"]
        subprocess.run(
            [*create, "--override-channels", "--channel", "conda-forge", f"python={VERSION}"],
            env=os.environ | {"CONDA_OVERRIDE_WIN": "10"},
            check=True,
        )
        shutil.rmtree(self.home / "lib", ignore_errors=True)  # micromamba's, which would hide Windows' `Lib`
        (self.home / "DLLs/_wmi.pyd").unlink(missing_ok=True)  # Wine 8 aborts in the `platform` module's query.
        self._quietly("wineboot", "--init")
        self._quietly("winecfg", "-v", "win10")
        # Whatever is written in Rust, as pydantic's core is, takes random bytes from a library that Wine 8 lacks.
        if not (library := self.folder / "prefix/drive_c/windows/system32/bcryptprimitives.dll").exists():
            library.write_bytes(_forwarding_dll("ProcessPrng", "advapi32.SystemFunction036"))
        self.run("-m", "ensurepip", stdout=subprocess.DEVNULL)


def copy_project(project: Path, scratch: Path) -> Path:
    """A copy of what a wheel is made from, since setuptools packs any stale module that it finds in `build`."""
    settings = tomllib.loads((project / "pyproject.toml").read_text(encoding="utf-8"))
    source = scratch / "source"
    for package in settings["tool"]["setuptools"]["package-dir"].values():
        shutil.copytree(project / package, source / package, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(project / name, source)
    return source


def _pip(command: str, *args: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", command, "--quiet", *args], check=True)


def _forwarding_dll(name: str, target: str) -> bytes:
    """A 64-bit DLL with no code. Its one export, `name`, is another library's function."""
    page = 0x1000  # The headers take one, and the export table the next.
    tables, names = page + 40, page + 50
    exports = struct.pack("<12x7I", names, 1, 1, 1, tables, tables + 4, tables + 8)
    exports += struct.pack("<IIH", names + len(name) + 1, names, 0) + f"{name}\0{target}\0".encode()
    headers = [
        struct.pack("<2s58xI", b"MZ", 64),
        struct.pack("<4sHH12xHH", b"PE", 0x8664, 1, 240, 0x2022),  # x86-64, one section, a DLL
        struct.pack("<H22xQIIH6xH6xII4xHH", 0x20B, 0x1_8000_0000, page, page, 6, 6, 2 * page, page, 3, 0x160),
        struct.pack("<36xIII120x", 16, page, len(exports)),  # the data directories
        struct.pack("<8s4I12xI", b".edata", page, page, page, page, 0x4000_0040),
    ]
    return b"".join(headers).ljust(page, b"\0") + exports.ljust(page, b"\0")
