#include "program.h"
#include "report/destination.h"
#include "test.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define BRIEFLY "--quick --only copy_file "
static const char RESULT_END[] = "\"skipped\": {}\n}\n";

static void check_refused_before_measuring(const struct program *program, const char *reason) {
    CHECK_EQUAL(program->status, 1);
    CHECK_CONTAINS(program->err, reason);
    CHECK(!strstr(program->out, "One syscall") && !strstr(program->err, "One syscall"));
}

TEST(a_result_is_saved_in_a_dated_file_and_nothing_else_is_left) {
    const struct program *program = syscost(BRIEFLY, NULL);
    CHECK_EQUAL(strlen(files_here()), strlen("syscost-2026-01-31T093000Z.json"));
    CHECK_CONTAINS(program->out, files_here());
    CHECK_CONTAINS(text_of(files_here()), RESULT_END);
}

TEST(a_dated_name_that_is_taken_gets_a_number) {
    static struct destination destination = {.stream = -1, .path = "run.json"};
    make_file("run.json", "first");
    make_file("run-2.json", "second");
    CHECK(destination_write(&destination, "third", 5));
    CHECK_TEXT(text_of("run.json"), "first");
    CHECK_TEXT(text_of("run-3.json"), "third");
    CHECK_TEXT(files_here(), "run-2.json run-3.json run.json");
}

TEST(a_chosen_file_is_replaced_through_its_link_and_keeps_its_mode) {
    struct stat status;
    make_file("old.json", "earlier");
    CHECK(!chmod("old.json", 0640) && !mkdir("links", 0700) && !symlink("../old.json", "links/to"));
    CHECK_EQUAL(syscost(BRIEFLY "-o links/to", NULL)->status, 0);
    CHECK_CONTAINS(text_of("old.json"), RESULT_END);
    CHECK(!lstat("links/to", &status) && S_ISLNK(status.st_mode));
    CHECK(!stat("old.json", &status) && (status.st_mode & 0777) == 0640);
    CHECK_TEXT(files_here(), "links old.json");
}

TEST(a_pipe_is_written_to_and_never_replaced) {
    static char text[OUTPUT_SIZE];
    struct stat status;
    CHECK(!chdir(test_directory()) && !mkfifo("pipe", 0600));
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    CHECK_EQUAL(syscost(BRIEFLY "-o pipe", NULL)->status, 0);
    CHECK(read(reader, text, sizeof text - 1) > 0);
    CHECK_CONTAINS(text, RESULT_END);
    CHECK(!stat("pipe", &status) && S_ISFIFO(status.st_mode));
}

TEST(standard_output_by_another_name_gets_the_result_alone) {
    const char *out = syscost(BRIEFLY "-o /proc/self/fd/1", NULL)->out;
    CHECK(out[0] == '{' && !strstr(out, "One syscall"));
}

static void close_standard_output(void) {
    close(STDOUT_FILENO);
}

static void write_to_full_device(void) {
    if (dup2(open("/dev/full", O_WRONLY), STDOUT_FILENO) < 0)
        program_cannot_be_tested();
}

TEST(a_place_that_cannot_be_written_is_noticed_before_measuring) {
    make_file("file", "");
    CHECK(!symlink("loop", "loop"));
    check_refused_before_measuring(syscost("-o missing/out.json", NULL), "No such file");
    check_refused_before_measuring(syscost("-o file/out.json", NULL), "Not a directory");
    check_refused_before_measuring(syscost("-o .", NULL), "Is a directory");
    check_refused_before_measuring(syscost("-o loop", NULL), "cannot write loop");
    check_refused_before_measuring(syscost("-o -", close_standard_output), "standard output");
    check_refused_before_measuring(syscost("-o -", write_to_full_device), "No space left");
    CHECK_TEXT(files_here(), "file loop");
}

TEST(a_closed_standard_output_does_not_spoil_a_saved_result) {
    CHECK_EQUAL(syscost(BRIEFLY "-o out.json", close_standard_output)->status, 0);
    CHECK(text_of("out.json")[0] == '{' && !strstr(text_of("out.json"), "One syscall"));
}

static void make_directory_read_only(void) {
    enum { NOBODY = 65534 };
    if (chmod(".", 0555) || (geteuid() == 0 && setuid(NOBODY)))
        program_cannot_be_tested();
}

TEST(a_read_only_directory_is_refused_but_the_result_can_still_be_printed) {
    const struct program *program = syscost("", make_directory_read_only);
    check_refused_before_measuring(program, "Permission denied");
    CHECK_CONTAINS(program->err, "-o -");
    CHECK_CONTAINS(syscost(BRIEFLY "-o -", make_directory_read_only)->out, RESULT_END);
}

static void fill_the_disk(void) {
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1024, 1024});
}

static double clock_that_fills_the_disk(void) {
    static bool filled;
    if (!filled)
        fill_the_disk();
    filled = true;
    return racing_clock();
}

static void fill_the_disk_during_the_run(void) {
    program_clock = clock_that_fills_the_disk;
}

TEST(a_full_disk_leaves_the_earlier_result_and_no_other_file) {
    make_file("out.json", "earlier");
    check_refused_before_measuring(syscost("-o out.json", fill_the_disk), "File too large");
    const struct program *program = syscost(BRIEFLY "-o out.json", fill_the_disk_during_the_run);
    CHECK_EQUAL(program->status, 1);
    CHECK_CONTAINS(program->out, "One syscall costs");
    CHECK_TEXT(text_of("out.json"), "earlier");
    CHECK_TEXT(files_here(), "out.json");
}

static int interruption;

/* Strikes from a worker, so in the middle of the run. Only the environment reaches a worker. */
static double clock_that_interrupts(void) {
    static int readings;
    char *rest = getenv("INTERRUPT");
    pid_t program_id = rest ? (pid_t)strtol(rest, &rest, 10) : getpid();
    if (getpid() != program_id && ++readings == 100)
        kill(program_id, (int)strtol(rest, NULL, 10));
    return racing_clock();
}

static void interrupt_the_run(void) {
    char order[32];
    snprintf(order, sizeof order, "%d %d", (int)getpid(), interruption);
    setenv("INTERRUPT", order, 1);
    program_clock = clock_that_interrupts;
}

TEST(an_interrupted_run_leaves_the_earlier_result_and_no_other_file) {
    const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    make_file("out.json", "earlier");
    for (int i = 0; i < 3; i++) {
        interruption = signals[i];
        CHECK_EQUAL(syscost(BRIEFLY "-o out.json", interrupt_the_run)->status, -interruption);
        CHECK_TEXT(text_of("out.json"), "earlier");
        CHECK_TEXT(files_here(), "out.json");
    }
}
