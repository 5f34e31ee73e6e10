/* Times a null call with the benchmark's own probes, so that its price is the site's. */
#include "core/batch.h"
#include "core/stats.h"
#include "probes/catalog.h"
#include "profile/profile.h"
#include "system/process.h"
#include "system/seccomp.h"

#include <string.h>
#include <sys/mman.h>

/* The batches are short, so that most of them miss the other programs' turns. */
enum { BATCHES = 41, BATCH_NS = 250000 };

struct job {
    struct null_call result;
    bool is_filtered;
    double (*now_ns)(void);
};

static bool run_probe(void *state, uint32_t turns) {
    struct subject *subject = state;
    return subject->probe->run(subject, turns);
}

static double time_probe(const struct surroundings *here, const char *id) {
    struct subject subject = {.surroundings = here};
    struct operation operation = {run_probe, &subject};
    struct batch batch;
    double values[BATCHES];
    for (const struct group *const *group = CATALOG; *group; group++)
        for (size_t i = 0; i < (*group)->count; i++)
            if (!strcmp((*group)->probes[i].id, id))
                subject.probe = &(*group)->probes[i];
    if (!subject.probe || (subject.probe->prepare && !subject.probe->prepare(&subject)) ||
        !batch_plan(&here->timer, operation, BATCH_NS, &batch))
        return -1;
    for (int i = 0; i < BATCHES; i++)
        values[i] = batch_time(&here->timer, operation, batch);
    return stats_median(values, BATCHES);
}

/* This runs in a child, because a filter stays for life. */
static int time_all(void *argument) {
    struct job *job = argument;
    struct notes notes;
    struct surroundings here = {.timer = timer_calibrate(job->now_ns), .notes = &notes};
    double null_ns = time_probe(&here, HEADLINE_ID);
    /* The cheapest call stands for the mode switch. A filter may kill for an invalid number. */
    double bare_ns = time_probe(&here, job->is_filtered ? "close_bad_fd" : "invalid_number");
    job->result = (struct null_call){null_ns, bare_ns > 0 ? least(bare_ns, null_ns) : null_ns, -1};
    if (seccomp_allow_after_reading_arguments())
        job->result.filter_ns = most(0, time_probe(&here, HEADLINE_ID) - null_ns);
    return 0;
}

bool time_null_call(struct null_call *null_call, bool is_filtered, double (*now_ns)(void)) {
    struct job *job =
        mmap(NULL, sizeof *job, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (job == MAP_FAILED)
        return false;
    *job = (struct job){.is_filtered = is_filtered, .now_ns = now_ns};
    process_run(time_all, job);
    *null_call = job->result;
    munmap(job, sizeof *job);
    return null_call->ns > 0;
}
