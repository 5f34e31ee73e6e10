/*
 * Two loops of additions, timed beside every batch. One dependent chain takes a cycle a step, and
 * so gives the core's clock. Eight independent chains need the whole core, and so slow down when
 * another thread shares it, even one that a virtual machine cannot see.
 */
#ifndef SYSCOST_CALIBRATION_H
#define SYSCOST_CALIBRATION_H

#include "core/batch.h"

struct calibration {
    struct batch chain;
    struct batch wide;
};

struct calibration_reading {
    double cycle_ns;
    double wide_add_ns;
};

/* A turn of either is 64 additions. Only a test, which brings a core of its own, replaces them. */
extern struct calibration_loops {
    bool (*chain)(void *unused, uint32_t turns);
    bool (*wide)(void *unused, uint32_t turns);
} calibration_loops;

struct calibration calibration_plan(const struct timer *timer, double loop_ns);
struct calibration_reading calibration_read(const struct timer *timer,
                                            const struct calibration *calibration);

#endif
