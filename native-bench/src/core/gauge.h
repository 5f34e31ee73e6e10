/*
 * Two loops of additions, timed beside every batch. One dependent chain takes a cycle a step, and
 * so gives the core's clock. Eight independent chains need the whole core, and so slow down when
 * another thread shares it, even one that a virtual machine cannot see.
 */
#ifndef SYSCOST_GAUGE_H
#define SYSCOST_GAUGE_H

#include "core/batch.h"

struct gauge {
    struct batch chain;
    struct batch wide;
};

struct gauge_reading {
    double cycle_ns;
    double wide_add_ns;
};

struct gauge gauge_plan(const struct timer *timer, double loop_ns);
struct gauge_reading gauge_read(const struct timer *timer, const struct gauge *gauge);

#endif
