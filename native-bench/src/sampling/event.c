#include "sampling/event.h"

#include <errno.h>
#include <unistd.h>

enum { MODE_MASK = 7, MODE_KERNEL = 1, MODE_USER = 2 };

/* The periods are prime, so that samples do not fall in step with the loop. They span about a
 * hundred calls, so that a sample rarely sees the after-effects of the last one's interrupt. */
enum { PERIOD_CYCLES = 250007, PERIOD_NS = 90001, DATA_PAGES = 4 };

bool event_open(struct event *event, enum event_kind kind) {
    /* Cycles and the CPU clock are each the first of their type. */
    static const struct perf_request REQUESTS[] = {
        [EVENT_CYCLES] = {PERF_HARDWARE, 0, PERIOD_CYCLES, .contents = PERF_ADDRESS},
        [EVENT_CPU_CLOCK] = {PERF_SOFTWARE, 0, PERIOD_NS, .contents = PERF_ADDRESS},
    };
    event->fd = perf_open(REQUESTS[kind]);
    if (event->fd < 0)
        return false;
    if (perf_ring_map(&event->ring, event->fd, DATA_PAGES))
        return true;
    close(event->fd);
    /* The kernel says EPERM for too much locked memory, which would read as no permission. */
    errno = ENOMEM;
    return false;
}

struct record {
    struct perf_header header;
    uint64_t address;
};

struct harvest {
    struct hit *hits;
    size_t count, room;
};

static void note(const void *sample, void *state) {
    const struct record *record = sample;
    struct harvest *harvest = state;
    int mode = record->header.mode & MODE_MASK;
    if (harvest->count < harvest->room && (mode == MODE_KERNEL || mode == MODE_USER))
        harvest->hits[harvest->count++] = (struct hit){record->address, mode == MODE_KERNEL};
}

size_t event_take(const struct event *event, struct hit *hits, size_t room) {
    struct record record;
    struct harvest harvest = {hits, .room = room};
    perf_ring_drain(&event->ring, &record, sizeof record, note, &harvest);
    return harvest.count;
}

void event_close(const struct event *event) {
    perf_ring_unmap(&event->ring);
    close(event->fd);
}
