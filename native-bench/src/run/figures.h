/* From a record's samples to the figures that a result holds. */
#ifndef SYSCOST_FIGURES_H
#define SYSCOST_FIGURES_H

#include "core/stats.h"
#include "run/record.h"

enum { MIN_QUIET_BATCHES = 15, MIN_QUIET_HEADLINE_BATCHES = 40, MIN_QUIET_LAYOUTS = 12 };

struct figure {
    struct summary ns; /* for a toggle, what it adds */
    double cycles;
    double error_cycles;
    double spread_cycles;
    double helper_cpu_ns;
    size_t batches;  /* behind the figure; 0 if there is none */
    size_t layouts;  /* that those batches ran in */
    bool quiet_only; /* only quiet batches were used */
    bool noisy;      /* too few were quiet, so all of them were used */
};

struct figures {
    struct figure of_series[MAX_SERIES];
    double quiet_width; /* 0 if it could not be found */
    /* The rest describe the headline's batches. */
    double kept_share;
    double plain_mean_ns; /* the mean of them all: what a plain loop would report */
    double clock_ghz;
    double clock_range; /* the ninth decile over the first */
};

/* False if there is no memory to work in. */
bool figures_compute(const struct record *record, struct figures *figures);

/* Marks the stages that more batches would improve. */
void figures_find_starved_stages(const struct record *record, bool starved[STAGE_COUNT]);

#endif
