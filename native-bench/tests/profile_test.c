#include "profile/runs.h"
#include "program.h"
#include "test.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* Whoever runs the tests may be ignoring a signal, and the command would inherit that. */
static void give_no_input(void) {
    signal(SIGPIPE, SIG_DFL);
    signal(SIGUSR1, SIG_DFL);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
}

static void give_file(void) {
    dup2(open("input", O_RDONLY), STDIN_FILENO);
    lseek(STDIN_FILENO, 5, SEEK_SET);
}

static void give_pipe(void) {
    int ends[2];
    if (pipe(ends) || write(ends[1], "piped\n", 6) != 6)
        abort();
    dup2(ends[0], STDIN_FILENO);
    close(ends[1]);
}

/* As many a CI system does. */
static void give_idle_pipe(void) {
    int ends[2];
    if (pipe(ends))
        abort();
    dup2(ends[0], STDIN_FILENO);
}

static void needs_tracing(void) {
    if (!CAN_PROFILE || tracing_refusal())
        test_skip("no tracing here");
}

static const struct program *profile_script(const char *script, void (*input)(void)) {
    needs_tracing();
    make_file("script", script);
    return syscost("profile -o profile.json -- sh script", input);
}

static bool is_gone(const char *pid_file) {
    long pid = strtol(text_of(pid_file), NULL, 10);
    return pid > 0 && kill((pid_t)pid, 0) && errno == ESRCH;
}

TEST(a_childs_calls_are_counted_with_their_size_errors_and_descriptor) {
    const struct program *run = profile_script(
        "dd if=/dev/zero of=secret-name bs=7 count=1500 2>/dev/null\n", give_no_input);
    CHECK_EQUAL(run->status, 0);
    CHECK_CONTAINS(run->err, "runs twice");
    CHECK_CONTAINS(run->err, "7 B, file");
    CHECK_CONTAINS(run->err, "7 B, device");
    const char *file = text_of("profile.json");
    const char *writes = strstr(file, "\"write\", \"count\": ");
    CHECK_NEAR(writes ? strtol(writes + 18, NULL, 10) : 0, 1505, 5);
    CHECK_CONTAINS(file, "{ \"name\": \"exit_group\", ");
    CHECK(strstr(file, "\"cpu_ns\"") && strstr(file, "\"crossing_ns\""));
    CHECK(!strstr(file, "secret") && !strstr(file, "\"script") && !strchr(file, '/'));
    CHECK_TEXT(files_here(), "profile.json script secret-name");
}

TEST(output_is_seen_once_and_the_exit_status_passes_through) {
    const struct program *run =
        profile_script("echo out; echo oops >&2; echo run >>runs; exit 7", give_no_input);
    CHECK_EQUAL(run->status, 7);
    CHECK_TEXT(run->out, "out\n");
    CHECK(strstr(run->err, "oops") && !strstr(strstr(run->err, "oops") + 1, "oops"));
    CHECK_CONTAINS(run->err, "failed with status 7");
    CHECK_CONTAINS(run->err, "hardly calls the kernel");
    CHECK_TEXT(text_of("runs"), "run\nrun\n");
}

TEST(both_runs_read_the_same_input) {
    make_file("input", "skip\nfiled\n");
    profile_script("cat >>seen", give_file);
    CHECK_CONTAINS(profile_script("cat >>seen", give_pipe)->err, "cannot be read twice");
    CHECK_TEXT(text_of("seen"), "filed\nfiled\npiped\npiped\n");
    CHECK(!strstr(profile_script("true", give_idle_pipe)->err, "piped input"));
}

TEST(a_command_that_a_signal_ends_is_not_run_again) {
    const struct program *run = profile_script("echo run >>runs; kill -PIPE $$", give_no_input);
    CHECK_EQUAL(run->status, -SIGPIPE);
    CHECK_TEXT(text_of("runs"), "run\n");
    CHECK_TEXT(files_here(), "runs script");
}

TEST(an_interruption_of_either_run_leaves_nothing_behind) {
    static const char *const SCRIPTS[] = {"sleep 99 & echo $! >pid; kill -INT $PPID; wait",
                                          "[ -e pid ] || exec touch pid; sleep 99 & echo $! >pid; "
                                          "kill -STOP $!; kill -INT $PPID; wait"};
    for (int i = 0; i < 2; i++) {
        const struct program *run = profile_script(SCRIPTS[i], give_no_input);
        CHECK_EQUAL(run->status, -SIGINT);
        CHECK(is_gone("pid"));
        CHECK_TEXT(files_here(), "pid script");
        unlink("pid");
    }
}

TEST(a_signal_reaches_the_command_in_both_runs) {
    const struct program *run = profile_script(
        "trap 'echo got >>seen; exit' USR1; kill -USR1 $PPID; while :; do sleep 0.01; done",
        give_no_input);
    CHECK_EQUAL(run->status, 0);
    CHECK_TEXT(text_of("seen"), "got\ngot\n");
}

TEST(a_daemon_is_not_waited_for) {
    const struct program *run = profile_script("sleep 99 & echo $! >>pids", give_no_input);
    CHECK_CONTAINS(run->err, "left processes running");
    CHECK(!kill((pid_t)strtol(text_of("pids"), NULL, 10), SIGKILL));
}

TEST(runs_that_end_differently_are_pointed_out) {
    CHECK_CONTAINS(profile_script("mkdir once", give_no_input)->err, "did different things");
}

TEST(a_command_that_cannot_start_is_named) {
    needs_tracing();
    const struct program *run = syscost("profile -- no-such-program --help", give_no_input);
    CHECK_EQUAL(run->status, 127);
    CHECK_CONTAINS(run->err, "cannot run no-such-program");
    make_file("plain", "");
    CHECK_EQUAL(syscost("profile -- ./plain", give_no_input)->status, 126);
}

TEST(where_tracing_is_refused_nothing_is_run) {
    const struct program *run = syscost_denied("profile -- touch ran", SYS_ptrace, SECCOMP_FAIL);
    CHECK_EQUAL(run->status, 125);
    CHECK_CONTAINS(run->err, CAN_PROFILE ? "tracing is refused" : "needs a 64-bit build");
    CHECK_TEXT(files_here(), "");
}

static void stop_being_root(void) {
    if (geteuid() == 0 && (setgid(65534) || setuid(65534)))
        program_cannot_be_tested();
}

static void forbid_processes(void) {
    stop_being_root();
    if (setrlimit(RLIMIT_NPROC, &(struct rlimit){0}))
        program_cannot_be_tested();
}

TEST(a_limit_on_processes_is_not_blamed_on_tracing) {
    needs_tracing();
    CHECK_CONTAINS(syscost("profile -- true", forbid_processes)->err, "Raise ulimit -u");
}

TEST(a_setuid_program_is_refused) {
    struct stat su;
    if (!CAN_PROFILE || stat("/bin/su", &su) || !(su.st_mode & S_ISUID))
        test_skip("no setuid program to try");
    const struct program *run = syscost("profile -- /bin/su --version", stop_being_root);
    CHECK_EQUAL(run->status, 125);
    CHECK_CONTAINS(run->err, "is setuid");
}

TEST(a_running_process_is_watched_and_goes_on) {
    if (!CAN_PROFILE || access("/proc/self/io", R_OK))
        test_skip("no counts of reads and writes here");
    pid_t writer = fork();
    if (writer == 0) {
        for (int fd = open("/dev/null", O_WRONLY); write(fd, "12345", 5) == 5;)
            usleep(100);
        _exit(1);
    }
    char arguments[64];
    snprintf(arguments, sizeof arguments, "profile --seconds 1 -o - -p %d", (int)writer);
    const struct program *run = syscost(arguments, NULL);
    CHECK_EQUAL(waitpid(writer, NULL, WNOHANG | WUNTRACED), 0);
    kill(writer, SIGKILL);
    CHECK_EQUAL(run->status, 0);
    CHECK_CONTAINS(run->out, "\"typical_bytes\": 5,");
    CHECK(strstr(run->out, "\"tracepoints\"") || strstr(run->err, "Not seen: errors"));
}

TEST(a_mistaken_profile_is_named) {
    CHECK_CONTAINS(syscost("profile", NULL)->err, "a command or a process id:");
    CHECK_CONTAINS(syscost("profile -p 1 -- true", NULL)->err, "not both");
    CHECK_CONTAINS(syscost("profile -p 1,2", NULL)->err, "one process id");
    CHECK_CONTAINS(syscost("profile --seconds 2 -- true", NULL)->err, "goes with -p");
    if (CAN_PROFILE)
        CHECK_CONTAINS(syscost("profile -p 999999999", NULL)->err, "no process 999999999");
}
