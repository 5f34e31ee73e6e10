/* Each cure is given where its evidence is, and not for a program that only looks alike. */
#include "made_up_calls.h"
#include "test.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>
#include <sys/mman.h>

#define TIMES(count) for (int i = 0; i < (count); i++)
// NOLINTNEXTLINE(bugprone-macro-parentheses): an array cannot take a string in parentheses
#define FILE_AT(path) .arguments[0] = 3, .descriptor = ON_FILE, .target = path, .work_ns = 800
#define SOCKET .arguments[0] = 4, .descriptor = ON_TCP, .target = "a TCP socket", .work_ns = 3000

/* The findings' ids, each with its guilty call. */
static const char *verdict(void) {
    static char text[200];
    const struct profile *profile = added_up();
    text[0] = '\0';
    for (const struct finding *it = profile->findings;
         it < profile->findings + profile->finding_count; it++)
        sprintf(strchr(text, '\0'), "%s%s%s%s", text[0] ? ", " : "", it->id, it->row ? " " : "",
                it->row ? call_type(it->row->number)->name : "");
    return text;
}

static const char *cure(void) {
    return added_up()->findings[0].cure;
}

TEST(small_writes_in_a_row_are_to_be_buffered) {
    TIMES(6401) CALL("write", FILE_AT("/log"), .result = 20, .before_ns = 500);
    CHECK_TEXT(verdict(), "batch write");
    CHECK_EQUAL(added_up()->findings[0].saves_ns, 6300 * 1000);
}

TEST(but_not_in_a_program_that_mostly_computes) {
    TIMES(6000) CALL("write", FILE_AT("/log"), .result = 20, .before_ns = 50000);
    CHECK_TEXT(verdict(), "quiet");
    CHECK_TEXT(cure(), "");
}

TEST(nor_large_writes) {
    TIMES(6000) CALL("write", FILE_AT("/copy"), .result = 131072);
    CHECK_TEXT(verdict(), "kernel-work");
}

TEST(nor_scattered_ones) {
    TIMES(6000)
    CALL("pwrite64", FILE_AT("/table"), .arguments[3] = 4096 * (uint64_t)i, .result = 20);
    CHECK_TEXT(verdict(), "caller pwrite64");
    CHECK_TEXT(cure(), "");
}

TEST(nor_reads_that_ask_for_much_and_get_little) {
    TIMES(6000) CALL("read", SOCKET, .arguments[2] = 65536, .result = 20);
    CHECK_TEXT(verdict(), "caller read");
}

TEST(the_cure_is_in_the_programs_language_and_knows_of_a_buffer_in_use) {
    TIMES(1) CALL("write", .result = 1);
    struct row row = added_up()->rows[0];
    row.program = "/usr/bin/python3.11";
    CHECK_CONTAINS(how_to_buffer(&row), "PYTHONUNBUFFERED");
    row.program = "/usr/bin/pythonic";
    CHECK_CONTAINS(how_to_buffer(&row), "Collect the pieces");
    row.through_buffer = true;
    CHECK_CONTAINS(how_to_buffer(&row), "Flush it less often");
}

TEST(a_servers_socket_and_its_log_get_a_cure_each) {
    TIMES(5000) {
        CALL("read", SOCKET, .arguments[2] = 1024, .result = 40);
        CALL("write", SOCKET, .result = 200);
        CALL("write", FILE_AT("/access.log"), .result = 90);
    }
    const struct profile *profile = added_up();
    CHECK_EQUAL(profile->finding_count, 2);
    CHECK(profile->findings[0].row->descriptor == ON_TCP && strstr(cure(), "pipeline"));
    CHECK_TEXT(profile->findings[1].row->target, "/access.log");
    CHECK_CONTAINS(profile->findings[1].cure, "in a buffer");
}

TEST(a_seek_that_throws_the_buffer_away_is_not_cured_by_a_larger_buffer) {
    TIMES(5000) {
        CALL("lseek", FILE_AT("/shapes"), .result = 48 * (int64_t)i);
        CALL("read", FILE_AT("/shapes"), .arguments[2] = 8192, .result = 8192);
    }
    CHECK_TEXT(verdict(), "seeks lseek");
}

TEST(a_file_that_is_opened_for_each_line_is_to_be_kept_open) {
    TIMES(5000) {
        CALL("openat", FILE_AT("/log"), .result = 3);
        CALL("write", FILE_AT("/log"), .result = 20);
        CALL("close", FILE_AT("/log"));
    }
    CHECK_TEXT(verdict(), "paths openat");
    CHECK(strstr(cure(), "keep it open") && !strstr(cure(), "TZ"));
    CHECK_EQUAL(added_up()->findings[0].saves_ns, 10000 * 1000);
}

TEST(but_not_one_that_is_removed_each_time) {
    TIMES(5000) {
        CALL("openat", FILE_AT("/journal"), .result = 3);
        CALL("unlinkat", .target = "/journal");
    }
    CHECK_TEXT(verdict(), "caller openat");
}

TEST(only_the_time_zones_file_is_cured_by_tz) {
    TIMES(5000) CALL("newfstatat", .target = "/etc/localtime", .work_ns = 900);
    CHECK_CONTAINS(cure(), "Set TZ");
}

TEST(a_walk_over_many_files_has_no_cure) {
    TIMES(5000) {
        struct call call = {.work_ns = 900};
        snprintf(call.target, sizeof call.target, "file%d", i);
        made_up("newfstatat", call);
    }
    CHECK_TEXT(verdict(), "caller newfstatat");
}

TEST(a_missing_file_is_to_be_remembered) {
    TIMES(5000) CALL("openat", .target = "theme.css", .result = -ENOENT, .work_ns = 900);
    CHECK_TEXT(verdict(), "failing openat");
}

static void reply_in_two_pieces(void) {
    TIMES(40) {
        CALL("write", SOCKET, .result = 90);
        CALL("write", SOCKET, .result = 300);
        CALL("read", SOCKET, .result = 60, .waiting_ns = 41e6);
    }
}

TEST(two_writes_and_a_wait_of_40_ms_are_nagles_delay) {
    reply_in_two_pieces();
    CHECK_TEXT(verdict(), "nagle write");
    CHECK(added_up()->findings[0].saves_waiting);
    CHECK_NEAR(added_up()->findings[0].saves_ns, 40 * 41e6, 1e6);
}

TEST(unless_that_delay_is_turned_off) {
    CALL("setsockopt", SOCKET, .arguments[1] = IPPROTO_TCP, .arguments[2] = TCP_NODELAY);
    reply_in_two_pieces();
    CHECK_TEXT(verdict(), "quiet");
}

TEST(short_sleeps_with_nothing_done_between_are_polling) {
    TIMES(200) CALL("clock_nanosleep", .waiting_ns = 5e6);
    CHECK_TEXT(verdict(), "polling clock_nanosleep");
}

TEST(but_not_if_they_pace_its_output) {
    TIMES(200) {
        CALL("clock_nanosleep", .waiting_ns = 5e6);
        CALL("write", FILE_AT("/frames"), .result = 4096);
    }
    CHECK_TEXT(verdict(), "quiet");
}

TEST(polls_that_never_sleep_are_spinning) {
    TIMES(5000) CALL("epoll_pwait", .work_ns = 100);
    CHECK_TEXT(verdict(), "spinning epoll_pwait");
}

TEST(a_lock_gets_no_predicted_saving) {
    TIMES(5000) CALL("futex", .thread = 1 + i % 2, .work_ns = 3000);
    CHECK_TEXT(verdict(), "locks futex");
    CHECK_EQUAL(added_up()->findings[0].saves_ns, 0);
}

TEST(a_sync_for_each_small_change_is_to_be_batched) {
    TIMES(100) {
        CALL("write", FILE_AT("/journal"), .result = 20);
        CALL("fsync", FILE_AT("/journal"), .waiting_ns = 1e6);
    }
    CHECK_TEXT(verdict(), "syncs fsync");
}

TEST(a_connection_for_each_request_is_to_be_reused) {
    TIMES(1000) {
        CALL("connect", SOCKET);
        CALL("write", SOCKET, .result = 90);
        CALL("read", SOCKET, .result = 600);
        CALL("close", SOCKET);
    }
    CHECK_TEXT(verdict(), "connections connect");
}

TEST(a_thread_for_each_task_is_to_be_pooled_and_its_stack_is_not_blamed) {
    TIMES(1000) {
        CALL("mmap", .arguments[3] = MAP_ANONYMOUS, .result = 4096, .work_ns = 3000);
        CALL("clone3", .work_ns = 9000);
        CALL("exit", .thread = 2 + i);
        CALL("munmap", .arguments = {4096}, .work_ns = 9000);
    }
    CHECK_TEXT(verdict(), "threads clone3");
}

static void map_and_unmap(uint64_t flags) {
    TIMES(1000) {
        CALL("mmap", .arguments = {0, 2000, 0, flags}, .result = 4096, .work_ns = 1000);
        CALL("munmap", .arguments = {4096}, .work_ns = 2000);
    }
    CHECK_TEXT(verdict(), "memory munmap");
}

TEST(fresh_memory_is_to_be_reused) {
    map_and_unmap(MAP_ANONYMOUS);
    CHECK_CONTAINS(cure(), "Reuse");
}

TEST(a_small_file_is_to_be_read) {
    map_and_unmap(MAP_PRIVATE);
    CHECK_CONTAINS(cure(), "one read");
}

static const char *verdict_on_starting(const char *program, double life_ns) {
    TIMES(50) {
        struct call call = {.process = 2 + i, .work_ns = 300e3};
        snprintf(call.target, sizeof call.target, "%s", program);
        made_up("execve", call);
        CALL("exit_group", .process = 2 + i, .before_ns = life_ns);
    }
    return verdict();
}

TEST(an_interpreter_in_a_loop_is_to_be_started_once) {
    CHECK_TEXT(verdict_on_starting("/usr/bin/python3", 20e6), "processes execve");
}

TEST(but_not_a_program_that_works_for_as_long) {
    CHECK_TEXT(verdict_on_starting("/usr/bin/gzip", 20e6), "quiet");
}

TEST(nor_a_compiler) {
    CHECK_TEXT(verdict_on_starting("/usr/bin/x86_64-linux-gnu-as", 2e6), "quiet");
}
