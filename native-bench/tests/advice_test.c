#include "profile/advice.h"
#include "system/clock.h"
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
    profile = (struct profile){.start_ns = 500e3};
    profile.usage.cpu_ns = 1e6 * next_number(&at);
    profile.usage.system_ns = 1e6 * next_number(&at);
    profile.usage.sleeps = next_number(&at);
    profile.hook = next_number(&at) ? "a hook" : NULL;
    profile.source = next_number(&at) ? SOURCE_SAMPLES : SOURCE_PROC;
    while ((at = strchr(at, '|'))) {
        struct call *call = &profile.calls[profile.call_count++];
        size_t length = strcspn(at += 2, " ");
        memcpy(call->name, at, length);
        at += length;
        profile.count += call->count = next_number(&at);
        call->errors = next_number(&at);
        call->empty = next_number(&at);
        profile.calls_ns += call->ns = call->count * next_number(&at);
        call->saves_ns = call->count * next_number(&at);
        call->waiting_ns = call->count * next_number(&at);
        profile.usage.wall_ns += call->waiting_ns;
        tally_count(&profile.tally, call->name, ON_NOTHING, 0, call->count - call->errors);
    }
    profile.usage.wall_ns += profile.usage.cpu_ns;
    profile.priced_ns = profile.calls_ns;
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
        struct finding findings[MOST_FINDINGS];
        int found = advise(&profile, findings);
        bool hook = !strcmp(findings[found - 1].id, "hook");
        snprintf(given, sizeof given, "%s%s%s", findings[0].id, hook ? "+hook" : "",
                 strchr(line, ' '));
        CHECK_EQUAL(findings[0].saves_ns > 0, !strstr("quiet kernel-work unseen", findings[0].id));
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
    tally_count(&profile.tally, "read", ON_PIPE, 1, 9000);
    tally_count(&profile.tally, "read", ON_FILE, 1000000, 100);
    tally_count(&profile.tally, "read", ON_PIPE, -11, 7);
    tally_count(&profile.tally, "read", ON_PIPE, 0, 2);
    profile_add_up(&profile);
    CHECK_EQUAL(profile.call_count, 1);
    CHECK_EQUAL(profile.calls[0].count, 9109);
    CHECK_EQUAL(profile.calls[0].errors, 7);
    CHECK_EQUAL(profile.calls[0].empty, 2);
    CHECK_EQUAL(profile.calls[0].typical_bytes, 1);
    CHECK_EQUAL(profile.calls[0].descriptor, ON_PIPE);
}

TEST(a_sampled_time_replaces_a_price_and_moves_the_saving_with_it) {
    profile.usage.cpu_ns = 10000;
    profile.returning_ns = 1000;
    tally_count(&profile.tally, "write", ON_FILE, 1, 10);
    profile.tally.uses[0].ns = 4000;
    profile.tally.uses[0].saves_ns = 3900;
    *profile_call(&profile, "write") = (struct call){"write", .looks = 100, .running_ns = 6000};
    profile_add_up(&profile);
    CHECK_EQUAL(profile.calls_ns, 7000);
    CHECK_EQUAL(profile.saves_ns, 6900);
}

TEST(the_cure_is_in_the_programs_language) {
    char line[] = "batch | 180 80 2 0 1 | write 100000 0 0 1200 1150";
    struct finding findings[MOST_FINDINGS];
    read_case(line);
    profile.calls[0].runtime = runtime_of("/usr/bin/python3.11", true);
    advise(&profile, findings);
    CHECK_CONTAINS(findings[0].cure, "PYTHONUNBUFFERED");
    CHECK_EQUAL(findings[0].saves_ns, 115e6);
    profile.calls[0].typical_bytes = 8192;
    advise(&profile, findings);
    CHECK_CONTAINS(findings[0].cure, "buffered already");
    CHECK(!runtime_of("/usr/bin/pythonic", true) && !runtime_of("/tmp/7z", false));
}

TEST(a_walk_over_many_files_is_not_told_to_keep_one_open) {
    char line[] = "paths | 500 300 1 0 1 | newfstatat 100000 0 0 1600 0";
    struct finding findings[MOST_FINDINGS];
    read_case(line);
    for (int many = 0; many < 2; many++) {
        profile.calls[0].target_share = many ? 0.02 : 0.5;
        advise(&profile, findings);
        CHECK_CONTAINS(findings[0].cure, many ? "many different" : "Keep the answer");
    }
}

TEST(only_what_can_be_merged_is_priced_as_merged) {
    if (!CAN_PROFILE)
        test_skip("no profiles on this architecture");
    struct use *uses = profile.tally.uses;
    tally_count(&profile.tally, "write", ON_FILE, 8, 1000);
    tally_count(&profile.tally, "pwrite64", ON_FILE, 8, 1000);
    tally_count(&profile.tally, "write", ON_FILE, BATCH_BYTES, 1000);
    tally_count(&profile.tally, "getppid", ON_NOTHING, 1, 1000);
    tally_count(&profile.tally, "mmap", ON_NOTHING, 1, 1);
    CHECK(profile_price(&profile, test_directory(), monotonic_ns));
    double null_ns = profile.null_call_ns;
    CHECK(profile.bare_crossing_ns > 0 && profile.bare_crossing_ns <= null_ns);
    CHECK(uses[0].saves_ns > 0 && uses[0].saves_ns < uses[0].ns);
    CHECK_NEAR(uses[1].saves_ns, least(uses[1].ns, 1000 * null_ns) * 63 / 64, 0.01 * uses[1].ns);
    CHECK(uses[2].ns > 0 && uses[2].saves_ns == 0);
    CHECK(uses[3].ns == 1000 * null_ns && uses[3].saves_ns == 0);
    CHECK_EQUAL(uses[4].ns, null_ns);
    CHECK(!profile.caveats[CAVEAT_UNTIMED]);

    CHECK(profile_price(&profile, "/proc", monotonic_ns));
    CHECK(profile.caveats[CAVEAT_UNTIMED] && uses[0].ns == 1000 * profile.null_call_ns);
}

TEST(the_calls_never_cost_more_than_the_program) {
    profile.usage.cpu_ns = 1000;
    tally_count(&profile.tally, "write", ON_FILE, 1, 10);
    profile.tally.uses[0].ns = 4000;
    profile.tally.uses[0].saves_ns = 3000;
    profile_add_up(&profile);
    CHECK_EQUAL(profile.calls_ns, 1000);
    CHECK_EQUAL(profile.saves_ns, 750);
    CHECK(profile.caveats[CAVEAT_CAPPED]);
}
