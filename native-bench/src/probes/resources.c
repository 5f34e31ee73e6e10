#include "probes/resources.h"

#include "system/inline_syscall.h"
#include "system/scratch.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, SMALLEST_PAGE = 4 * KIB };

bool open_zero(struct subject *subject) {
    subject->fd = open("/dev/zero", O_RDONLY | O_CLOEXEC);
    return subject->fd >= 0 || refused(subject, "opening the zero device");
}

bool open_null(struct subject *subject) {
    subject->fd = open("/dev/null", O_WRONLY | O_CLOEXEC);
    return subject->fd >= 0 || refused(subject, "opening the null device");
}

bool needs_inline_syscall(struct subject *subject) {
    return HAS_INLINE_SYSCALL || declined(subject, "no inline syscall for this architecture");
}

bool fits_in_memory(struct subject *subject, uint64_t bytes) {
    return bytes <= subject->surroundings->memory_bytes / 2 ||
           declined(subject, "needs more memory than the limit allows");
}

void *map_pages(struct subject *subject, size_t bytes) {
    if (!fits_in_memory(subject, bytes))
        return NULL;
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) {
        refused(subject, "mmap");
        return NULL;
    }
    madvise(pages, bytes, MADV_NOHUGEPAGE);
    return pages;
}

static bool fill(int fd, size_t length) {
    static char block[64 * KIB];
    memset(block, 'x', sizeof block);
    while (length > 0) {
        ssize_t written = write(fd, block, length < sizeof block ? length : sizeof block);
        if (written <= 0)
            return false;
        length -= (size_t)written;
    }
    return lseek(fd, 0, SEEK_SET) == 0;
}

int scratch_file(struct subject *subject, size_t length) {
    if (!fits_in_memory(subject, length))
        return -1;
    int fd = scratch_open(subject->surroundings->directory);
    if (fd < 0) {
        refused(subject, "making a scratch file (choose a directory with --dir)");
        return -1;
    }
    if (!fill(fd, length)) {
        refused(subject, "filling a scratch file");
        close(fd);
        return -1;
    }
    snprintf(subject->surroundings->notes->file_system, NOTE_SIZE, "%s", scratch_file_system(fd));
    return fd;
}

/* Each slot uses another line, or they would all fight for one set of the cache. */
static void **slot(char *memory, size_t index, size_t stride) {
    return (void **)(memory + index * stride +
                     index * CACHE_LINE % (stride < SMALLEST_PAGE ? stride : SMALLEST_PAGE));
}

void *link_ring(char *memory, size_t count, size_t stride) {
    uint64_t random = count;
    for (size_t i = 0; i < count; i++)
        *slot(memory, i, stride) = slot(memory, i, stride);
    /* Sattolo's shuffle, which always gives a single cycle. */
    for (size_t i = count - 1; i > 0; i--) {
        void **first = slot(memory, i, stride);
        void **second = slot(memory, next_random(&random) % i, stride);
        void *held = *first;
        *first = *second;
        *second = held;
    }
    return memory;
}
