/* A run is judged after its plan; with patience, again after each further attempt. */
#ifndef SYSCOST_ATTEMPT_H
#define SYSCOST_ATTEMPT_H

#include "run/harness.h"
#include "run/run.h"
#include "system/cpus.h"

/* How things stood when an attempt began. */
struct attempt {
    struct sibling_ticks siblings;
    double wall_ns, cpu_ns;
};

struct attempt attempt_begin(struct run *run);

/* Gives the run its figures, from every batch so far, and its causes, from this attempt's evidence.
 * Both return NULL, or why there is no result. */
const char *attempt_judge(struct run *run, struct attempt attempt);

/* Goes on, from core to core, until the run and its toggles are undisturbed, cannot become so, or
 * are out of time. */
const char *attempt_until_quiet(struct run *run, const struct harness *harness);

#endif
