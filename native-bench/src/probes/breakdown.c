/*
 * The way in and the way out, without privilege: the timestamp that a real clock_gettime syscall
 * takes in the kernel falls between two taken in user mode.
 */
#include "probes/catalog.h"
#include "system/clock.h"
#include "system/inline_syscall.h"

/* A batch's mean is accurate with clock steps up to this size, as readings start anywhere in
 * one. */
static const double MAX_STEP_NS = 120;

static bool needs_fine_vdso_clock(struct subject *subject) {
    if (!subject->surroundings->clock_in_vdso)
        return declined(subject, "the clock cannot be read without entering the kernel");
    return subject->surroundings->timer.step_ns <= MAX_STEP_NS ||
           declined(subject, "the clock's steps are too large to split one call");
}

static int64_t nanoseconds(int64_t seconds, int64_t fraction) {
    return seconds * 1000000000 + fraction;
}

static bool time_one_way(struct subject *subject, uint32_t turns, bool way_in) {
    int64_t total = 0;
    while (turns--) {
        struct timespec first;
        struct timespec before;
        struct timespec after;
        struct kernel_time inside = {0};
        clock_gettime(CLOCK_MONOTONIC, &first);
        clock_gettime(CLOCK_MONOTONIC, &before);
        long result = inline_syscall(SYS_KERNEL_CLOCK, CLOCK_MONOTONIC, (long)&inside);
        clock_gettime(CLOCK_MONOTONIC, &after);
        if (result < 0) {
            errno = (int)-result;
            return refused(subject, "clock_gettime");
        }
        int64_t left = nanoseconds(before.tv_sec, before.tv_nsec);
        int64_t in_kernel = nanoseconds(inside.seconds, inside.nanoseconds);
        int64_t back = nanoseconds(after.tv_sec, after.tv_nsec);
        /* Each way includes the cost of one clock reading, which is subtracted. */
        int64_t clock_cost = left - nanoseconds(first.tv_sec, first.tv_nsec);
        total += (way_in ? in_kernel - left : back - in_kernel) - clock_cost;
    }
    subject->timed_ns = (double)total;
    return true;
}

static bool way_in(struct subject *subject, uint32_t turns) {
    return time_one_way(subject, turns, true);
}

static bool way_out(struct subject *subject, uint32_t turns) {
    return time_one_way(subject, turns, false);
}

static const struct probe PROBES[] = {
    {"way_in", "from user code until the kernel reads the clock", way_in, needs_fine_vdso_clock,
     .flags = QUICK | TIMES_ITSELF},
    {"way_out", "from there back to user code", way_out, needs_fine_vdso_clock,
     .flags = QUICK | TIMES_ITSELF},
};
const struct group breakdown = GROUP("breakdown", STAGE_CROSSING, PROBES);
