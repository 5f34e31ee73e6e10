/* /proc counts a process's reads and writes, but not where they go. What it has open is a hint. */
#ifndef SYSCOST_PROFILE_GUESS_H
#define SYSCOST_PROFILE_GUESS_H

#include "profile/descriptors.h"

/* For reading and for writing. */
struct open_ends {
    struct end {
        double file_positions; /* added up */
        enum descriptor likeliest_other;
    } reading, writing;
};

/* Connections come and go, so the likeliest of an `earlier` look still counts. */
struct open_ends open_ends_of(pid_t pid, struct open_ends earlier);

/* Files if their positions moved by most of `bytes`; else a socket, a pipe or a device. */
enum descriptor guess_descriptor(struct end before, struct end after, double bytes);

#endif
