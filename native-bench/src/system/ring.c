#include "system/ring.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The kernel's ABI, from io_uring_setup(2) and io_uring_enter(2). Only Alpha and MIPS number the
 * calls otherwise, and there an old header leaves them unknown. */
#if !defined(SYS_io_uring_setup) && (defined(__alpha__) || defined(__mips__))
#define SYS_io_uring_setup (-1)
#define SYS_io_uring_enter (-1)
#elif !defined(SYS_io_uring_setup)
#define SYS_io_uring_setup 425
#define SYS_io_uring_enter 426
#endif

enum { SETUP_SQPOLL = 2, SETUP_SQ_AFF = 4, ENTER_GETEVENTS = 1, ENTER_SQ_WAKEUP = 2 };
enum { OP_WRITE = 23, SQ_NEED_WAKEUP = 1, POLLER_IDLE_MS = 20 };
enum { MAP_SUBMISSION_RING = 0, MAP_COMPLETION_RING = 0x8000000, MAP_SUBMISSIONS = 0x10000000 };

struct ring_submission {
    uint8_t opcode, flags;
    uint16_t priority;
    int32_t fd;
    uint64_t offset, address;
    uint32_t length, write_flags;
    uint64_t user_data, unused[3];
};

struct ring_completion {
    uint64_t user_data;
    int32_t result;
    uint32_t flags;
};

struct ring_parameters {
    uint32_t submissions, completions, flags, poller_cpu, poller_idle_ms, unused[5];
    struct {
        uint32_t head, tail, mask, entries, flags, dropped, array, unused[3];
    } submission_at;
    struct {
        uint32_t head, tail, mask, entries, overflow, array, unused[4];
    } completion_at;
};

static char *map(int fd, size_t bytes, off_t part) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, fd, part);
    return memory == MAP_FAILED ? NULL : memory;
}

bool ring_open(struct ring *ring, uint32_t entries, int polling_cpu) {
    struct ring_parameters p = {0};
    if (polling_cpu != RING_NOT_POLLED)
        p = (struct ring_parameters){.flags = SETUP_SQPOLL | SETUP_SQ_AFF,
                                     .poller_cpu = (uint32_t)polling_cpu,
                                     .poller_idle_ms = POLLER_IDLE_MS};
    int fd = (int)syscall(SYS_io_uring_setup, entries, &p);
    if (fd < 0)
        return false;
    char *in =
        map(fd, p.submission_at.array + p.submissions * sizeof(uint32_t), MAP_SUBMISSION_RING);
    char *out = map(fd, p.completion_at.array + p.completions * sizeof(struct ring_completion),
                    MAP_COMPLETION_RING);
    void *submissions = map(fd, p.submissions * sizeof(struct ring_submission), MAP_SUBMISSIONS);
    if (!in || !out || !submissions)
        return false;
    for (uint32_t i = 0; i < p.submissions; i++)
        ((uint32_t *)(in + p.submission_at.array))[i] = i;
    *ring = (struct ring){
        .fd = fd,
        .polled = polling_cpu != RING_NOT_POLLED,
        .submission_mask = p.submissions - 1,
        .completion_mask = p.completions - 1,
        .submission_tail = (void *)(in + p.submission_at.tail),
        .submission_flags = (void *)(in + p.submission_at.flags),
        .completion_head = (void *)(out + p.completion_at.head),
        .completion_tail = (void *)(out + p.completion_at.tail),
        .submissions = submissions,
        .completions = (void *)(out + p.completion_at.array),
    };
    return true;
}

static bool enter(const struct ring *ring, uint32_t submit, uint32_t wait_for, uint32_t flags) {
    return syscall(SYS_io_uring_enter, ring->fd, submit, wait_for, flags, NULL, 0) >= 0;
}

static bool submit(const struct ring *ring, uint32_t count) {
    if (!ring->polled)
        return enter(ring, count, count, ENTER_GETEVENTS);
    /* The new tail must be visible before we look whether the poller has gone to sleep. */
    atomic_thread_fence(memory_order_seq_cst);
    bool asleep =
        atomic_load_explicit(ring->submission_flags, memory_order_relaxed) & SQ_NEED_WAKEUP;
    return !asleep || enter(ring, 0, 0, ENTER_SQ_WAKEUP);
}

static bool collect(const struct ring *ring, uint32_t count, uint32_t length) {
    uint32_t head = atomic_load_explicit(ring->completion_head, memory_order_relaxed);
    while (atomic_load_explicit(ring->completion_tail, memory_order_acquire) - head < count)
        if (!ring->polled && !enter(ring, 0, count, ENTER_GETEVENTS))
            return false;
    bool complete = true;
    for (; count--; head++) {
        int32_t result = ring->completions[head & ring->completion_mask].result;
        if (result != (int32_t)length) {
            errno = result < 0 ? -result : EIO;
            complete = false;
        }
    }
    atomic_store_explicit(ring->completion_head, head, memory_order_release);
    return complete;
}

bool ring_write(const struct ring *ring, int fd, const void *bytes, uint32_t length,
                uint32_t count) {
    uint32_t tail = atomic_load_explicit(ring->submission_tail, memory_order_relaxed);
    for (uint32_t i = 0; i < count; i++)
        ring->submissions[tail++ & ring->submission_mask] = (struct ring_submission){
            .opcode = OP_WRITE, .fd = fd, .address = (uintptr_t)bytes, .length = length};
    atomic_store_explicit(ring->submission_tail, tail, memory_order_release);
    return submit(ring, count) && collect(ring, count, length);
}
