/* Starts the command as its user would have, and passes signals on to it. Yama lets a process trace
 * only its descendants, so the line is: syscost, the observer, a keeper, the command. */
#ifndef SYSCOST_PROFILE_LAUNCH_H
#define SYSCOST_PROFILE_LAUNCH_H

#include "profile/observer.h"

/* As env and timeout have them. */
enum { EXIT_NOT_PROFILED = 125, EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127 };

/* Call before any signal's handling is changed, so that the command can be given the same. */
void launch_remember_signals(void);

/* Starts the observer, and waits for its profile. `observation` is in shared memory. */
void launch_observer(struct observation *observation);

/* For the observer. The command waits until the descriptor that this returns is closed. */
int launch(struct observation *observation);

/* Ends this process as a wait status says that another ended, or returns its exit code. */
int launch_end_like(int status);

/* A process that may outlast syscost must not hold the user's pipes and locks open. */
void launch_drop_descriptors(void);

#endif
