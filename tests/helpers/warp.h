// Enough of CUDA to run a kernel of one warp a block on a CPU. Each lane is a coroutine, and they take turns at
// every collective call, so a read that no such call separates from another lane's write goes wrong here.
#include <algorithm>
#include <cstdlib>
#include <ucontext.h>
using std::max, std::min;

#define __device__
#define __global__
#define __shared__ static
#define __forceinline__ inline
#define __noinline__
#define __launch_bounds__(...)
#define __popc __builtin_popcount
#define __popcll __builtin_popcountll
#define __ffs __builtin_ffs

static struct { unsigned x; } threadIdx, blockIdx;

namespace warp {
static void *resume[33][5];
static unsigned given[2][32], calls[32];
static void (*body)();

[[gnu::noinline]] static void jump(unsigned lane) {
    threadIdx.x = lane;
    __builtin_longjmp(resume[lane], 1);
}

[[gnu::noinline]] static void yield(unsigned next) {
    if (!__builtin_setjmp(resume[threadIdx.x])) jump(next);
}

static const unsigned *gather(unsigned value) {
    unsigned *values = given[calls[threadIdx.x]++ & 1];
    values[threadIdx.x] = value;
    yield((threadIdx.x + 1) % 32);
    return values;
}

template <class Join> unsigned reduce(unsigned value, Join join) {
    static unsigned total;
    const unsigned *values = gather(value);
    if (threadIdx.x == 0) total = values[0];
    for (int lane = 1; lane < 32 && threadIdx.x == 0; lane++) total = join(total, values[lane]);
    return total;
}

static void live() {
    yield(32);
    body();
    jump(threadIdx.x + 1);
}

[[gnu::noinline]] static void begin(unsigned lane) {
    static char stacks[32][1 << 18];
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = {stacks[lane], 0, sizeof stacks[lane]};
    makecontext(&context, live, 0);
    threadIdx.x = lane;
    if (!__builtin_setjmp(resume[32])) setcontext(&context);
}

static void launch(unsigned blocks, void (*kernel)()) {
    body = kernel;
    for (blockIdx.x = 0; blockIdx.x < blocks; blockIdx.x++) {
        for (unsigned lane = 0; lane < 32; lane++) begin(lane);
        yield(0);
    }
}
}

inline void __syncwarp() { warp::gather(0); }
inline unsigned __shfl_sync(unsigned, unsigned value, int lane) { return warp::gather(value)[lane]; }
inline int __shfl_up_sync(unsigned, int value, unsigned by) { return warp::gather(value)[(threadIdx.x - by) % 32]; }
inline unsigned __reduce_or_sync(unsigned, unsigned value) { return warp::reduce(value, [](auto a, auto b) { return a | b; }); }
inline int __reduce_add_sync(unsigned, int value) { return warp::reduce(value, [](auto a, auto b) { return a + b; }); }
inline unsigned __reduce_max_sync(unsigned, unsigned value) { return warp::reduce(value, [](auto a, auto b) { return max(a, b); }); }
inline unsigned __ballot_sync(unsigned all, bool vote) { return __reduce_or_sync(all, (unsigned)vote << threadIdx.x); }
inline bool __any_sync(unsigned all, bool vote) { return __ballot_sync(all, vote); }
inline bool __all_sync(unsigned all, bool vote) { return __ballot_sync(all, vote) == all; }

inline unsigned __vadd2(unsigned a, unsigned b) { return (a + b & 0xFFFF) | (a >> 16) + (b >> 16) << 16; }
inline unsigned __vsub2(unsigned a, unsigned b) { return (a - b & 0xFFFF) | (a >> 16) - (b >> 16) << 16; }

inline unsigned __vimin_s16x2_relu(unsigned a, unsigned b) {
    auto half = [](short value, short most) { return (unsigned)max(0, (int)min(value, most)); };
    return half(a, b) | half(a >> 16, b >> 16) << 16;
}

inline unsigned __brev(unsigned bits) {
    bits = __builtin_bswap32(bits);
    bits = (bits & 0x0F0F0F0F) << 4 | bits >> 4 & 0x0F0F0F0F;
    bits = (bits & 0x33333333) << 2 | bits >> 2 & 0x33333333;
    return (bits & 0x55555555) << 1 | bits >> 1 & 0x55555555;
}

// An argument of a kernel, which is a pointer or a number.
struct Argument {
    long value;
    template <class Type> operator Type() const { return (Type)value; }
};

template <class... Types, size_t... at> void call(void (*kernel)(Types...), Argument *given, std::index_sequence<at...>) {
    kernel(given[at]...);
}

template <class... Types> void launch(void (*kernel)(Types...), unsigned blocks, Argument *given) {
    static Argument *arguments;
    static void (*chosen)(Types...);
    arguments = given, chosen = kernel;
    warp::launch(blocks, [] { call(chosen, arguments, std::index_sequence_for<Types...>()); });
}
