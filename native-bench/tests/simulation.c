#include "simulation.h"

#include "probes/catalog.h"
#include "run/schedule.h"
#include "system/shared_memory.h"
#include "test.h"

#include <signal.h>
#include <string.h>

static const double CYCLE_NS = 1 / 2.9;
static const double STRETCH_NS = 23.3e6;
enum { ADDS_A_TURN = 64, SAMPLES = 400000 };

struct simulation *simulation;
static struct run run;

static void pass(double ns) {
    simulation->now_ns += ns;
    if (run.record)
        run.record->cpu_ns += ns;
}

static double now_ns(void) {
    /* A slow clock is also an uneven one. */
    double unevenness = (double)((long long)simulation->now_ns % 97) / 200;
    pass(simulation->reading_ns * (simulation->reading_ns > 1e3 ? 1 + unevenness : 1));
    return (double)(long long)(simulation->now_ns / simulation->step_ns) * simulation->step_ns;
}

/* Like a real toggle, it stays on for the life of the process. */
static bool toggled;

/* A busy sibling slows the core by a different amount from moment to moment. */
static double slowdown(void) {
    double now = simulation->now_ns;
    if (simulation->never_shared)
        return 1;
    bool shared = now < simulation->shared_until_ns ||
                  (toggled && now < simulation->toggles_shared_until_ns) ||
                  (long long)(now / STRETCH_NS) % 2;
    return shared ? 1.3 + (double)((long long)(now / 1e3) % 101) / 200 : 1;
}

static bool chain(void *state, uint32_t turns) {
    (void)state;
    pass(CYCLE_NS * ADDS_A_TURN * turns);
    return true;
}

static bool predictor_is_empty;

static void empty_predictor(void) {
    predictor_is_empty = true;
}

static bool wide(void *state, uint32_t turns) {
    (void)state;
    double cold = predictor_is_empty ? simulation->cold_calibration_slowdown : 0;
    predictor_is_empty = false;
    pass(CYCLE_NS * ADDS_A_TURN * turns / simulation->width * (slowdown() + cold));
    return true;
}

static bool calls_are_slowed(void) {
    return simulation->now_ns < simulation->calls_slowed_until_ns;
}

static bool empty_calls(void *state, uint32_t turns) {
    (void)state;
    pass(CYCLE_NS * turns * (calls_are_slowed() ? 5 : 4));
    return true;
}

static bool turn_on(struct subject *subject) {
    (void)subject;
    return toggled = true;
}

static bool call(struct subject *subject, uint32_t turns) {
    if (!strcmp(subject->probe->id, "fragile") && --simulation->fatal_turns == 0)
        raise(SIGKILL);
    double cycles = (CALL_CYCLES + toggled * TOGGLE_CYCLES) * (calls_are_slowed() ? 1.1 : 1);
    pass(CYCLE_NS * turns * cycles * slowdown());
    return true;
}

static bool one_cycle(struct subject *subject, uint32_t turns) {
    (void)subject;
    pass(CYCLE_NS * turns);
    return true;
}

static void ignore_progress(double done, const char *doing) {
    (void)done, (void)doing;
}

static void ignore_waiting(const char *awaited, int cpu, double left_s) {
    (void)awaited, (void)cpu, (void)left_s;
}

static void add_probes(void) {
    static const struct probe CROSSING[] = {
        {HEADLINE_ID, "", call, .flags = SETTLES | STARTS_AFRESH},
        {"a", "", call, .flags = SETTLES},
        {"b", "", call, .flags = SETTLES},
        {"c", "", call, .flags = SETTLES},
        {"cheap", "", .run = one_cycle},
        {"e", "", .run = call},
        {"f", "", .run = call},
        {"fragile", "", .run = call}};
    static const struct probe TOGGLES[] = {{UNCHANGED_ID, "", .run = call},
                                           {"control", "", .run = call},
                                           {"toggle", "", call, .prepare = turn_on}};
    static const struct probe OTHER = {"other", "", call, .flags = LONG_BATCH};
    for (size_t i = 0; i < LENGTH(CROSSING); i++)
        record_add_probe(run.record, &CROSSING[i], STAGE_CROSSING, &run.surroundings);
    for (size_t i = 0; i < LENGTH(TOGGLES); i++)
        record_add_probe(run.record, &TOGGLES[i], STAGE_TOGGLES, &run.surroundings);
    record_add_probe(run.record, &OTHER, STAGE_COPY, &run.surroundings);
    record_add_probe(run.record, &OTHER, STAGE_WORK, &run.surroundings);
}

struct run *simulation_begin(double clock_mhz) {
    if (test_is_emulated())
        test_skip("its thousands of forks take an emulator minutes");
    int fd = -1;
    simulation = shared_memory_create(sizeof *simulation, &fd);
    simulation->reading_ns = 27;
    simulation->width = 4;
    simulation->step_ns = 1e3 / clock_mhz;
    calibration_loops = (struct calibration_loops){chain, wide, empty_calls};
    harness_empty_predictor = empty_predictor;
    run = (struct run){
        .request = {.quick = true,
                    .now_ns = now_ns,
                    .progress = ignore_progress,
                    .waiting = ignore_waiting},
        .machine =
            {.arch = "x86_64",
             .cpu = {.index = UNKNOWN, .vendor_id = "AuthenticAMD", .family = 0x19, .smt = 1}},
        .evidence.pinned = true,
    };
    machine_read_clocksource(run.machine.kernel.clocksource);
    run.surroundings = (struct surroundings){.machine = &run.machine};
    run.record = record_create(SAMPLES);
    run.record->fd = -1; /* the workers must stay forks, or they would leave the simulation */
    add_probes();
    return &run;
}

void simulation_run(struct run *measured) {
    measured->surroundings.timer = timer_calibrate(now_ns);
    struct harness harness = harness_create(measured->record, &measured->surroundings);
    struct attempt attempt = attempt_begin(measured);
    schedule_run(&harness, measured->request.quick, 0, ignore_progress);
    CHECK_TEXT(attempt_judge(measured, attempt), NULL);
    CHECK_TEXT(attempt_until_quiet(measured, &harness), NULL);
}
