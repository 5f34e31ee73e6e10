/* Samples a running process's calls through the kernel's tracepoints, which never stop it. */
#ifndef SYSCOST_PROFILE_TRACEPOINTS_H
#define SYSCOST_PROFILE_TRACEPOINTS_H

#include "profile/profile.h"

bool tracepoints_permitted(pid_t pid);

/* Counts one call in every `period` as that many, for `seconds`, in the threads there are now. */
void tracepoints_sample(struct profile *profile, pid_t pid, double seconds, int period);

#endif
