/* What is left of a call that came back early: the bytes, the messages or the time. */
#ifndef SYSCOST_PROFILE_REMAINDER_H
#define SYSCOST_PROFILE_REMAINDER_H

#include "profile/tasks.h"

#include <sys/socket.h>

/* Changed arguments point here, below the part of the stack that the program may be using. */
struct scratch {
    struct msghdr message;
    struct iovec piece;
    struct timespec timeout;
    struct ring_options {
        uint64_t mask;
        uint32_t mask_size, least_us;
        uint64_t timeout;
    } ring_options;
};

/* The call to be made in its place. `scratch` is to be put at `at`. */
struct remainder {
    uint64_t arguments[6], at;
    struct scratch scratch;
};

/* Whether a positive result is an amount, of which more may have been asked. */
bool returns_amount(const struct task *task);

/* Changes the call to ask for what it would have gone on to do. False if that is nothing. */
bool find_remainder(const struct task *task, int64_t result, struct remainder *rest);

/* A signal came that only a traced thread receives, or may have come unseen. */
void note_ignored_signal(pid_t process);

#endif
