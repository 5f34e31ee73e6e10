/* The command's two runs. Each returns its wait status, or -1 with errno if it did not start. */
#ifndef SYSCOST_PROFILE_RUNS_H
#define SYSCOST_PROFILE_RUNS_H

#include "profile/profile.h"
#include "profile/streams.h"

/* Fills in the usage. */
int run_untraced(struct profile *profile, char **command, struct streams *streams);

/* Fills in the uses. */
int run_traced(struct profile *profile, char **command, struct streams *streams);

/* Tries tracing on a child of our own. Returns 0 or errno, which is EIO on too old a kernel. */
int tracing_refusal(void);

/* Whether the program gains privileges that it would not gain under this user's tracer. */
bool gains_privileges(const char *path);

/* Runs the command twice, saying on standard error what goes wrong. Gives the wait status to end
 * with, and returns whether there is a profile. */
bool profile_command(struct profile *profile, char **command, const char *directory, int *status);

/* Watches a running process. Says on standard error why, if it returns false. */
bool profile_process(struct profile *profile, pid_t pid, double seconds);

#endif
