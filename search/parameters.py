"""Every tunable number of the search. Depths are in plies, one to a step, and margins in centipawns."""

# The root

ASPIRATION_DEPTH = 4
ASPIRATION_WINDOW = 18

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
REVERSE_FUTILITY_MARGIN = 85  # per ply
MUST_TAKE_REVERSE_FUTILITY_MARGIN = 42  # where captures are compulsory, none is pending in a quiet position
RAZOR_DEPTH = 2
RAZOR_MARGIN = 300  # per ply

NULL_DEPTH = 3
NULL_REDUCTION = 4
NULL_DEPTH_PER_REDUCTION = 4  # and one more for each so many plies
NULL_MARGIN = 200  # and for each so much above beta,
MAX_NULL_MARGINS = 3  # up to this many
NULL_VERIFICATION_DEPTH = 12  # from here its cutoff is checked by a search without it, in case of zugzwang

# Pruning a move

LATE_MOVES = 7  # moves tried before the quiet rest are pruned; half as many where the score is not improving
LATE_MOVES_GROWTH = 2  # and so many more for each square of the depth
FUTILITY_DEPTH = 8
FUTILITY_BASE = 170
FUTILITY_MARGIN = 100  # per ply of reduced depth
HISTORY_PRUNING_DEPTH = 4
HISTORY_PRUNING_MARGIN = 8000  # history points per ply
SEE_PRUNING_DEPTH = 8
QUIET_SEE_MARGIN = 25  # per square of the reduced depth
NOISY_SEE_MARGIN = 140  # per ply; also for quiet checks

# Extensions

EXTENSION_REACH = 2  # nothing is extended beyond this many times the root's depth
EXTENDED_CHECKS = 2  # a check is extended only among a node's first moves
SINGULAR_DEPTH = 5
SINGULAR_ENTRY_DEPTH = 3  # by how much the table's entry may be shallower than the node
SINGULAR_MARGIN = 1  # per ply
DOUBLE_EXTENSION_MARGIN = 25
MAX_DOUBLE_EXTENSIONS = 5

# Reductions

INTERNAL_REDUCTION_DEPTH = 7  # from here a node with no hash move is searched one ply shallower
REDUCTION_BASE = 0.8  # a late move is reduced by BASE + log(depth) * log(count) / DIVISOR
REDUCTION_DIVISOR = 2.3
REDUCTION_GRAIN = 16  # parts of a ply, in which that is reckoned
HISTORY_PER_REDUCTION = 12_288  # history points that undo one ply of it
MANY_CUTOFFS = 3  # one ply more, once more than this many of the node's children have failed high

# In a turn of two steps, the second can make good what the first gave away, and a check costs the enemy only one of
# its own. So no step is pruned for losing an exchange, no check is extended, and first steps are reduced by one more.
TWO_STEP_REVERSE_FUTILITY_MARGIN = 50
TURN_MATE_DEPTH = 4  # from here a node that does not reach beta looks for a mate in its turn

# In a race one quiet move often decides, so each is reduced by one ply less.

# Quiescence

DELTA_MARGIN = 180  # what a capture may gain besides its victim
FURTHER_VICTIM = 200  # guessed for each victim after the first
QUIESCENCE_MOVES = 3  # noisy moves tried at a node, besides recaptures
FORCED_MOVES = 6  # compulsory captures tried at the horizon; one fewer with each ply beyond it
QUIESCENCE_DEPTH = 12  # past this only recaptures are tried
QUIESCENCE_NODES = 300  # below one node of the horizon; past this, each side settles for what it has found

# Move ordering. A quiet move's rank is in history points.

KILLER_RANK = 1 << 17
SAFE_CHECK_RANK = 1 << 16
GUARDED_RANK = -3000  # for a move to an attacked square
ESCAPE_RANK = 1200  # for leaving one, times the piece's worth in units of ESCAPE_UNIT centipawns
ESCAPE_UNIT = 128
VICTIM_WEIGHT = 16  # a capture's rank is this times its gain, less the attacker's worth
MAX_GAIN = 8000
CAPTURE_HISTORY_DIVISOR = 8
LOSING_CAPTURE = -50  # one whose exchange nets less is tried last

# History

MAX_HISTORY = 16_384
HISTORY_BONUS = 600  # per ply
MAX_HISTORY_BONUS = 5000
HISTORY_PER_CENTIPAWN = 16  # that a quiet move adds to the static score,
MAX_STATIC_GAIN = 100  # up to this many

CORRECTION_GRAIN = 64  # stored points per centipawn
MAX_CORRECTION = 128 * CORRECTION_GRAIN
MAX_ERROR = 200  # that one search can teach
MAX_CORRECTION_WEIGHT = 16  # an error counts by its depth plus one, up to this,
CORRECTION_WEIGHT_SCALE = 256  # over this
CORRECTION_DECAY = 128  # and each takes one part in this off what was learned before
