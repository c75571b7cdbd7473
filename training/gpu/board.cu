// A position, held in the registers of one warp, and its evaluation. `players.py` declares the records and constants.
//
// The 32 lanes of a warp play one game together. They take the same branches, except where a comment says otherwise.

typedef unsigned __int128 Bits;

#define LANE ((int)threadIdx.x)
#define ALL_LANES 0xFFFFFFFFu
#define INLINE __device__ __forceinline__

const int PAIRS = NEURONS / 64;  // of 16-bit neurons, in one lane

// A lane's share of an accumulator, or of a row of weights.
struct alignas(PAIRS % 4 ? 4 : 16) Slice {
    unsigned pairs[PAIRS];
};

struct Board {
    Slice movers, opponents;
    unsigned cells;  // byte n is the piece on square 32 * n + LANE
    unsigned long long hands;  // as in `State.extra`
    unsigned key;
    int value;  // White's pair, by the piece-square tables
    int forces;  // a pair too: White's, then Black's
    unsigned char king, enemy_king, side, castling, runner, passed, clock;
};

// What the game in hand is played by.
__shared__ struct {
    const Rules *rules;
    const Weights *weights;
    const Position *start;
    const unsigned char *inputs;  // by piece: its place among the network's rows
    const Slice *rows, *hands, *bias, *outputs;
} game;

// All lanes give the same value, and all can read it afterwards.
template <class Type> INLINE void store(Type &place, Type value) {
    __syncwarp();
    if (LANE == 0) place = value;
    __syncwarp();
}

INLINE Bits only(int square) { return (Bits)1 << square; }
INLINE Bits read(const Bitboard &stored) { return (Bits)stored.words[1] << 64 | stored.words[0]; }
INLINE unsigned word(Bits squares, int index) { return squares >> 32 * index; }
INLINE bool holds(Bits squares, int square) { return squares >> square & 1; }
INLINE Bits advanced(Bits squares, int colour) { return colour ? squares >> WIDTH : squares << WIDTH; }
INLINE int forward(int colour) { return WIDTH - 2 * WIDTH * colour; }
INLINE int file_of(int square) { return square % WIDTH - 1; }
INLINE int rank_of(int square) { return square / WIDTH - 1; }
INLINE int middle_of(int pair) { return (short)pair; }
INLINE int end_of(int pair) { return pair + 0x8000 >> 16; }
INLINE bool is_pawn(int piece) { return game.rules->movers[piece].group >= PAWNS; }
INLINE int worth(int piece) { return game.weights->pieces[piece].worth; }

template <class Word> INLINE Bits by_words(Word of) {
    Bits squares = 0;
#pragma unroll
    for (int index = 0; index < 4; index++) squares |= (Bits)of(index) << 32 * index;
    return squares;
}

INLINE int population(Bits squares) { return __popcll(squares) + __popcll(squares >> 64); }

INLINE Bits union_of_lanes(Bits squares) {
    return by_words([&](int index) { return __reduce_or_sync(ALL_LANES, word(squares, index)); });
}

INLINE int cell(const Board &board, int index) { return board.cells >> 8 * index & 255; }

// Each lane may ask about a square of its own.
INLINE int piece_on(const Board &board, int square) {
    return __shfl_sync(ALL_LANES, board.cells, square & 31) >> 8 * (square >> 5) & 255;
}

// The squares whose piece is among a set of them.
INLINE Bits squares_of(const Board &board, unsigned pieces) {
    return by_words([&](int index) { return __ballot_sync(ALL_LANES, pieces >> cell(board, index) & 1); });
}

INLINE bool is_mirrored(int king) { return 2 * file_of(king) + 1 < FILES; }

// Where a side sees a square, as in `eval/nnue/inference.py`, but numbered along the ranks with no wall.
INLINE int view(int colour, int king, int square) {
    int rank = colour ? RANKS - 1 - rank_of(square) : rank_of(square);
    return rank * FILES + (is_mirrored(king) ? FILES - 1 - file_of(square) : file_of(square));
}

INLINE Slice row_of(int colour, int king, int piece, int square) {
    return game.rows[(game.inputs[piece ^ colour] * RANKS * FILES + view(colour, king, square)) * 32 + LANE];
}

// Of the last of `count` in hand.
INLINE Slice hand_row(int colour, int piece, int count) {
    return game.hands[(game.inputs[piece ^ colour] * HAND_ROWS + min(count, HAND_ROWS) - 1) * 32 + LANE];
}

INLINE int in_hand(unsigned long long hands, int piece) {
    return HAS_HANDS ? hands >> game.rules->movers[piece].hand_shift & game.rules->movers[piece].hand_mask : 0;
}

template <int sign> INLINE void add(Slice &sum, Slice row) {
#pragma unroll
    for (int at = 0; at < PAIRS; at++)
        sum.pairs[at] = sign > 0 ? __vadd2(sum.pairs[at], row.pairs[at]) : __vsub2(sum.pairs[at], row.pairs[at]);
}

__device__ __noinline__ Slice accumulate(unsigned cells, unsigned long long hands, int colour, int king) {
    Slice sum = game.bias[LANE];
    for (int index = 0; index < 4; index++, cells >>= 8)
        for (unsigned men = __ballot_sync(ALL_LANES, cells & 255); men; men &= men - 1) {
            int lane = __ffs(men) - 1;
            add<1>(sum, row_of(colour, king, __shfl_sync(ALL_LANES, cells, lane) & 255, 32 * index + lane));
        }
    for (int piece = 0; HAS_HANDS && piece < MAX_PIECES; piece++)
        for (int count = in_hand(hands, piece); count; count--) add<1>(sum, hand_row(colour, piece, count));
    return sum;
}

// Put a man on a vacant square, or with a sign of -1 lift him.
template <int sign> INLINE void change(Board &board, int piece, int square) {
    board.cells ^= LANE == (square & 31) ? piece << 8 * (square >> 5) : 0;
    board.key ^= game.rules->piece_keys[piece][square];
    board.value += sign * game.start->values[piece][square];
    board.forces += sign * (game.weights->pieces[piece].force << 16 * (piece & 1));
    add<sign>(board.movers, row_of(board.side, board.king, piece, square));
    add<sign>(board.opponents, row_of(board.side ^ 1, board.enemy_king, piece, square));
}

template <int sign> INLINE void change_hand(Board &board, int piece) {
    int count = in_hand(board.hands, piece) + (sign > 0);
    board.hands += sign * (1ll << game.rules->movers[piece].hand_shift);
    board.key ^= game.rules->piece_keys[piece][count] >> 32;
    board.value += sign * (piece & 1 ? -1 : 1) * game.weights->pieces[piece].in_hand;
    board.forces += sign * (game.weights->pieces[piece].force << 16 * (piece & 1));
    add<sign>(board.movers, hand_row(board.side, piece, count));
    add<sign>(board.opponents, hand_row(board.side ^ 1, piece, count));
}

// A move has the origin, target and piece of a step (`movegen/board/steps.py`), then this flag, and then its rank.
const unsigned CASTLES = MAX_PIECES << PIECE_SHIFT, PASS = 0;
const int RANK_SHIFT = 20;

INLINE int origin_of(unsigned move) { return move & 127; }
INLINE int target_of(unsigned move) { return move >> TARGET_SHIFT & 127; }
INLINE int piece_of(unsigned move) { return move >> PIECE_SHIFT & MAX_PIECES - 1; }

INLINE void move_men(Board &board, unsigned move) {
    int origin = origin_of(move), target = target_of(move), piece = piece_on(board, origin);
    int captive = target, rook_to = NOWHERE, runner = board.runner;
    board.runner = NOWHERE;
    board.castling &= ~(game.start->forfeits[origin] | game.start->forfeits[target]);
    if (move & CASTLES) {
        const Castling &way = game.start->castlings[2 * board.side + (target < origin)];
        target = way.king_to, captive = way.rook_from, rook_to = way.rook_to;
    } else if (is_pawn(piece)) {
        int distance = abs(target - origin);
        board.clock = 0;
        if (distance > WIDTH + 1 && game.rules->en_passant) board.runner = target, board.passed = distance / WIDTH - 1;
        if (distance % WIDTH && !piece_on(board, target)) captive = runner;
    }
    int victim = piece_on(board, captive);
    if (victim) change<-1>(board, victim, captive);
    if (victim && !rook_to) board.clock = 0;
    if (HAS_HANDS && !rook_to && game.rules->combined.drops.captives[victim])
        change_hand<1>(board, game.rules->combined.drops.captives[victim]);
    if (HAS_HANDS && !origin) change_hand<-1>(board, piece_of(move)), board.clock = 0;
    else change<-1>(board, piece, origin);
    change<1>(board, piece_of(move), target);
    if (rook_to) change<1>(board, victim, rook_to);
    if (origin != board.king) return;
    board.king = target;
    if (is_mirrored(origin) != is_mirrored(target)) board.movers = accumulate(board.cells, board.hands, board.side, target);
}

INLINE Board play(Board board, unsigned move) {
    board.clock++;
    if (move == PASS) board.runner = NOWHERE, board.clock = 0;
    else move_men(board, move);
    Board next = board;
    next.movers = board.opponents, next.opponents = board.movers;
    next.king = board.enemy_king, next.enemy_king = board.king;
    next.side ^= 1;
    next.key ^= game.rules->side_key;
    return next;
}

// Its accumulators are left for the caller to fill.
INLINE Board first_board() {
    const Position &start = *game.start;
    Board board = {};
    for (int index = 0; index < 4; index++) {
        int piece = start.board[32 * index + LANE];
        board.cells |= piece == WALL ? 0 : piece << 8 * index;
        board.forces += __reduce_add_sync(ALL_LANES, game.weights->pieces[piece].force << 16 * (piece & 1));
    }
    board.value = start.now.value, board.side = start.now.side, board.castling = start.now.castling;
    board.king = start.now.king[board.side], board.enemy_king = start.now.king[board.side ^ 1];
    for (int piece = 0; HAS_HANDS && piece < MAX_PIECES; piece++)
        for (int count = in_hand(start.now.extra, piece); count; count--) change_hand<1>(board, piece);
    return board;
}

// The share of the middle game, out of FULL_PHASE.
INLINE int phase_of(const Board &board) {
    int above = middle_of(board.forces) + end_of(board.forces) - (int)game.weights->phase_floor;
    return max(0, min(above * (int)game.weights->phase_scale >> 16, FULL_PHASE));
}

INLINE int blend(int phase, int middle, int end) { return (middle * phase + end * (FULL_PHASE - phase)) / FULL_PHASE; }

// Centipawns for the mover, here and below.
INLINE int by_tables(const Board &board) {
    int pair = (board.side ? -board.value : board.value) + game.weights->tempo;
    return blend(phase_of(board), middle_of(pair), end_of(pair));
}

INLINE void add_outputs(const Slice &sum, int other, int &middle, int &end) {
    Slice middles = game.outputs[other * 32 + LANE], ends = game.outputs[(2 + other) * 32 + LANE];
#pragma unroll
    for (int at = 0; at < PAIRS; at++) {
        unsigned clipped = __vimin_s16x2_relu(sum.pairs[at], MAX_ACTIVATION * 0x10001);
        int low = clipped & 0xFFFF, high = clipped >> 16;
        middle += low * low * (short)middles.pairs[at] + high * high * ((int)middles.pairs[at] >> 16);
        end += low * low * (short)ends.pairs[at] + high * high * ((int)ends.pairs[at] >> 16);
    }
}

INLINE int by_network(const Board &board) {
    const int EARLY_SHIFT = 5;  // so that the sum of the lanes fits
    int middle = 0, end = 0;
    add_outputs(board.movers, 0, middle, end);
    add_outputs(board.opponents, 1, middle, end);
    middle = __reduce_add_sync(ALL_LANES, middle >> EARLY_SHIFT) >> OUTPUT_SHIFT - EARLY_SHIFT;
    end = __reduce_add_sync(ALL_LANES, end >> EARLY_SHIFT) >> OUTPUT_SHIFT - EARLY_SHIFT;
    return blend(phase_of(board), middle, end);
}
