"""The nodes that `tenfold bench` searches. They change only in a commit that says so."""

import re

from command_line import tenfold

NODES = {
    "capablancan": 21_873,
    "centaur": 16_916,
    "imitante": 8_563,
    "chimaera": 10_846,
    "gorgona": 14_560,
    "duffers": 4_252,
    "circean": 26_934,
    "ambi": 19_761,
    "damate": 11_222,
    "butter": 27_131,
    "obstacles": 13_096,
    "partonici": 15_606,
    "meyer": 53_459,
    "doubles": 13_104,
    "rifle": 15_257,
    "capahouse": 8_959,
}


def test_the_bench_counts_are_unchanged():
    counts = re.findall(r"^(\S+) .* ([\d,]+) nodes", tenfold("bench", "--depth", "8").stdout, re.MULTILINE)
    assert {name: int(nodes.replace(",", "")) for name, nodes in counts} == NODES
