// A small alpha-beta search, with the pruning that pays at a thousand nodes. `search/parameters.py` explains the names.

const int ILLEGAL = MATE + 1000;  // the score of a position whose side to move can take the king
const int TABLE_SIZE = 4096, KEYS = 512, MAX_HEIGHT = 32, QUIESCENCE_MOVES = 4;
const int UPPER = 1, LOWER = 2;

// Ranks. A quiet move's is moved from QUIET by its history, and 0 drops a move.
const int HASHED = 4094, WINNING = 3072, QUIET = 2048, LOSING = 1024;
const int MAX_HISTORY = 600, DELTA_MARGIN = 200, REVERSE_FUTILITY_MARGIN = 85, FUTILITY_MARGIN = 130;

struct alignas(16) Entry {
    unsigned key, move;
    short score, depth, bound;
};

// All that a warp keeps from one launch to the next.
struct Player {
    Entry table[TABLE_SIZE];
    Board boards[32];
    unsigned lists[MAX_HEIGHT][MAX_MOVES];
    unsigned keys[KEYS];  // by ply from the game's start
    short history[MAX_PIECES << TARGET_SHIFT];
    unsigned seed;
    int array, length, opening, winning, level;
};

__shared__ struct {
    Player *player;
    int nodes, node_limit, length;
    unsigned best, salt;  // with a salt, the root's moves are ranked at random
} task;

INLINE unsigned mixed(unsigned bits) {
    bits = (bits ^ bits >> 16) * 0x7FEB352Du;
    bits = (bits ^ bits >> 15) * 0x846CA68Bu;
    return bits ^ bits >> 16;
}

// After `adjust_ending` in `eval/classical/checkmate.py`. The network learns nothing where this changes the score.
INLINE int adjust_ending(const Board &board, const Survey &survey, int score) {
    const int WON_ENDING = 600;
    Bits strong = score >= 0 ? survey.own : survey.enemies, weak = strong ^ (survey.own | survey.enemies);
    if (game.rules->combined.drops.recycles || (strong & survey.pawns && weak & survey.pawns)) return score;
    int white = middle_of(board.forces), black = end_of(board.forces), enough = game.weights->mating_worth;
    int force = (score >= 0) == board.side ? black : white, lead = 2 * force - white - black;
    if (!(strong & survey.pawns) && lead < enough) return score / (force < enough || force == lead ? 16 : 3);
    if (weak & survey.pawns || population(weak) > 3 || lead < enough) return score;
    return (score >= 0 ? 1 : -1) * ((population(weak) == 1 ? 2 * lead : abs(score)) + WON_ENDING);
}

INLINE bool is_drawn(const Board &board, int ply) {
    bool repeats = false;
    for (int back = 4 + 2 * LANE; back <= board.clock; back += 64)
        repeats |= task.player->keys[(task.length + ply - back) & KEYS - 1] == board.key;
    return __any_sync(ALL_LANES, repeats) || board.clock >= min((int)game.rules->clock_limit, 200);
}

INLINE short &history_of(unsigned move) { return task.player->history[move >> TARGET_SHIFT & (MAX_PIECES << TARGET_SHIFT) - 1]; }

// Give each move its piece and its rank. Those that are not worth `needed` centipawns, if that is set, are dropped.
INLINE void rank_moves(unsigned *list, int count, const Board &board, const Survey &survey, unsigned hash_move, int needed) {
    int strongest = strongest_promotion(board, survey);
    Bits seen = 0, unsafe = survey.guarded;  // from the enemy king, and for a man who checks him
    if (!needed) {
        Bits own = (survey.piece & 1) == board.side ? survey.takes : 0;
        Bits covered = union_of_lanes(own) | pawn_attacks(survey.pawns & survey.own, board.side);
        unsafe |= union_of_lanes(survey.square == board.enemy_king ? survey.takes : 0) & ~covered;
        seen = sight<false>(survey.own | survey.enemies | ~read(game.rules->playable), board.enemy_king);
    }
    for (int at = LANE; at - LANE < count; at += 32) {
        unsigned move = at < count ? list[at] : PASS;
        int origin = origin_of(move), target = target_of(move), piece = piece_on(board, origin);
        int victim = piece_on(board, move & CASTLES ? NOWHERE : target);
        piece = origin ? piece : piece_of(move);
        int arriving = origin && is_pawn(piece) ? promoted(board, piece, target, strongest) : piece;
        move |= arriving << PIECE_SHIFT;
        int gain = worth(victim) + worth(arriving) - worth(piece), rank;
        bool is_guarded = holds(survey.guarded, target);
        if (victim || arriving != piece) {
            bool loses = is_guarded && worth(arriving) > gain + 80;
            rank = (loses ? LOSING / 2 : WINNING + 128) + max(-128, min(gain / 4 - worth(piece) / 32, LOSING / 2 - 1));
            rank = needed && (loses || gain < needed) ? 0 : rank;
        } else {
            int stake = min(worth(piece) / 8, 150);
            rank = QUIET + history_of(move) + ((origin && holds(survey.guarded, origin)) - is_guarded) * stake;
            rank = holds(survey.pawn_guarded, target) && !is_pawn(piece) ? LOSING / 4 : rank;
            const Span &way = span(target, board.enemy_king);
            bool checks = (way.leapers | (holds(seen, target) ? way.riders : 0)) >> piece & 1;
            rank = needed ? 0 : checks && !holds(unsafe, target) ? WINNING + (rank >> 5) : rank;
        }
        rank = move == hash_move && rank ? HASHED : rank;
        rank = task.salt ? 1 + mixed(move ^ task.salt) % HASHED : rank;
        if (at < count) list[at] = rank && arriving ? (unsigned)rank << RANK_SHIFT | move : 0;
    }
}

// The best move that ranks below `last`, or 0. A lane reads only what it wrote.
INLINE unsigned next_move(const unsigned *list, int count, unsigned last) {
    unsigned best = 0;
    for (int at = LANE; at < count; at += 32) best = max(best, list[at] < last ? list[at] : 0);
    return __reduce_max_sync(ALL_LANES, best);
}

INLINE bool is_quiet(const Board &board, unsigned move) {
    int piece = piece_on(board, origin_of(move)), victim = piece_on(board, target_of(move));
    return move & CASTLES || !origin_of(move) || (!victim && piece == piece_of(move));
}

INLINE void reward(unsigned move, int bonus) {
    short &points = history_of(move);
    store(points, (short)(points + bonus - points * abs(bonus) / MAX_HISTORY));
}

// One ply. The search keeps its own stack, since a recursive call would save every register of every lane.
struct alignas(16) Frame {
    unsigned key, ranked, best_move;  // `ranked` is the move in hand
    short alpha, beta, best, standing, count;
    unsigned char depth, tried, bound, stage;
    bool is_pv, is_checked, is_quiet;
};

enum Stage { FULL, SCOUT, AGAIN, TO_PASS, PASSED };  // of the move in hand

__shared__ Frame frames[MAX_HEIGHT];

// A node's score, if it needs no move to be searched. Otherwise NO_SCORE, with its moves listed and the board `kept`.
INLINE int open_node(const Board &board, Board &kept, Frame &node, int ply) {
    Entry entry = task.player->table[board.key & TABLE_SIZE - 1];
    Survey survey = survey_of(board);
    if (survey.takes_king) return ILLEGAL;
    if (LANE == 0) task.nodes++, task.player->keys[(task.length + ply) & KEYS - 1] = board.key;
    __syncwarp();
    if (is_drawn(board, ply) && ply) return 0;

    bool is_pv = node.beta - node.alpha > 1, is_checked = survey.is_checked, is_known = entry.key == board.key;
    int depth = node.depth + (is_checked && node.depth && ply < MAX_HEIGHT / 4);
    if (is_known && ply && !is_pv && entry.depth >= depth && entry.bound & (entry.score >= node.beta ? LOWER : UPPER))
        return entry.score;
    int standing = adjust_ending(board, survey, by_tables(board) + by_network(board));
    if (ply == MAX_HEIGHT || (ply && task.nodes > task.node_limit)) return standing;
    bool may_stand = depth == 0 && !is_checked, may_prune = ply && !is_pv && !is_checked && abs(node.beta) < DECISIVE;
    if ((may_stand || may_prune) && standing - REVERSE_FUTILITY_MARGIN * depth >= node.beta) return standing;

    kept = board;
    node.key = board.key, node.standing = standing, node.depth = depth, node.is_pv = is_pv, node.is_checked = is_checked;
    node.best = may_stand ? standing : -MATE, node.alpha = max((int)node.alpha, (int)node.best);
    node.best_move = is_known ? entry.move : PASS, node.ranked = ~0u, node.bound = UPPER;
    bool may_pass = may_prune && depth >= 2 && standing >= node.beta && frames[ply - 1].stage != PASSED;
    node.stage = may_pass && population(survey.own & ~survey.pawns) > 1 ? TO_PASS : FULL;
    unsigned *list = task.player->lists[ply];
    node.count = list_moves(list, board, survey, !may_stand);
    rank_moves(list, node.count, board, survey, node.best_move, may_stand ? max(1, node.alpha - standing - DELTA_MARGIN) : 0);
    return NO_SCORE;
}

INLINE unsigned move_of(const Frame &node) { return node.stage == PASSED ? PASS : node.ranked & (1 << RANK_SHIFT) - 1; }

// Choose the move that is searched next, and its window and depth. False if none is left.
INLINE bool choose(Frame &node, Frame &child, int ply) {
    if (node.best >= node.beta) return false;
    int depth = node.depth, tried = node.tried, reduction = 0;
    if (node.stage == TO_PASS) {
        node.stage = PASSED, reduction = 2 + depth / 4;
    } else if (node.stage == AGAIN) {
        node.stage = FULL;
    } else {
        node.ranked = next_move(task.player->lists[ply], node.count, node.ranked);
        if (!node.ranked || (depth == 0 && tried >= QUIESCENCE_MOVES && !node.is_checked)) return false;
        bool is_late = node.ranked >> RANK_SHIFT < WINNING && node.best > -DECISIVE;
        bool is_futile = !node.is_checked && node.standing + FUTILITY_MARGIN * (depth + 1) <= node.alpha;
        if (is_late && ply && (depth == 0 || is_futile || tried >= (4 + 2 * depth * depth) << node.is_pv)) return false;
        if (is_late && tried > 1 && !node.is_checked) reduction = max(0, min((tried > 3) + (tried > 11) + !node.is_pv, depth - 2));
        node.stage = tried && depth && (node.is_pv || reduction) ? SCOUT : FULL;
    }
    child.alpha = node.stage == FULL ? -node.beta : -node.alpha - 1, child.beta = -node.alpha;
    child.depth = max(0, depth - 1 - reduction);
    return true;
}

// Take in the score of the move in hand.
INLINE void note(Frame &node, int score) {
    if (node.stage == PASSED) {
        if (score >= node.beta) node.best = node.beta;
    } else if (node.stage == SCOUT && score > node.alpha) {
        node.stage = AGAIN;
    } else if (score != -ILLEGAL) {
        int bonus = score >= node.beta ? 40 : score > node.alpha ? 0 : -3;
        if (node.is_quiet) reward(move_of(node), bonus * node.depth);
        if (score > node.alpha) node.alpha = score, node.best_move = move_of(node), node.bound = UPPER | LOWER;
        node.best = max((int)node.best, score), node.tried++;
    }
}

INLINE int close_node(const Frame &node, int ply) {
    if (ply == 0) store(task.best, node.tried ? node.best_move : PASS);
    if (node.best == -MATE) return node.is_checked ? ply - MATE : game.rules->stalemate * (MATE - ply);
    Entry entry = {node.key, node.best_move, node.best, node.depth, (short)(node.best >= node.beta ? LOWER : node.bound)};
    if (node.tried && task.nodes <= task.node_limit) store(task.player->table[node.key & TABLE_SIZE - 1], entry);
    return node.best;
}

// The root's score, with its move left in `task.best`.
__device__ __noinline__ int search(Board board, int beta, int depth) {
    Board boards[MAX_HEIGHT + 1];
    Frame child = {};
    child.alpha = -MATE, child.beta = beta, child.depth = depth;
    for (int ply = 0;; ply++) {
        Frame node = child;
        int score = open_node(board, boards[ply], node, ply);
        while (score != NO_SCORE || !choose(node, child, ply)) {
            if (score == NO_SCORE) score = close_node(node, ply);
            if (ply == 0) return score;
            node = frames[--ply];
            note(node, -score);
            score = NO_SCORE;
        }
        board = boards[ply];
        node.is_quiet = node.depth && is_quiet(board, move_of(node));
        store(frames[ply], node);
        board = play(board, move_of(node));
    }
}
