/*
 * read() then write() with buffers of 1 B to 16 MiB. The file copy overwrites pages that are
 * already cached, in a file that is gone within a second or two, so it never waits for the disk.
 */
#include "core/copy.h"
#include "probes/catalog.h"
#include "probes/resources.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST = 16 * MIB, SMALLEST_FILE = 256 * KIB };

/* All sizes share one buffer and one pair of files, which shrink to suit a small machine. */
static struct {
    char *buffer;
    size_t buffer_bytes;
    int source, target;
    size_t file_bytes;
    const struct copy *last_user;
} shared;

static long read_source(void *subject, void *buffer, size_t size) {
    return read(((struct subject *)subject)->fd, buffer, size);
}

static long write_target(void *subject, const void *buffer, size_t size) {
    return write(((struct subject *)subject)->peer, buffer, size);
}

static bool seek_both(const struct subject *subject, off_t offset) {
    return lseek(subject->fd, offset, SEEK_SET) == offset &&
           lseek(subject->peer, offset, SEEK_SET) == offset;
}

static bool rewind_both(void *subject) {
    return seek_both(subject, 0);
}

static bool share_buffer(struct subject *subject) {
    for (size_t bytes = LARGEST; !shared.buffer && bytes >= SMALLEST_FILE; bytes /= 2) {
        /* The two files will be as large again. */
        if (fits_in_memory(subject, 3ULL * bytes) && (shared.buffer = map_pages(subject, bytes))) {
            memset(shared.buffer, 'x', bytes);
            shared.buffer_bytes = bytes;
        }
    }
    return subject->size <= shared.buffer_bytes;
}

static bool share_files(struct subject *subject) {
    for (size_t bytes = shared.buffer_bytes; !shared.file_bytes && bytes >= SMALLEST_FILE;
         bytes /= 2) {
        shared.source = scratch_file(subject, bytes);
        shared.target = shared.source < 0 ? -1 : scratch_file(subject, bytes);
        if (shared.target >= 0)
            shared.file_bytes = bytes;
        else if (shared.source >= 0)
            close(shared.source);
    }
    subject->fd = shared.source;
    subject->peer = shared.target;
    return subject->size <= shared.file_bytes;
}

static bool make_copy(struct subject *subject, size_t length) {
    struct copy *copy = subject->state = malloc(sizeof *copy);
    if (!copy)
        return refused(subject, "malloc");
    *copy = (struct copy){.read = read_source,
                          .write = write_target,
                          .rewind = rewind_both,
                          .files = subject,
                          .buffer = shared.buffer,
                          .size = subject->size,
                          .length = length};
    return true;
}

static bool prepare_file_copy(struct subject *subject) {
    return share_buffer(subject) && share_files(subject) && make_copy(subject, shared.file_bytes);
}

static bool prepare_device_copy(struct subject *subject) {
    if (!share_buffer(subject) || !open_null(subject))
        return false;
    subject->peer = subject->fd;
    return open_zero(subject) && make_copy(subject, 0);
}

static bool copy_devices(struct subject *subject, uint32_t turns) {
    return copy_run(subject->state, turns) || refused(subject, "copying");
}

/* All sizes share one position. With one each, a size could follow another through the file and
 * find its bytes in the cache. The seek happens in the untimed warm-up. */
static bool copy_file(struct subject *subject, uint32_t turns) {
    struct copy *copy = subject->state;
    if (shared.last_user != copy) {
        copy->position = shared.last_user ? copy_position_after(shared.last_user, copy->size) : 0;
        if (!seek_both(subject, (off_t)copy->position))
            return refused(subject, "lseek");
    }
    shared.last_user = copy;
    return copy_devices(subject, turns);
}

static const struct sweep BUFFERS = {"bytes", 1, LARGEST};

static const struct probe PROBES[] = {
    {"copy_file", "copying one cached file over another", copy_file, prepare_file_copy, QUICK,
     .sweep = &BUFFERS},
    {"copy_zero", "copying /dev/zero to /dev/null", copy_devices, prepare_device_copy, QUICK,
     .sweep = &BUFFERS},
};
const struct group copy_curve = GROUP("copy", STAGE_COPY, PROBES);
