#include "run/attempt.h"

#include "probes/catalog.h"
#include "run/schedule.h"
#include "system/self.h"

#include <stdio.h>
#include <string.h>

/* Once the null call is undisturbed, the other probes get this long to collect quiet batches. */
static const double QUICK_TOP_UP_NS = 2e9;
static const double FULL_TOP_UP_NS = 8e9;

/* A clock that became this much faster or slower to read is another clock, whatever its name. */
static const double SAME_CLOCK_RATIO = 10;

struct attempt attempt_begin(struct run *run) {
    run->evidence.traced |= self_is_traced();
    return (struct attempt){cpu_sibling_ticks((int)run->machine.cpu.index), run->record->wall_ns,
                            run->record->cpu_ns};
}

static void gather_evidence(struct run *run, struct attempt attempt) {
    struct evidence *evidence = &run->evidence;
    struct sibling_ticks after = cpu_sibling_ticks((int)run->machine.cpu.index);
    double busy = after.busy - attempt.siblings.busy;
    double wall_ns = run->record->wall_ns - attempt.wall_ns;
    evidence->sibling_busy_share =
        busy > 0 ? busy / (busy + after.idle - attempt.siblings.idle) : 0;
    evidence->cpu_share = wall_ns > 0 ? (run->record->cpu_ns - attempt.cpu_ns) / wall_ns : 1;
    evidence->traced |= self_is_traced();
    evidence->coarse_timer = timer_is_coarse(&run->surroundings.timer);
    machine_read_clocksource(run->clocksource_after);
    double cost_ratio =
        timer_calibrate(run->request.now_ns).cost_ns / run->surroundings.timer.cost_ns;
    evidence->clocksource_changed =
        strcmp(run->clocksource_after, run->machine.kernel.clocksource) != 0 ||
        cost_ratio > SAME_CLOCK_RATIO || cost_ratio < 1 / SAME_CLOCK_RATIO;
}

static const char *compute_figures(struct run *run) {
    static char failure[REASON_SIZE + 64];
    if (!figures_compute(run->record, &run->figures))
        return "there is not enough memory for the statistics; allow it 16 MB or more";
    if (run_figure(run, HEADLINE_ID))
        return NULL;
    snprintf(failure, sizeof failure, "the headline call could not be measured: %s",
             run->record->series[record_find(run->record, HEADLINE_ID)].subject.reason);
    return failure;
}

const char *attempt_judge(struct run *run, struct attempt attempt) {
    gather_evidence(run, attempt);
    const char *failure = compute_figures(run);
    if (!failure)
        run->causes = disturbance_causes(&run->evidence, &run->machine, &run->figures,
                                         run_figure(run, HEADLINE_ID));
    return failure;
}

/* Returns what the run should wait for, or NULL if all is well or waiting cannot help. */
static const char *awaited(unsigned causes) {
    const char *first = NULL;
    for (int cause = CAUSE_COUNT - 1; cause >= 0; cause--) {
        if (!(causes & 1U << cause))
            continue;
        first = CAUSES[cause].awaited;
        if (!first)
            return NULL;
    }
    return first;
}

/* Batches from several cores make one figure, so the cores must be alike. */
static bool are_alike(const struct cpu_facts *first, const struct cpu_facts *second) {
    return !strcmp(first->core_type, second->core_type) && first->part == second->part &&
           first->model == second->model && first->l2_bytes == second->l2_bytes;
}

/* Moves the run to the next core of the same kind, starting at `place` in its list of cores.
 * Returns the place to start from next time. */
static int move_on(struct run *run, int place, bool tried[MAX_CORES_TO_TRY], int first_cpu) {
    static struct machine other;
    for (int step = 0; step < run->other_core_count; step++) {
        int at = (place + step) % run->other_core_count;
        int cpu = run->other_cores[at];
        int left = (int)run->machine.cpu.index;
        machine_read(&other, NULL, cpu);
        if (cpu == left || !are_alike(&other.cpu, &run->machine.cpu) || !cpu_pin(cpu))
            continue;
        run->machine.cpu = other.cpu;
        run->cores_tried += !tried[at] && cpu != first_cpu;
        tried[at] = true;
        if (run->surroundings.spare_cpu == cpu)
            run->surroundings.spare_cpu = left;
        return at + 1;
    }
    return place;
}

/* On a shared core a toggle can read 50% too high, so it is worth waiting for quiet batches. */
static bool toggles_are_starved(const struct run *run) {
    bool starved[STAGE_COUNT];
    figures_find_starved_stages(run->record, starved);
    return !run->causes && starved[STAGE_TOGGLES];
}

const char *attempt_until_quiet(struct run *run, const struct harness *harness) {
    const struct run_request *request = &run->request;
    struct record *record = run->record;
    const size_t planned_samples = record->sample_count;
    const int first_cpu = (int)run->machine.cpu.index;
    const double start_ns = request->now_ns();
    const double end_ns = start_ns + request->patience_s * 1e9;
    bool tried[MAX_CORES_TO_TRY] = {0};
    const char *failure = NULL;
    int place = 0;
    while (!failure && awaited(run->causes) && request->now_ns() < end_ns) {
        if (disturbance_by_other_work(&run->evidence))
            record->contended_until = record->sample_count;
        record_make_room(record, planned_samples);
        place = move_on(run, place, tried, first_cpu);
        request->waiting(awaited(run->causes), (int)run->machine.cpu.index,
                         (end_ns - request->now_ns()) / 1e9);
        struct attempt attempt = attempt_begin(run);
        schedule_retry(harness, STAGE_CROSSING);
        failure = attempt_judge(run, attempt);
        if (!failure && !run->causes) {
            double enough_ns =
                request->now_ns() + (request->quick ? QUICK_TOP_UP_NS : FULL_TOP_UP_NS);
            schedule_top_up(harness, request->quick, enough_ns < end_ns ? enough_ns : end_ns,
                            request->progress);
            failure = attempt_judge(run, attempt);
        }
        run->waited_s = (request->now_ns() - start_ns) / 1e9;
    }
    while (!failure && toggles_are_starved(run) && request->now_ns() < end_ns) {
        record_make_room(record, planned_samples);
        place = move_on(run, place, tried, first_cpu);
        request->waiting("a quiet moment for the toggles", (int)run->machine.cpu.index,
                         (end_ns - request->now_ns()) / 1e9);
        schedule_retry(harness, STAGE_TOGGLES);
        failure = compute_figures(run);
        run->waited_s = (request->now_ns() - start_ns) / 1e9;
    }
    return failure;
}
