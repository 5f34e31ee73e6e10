#include "profile/add_up/add_up.h"

#include "profile/observe/tracer.h"
#include "program.h"
#include "system/ring.h"
#include "test.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* Whoever runs the tests may be ignoring a signal, and the command would inherit that. */
static void give_no_input(void) {
    signal(SIGPIPE, SIG_DFL);
    signal(SIGUSR1, SIG_DFL);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
}

static void give_pipe(void) {
    int ends[2];
    if (pipe(ends) || write(ends[1], "piped\n", 6) != 6)
        abort();
    dup2(ends[0], STDIN_FILENO);
    close(ends[1]);
}

static void needs_tracing(void) {
    if (!CAN_PROFILE || test_is_emulated() || !tracing_works())
        test_skip("no tracing here");
}

/* A script can run one of subjects.c with: SUBJECT=NAME $TESTS */
static const struct program *profile_with(const char *options, const char *script,
                                          void (*before)(void)) {
    char text[4096] = "";
    needs_tracing();
    CHECK(readlink("/proc/self/exe", text, sizeof text - 1) > 0 && !setenv("TESTS", text, 1));
    make_file("script", script);
    snprintf(text, sizeof text, "profile %s -- sh script", options);
    return syscost(text, before);
}

static const struct program *profile_script(const char *script) {
    return profile_with("-o profile.json", script, give_no_input);
}

static long count_of(const char *name) {
    char key[64];
    int length = snprintf(key, sizeof key, "\"%s\", \"count\": ", name);
    const char *at = strstr(text_of("profile.json"), key);
    return at ? strtol(at + length, NULL, 10) : 0;
}

static const char *await_file(const char *name) {
    for (int i = 0; i < 6000 && !*text_of(name); i++)
        usleep(10000);
    return text_of(name);
}

TEST(a_childs_writes_are_counted_and_placed_and_the_file_names_nothing) {
    const struct program *run =
        profile_script("dd if=/dev/zero of=secret-name bs=7 count=200000 2>/dev/null\n");
    CHECK_EQUAL(run->status, 0);
    CHECK_CONTAINS(run->err, " were traced, in ");
    CHECK_CONTAINS(run->err, "7 B, file");
    CHECK_CONTAINS(run->err, "7 B, device");
    CHECK_CONTAINS(run->err, "/secret-name\n");
    CHECK_NEAR(count_of("write"), 200000, 10);
    const char *file = text_of("profile.json");
    CHECK(strstr(file, "\"cpu_ns\"") && strstr(file, "\"crossing_ns\"") &&
          strstr(file, "\"cure\""));
    CHECK(!strstr(file, "secret") && !strstr(file, "\"script") && !strchr(file, '/'));
    CHECK_TEXT(files_here(), "profile.json script secret-name");
}

static double saved(const char *key) {
    const char *at = strstr(text_of("profile.json"), key);
    return at ? strtod(at + strlen(key), NULL) : -1;
}

TEST(under_the_budget_every_call_is_counted_with_or_without_perf_events) {
    profile_script("SUBJECT=calls0 $TESTS");
    long others = count_of("getppid");
    make_file("script", "sleep 0.1; SUBJECT=calls200 $TESTS");
    const struct program *run =
        syscost_denied("profile -o profile.json -- sh script", SYS_perf_event_open, SECCOMP_KILL);
    CHECK_EQUAL(count_of("getppid") - others, 200);
    CHECK_CONTAINS(run->err, "Every call was traced");
    CHECK(!strstr(text_of("profile.json"), "count_range") && !strstr(run->err, "seccomp"));
    CHECK(!strstr(run->err, "exit_group"));
    CHECK_CONTAINS(profile_with("--all", "true", NULL)->err, "exit_group");
}

/* How narrow the range is depends on timing, and is for savings.sh to say. */
TEST(past_the_budget_a_count_is_a_range_that_starts_at_or_above_what_was_traced) {
    const struct program *run = profile_script("SUBJECT=calls400000 $TESTS");
    CHECK(saved("\"traced_calls\": ") <= 190000 && saved("\"traced_calls\": ") > 1000);
    CHECK(saved("\"count_range\": [") >= saved("\"traced_calls\": "));
    CHECK(saved("\"count_range\": [") <= 401000);
    CHECK(saved("\"calls_ns\": ") <= saved("\"cpu_ns\": "));
    CHECK_CONTAINS(run->err, "That slowed it for");
}

TEST(an_unchanged_command_is_told_so) {
    profile_script("SUBJECT=calls200 $TESTS");
    const struct program *run =
        profile_with("--against profile.json", "SUBJECT=calls200 $TESTS", give_no_input);
    CHECK(strstr(run->err, "no change") && !strstr(run->err, " fewer"));
}

TEST(it_cannot_tell_which_core_it_is_traced_on) {
    CHECK_TEXT(profile_script("SUBJECT=cores100 $TESTS")->out, "done\n");
}

TEST(it_runs_once_with_its_own_input_output_and_status) {
    const struct program *run = profile_with("", "cat; echo run >>runs; exit 7", give_pipe);
    CHECK_EQUAL(run->status, 7);
    CHECK_TEXT(run->out, "piped\n");
    CHECK_CONTAINS(run->err, "The command failed");
    CHECK(!strstr(run->err, "Next:"));
    CHECK_TEXT(text_of("runs"), "run\n");
    CHECK_EQUAL(profile_script("kill -PIPE $$")->status, -SIGPIPE);
}

TEST(no_call_fails_or_falls_short_for_being_watched) {
    CHECK(!strncmp(profile_script("SUBJECT=block200 exec $TESTS")->out, "done", 4));
    CHECK(!strncmp(profile_with("--count", "SUBJECT=block30 $TESTS", NULL)->out, "done", 4));
}

TEST(nor_does_a_call_that_moves_many_messages_or_a_pipeful) {
    const struct program *run = profile_with("--count", "SUBJECT=bulk6 $TESTS", NULL);
    CHECK_TEXT(run->out, "done\n");
    CHECK(strstr(run->err, "At least") && strstr(run->err, "left alone"));
}

TEST(nor_a_wait_in_io_uring_which_also_keeps_its_timeouts) {
    /* The second call is refused before Linux 5.11, which has no timeout on a wait. */
    struct ring ring;
    if (!ring_open(&ring, 1, RING_NOT_POLLED) || syscall(426, ring.fd, 0, 0, 8, NULL, 0))
        test_skip("no io_uring here");
    CHECK_TEXT(profile_with("--count", "SUBJECT=ring20 $TESTS", NULL)->out, "done\n");
}

/* Its calls could not be repaired. This one pauses. */
TEST(a_32_bit_program_is_let_go) {
    make_file("old.s", ".globl _start\n_start: mov $29, %eax; int $0x80\n");
    if (system("cc -m32 -static -nostdlib old.s -o old 2>/dev/null && timeout 0.5 ./old; [ $? = "
               "124 ]"))
        test_skip("no 32-bit x86 programs here");
    const struct program *run = profile_with(
        "--count --fail-above 99999",
        "./old & until grep -qs 'State:.S' /proc/$!/status && grep -q old /proc/$!/comm\n"
        "do sleep 0.01; done; grep TracerPid /proc/$!/status; kill $!",
        NULL);
    CHECK_TEXT(run->out, "TracerPid:\t0\n");
    CHECK_CONTAINS(run->err, "32-bit");
    CHECK_EQUAL(run->status, 125); /* a budget cannot tell */
}

TEST(a_call_that_is_short_by_nature_stays_short) {
    CHECK_TEXT(profile_with("--count", "SUBJECT=short10 $TESTS", NULL)->out, "done\n");
}

TEST(a_program_that_uses_ptrace_does_not_wait_for_ever_for_a_repair) {
    const struct program *run = profile_with("--count", "SUBJECT=debugger50 $TESTS", NULL);
    CHECK_TEXT(run->out, "done\n");
    CHECK_CONTAINS(run->err, "uses ptrace itself");
}

TEST(a_handled_signal_still_ends_a_call) {
    CHECK_CONTAINS(profile_with("--count", "SUBJECT=interrupt20 $TESTS", NULL)->out, "done");
}

static void tell_own_id(void) {
    char id[16];
    snprintf(id, sizeof id, "%d", (int)getpid());
    setenv("SYSCOST", id, 1);
    setpgid(0, 0);
    give_no_input();
}

TEST(the_program_runs_on_if_syscost_is_killed) {
    const struct program *run =
        profile_with("--count",
                     "(until [ -e half ]; do sleep 0.01; done; kill -KILL $SYSCOST) &\n"
                     "SUBJECT=block40 $TESTS >out; wait; mv out ended",
                     tell_own_id);
    CHECK_EQUAL(run->status, -SIGKILL);
    CHECK_CONTAINS(await_file("ended"), "done");
}

static int held[2];

static void give_spare_pipe(void) {
    tell_own_id();
    dup2(held[1], 9);
    close(held[1]);
}

TEST(a_pipe_that_the_command_closed_ends_when_syscost_does) {
    CHECK(!pipe2(held, O_CLOEXEC));
    profile_with("",
                 "exec 9>&-; kill -KILL $SYSCOST\n"
                 "for i in $(seq 500); do [ -e go ] && break; sleep 0.02; done; ls go >out",
                 give_spare_pipe);
    close(held[1]);
    CHECK_EQUAL(read(held[0], &(char){0}, 1), 0);
    make_file("go", "");
    CHECK_TEXT(await_file("out"), "go\n");
}

TEST(a_signal_to_syscost_or_to_the_job_reaches_the_command_once) {
    const struct program *run =
        profile_with("",
                     "trap 'echo got >>seen' USR1; kill -USR1 $SYSCOST\n"
                     "until [ -e seen ]; do sleep 0.01; done; kill -USR1 0; sleep 0.3",
                     tell_own_id);
    CHECK_EQUAL(run->status, 0);
    CHECK_TEXT(text_of("seen"), "got\ngot\n");
}

TEST(a_signal_to_its_parent_does_not_come_back) {
    const struct program *run = profile_script("kill -USR1 $PPID; sleep 0.5; echo alive");
    CHECK(run->status == 0 && !strcmp(run->out, "alive\n"));
}

/* As timeout does. Ctrl-C goes to the process group that it has left. */
TEST(ctrl_c_reaches_a_command_that_has_left_the_job) {
    CHECK_EQUAL(profile_with("", "SUBJECT=leave-job exec $TESTS", tell_own_id)->status, -SIGINT);
}

/* Plays the shell, which waits for syscost to stop and then continues the job. */
static void await_stop(void) {
    int status;
    pid_t job = fork();
    if (job == 0) {
        tell_own_id();
        return;
    }
    waitpid(job, &status, WUNTRACED);
    bool stopped = WIFSTOPPED(status) && access("after", F_OK);
    kill(-job, SIGCONT);
    waitpid(job, &status, 0);
    _exit(!stopped || status);
}

/* As node and vim do on Ctrl-Z. */
TEST(syscost_stops_when_the_command_stops_itself) {
    signal(SIGTSTP, SIG_DFL);
    CHECK_EQUAL(profile_with("", "kill -TSTP $$; echo went on >after", await_stop)->status, 0);
    CHECK_TEXT(text_of("after"), "went on\n");
}

static void pipe_into_reader(void) {
    int ends[2];
    if (pipe(ends))
        abort();
    if (fork() == 0) {
        close(ends[1]);
        if (read(ends[0], &(char){0}, 1) == 0)
            make_file("ended", "yes");
        _exit(0);
    }
    dup2(ends[1], STDOUT_FILENO);
    close(ends[0]);
    close(ends[1]);
}

TEST(a_reader_gets_its_end_of_file_when_the_command_closes_its_output) {
    const char *script =
        "exec >&-; for i in $(seq 500); do [ -e ended ] && exit; sleep 0.02; done; false";
    CHECK_EQUAL(profile_with("", script, pipe_into_reader)->status, 0);
}

/* As LeakSanitizer does at exit, where a thread that it cannot attach to looks like a leak. */
TEST(a_program_can_attach_to_its_own_sleeping_threads) {
    CHECK_TEXT(profile_script("SUBJECT=sanitizer500 $TESTS")->out, "done\n");
}

TEST(a_stopped_child_stays_stopped_until_it_is_continued) {
    profile_script(
        "sh -c 'kill -STOP $$; echo second >>order' &\n"
        "until grep -q 'State:.[Tt]' /proc/$!/status; do :; done; sleep 0.2\n"
        "echo first >>order; while kill -CONT $! && [ $(wc -l <order) = 1 ]; do :; done");
    CHECK_TEXT(text_of("order"), "first\nsecond\n");
}

TEST(what_it_leaves_runs_on_untraced) {
    const struct program *run =
        profile_script("(until [ -e go ]; do sleep 0.01; done\n"
                       "grep TracerPid /proc/self/status >out; mv out tracer) &");
    CHECK_CONTAINS(run->err, "left processes running");
    make_file("go", "");
    CHECK_TEXT(await_file("tracer"), "TracerPid:\t0\n");
}

TEST(counts_are_exact_and_make_a_budget) {
    const struct program *run =
        profile_with("--count --fail-above 3000 -o profile.json", "SUBJECT=calls3000 $TESTS", NULL);
    long calls = count_of("getppid");
    CHECK_EQUAL(run->status, 1);
    CHECK_CONTAINS(run->err, "more than the 3000 allowed");
    CHECK(!strstr(text_of("profile.json"), "cpu_ns") && !strstr(run->err, "of CPU"));
    CHECK_EQUAL(
        profile_with("--count --fail-above 3000 -o profile.json", "SUBJECT=calls7 $TESTS", NULL)
            ->status,
        0);
    CHECK_EQUAL(calls - count_of("getppid"), 2993);
    CHECK_EQUAL(profile_with("--count --fail-above 1", "exit 5", NULL)->status, 5);
}

TEST(the_failing_path_and_its_caller_are_named) {
    const struct program *run = profile_with("--count", "SUBJECT=look3000 $TESTS", NULL);
    CHECK_CONTAINS(run->err, "on   missing?.conf\n");
    CHECK_CONTAINS(run->err, "files that are not there");
    CHECK_CONTAINS(run->err, frames_load() ? "look_for_settings" : "install libdw");
}

TEST(a_profile_is_compared_with_one_from_the_last_release) {
    char path[4096];
    if (!realpath("../tests/fixtures/profile.json", path))
        test_skip("run it from native-bench/");
    CHECK(!chdir(test_directory()) && !symlink(path, "before.json"));
    const struct program *run = profile_with("--against before.json", "true", NULL);
    CHECK_CONTAINS(run->err, " 50,000                      0  50,000 fewer\n");
    CHECK(strstr(run->err, " 100 ms ") && strstr(run->err, "a saving of 63.0 ms was predicted"));
    make_file("cut.json", "{\"syscost_profile\": 1, \"calls\": [{\"name\": \"write\"");
    run = profile_with("--against cut.json", "touch ran", NULL);
    CHECK_CONTAINS(run->err, "not a whole profile");
    CHECK(run->status == 2 && access("ran", F_OK));
}

TEST(a_command_that_cannot_start_is_named) {
    needs_tracing();
    const struct program *run = syscost("profile -- no-such-program --help", give_no_input);
    CHECK_EQUAL(run->status, 127);
    CHECK_CONTAINS(run->err, "cannot run no-such-program");
    make_file("plain", "");
    CHECK_EQUAL(syscost("profile -- ./plain", give_no_input)->status, 126);
}

TEST(where_tracing_is_refused_it_still_runs_once) {
    needs_tracing();
    const struct program *run = syscost_denied(
        "profile -o profile.json -- dd if=/dev/zero of=out bs=1 count=900 status=none", SYS_ptrace,
        SECCOMP_FAIL);
    CHECK_EQUAL(run->status, 0);
    CHECK_CONTAINS(run->err, "Tracing is refused");
    CHECK_EQUAL(count_of("write"), 900);
    run = syscost_denied("profile -- echo ran", SYS_ptrace, SECCOMP_KILL);
    CHECK_TEXT(run->out, "ran\n");
    CHECK_CONTAINS(run->err, "Tracing is refused");
    run = syscost_denied("profile --count -- touch ran", SYS_ptrace, SECCOMP_FAIL);
    CHECK(run->status == 125 && access("ran", F_OK));
}

static void stop_being_root(void) {
    if (geteuid() == 0 && (setgid(65534) || setuid(65534)))
        program_cannot_be_tested();
    prctl(PR_SET_DUMPABLE, 1UL, 0UL, 0UL, 0UL); /* as an exec would */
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

TEST(a_setuid_program_keeps_its_rights) {
    struct statvfs disk;
    needs_tracing();
    if (geteuid() || access("/usr/bin/id", X_OK) ||
        prctl(PR_GET_NO_NEW_PRIVS, 0UL, 0UL, 0UL, 0UL) || statvfs(test_directory(), &disk) ||
        disk.f_flag & ST_NOSUID)
        test_skip("it needs root, and a file system and an id program that can be setuid");
    profile_script(
        "cp /usr/bin/id . && chown 65533 id && chmod 4755 id && cp $TESTS tests && chmod 777 .");
    /* The second shows its rights only once it has been executed. */
    const struct program *run =
        profile_with("--count", "./id -u; SUBJECT=fexecve ./tests", stop_being_root);
    CHECK_TEXT(run->out, "65533\n65533\n");
    CHECK_CONTAINS(run->err, "Not seen: a setuid program");
}

TEST(a_program_that_hides_its_memory_is_let_go) {
    profile_script("cp $TESTS tests && chmod 777 .");
    const struct program *run =
        profile_with("--count", "SUBJECT=hidden-block10 ./tests", stop_being_root);
    CHECK_TEXT(run->out, "done\n");
    CHECK_CONTAINS(run->err, "Not seen:");
}

TEST(a_running_process_is_watched_with_its_children_and_goes_on) {
    needs_tracing();
    pid_t parent = fork();
    if (parent == 0) {
        setpgid(0, 0);
        prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY, 0UL, 0UL, 0UL);
        pid_t child = fork();
        prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY, 0UL, 0UL, 0UL);
        for (int fd = open("/dev/null", O_WRONLY); !child && write(fd, "12345", 5) == 5;)
            usleep(100);
        _exit(wait(NULL));
    }
    char arguments[64];
    snprintf(arguments, sizeof arguments, "profile --seconds 1 -o - -p %d", (int)parent);
    const struct program *run = syscost(arguments, NULL);
    CHECK_EQUAL(waitpid(parent, NULL, WNOHANG | WUNTRACED), 0);
    kill(-parent, SIGKILL);
    CHECK_EQUAL(run->status, 0);
    CHECK_CONTAINS(run->out, "\"typical_bytes\": 5,");
    CHECK_CONTAINS(run->out, "nanosleep\"");
    CHECK_CONTAINS(run->err, "on   /dev/null\n");
}

static pid_t start_subject(const char *name) {
    make_file("out", "");
    pid_t subject = fork();
    if (subject == 0) {
        prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY, 0UL, 0UL, 0UL);
        dup2(open("out", O_WRONLY), STDOUT_FILENO);
        execle("/proc/self/exe", "tests", NULL, (const char *[]){name, NULL});
        _exit(1);
    }
    await_file("ready");
    return subject;
}

static const struct program *watch(pid_t pid, int seconds) {
    char arguments[64];
    snprintf(arguments, sizeof arguments, "profile --seconds %d -o profile.json -p %d", seconds,
             (int)pid);
    return syscost(arguments, NULL);
}

TEST(attaching_counts_every_call_from_then_on) {
    needs_tracing();
    pid_t subject = start_subject("SUBJECT=once-traced30");
    const struct program *run = watch(subject, 60);
    CHECK_EQUAL(count_of("getppid"), 30);
    CHECK_CONTAINS(run->err, "ended while it was watched");
    CHECK_TEXT(await_file("out"), "done\n");
}

TEST(attaching_and_leaving_cut_no_call_short) {
    needs_tracing();
    pid_t subject = start_subject("SUBJECT=block1000000");
    for (int i = 0; i < 3; i++)
        CHECK_EQUAL(watch(subject, getenv("SLOW_GUEST") ? 3 : 1)->status, 0);
    make_file("enough", "");
    CHECK_TEXT(await_file("out"), "done\n");
}

/* The child's handler has cut an epoll_wait short, and is running when we attach. We stop the child
 * exactly at the handler's return, where arm64 shows that call with a wrong first argument. */
TEST(a_stop_at_the_return_from_a_signal_handler_redoes_nothing) {
    static struct recording recording;
    struct stopped_call call = {0};
    int status;
    needs_tracing();
    pid_t subject = start_subject("SUBJECT=handler");
    tracer.recording = &recording;

    CHECK(attach_to(subject) && !trace(INTERRUPT, subject, 0, 0));
    while (waitpid(subject, &status, 0) == subject && ask_about_call(subject, &call) &&
           !(call.stage == AT_ENTRY && call.number_or_result == SYS_rt_sigreturn)) {
        make_file("go", "");
        trace(TO_NEXT_CALL, subject, 0, 0);
    }
    trace(INTERRUPT, subject, 0, 0);
    trace(CONTINUE, subject, 0, 0);
    CHECK(waitpid(subject, &status, 0) == subject && status >> 16 == EVENT_STOP);
    tracer.leaving = true;
    tracer_handle(subject, status);
    CHECK(!task_find(subject));
    kill(subject, task_find(subject) ? SIGKILL : 0);
    waitpid(subject, NULL, 0);
    CHECK_TEXT(text_of("out"), "done\n");
}

TEST(a_mistaken_profile_is_named) {
    CHECK_CONTAINS(syscost("profile", NULL)->err, "a command or a process id:");
    CHECK_CONTAINS(syscost("profile -p 1 -- true", NULL)->err, "not both");
    CHECK_CONTAINS(syscost("profile -p 1,2", NULL)->err, "one process id");
    CHECK_CONTAINS(syscost("profile --seconds 2 -- true", NULL)->err, "goes with -p");
    CHECK_CONTAINS(syscost("profile --fail-above 2 -- true", NULL)->err, "add --count");
    CHECK_CONTAINS(syscost("profile --count -p 1", NULL)->err, "goes with a command");
    if (CAN_PROFILE)
        CHECK_CONTAINS(syscost("profile -p 999999999", NULL)->err, "no process 999999999");
}
