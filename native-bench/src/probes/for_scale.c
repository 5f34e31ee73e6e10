/* Other things a program does, to set a syscall beside. */
#include "core/calibration.h"
#include "probes/catalog.h"
#include "probes/resources.h"
#include "system/process.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static bool call_function(struct subject *subject, uint32_t turns) {
    return call_empty_function(subject, turns);
}

static bool allocate_and_free(struct subject *subject, uint32_t turns) {
    while (turns--) {
        void *block = malloc(64);
        if (!block)
            return refused(subject, "malloc");
        KEEP(block);
        free(block);
    }
    return true;
}

/* Where user code can evict a line, a miss is certain however large the caches are. Elsewhere
 * caches are small, and the ring outgrows them. */
#if defined(__x86_64__)
#define EVICT(line) __asm__ volatile("clflush (%0); mfence" : : "r"(line) : "memory")
enum { RING_STRIDE = 4 * KIB, RING_NODES = 2 * REFILL_TURNS };
#elif defined(__aarch64__)
#define EVICT(line) __asm__ volatile("dc civac, %0; dsb sy" : : "r"(line) : "memory")
enum { RING_STRIDE = 4 * KIB, RING_NODES = 2 * REFILL_TURNS };
#else
enum { RING_STRIDE = 128, RING_NODES = 32 * MIB / RING_STRIDE };
#endif

static bool make_ring(struct subject *subject) {
    char *memory = map_pages(subject, (size_t)RING_NODES * RING_STRIDE);
    subject->state = memory ? link_ring(memory, RING_NODES, RING_STRIDE) : NULL;
    return memory;
}

static bool evict_next_nodes(struct subject *subject, uint32_t turns) {
#ifdef EVICT
    for (void *node = subject->state; turns--;) {
        void *next = follow_ring(node, 1);
        EVICT(node);
        node = next;
    }
#else
    (void)subject, (void)turns;
#endif
    return true;
}

static bool miss_cache(struct subject *subject, uint32_t turns) {
    subject->state = follow_ring(subject->state, turns);
    return true;
}

static size_t page_bytes(uint32_t pages) {
    return pages * (size_t)sysconf(_SC_PAGESIZE);
}

static bool reserve_pages(struct subject *subject) {
    subject->state = map_pages(subject, page_bytes(REFILL_TURNS));
    return subject->state;
}

static bool discard_pages(struct subject *subject, uint32_t turns) {
    return !madvise(subject->state, page_bytes(turns), MADV_DONTNEED) ||
           refused(subject, "madvise");
}

static bool touch_pages(struct subject *subject, uint32_t turns) {
    size_t page = page_bytes(1);
    for (volatile char *byte = subject->state; turns--; byte += page)
        *byte = 1;
    return true;
}

/* The partner inherits our core, so every byte forces a switch. */
static bool start_echoing_partner(struct subject *subject) {
    int there[2];
    int back[2];
    if (pipe2(there, O_CLOEXEC) || pipe2(back, O_CLOEXEC))
        return refused(subject, "pipe");
    pid_t partner = process_fork();
    if (partner < 0)
        return refused(subject, "fork");
    if (partner == 0) {
        char byte;
        close(there[1]);
        while (read(there[0], &byte, 1) == 1 && write(back[1], &byte, 1) == 1)
            continue;
        _exit(0);
    }
    close(back[1]);
    subject->peer = there[1];
    subject->fd = back[0];
    return true;
}

static bool switch_there_and_back(struct subject *subject, uint32_t turns) {
    char byte = 'x';
    while (turns--)
        if (!returned(subject, "write", write(subject->peer, &byte, 1), 1) ||
            !returned(subject, "read", read(subject->fd, &byte, 1), 1))
            return false;
    return true;
}

static const struct probe PROBES[] = {
    {"function_call", "calling an empty function", call_function, .flags = QUICK},
    {"malloc_free", "allocating and freeing 64 bytes", .run = allocate_and_free},
    {"cache_miss", "a load from main memory", miss_cache, make_ring, .refill = evict_next_nodes},
    {"page_fault", "the first write to a page", touch_pages, reserve_pages,
     .refill = discard_pages},
    {"context_switch", "one switch between processes, with its pipe calls", switch_there_and_back,
     start_echoing_partner, .operations = 2},
};
const struct group for_scale = GROUP("scale", STAGE_WORK, PROBES);
