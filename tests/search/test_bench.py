"""The nodes that `tenfold bench` searches. They change only in a commit that says so."""

import re

from command_line import tenfold

NODES = {
    "capablancan": 27_061,
    "centaur": 35_187,
    "imitante": 13_311,
    "chimaera": 22_291,
    "gorgona": 5_431,
    "duffers": 5_118,
    "circean": 16_664,
    "ambi": 27_353,
    "damate": 9_210,
    "butter": 26_792,
    "obstacles": 13_241,
    "partonici": 18_944,
    "meyer": 51_991,
    "doubles": 36_854,
    "rifle": 8_476,
    "capahouse": 26_990,
}


def test_the_bench_counts_are_unchanged():
    counts = re.findall(r"^(\S+) .* ([\d,]+) nodes", tenfold("bench", "--depth", "8").stdout, re.MULTILINE)
    assert {name: int(nodes.replace(",", "")) for name, nodes in counts} == NODES
