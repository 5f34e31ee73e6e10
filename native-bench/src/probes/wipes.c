/*
 * What a syscall wipes. Work that leans on one structure alone is timed warm, just after a call,
 * and just after user code has displaced it. Only the work is timed, never the call.
 */
#include "probes/wipes.h"

#include "probes/catalog.h"
#include "probes/resources.h"
#include "probes/wipe_code.h"

#include <sys/mman.h>

#if HAS_WIPE_CODE

enum { LINE = 64, UNTIMED_TURNS = 4 };

/* Beyond the first-level cache, and within the second. Apple's L1 holds 128 KiB. */
#if defined(__x86_64__)
enum { DISPLACING_BYTES = 96 * KIB };
#else
enum { DISPLACING_BYTES = 256 * KIB };
#endif

/* In pages. The largest second-level TLBs hold 4096. */
enum { BEYOND_L1_TLB = 384, BEYOND_L2_TLB = 5120, ZERO_PAGES = 1024 + BEYOND_L2_TLB };

/* Returns the ticks that the work took. */
typedef uint64_t trial(struct subject *subject, enum wipe_state state);

#define INLINE __attribute__((always_inline)) static inline

/* No return may come between the call and the work, or its misprediction would be timed too. */
INLINE uint64_t start_after(struct subject *subject, enum wipe_state state) {
    if (state == WIPE_CALL && inline_syscall(SYS_getppid, 0, 0) < 0)
        declined(subject, "getppid was refused");
    return wipe_ticks();
}

/* The counter's step may be longer than the work, but the mean over a batch is still accurate. */
static bool repeat(struct subject *subject, uint32_t turns, trial *work, enum wipe_state state) {
    const struct timer *timer = &subject->surroundings->timer;
    double first_ns = timer->now_ns();
    uint64_t first = wipe_ticks();
    for (int i = 0; i < UNTIMED_TURNS; i++)
        work(subject, state == WIPE_COLD ? WIPE_WARM : state);
    uint64_t total = 0;
    while (turns--)
        total += work(subject, state);
    double ns = timer->now_ns() - first_ns - timer->cost_ns;
    uint64_t ticks = wipe_ticks() - first;
    subject->timed_ns = ticks ? (double)total * ns / (double)ticks : 0;
    return !subject->reason[0];
}

/* Where the vDSO is not trusted with the counter, reading it may itself enter the kernel. */
static bool needs_counter(struct subject *subject) {
    return subject->surroundings->clock_in_vdso ||
           declined(subject, "the clock cannot be read without entering the kernel");
}

/* All three states walk the very same lines, so that their placement cancels out. */
static bool link_lines(struct subject *subject) {
    static char *rings[32];
    char **ring = &rings[__builtin_ctz(subject->size)];
    size_t bytes = subject->size * LINE + DISPLACING_BYTES;
    if (!*ring && (*ring = map_pages(subject, bytes))) {
        for (size_t at = 0; at < bytes; at += LINE)
            (*ring)[at] = 1;
        link_ring(*ring, subject->size, LINE);
    }
    subject->state = *ring;
    return *ring && needs_counter(subject);
}

static uint64_t l1_data(struct subject *subject, enum wipe_state state) {
    char *ring = subject->state;
    const volatile char *beyond = ring + subject->size * LINE;
    for (size_t at = 0; state == WIPE_COLD && at < DISPLACING_BYTES; at += LINE)
        (void)beyond[at];
    size_t lines = subject->size;
    uint64_t start = start_after(subject, state);
    KEEP(follow_ring(ring, lines));
    return wipe_ticks() - start;
}

/* Pages that were never written are all the kernel's one page of zeros. A walk over them needs a
 * TLB entry each but one line of data in all, so a wiped cache cannot pass for a wiped TLB. */
static struct {
    const char *first;
    size_t page;
} zeros;

static bool map_zeros(struct subject *subject) {
    if (zeros.first)
        return needs_counter(subject);
    zeros.page = (size_t)sysconf(_SC_PAGESIZE);
    size_t bytes = ZERO_PAGES * zeros.page;
    char *pages = mmap(NULL, bytes, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return refused(subject, "mmap");
    madvise(pages, bytes, MADV_NOHUGEPAGE);
    /* Linux 5.14's MADV_POPULATE_READ saves a fault a page. */
    enum { POPULATE_READ = 22 };
    madvise(pages, bytes, POPULATE_READ);
    for (size_t at = 0; at < bytes; at += zeros.page)
        (void)*(volatile char *)&pages[at];
    zeros.first = pages;
    return needs_counter(subject);
}

/* Each address waits for the zero before it. Page i leads to 5i + 1, which visits them all. */
INLINE uint64_t walk_zeros(struct subject *subject, enum wipe_state state, size_t displacing) {
    size_t page = zeros.page;
    size_t pages = subject->size;
    const char *first = zeros.first;
    for (size_t i = 0; state == WIPE_COLD && i < displacing; i++)
        (void)*(const volatile char *)(first + (pages + i) * page);
    size_t zero = 0;
    uint64_t start = start_after(subject, state);
    for (size_t left = pages, i = 0; left > 0; left--, i = (5 * i + 1) & (pages - 1)) {
        const char *next = first + i * page;
        __asm__("" : "+r"(next));
        zero = *(const volatile size_t *)(next + zero);
    }
    return wipe_ticks() - start;
}

static uint64_t l1_tlb(struct subject *subject, enum wipe_state state) {
    return walk_zeros(subject, state, BEYOND_L1_TLB);
}

static uint64_t l2_tlb(struct subject *subject, enum wipe_state state) {
    return walk_zeros(subject, state, BEYOND_L2_TLB);
}

static uint64_t l1_code(struct subject *subject, enum wipe_state state) {
    if (state == WIPE_COLD)
        wipe_displace_lines();
    uint64_t lines = subject->size;
    uint64_t start = start_after(subject, state);
    wipe_run_lines(lines);
    return wipe_ticks() - start;
}

struct descent {
    struct subject *subject;
    enum wipe_state state;
};

static uint64_t at_the_bottom(void *argument) {
    const struct descent *descent = argument;
    if (descent->state == WIPE_COLD)
        wipe_displace_returns();
    return start_after(descent->subject, descent->state);
}

static uint64_t returns(struct subject *subject, enum wipe_state state) {
    uint64_t start = wipe_descend(&(struct descent){subject, state}, at_the_bottom, subject->size);
    return wipe_ticks() - start;
}

/* A predictor that has forgotten a pattern gets half of it right, as it does with a new pattern. */
static uint64_t branches(struct subject *subject, enum wipe_state state) {
    uint64_t pattern = 0xb4d2c6a95e3871e4;
    if (state == WIPE_COLD)
        pattern = (uint64_t)next_random(&subject->position) << 32 ^ next_random(&subject->position);
    uint64_t count = subject->size;
    uint64_t start = start_after(subject, state);
    wipe_run_branches(count, pattern);
    return wipe_ticks() - start;
}

#define PREPARE_l1_data link_lines
#define PREPARE_l1_tlb map_zeros
#define PREPARE_l2_tlb map_zeros
#define PREPARE_l1_code needs_counter
#define PREPARE_returns needs_counter
#define PREPARE_branches needs_counter

#define LOOP(id, suffix, state)                                                                    \
    static bool id##_##suffix(struct subject *subject, uint32_t turns) {                           \
        return repeat(subject, turns, id, state);                                                  \
    }
#define LOOPS(id, name, unit, first, last)                                                         \
    LOOP(id, warm, WIPE_WARM) LOOP(id, call, WIPE_CALL) LOOP(id, cold, WIPE_COLD)
EACH_STRUCTURE(LOOPS)
#define CODE(id, suffix) id##_##suffix, PREPARE_##id

#else

static bool unsupported(struct subject *subject, uint32_t turns) {
    (void)turns;
    return declined(subject, "written for x86-64 and arm64 only");
}
#define CODE(id, suffix) unsupported

#endif

#define SIZES(id, name, unit, first, last)                                                         \
    static const struct sweep id##_sizes = {unit, first, last};
EACH_STRUCTURE(SIZES)

/* Short batches are quiet more often, but Arm's slow counter needs many turns for a good mean. */
#if defined(__aarch64__)
enum { FLAGS = TIMES_ITSELF | LONG_BATCH };
#else
enum { FLAGS = TIMES_ITSELF };
#endif

#define ROW(id, suffix, about)                                                                     \
    {"wipe_" #id "_" #suffix, about, CODE(id, suffix), .flags = FLAGS, .sweep = &id##_sizes},
#define ROWS(id, name, unit, first, last)                                                          \
    ROW(id, warm, "work that needs the " name)                                                     \
    ROW(id, call, "the same just after a syscall")                                                 \
    ROW(id, cold, "the same after displacing it on purpose")

static const struct probe PROBES[] = {EACH_STRUCTURE(ROWS)};
const struct group wipes = GROUP("wipes", STAGE_WIPES, PROBES);
