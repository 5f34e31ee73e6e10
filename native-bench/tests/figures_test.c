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
    record->layouts_differ = true;
    record_add_probe(record, &null_calls.probes[0], STAGE_CROSSING, NULL);
    record_add_probe(record, &real_work.probes[0], STAGE_WORK, NULL);
    record_add_probe(record, &toggles.probes[0], STAGE_TOGGLES, NULL);
    record_add_probe(record, &toggles.probes[1], STAGE_TOGGLES, NULL);
}

static void add(int count, int series, int layout, float ns, float cycle_ns, float width) {
    while (count--)
        record_add_sample(record, (struct sample){.ns = ns,
                                                  .conditions = {cycle_ns, width},
                                                  .series = (uint16_t)series,
                                                  .layout = (uint32_t)layout});
}

/* Deals the batches out over just enough new layouts. */
static void add_headline(int count, float ns, float cycle_ns, float width) {
    static int first = 1;
    for (int i = 0; i < count; i++)
        add(1, HEADLINE, first + i * MIN_QUIET_LAYOUTS / count, ns, cycle_ns, width);
    first += MIN_QUIET_LAYOUTS;
}

static struct figure computed(int series) {
    CHECK(figures_compute(record, &figures));
    return figures.of_series[series];
}

TEST(only_quiet_batches_count_although_most_were_shared) {
    start_record();
    add_headline(300, 200, 0.25F, SHARED);
    add_headline(100, 160, 0.25F, QUIET);
    struct figure headline = computed(HEADLINE);
    CHECK_EQUAL(headline.ns.center, 160);
    CHECK_EQUAL(headline.cycles, 640);
    CHECK_EQUAL(headline.batches, 100);
    CHECK(!headline.noisy);
    CHECK_EQUAL(figures.kept_share, 0.25);
    CHECK_EQUAL(figures.clock_ghz, 4);
    CHECK_NEAR(figures.plain_mean_ns, 190, 1e-9);
}

TEST(cycles_hold_still_while_the_clock_moves) {
    start_record();
    add_headline(50, 160, 0.25F, QUIET);
    add_headline(50, 320, 0.5F, QUIET);
    CHECK_EQUAL(computed(HEADLINE).cycles, 640);
    CHECK_EQUAL(figures.clock_range, 2);
}

TEST(a_probe_with_too_few_quiet_batches_is_noisy_and_its_stage_runs_again) {
    bool starved[STAGE_COUNT];
    start_record();
    add_headline(100, 160, 0.25F, QUIET);
    add(MIN_QUIET_BATCHES - 1, OTHER, 0, 300, 0.25F, QUIET);
    add(100, OTHER, 0, 400, 0.25F, SHARED);
    figures_find_starved_stages(record, starved);
    CHECK(starved[STAGE_WORK] && !starved[STAGE_CROSSING]);
    CHECK(computed(OTHER).noisy);
    CHECK_EQUAL(computed(OTHER).ns.center, 400);
    add(1, OTHER, 0, 300, 0.25F, QUIET);
    CHECK_EQUAL(computed(OTHER).ns.center, 300);
}

TEST(a_long_operation_is_a_plain_median) {
    start_record();
    record->series[OTHER].batch.duration_ns = 2e6;
    add_headline(100, 160, 0.25F, QUIET);
    add(20, OTHER, 0, 1e6F, 0.25F, QUIET);
    add(21, OTHER, 0, 2e6F, 0.25F, SHARED);
    CHECK_EQUAL(computed(OTHER).ns.center, 2e6);
    CHECK(!computed(OTHER).noisy);
}

TEST(a_probe_that_failed_midway_has_no_figure) {
    start_record();
    add(100, OTHER, 0, 160, 0.25F, QUIET);
    record_fail(record, OTHER);
    CHECK_EQUAL(computed(OTHER).batches, 0);
}

TEST(a_toggle_is_compared_layout_by_layout_so_that_drift_cancels) {
    start_record();
    add_headline(100, 160, 0.25F, QUIET);
    for (int turn = 1; turn <= 40; turn++) {
        float drifted = 160 + (float)turn;
        add(3, UNCHANGED, turn, drifted, 0.25F, QUIET);
        add(5, TOGGLE, turn, 999, 0.25F, SHARED);
        if (turn > 25)
            add(3, TOGGLE, turn, drifted + 16, 0.25F, QUIET);
    }
    struct figure toggle = computed(TOGGLE);
    CHECK_EQUAL(toggle.ns.center, 16);
    CHECK_NEAR(toggle.ns.error, 0.003 * 160, 1e-6);
    CHECK_EQUAL(toggle.batches, 15);
}

static struct figure toggle_with_two_costs(int turns_at_each) {
    start_record();
    add_headline(100, 160, 0.25F, QUIET);
    for (int turn = 0; turn < 80; turn++) {
        add(3, UNCHANGED, turn + 1, 160, 0.25F, QUIET);
        add(3, TOGGLE, turn + 1, turn / turns_at_each % 4 ? 190 : 170, 0.25F, QUIET);
    }
    return computed(TOGGLE);
}

TEST(a_toggle_whose_own_cost_drifts_is_less_certain_than_one_that_scatters) {
    struct figure scattered = toggle_with_two_costs(1), drifting = toggle_with_two_costs(20);
    CHECK_EQUAL(drifting.ns.center, scattered.ns.center);
    CHECK_NEAR(scattered.ns.error, 3.3, 0.2);
    CHECK(drifting.ns.error > 2 * scattered.ns.error);
}

TEST(a_headline_too_slow_to_filter_still_has_a_clock) {
    start_record();
    record->series[HEADLINE].batch.duration_ns = 1e6;
    add_headline(10, 1e6F, 0.25F, 0);
    CHECK_EQUAL(computed(HEADLINE).batches, 10);
    CHECK(!computed(HEADLINE).quiet_only);
    CHECK_EQUAL(figures.clock_ghz, 4);
}

TEST(the_error_is_how_layouts_differ_however_many_batches_agree_within_each) {
    start_record();
    for (int layout = 1; layout <= 20; layout++)
        add(400, HEADLINE, layout, layout % 2 ? 150 : 170, 0.25F, QUIET);
    struct figure headline = computed(HEADLINE);
    CHECK_EQUAL(headline.cycles, 640);
    CHECK_NEAR(headline.error_cycles, 40, 10);
    CHECK_EQUAL(headline.layouts, 20);
    CHECK(headline.quiet_only);
}

TEST(a_second_cost_in_one_layout_of_nine_moves_nothing_even_if_it_has_most_batches) {
    start_record();
    for (int layout = 1; layout <= 45; layout++)
        add(layout % 9 ? 5 : 200, HEADLINE, layout, layout % 9 ? 1250 : 1440, 1, QUIET);
    CHECK_EQUAL(computed(HEADLINE).cycles, 1250);
    CHECK_NEAR(computed(HEADLINE).error_cycles, 0.003 * 1250, 1e-6);
}

TEST(a_headline_that_was_quiet_in_few_layouts_is_noisy) {
    start_record();
    for (int layout = 1; layout < MIN_QUIET_LAYOUTS; layout++)
        add(100, HEADLINE, layout, 160, 0.25F, QUIET);
    CHECK(computed(HEADLINE).noisy && !computed(HEADLINE).quiet_only);
}

TEST(workers_that_all_had_the_same_addresses_count_as_one_layout) {
    start_record();
    record->layouts_differ = false;
    add_headline(100, 160, 0.25F, QUIET);
    CHECK_EQUAL(computed(HEADLINE).layouts, 1);
}

TEST(long_batches_from_a_contended_core_are_taken_again_while_quiet_ones_are_kept) {
    bool starved[STAGE_COUNT];
    start_record();
    record->series[OTHER].batch.duration_ns = 2e6;
    add_headline(100, 160, 0.25F, QUIET);
    add(50, OTHER, 20, 4e6F, 0.25F, QUIET);
    record->contended_until = record->sample_count;
    figures_find_starved_stages(record, starved);
    CHECK(starved[STAGE_WORK] && !starved[STAGE_CROSSING] && computed(OTHER).noisy);
    add(3, OTHER, 21, 2e6F, 0.25F, QUIET);
    CHECK_EQUAL(computed(OTHER).ns.center, 2e6);
    CHECK_EQUAL(computed(HEADLINE).batches, 100);
}

TEST(a_long_wait_forgets_shared_batches_to_make_room_and_still_counts_them) {
    start_record();
    add_headline(1000, 200, 0.25F, SHARED);
    add_headline(8000, 200, 0.25F, SHARED);
    add_headline(1000, 160, 0.25F, QUIET);
    record_make_room(record, 1000);
    CHECK_EQUAL(record->sample_count, 2000);
    CHECK_EQUAL(computed(HEADLINE).batches, 1000);
    CHECK_EQUAL(figures.kept_share, 0.1);
}
