"""Give a frozen folder its machine code and its papers. `build.py` runs this in the target's Python."""

import os
import shutil
import sys
from importlib import metadata
from pathlib import Path

import winboard_list

import tenfold
from tenfold.movegen.jit import cache, linker, loader
from tenfold.warmup import kernel_groups

HERE = Path(__file__).parent


def precompile(package: Path) -> None:
    """Compile every kernel for the baseline processor, by way of the cache, and copy it into the frozen package."""
    os.environ["NUMBA_CPU_NAME"], os.environ["NUMBA_CPU_FEATURES"] = linker.BASELINE
    compiled = cache.folder()
    assert compiled is not None
    shipped = package / cache.SHIPPED.relative_to(Path(tenfold.__file__).parent)
    shipped.mkdir()
    for label, kernels in kernel_groups().items():
        print(f"Compiling {label} for {linker.BASELINE.cpu}", flush=True)
        loader.fill_cache(kernels)
        for kernel in kernels:
            shutil.copy(compiled / cache.file_name(kernel, linker.BASELINE.key()), shipped)


def copy_licences(folder: Path) -> None:
    """Tenfold's licence, and those of Python and of the libraries that it was frozen with."""
    shutil.copy(HERE.parent / "LICENSE", folder / "LICENSE.txt")
    papers = {"python": [*Path(sys.base_prefix).glob("LICENSE*"), *Path(os.__file__).parent.glob("LICENSE*")]}
    for library in metadata.distributions():
        files = [Path(str(library.locate_file(file))) for file in library.files or () if ".dist-info" in file.parts[0]]
        papers[library.name] = [file for file in files if file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))]
    (folder / "licences").mkdir()
    for name, files in papers.items():
        if files and name not in ("tenfold", "pip", "setuptools"):
            (folder / "licences" / f"{name}.txt").write_bytes(b"\n\n".join(file.read_bytes() for file in files))


def furnish(folder: Path) -> None:
    package = folder / "_internal" / "tenfold"
    precompile(package)
    copy_licences(folder)
    (folder / "README.txt").write_text((HERE / "README.txt").read_text(encoding="ascii"), encoding="ascii")
    if sys.platform == "win32":
        winboard_list.write(folder)
        # Windows has a C runtime of its own. Wine 8's is not enough for numpy, and it looks for another only here.
        for runtime in package.parent.glob("ucrtbase.dll"):
            shutil.copy(runtime, folder)


if __name__ == "__main__":
    furnish(Path(sys.argv[1]))
