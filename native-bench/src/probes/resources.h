/* What probes set up. On failure each has given the subject its reason. */
#ifndef SYSCOST_RESOURCES_H
#define SYSCOST_RESOURCES_H

#include "probes/probe.h"

/* As `prepare`: /dev/zero, or /dev/null, in `fd`. */
bool open_zero(struct subject *subject);
bool open_null(struct subject *subject);

/* As `prepare`, for a probe that makes no sense without the inline instruction. */
bool needs_inline_syscall(struct subject *subject);

/* Whether the memory limit leaves room, with some to spare. */
bool fits_in_memory(struct subject *subject, uint64_t bytes);

/* Untouched pages, never huge ones. NULL on failure. */
void *map_pages(struct subject *subject, size_t bytes);

/* A cached file of that length with no name, so that nothing is ever left behind. -1 on failure. */
int scratch_file(struct subject *subject, size_t length);

/* The next of a fixed sequence of well-mixed numbers. */
static inline uint32_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

/* Links `count` slots of `stride` bytes into one ring of pointers, in no order a CPU can guess. */
void *link_ring(char *memory, size_t count, size_t stride);

static inline void *follow_ring(void *node, size_t steps) {
    while (steps--)
        node = *(void *volatile *)node;
    return node;
}

#endif
