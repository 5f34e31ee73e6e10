/* The one probe that waits for a device. It is skipped where fsync returns without waiting. */
#include "probes/catalog.h"
#include "probes/resources.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LINE_BYTES = 64, TRIALS = 2 };

/* An append changes the file's length, so every fsync has the same work to do. */
static bool append_and_sync(struct subject *subject, uint32_t turns) {
    static const char line[LINE_BYTES] = "committed";
    while (turns--)
        if (!returned(subject, "write", write(subject->fd, line, LINE_BYTES), LINE_BYTES) ||
            !returned(subject, "fsync", fsync(subject->fd), 0))
            return false;
    return true;
}

static long times_asleep(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) ? 0 : usage.ru_nvcsw;
}

static bool open_on_disk(struct subject *subject) {
    subject->fd = scratch_file(subject, 0);
    if (subject->fd < 0)
        return false;
    const char *type = subject->surroundings->notes->file_system;
    if (!strcmp(type, "tmpfs") || !strcmp(type, "ramfs"))
        return declined(subject, "the scratch files are in memory; choose a disk with --dir");
    if (!strcmp(type, "btrfs"))
        return declined(subject, "btrfs may skip the commit for a nameless file such as ours; "
                                 "choose another file system with --dir");
    /* An overlay or a sandbox can hide a file system in memory, so we check that fsync sleeps. */
    long before = times_asleep();
    return append_and_sync(subject, TRIALS) &&
           (times_asleep() > before ||
            declined(subject, "fsync waited for no device here; choose a disk with --dir"));
}

static const struct probe PROBES[] = {
    {"fsync", "appending 64 bytes to a file, and waiting for the disk", append_and_sync,
     .prepare = open_on_disk},
};
const struct group disk = GROUP("disk", STAGE_DISK, PROBES);
