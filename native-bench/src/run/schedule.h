/* Shares the run's time among the stages, in passes, so that drift reaches them all alike. */
#ifndef SYSCOST_SCHEDULE_H
#define SYSCOST_SCHEDULE_H

#include "run/harness.h"

/* `started_ns` is when the run began, by the harness's timer. `progress` gets 0 to 1. */
void schedule_run(const struct harness *harness, bool quick, double started_ns,
                  void (*progress)(double done, const char *doing));

/* Runs the stages that lack quiet batches, until none does or it is too late to start one. */
void schedule_top_up(const struct harness *harness, bool quick, double last_start_ns,
                     void (*progress)(double done, const char *doing));

/* Runs a stage for long enough to tell whether the core is quiet now. */
void schedule_retry(const struct harness *harness, enum stage stage);

#endif
