// Attacks and moves. Each lane takes one piece, of either side, and the pawns move as sets.
//
// Only self-play depends on these, so a pawn always becomes the strongest piece that it may.

const unsigned OF_BLACK = 0xAAAAAAA8u, OF_WHITE = 0x55555554u;  // sets of pieces

__shared__ unsigned pawn_kinds;
__shared__ unsigned char piece_squares[32];

struct Survey {
    Bits own, enemies, pawns;
    Bits guarded, pawn_guarded;  // by the enemy's men but his king, and by his pawns
    Bits moves, takes;  // of this lane's piece, whatever stands there
    int square, piece;
    bool is_checked, takes_king;
};

INLINE constexpr Bits ray(int offset, int length = MAX_SIDE - 1) {
    return length ? (Bits)1 << offset * length | ray(offset, length - 1) : 0;
}

// What is seen toward the higher squares, up to the first man or wall; or with `hops`, from there to the second.
template <bool hops> INLINE Bits upward(Bits taken, int square) {
    constexpr Bits rays[] = {ray(1), ray(WIDTH - 1), ray(WIDTH), ray(WIDTH + 1)};
    Bits seen = 0;
    taken >>= square;
#pragma unroll
    for (int way = 0; way < 4; way++) {
        Bits stops = taken & rays[way], later = stops & stops - 1;
        seen |= rays[way] & (hops ? (later ^ later - 1) & ~(stops ^ stops - 1) : stops ^ stops - 1);
    }
    return seen << square;
}

INLINE Bits reversed(Bits squares) {
    return by_words([&](int index) { return __brev(word(squares, 3 - index)); });
}

template <bool hops> INLINE Bits sight(Bits taken, int square) {
    return upward<hops>(taken, square) | reversed(upward<hops>(reversed(taken), 127 - square));
}

// Lanes go their own ways here.
INLINE void add_far_targets(Survey &survey, Bits taken) {
    const Mover &mover = game.rules->movers[survey.piece];
    Bits beyond = sight<true>(taken, survey.square);
    for (unsigned ways = mover.hop_directions; ways; ways &= ways - 1) {
        int way = __ffs(ways) - 1;
        Bits line = 0;
        for (int run = 0; run < MAX_SIDE; run++) line |= read(game.rules->rays[survey.square][way][run]);
        survey.moves |= mover.hop_move[way] ? beyond & line : 0;
        survey.takes |= mover.hop_take[way] ? beyond & line : 0;
    }
    for (int index = 0; index < mover.gated; index++) {
        const Gated &leap = game.rules->gated[survey.piece][index];
        unsigned file = file_of(survey.square) + leap.files, rank = rank_of(survey.square) + leap.ranks;
        if (file >= FILES || rank >= RANKS) continue;
        int men = 0;
        for (int gate = 0; gate < leap.gates; gate++) men += holds(taken, survey.square + leap.offsets[gate]);
        Bits target = men == leap.screens ? only(survey.square + leap.files + WIDTH * leap.ranks) : 0;
        survey.moves |= leap.moves ? target : 0;
        survey.takes |= leap.takes ? target : 0;
    }
}

// The square of the piece that falls to this lane, or NOWHERE.
INLINE int deal(Bits pieces) {
    int dealt = 0;
#pragma unroll
    for (int index = 0; index < 4; index++) {
        unsigned some = word(pieces, index);
        int at = dealt + __popc(some & (1u << LANE) - 1);
        if (some >> LANE & 1 && at < 32) piece_squares[at] = 32 * index + LANE;
        dealt += __popc(some);
    }
    __syncwarp();
    return LANE < dealt ? piece_squares[LANE] : NOWHERE;
}

INLINE Bits pawn_attacks(Bits pawns, int colour) { return advanced(pawns << 1 | pawns >> 1, colour); }

INLINE const Span &span(int origin, int target) {
    return game.rules->spans[game.rules->squares[target].wide - game.rules->squares[origin].wide + SPAN_CENTRE];
}

INLINE Survey survey_of(const Board &board) {
    Survey survey;
    survey.own = squares_of(board, board.side ? OF_BLACK : OF_WHITE);
    survey.enemies = squares_of(board, board.side ? OF_WHITE : OF_BLACK);
    survey.pawns = squares_of(board, pawn_kinds);
    survey.square = deal((survey.own | survey.enemies) & ~survey.pawns);
    survey.piece = piece_on(board, survey.square);

    Bits taken = survey.own | survey.enemies | ~read(game.rules->playable), seen = sight<false>(taken, survey.square);
    const Targets &table = game.rules->targets[survey.piece][survey.square];
    survey.moves = seen & read(table.ride_moves) | read(table.leap_moves);
    survey.takes = seen & read(table.ride_takes) | read(table.leap_takes);
    if (game.rules->movers[survey.piece].far) add_far_targets(survey, taken);
    if (game.rules->combined.confinement.on) {
        survey.moves &= read(game.rules->regions[survey.piece]);
        survey.takes &= read(game.rules->regions[survey.piece]);
    }

    bool is_own = (survey.piece & 1) == board.side;
    survey.pawn_guarded = pawn_attacks(survey.pawns & survey.enemies, board.side ^ 1);
    survey.guarded = survey.pawn_guarded | union_of_lanes(is_own || survey.square == board.enemy_king ? 0 : survey.takes);
    survey.is_checked = holds(survey.guarded, board.king);
    Bits threats = (is_own ? survey.takes : 0) | pawn_attacks(survey.pawns & survey.own, board.side);
    if (game.rules->combined.facing && survey.square == board.king)
        threats |= game.rules->combined.facing >> span(board.king, board.enemy_king).direction & 1 ? seen : 0;
    survey.takes_king = __any_sync(ALL_LANES, holds(threats, board.enemy_king));
    return survey;
}

// Each lane lists `move + stride * target` for its own targets. Returns the new length, which may pass MAX_MOVES.
INLINE int append(unsigned *list, int count, unsigned move, int stride, Bits targets) {
    int own = population(targets), end = own;
#pragma unroll
    for (int apart = 1; apart < 32; apart *= 2) {
        int before = __shfl_up_sync(ALL_LANES, end, apart);
        end += LANE >= apart ? before : 0;
    }
    int at = count + end - own;
#pragma unroll
    for (int index = 0; index < 4; index++)
        for (unsigned left = word(targets, index); left && at < MAX_MOVES; left &= left - 1)
            list[at++] = move + stride * (32 * index + __ffs(left) - 1);
    return count + __shfl_sync(ALL_LANES, end, 31);
}

// Lanes 0 and 1 list the captures, and the next three the advances by one square, two and three.
INLINE int append_pawn_moves(unsigned *list, int count, const Board &board, const Survey &survey, Bits empty, Bits stops) {
    int side = board.side, offset = forward(side) * max(1, LANE - 1);
    Bits targets = survey.pawns & survey.own;
    if (LANE < 2) {
        Bits passed = 0;
        for (int behind = 1; board.runner && behind <= board.passed; behind++)
            passed |= only(board.runner + behind * forward(side)) & read(game.rules->passable[side]);
        targets = advanced(LANE ? targets << 1 : targets >> 1, side) & (survey.enemies | passed);
        offset += 2 * LANE - 1;
    } else if (LANE < 5) {
        targets &= LANE == 2 ? ~(Bits)0 : read(game.rules->runways[side][LANE - 3]);
        for (int run = 1; run < LANE; run++) targets = advanced(targets, side) & empty;
        targets &= stops;
    }
    return append(list, count, -offset, 1 + (1 << TARGET_SHIFT), LANE < 5 ? targets : 0);
}

INLINE int append_castling(unsigned *list, int count, const Board &board, const Survey &survey) {
    for (int right = 2 * board.side; right < 2 * board.side + 2; right++) {
        const Castling &way = game.start->castlings[right];
        if (!(board.castling >> right & 1) || read(way.path) & (survey.own | survey.enemies)) continue;
        if (survey.guarded & 2 * only(max(way.king_from, way.king_to)) - only(min(way.king_from, way.king_to))) continue;
        if (count < MAX_MOVES) store(list[count++], way.king_from | way.written_to << TARGET_SHIFT | CASTLES);
    }
    return count;
}

// Origins and targets: of all moves, or only of captures and promotions. Some may leave the king in check.
INLINE int list_moves(unsigned *list, const Board &board, const Survey &survey, bool all) {
    Bits empty = read(game.rules->playable) & ~(survey.own | survey.enemies), stops = all ? empty : 0;
    bool is_own = (survey.piece & 1) == board.side, is_king = survey.square == board.king;
    if (survey.is_checked && !game.rules->hoppers) {
        bool checks = !is_own && holds(survey.takes, board.king);
        stops &= union_of_lanes(checks ? survey.takes : 0) & read(game.rules->stars[board.king]);
    }
    Bits targets = survey.takes & survey.enemies | survey.moves & (is_king && all ? empty : stops);
    int count = append(list, 0, survey.square, 1 << TARGET_SHIFT, !is_own ? 0 : is_king ? targets & ~survey.guarded : targets);
    if (HAS_HANDS && all) {
        Bits region = (LANE & 1) == board.side && in_hand(board.hands, LANE) ? read(game.rules->combined.drops.regions[LANE]) : 0;
        count = append(list, count, LANE << PIECE_SHIFT, 1 << TARGET_SHIFT, region & stops);
    }
    if (!all) stops = advanced(read(game.rules->brink[board.side]), board.side);
    count = append_pawn_moves(list, count, board, survey, empty, stops);
    if (all && board.castling) count = append_castling(list, count, board, survey);
    __syncwarp();
    return min(count, MAX_MOVES);
}

// What a pawn becomes in its zone: itself if it may not be promoted, or EMPTY if it then may not go there.
INLINE int promoted(const Board &board, int pawn, int target, int strongest) {
    int zone = game.rules->zone[board.side][target];
    return !zone ? pawn : strongest ? strongest : zone == MUST_PROMOTE ? EMPTY : pawn;
}

INLINE int strongest_promotion(const Board &board, const Survey &survey) {
    if (!(survey.pawns & survey.own & read(game.rules->brink[board.side]))) return EMPTY;
    if (__all_sync(ALL_LANES, survey.square)) return EMPTY;  // there is no lane for one more
    const unsigned char *choice = game.rules->promotions[board.side];
    for (; *choice; choice++) {
        const Mover &mover = game.rules->movers[*choice];
        if (__popc(__ballot_sync(ALL_LANES, mover.alike >> survey.piece & 1)) < mover.promotion_limit) break;
    }
    return *choice;
}
