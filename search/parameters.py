"""Every tunable number of the search. Depths are in plies, one to a step, and margins in centipawns."""

GRAIN = 16  # what needs a finer unit than a ply or a move is reckoned in sixteenths

# The root

ASPIRATION_DEPTH = 4
ASPIRATION_WINDOW = 12

# An iteration of depth n also proves wins within n turns, and losses by its best moves, with no pruning.
MATE_IN_TWO_NODES = 3000  # after so many, a mate in two is sought at any depth
# Where turns are of two steps, that costs a hundred times as much, and so comes later.
PAIRED_DEPTH_PER_TURN = 6
PAIRED_MATE_IN_TWO_NODES = 50_000
SURE_HORIZON = 3  # proofs go so far whatever they cost: our own mate in two
PROOF_ALLOWANCE = 1000  # and further while they have seen fewer positions than this,
PROOF_SHARE = 64  # plus one for each so many nodes
OVERWHELMING = 800  # from this score there is little left to find but the mate,
OVERWHELMING_PROOFS = 4  # and they may see so many for each node of alpha-beta,
FEW_MEN = 5  # unless there are no more men than this: then mates are long, and alpha-beta sees further
MATE_SEARCH_ALLOWANCE = 2_000_000  # instead, plus one for each node, when a mate is asked for

# The static evaluation

FADE = 256  # the evaluation fades toward a draw by one part in this for each ply on the halfmove clock
FADING_PLIES = 100

# The transposition table

CLOCK_GUARD = 10  # this near to a draw by the halfmove clock, a stored score may no longer hold
KEPT_DEPTH = 4  # a bound does not replace its position's entry if that is deeper by this much
DEPTH_PER_AGE = 4  # in choosing an entry to replace, each search since it was stored counts as this much depth

# Pruning a node

REVERSE_FUTILITY_DEPTH = 8
REVERSE_FUTILITY_MARGIN = 80  # per ply,
REVERSE_FUTILITY_RELIEF = 3  # less so many sixteenths of a ply,
IMPROVING_RELIEF = 11  # and so many more where the score is improving
MUST_TAKE_REVERSE_FUTILITY_MARGIN = 42  # where captures are compulsory, none is pending in a quiet position
RAZOR_DEPTH = 2
RAZOR_MARGIN = 220  # per ply

NULL_DEPTH = 3
NULL_REDUCTION = 70  # in sixteenths of a ply,
NULL_REDUCTION_GROWTH = 4  # and so many more for each ply of depth,
NULL_MARGIN = 8  # and one for each so many centipawns above beta,
MAX_NULL_MARGINS = 48  # up to this many
NULL_VERIFICATION_DEPTH = 12  # from here its cutoff is checked by a search without it, in case of zugzwang

# Pruning a move

LATE_MOVES = 52  # sixteenths of a move tried before the quiet rest are pruned,
LATE_MOVES_GROWTH = 13  # and so many more for each square of the depth; twice as many if the score is improving
FUTILITY_DEPTH = 8
FUTILITY_BASE = 120
FUTILITY_MARGIN = 130  # per ply of reduced depth
HISTORY_PRUNING_DEPTH = 4
HISTORY_PRUNING_MARGIN = 16_000  # history points per ply
SEE_PRUNING_DEPTH = 8
QUIET_SEE_MARGIN = 30  # per square of the reduced depth
NOISY_SEE_MARGIN = 160  # per ply; also for quiet checks

# Extensions

EXTENSION_REACH = 2  # nothing is extended beyond this many times the root's depth
EXTENDED_CHECKS = 4  # a check is extended only among a node's first moves
SINGULAR_DEPTH = 5
SINGULAR_ENTRY_DEPTH = 3  # by how much the table's entry may be shallower than the node
SINGULAR_MARGIN = 1  # per ply
DOUBLE_EXTENSION_MARGIN = 40
MAX_DOUBLE_EXTENSIONS = 5

# Reductions. They, and the reliefs that lessen them, are in sixteenths of a ply.

INTERNAL_REDUCTION_DEPTH = 8  # from here a node with no hash move is searched one ply shallower
REDUCTION_BASE = 0.8  # a late move is reduced by BASE + log(depth) * log(count) / DIVISOR
REDUCTION_DIVISOR = 2.53
QUIET_HISTORY_PER_GRAIN = 1024  # history points that undo a sixteenth
NOISY_HISTORY_PER_GRAIN = 344

CUT_NODE_REDUCTION = 7
NOT_IMPROVING_REDUCTION = 15
NOISY_HASH_MOVE_REDUCTION = 6  # of the quiet moves
MANY_CUTOFFS_REDUCTION = 16
MANY_CUTOFFS = 3  # it applies once more than this many of the node's children have failed high
WAS_PV_RELIEF = 14
PV_RELIEF = 6  # besides that
CHECK_RELIEF = 21
NOISY_RELIEF = 20
KILLER_RELIEF = 11

# In a turn of two steps, the second can make good what the first gave away, and a check costs the enemy only one of
# its own. So no step is pruned for losing an exchange, no check is extended, and first steps are reduced by one more.
TWO_STEP_REVERSE_FUTILITY_MARGIN = 50
TURN_MATE_DEPTH = 4  # from here a node that does not reach beta looks for a mate in its turn

# In a race one quiet move often decides, so each is reduced by one ply less.

# Quiescence

DELTA_MARGIN = 205  # what a capture may gain besides its victim
FURTHER_VICTIM = 200  # guessed for each victim after the first
QUIESCENCE_MOVES = 3  # noisy moves tried at a node, besides recaptures
FORCED_MOVES = 6  # compulsory captures tried at the horizon; one fewer with each ply beyond it
QUIESCENCE_DEPTH = 12  # past this only recaptures are tried
QUIESCENCE_NODES = 300  # below one node of the horizon; past this, each side settles for what it has found

# Move ordering. A quiet move's rank is in history points.

KILLER_RANK = 52_000
SAFE_CHECK_RANK = 46_000
ESCAPE_RANK = 1200  # for leaving an attacked square, times the piece's worth in units of ESCAPE_UNIT centipawns
ESCAPE_UNIT = 128
VICTIM_WEIGHT = 16  # a capture's rank is this times its gain, less the attacker's worth
MAX_GAIN = 8000
CAPTURE_HISTORY_DIVISOR = 8
LOSING_CAPTURE = -85  # one whose exchange nets less is tried last,
HISTORY_PER_LOSS = 256  # but it may lose a centipawn more for each so many history points

# History

MAX_HISTORY = 16_384
HISTORY_BONUS = 740  # per ply
FAIL_LOW_BONUS = 900  # per ply, for a move that had no good reply
MAX_HISTORY_BONUS = 5000
HISTORY_PER_CENTIPAWN = 12  # that a quiet move adds to the static score,
MAX_STATIC_GAIN = 70  # up to this many

CORRECTION_GRAIN = 64  # stored points per centipawn
MAX_CORRECTION = 128 * CORRECTION_GRAIN
MAX_ERROR = 200  # that one search can teach
MAX_CORRECTION_WEIGHT = 16  # an error counts by its depth plus one, up to this,
CORRECTION_WEIGHT_SCALE = 256  # over this
CORRECTION_DECAY = 128  # and each takes one part in this off what was learned before
