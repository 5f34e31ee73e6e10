#include "run/figures.h"

#include "probes/catalog.h"

#include <stdlib.h>
#include <string.h>

/* Of a longer batch, the gauge at its two ends says too little. */
static const double LONGEST_GATED_NS = 150e3;
static const double EVERY_BATCH = -1;

/* The samples of one series, in the order taken, and room for one number from each. */
struct column {
    const struct sample **samples;
    size_t count;
    double *values;
};

static double ns_of(const struct sample *sample) {
    return sample->ns;
}

static double cycles_of(const struct sample *sample) {
    return sample->ns / sample->conditions.cycle_ns;
}

static double ghz_of(const struct sample *sample) {
    return 1.0 / sample->conditions.cycle_ns;
}

static double helper_cpu_of(const struct sample *sample) {
    return sample->helper_cpu_ns;
}

static struct column select_series(const struct record *record, int series, struct column room) {
    room.count = 0;
    for (size_t i = 0; i < record->sample_count; i++)
        if (record->samples[i].series == series && record->samples[i].conditions.cycle_ns > 0)
            room.samples[room.count++] = &record->samples[i];
    return room;
}

/* Fills `values` from the batches that were quiet at `width`, and returns how many. */
static size_t gather(struct column column, double width, double (*value)(const struct sample *)) {
    size_t count = 0;
    for (size_t i = 0; i < column.count; i++)
        if (width == EVERY_BATCH || gate_is_quiet(column.samples[i]->conditions, width))
            column.values[count++] = value(column.samples[i]);
    return count;
}

static struct summary summarize(struct column column, double width,
                                double (*value)(const struct sample *)) {
    return stats_summarize(column.values, gather(column, width, value));
}

static size_t quiet_batches_needed(const struct series *series) {
    if (series->subject.probe->flags & HELPER_THREAD ||
        series->batch.duration_ns > LONGEST_GATED_NS)
        return 0;
    return strcmp(series->subject.probe->id, HEADLINE_ID) ? MIN_QUIET_BATCHES
                                                          : MIN_QUIET_HEADLINE_BATCHES;
}

/* A time less a measured overhead can come out just below zero. */
static double at_least_zero(double value) {
    return value > 0 ? value : 0;
}

static struct figure timing_figure(const struct series *series, struct column column,
                                   double width) {
    size_t needed = quiet_batches_needed(series);
    struct figure figure = {.noisy = gather(column, width, ns_of) < needed};
    if (figure.noisy || needed == 0)
        width = EVERY_BATCH;
    figure.batches = gather(column, width, ns_of);
    figure.ns = summarize(column, width, ns_of);
    figure.ns.median = at_least_zero(figure.ns.median);
    figure.cycles = at_least_zero(summarize(column, width, cycles_of).median);
    figure.helper_cpu_ns = summarize(column, width, helper_cpu_of).median;
    return figure;
}

static void describe_headline(struct figures *figures, struct column column, bool gated) {
    figures->gated = gated;
    for (size_t i = 0; i < column.count; i++)
        figures->ungated_ns += column.samples[i]->ns / (double)column.count;
    figures->kept_share =
        (double)gather(column, figures->quiet_width, ns_of) / (double)column.count;
    size_t count = gather(column, gated ? figures->quiet_width : EVERY_BATCH, ghz_of);
    figures->clock_ghz = stats_median(column.values, count);
    figures->clock_range =
        stats_quantile(column.values, count, 0.9) / stats_quantile(column.values, count, 0.1);
}

/* Splits off the samples of `turn` from the front of a column, after dropping earlier ones. */
static struct column take_turn(struct column *column, uint16_t turn) {
    struct column taken = *column;
    taken.count = 0;
    for (; column->count > 0 && column->samples[0]->turn <= turn; column->count--) {
        if (column->samples[0]->turn < turn)
            taken.samples++;
        else
            taken.count++;
        column->samples++;
    }
    return taken;
}

/* Processes differ a little for no visible reason, so each turn gives one difference, in cycles,
 * and the error comes from how the turns disagree. */
static size_t differences(struct column changed, struct column unchanged, double width,
                          double *cycles) {
    size_t enough = width == EVERY_BATCH ? 1 : 2;
    size_t count = 0;
    while (changed.count > 0) {
        uint16_t turn = changed.samples[0]->turn;
        struct column with = take_turn(&changed, turn);
        struct column without = take_turn(&unchanged, turn);
        if (gather(with, width, ns_of) < enough || gather(without, width, ns_of) < enough)
            continue;
        double cycles_with = summarize(with, width, cycles_of).median;
        cycles[count++] = cycles_with - summarize(without, width, cycles_of).median;
    }
    return count;
}

static struct figure toggle_figure(const struct figures *figures, struct column changed,
                                   struct column unchanged) {
    double *cycles = unchanged.values;
    unchanged.values = changed.values;
    struct figure figure = {.batches =
                                differences(changed, unchanged, figures->quiet_width, cycles)};
    figure.noisy = figure.batches < MIN_QUIET_TURNS;
    if (figure.noisy)
        figure.batches = differences(changed, unchanged, EVERY_BATCH, cycles);
    struct summary added = stats_summarize(cycles, figure.batches);
    figure.cycles = added.median;
    figure.ns =
        (struct summary){added.median / figures->clock_ghz, added.spread / figures->clock_ghz,
                         added.error / figures->clock_ghz};
    return figure;
}

static void compute(const struct record *record, struct figures *figures, struct column room[2]) {
    int headline = record_find(record, HEADLINE_ID);
    struct column unchanged = select_series(record, record_find(record, UNCHANGED_ID), room[1]);
    /* The headline is the first series, so the clock is known by the time a toggle needs it. */
    for (int i = 0; i < record->series_count; i++) {
        const struct series *series = &record->series[i];
        struct column column = select_series(record, i, room[0]);
        if (series->failed || column.count == 0)
            continue;
        figures->of_series[i] = series->stage == STAGE_TOGGLES
                                    ? toggle_figure(figures, column, unchanged)
                                    : timing_figure(series, column, figures->quiet_width);
        if (i == headline)
            describe_headline(figures, column,
                              !figures->of_series[i].noisy && quiet_batches_needed(series) > 0);
    }
}

static size_t longest_series(const struct record *record) {
    size_t counts[MAX_SERIES] = {0};
    size_t longest = 1;
    for (size_t i = 0; i < record->sample_count; i++)
        if (++counts[record->samples[i].series] > longest)
            longest++;
    return longest;
}

bool figures_compute(const struct record *record, struct figures *figures) {
    *figures = (struct figures){.quiet_width = gate_quiet_width(&record->widths)};
    size_t length = longest_series(record);
    const struct sample **samples = calloc(2 * length, sizeof(const struct sample *));
    double *values = calloc(2 * length, sizeof *values);
    bool has_room = samples && values;
    if (has_room)
        compute(record, figures,
                (struct column[]){{samples, 0, values}, {samples + length, 0, values + length}});
    free(samples);
    free(values);
    return has_room;
}

void figures_find_starved_stages(const struct record *record, bool starved[STAGE_COUNT]) {
    size_t quiet[MAX_SERIES] = {0};
    double width = gate_quiet_width(&record->widths);
    for (size_t i = 0; i < record->sample_count; i++)
        quiet[record->samples[i].series] += gate_is_quiet(record->samples[i].conditions, width);
    memset(starved, 0, STAGE_COUNT * sizeof *starved);
    for (int i = 0; i < record->series_count; i++) {
        const struct series *series = &record->series[i];
        size_t needed = quiet_batches_needed(series);
        if (series->stage == STAGE_TOGGLES)
            needed *= MIN_QUIET_TURNS;
        if (!series->failed && quiet[i] < needed)
            starved[series->stage] = true;
    }
}
