/* Counts for the whole run, from short traced windows and from samples of the spans between. */
#ifndef SYSCOST_PROFILE_ESTIMATE_H
#define SYSCOST_PROFILE_ESTIMATE_H

#include "profile/tasks.h"

/* What one stop takes from a thread. */
struct stop_cost {
    double wall_ns, cpu_ns;
};

/* Tries tracing on a child of our own. False if it is refused. */
bool time_stop(struct stop_cost *cost);

void estimate_begin(struct profile *profile, struct stop_cost cost);

/* A thread's window. Each does nothing if it is already so. */
void estimate_open(struct task *task);
void estimate_close(struct task *task);

/* At every stop of a thread. */
void estimate_stop(struct task *task);

/* Counts the call that a thread in a window has just ended. */
void estimate_call(const struct task *task, int64_t result);

/* A sample has found the thread here. */
void estimate_look(struct task *task, enum place place);

/* Whether processes come and go, as in a script. Windows must then hold whole lives. */
bool estimate_sees_churn(void);

void estimate_forget(struct task *task);

/* Fills in the profile's tally, given its usage, and takes the stops out of that. */
void estimate_finish(double stops);

#endif
