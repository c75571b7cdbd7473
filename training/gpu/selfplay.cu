// Each block is one warp, which plays on with its game for so many plies, and begins another when that ends.

const int OVERRUN = 6;  // an iteration is given up at this many times the nodes
const int WON_SCORE = 1300, WON_PLIES = 4, LEVEL_SCORE = 15, LEVEL_PLIES = 20, LEVEL_FROM = 100, MAX_LENGTH = 400;
const int MIN_RANDOM = 4, MAX_RANDOM = 11, SLIP = 64;  // after the opening, one move in SLIP is random too

INLINE unsigned draw(Player &player) {
    store(player.seed, player.seed + 0x9E3779B9u);
    return mixed(player.seed);
}

INLINE void refresh(Board &board) {
    board.movers = accumulate(board.cells, board.hands, board.side, board.king);
    board.opponents = accumulate(board.cells, board.hands, board.side ^ 1, board.enemy_king);
}

INLINE Board new_game(Player &player, const Position *arrays) {
    store(player.array, (int)(draw(player) % ARRAYS));
    store(player.opening, (int)(MIN_RANDOM + draw(player) % (MAX_RANDOM - MIN_RANDOM + 1)));
    store(game.start, arrays + player.array);
    Board board = first_board();
    board.key = draw(player);  // so that no entry of the last game's is found
    refresh(board);
    return board;
}

// Both of these leave their move in `task.best`: PASS if there is none.
INLINE int think(const Board &board, int nodes) {
    int score = 0;
    store(task.nodes, 0);
    for (int depth = 1; depth < MAX_HEIGHT / 2 && task.nodes < nodes; depth++) {
        unsigned earlier = task.best;
        store(task.node_limit, depth == 1 ? 1 << 16 : nodes * OVERRUN);
        int found = search(board, MATE, depth);
        if (depth > 1 && task.nodes > task.node_limit) store(task.best, earlier);
        else score = found;
    }
    return score;
}

INLINE int choose_at_random(const Board &board) {
    store(task.salt, draw(*task.player) | 1);
    store(task.node_limit, 0);
    int score = search(board, 1 - MATE, 1);
    store(task.salt, 0u);
    return score;
}

// Whether the game ends here. If so the score becomes its result.
INLINE bool adjudicate(Player &player, const Board &board, int &score) {
    int leader = abs(score) < WON_SCORE ? 0 : (score > 0) == board.side ? -1 : 1;
    store(player.winning, leader * player.winning > 0 ? player.winning + leader : leader);
    store(player.level, abs(score) <= LEVEL_SCORE && player.length >= LEVEL_FROM ? player.level + 1 : 0);
    if (is_drawn(board, 0) || player.level >= LEVEL_PLIES) score = 0;
    else if (abs(player.winning) >= WON_PLIES || abs(score) > DECISIVE) score = score > 0 ? MATE : -MATE;
    else return task.best == PASS || player.length >= MAX_LENGTH;
    return true;
}

INLINE void write_views(unsigned char *views, const Board &board) {
    for (int index = 0; index < 4; index++) {
        int square = 32 * index + LANE, piece = cell(board, index);
        if ((unsigned)file_of(square) >= FILES || (unsigned)rank_of(square) >= RANKS) continue;
        views[view(board.side, board.king, square)] = game.inputs[piece ^ board.side];
        views[RANKS * FILES + view(board.side ^ 1, board.enemy_king, square)] = game.inputs[piece ^ board.side ^ 1];
    }
    if (in_hand(board.hands, LANE)) views[2 * RANKS * FILES + game.inputs[LANE ^ board.side]] = in_hand(board.hands, LANE);
}

INLINE Board take_turn(Player &player, Board board, int nodes, Sample &place) {
    store(task.length, player.length);
    bool is_opening = player.length < player.opening, slips = draw(player) % SLIP == 0;
    int score = is_opening ? choose_at_random(board) : think(board, nodes);
    bool ends = is_opening ? task.best == PASS : adjudicate(player, board, score);
    Survey survey = survey_of(board);
    Sample sample = {};
    sample.score = score, sample.tables = by_tables(board), sample.phase = phase_of(board), sample.nodes = task.nodes;
    sample.standing = sample.tables + by_network(board);
    sample.is_quiet = !(is_opening || ends || survey.is_checked) && is_quiet(board, task.best);
    sample.is_quiet &= adjust_ending(board, survey, sample.standing) == sample.standing;
    sample.goes_on = !(is_opening || ends || slips);
    if (slips && !ends) choose_at_random(board);
    sample.step = ends ? PASS : task.best & CASTLES - 1;
    store(place, sample);
    store(player.length, ends ? 0 : player.length + 1);
    return ends ? board : play(board, task.best);
}

extern "C" __global__ void measure(int *size) { *size = sizeof(Player); }

extern "C" __global__ void __launch_bounds__(32, WARPS) play_on(
    const int *games, const Rules *rules, const Weights *weights, const Position *arrays, const unsigned char *inputs,
    const Slice *rows, const Slice *hands, const Slice *bias, const Slice *outputs,
    Player *players, unsigned seed, int nodes, int plies, Sample *samples, unsigned char *views
) {
    Player &player = players[blockIdx.x];
    int own = games[blockIdx.x];
    arrays += own * ARRAYS;
    store(game, {rules + own, weights + own, arrays + player.array, inputs + own * MAX_PIECES, rows, hands, bias, outputs});
    store(task, {&player});
    store(pawn_kinds, __ballot_sync(ALL_LANES, is_pawn(LANE)));
    store(player.seed, mixed(seed + mixed(blockIdx.x)));
    Board board = player.boards[LANE];
    if (player.length) refresh(board);  // the network has changed
    for (int at = blockIdx.x * plies; at < (blockIdx.x + 1) * plies; at++) {
        if (player.length == 0) board = new_game(player, arrays);
        write_views(views + (size_t)at * VIEW_BYTES, board);
        board = take_turn(player, board, nodes, samples[at]);
    }
    player.boards[LANE] = board;
}
