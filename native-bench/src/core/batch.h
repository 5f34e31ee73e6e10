/* A batch repeats one operation for long enough that the clock's own cost and step vanish. */
#ifndef SYSCOST_BATCH_H
#define SYSCOST_BATCH_H

#include "core/timer.h"

#include <stdint.h>

struct operation {
    /* Performs the operation `count` times. False means that it failed, and must not be timed. */
    bool (*run)(void *state, uint32_t count);
    void *state;
};

struct batch {
    uint32_t count;     /* operations between two readings of the clock */
    double duration_ns; /* about how long the batch takes */
};

/* Sizes a batch to last `target_ns`, or one operation if that is longer. False if it failed. */
bool batch_plan(const struct timer *timer, struct operation operation, double target_ns,
                struct batch *batch);

/* Runs one batch. Returns the nanoseconds that one operation took, or -1 if it failed. */
double batch_time(const struct timer *timer, struct operation operation, struct batch batch);

#endif
