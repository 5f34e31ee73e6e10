/* Error bars, by the rule and the floors of the site's src/lib/domain/cost/interval.ts. */
#ifndef SYSCOST_INTERVAL_H
#define SYSCOST_INTERVAL_H

#include "core/stats.h"

static const double HEADLINE_DRIFT = 0.015, STEADY_DRIFT = 0.005;
static const double LARGE_DRIFT = 0.1, CLOCK_DRIFT = 0.025;

/* The same machine's next run lands this near to `value`, 19 times in 20. */
static inline double interval_margin(double value, double own_error, double drift) {
    double error = stats_hypotenuse(own_error, 1.96 * drift * value);
    return stats_hypotenuse(error, error);
}

/* This holds only while the core's clock stays near that of this run. */
static inline double interval_margin_ns(struct summary ns, double drift) {
    return interval_margin(ns.center, ns.error, stats_hypotenuse(drift, CLOCK_DRIFT));
}

#endif
