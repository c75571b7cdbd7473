"""Whether each family's tuned weights beat the derived ones: a sequential test over all its games, at fixed nodes.

Each match is kept in FOLDER, and a second run goes on from there.
"""

import argparse
import subprocess
from pathlib import Path

from engines import find_program

from tenfold import variants
from tenfold.movegen.families.registry import FAMILIES, family_named
from tenfold.movegen.variants.catalog import find

NODES, NODES_FOR_TWO_STEPS = 2000, 15_000  # with fewer, a turn of two steps does not see the reply, and games are luck
TEST = ["--sprt", "0", "30", "--each", "cmd=tenfold", "option.Hash=2"]
ENGINES = ["--engine", "name=tuned", "--engine", "name=derived", "option.Weights=derived"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("families", nargs="*", metavar="FAMILY", help=f"default: all of {', '.join(FAMILIES)}")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for family in args.families or FAMILIES:
        games = [name for name in variants() if find(name).family == family]
        nodes = NODES_FOR_TWO_STEPS if family_named(family).paired_steps else NODES
        results = ["--results", str(args.folder / f"{family}.jsonl")]
        print(f"\n{family}", flush=True)
        subprocess.run(
            [find_program("tenfold"), "match", *games, *TEST, f"nodes={nodes}", *ENGINES, *results], check=True
        )


if __name__ == "__main__":
    main()
