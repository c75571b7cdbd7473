"""Check that Tenfold works as users get it: from a wheel, and from `pip install git+file://...`.

Each goes into a new environment, checks a shipped table, finds its data files, and plays a game, in a folder
outside the checkout. Both are made from the last commit, with a cache of their own.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check"]
DATA_CHECK = """
from tenfold import Board, book
from tenfold.eval.files import shipped
from tenfold.movegen.variants.catalog import find
from tenfold.training.recipe import shipped_recipe
assert shipped(find("wyvern")).layers and book.Library().moves(Board("wyvern")) and shipped_recipe().rounds
from pathlib import Path
from tenfold.web import pictures, server
assert pictures.document(find("wyvern"), 12)
assert Path(server.__file__).with_name("static").joinpath("main.js").exists()
"""


def run(folder: Path, *command: str | Path) -> str:
    """Run a command in the folder, and return the last line of its output."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    env["TENFOLD_CACHE"] = str(folder / "cache")
    output = subprocess.check_output(command, cwd=folder, env=env, text=True)
    return output.strip().rpartition("\n")[-1]


def try_install(source: str) -> None:
    start = time.perf_counter()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        venv.create(folder / "venv", with_pip=True)
        scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        requirement: str | Path = f"git+{CHECKOUT.as_uri()}"
        if source == "wheel":
            run(folder, scripts / "python", *PIP, "wheel", "--no-deps", requirement)
            [requirement] = folder.glob("tenfold-*.whl")
        run(folder, scripts / "python", *PIP, "install", requirement)
        tables = run(folder, scripts / "tenfold", "perft", "wyvern", "--suite")
        run(folder, scripts / "python", "-c", DATA_CHECK)
        ending = run(folder, scripts / "tenfold", "selfplay", "wyvern", "--nodes", "5000")
    print(f"{source}: {tables}; a game of wyvern ended {ending}; {time.perf_counter() - start:.0f} s in all")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["wheel", "git"], help="try one of the two")
    args = parser.parse_args()
    try:
        for source in [args.only] if args.only else ["wheel", "git"]:
            try_install(source)
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.output}\nerror: {error}")


if __name__ == "__main__":
    main()
