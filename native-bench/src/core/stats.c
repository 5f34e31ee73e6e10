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

double stats_hypotenuse(double first, double second) {
    return square_root(first * first + second * second);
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
        .center = median,
        .spread = half_range(values, count, 0.25),
        .error = drift > chance ? drift : chance,
    };
}

/* Student's t for a 95% interval. Past the table, the first terms of its series are within 1%. */
static double student_95(size_t freedom) {
    static const double FIRST[] = {12.71, 4.303, 3.182, 2.776, 2.571};
    if (freedom <= sizeof FIRST / sizeof FIRST[0])
        return FIRST[freedom - 1];
    return NORMAL_95 + (2.372 + 2.823 / (double)freedom) / (double)freedom;
}

/* The error is Tukey and McLaughlin's: each trimmed value counts as the nearest one kept. */
struct summary stats_between(double *values, size_t count) {
    if (count < 2)
        return (struct summary){.center = count ? values[0] : 0};
    stats_sort(values, count);
    size_t cut = (count + 2) / 5;
    if (count - 2 * cut < 2)
        return (struct summary){values[1], half_range(values, count, 0.25),
                                (values[2] - values[0]) / 2};
    size_t kept = count - 2 * cut;
    double low = values[cut];
    double high = values[count - 1 - cut];
    double sum = 0;
    for (size_t i = cut; i < count - cut; i++)
        sum += values[i];
    double mean = (sum + (double)cut * (low + high)) / (double)count;
    double squares = (double)cut * ((low - mean) * (low - mean) + (high - mean) * (high - mean));
    for (size_t i = cut; i < count - cut; i++)
        squares += (values[i] - mean) * (values[i] - mean);
    return (struct summary){
        .center = sum / (double)kept,
        .spread = half_range(values, count, 0.25),
        .error = student_95(kept - 1) * square_root(squares / (double)kept / (double)(kept - 1)),
    };
}
