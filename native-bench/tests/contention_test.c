#include "core/contention.h"
#include "probes/resources.h"
#include "test.h"

static struct widths widths;

/* Adds widths between `low` and `high`, thinning out towards both. */
static void see(int count, double low, double high) {
    static uint64_t random = 1;
    while (count--) {
        double fraction = next_random(&random) / 8589934592.0;
        fraction += next_random(&random) / 8589934592.0;
        widths_add(&widths, (struct conditions){0.3F, (float)(low + fraction * (high - low))});
    }
}

static struct conditions between(double cycle, double add, double cycle_after, double add_after) {
    return conditions_between((struct calibration_reading){cycle, add, false},
                              (struct calibration_reading){cycle_after, add_after, false});
}

TEST(agreeing_readings_give_the_clock_and_the_width) {
    CHECK_EQUAL(between(0.25, 0.0625, 0.25, 0.0625).cycle_ns, 0.25);
    CHECK_EQUAL(between(0.25, 0.0625, 0.25, 0.0625).width, 4);
}

TEST(an_interrupted_chain_cannot_make_a_shared_core_look_quiet) {
    struct conditions conditions = between(0.25, 0.08, 0.39, 0.08);
    CHECK(!conditions_are_quiet(conditions, 4));
    CHECK_EQUAL(conditions.cycle_ns, 0.25);
}

TEST(a_thread_that_arrives_during_a_batch_sets_it_aside) {
    CHECK_EQUAL(between(0.25, 0.0625, 0.25, 0.07).width, 0);
}

TEST(the_quiet_width_of_a_narrow_core_is_found) {
    see(20000, 1.93, 1.95);
    CHECK_NEAR(widths_find_quiet(&widths), 1.94, 0.005);
}

TEST(the_quiet_width_is_found_when_the_core_is_seldom_ours) {
    see(20000, 3.3, 4.8);
    see(100, 5.15, 5.2);
    CHECK_NEAR(widths_find_quiet(&widths), 5.175, 0.01);
}

TEST(a_steadily_busy_sibling_is_not_taken_for_quiet_once_it_pauses) {
    see(20000, 2.48, 2.52);
    see(60, 3.88, 3.92);
    CHECK_NEAR(widths_find_quiet(&widths), 3.9, 0.01);
}

TEST(a_core_that_is_always_shared_unevenly_has_no_quiet_width) {
    see(20000, 3.3, 4.8);
    CHECK_EQUAL(widths_find_quiet(&widths), 0);
}

TEST(a_peak_is_not_quiet_if_the_core_was_often_wider) {
    see(5000, 3.28, 3.32);
    see(15000, 3.5, 4.8);
    CHECK_EQUAL(widths_find_quiet(&widths), 0);
}

TEST(a_few_impossible_widths_are_ignored) {
    see(20000, 3.88, 3.92);
    see(10, 5, 5.01);
    see(5, 40, 50);
    CHECK_NEAR(widths_find_quiet(&widths), 3.9, 0.005);
}

TEST(only_batches_near_the_quiet_width_are_kept) {
    CHECK(conditions_are_quiet((struct conditions){0.3F, 3.97F}, 4));
    CHECK(!conditions_are_quiet((struct conditions){0.3F, 3.93F}, 4));
    CHECK(!conditions_are_quiet((struct conditions){0.3F, 4.07F}, 4));
    CHECK(!conditions_are_quiet((struct conditions){0.3F, 0}, 0));
}

TEST(a_clock_that_drifts_a_little_is_averaged) {
    CHECK_NEAR(between(0.25, 0.0625, 0.252, 0.0625).cycle_ns, 0.251, 1e-6);
}

TEST(a_clock_that_steps_during_a_batch_sets_it_aside) {
    CHECK_EQUAL(between(0.25, 0.0625, 0.255, 0.0625).width, 0);
}

TEST(a_longer_run_needs_a_higher_peak) {
    see(200000, 3.88, 3.92);
    see(60, 5, 5.01);
    CHECK_NEAR(widths_find_quiet(&widths), 3.9, 0.005);
}

TEST(a_peak_stays_quiet_if_the_core_was_seldom_wider) {
    see(20000, 3.88, 3.92);
    see(100, 4.2, 9);
    CHECK_NEAR(widths_find_quiet(&widths), 3.9, 0.005);
}
