#include "run/harness.h"

#include "system/clock.h"

/* Another thread comes and goes within tens of microseconds, so only batches about this short
 * often have the core to themselves. */
static const double GAUGE_LOOP_NS = 3e3;
static const double WARM_UP_NS = 40e6;
static const double COLD_OPERATION_NS = 1e6;
enum { STEPS_A_GAUGE_LOOP = 100, GAUGE_LOOPS_A_BATCH = 4, LONG_BATCH_FACTOR = 8 };

/* In shorter batches, a null call on Zen 3 keeps one of two costs, 6% apart, by chance. */
enum { SETTLING_FACTOR = 5 };

struct harness harness_create(struct record *record, struct timer timer) {
    for (double start = timer.now_ns(); timer.now_ns() - start < WARM_UP_NS;)
        continue;
    struct harness harness = {.record = record, .timer = timer};
    double loop_ns = STEPS_A_GAUGE_LOOP * timer.step_ns;
    if (loop_ns < GAUGE_LOOP_NS)
        loop_ns = GAUGE_LOOP_NS;
    harness.batch_ns = GAUGE_LOOPS_A_BATCH * loop_ns;
    if (timer_is_coarse(&timer))
        harness.batch_ns = loop_ns = timer.step_ns;
    harness.gauge = gauge_plan(&timer, loop_ns);
    return harness;
}

bool shift_includes(const struct shift *shift, const struct record *record, int series) {
    return record->series[series].stage == shift->stage && !record->series[series].failed &&
           (shift->only_series == NO_SERIES || shift->only_series == series);
}

static bool times_itself(const struct probe *probe) {
    return probe->refill || probe->flags & TIMES_ITSELF;
}

static bool run_probe(void *state, uint32_t turns) {
    struct subject *subject = state;
    const struct probe *probe = subject->probe;
    if (!probe->refill)
        return probe->run(subject, turns);
    const struct timer *timer = &subject->surroundings->timer;
    subject->timed_ns = 0;
    while (turns > 0) {
        uint32_t now = turns < REFILL_TURNS ? turns : REFILL_TURNS;
        if (!probe->refill(subject, now))
            return false;
        double start = timer->now_ns();
        if (!probe->run(subject, now))
            return false;
        subject->timed_ns += timer->now_ns() - start - timer->cost_ns;
        turns -= now;
    }
    return true;
}

static double target_ns(const struct harness *harness, const struct probe *probe) {
    if (timer_is_coarse(&harness->timer))
        return harness->batch_ns;
    if (probe->flags & LONG_BATCH)
        return LONG_BATCH_FACTOR * harness->batch_ns;
    return (probe->flags & SETTLES ? SETTLING_FACTOR : 1) * harness->batch_ns;
}

static bool prepare(const struct harness *harness, struct series *series, uint32_t worker) {
    struct subject *subject = &series->subject;
    const struct probe *probe = subject->probe;
    if (times_itself(probe) && timer_is_coarse(&harness->timer))
        return declined(subject, "the clock is too coarse");
    if (series->prepared_by != worker && probe->prepare && !probe->prepare(subject))
        return false;
    series->prepared_by = worker;
    return series->batch.count > 0 ||
           batch_plan(&harness->timer, (struct operation){run_probe, subject},
                      target_ns(harness, probe), &series->batch);
}

/* The other probes have just had the caches and the predictors. */
static bool warm_up(struct series *series) {
    double turn_ns = series->batch.duration_ns / series->batch.count;
    return turn_ns > COLD_OPERATION_NS || run_probe(&series->subject, 1 + series->batch.count / 4);
}

static bool time_batch(const struct harness *harness, struct series *series,
                       struct sample *sample) {
    struct subject *subject = &series->subject;
    const struct probe *probe = subject->probe;
    if (!warm_up(series))
        return false;
    double ns = batch_time(&harness->timer, (struct operation){run_probe, subject}, series->batch);
    if (ns < 0)
        return false;
    if (times_itself(probe))
        ns = subject->timed_ns / series->batch.count;
    double operations = probe->operations ? probe->operations : 1;
    if (probe->flags & PER_SIZE)
        operations *= subject->size;
    sample->ns = (float)(ns / operations);
    sample->helper_cpu_ns = (float)(subject->helper_cpu_ns / series->batch.count / operations);
    return true;
}

/* A batch a hundred times too long runs in every tenth round: often enough for a median, without
 * taking all the time. */
static bool is_due(const struct harness *harness, const struct series *series, uint32_t round) {
    uint32_t period = 1;
    while ((period + 1.0) * (period + 1.0) * harness->batch_ns <= series->batch.duration_ns)
        period++;
    return round % period == 0;
}

/* Returns whether any series is left. */
static bool run_round(const struct harness *harness, const struct shift *shift, uint32_t round) {
    struct record *record = harness->record;
    struct gauge_reading before = gauge_read(&harness->timer, &harness->gauge);
    bool any_left = false;
    for (int i = 0; i < record->series_count; i++) {
        if (!shift_includes(shift, record, i))
            continue;
        any_left = true;
        if (!is_due(harness, &record->series[i], round))
            continue;
        struct sample sample = {.series = (uint16_t)i, .turn = shift->turn};
        record->running = i;
        if (!time_batch(harness, &record->series[i], &sample)) {
            record_fail(record, i);
            continue;
        }
        /* A coarse clock makes the gauge too slow to read each time, and too rough to gate. */
        struct gauge_reading after = timer_is_coarse(&harness->timer)
                                         ? before
                                         : gauge_read(&harness->timer, &harness->gauge);
        sample.conditions = gate_conditions(before, after);
        record_add_sample(record, sample);
        before = after;
    }
    record->running = NO_SERIES;
    return any_left;
}

void harness_work(const struct harness *harness, const struct shift *shift) {
    struct record *record = harness->record;
    double cpu_start = shift->stage == STAGE_CROSSING ? clock_ns(CLOCK_THREAD_CPUTIME_ID) : -1;
    double start = harness->timer.now_ns();
    for (int i = 0; i < record->series_count; i++) {
        if (!shift_includes(shift, record, i))
            continue;
        record->running = i;
        if (!prepare(harness, &record->series[i], shift->worker))
            record_fail(record, i);
    }
    double end = harness->timer.now_ns() + shift->duration_ns;
    for (uint32_t round = 0; run_round(harness, shift, round); round++)
        if (harness->timer.now_ns() >= end)
            break;
    if (cpu_start >= 0) {
        record->cpu_ns += clock_ns(CLOCK_THREAD_CPUTIME_ID) - cpu_start;
        record->wall_ns += harness->timer.now_ns() - start;
    }
}
