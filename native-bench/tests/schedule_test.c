#include "probes/catalog.h"
#include "program.h"
#include "report/summary.h"
#include "simulation.h"
#include "system/clock.h"
#include "test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double CLOCKS_MHZ[] = {1, 10, 24, 54};

TEST(under_a_stepped_clock_quiet_batches_give_the_true_costs_in_time) {
    for (size_t i = 0; i < LENGTH(CLOCKS_MHZ); i++) {
        struct run *run = simulation_begin(CLOCKS_MHZ[i]);
        simulation_run(run);
        const struct figure *headline = run_figure(run, HEADLINE_ID);
        CHECK_EQUAL(run->causes, 0);
        CHECK(headline->quiet_only && run_figure(run, "control")->quiet_only &&
              run_figure(run, "other")->quiet_only);
        CHECK_NEAR(headline->cycles, CALL_CYCLES, headline->error_cycles);
        CHECK(headline->error_cycles < 0.006 * CALL_CYCLES);
        CHECK(run->figures.plain_mean_ns > 1.15 * headline->ns.center);
        CHECK_NEAR(run->figures.clock_ghz, 2.9, 0.01);
        CHECK_NEAR(run_figure(run, "toggle")->cycles, TOGGLE_CYCLES, 5);
        CHECK_NEAR(run_figure(run, "control")->cycles, 0, 5);
        CHECK(simulation->now_ns < 3e9);
    }
}

TEST(a_slow_or_coarse_clock_gives_the_true_costs) {
    static const struct {
        double reading_ns, step_ns;
    } CLOCKS[] = {{4e3, 1},    {18e3, 1}, {100e3, 1},   {18e3, 100e3}, {18e3, 1e6},
                  {18e3, 4e6}, {27, 8e3}, {27, 30.5e3}, {1500, 1e6},   {27, 4e6}};
    for (size_t i = 0; i < LENGTH(CLOCKS); i++) {
        struct run *run = simulation_begin(1e3 / CLOCKS[i].step_ns);
        simulation->reading_ns = CLOCKS[i].reading_ns;
        simulation->never_shared = true;
        simulation_run(run);
        CHECK_EQUAL(run->causes & ~(1U << CAUSE_COARSE_TIMER), 0);
        CHECK_NEAR(run_figure(run, HEADLINE_ID)->ns.center * 2.9 / CALL_CYCLES, 1, 0.03);
        CHECK_NEAR(run_figure(run, "cheap")->ns.center * 2.9, 1, 0.05);
        CHECK_NEAR(run->figures.clock_ghz, 2.9, 0.15);
    }
}

TEST(a_clock_that_changes_speed_disturbs_the_run) {
    struct run *run = simulation_begin(1000);
    simulation_run(run);
    simulation->reading_ns = 18e3;
    CHECK_TEXT(attempt_judge(run, attempt_begin(run)), NULL);
    CHECK(run->causes & 1U << CAUSE_CLOCKSOURCE_CHANGED);
}

TEST(a_calibration_left_cold_by_emptying_the_predictor_is_not_taken_for_a_shared_core) {
    struct run *run = simulation_begin(1000);
    simulation->cold_calibration_slowdown = 0.05;
    simulation_run(run);
    CHECK_EQUAL(run->causes, 0);
    CHECK(run_figure(run, HEADLINE_ID)->quiet_only);
    CHECK_NEAR(run->figures.kept_share, 0.5, 0.1);
}

static const char *summary_of(const struct run *run) {
    static char text[4096];
    FILE *out = fmemopen(text, sizeof text, "w");
    summary_print(out, run);
    fclose(out);
    return text;
}

TEST(the_summary_rounds_what_the_file_holds_as_the_site_does) {
    struct run *run = simulation_begin(24);
    simulation_run(run);
    struct figure *headline = (struct figure *)run_figure(run, HEADLINE_ID);
    headline->ns.center = 74.547; /* saved as 74.55 */
    CHECK_CONTAINS(summary_of(run), "One syscall costs 74.6 ns");
    headline->ns.center = 832700;
    CHECK_CONTAINS(summary_of(run), "One syscall costs 833 µs");
    headline->ns.center = 999.6;
    CHECK_CONTAINS(summary_of(run), "One syscall costs 1.00 µs");
}

/* The figures are those of the site's interval.test.ts. */
TEST(the_summary_gives_the_sites_error_bar_or_says_why_it_has_none) {
    struct run *run = simulation_begin(24);
    simulation_run(run);
    *(struct figure *)run_figure(run, HEADLINE_ID) =
        (struct figure){.ns.center = 500, .cycles = 1500, .error_cycles = 30, .batches = 1};
    CHECK_CONTAINS(summary_of(run), "within 75.4 cycles of that.\nCompare runs by their cycles");
    run->machine.cpu.model = 0x11; /* a Zen 4, which is known to hold still */
    CHECK_CONTAINS(summary_of(run), "within 47.2 cycles");
    snprintf(run->machine.arch, sizeof run->machine.arch, "ppc64le");
    CHECK_CONTAINS(summary_of(run), "at the same clock speed will be within 35.3 ns");
    run->causes = 1U << CAUSE_BUSY_CORE;
    CHECK_CONTAINS(summary_of(run), "No error bar: a disturbed run");
}

TEST(a_plain_run_that_never_finds_quiet_keeps_its_time_limit) {
    for (int quick = 0; quick < 2; quick++) {
        struct run *run = simulation_begin(1);
        run->request.quick = quick;
        simulation->shared_until_ns = 1e12;
        simulation_run(run);
        CHECK(run->causes & 1U << CAUSE_BUSY_SIBLING);
        CHECK(!run_figure(run, HEADLINE_ID)->quiet_only);
        CHECK_NEAR(simulation->now_ns / 1e9, quick ? 2.75 : 27, quick ? 0.25 : 3);
    }
}

TEST(patience_outlasts_a_busy_stretch_and_stops_soon_after_it) {
    struct run *run = simulation_begin(10);
    run->request.patience_s = 30;
    simulation->shared_until_ns = 4e9;
    simulation_run(run);
    CHECK_EQUAL(run->causes, 0);
    CHECK_NEAR(run_figure(run, HEADLINE_ID)->cycles, CALL_CYCLES, 3);
    CHECK(run_figure(run, "toggle")->quiet_only && run_figure(run, "other")->quiet_only);
    CHECK_NEAR(run->waited_s, 2.5, 1.5);
}

static struct run *guest_with_slow_calls(const char *vendor, int family, int model) {
    struct run *run = simulation_begin(100);
    snprintf(run->machine.cpu.vendor_id, sizeof run->machine.cpu.vendor_id, "%s", vendor);
    run->machine.cpu.family = family;
    run->machine.cpu.model = model;
    run->machine.environment.virtualized = 1;
    simulation->never_shared = true;
    simulation->width = 5;
    simulation->calls_slowed_until_ns = 4e9;
    return run;
}

TEST(a_neighbour_that_only_calls_feel_disturbs_a_zen_5_and_patience_outlasts_it) {
    struct run *run = guest_with_slow_calls("AuthenticAMD", 0x1a, 2);
    simulation_run(run);
    CHECK_EQUAL(run->causes, 1U << CAUSE_BUSY_SIBLING);
    run = guest_with_slow_calls("AuthenticAMD", 0x1a, 2);
    run->request.patience_s = 30;
    simulation_run(run);
    CHECK_EQUAL(run->causes, 0);
    CHECK_NEAR(run_figure(run, HEADLINE_ID)->cycles, CALL_CYCLES, 3);
}

TEST(slow_calls_do_not_disturb_an_emerald_rapids_whose_calls_wander_by_themselves) {
    struct run *run = guest_with_slow_calls("GenuineIntel", 6, 0xcf);
    simulation_run(run);
    CHECK_EQUAL(run->causes, 0);
}

TEST(patience_waits_for_the_toggles_although_the_headline_is_sound) {
    struct run *run = simulation_begin(10);
    run->request.patience_s = 30;
    simulation->toggles_shared_until_ns = 4e9;
    simulation_run(run);
    CHECK(run_figure(run, "toggle")->quiet_only);
    CHECK_NEAR(run_figure(run, "toggle")->cycles, TOGGLE_CYCLES, 3);
    CHECK_NEAR(run->waited_s, 2, 1);
}

TEST(a_probe_that_kills_its_worker_is_skipped_and_the_others_lose_nothing) {
    struct run *run = simulation_begin(1);
    simulation->fatal_turns = 100;
    simulation_run(run);
    CHECK(!run_figure(run, "fragile"));
    CHECK_CONTAINS(run->record->series[record_find(run->record, "fragile")].subject.reason,
                   "SIGKILL");
    CHECK_NEAR(run_figure(run, "f")->cycles, CALL_CYCLES, 5);
}

/* The racing clock makes it seem that other work has the core nineteen parts in twenty. */
TEST(when_patience_runs_out_the_result_is_saved_and_the_status_is_3) {
    const struct program *program = syscost("--quick --only stat --until-quiet 1 -o r.json", NULL);
    CHECK_EQUAL(program->status, 3);
    CHECK_CONTAINS(program->err, "Waiting for other work to leave the core");
    CHECK_CONTAINS(text_of("r.json"), "\"waited_s\": ");
    CHECK_EQUAL(syscost("--quick --only stat -o r.json", NULL)->status, 0);
}

static double ten_megahertz(void) {
    return (double)(long long)(monotonic_ns() / 100) * 100;
}

static void use_ten_megahertz(void) {
    program_clock = ten_megahertz;
}

TEST(a_real_run_under_hyper_vs_clock_keeps_quiet_batches_or_says_that_it_was_noisy) {
    const char *result = syscost("--quick --only getppid_libc -o -", use_ten_megahertz)->out;
    const char *cost = strstr(result, "\"timer_cost_ns\":");
    if (cost && strtod(strchr(cost, ' '), NULL) > 1000)
        test_skip("this machine's clock is far slower to read than Hyper-V's");
    CHECK(strstr(result, "\"gated\": true") || strstr(result, "\"noisy\": [\"getppid_libc\"]"));
}
