/*
 * The browser's front end to the benchmark's core. The page supplies the clock and the files, and
 * asks for one batch at a time, so that it can pause or stop between them.
 */
#include "core/batch.h"
#include "core/copy.h"
#include "core/stats.h"

#include <emscripten.h>

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(name)))

FROM_PAGE("nowNs") double page_now_ns(void);
FROM_PAGE("nothing") void page_nothing(void);
FROM_PAGE("readFirstByte") bool page_read_first_byte(void);
FROM_PAGE("read") long page_read(void *files, void *buffer, size_t size);
FROM_PAGE("write") long page_write(void *files, const void *buffer, size_t size);
FROM_PAGE("rewind") bool page_rewind(void *files);

enum { LARGEST_BUFFER = 16 << 20, MAX_SAMPLES = 4096 };

static char buffer[LARGEST_BUFFER];
static double samples[MAX_SAMPLES];
static struct timer timer;
static struct copy copy;
static struct operation operation;
static struct batch batch;

/* A browser inlines a call that it has seen go to only a few places, so there are eight. */
#define CALLEE(number)                                                                             \
    static int callee_##number(void) {                                                             \
        return number;                                                                             \
    }
// clang-format off
CALLEE(0) CALLEE(1) CALLEE(2) CALLEE(3) CALLEE(4) CALLEE(5) CALLEE(6) CALLEE(7)
static int (*volatile callees[])(void) = {callee_0, callee_1, callee_2, callee_3,
                                          callee_4, callee_5, callee_6, callee_7};
// clang-format on

static bool call_inside(void *state, uint32_t count) {
    (void)state;
    while (count--)
        callees[count % (sizeof callees / sizeof *callees)]();
    return true;
}

static bool call_javascript(void *state, uint32_t count) {
    (void)state;
    while (count--)
        page_nothing();
    return true;
}

static bool call_outside(void *state, uint32_t count) {
    (void)state;
    while (count--)
        if (!page_read_first_byte())
            return false;
    return true;
}

EMSCRIPTEN_KEEPALIVE void choose_inside(void) {
    operation = (struct operation){call_inside, NULL};
}

EMSCRIPTEN_KEEPALIVE void choose_javascript(void) {
    operation = (struct operation){call_javascript, NULL};
}

EMSCRIPTEN_KEEPALIVE void choose_outside(void) {
    operation = (struct operation){call_outside, NULL};
}

/* Both files are `length` long and at their start. */
EMSCRIPTEN_KEEPALIVE void choose_copy(size_t size, size_t length) {
    copy = (struct copy){.read = page_read,
                         .write = page_write,
                         .rewind = page_rewind,
                         .buffer = buffer,
                         .size = size,
                         .length = length};
    operation = (struct operation){copy_run, &copy};
}

/* Returns the clock's step. */
EMSCRIPTEN_KEEPALIVE double calibrate(void) {
    timer = timer_calibrate(page_now_ns);
    return timer.step_ns;
}

/*
 * A page's clock is slow to read, and unevenly so, which would swamp a call of a nanosecond. One
 * interruption can make a plan read it after every call, so take the best of several while they are
 * cheap, and then read it only a hundred times or so in a batch.
 */
EMSCRIPTEN_KEEPALIVE bool plan_batch(double target_ns) {
    double deadline = page_now_ns() + target_ns / 2;
    uint32_t count = 0;
    do {
        if (!batch_plan(&timer, operation, target_ns, &batch))
            return false;
        count = batch.count > count ? batch.count : count;
    } while (page_now_ns() < deadline);

    double stretch = target_ns / timer.step_ns / 4;
    bool stretches = timer_is_coarse(&timer) && count > 1 && stretch > 1;
    batch.count = stretches ? (uint32_t)(count * stretch) : count;
    return true;
}

EMSCRIPTEN_KEEPALIVE double time_batch(void) {
    return batch_time(&timer, operation, batch);
}

/* Where the page puts `count` samples to be summarized, or null if they would not fit. */
EMSCRIPTEN_KEEPALIVE double *sample_space(size_t count) {
    return count <= MAX_SAMPLES ? samples : NULL;
}

EMSCRIPTEN_KEEPALIVE const struct summary *summarize(size_t count) {
    static struct summary summary;
    summary = stats_summarize(samples, count);
    return &summary;
}
