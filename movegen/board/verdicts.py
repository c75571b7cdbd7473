"""The questions that a family's `judge` is asked, and its answers."""

# The occasions on which `judge` is asked.
STUCK = 0  # the side to move has no legal step
REPEATED = 1  # the position stands for the third time
CLOCK_RAN_OUT = 2
PAWNLESS = 3  # no pawn is left, so the position may be dead
OVER = 4  # `State.over` is set

# Its answers, for the side to move.
LOSS, DRAW, WIN, ONGOING = -1, 0, 1, 2
