/* Decides which batches ran while the core was ours alone. */
#ifndef SYSCOST_GATE_H
#define SYSCOST_GATE_H

#include "core/gauge.h"

/* The core's state during one batch. */
struct conditions {
    float cycle_ns;
    float width; /* additions a cycle; 0 if the readings before and after disagree */
};

struct conditions gate_conditions(struct gauge_reading before, struct gauge_reading after);

enum { GATE_BINS_AN_ADD = 250, GATE_BINS = 10 * GATE_BINS_AN_ADD };

/* How often each width was seen. Start from zeros. */
struct widths {
    uint32_t bins[GATE_BINS];
    uint32_t total;
};

void gate_count(struct widths *widths, struct conditions conditions);

/*
 * The width of the core when nothing shares it. Cores differ, so it is found, not assumed: it is
 * the highest sharp peak. Returns 0 if there is none, or if the core was often seen to be wider.
 */
double gate_quiet_width(const struct widths *widths);

bool gate_is_quiet(struct conditions conditions, double quiet_width);

#endif
