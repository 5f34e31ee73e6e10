/* Decides which batches ran while the core was ours alone. */
#ifndef SYSCOST_CONTENTION_H
#define SYSCOST_CONTENTION_H

#include "core/calibration.h"

/* The core's state during one batch. */
struct conditions {
    float cycle_ns;
    float width; /* additions a cycle; 0 if the two readings disagree, or calls were slow */
};

struct conditions conditions_between(struct calibration_reading before,
                                     struct calibration_reading after);

enum { WIDTH_BINS_AN_ADD = 250, WIDTH_BINS = 10 * WIDTH_BINS_AN_ADD };

/* How often each width was seen. Start from zeros. */
struct widths {
    uint32_t bins[WIDTH_BINS];
    uint32_t total;
};

void widths_add(struct widths *widths, struct conditions conditions);

/*
 * The width of the core when nothing shares it. Cores differ, so it is found, not assumed: it is
 * the highest sharp peak. Returns 0 if there is none, or if the core was often seen to be wider.
 */
double widths_find_quiet(const struct widths *widths);

bool conditions_are_quiet(struct conditions conditions, double quiet_width);

#endif
