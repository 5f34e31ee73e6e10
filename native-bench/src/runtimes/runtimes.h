/* `run --runtimes`: printing a line to a file, in each language that is installed. */
#ifndef SYSCOST_RUNTIMES_H
#define SYSCOST_RUNTIMES_H

#include "probes/probe.h"
#include "runtimes/toolchains.h"

#include <sched.h>

/* The cost of one line. */
struct printing {
    double ns, spread_ns;
    double calls; /* of write and its kin; negative if the kernel does not count them */
};

struct runtime {
    char version[NOTE_SIZE];
    struct printing ways[WAY_COUNT];
    char reason[REASON_SIZE];
};

/* Builds on the `allowed` cores, and times on the one that this process is pinned to. */
void runtimes_run(struct runtime runtimes[LANGUAGE_COUNT], const char *directory,
                  const cpu_set_t *allowed, void (*progress)(double done, const char *doing));

#endif
