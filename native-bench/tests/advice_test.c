#include "profile/advice.h"
#include "test.h"

#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>

static struct profile profile;

static double next_number(char **at) {
    return strtod(*at, at);
}

static void read_case(char *line) {
    char *at = strchr(line, '|') + 1;
    profile = (struct profile){0};
    profile.usage.cpu_ns = 1e6 * next_number(&at);
    profile.usage.system_ns = 1e6 * next_number(&at);
    profile.usage.sleeps = next_number(&at);
    profile.hook = next_number(&at) ? "a hook" : NULL;
    profile.source = next_number(&at) ? SOURCE_TRACE : SOURCE_PROC;
    while ((at = strchr(at, '|'))) {
        struct call *call = &profile.calls[profile.call_count++];
        size_t length = strcspn(at += 2, " ");
        memcpy(call->name, at, length);
        at += length;
        profile.count += call->count = next_number(&at);
        call->errors = next_number(&at);
        call->empty = next_number(&at);
        profile.calls_ns += call->ns = call->count * next_number(&at);
        profile.saves_ns += call->count * next_number(&at);
    }
}

TEST(the_advice_is_that_of_the_table_of_cases) {
    FILE *cases = fopen("tests/advice_cases.txt", "r");
    if (!cases)
        test_skip("run it from native-bench/");
    int count = 0;
    for (char line[256], given[300]; fgets(line, sizeof line, cases);) {
        if (line[0] == '#' || line[0] == '\n')
            continue;
        read_case(line);
        snprintf(given, sizeof given, "%s%s%s", advise(&profile)->id,
                 suspects_hook(&profile) ? "+hook" : "", strchr(line, ' '));
        CHECK_TEXT(given, line);
        count++;
    }
    fclose(cases);
    CHECK(count > 20);
}

TEST(calls_are_named_as_libc_numbers_them) {
    static const struct {
        long number;
        const char *name;
    } CALLS[] = {{SYS_read, "read"},           {SYS_getppid, "getppid"}, {SYS_openat, "openat"},
                 {SYS_prlimit64, "prlimit64"}, {436, "close_range"},     {424, "pidfd_send_signal"},
                 {400, "syscall_400"},         {9999, "syscall_9999"},   {-1, "other"}};
    if (!CAN_PROFILE)
        test_skip("no names for this architecture");
    for (size_t i = 0; i < sizeof CALLS / sizeof CALLS[0]; i++) {
        char name[CALL_NAME_SIZE];
        call_name(CALLS[i].number, name);
        CHECK_TEXT(name, CALLS[i].name);
    }
}

TEST(the_typical_size_is_that_of_most_calls_and_not_the_mean) {
    profile_count(&profile, "read", ON_PIPE, 1, 9000);
    profile_count(&profile, "read", ON_FILE, 1000000, 100);
    profile_count(&profile, "read", ON_PIPE, -11, 7);
    profile_count(&profile, "read", ON_PIPE, 0, 2);
    profile_add_up(&profile);
    CHECK_EQUAL(profile.call_count, 1);
    CHECK_EQUAL(profile.calls[0].count, 9109);
    CHECK_EQUAL(profile.calls[0].errors, 7);
    CHECK_EQUAL(profile.calls[0].empty, 2);
    CHECK_EQUAL(profile.calls[0].typical_bytes, 1);
    CHECK_EQUAL(profile.calls[0].descriptor, ON_PIPE);
}

TEST(reads_of_a_pipe_follow_the_untraced_run_and_reads_of_a_file_cannot) {
    profile.usage = (struct usage){.has_io = true, .reads.calls = 3000, .writes.calls = 50000};
    profile_count(&profile, "read", ON_FILE, 4096, 1000);
    profile_count(&profile, "read", ON_PIPE, 50, 40000);
    profile_count(&profile, "write", ON_FILE, 50, 50000);
    profile_reconcile(&profile);
    CHECK_EQUAL(profile.uses[0].count, 1000);
    CHECK_NEAR(profile.uses[1].count, 2000, 1e-6);
    CHECK(profile.caveats[CAVEAT_RESCALED] && !profile.caveats[CAVEAT_RUNS_DIFFER]);

    profile.usage.writes.calls = 90000;
    profile_reconcile(&profile);
    CHECK_EQUAL(profile.uses[2].count, 50000);
    CHECK(profile.caveats[CAVEAT_RUNS_DIFFER]);
}

TEST(the_calls_never_cost_more_than_the_program) {
    profile.usage.cpu_ns = 1000;
    profile_count(&profile, "write", ON_FILE, 1, 10);
    profile.uses[0].ns = 4000;
    profile.uses[0].saves_ns = 3000;
    profile_add_up(&profile);
    CHECK_EQUAL(profile.calls_ns, 1000);
    CHECK_EQUAL(profile.saves_ns, 750);
    CHECK(profile.caveats[CAVEAT_CAPPED]);
}
