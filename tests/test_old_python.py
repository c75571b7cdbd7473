"""Debian 12 has Python 3.11.2, and whichever Python runs these tests, Tenfold must avoid that one's faults."""

import re
from pathlib import Path


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5 that can match wrongly (CPython's issue 106052). An atomic group, `(?>(?:...)*)`, does not."""
    root = Path(__file__).parents[1]
    sources = [path for package in root.glob("*/__init__.py") for path in package.parent.rglob("*.py")]
    assert len(sources) > 300
    assert [path for path in sources if re.search(r"(?<!\\)\)[*+?]\+", path.read_text(encoding="utf-8"))] == []
