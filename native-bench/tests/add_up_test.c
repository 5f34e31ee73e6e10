#include "made_up_calls.h"
#include "profile/output/words.h"
#include "test.h"

#include <math.h>
#include <sys/syscall.h>

static bool holds(struct range range, double count) {
    return range.low <= count && count <= range.high;
}

static void log_lines(int count) {
    while (count--)
        CALL("write", .arguments = {3}, .result = 20, .descriptor = ON_FILE, .target = "/log",
             .work_ns = 800, .before_ns = 500);
}

static void seek(int count) {
    while (count--)
        CALL("lseek", .descriptor = ON_FILE, .work_ns = 100, .before_ns = 200);
}

TEST(a_run_that_was_traced_whole_is_exact_and_net_of_the_stops) {
    log_lines(50000);
    for (int i = 0; i < 30; i++)
        CALL("openat", .result = i % 3 ? 4 : -2, .work_ns = 1800);
    const struct profile *profile = added_up();
    CHECK(profile->count.low == 50030 && profile->count.high == 50030);
    CHECK_EQUAL(calls_named("write").ns, 50000 * 1000);
    CHECK_EQUAL(calls_named("openat").ns, 30 * 2000);
    CHECK_EQUAL(calls_named("openat").sums[ERRORS], 10);
    CHECK_EQUAL(profile->usage.cpu_ns, 50000 * 1500 + 30 * 2000);
    CHECK_EQUAL(profile->crossing_ns, 50030 * 100);
    CHECK_EQUAL(profile->traced_share, 1);
}

TEST(no_call_costs_less_than_a_null_call) {
    for (int i = 0; i < 1000; i++)
        CALL("getppid", .work_ns = -300, .before_ns = 900);
    CHECK_EQUAL(added_up()->calls_ns, 1000 * NULL_NS);
}

TEST(the_kernel_counts_the_writes_of_a_gap_and_what_came_once_is_not_repeated) {
    for (int i = 0; i < 8; i++)
        CALL("mmap", .work_ns = 2000);
    log_lines(5000);
    run_free((struct usage){0, 1500e6, 1000e6, 0, {0, 1000000}, {0, 20e6}}, false);
    const struct profile *profile = added_up();
    struct row writes = calls_named("write");
    CHECK(writes.count.low == 1004990 && writes.count.high == 1005010);
    CHECK_NEAR(writes.ns, 1005e6, 1e3);
    CHECK_EQUAL(calls_named("mmap").sums[CALLS], 8);
    CHECK(holds(profile->count, 1005008) && profile->count.high < 1.15 * profile->count.low);
    CHECK_NEAR(profile->traced_share, 0.005, 0.0001);
}

TEST(calls_that_go_with_counted_ones_get_a_narrow_range) {
    for (int i = 0; i < 10000; i++) {
        seek(1);
        log_lines(1);
    }
    run_free((struct usage){0, 200e6, 130e6, 0, {0, 100000}, {0, 2e6}}, false);
    const struct profile *profile = added_up();
    struct row seeks = calls_named("lseek");
    CHECK_NEAR(seeks.sums[CALLS], 110000, 1);
    CHECK(holds(seeks.count, 110000) && seeks.count.high < 2.25 * seeks.count.low);
    CHECK(holds(profile->count, 220000));
}

TEST(the_kernels_own_reads_of_a_program_are_not_taken_for_calls) {
    for (int i = 0; i < 1000; i++) {
        kernel.transfers[KIND_READ] += 6;
        CALL("execve", .work_ns = 100e3);
        CALL("read", .result = 832, .descriptor = ON_FILE);
        seek(8);
    }
    run_free((struct usage){0, 200e6, 190e6, 0, {14000, 0}, {2000 * 832, 0}}, false);
    const struct profile *profile = added_up();
    CHECK_NEAR(profile->calls, 30000, 50);
    CHECK(holds(profile->count, 30000) && holds(calls_named("read").count, 3000));
}

TEST(calls_that_nothing_counts_get_a_range_from_the_cpu_time) {
    seek(20000);
    run_free((struct usage){.cpu_ns = 500e6, .system_ns = 300e6}, false);
    const struct profile *profile = added_up();
    CHECK_NEAR(profile->calls, 1020000, 1);
    CHECK(holds(profile->count, 300000) && holds(profile->count, 4000000));
    CHECK(profile->count.low > 200000 && isfinite(profile->count.high));
}

TEST(a_gap_that_only_computes_adds_no_sure_calls) {
    seek(20000);
    run_free((struct usage){.cpu_ns = 5000e6}, false);
    const struct profile *profile = added_up();
    CHECK_EQUAL(profile->count.low, 20000);
    CHECK(profile->calls_ns < 0.01 * profile->usage.cpu_ns);
}

TEST(system_time_that_the_counted_calls_do_not_explain_leaves_the_range_open) {
    log_lines(20000);
    run_free((struct usage){0, 130e6, 100e6, 0, {0, 20000}, {0, 400000}}, false);
    CHECK(isinf(added_up()->count.high));
    CHECK_EQUAL(calls_named("write").sums[CALLS], 40000);
}

TEST(reads_like_none_that_were_traced_get_no_target_and_no_cure) {
    seek(20000);
    run_free((struct usage){0, 500e6, 300e6, 0, {900000, 0}, {900000, 0}}, false);
    const struct profile *profile = added_up();
    struct row reads = calls_named("read");
    CHECK(reads.sums[CALLS] == 900000 && reads.descriptor == ON_NOTHING);
    CHECK_EQUAL(typical_bytes(&reads), 1);
    CHECK_EQUAL(profile->batching_saves_ns, 0);
}

TEST(a_later_phase_is_judged_by_its_own_stretch) {
    log_lines(30000);
    run_free((struct usage){0, 300e6, 190e6, 0, {0, 100000}, {0, 2e6}}, true);
    seek(10000);
    run_free((struct usage){.cpu_ns = 1000e6, .system_ns = 600e6}, false);
    const struct profile *profile = added_up();
    CHECK_EQUAL(calls_named("write").sums[CALLS], 130000);
    CHECK(holds(calls_named("lseek").count, 2310000) && holds(profile->count, 2440000));
    CHECK_TEXT(call_type(profile->rows[0].number)->name, "lseek");
}

TEST(the_calls_never_take_much_more_than_the_system_time) {
    log_lines(10000);
    run_free((struct usage){0, 1500e6, 500e6, 0, {0, 1000000}, {0, 20e6}}, false);
    const struct profile *profile = added_up();
    CHECK_NEAR(profile->calls_ns, profile->usage.system_ns, 15e6);
    CHECK(profile->findings[0].saves_ns <= profile->calls_ns);
}

TEST(calls_that_were_hidden_make_every_count_a_lower_bound) {
    seek(100);
    recording.caveats[CAVEAT_PRIVILEGED] = true;
    CHECK_TEXT(range_text(added_up()->count).is, "at least 100");
}

TEST(a_busy_target_has_its_own_row_and_the_others_share_one) {
    log_lines(3000);
    for (int i = 0; i < 9000; i++) {
        struct call call = {.arguments = {4}, .result = 1 << 20, .descriptor = ON_FILE};
        snprintf(call.target, sizeof call.target, "/file%d", i);
        made_up("write", call);
    }
    const struct profile *profile = added_up();
    CHECK_EQUAL(profile->row_count, 2);
    CHECK(profile->rows[0].has_one_target && profile->rows[0].traced == 3000);
    CHECK(!profile->rows[1].has_one_target && profile->rows[1].traced == 9000);
}

TEST(the_typical_size_is_that_of_most_calls_and_not_the_mean) {
    for (int i = 0; i < 100; i++)
        CALL("read",
             .result = i < 90   ? 1
                       : i < 95 ? 1000000
                       : i < 98 ? -11
                                : 0,
             .descriptor = i < 90 ? ON_PIPE : ON_FILE);
    added_up();
    struct row reads = calls_named("read");
    CHECK(reads.sums[ERRORS] == 3 && reads.sums[EMPTY] == 2 && reads.descriptor == ON_PIPE);
    CHECK_EQUAL(typical_bytes(&reads), 1);
}

TEST(a_range_is_rounded_outwards) {
    CHECK_TEXT(range_text((struct range){1204, 1204}).is, "1,204");
    CHECK_TEXT(range_text((struct range){1499989, 1500009}).is, "about 1,500,000");
    CHECK_TEXT(range_text((struct range){150999, 219001}).is, "150,000 to 220,000");
}

TEST(calls_are_named_as_libc_numbers_them) {
    static const struct {
        int number;
        const char *name;
    } NAMED[] = {{SYS_read, "read"},           {SYS_getppid, "getppid"}, {SYS_openat, "openat"},
                 {SYS_prlimit64, "prlimit64"}, {436, "close_range"},     {424, "pidfd_send_signal"},
                 {400, "syscall_400"},         {OTHER_CALL, "other"}};
    if (!CAN_PROFILE)
        test_skip("no names for this architecture");
    for (size_t i = 0; i < sizeof NAMED / sizeof NAMED[0]; i++)
        CHECK_TEXT(call_type(NAMED[i].number)->name, NAMED[i].name);
}
