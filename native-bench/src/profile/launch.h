/* Starts the command as its user would have, and passes signals on to it. */
#ifndef SYSCOST_PROFILE_LAUNCH_H
#define SYSCOST_PROFILE_LAUNCH_H

#include <stdbool.h>
#include <sys/types.h>

/* As env and timeout have them. */
enum { EXIT_NOT_PROFILED = 125, EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127 };

/* Call before any signal's handling is changed, so that the command can be given the same. */
void launch_remember_signals(void);

/* Between these, signals are passed on and orphans come to this process. After an
 * interruption, the second kills every descendant. */
void launch_begin(void);
void launch_finish(void);

/* `streams` replace the standard three, except where -1. If `seize` is given, the command does not
 * start until that has succeeded. Returns -1 and sets errno on failure. */
pid_t launch(char **command, const int streams[3], bool (*seize)(pid_t child));

/* Why the command could not be executed, or 0. Ask once, after it has ended. */
int launch_error(void);

/* Call when the command has been waited for, since its id may be given out again. */
void launch_forget(void);

/* The signal that asked us to end, or 0. */
int launch_interruption(void);

/* Ends this process as a wait status says that another ended. Returns its exit code if it had one.
 */
int launch_end_like(int status);

#endif
