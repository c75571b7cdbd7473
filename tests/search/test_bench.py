"""The nodes that `tenfold bench` searches. They change only in a commit that says so."""

import re

from command_line import tenfold

NODES = {
    "capablancan": 27_061,
    "centaur": 35_187,
    "imitante": 13_311,
    "chimaera": 22_291,
    "gorgona": 8_395,
    "duffers": 5_022,
    "circean": 19_238,
    "ambi": 22_691,
    "damate": 5_370,
    "butter": 26_792,
    "obstacles": 15_220,
    "partonici": 17_581,
    "meyer": 51_991,
    "doubles": 36_854,
    "rifle": 13_642,
    "capahouse": 24_122,
}


def test_the_bench_counts_are_unchanged():
    counts = re.findall(r"^(\S+) .* ([\d,]+) nodes", tenfold("bench", "--depth", "8").stdout, re.MULTILINE)
    assert {name: int(nodes.replace(",", "")) for name, nodes in counts} == NODES
