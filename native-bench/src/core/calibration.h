/*
 * Two loops of additions, timed beside every batch. One dependent chain takes a cycle a step, and
 * so gives the core's clock. Eight independent chains need the whole core, and so slow down when
 * another thread shares it, even one that a virtual machine cannot see. On a core where a neighbour
 * can slow calls and leave additions alone, a third loop calls an empty function.
 */
#ifndef SYSCOST_CALIBRATION_H
#define SYSCOST_CALIBRATION_H

#include "core/batch.h"

struct calibration {
    struct batch chain;
    struct batch wide;
    struct batch calls;
    double shared_call_cycles; /* a call this slow means a shared core; 0 if calls are not timed */
};

struct calibration_reading {
    double cycle_ns;
    double wide_add_ns;
    bool calls_were_slow;
};

/* This loop is also the function_call probe. */
bool call_empty_function(void *state, uint32_t turns);

/* A turn is 64 additions, or one call. Only a test that simulates a core replaces these loops. */
extern struct calibration_loops {
    bool (*chain)(void *unused, uint32_t turns);
    bool (*wide)(void *unused, uint32_t turns);
    bool (*calls)(void *unused, uint32_t turns);
} calibration_loops;

struct calibration calibration_plan(const struct timer *timer, double loop_ns,
                                    double shared_call_cycles);
struct calibration_reading calibration_read(const struct timer *timer,
                                            const struct calibration *calibration);

#endif
