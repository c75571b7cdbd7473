"""Compile all of the engine into its cache, so that later starts are quick."""

import argparse
import time

from tenfold.cli._common import notify
from tenfold.movegen.jit.cache import folder
from tenfold.warmup import jobs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The environment variable TENFOLD_CACHE chooses the folder."


def run(args: argparse.Namespace) -> int:
    cache = folder()
    if cache is None:
        notify("tenfold warmup: error: no folder for the cache can be written: set TENFOLD_CACHE to one that can")
        return 1
    steps = jobs()
    for number, (label, job) in enumerate(steps, start=1):
        print(f"[{number}/{len(steps)}] {label} ...", end="", flush=True)
        start = time.perf_counter()
        job()
        print(f" {time.perf_counter() - start:.1f} s")
    print(f"Ready. The compiled code is in {cache}")
    return 0
