/* Just enough io_uring to submit writes, without liburing or the kernel's headers. */
#ifndef SYSCOST_RING_H
#define SYSCOST_RING_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { RING_NOT_POLLED = -1 };

struct ring {
    int fd;
    bool polled;
    uint32_t submission_mask, completion_mask;
    _Atomic uint32_t *submission_tail, *submission_flags, *completion_head, *completion_tail;
    struct ring_submission *submissions;
    struct ring_completion *completions;
};

/* With a `polling_cpu`, a kernel thread there picks up submissions. Both set errno on failure. */
bool ring_open(struct ring *ring, uint32_t entries, int polling_cpu);

/* Writes the same bytes `count` times, and waits until every write has moved them all. */
bool ring_write(const struct ring *ring, int fd, const void *bytes, uint32_t length,
                uint32_t count);

#endif
