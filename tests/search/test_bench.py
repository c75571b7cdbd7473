"""The nodes that `tenfold bench` searches. They change only in a commit that says so."""

import re

from command_line import tenfold

NODES = {
    "capablancan": 19_408,
    "centaur": 17_271,
    "imitante": 26_489,
    "chimaera": 14_980,
    "gorgona": 22_732,
    "duffers": 12_245,
    "circean": 40_772,
    "ambi": 34_638,
    "damate": 8_156,
    "butter": 33_234,
    "obstacles": 25_052,
    "partonici": 42_601,
    "meyer": 57_956,
    "doubles": 10_626,
    "rifle": 16_205,
    "capahouse": 17_866,
}


def test_the_bench_counts_are_unchanged():
    counts = re.findall(r"^(\S+) .* ([\d,]+) nodes", tenfold("bench", "--depth", "9").stdout, re.MULTILINE)
    assert {name: int(nodes.replace(",", "")) for name, nodes in counts} == NODES
