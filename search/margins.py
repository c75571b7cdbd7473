"""Every tunable number of the search. Depths are in steps, margins in centipawns."""

ASPIRATION_DEPTH = 4
ASPIRATION_WINDOW = 18

LAZY_DEPTH = 4
LAZY_MARGIN = 50  # this far from beta, an estimate from the tables does instead of the evaluation
LAZY_MARGIN_PER_STEP = 40

REVERSE_FUTILITY_DEPTH = 8
REVERSE_FUTILITY_MARGIN = 85  # per step of depth
RAZOR_DEPTH = 2
RAZOR_MARGIN = 300  # per step of depth

NULL_DEPTH = 3
NULL_REDUCTION = 4  # and one more for each four of depth, and for each NULL_MARGIN above beta
NULL_MARGIN = 200
NULL_VERIFICATION_DEPTH = 12  # from here its cutoff is checked by a search without it, in case of zugzwang

UNHASHED_DEPTH = 4  # from here a node with no hash step is searched one step shallower

SINGULAR_DEPTH = 7
SINGULAR_MARGIN = 2  # per step of depth
DOUBLE_EXTENSION_MARGIN = 25
MAX_DOUBLE_EXTENSIONS = 5

LATE_STEPS = 7  # steps tried before the quiet rest are pruned; half as many where the score is not improving
LATE_STEPS_GROWTH = 2  # and so many more for each square of the depth
FUTILITY_DEPTH = 8
FUTILITY_BASE = 170
FUTILITY_MARGIN = 100  # per step of reduced depth
HISTORY_PRUNING_DEPTH = 4
HISTORY_PRUNING_MARGIN = 3000  # history points per step of depth
EXCHANGE_PRUNING_DEPTH = 8
QUIET_EXCHANGE_MARGIN = 25  # per square of the reduced depth
NOISY_EXCHANGE_MARGIN = 110  # per step of depth; also for quiet checks

REDUCTION_BASE = 0.8  # a late step is reduced by BASE + log(depth) * log(count) / DIVISOR
REDUCTION_DIVISOR = 2.3
HISTORY_PER_REDUCTION = 8192  # history points that undo one step of it

# In a turn of two steps, the second can make good what the first gave away, and a check costs the enemy only one of
# its own. So no step is pruned for losing an exchange, no check is extended, and first steps are reduced by one more.
TWO_STEP_REVERSE_FUTILITY_MARGIN = 50
TURN_MATE_DEPTH = 4  # from here a node that does not reach beta looks for a mate in its turn

DELTA_MARGIN = 180  # in quiescence, what a capture may gain besides its victim
QUIESCENCE_STEPS = 3  # noisy steps tried at a node, besides recaptures
FORCED_STEPS = 6  # compulsory captures tried at the horizon; one fewer with each step beyond it
QUIESCENCE_DEPTH = 12  # past this only recaptures are tried
QUIESCENCE_NODES = 300  # below one node of the horizon; past this, each side settles for what it has found

# An iteration of depth n also proves wins within n turns, and losses by its best steps, with no pruning.
MATE_IN_TWO_NODES = 3000  # after so many, a mate in two is sought at any depth
# Where turns are of two steps, that costs a hundred times as much, and so comes later.
PAIRED_DEPTH_PER_TURN = 6
PAIRED_MATE_IN_TWO_NODES = 50_000
SURE_HORIZON = 3  # proofs go so far whatever they cost: our own mate in two
PROOF_ALLOWANCE = 1000  # and further while they have seen fewer positions than this,
PROOF_SHARE = 64  # plus one for each so many nodes

MAX_HISTORY = 16_384
HISTORY_BONUS = 220  # per step of depth
MAX_HISTORY_BONUS = 2000
CORRECTION_GRAIN = 64  # stored points per centipawn
MAX_CORRECTION = 128 * CORRECTION_GRAIN
