#include "core/contention.h"

static const double CLOCK_TOLERANCE = 0.015;
static const double WIDTH_TOLERANCE = 0.035;
static const double PEAK_REACH = 0.01;
enum { MIN_PEAK = 16, PEAK_IS_ONE_IN = 2000, PEAK_OVER_SLOPE = 3, PEAK_OVER_WIDER = 4 };

static bool agree(double first, double second, double tolerance) {
    return first > 0 && first <= second * (1 + tolerance) && second <= first * (1 + tolerance);
}

static double smaller(double first, double second) {
    return first < second ? first : second;
}

struct conditions conditions_between(struct calibration_reading before,
                                     struct calibration_reading after) {
    /* An interrupt can only lengthen a reading, so when two disagree the shorter is the clock. */
    if (!agree(before.cycle_ns, after.cycle_ns, CLOCK_TOLERANCE))
        return (struct conditions){.cycle_ns = (float)smaller(before.cycle_ns, after.cycle_ns)};
    double cycle_ns = (before.cycle_ns + after.cycle_ns) / 2;
    struct conditions conditions = {.cycle_ns = (float)cycle_ns};
    if (before.calls_were_slow || after.calls_were_slow)
        return conditions;
    if (agree(before.wide_add_ns, after.wide_add_ns, WIDTH_TOLERANCE))
        conditions.width = (float)(2 * cycle_ns / (before.wide_add_ns + after.wide_add_ns));
    return conditions;
}

static int bin_of(double width) {
    double bin = width * WIDTH_BINS_AN_ADD + 0.5;
    return bin < WIDTH_BINS ? (int)bin : WIDTH_BINS - 1;
}

void widths_add(struct widths *widths, struct conditions conditions) {
    if (conditions.width <= 0)
        return;
    widths->bins[bin_of(conditions.width)]++;
    widths->total++;
}

static uint32_t count_between(const struct widths *widths, double low, double high) {
    uint32_t count = 0;
    for (int bin = bin_of(low); bin <= bin_of(high); bin++)
        count += widths->bins[bin];
    return count;
}

static uint32_t count_near(const struct widths *widths, double width) {
    return count_between(widths, width * (1 - PEAK_REACH), width * (1 + PEAK_REACH));
}

static double median_near(const struct widths *widths, double width) {
    uint32_t half = (count_near(widths, width) + 1) / 2;
    int bin = bin_of(width * (1 - PEAK_REACH));
    for (uint32_t seen = widths->bins[bin]; seen < half; seen += widths->bins[bin])
        bin++;
    return (double)bin / WIDTH_BINS_AN_ADD;
}

/* Moves uphill, from a peak's shoulder to its middle. */
static double climb(const struct widths *widths, double width) {
    for (int step = 0; step < 4; step++)
        width = median_near(widths, width);
    return width;
}

double widths_find_quiet(const struct widths *widths) {
    uint32_t enough = MIN_PEAK + widths->total / PEAK_IS_ONE_IN;
    for (int bin = WIDTH_BINS - 1; bin > 0; bin--) {
        if (count_near(widths, (double)bin / WIDTH_BINS_AN_ADD) < enough)
            continue;
        double width = climb(widths, (double)bin / WIDTH_BINS_AN_ADD);
        uint32_t peak = count_near(widths, width);
        /* A shared core's widths trail off upwards. That is a slope, where a peak stands out. */
        if (peak < PEAK_OVER_SLOPE * count_near(widths, width * (1 - WIDTH_TOLERANCE)))
            continue;
        uint32_t wider = count_between(widths, width * (1 + WIDTH_TOLERANCE), WIDTH_BINS);
        return wider >= enough && wider * PEAK_OVER_WIDER > peak ? 0 : width;
    }
    return 0;
}

bool conditions_are_quiet(struct conditions conditions, double quiet_width) {
    return agree(conditions.width, quiet_width, PEAK_REACH);
}
