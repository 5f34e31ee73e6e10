#include "system/perf.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { CLOSE_ON_EXEC = 8, RECORD_SAMPLE = 9 };

struct attributes {
    uint32_t type, size;
    uint64_t config, period, sample_type, read_format, flags, unused[2];
};

struct control_page {
    char unused[1024];
    _Atomic uint64_t head, tail;
};

int perf_open(struct perf_request request) {
    struct attributes attributes = {.type = request.type,
                                    .size = sizeof attributes,
                                    .config = request.config,
                                    .period = request.period,
                                    .sample_type = request.contents};
    return (int)syscall(SYS_perf_event_open, &attributes, 0L, -1L, -1L, (long)CLOSE_ON_EXEC);
}

bool perf_ring_map(struct perf_ring *ring, int fd, size_t pages) {
    ring->page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    ring->data_bytes = pages * ring->page_bytes;
    ring->control =
        mmap(NULL, ring->page_bytes + ring->data_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    return ring->control != MAP_FAILED;
}

void perf_ring_unmap(const struct perf_ring *ring) {
    munmap(ring->control, ring->page_bytes + ring->data_bytes);
}

/* A record may straddle the end of the ring. */
static void copy_out(const struct perf_ring *ring, uint64_t position, void *to, size_t size) {
    const char *data = (const char *)ring->control + ring->page_bytes;
    size_t at = (size_t)position & (ring->data_bytes - 1);
    size_t first = size < ring->data_bytes - at ? size : ring->data_bytes - at;
    memcpy(to, data + at, first);
    memcpy((char *)to + first, data, size - first);
}

void perf_ring_drain(const struct perf_ring *ring, void *sample, size_t size,
                     void (*note)(const void *sample, void *state), void *state) {
    struct control_page *control = ring->control;
    uint64_t head = atomic_load_explicit(&control->head, memory_order_acquire);
    uint64_t tail = atomic_load_explicit(&control->tail, memory_order_relaxed);
    for (struct perf_header header = {.size = 1}; tail < head && header.size; tail += header.size) {
        copy_out(ring, tail, &header, sizeof header);
        if (header.type != RECORD_SAMPLE || header.size < size)
            continue;
        copy_out(ring, tail, sample, size);
        note(sample, state);
    }
    atomic_store_explicit(&control->tail, head, memory_order_release);
}
