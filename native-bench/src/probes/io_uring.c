/* The writes of `write_loop` through io_uring: with one call a batch, or with a polling thread. */
#include "probes/batching.h"
#include "probes/catalog.h"
#include "probes/resources.h"
#include "system/clock.h"
#include "system/ring.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

static const char record[RECORD_BYTES];
static clockid_t poller_clock;

static bool share_ring(struct subject *subject, struct ring *ring, int polling_cpu) {
    subject->state = ring;
    if (!ring->submissions && !ring_open(ring, MAX_RECORDS, polling_cpu))
        return refused(subject, "io_uring_setup");
    return open_null(subject);
}

static bool prepare_plain(struct subject *subject) {
    static struct ring ring;
    return share_ring(subject, &ring, RING_NOT_POLLED);
}

/* Since Linux 5.12 the poller is the process's second thread. The process's own CPU clock would
 * count it only at each tick; the thread's is exact. Returns 0 if there is no such thread. */
static clockid_t find_poller_clock(void) {
    enum { THREAD_CPU_CLOCK = 6 };
    clockid_t clock = 0;
    DIR *threads = opendir("/proc/self/task");
    if (!threads)
        return 0;
    for (struct dirent *entry; !clock && (entry = readdir(threads));) {
        long id = strtol(entry->d_name, NULL, 10);
        if (id > 0 && id != getpid())
            clock = (clockid_t)(~(unsigned)id << 3 | THREAD_CPU_CLOCK);
    }
    closedir(threads);
    return clock;
}

static bool prepare_polled(struct subject *subject) {
    static struct ring ring;
    if (subject->surroundings->spare_cpu == UNKNOWN)
        return declined(subject, "the polling thread needs a second CPU");
    if (!share_ring(subject, &ring, subject->surroundings->spare_cpu))
        return false;
    poller_clock = find_poller_clock();
    return true;
}

static bool write_batches(struct subject *subject, uint32_t turns) {
    while (turns--)
        if (!ring_write(subject->state, subject->fd, record, RECORD_BYTES, subject->size))
            return refused(subject, "a write through io_uring");
    return true;
}

static bool write_polled_batches(struct subject *subject, uint32_t turns) {
    const struct timer *timer = &subject->surroundings->timer;
    double cpu_start = poller_clock ? clock_ns(poller_clock) : -1;
    double start = timer->now_ns();
    bool written = write_batches(subject, turns);
    subject->timed_ns = timer->now_ns() - start - timer->cost_ns;
    if (cpu_start >= 0)
        subject->helper_cpu_ns = clock_ns(poller_clock) - cpu_start;
    return written;
}

static const struct probe PLAIN[] = {
    {"io_uring", "64-byte records to /dev/null, submitted together", write_batches, prepare_plain,
     PER_SIZE, .sweep = &RECORD_BATCHES},
};
const struct group io_uring = GROUP("batching", STAGE_BATCHING, PLAIN);

static const struct probe POLLED[] = {
    {"io_uring_sqpoll", "the same, picked up by a polling kernel thread", write_polled_batches,
     prepare_polled, PER_SIZE | TIMES_ITSELF | LONG_BATCH | HELPER_THREAD,
     .sweep = &RECORD_BATCHES},
};
const struct group io_uring_polled = GROUP("batching", STAGE_POLLING, POLLED);
