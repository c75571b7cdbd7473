# PyInstaller's recipe for the ready-to-run folder. `build.py` runs it.

from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

analysis = Analysis(
    [str(Path(SPECPATH, "launcher.py"))],
    # Subcommands and families are imported by name.
    hiddenimports=[*collect_submodules("tenfold"), "matplotlib.backends.backend_svg"],
    datas=collect_data_files("tenfold"),
    excludes=["jax", "optax", "scipy", "distributed", "tkinter", "setuptools", "pkg_resources"],
    hooksconfig={"matplotlib": {"backends": ["Agg"]}},
    # Machine code is named for a hash of its sources, so they stay as files. Imports are quicker from the archive.
    module_collection_mode={"tenfold": "pyz+py"},
)
# A console program, so that the subcommands can print. Started by a GUI it opens no window.
program = EXE(PYZ(analysis.pure), analysis.scripts, name="tenfold", exclude_binaries=True, console=True, upx=False)
COLLECT(program, analysis.binaries, analysis.datas, name="tenfold", upx=False)
