/* Shares the run's time among the stages, in passes, so that drift reaches them all alike. */
#ifndef SYSCOST_SCHEDULE_H
#define SYSCOST_SCHEDULE_H

#include "run/harness.h"

/* `started_ns` is when the run began, by the harness's timer. `progress` gets 0 to 1. */
void schedule_run(const struct harness *harness, bool quick, double started_ns,
                  void (*progress)(double done, const char *doing));

#endif
