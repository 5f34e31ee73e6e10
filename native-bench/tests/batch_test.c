#include "core/batch.h"
#include "test.h"

/* Time passes only when the clock is read or the operation runs. */
static struct {
    double true_ns, reading_ns, step_ns, operation_ns;
    double interruption_ns; /* strikes the next run, once */
    int runs_until_failure;
} fake;

static double fake_now_ns(void) {
    fake.true_ns += fake.reading_ns;
    return (double)(long long)(fake.true_ns / fake.step_ns) * fake.step_ns;
}

static bool fake_run(void *state, uint32_t count) {
    (void)state;
    fake.true_ns += count * fake.operation_ns + fake.interruption_ns;
    fake.interruption_ns = 0;
    return --fake.runs_until_failure != 0;
}

static const struct operation FAKE = {fake_run, 0};

static struct timer fake_timer(double reading_ns, double step_ns, double operation_ns) {
    fake.reading_ns = reading_ns;
    fake.step_ns = step_ns;
    fake.operation_ns = operation_ns;
    return timer_calibrate(fake_now_ns);
}

TEST(calibration_finds_the_cost_and_the_step_of_a_clock) {
    struct timer fine = fake_timer(25, 1, 0);
    CHECK_EQUAL(fine.cost_ns, 25);
    CHECK(!timer_is_coarse(&fine));
    struct timer coarse = fake_timer(50, 1e6, 0);
    CHECK_NEAR(coarse.cost_ns, 50, 0.01);
    CHECK_EQUAL(coarse.step_ns, 1e6);
    CHECK(timer_is_coarse(&coarse));
}

TEST(a_batch_is_sized_by_time_and_the_clocks_cost_is_taken_out) {
    struct timer timer = fake_timer(1400, 1, 200);
    struct batch batch;
    CHECK(batch_plan(&timer, FAKE, 12000, &batch));
    CHECK_EQUAL(batch.count, 60);
    CHECK_EQUAL(batch.duration_ns, 12000);
    CHECK_EQUAL(batch_time(&timer, FAKE, batch), 200);
}

TEST(an_operation_slower_than_a_batch_runs_once) {
    struct timer timer = fake_timer(25, 1, 20000);
    struct batch batch;
    CHECK(batch_plan(&timer, FAKE, 12000, &batch));
    CHECK_EQUAL(batch.count, 1);
    CHECK_EQUAL(batch_time(&timer, FAKE, batch), 20000);
}

TEST(an_interruption_while_planning_does_not_shorten_the_batch) {
    struct timer timer = fake_timer(25, 1, 200);
    struct batch batch;
    fake.interruption_ns = 4e6;
    CHECK(batch_plan(&timer, FAKE, 12000, &batch));
    CHECK_EQUAL(batch.count, 60);
}

TEST(an_operation_that_fails_is_never_timed) {
    for (int coarse = 0; coarse < 2; coarse++) {
        struct timer timer = fake_timer(25, coarse ? 1e6 : 1, 200);
        struct batch batch = {10, 1e6};
        fake.runs_until_failure = 1;
        CHECK_EQUAL(batch_time(&timer, FAKE, batch), -1);
        fake.runs_until_failure = 3;
        CHECK(!batch_plan(&timer, FAKE, 12000, &batch));
    }
}

TEST(a_millisecond_clock_times_any_operation_to_within_two_percent) {
    const double costs[] = {0.4, 7.5, 163, 20e3, 145e3};
    for (int i = 0; i < 5; i++) {
        struct timer timer = fake_timer(50, 1e6, costs[i]);
        struct batch batch;
        CHECK(batch_plan(&timer, FAKE, 4e6, &batch));
        CHECK_NEAR(batch_time(&timer, FAKE, batch) / costs[i], 1, 0.02);
    }
}
