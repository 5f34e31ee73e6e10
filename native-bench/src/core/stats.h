/* Order statistics: one interrupted batch cannot move them. */
#ifndef SYSCOST_STATS_H
#define SYSCOST_STATS_H

#include <stddef.h>

struct summary {
    double center; /* the median; from stats_between, a trimmed mean */
    double spread; /* half the interquartile range */
    double error;  /* half its 95% confidence interval */
};

static inline double stats_larger(double first, double second) {
    return first > second ? first : second;
}

/* Two independent errors as one. */
double stats_hypotenuse(double first, double second);

void stats_sort(double *values, size_t count);

/* Interpolates between neighbours. `sorted` holds at least one value. */
double stats_quantile(const double *sorted, size_t count, double fraction);

/* Sorts `values`, which hold at least one. */
double stats_median(double *values, size_t count);

/*
 * Takes `values` in the order they were measured, and leaves them sorted. Neighbouring batches are
 * alike, so the error is the larger of two: the one that assumes independence, and the one from
 * how much the run's eighths disagree. No values give a summary of zeros.
 */
struct summary stats_summarize(double *values, size_t count);

/*
 * For values that are independent draws, such as one from each address layout. In place of the
 * median it gives the mean of the middle three fifths: that ignores a rare second cost as a median
 * does, yet does not jump between two common ones. Leaves `values` sorted.
 */
struct summary stats_between(double *values, size_t count);

#endif
