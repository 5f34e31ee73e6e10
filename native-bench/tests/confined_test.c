/* Real runs under real filters and limits. They check what is reported, never how fast. */
#include "machine/machine.h"
#include "program.h"
#include "system/clock.h"
#include "system/cpus.h"
#include "test.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define ONLY(names) "--quick -o - --only " names
enum { IO_URING_SETUP = 425 };
static const enum seccomp_action ACTIONS[] = {SECCOMP_FAIL, SECCOMP_SIGNAL, SECCOMP_KILL};

TEST(a_refused_probe_is_skipped_with_its_reason_and_the_others_go_on) {
    const char *const reasons[] = {"\"io_uring\": \"io_uring_setup: Operation not permitted\"",
                                   "\"io_uring\": \"killed by a seccomp filter",
                                   "\"io_uring\": \"killed by a seccomp filter"};
    for (int i = 0; i < 3; i++) {
        const char *result =
            syscost_denied(ONLY("writev,io_uring"), IO_URING_SETUP, ACTIONS[i])->out;
        CHECK_CONTAINS(result, reasons[i]);
        CHECK_CONTAINS(result, "\"writev\": {");
        CHECK_CONTAINS(result, "\"seccomp_mode\": 2");
    }
    CHECK_TEXT(files_here(), "");
}

TEST(a_refusal_is_never_timed_as_a_fast_call) {
    const char *result = syscost_denied(ONLY("writev"), SYS_writev, SECCOMP_FAIL)->out;
    CHECK_CONTAINS(result, "\"writev\": \"writev: Operation not permitted\"");
    CHECK_CONTAINS(result, "\"sweeps\": {}");
}

TEST(fsync_is_never_timed_on_a_memory_file_system) {
    CHECK_CONTAINS(syscost(ONLY("fsync") " --dir /dev/shm", NULL)->out,
                   "\"fsync\": \"the scratch files are in memory");
}

TEST(a_run_without_processes_starts_no_thread) {
    CHECK_CONTAINS(syscost(ONLY("threads") " --no-fork", NULL)->out,
                   "\"thread_start\": \"no thread may be started here\"");
}

static void block_user_signal(void) {
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGUSR1);
    sigprocmask(SIG_BLOCK, &blocked, NULL);
}

TEST(a_signal_is_timed_though_our_parent_blocked_it) {
    CHECK_CONTAINS(syscost(ONLY("signal"), block_user_signal)->out, "\"signal\": {");
}

TEST(a_filter_that_answers_for_an_invalid_number_is_recorded) {
    CHECK_CONTAINS(syscost_denied(ONLY("invalid_number"), 9999, SECCOMP_FAIL)->out,
                   "\"invalid_number_errno\": 1\n");
}

TEST(without_the_headline_there_is_no_result) {
    const struct program *program =
        syscost_denied("--quick --only stat", SYS_getppid, SECCOMP_KILL);
    CHECK_EQUAL(program->status, 1);
    CHECK_CONTAINS(program->err, "headline call could not be measured: killed by a seccomp filter");
    CHECK_TEXT(files_here(), "");
}

static enum seccomp_action fork_action;

static void deny_fork(void) {
#ifdef SYS_fork
    seccomp_deny(SYS_fork, fork_action);
#endif
    if (!seccomp_deny(SYS_clone, fork_action))
        program_cannot_be_tested();
}

TEST(without_children_everything_that_needs_none_is_measured) {
    for (int i = 0; i < 3; i++) {
        fork_action = ACTIONS[i];
        const char *result =
            syscost(fork_action == SECCOMP_KILL ? ONLY("copy_file,control,context_switch --no-fork")
                                                : ONLY("copy_file,control,context_switch"),
                    deny_fork)
                ->out;
        CHECK_CONTAINS(result, "\"copy_file\": {");
        CHECK_CONTAINS(result, "\"control\": \"fork: Operation not permitted\"");
        CHECK_CONTAINS(result, "\"context_switch\": \"fork: Operation not permitted\"");
    }
}

TEST(a_filter_that_kills_every_child_at_birth_does_not_end_the_run) {
    CHECK_CONTAINS(syscost_denied(ONLY("stat"), SYS_prctl, SECCOMP_KILL)->out, "\"stat\": {");
}

TEST(a_run_that_cannot_be_pinned_goes_on_and_says_so) {
    if (cpu_find_spare(machine_choose_cpu()) < 0)
        test_skip("with one CPU every run is pinned");
    for (int i = 0; i < 3; i++) {
        const struct program *program =
            syscost_denied(ONLY("stat"), SYS_sched_setaffinity, ACTIONS[i]);
        CHECK_CONTAINS(program->out, "\"pinned\": false");
        CHECK_CONTAINS(program->out, "\"disturbed\": true");
        CHECK_CONTAINS(program->err, "taskset");
    }
}

static void keep_to_one_cpu(void) {
    if (!cpu_pin(machine_choose_cpu()))
        program_cannot_be_tested();
}

TEST(one_cpu_is_enough_for_all_but_the_polling_thread) {
    const char *result = syscost(ONLY("io_uring_sqpoll,context_switch"), keep_to_one_cpu)->out;
    CHECK_CONTAINS(result, "\"pinned\": true");
    CHECK_CONTAINS(result, "\"context_switch\": {");
    CHECK_CONTAINS(result, "\"io_uring_sqpoll\": \"the polling thread needs a second CPU\"");
}

static void limit_memory(void) {
    enum { LIMIT = 32 << 20 };
    struct rlimit limit = {LIMIT, LIMIT};
    FILE *sizes = fopen("/proc/self/statm", "r");
    char pages[32] = "";
    /* A sanitizer has mapped far more already, and an emulator ignores the limit. */
    if (!sizes || !fgets(pages, sizeof pages, sizes) || strtod(pages, NULL) > 2048 ||
        setrlimit(RLIMIT_AS, &limit) || getrlimit(RLIMIT_AS, &limit) || limit.rlim_cur != LIMIT)
        program_cannot_be_tested();
}

TEST(a_small_memory_limit_shortens_the_copy_curve) {
    CHECK_CONTAINS(syscost(ONLY("copy"), limit_memory)->out, "2097152, 4194304],");
}

static void limit_file_size(void) {
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, 1 << 20});
}

TEST(little_disk_space_shortens_the_copy_curve) {
    CHECK_CONTAINS(syscost(ONLY("copy_file"), limit_file_size)->out, "524288, 1048576],");
}

static void hide_interpreters(void) {
    setenv("PATH", test_directory(), 1);
}

TEST(a_missing_language_is_skipped) {
    const char *result = syscost(ONLY("perl_time,python_time"), hide_interpreters)->out;
    CHECK_CONTAINS(result, "\"perl_time\": \"perl is not installed");
    CHECK_CONTAINS(result, "\"python\": null");
}

static double jiffies(void) {
    return (double)(long long)(racing_clock() / 4e6) * 4e6;
}

static void use_jiffies(void) {
    program_clock = jiffies;
}

TEST(a_coarse_clock_still_gives_a_result_marked_as_such) {
    const char *result = syscost(ONLY("way_in,copy_zero,control"), use_jiffies)->out;
    CHECK_CONTAINS(result, "\"coarse_timer\"");
    CHECK_CONTAINS(result, "\"copy_zero\": {");
    CHECK_CONTAINS(result, "\"way_in\": \"the clock is too coarse");
}

/* Carries on in a child, which this process traces. */
static void be_traced(void) {
    pid_t child = fork();
    if (child == 0 && ptrace(PTRACE_TRACEME, 0, NULL, NULL))
        program_cannot_be_tested();
    if (child == 0)
        return;
    int status = 0;
    while (waitpid(child, &status, 0) == child && WIFSTOPPED(status))
        ptrace(PTRACE_CONT, child, NULL, NULL);
    _exit(WEXITSTATUS(status));
}

TEST(a_tracer_is_named) {
    CHECK_CONTAINS(syscost(ONLY("stat"), be_traced)->out, "\"causes\": [\"traced\"");
}

TEST(the_check_exits_with_0_exactly_when_the_clock_needs_no_syscall) {
    const struct program *program = syscost("check", NULL);
    bool passed = program->status == 0;
    CHECK_CONTAINS(program->out, passed ? "ok: " : "slow: ");
    /* With the syscall forbidden, a run can tell the time only through the vDSO. */
    CHECK_EQUAL(syscost_denied(ONLY("stat"), SYS_KERNEL_CLOCK, SECCOMP_FAIL)->status == 0, passed);
}
