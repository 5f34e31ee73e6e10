/* Gives each shift a process of its own, and outlives whatever happens to it. */
#ifndef SYSCOST_WORKER_H
#define SYSCOST_WORKER_H

#include "run/harness.h"

/* If a probe kills the process, it is skipped with the reason and the shift starts again. Where
 * there can be no children, the shift runs in this process, unless it would change it for good. */
void worker_run(const struct harness *harness, struct shift shift);

#endif
