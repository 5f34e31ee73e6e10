/* What one call costs here, in nanoseconds, or -1 if it cannot be timed. For use in a child
 * process: like probes, these release nothing. */
#ifndef SYSCOST_PROFILE_TIMING_H
#define SYSCOST_PROFILE_TIMING_H

#include "core/batch.h"
#include "probes/probe.h"
#include "profile/descriptors.h"

/* The median of a few milliseconds of batches. If `timed_ns` is given, the operation adds the part
 * that counts to it. */
double time_operation(const struct timer *timer, struct operation operation, double *timed_ns);

/* One of the benchmark's own probes, so that the site's prices are the same. */
double time_probe(const struct surroundings *surroundings, const char *id);

/* What a seccomp filter that reads a call's arguments adds to it. The filter stays for life. */
double time_filter(const struct surroundings *surroundings);

double time_transfer(const struct surroundings *surroundings, enum descriptor descriptor,
                     bool writes, size_t bytes);

/* The most that time_transfer can move at once. */
size_t largest_transfer(enum descriptor descriptor);

/* The CPU time to go to sleep in a call and be woken, beyond that of the calls. */
double time_sleep(const struct surroundings *surroundings);

#endif
