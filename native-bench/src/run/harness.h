/* Times probes: short batches in rotation, with the calibration read between each two. */
#ifndef SYSCOST_HARNESS_H
#define SYSCOST_HARNESS_H

#include "run/record.h"

struct harness {
    struct record *record;
    const struct surroundings *surroundings;
    struct timer timer;
    struct calibration calibration;
    double batch_ns;
};

/* A shift is one stretch of measuring by one process. */
struct shift {
    enum stage stage;
    int only_series; /* or NO_SERIES for the whole stage */
    double duration_ns;
    uint32_t layout;
    uint32_t worker; /* tells whether a series was prepared by this process */
};

/* Spins until the core has left its slowest clock, then sizes the batches to suit the timer. */
struct harness harness_create(struct record *record, const struct surroundings *surroundings);

bool shift_includes(const struct shift *shift, const struct record *record, int series);

/* Measures in this process. Every series gets at least one batch, however long that takes. */
void harness_work(const struct harness *planned, const struct shift *shift);

/* Empties the branch predictor. Only a test that simulates a core replaces this function. */
extern void (*harness_empty_predictor)(void);

#endif
