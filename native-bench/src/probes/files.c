/* Two everyday choices: read or mmap a cached file, and write each log line or buffer them. */
#include "probes/catalog.h"
#include "probes/resources.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { FILE_BYTES = 16 * MIB, BLOCK_BYTES = 4 * KIB, RECORD_BYTES = 64 };
enum { STRETCH_BYTES = 2 * MIB, STRETCH_BLOCKS = STRETCH_BYTES / BLOCK_BYTES };
enum { LINE_BYTES = 64, BUFFERED_LINES = 128, MAX_LOG_BYTES = 2 * MIB };

static bool share_file(struct subject *subject) {
    static int fd = -1;
    if (fd < 0)
        fd = scratch_file(subject, FILE_BYTES);
    subject->fd = fd;
    return fd >= 0;
}

/* Reads a byte of every cache line, as any use of the data would. */
static void use(const char *bytes, size_t count) {
    unsigned sum = 0;
    for (size_t i = 0; i < count; i += 64)
        sum += (unsigned char)bytes[i];
    KEEP(sum);
}

static off_t next_stretch(struct subject *subject) {
    subject->position = (subject->position + STRETCH_BYTES) % FILE_BYTES;
    return (off_t)subject->position;
}

static off_t random_record(struct subject *subject) {
    return (off_t)(next_random(&subject->position) % (FILE_BYTES / RECORD_BYTES)) * RECORD_BYTES;
}

static bool read_and_use(struct subject *subject, off_t offset, size_t count) {
    static char block[BLOCK_BYTES];
    if (!returned(subject, "pread", pread(subject->fd, block, count, offset), (long)count))
        return false;
    use(block, count);
    return true;
}

static bool read_in_order(struct subject *subject, uint32_t turns) {
    while (turns--) {
        off_t start = next_stretch(subject);
        for (off_t at = start; at < start + STRETCH_BYTES; at += BLOCK_BYTES)
            if (!read_and_use(subject, at, BLOCK_BYTES))
                return false;
    }
    return true;
}

/* A file read once pays for its mapping and its page faults, so they are timed too. */
static bool map_in_order(struct subject *subject, uint32_t turns) {
    while (turns--) {
        char *bytes =
            mmap(NULL, STRETCH_BYTES, PROT_READ, MAP_SHARED, subject->fd, next_stretch(subject));
        if (bytes == MAP_FAILED)
            return refused(subject, "mmap");
        use(bytes, STRETCH_BYTES);
        if (munmap(bytes, STRETCH_BYTES))
            return refused(subject, "munmap");
    }
    return true;
}

static bool read_anywhere(struct subject *subject, uint32_t turns) {
    while (turns--)
        if (!read_and_use(subject, random_record(subject), RECORD_BYTES))
            return false;
    return true;
}

static bool map_whole_file(struct subject *subject) {
    if (!share_file(subject))
        return false;
    subject->state = mmap(NULL, FILE_BYTES, PROT_READ, MAP_SHARED | MAP_POPULATE, subject->fd, 0);
    return subject->state != MAP_FAILED || refused(subject, "mmap");
}

static bool load_anywhere(struct subject *subject, uint32_t turns) {
    const char *bytes = subject->state;
    while (turns--)
        use(bytes + random_record(subject), RECORD_BYTES);
    return true;
}

static bool open_log(struct subject *subject) {
    subject->fd = scratch_file(subject, 0);
    return subject->fd >= 0;
}

static bool rotate_log(struct subject *subject, uint32_t turns) {
    (void)turns;
    if (lseek(subject->fd, 0, SEEK_CUR) < MAX_LOG_BYTES)
        return true;
    return (!ftruncate(subject->fd, 0) && !lseek(subject->fd, 0, SEEK_SET)) ||
           refused(subject, "emptying the log");
}

static bool log_lines(struct subject *subject, uint32_t turns, int lines_a_write) {
    static const char line[LINE_BYTES + 1] =
        "2026-01-31T09:30:00Z INFO request served status=200 bytes=15320\n";
    static char buffer[BUFFERED_LINES][LINE_BYTES];
    size_t length = (size_t)lines_a_write * LINE_BYTES;
    while (turns--) {
        for (int i = 0; i < lines_a_write; i++)
            memcpy(buffer[i], line, LINE_BYTES);
        if (!returned(subject, "write", write(subject->fd, buffer, length), (long)length))
            return false;
    }
    return true;
}

static bool log_each_line(struct subject *subject, uint32_t turns) {
    return log_lines(subject, turns, 1);
}

static bool log_through_buffer(struct subject *subject, uint32_t turns) {
    return log_lines(subject, turns, BUFFERED_LINES);
}

static const struct probe PROBES[] = {
    {"file_read_sequential", "4 KiB of a cached file in order, by pread", read_in_order, share_file,
     .operations = STRETCH_BLOCKS},
    {"file_mmap_sequential", "the same through a new mapping, faults included", map_in_order,
     share_file, .operations = STRETCH_BLOCKS},
    {"file_read_random", "64 bytes from anywhere in it, by pread", read_anywhere,
     .prepare = share_file},
    {"file_mmap_random", "the same through a mapping already in use", load_anywhere,
     .prepare = map_whole_file},
    {"log_line_write", "appending a 64-byte line by its own write", log_each_line, open_log,
     .refill = rotate_log},
    {"log_line_buffered", "the same through an 8 KiB buffer", log_through_buffer, open_log,
     .refill = rotate_log, .operations = BUFFERED_LINES},
};
const struct group files = GROUP("files", STAGE_FILES, PROBES);
