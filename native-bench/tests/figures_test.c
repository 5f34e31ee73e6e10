#include "probes/catalog.h"
#include "run/figures.h"
#include "test.h"

enum { HEADLINE, OTHER, UNCHANGED, TOGGLE };
static const float QUIET = 4;
static const float SHARED = 3;
static struct record *record;
static struct figures figures;

static void start_record(void) {
    record = record_create(10000);
    record_add_probe(record, &null_calls.probes[0], STAGE_CROSSING, NULL);
    record_add_probe(record, &real_work.probes[0], STAGE_WORK, NULL);
    record_add_probe(record, &toggles.probes[0], STAGE_TOGGLES, NULL);
    record_add_probe(record, &toggles.probes[1], STAGE_TOGGLES, NULL);
}

static void add(int count, int series, int turn, float ns, float cycle_ns, float width) {
    while (count--)
        record_add_sample(record, (struct sample){.ns = ns,
                                                  .conditions = {cycle_ns, width},
                                                  .series = (uint16_t)series,
                                                  .turn = (uint16_t)turn});
}

static struct figure computed(int series) {
    CHECK(figures_compute(record, &figures));
    return figures.of_series[series];
}

TEST(only_quiet_batches_count_although_most_were_shared) {
    start_record();
    add(300, HEADLINE, 0, 200, 0.25F, SHARED);
    add(100, HEADLINE, 0, 160, 0.25F, QUIET);
    struct figure headline = computed(HEADLINE);
    CHECK_EQUAL(headline.ns.median, 160);
    CHECK_EQUAL(headline.cycles, 640);
    CHECK_EQUAL(headline.batches, 100);
    CHECK(!headline.noisy);
    CHECK_EQUAL(figures.kept_share, 0.25);
    CHECK_EQUAL(figures.clock_ghz, 4);
    CHECK_NEAR(figures.ungated_ns, 190, 1e-9);
}

TEST(cycles_hold_still_while_the_clock_moves) {
    start_record();
    add(50, HEADLINE, 0, 160, 0.25F, QUIET);
    add(50, HEADLINE, 0, 320, 0.5F, QUIET);
    CHECK_EQUAL(computed(HEADLINE).cycles, 640);
    CHECK_EQUAL(figures.clock_range, 2);
}

TEST(a_probe_with_too_few_quiet_batches_is_noisy_and_its_stage_runs_again) {
    bool starved[STAGE_COUNT];
    start_record();
    add(100, HEADLINE, 0, 160, 0.25F, QUIET);
    add(MIN_QUIET_BATCHES - 1, OTHER, 0, 300, 0.25F, QUIET);
    add(100, OTHER, 0, 400, 0.25F, SHARED);
    figures_find_starved_stages(record, starved);
    CHECK(starved[STAGE_WORK] && !starved[STAGE_CROSSING]);
    CHECK(computed(OTHER).noisy);
    CHECK_EQUAL(computed(OTHER).ns.median, 400);
    add(1, OTHER, 0, 300, 0.25F, QUIET);
    CHECK_EQUAL(computed(OTHER).ns.median, 300);
}

TEST(a_long_operation_is_a_plain_median) {
    start_record();
    record->series[OTHER].batch.duration_ns = 2e6;
    add(100, HEADLINE, 0, 160, 0.25F, QUIET);
    add(20, OTHER, 0, 1e6F, 0.25F, QUIET);
    add(21, OTHER, 0, 2e6F, 0.25F, SHARED);
    CHECK_EQUAL(computed(OTHER).ns.median, 2e6);
    CHECK(!computed(OTHER).noisy);
}

TEST(a_probe_that_failed_midway_has_no_figure) {
    start_record();
    add(100, OTHER, 0, 160, 0.25F, QUIET);
    record_fail(record, OTHER);
    CHECK_EQUAL(computed(OTHER).batches, 0);
}

TEST(a_toggle_is_compared_turn_by_turn_so_that_drift_cancels) {
    start_record();
    add(100, HEADLINE, 0, 160, 0.25F, QUIET);
    for (int turn = 1; turn <= 40; turn++) {
        float drifted = 160 + (float)turn;
        add(3, UNCHANGED, turn, drifted, 0.25F, QUIET);
        add(5, TOGGLE, turn, 999, 0.25F, SHARED);
        if (turn > 25)
            add(3, TOGGLE, turn, drifted + 16, 0.25F, QUIET);
    }
    struct figure toggle = computed(TOGGLE);
    CHECK_EQUAL(toggle.ns.median, 16);
    CHECK_EQUAL(toggle.ns.error, 0);
    CHECK_EQUAL(toggle.batches, 15);
}

TEST(a_headline_too_slow_to_gate_still_has_a_clock) {
    start_record();
    record->series[HEADLINE].batch.duration_ns = 1e6;
    add(10, HEADLINE, 0, 1e6F, 0.25F, 0);
    CHECK_EQUAL(computed(HEADLINE).batches, 10);
    CHECK(!figures.gated);
    CHECK_EQUAL(figures.clock_ghz, 4);
}
