#include "run/figures.h"

#include "probes/catalog.h"

#include <stdlib.h>
#include <string.h>

/* Fewer layouts than this say too little of how layouts differ, so their batches are pooled. */
enum { MIN_LAYOUTS = 4, MIN_UNCONTENDED_BATCHES = 3 };

/* All of a run's layouts share one core and one state of the host, so their differences cannot show
 * the error that those cause. Two cores of one Skylake guest differ by 0.15%. */
static const double UNSEEN_ERROR = 0.003;

/* Some samples of one series, in the order taken. */
struct column {
    const struct sample **samples;
    size_t count;
};

/* Room to work in: each array is as long as the longest series. */
struct desk {
    const struct record *record;
    double quiet_width;
    const struct sample **samples, **other_samples;
    double *values, *by_layout;
};

typedef double reading(const struct sample *sample);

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

/* A short batch is trusted if the calibration loops beside it found the core quiet. A long batch is
 * trusted if no other work was seen on the core during its attempt. */
static bool is_trusted(const struct record *record, size_t index, double quiet_width) {
    const struct sample *sample = &record->samples[index];
    return record_sees_contention(record, sample->series)
               ? conditions_are_quiet(sample->conditions, quiet_width)
               : index >= record->contended_until;
}

static struct column select_series(const struct desk *desk, int series, bool trusted_only,
                                   const struct sample **room) {
    const struct record *record = desk->record;
    struct column column = {room, 0};
    for (size_t i = 0; i < record->sample_count; i++)
        if (record->samples[i].series == series && record->samples[i].conditions.cycle_ns > 0 &&
            (!trusted_only || is_trusted(record, i, desk->quiet_width)))
            room[column.count++] = &record->samples[i];
    return column;
}

/* Splits off the samples of `layout` from the front of a column, after dropping earlier ones. */
static struct column take_layout(struct column *column, uint32_t layout) {
    struct column taken = {column->samples, 0};
    for (; column->count > 0 && column->samples[0]->layout <= layout; column->count--) {
        if (column->samples[0]->layout < layout)
            taken.samples++;
        else
            taken.count++;
        column->samples++;
    }
    return taken;
}

static double *values_of(const struct desk *desk, struct column column, reading *value) {
    for (size_t i = 0; i < column.count; i++)
        desk->values[i] = value(column.samples[i]);
    return desk->values;
}

static double typical(const struct desk *desk, struct column column, reading *value) {
    return stats_between(values_of(desk, column, value), column.count).center;
}

/* Fills `by_layout` with one value from each, and returns how many. */
static size_t each_layout(const struct desk *desk, struct column column, reading *value) {
    size_t count = 0;
    while (column.count > 0)
        desk->by_layout[count++] =
            typical(desk, take_layout(&column, column.samples[0]->layout), value);
    return count;
}

/* Summarizes the layouts' values. Successive layouts drift together, so the error is the larger of
 * two: that of independent draws, and that of the drift. */
static struct summary count_votes(const struct desk *desk, size_t layouts) {
    double with_drift = stats_summarize(desk->by_layout, layouts).error;
    struct summary votes = stats_between(desk->by_layout, layouts);
    votes.error = stats_larger(votes.error, with_drift);
    return votes;
}

/* Batches of one layout are alike, so each layout counts once. The spread is that of the
 * batches. */
static struct summary summarize(const struct desk *desk, struct column column, reading *value) {
    struct summary pooled = stats_summarize(values_of(desk, column, value), column.count);
    size_t layouts = each_layout(desk, column, value);
    if (layouts < MIN_LAYOUTS)
        return pooled;
    struct summary between = count_votes(desk, layouts);
    double error = stats_hypotenuse(between.error, UNSEEN_ERROR * between.center);
    return (struct summary){between.center, pooled.spread, error};
}

/* The call's breakdown rests on small differences, which need many layouts to be repeatable. */
static bool has_enough(const struct record *record, int series, size_t batches, size_t layouts) {
    const struct series *own = &record->series[series];
    if (!record_sees_contention(record, series))
        return batches >= MIN_UNCONTENDED_BATCHES || record->contended_until == 0;
    if (own->stage == STAGE_CROSSING && layouts < MIN_QUIET_LAYOUTS)
        return false;
    bool is_headline = !strcmp(own->subject.probe->id, HEADLINE_ID);
    return batches >= (is_headline ? MIN_QUIET_HEADLINE_BATCHES : MIN_QUIET_BATCHES);
}

/* A time less a measured overhead can come out just below zero. */
static double at_least_zero(double value) {
    return value > 0 ? value : 0;
}

static void describe_clock(const struct desk *desk, struct column column, struct figures *figures) {
    figures->clock_ghz = summarize(desk, column, ghz_of).center;
    double *ghz = values_of(desk, column, ghz_of);
    stats_sort(ghz, column.count);
    figures->clock_range =
        stats_quantile(ghz, column.count, 0.9) / stats_quantile(ghz, column.count, 0.1);
}

static struct figure timing_figure(const struct desk *desk, int series, struct figures *figures) {
    const struct series *own = &desk->record->series[series];
    struct column column = select_series(desk, series, true, desk->samples);
    size_t trusted = column.count;
    struct figure figure = {
        .noisy = !has_enough(desk->record, series, trusted, each_layout(desk, column, ns_of))};
    if (figure.noisy)
        column = select_series(desk, series, false, desk->samples);
    if (column.count == 0)
        return (struct figure){0};
    struct summary cycles = summarize(desk, column, cycles_of);
    figure.batches = column.count;
    figure.layouts = each_layout(desk, column, ns_of);
    figure.ns = summarize(desk, column, ns_of);
    figure.ns.center = at_least_zero(figure.ns.center);
    figure.cycles = at_least_zero(cycles.center);
    figure.error_cycles = cycles.error;
    figure.spread_cycles = cycles.spread;
    figure.helper_cpu_ns = summarize(desk, column, helper_cpu_of).center;
    if (!strcmp(own->subject.probe->id, HEADLINE_ID)) {
        describe_clock(desk, column, figures);
        figures->plain_mean_ns = own->total_ns / own->batches_run;
        figures->kept_share =
            record_sees_contention(desk->record, series) ? (double)trusted / own->batches_run : 0;
    }
    return figure;
}

/* A toggle and the unchanged process run in the same layouts. Each gives a difference in cycles. */
static size_t differences(const struct desk *desk, int series, bool trusted_only) {
    int reference = record_find(desk->record, UNCHANGED_ID);
    struct column changed = select_series(desk, series, trusted_only, desk->samples);
    struct column unchanged = select_series(desk, reference, trusted_only, desk->other_samples);
    size_t enough = trusted_only ? 2 : 1;
    size_t count = 0;
    while (changed.count > 0) {
        uint32_t layout = changed.samples[0]->layout;
        struct column with = take_layout(&changed, layout);
        struct column without = take_layout(&unchanged, layout);
        if (with.count >= enough && without.count >= enough)
            desk->by_layout[count++] =
                typical(desk, with, cycles_of) - typical(desk, without, cycles_of);
    }
    return count;
}

static struct figure toggle_figure(const struct desk *desk, int series,
                                   const struct figures *figures) {
    double ghz = figures->clock_ghz;
    double call_cycles = figures->of_series[record_find(desk->record, HEADLINE_ID)].cycles;
    struct figure figure = {.layouts = differences(desk, series, true)};
    figure.noisy = figure.layouts < MIN_QUIET_LAYOUTS;
    if (figure.noisy)
        figure.layouts = differences(desk, series, false);
    struct summary added = count_votes(desk, figure.layouts);
    added.error = stats_hypotenuse(added.error, UNSEEN_ERROR * call_cycles);
    figure.batches = figure.layouts;
    figure.cycles = added.center;
    figure.error_cycles = added.error;
    figure.ns = (struct summary){added.center / ghz, added.spread / ghz, added.error / ghz};
    return figure;
}

/* The headline is the first series, so the clock is known by the time a toggle needs it. */
static void compute(const struct desk *desk, struct figures *figures) {
    const struct record *record = desk->record;
    for (int i = 0; i < record->series_count; i++) {
        struct figure *figure = &figures->of_series[i];
        if (record->series[i].failed)
            continue;
        *figure = record->series[i].stage == STAGE_TOGGLES ? toggle_figure(desk, i, figures)
                                                           : timing_figure(desk, i, figures);
        figure->quiet_only = !figure->noisy && record_sees_contention(record, i);
        if (!record->layouts_differ)
            figure->layouts = 1;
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

/* Its arrays are NULL if there is no memory. */
static struct desk open_desk(const struct record *record) {
    size_t length = longest_series(record);
    struct desk desk = {record, widths_find_quiet(&record->widths),
                        .samples = calloc(2 * length, sizeof(const struct sample *)),
                        .values = calloc(2 * length, sizeof(double))};
    if (desk.samples && desk.values) {
        desk.other_samples = desk.samples + length;
        desk.by_layout = desk.values + length;
    }
    return desk;
}

static void close_desk(struct desk desk) {
    free(desk.samples);
    free(desk.values);
}

bool figures_compute(const struct record *record, struct figures *figures) {
    struct desk desk = open_desk(record);
    bool has_room = desk.by_layout != NULL;
    *figures = (struct figures){.quiet_width = desk.quiet_width};
    if (has_room)
        compute(&desk, figures);
    close_desk(desk);
    return has_room;
}

void figures_find_starved_stages(const struct record *record, bool starved[STAGE_COUNT]) {
    struct {
        uint32_t batches, layouts, last_layout;
    } trusted[MAX_SERIES] = {0};
    struct desk desk = open_desk(record);
    for (size_t i = 0; i < record->sample_count; i++) {
        const struct sample *sample = &record->samples[i];
        if (!is_trusted(record, i, desk.quiet_width))
            continue;
        trusted[sample->series].batches++;
        trusted[sample->series].layouts += trusted[sample->series].last_layout != sample->layout;
        trusted[sample->series].last_layout = sample->layout;
    }
    memset(starved, 0, STAGE_COUNT * sizeof *starved);
    for (int i = 0; i < record->series_count; i++) {
        const struct series *series = &record->series[i];
        if (series->failed || starved[series->stage])
            continue;
        starved[series->stage] =
            series->stage == STAGE_TOGGLES
                ? desk.by_layout && differences(&desk, i, true) < MIN_QUIET_LAYOUTS
                : !has_enough(record, i, trusted[i].batches, trusted[i].layouts);
    }
    close_desk(desk);
}
