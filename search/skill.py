"""Playing below full strength: a shallow search of several steps, and a blurred choice among them."""

import random

from tenfold.search.limits import MAX_MULTIPV, MAX_SKILL
from tenfold.search.team import Finding

_BLUR_AT_ZERO = 400  # centipawns


def depth_for(skill: int) -> int:
    return 1 + skill // 2


def lines_for(skill: int) -> int:
    return MAX_MULTIPV if skill < 6 else 8 if skill < 12 else 4


def choose(findings: list[Finding], skill: int) -> Finding:
    blur = _BLUR_AT_ZERO * (1 - skill / MAX_SKILL) ** 2.5
    searched = [finding for finding in findings if finding.depth] or findings[:1]
    return max(searched, key=lambda finding: random.gauss(finding.score, blur))
