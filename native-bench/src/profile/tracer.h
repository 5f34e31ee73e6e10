/* Attaches to threads, follows them from call to call, and lets them go with no harm done. */
#ifndef SYSCOST_PROFILE_TRACER_H
#define SYSCOST_PROFILE_TRACER_H

#include "profile/tasks.h"

struct tracer {
    struct profile *profile;
    bool started;  /* until the command's exec, the calls are our own */
    bool counting; /* a window is open */
    bool leaving;
    double stops, births;
};
extern struct tracer tracer;

/* Makes a thread stop soon, if that is safe. */
bool tracer_attach(struct task *task);

/* Deals with what waitpid reported. */
void tracer_handle(pid_t id, int status);

/* Call when a window closes. Threads are let go as they next stop, and this hurries that. */
void tracer_release(void);

/* Whether this process can exit now, which detaches silently from the threads inside calls. */
bool tracer_can_exit(void);

#endif
