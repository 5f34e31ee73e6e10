/* A run is judged when its plan ends. With --until-quiet it is judged after each retry too. */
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

/* Computes the run's figures from every batch so far, and what disturbed it from this attempt
 * alone. This and the next function return NULL, or the reason why there is no result. */
const char *attempt_judge(struct run *run, struct attempt attempt);

/* Retries on one core after another. It stops when the run and its toggles are undisturbed, when
 * waiting cannot help, or when the time is up. */
const char *attempt_until_quiet(struct run *run, const struct harness *harness);

#endif
