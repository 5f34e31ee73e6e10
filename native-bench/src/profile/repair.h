/* A tracer wakes a thread that is blocked in a call: by stopping it, and because a traced thread
 * receives even the signals that it ignores. The kernel restarts most calls unseen, but some fail
 * with EINTR or come back short. Those are made again here, for what is left of them. */
#ifndef SYSCOST_PROFILE_REPAIR_H
#define SYSCOST_PROFILE_REPAIR_H

#include "profile/tasks.h"

/* At the end of a call. True if the thread is set to go on with it, and must stay traced.
 * Otherwise `result` is what the program gets. */
bool repair_call(struct task *task, int64_t *result);

/* At a signal. One that the program would have noticed anyway ends the repair, and then this
 * returns true, and `result` is what the program gets. */
bool repair_yields_to(struct task *task, int signal, int64_t *result);

bool restarts_unseen(const char *name);

/* Whether a call can be repaired for sure. To shorten a timeout, its start must be known. */
bool can_be_woken(const char *name, const uint64_t arguments[6], bool start_is_known);

#endif
