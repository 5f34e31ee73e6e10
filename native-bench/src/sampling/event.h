/* One sampling event of perf_event_open(2), on this thread. */
#ifndef SYSCOST_EVENT_H
#define SYSCOST_EVENT_H

#include "system/perf.h"

enum event_kind { EVENT_CYCLES, EVENT_CPU_CLOCK };

struct event {
    int fd;
    struct perf_ring ring;
};

/* The instruction that was about to run when a sample was taken. */
struct hit {
    uint64_t address;
    bool in_kernel;
};

/* Starts sampling, the kernel included. False, with errno set, if that is refused. */
bool event_open(struct event *event, enum event_kind kind);

/* Moves up to `room` of the samples taken so far into `hits`, and returns how many. */
size_t event_take(const struct event *event, struct hit *hits, size_t room);

void event_close(const struct event *event);

#endif
