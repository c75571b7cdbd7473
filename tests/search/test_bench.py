"""The nodes that `tenfold bench` searches. They change only in a commit that says so."""

import re

from command_line import tenfold

NODES = {
    "capablancan": 27_061,
    "centaur": 17_463,
    "imitante": 17_578,
    "chimaera": 22_291,
    "gorgona": 9_234,
    "duffers": 5_776,
    "circean": 19_238,
    "ambi": 29_345,
    "damate": 5_370,
    "butter": 19_092,
    "obstacles": 15_220,
    "partonici": 17_581,
    "meyer": 32_908,
    "doubles": 19_703,
    "rifle": 13_642,
    "capahouse": 24_122,
}


def test_the_bench_counts_are_unchanged():
    counts = re.findall(r"^(\S+) .* ([\d,]+) nodes", tenfold("bench", "--depth", "8").stdout, re.MULTILINE)
    assert {name: int(nodes.replace(",", "")) for name, nodes in counts} == NODES
