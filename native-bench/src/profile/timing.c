#include "profile/timing.h"

#include "core/stats.h"
#include "probes/catalog.h"
#include "system/seccomp.h"

#include <string.h>

/* Short batches, so that most of them miss the other programs' turns. */
enum { BATCHES = 41, BATCH_NS = 250000 };
static const double LONGEST_NS = 40e6;

double time_operation(const struct timer *timer, struct operation operation, double *timed_ns) {
    double values[BATCHES];
    size_t count = 0;
    struct batch batch;
    if (!batch_plan(timer, operation, BATCH_NS, &batch))
        return -1;
    for (double end = timer->now_ns() + LONGEST_NS;
         count < BATCHES && (count < 3 || timer->now_ns() < end);) {
        double before = timed_ns ? *timed_ns : 0;
        double ns = batch_time(timer, operation, batch);
        if (ns < 0)
            return -1;
        values[count++] = timed_ns ? (*timed_ns - before) / batch.count : ns;
    }
    return stats_median(values, count);
}

static bool run_probe(void *state, uint32_t turns) {
    struct subject *subject = state;
    return subject->probe->run(subject, turns);
}

double time_probe(const struct surroundings *surroundings, const char *id) {
    struct subject subject = {.surroundings = surroundings};
    for (const struct group *const *group = CATALOG; *group; group++)
        for (size_t i = 0; i < (*group)->count; i++)
            if (!strcmp((*group)->probes[i].id, id))
                subject.probe = &(*group)->probes[i];
    if (!subject.probe || (subject.probe->prepare && !subject.probe->prepare(&subject)))
        return -1;
    return time_operation(&surroundings->timer, (struct operation){run_probe, &subject}, NULL);
}

double time_filter(const struct surroundings *surroundings) {
    double before = time_probe(surroundings, HEADLINE_ID);
    if (!seccomp_allow_after_reading_arguments())
        return -1;
    double added = time_probe(surroundings, HEADLINE_ID) - before;
    return added > 0 ? added : 0;
}
