/* Gives each shift a process of its own, and outlives whatever happens to it. */
#ifndef SYSCOST_WORKER_H
#define SYSCOST_WORKER_H

#include "run/harness.h"

/*
 * Measures a stage in one fresh layout. If a probe kills the process, it is skipped with the reason
 * and the shift starts again. Where there can be no children, the shift runs in this process,
 * unless it would change it for good.
 */
void worker_run(const struct harness *harness, enum stage stage, double duration_ns);

/* Call first. If this command line is a worker's, does its shift and exits. */
void worker_serve(int argc, char **argv);

#endif
