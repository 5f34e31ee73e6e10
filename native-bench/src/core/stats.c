#include "core/stats.h"

enum { BLOCKS = 8, MIN_BLOCK_LENGTH = 4 };
static const double NORMAL_95 = 1.96;
static const double STUDENT_95_FOR_BLOCKS = 2.365;

/* Newton's method, so that nothing needs libm. */
static double square_root(double value) {
    if (value <= 0)
        return 0;
    double root = value > 1 ? value : 1;
    for (;;) {
        double next = (root + value / root) / 2;
        if (!(next < root))
            return root;
        root = next;
    }
}

static void sift_down(double *heap, size_t parent, size_t count) {
    double value = heap[parent];
    for (size_t child = 2 * parent + 1; child < count; child = 2 * parent + 1) {
        if (child + 1 < count && heap[child + 1] > heap[child])
            child++;
        if (heap[child] <= value)
            break;
        heap[parent] = heap[child];
        parent = child;
    }
    heap[parent] = value;
}

void stats_sort(double *values, size_t count) {
    for (size_t parent = count / 2; parent > 0; parent--)
        sift_down(values, parent - 1, count);
    while (count > 1) {
        double largest = values[0];
        values[0] = values[--count];
        values[count] = largest;
        sift_down(values, 0, count);
    }
}

double stats_quantile(const double *sorted, size_t count, double fraction) {
    double position = fraction * (double)(count - 1);
    if (position <= 0)
        return sorted[0];
    size_t below = (size_t)position;
    if (below + 1 >= count)
        return sorted[count - 1];
    return sorted[below] + (position - (double)below) * (sorted[below + 1] - sorted[below]);
}

double stats_median(double *values, size_t count) {
    stats_sort(values, count);
    return stats_quantile(values, count, 0.5);
}

static double drift_error(double *values, size_t count) {
    if (count / BLOCKS < MIN_BLOCK_LENGTH)
        return 0;
    double medians[BLOCKS];
    double mean = 0;
    for (size_t block = 0; block < BLOCKS; block++) {
        size_t first = count * block / BLOCKS;
        medians[block] = stats_median(values + first, count * (block + 1) / BLOCKS - first);
        mean += medians[block] / BLOCKS;
    }
    double squares = 0;
    for (size_t block = 0; block < BLOCKS; block++)
        squares += (medians[block] - mean) * (medians[block] - mean);
    return STUDENT_95_FOR_BLOCKS * square_root(squares / (BLOCKS - 1) / BLOCKS);
}

/* Half the distance between the quantiles that lie `reach` to either side of the median. */
static double half_range(const double *sorted, size_t count, double reach) {
    double low = stats_quantile(sorted, count, 0.5 - reach);
    return (stats_quantile(sorted, count, 0.5 + reach) - low) / 2;
}

struct summary stats_summarize(double *values, size_t count) {
    if (count == 0)
        return (struct summary){0};
    double drift = drift_error(values, count);
    double median = stats_median(values, count);
    double chance = half_range(values, count, NORMAL_95 / 2 / square_root((double)count));
    return (struct summary){
        .median = median,
        .spread = half_range(values, count, 0.25),
        .error = drift > chance ? drift : chance,
    };
}
