"""Playing below full strength: a shallow search of several moves, and a blurred choice among them."""

import random

from tenfold.search.limits import MAX_MULTIPV, MAX_SKILL
from tenfold.search.threads import RootLine

_BLUR_AT_ZERO = 400  # centipawns


def depth_for(skill: int) -> int:
    return 1 + skill // 2


def lines_for(skill: int) -> int:
    return MAX_MULTIPV if skill < 6 else 8 if skill < 12 else 4


def choose(root_lines: list[RootLine], skill: int) -> RootLine:
    blur = _BLUR_AT_ZERO * (1 - skill / MAX_SKILL) ** 2.5
    searched = [root_line for root_line in root_lines if root_line.depth] or root_lines[:1]
    return max(searched, key=lambda root_line: random.gauss(root_line.score, blur))
