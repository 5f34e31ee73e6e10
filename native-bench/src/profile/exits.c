#include "profile/exits.h"

#include "core/stats.h"
#include "profile/stopped.h"
#include "system/clock.h"

#include <unistd.h>

enum { RING_PAGES = 8, ROUNDS = 40, CALLS = 2000 };

struct sample {
    struct perf_header header;
    uint64_t address;
};

bool exits_open(struct exits *exits, pid_t thread, double period_ns) {
    struct perf_request clock = {PERF_SOFTWARE, 0, (uint64_t)period_ns, PERF_ADDRESS, true};
    *exits = (struct exits){thread, perf_open(clock, thread), .period_ns = period_ns};
    if (exits->fd >= 0 && perf_ring_map(&exits->ring, exits->fd, RING_PAGES))
        return true;
    close(exits->fd);
    exits->ring.control = NULL;
    return false;
}

static void note(const void *sample, void *state) {
    struct exits *exits = state;
    exits->ns +=
        exits->period_ns * follows_call(exits->thread, ((const struct sample *)sample)->address);
}

void exits_drain(struct exits *exits) {
    if (exits->ring.control)
        perf_ring_drain(&exits->ring, &(struct sample){0}, sizeof(struct sample), note, exits);
}

void exits_close(struct exits *exits) {
    if (!exits->ring.control)
        return;
    perf_ring_unmap(&exits->ring);
    close(exits->fd);
    exits->ring.control = NULL;
}

static double time_calls(void) {
    double start = clock_ns(CLOCK_THREAD_CPUTIME_ID);
    for (int i = 0; i < CALLS; i++)
        syscall(SYS_getppid);
    return clock_ns(CLOCK_THREAD_CPUTIME_ID) - start;
}

/* Its share of a null call, times a null call that sampling has not slowed. */
double time_exit(void) {
    struct exits exits;
    double free_ns[ROUNDS];
    double sampled_ns = 0;
    for (int i = 0; i < ROUNDS; i++)
        free_ns[i] = time_calls() / CALLS;
    if (!exits_open(&exits, getpid(), 200e3))
        return 0;
    for (; sampled_ns < 150e6; exits_drain(&exits))
        sampled_ns += time_calls();
    exits_close(&exits);
    return exits.ns / sampled_ns * stats_median(free_ns, ROUNDS);
}
