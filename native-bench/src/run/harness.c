#include "run/harness.h"

#include "core/stats.h"
#include "machine/core_design.h"
#include "probes/wipe_code.h"
#include "system/clock.h"

/* Another thread comes and goes within tens of microseconds, so only batches about this short
 * often have the core to themselves. */
static const double CALIBRATION_LOOP_NS = 3e3;
static const double WARM_UP_NS = 40e6;
static const double COLD_OPERATION_NS = 1e6;
enum { STEPS_A_FINE_LOOP = 100, STEPS_A_SLOW_LOOP = 25 };
enum { CALIBRATION_LOOPS_A_BATCH = 4, CALIBRATION_LENGTHS = 16 };

static const double LONG_BATCH_NS = 96e3;
/* In shorter batches, a null call on Zen 3 keeps one of two costs, 6% apart, by chance. */
static const double SETTLING_BATCH_NS = 60e3;

struct harness harness_create(struct record *record, const struct surroundings *surroundings) {
    struct timer timer = surroundings->timer;
    for (double start = timer.now_ns(); timer.now_ns() - start < WARM_UP_NS;)
        continue;
    struct harness harness = {.record = record, .surroundings = surroundings, .timer = timer};
    double steps = timer_is_fine(&timer) ? STEPS_A_FINE_LOOP : STEPS_A_SLOW_LOOP;
    double loop_ns = stats_larger(steps * timer.step_ns, CALIBRATION_LOOP_NS);
    harness.batch_ns = CALIBRATION_LOOPS_A_BATCH * loop_ns;
    if (timer_is_coarse(&timer))
        harness.batch_ns = loop_ns = timer.step_ns;
    if (timer_is_fine(&timer)) /* A batch is short even if the steps lengthen it. */
        record->longest_short_ns = stats_larger(record->longest_short_ns, 2 * harness.batch_ns);
    harness.calibration =
        calibration_plan(&timer, loop_ns, design_shared_call_cycles(surroundings->machine));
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
    if (probe->flags & LONG_BATCH)
        return stats_larger(harness->batch_ns, LONG_BATCH_NS);
    return stats_larger(harness->batch_ns, probe->flags & SETTLES ? SETTLING_BATCH_NS : 0);
}

/* A batch's length changes its figure a little, so the null calls are sized anew in each layout. */
static bool plan(const struct harness *harness, struct series *series) {
    struct batch last = series->batch;
    double longest_ns = harness->record->longest_short_ns;
    if (last.count > 0 && (last.duration_ns > longest_ns || series->stage != STAGE_CROSSING))
        return true;
    if (!batch_plan(&harness->timer, (struct operation){run_probe, &series->subject},
                    target_ns(harness, series->subject.probe), &series->batch))
        return false;
    bool was_interrupted =
        series->batch.count < last.count / 2 || series->batch.duration_ns > longest_ns;
    if (last.count > 0 && was_interrupted)
        series->batch = last;
    return true;
}

static bool prepare(const struct harness *harness, struct series *series, uint32_t worker) {
    struct subject *subject = &series->subject;
    const struct probe *probe = subject->probe;
    if (times_itself(probe) && !timer_is_fine(&harness->timer))
        return declined(subject, "the clock is too coarse or too slow to read");
    if (series->prepared_by != worker && probe->prepare && !probe->prepare(subject))
        return false;
    series->prepared_by = worker;
    return plan(harness, series);
}

/* Runs the probe untimed first, because other probes have just filled the caches and predictors. */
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

/* Long batches skip rounds, so that they do not take all the time. One that is a hundred times the
 * usual length runs in every tenth round, which is often enough for a median. */
static bool is_due(const struct harness *harness, const struct series *series, uint32_t round) {
    uint32_t period = 1;
    while ((period + 1.0) * (period + 1.0) * harness->batch_ns <= series->batch.duration_ns)
        period++;
    return round % period == 0;
}

/* A coarse clock makes the calibration too slow to read each time, and too rough to show
 * contention. */
static struct calibration_reading read_again(const struct harness *harness,
                                             struct calibration_reading last) {
    return timer_is_coarse(&harness->timer)
               ? last
               : calibration_read(&harness->timer, &harness->calibration);
}

/* The branch predictor remembers the paths of other calls through the kernel, even from process to
 * process. On Zen 4 that decides which of three costs, up to 11% apart, a call through libc has. */
static bool must_forget(const struct probe *probe, const struct shift *shift, uint32_t round) {
    bool has_company = shift->only_series == NO_SERIES;
    return probe->flags & STARTS_AFRESH && (has_company || round == 0);
}

void (*harness_empty_predictor)(void) = wipe_displace_jumps;

/* Emptying the predictor makes the next calibration read 2% slow on a Skylake, as if the core were
 * shared. So the calibration is read twice. */
static struct calibration_reading forget(const struct harness *harness,
                                         struct calibration_reading last) {
    harness_empty_predictor();
    return read_again(harness, read_again(harness, last));
}

/* Returns whether any series is left. */
static bool run_round(const struct harness *harness, const struct shift *shift, uint32_t round) {
    struct record *record = harness->record;
    struct calibration_reading before = calibration_read(&harness->timer, &harness->calibration);
    bool any_left = false;
    for (int i = 0; i < record->series_count; i++) {
        if (!shift_includes(shift, record, i))
            continue;
        any_left = true;
        if (!is_due(harness, &record->series[i], round))
            continue;
        struct sample sample = {.series = (uint16_t)i, .layout = shift->layout};
        record->running = i;
        if (must_forget(record->series[i].subject.probe, shift, round))
            before = forget(harness, before);
        if (!time_batch(harness, &record->series[i], &sample)) {
            record_fail(record, i);
            continue;
        }
        struct calibration_reading after = read_again(harness, before);
        sample.conditions = conditions_between(before, after);
        record_add_sample(record, sample);
        before = after;
    }
    record->running = NO_SERIES;
    return any_left;
}

/* Varies the calibration's length, so that the clock's steps round it differently in each
 * layout. */
static struct harness with_own_calibration(struct harness harness, uint32_t layout) {
    uint32_t *turns = &harness.calibration.chain.count;
    if (!timer_is_coarse(&harness.timer))
        *turns += *turns * (layout % CALIBRATION_LENGTHS) / (4 * CALIBRATION_LENGTHS);
    return harness;
}

void harness_work(const struct harness *planned, const struct shift *shift) {
    const struct harness own = with_own_calibration(*planned, shift->layout);
    const struct harness *harness = &own;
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
