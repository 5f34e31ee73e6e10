/* Every probe, by group. */
#ifndef SYSCOST_CATALOG_H
#define SYSCOST_CATALOG_H

#include "probes/probe.h"

extern const struct group null_calls, breakdown, replays, clocks, toggles, copy_curve, real_work,
    for_scale, tasks, caching, after_effects, wipes, batching, io_uring, io_uring_polled, files,
    threading, disk, languages;

/* Ends with NULL. */
extern const struct group *const CATALOG[];

#define HEADLINE_ID "getppid_libc"
/* What the other toggles are compared with. It is not reported itself. */
#define UNCHANGED_ID "unchanged"

/* The headline loop, which the toggles time too. */
bool getppid_through_libc(struct subject *subject, uint32_t turns);

#endif
