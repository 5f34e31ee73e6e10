/* The process that watches. It is not the one that the user started, so that if that one is killed
 * it can still let go of the program with care. */
#ifndef SYSCOST_PROFILE_OBSERVER_H
#define SYSCOST_PROFILE_OBSERVER_H

#include "profile/profile.h"

/* Shared between the processes. */
struct observation {
    char **command; /* or NULL, to watch `pid` for `seconds` */
    pid_t pid;
    double seconds;
    bool exact;

    volatile pid_t keeper; /* the command's parent */
    volatile bool cancelled, ended, complete;
    int status, error; /* the command's wait status, or why it did not start */
    struct profile profile;
};

/* Never returns. Closes `done` once the profile is complete, or cannot be. */
_Noreturn void observe(struct observation *observation, int done);

#endif
