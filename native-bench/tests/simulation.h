/*
 * A made-up core and clock for the real harness, schedule and workers. Time passes only when the
 * clock is read or a loop runs, so every figure has a known true value on any machine.
 */
#ifndef SYSCOST_TEST_SIMULATION_H
#define SYSCOST_TEST_SIMULATION_H

#include "run/attempt.h"

enum { CALL_CYCLES = 1000, TOGGLE_CYCLES = 60 };

/* Shared with the workers. */
extern struct simulation {
    double now_ns;
    double step_ns, reading_ns;
    bool never_shared;
    double shared_until_ns; /* the other hyperthread never rests before this; then half the time */
    double toggles_shared_until_ns;   /* the same, but only while a toggle is on */
    double cold_calibration_slowdown; /* of the first reading after the predictor is emptied */
    double calls_slowed_until_ns;     /* by a neighbour that the additions do not feel */
    double width;                     /* additions a cycle on a quiet core */
    int fatal_turns; /* the probe "fragile" kills its worker at this call; 0 for never */
} * simulation;

/* A run with the headline, three toggles, and a probe in each other stage. Nothing is measured. */
struct run *simulation_begin(double clock_mhz);

/* Measures and judges it, with patience if its request has any. */
void simulation_run(struct run *run);

#endif
