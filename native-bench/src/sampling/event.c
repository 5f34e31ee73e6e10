#include "sampling/event.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The kernel's ABI, from perf_event_open(2): musl comes without the kernel's headers. */
enum { TYPE_HARDWARE = 0, TYPE_SOFTWARE = 1, SAMPLE_IP = 1, FLAG_CLOEXEC = 8 };
enum { RECORD_SAMPLE = 9, MODE_MASK = 7, MODE_KERNEL = 1, MODE_USER = 2 };

/* Cycles and the CPU clock are each the first of their type, so `config` stays 0. */
struct attributes {
    uint32_t type, size;
    uint64_t config, period, sample_type, unused[4];
};

struct control_page {
    char unused[1024];
    _Atomic uint64_t head, tail;
};

struct record_header {
    uint32_t type;
    uint16_t mode, size;
};

/* Primes, so as not to fall in step with the loop, and about a hundred calls apart, so that the
 * interrupt's own after-effects are rarely what is sampled. */
enum { PERIOD_CYCLES = 250007, PERIOD_NS = 90001, DATA_PAGES = 4 };

static size_t page_bytes(size_t pages) {
    return pages * (size_t)sysconf(_SC_PAGESIZE);
}

bool event_open(struct event *event, enum event_kind kind) {
    struct attributes attributes = {.type = kind == EVENT_CYCLES ? TYPE_HARDWARE : TYPE_SOFTWARE,
                                    .size = sizeof attributes,
                                    .period = kind == EVENT_CYCLES ? PERIOD_CYCLES : PERIOD_NS,
                                    .sample_type = SAMPLE_IP};
    event->fd = (int)syscall(SYS_perf_event_open, &attributes, 0L, -1L, -1L, (long)FLAG_CLOEXEC);
    if (event->fd < 0)
        return false;
    event->buffer =
        mmap(NULL, page_bytes(1 + DATA_PAGES), PROT_READ | PROT_WRITE, MAP_SHARED, event->fd, 0);
    if (event->buffer != MAP_FAILED)
        return true;
    close(event->fd);
    /* The kernel says EPERM for too much locked memory, which would read as no permission. */
    errno = ENOMEM;
    return false;
}

/* Records are made of 8-byte words, so no word straddles the end of the ring. */
static void read_word(const struct event *event, uint64_t position, void *word) {
    const char *data = (const char *)event->buffer + page_bytes(1);
    memcpy(word, data + position % page_bytes(DATA_PAGES), sizeof(uint64_t));
}

size_t event_take(const struct event *event, struct hit *hits, size_t room) {
    struct control_page *control = event->buffer;
    uint64_t head = atomic_load_explicit(&control->head, memory_order_acquire);
    uint64_t tail = atomic_load_explicit(&control->tail, memory_order_relaxed);
    size_t count = 0;
    for (struct record_header header; tail < head && count < room; tail += header.size) {
        read_word(event, tail, &header);
        int mode = header.mode & MODE_MASK;
        if (header.type != RECORD_SAMPLE || (mode != MODE_KERNEL && mode != MODE_USER))
            continue;
        read_word(event, tail + sizeof header, &hits[count].address);
        hits[count++].in_kernel = mode == MODE_KERNEL;
    }
    atomic_store_explicit(&control->tail, tail, memory_order_release);
    return count;
}

void event_close(const struct event *event) {
    munmap(event->buffer, page_bytes(1 + DATA_PAGES));
    close(event->fd);
}
