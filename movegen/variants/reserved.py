"""The names that a user's game cannot take: those of the first release.

The list never grows. A user's file may be older than a built-in game, and must still load, so its own game wins.
"""

RESERVED = frozenset(
    """
    chess normal capablanca capa-early gothic embassy janus capablancan capa-first falcon schulz halfqueen wyvern
    oriental dabbabante dabbabante-compound warriors warriors-fil warriors-all grand centaur centaur-double imitante
    chimaera gorgona gorgona-terrible duffers duffers-falcon duffers-halfqueen circean circean-easy ambi damate
    damate-z damate-pawns damate-z-pawns damatic damatic-falcon damatic-halfqueen damatic-falcon-z
    damatic-halfqueen-z butter butter-falcon butter-tweedle butter-wyvern obstacles obstacles-falcon
    obstacles-tweedle obstacles-wyvern partonici partonici-five partonici-pawns meyer doubles doubles-free
    """.split()
)
