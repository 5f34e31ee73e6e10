#include "run/schedule.h"

#include "run/figures.h"
#include "run/worker.h"

enum { PASSES = 8 };
static const double TOGGLE_TURN_NS = 0.8e6;
static const double CROSSING_LAYOUT_NS = 8e6;
static const double WORK_LAYOUT_NS = 60e6;
static const double EXTRA_SHIFT_NS = 80e6;
static const double RETRY_NS = 400e6;
enum { LEAST_BATCHES_A_TURN = 6, LEAST_BATCHES_A_LAYOUT = 48 };

/* A run goes on past its plan while probes lack quiet batches, but starts nothing after this. */
static const double QUICK_LAST_START_NS = 2.65e9;
static const double FULL_LAST_START_NS = 26e9;

/* A stage that is slow to set up runs in fewer passes. */
static const struct stage_plan {
    const char *doing;
    double quick_s, full_s;
    int quick_passes, full_passes;
} PLANS[STAGE_COUNT] = {
    [STAGE_CROSSING] = {"null calls", 0.9, 4, PASSES, PASSES},
    [STAGE_TOGGLES] = {"live toggles", 0.6, 3, PASSES, PASSES},
    [STAGE_COPY] = {"the copy curve", 0.5, 3, 2, PASSES},
    [STAGE_WORK] = {"real work", 0.06, 2.4, PASSES, PASSES},
    [STAGE_AFTER_EFFECTS] = {"after-effects", 0.4, 2, 4, PASSES},
    [STAGE_WIPES] = {"what a call wipes", 0.4, 2, 4, PASSES},
    [STAGE_BATCHING] = {"batching", 0.4, 2, 4, PASSES},
    [STAGE_POLLING] = {"io_uring polling", 0.1, 0.4, 2, PASSES},
    [STAGE_FILES] = {"files", 0.2, 0.8, 2, 4},
    [STAGE_THREADS] = {"threads", 0.05, 0.3, 2, PASSES},
    [STAGE_DISK] = {"the disk", 0.1, 0.3, 1, 4},
    [STAGE_LANGUAGES] = {"Perl and Python", 0.3, 1.6, 1, 4},
};

static bool stage_has_work(const struct record *record, enum stage stage) {
    for (int i = 0; i < record->series_count; i++)
        if (record->series[i].stage == stage && !record->series[i].failed)
            return true;
    return false;
}

/* How long a stage stays in one layout. Those that are quick to set up see many. */
static double layout_ns(const struct harness *harness, enum stage stage, double duration_ns) {
    double least_ns = timer_is_coarse(&harness->timer) ? 0 : harness->batch_ns;
    switch (stage) {
    case STAGE_TOGGLES:
        return stats_larger(TOGGLE_TURN_NS, LEAST_BATCHES_A_TURN * least_ns);
    case STAGE_CROSSING:
        return stats_larger(CROSSING_LAYOUT_NS, LEAST_BATCHES_A_LAYOUT * least_ns);
    case STAGE_WORK:
        return duration_ns < WORK_LAYOUT_NS ? duration_ns : WORK_LAYOUT_NS;
    default:
        return duration_ns;
    }
}

static void run_stage(const struct harness *harness, enum stage stage, double duration_ns) {
    double each_ns = layout_ns(harness, stage, duration_ns);
    double last_start_ns = harness->timer.now_ns() + duration_ns - each_ns / 2;
    do
        worker_run(harness, stage, each_ns);
    while (stage_has_work(harness->record, stage) && harness->timer.now_ns() < last_start_ns);
}

static double planned_ns(const struct record *record, enum stage stage, bool quick) {
    double seconds = quick ? PLANS[stage].quick_s : PLANS[stage].full_s;
    return stage_has_work(record, stage) ? seconds * 1e9 : 0;
}

/* On a crowded core the shifts overrun. To keep the time limit, a stage that has already run once
 * is then skipped. */
static void run_passes(const struct harness *harness, bool quick, double last_start_ns,
                       void (*progress)(double, const char *)) {
    double total_ns = 0;
    double done_ns = 0;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        total_ns += planned_ns(harness->record, stage, quick);
    for (int pass = 0; pass < PASSES; pass++) {
        for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
            int passes = quick ? PLANS[stage].quick_passes : PLANS[stage].full_passes;
            double shift_ns = planned_ns(harness->record, stage, quick) / passes;
            if (shift_ns == 0 || (pass + 1) % (PASSES / passes) != 0)
                continue;
            bool is_first = pass < PASSES / passes;
            bool is_late = harness->timer.now_ns() + total_ns - done_ns > last_start_ns;
            progress(done_ns / total_ns, PLANS[stage].doing);
            if (is_first || !is_late)
                run_stage(harness, stage, shift_ns);
            done_ns += shift_ns;
        }
    }
}

/* The headline comes first; the other stages that lack quiet batches take turns. */
static enum stage next_starved_stage(const struct record *record, enum stage last) {
    bool starved[STAGE_COUNT];
    figures_find_starved_stages(record, starved);
    if (starved[STAGE_CROSSING])
        return STAGE_CROSSING;
    for (int step = 1; step <= STAGE_COUNT; step++)
        if (starved[(last + step) % STAGE_COUNT])
            return (last + step) % STAGE_COUNT;
    return STAGE_COUNT;
}

void schedule_top_up(const struct harness *harness, bool quick, double last_start_ns,
                     void (*progress)(double done, const char *doing)) {
    enum stage stage = STAGE_CROSSING;
    while (timer_is_fine(&harness->timer) && harness->timer.now_ns() < last_start_ns) {
        stage = next_starved_stage(harness->record, stage);
        if (stage == STAGE_COUNT)
            return;
        progress(1, "more quiet batches");
        run_stage(harness, stage, quick ? EXTRA_SHIFT_NS : 4 * EXTRA_SHIFT_NS);
    }
}

void schedule_run(const struct harness *harness, bool quick, double started_ns,
                  void (*progress)(double done, const char *doing)) {
    double last_start_ns = started_ns + (quick ? QUICK_LAST_START_NS : FULL_LAST_START_NS);
    run_passes(harness, quick, last_start_ns, progress);
    schedule_top_up(harness, quick, last_start_ns, progress);
}

void schedule_retry(const struct harness *harness, enum stage stage) {
    run_stage(harness, stage, RETRY_NS);
}
