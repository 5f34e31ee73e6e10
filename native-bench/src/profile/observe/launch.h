/* Starts the command as its user would have, and passes signals on to it. There are four processes,
 * each the child of the one before:
 *
 *   syscost    waits, and then reports.
 *   observer   traces. Yama lets a process trace only its descendants, and if syscost is killed,
 *              this one can still let go of the program with care.
 *   keeper     waits for the command and does nothing else, so its totals are the command's.
 *   command */
#ifndef SYSCOST_PROFILE_LAUNCH_H
#define SYSCOST_PROFILE_LAUNCH_H

#include "profile/recording.h"

/* As env and timeout have them. */
enum { EXIT_NOT_PROFILED = 125, EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127 };

/* This lives in memory that the processes share. */
struct observation {
    char **command; /* or NULL, to watch `pid` for `seconds` */
    pid_t pid, syscost;
    double seconds;

    volatile pid_t keeper;
    volatile bool cancelled, ended, complete;
    int status, error; /* the command's wait status, or why it did not start */
    struct recording recording;
};

/* Call before any signal's handling is changed, so that the command can be given the same. */
void launch_remember_signals(void);

/* Starts the observer, and waits for its recording. Of the descriptors that syscost inherited, it
 * keeps only standard error and `output` meanwhile. */
void launch_observer(struct observation *observation, int output);

/* The observer's work. It closes `done` once the recording is complete, or cannot be. */
_Noreturn void observe(struct observation *observation, int done);

/* For the observer. The command waits until the returned descriptor is written or closed. */
int launch_command(void);

/* Lets go of the other inherited descriptors, so that a pipe ends when the command closes it. */
void launch_drop_descriptors(int kept, int also_kept);

/* Ends this process as a wait status says that another ended, or returns its exit code. */
int launch_end_like(int status);

#endif
