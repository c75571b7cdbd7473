"""Write the manual's pages into a folder."""

import argparse
from pathlib import Path

from tenfold.manual.pages import pages

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tenfold.manual", description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in pages().items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
