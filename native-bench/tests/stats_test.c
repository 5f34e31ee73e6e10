#include "core/stats.h"
#include "probes/resources.h"
#include "test.h"

TEST(the_median_of_an_even_count_lies_between_the_middle_two) {
    CHECK_EQUAL(stats_median((double[]){9, 1, 4, 2}, 4), 3);
    CHECK_EQUAL(stats_median((double[]){9, -1, 4}, 3), 4);
    CHECK_EQUAL(stats_median((double[]){7}, 1), 7);
}

TEST(quantiles_interpolate_and_stop_at_the_ends) {
    const double sorted[] = {10, 20, 40};
    CHECK_EQUAL(stats_quantile(sorted, 3, 0.25), 15);
    CHECK_EQUAL(stats_quantile(sorted, 3, 0.75), 30);
    CHECK_EQUAL(stats_quantile(sorted, 3, -0.5), 10);
    CHECK_EQUAL(stats_quantile(sorted, 3, 1.5), 40);
}

TEST(sorting_orders_any_values_and_loses_none) {
    uint64_t random = 1;
    for (size_t count = 0; count < 70; count++) {
        double values[70];
        double sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += values[i] = next_random(&random) % 20;
        stats_sort(values, count);
        for (size_t i = 0; i < count; i++) {
            CHECK(i == 0 || values[i - 1] <= values[i]);
            sum -= values[i];
        }
        CHECK_EQUAL(sum, 0);
    }
}

TEST(a_summary_is_the_median_half_the_quartiles_and_half_the_interval) {
    double values[25];
    for (int i = 0; i < 25; i++)
        values[i] = 124 - i;
    struct summary summary = stats_summarize(values, 25);
    CHECK_EQUAL(summary.center, 112);
    CHECK_EQUAL(summary.spread, 6);
    CHECK_NEAR(summary.error, 4.704, 1e-9); /* 0.98 / sqrt(25) of a range of 24 */
}

TEST(one_interrupted_batch_moves_no_figure) {
    struct summary summary = stats_summarize((double[]){5, 5, 5, 5, 1e9, 5, 5, 5, 5}, 9);
    CHECK_EQUAL(summary.center, 5);
    CHECK_EQUAL(summary.spread, 0);
    CHECK_EQUAL(summary.error, 0);
}

TEST(drift_widens_the_error_although_most_batches_agree) {
    double values[800];
    for (int i = 0; i < 800; i++)
        values[i] = i < 700 ? 100 : 108;
    struct summary summary = stats_summarize(values, 800);
    CHECK_EQUAL(summary.center, 100);
    CHECK_NEAR(summary.error, 2.365, 1e-9); /* the eighths' standard error is exactly 1 */
}

TEST(the_interval_holds_the_true_median_at_least_nineteen_times_in_twenty) {
    uint64_t random = 7;
    int held = 0;
    for (int trial = 0; trial < 400; trial++) {
        double values[200];
        for (int i = 0; i < 200; i++)
            values[i] = next_random(&random) / 4294967296.0;
        struct summary summary = stats_summarize(values, 200);
        held += summary.center - summary.error <= 0.5 && 0.5 <= summary.center + summary.error;
    }
    CHECK(held >= 380 && held < 400);
}

TEST(no_values_summarize_to_zeros) {
    CHECK_EQUAL(stats_summarize(NULL, 0).center, 0);
}
