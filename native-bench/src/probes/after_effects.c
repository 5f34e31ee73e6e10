/*
 * What a syscall costs the code that runs after it. The same work is timed alone and with a call
 * between its repeats; whatever exceeds work plus call was lost from TLBs, caches and predictors.
 */
#include "probes/catalog.h"
#include "probes/resources.h"
#include "system/inline_syscall.h"

enum { MAX_PAGES = 2048, BRANCHES_A_BLOCK = 16, MAX_BLOCKS = 128 };

/* Both sweeps walk the very same pages, so that their placement cancels out. */
static bool link_pages(struct subject *subject) {
    static void *rings[32];
    void **ring = &rings[__builtin_ctz(subject->size)];
    /* Every third page is used, because some CPUs merge adjacent pages into one TLB entry. */
    size_t stride = 3 * (size_t)sysconf(_SC_PAGESIZE);
    if (!*ring) {
        char *memory = map_pages(subject, subject->size * stride);
        if (!memory)
            return false;
        *ring = link_ring(memory, subject->size, stride);
    }
    subject->state = *ring;
    return true;
}

static void walk_pages(struct subject *subject) {
    subject->state = follow_ring(subject->state, subject->size);
}

/* Each block is a function of its own, whose branches go the way its pattern says. */
#define BRANCH(bit)                                                                                \
    if (pattern & 1U << (bit))                                                                     \
        __asm__ volatile("nop");
#define FOUR_BRANCHES(bit) BRANCH(bit) BRANCH((bit) + 1) BRANCH((bit) + 2) BRANCH((bit) + 3)
#define DEFINE_BLOCK(n)                                                                            \
    __attribute__((noinline)) static void block_##n(void) {                                        \
        unsigned pattern = 0##n * 40503U;                                                          \
        __asm__ volatile("" : "+r"(pattern));                                                      \
        FOUR_BRANCHES(0) FOUR_BRANCHES(4) FOUR_BRANCHES(8) FOUR_BRANCHES(12)                       \
    }
#define CALL_BLOCK(n)                                                                              \
    block_##n();                                                                                   \
    if (--blocks == 0)                                                                             \
        return;

/* Applies `each` to the octal numbers 000 to 177. */
/* clang-format off */
#define EACH_8(each, n) \
    each(n##0) each(n##1) each(n##2) each(n##3) each(n##4) each(n##5) each(n##6) each(n##7)
#define EACH_64(each, n) \
    EACH_8(each, n##0) EACH_8(each, n##1) EACH_8(each, n##2) EACH_8(each, n##3) \
    EACH_8(each, n##4) EACH_8(each, n##5) EACH_8(each, n##6) EACH_8(each, n##7)
#define EACH_BLOCK(each) EACH_64(each, 0) EACH_64(each, 1)
/* clang-format on */

EACH_BLOCK(DEFINE_BLOCK)

__attribute__((noinline)) static void run_branches(struct subject *subject) {
    uint32_t blocks = subject->size / BRANCHES_A_BLOCK;
    EACH_BLOCK(CALL_BLOCK)
}

/* Without this the CPU would overlap one repeat with the next, which a syscall never lets it. */
static void finish_earlier_work(void) {
#if defined(__x86_64__)
    __asm__ volatile("lfence");
#elif defined(__aarch64__)
    __asm__ volatile("dsb nshld; isb");
#endif
}

__attribute__((always_inline)) static inline bool
repeat(struct subject *subject, uint32_t turns, void (*work)(struct subject *), bool with_call) {
    while (turns--) {
        work(subject);
        finish_earlier_work();
        if (with_call && inline_syscall(SYS_getppid, 0, 0) < 0)
            return declined(subject, "getppid was refused");
    }
    return true;
}

static bool pages_alone(struct subject *subject, uint32_t turns) {
    return repeat(subject, turns, walk_pages, false);
}

static bool pages_with_call(struct subject *subject, uint32_t turns) {
    return repeat(subject, turns, walk_pages, true);
}

static bool branches_alone(struct subject *subject, uint32_t turns) {
    return repeat(subject, turns, run_branches, false);
}

static bool branches_with_call(struct subject *subject, uint32_t turns) {
    return repeat(subject, turns, run_branches, true);
}

static const struct sweep PAGES = {"pages", 1, MAX_PAGES};
static const struct sweep BRANCHES = {"branches", BRANCHES_A_BLOCK, MAX_BLOCKS *BRANCHES_A_BLOCK};

static const struct probe PROBES[] = {
    {"after_pages_alone", "a walk over pages", pages_alone, link_pages, LONG_BATCH,
     .sweep = &PAGES},
    {"after_pages_with_call", "the same walk and a syscall", pages_with_call, link_pages,
     LONG_BATCH, .sweep = &PAGES},
    {"after_branches_alone", "a run of branches and returns", branches_alone, .flags = LONG_BATCH,
     .sweep = &BRANCHES},
    {"after_branches_with_call", "the same run and a syscall", branches_with_call,
     .flags = LONG_BATCH, .sweep = &BRANCHES},
};
const struct group after_effects = GROUP("after", STAGE_AFTER_EFFECTS, PROBES);
