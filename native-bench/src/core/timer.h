/* The only way the core learns the time: a real clock, a browser's, or a test's. */
#ifndef SYSCOST_TIMER_H
#define SYSCOST_TIMER_H

#include <stdbool.h>

struct timer {
    double (*now_ns)(void);
    double cost_ns; /* of one reading */
    double step_ns; /* the smallest advance seen */
};

/* Measures the clock itself. Takes about ten of its steps, or a few thousand readings. */
struct timer timer_calibrate(double (*now_ns)(void));

/* Only a fine timer can time a short batch. */
bool timer_is_fine(const struct timer *timer);

/* A coarse timer stands still for many readings, so batches run from one tick to a later one. One
 * that is neither fine nor coarse is slow to read, and needs long batches. */
bool timer_is_coarse(const struct timer *timer);

/* Waits for the clock to advance, and returns its new reading. */
double timer_next_tick(const struct timer *timer);

#endif
