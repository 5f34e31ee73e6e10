/* Sampling with perf_event_open(2), whose ABI is written out: musl has no kernel headers. */
#ifndef SYSCOST_PERF_H
#define SYSCOST_PERF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct perf_request {
    enum { PERF_HARDWARE, PERF_SOFTWARE } type;
    uint64_t config, period;
    enum { PERF_ADDRESS = 1 } contents; /* of each sample */
};

/* Starts sampling this thread. Returns a descriptor, or -1 with errno set. */
int perf_open(struct perf_request request);

/* Where the kernel leaves an event's samples. */
struct perf_ring {
    void *control;
    size_t page_bytes, data_bytes;
};

/* Each sample starts with this. */
struct perf_header {
    uint32_t type;
    uint16_t mode, size;
};

/* `pages` is a power of two. */
bool perf_ring_map(struct perf_ring *ring, int fd, size_t pages);
void perf_ring_unmap(const struct perf_ring *ring);

/* Takes the samples so far: copies the first `size` bytes of each to `sample`, and calls `note`. */
void perf_ring_drain(const struct perf_ring *ring, void *sample, size_t size,
                     void (*note)(const void *sample, void *state), void *state);

#endif
