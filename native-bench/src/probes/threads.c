/*
 * These have a process to themselves: libc takes slower paths once there has been a second thread,
 * and on a busy core a yield gives away the other probes' time.
 */
#include "probes/catalog.h"
#include "system/process.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>

static void *end_at_once(void *unused) {
    return unused;
}

/* Returns an errno, or 0. */
static int start_and_join(void *unused) {
    pthread_t thread;
    int error = pthread_create(&thread, NULL, end_at_once, unused);
    return error ? error : pthread_join(thread, NULL);
}

/* Tries a thread in a child first. If no child can start, this process does all the measuring, and
 * a thread would slow it down or get it killed. */
static bool try_in_child(struct subject *subject) {
    return process_run(start_and_join, NULL).ending == PROCESS_EXITED ||
           declined(subject, "no thread may be started here");
}

static bool start_threads(struct subject *subject, uint32_t turns) {
    while (turns--) {
        errno = start_and_join(NULL);
        if (errno)
            return refused(subject, "starting a thread");
    }
    return true;
}

static bool yield(struct subject *subject, uint32_t turns) {
    while (turns--)
        if (sched_yield())
            return refused(subject, "sched_yield");
    return true;
}

static const struct probe PROBES[] = {
    {"thread_start", "starting a thread that ends at once, and joining it", start_threads,
     try_in_child, .flags = LONG_BATCH},
    {"sched_yield", "offering the core when nobody else wants it", .run = yield},
};
const struct group threading = GROUP("threads", STAGE_THREADS, PROBES);
