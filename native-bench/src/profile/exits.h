/* Kernel exit runs with interrupts off, for about as long in every call. So a timer that falls due
 * there samples the instruction after the call, and such samples count calls without stopping any.
 */
#ifndef SYSCOST_PROFILE_EXITS_H
#define SYSCOST_PROFILE_EXITS_H

#include "system/perf.h"

struct exits {
    pid_t thread;
    int fd;
    struct perf_ring ring; /* its `control` is NULL while closed */
    double period_ns;
    double ns; /* in kernel exit, as of the last drain */
};

/* False where perf events are refused. */
bool exits_open(struct exits *exits, pid_t thread, double period_ns);
void exits_drain(struct exits *exits);
void exits_close(struct exits *exits);

/* What one call adds to `ns`, or 0 if that cannot be measured. */
double time_exit(void);

#endif
