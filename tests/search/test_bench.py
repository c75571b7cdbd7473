"""The nodes that `tenfold bench` searches. They change only in a commit that says so."""

import re

from command_line import tenfold

NODES = {
    "capablancan": 21_873,
    "centaur": 15_677,
    "imitante": 16_264,
    "chimaera": 10_846,
    "gorgona": 15_837,
    "duffers": 4_784,
    "circean": 10_377,
    "ambi": 19_761,
    "damate": 7_505,
    "butter": 21_344,
    "obstacles": 9_104,
    "partonici": 8_356,
    "meyer": 31_307,
    "doubles": 19_869,
    "rifle": 10_846,
    "capahouse": 8_959,
}


def test_the_bench_counts_are_unchanged():
    counts = re.findall(r"^(\S+) .* ([\d,]+) nodes", tenfold("bench", "--depth", "8").stdout, re.MULTILINE)
    assert {name: int(nodes.replace(",", "")) for name, nodes in counts} == NODES
