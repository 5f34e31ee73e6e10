#include "program.h"
#include "system/process.h"
#include "system/workspace.h"
#include "test.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Stands for python3 alone on the PATH. `loop` answers each request for $n lines. */
static const struct program *with_python(const char *loop) {
    char script[1024];
    snprintf(script, sizeof script,
             "#!/bin/sh\nPATH=/usr/bin:/bin\n"
             "[ \"$1\" = -V ] && exec echo 'Python 3.1.4+ built by someone in /home/someone'\n"
             "while read -r n; do %s; echo done >&2; done\n",
             loop);
    make_file("python3", script);
    snprintf(script, sizeof script, "%s/python3", test_directory());
    chmod(script, 0755);
    setenv("PATH", test_directory(), 1);
    return syscost("--quick --only stat --runtimes --dir . -o -", NULL);
}

TEST(a_language_is_timed_or_skipped_by_name_and_leaves_only_its_version) {
    const struct program *program =
        with_python("while [ $((n -= 1)) -ge 0 ]; do echo \"$4\"; done");
    CHECK_EQUAL(program->status, 0);
    CHECK_CONTAINS(program->out, "\"python\": {\n      \"version\": \"3.1.4\",");
    CHECK_CONTAINS(program->out, "\"flushed\": { \"ns\": ");
    CHECK_CONTAINS(program->out, "\"runtime_go\": \"it is not installed\"");
    CHECK_CONTAINS(program->err, "Rust   skipped: it is not installed");
    if (!access("/proc/self/io", R_OK))
        CHECK_CONTAINS(program->out, "\"calls\": 1 }");
    CHECK(!strstr(program->out, "someone"));
    CHECK_TEXT(files_here(), "python3");
}

TEST(a_program_that_loses_lines_gives_no_figure) {
    CHECK_CONTAINS(with_python("echo \"$4\"")->out, "\"runtime_python\": \"the program failed");
}

static int witness[2];

static void litter_and_hang(void *victim) {
    const char *workspace = getenv("TMPDIR");
    if (!workspace || chdir(workspace) || mkdir("litter", 0700) || write(witness[1], "!", 1) != 1)
        return;
    if (fork() && victim)
        kill(*(pid_t *)victim, SIGKILL);
    pause();
}

static int die_during_work(void *unused) {
    (void)unused;
    return workspace_run(test_directory(), 100, litter_and_hang, &(pid_t){getpid()});
}

/* The pipe ends only when every process that holds it has. */
static void check_nothing_is_left(void) {
    char said[2];
    close(witness[1]);
    CHECK_EQUAL(read(witness[0], said, sizeof said), 1);
    CHECK_EQUAL(read(witness[0], said, sizeof said), 0);
    CHECK_TEXT(files_here(), "");
}

TEST(work_that_overruns_is_ended_and_cleaned_up) {
    CHECK(!pipe(witness));
    CHECK_EQUAL(workspace_run(test_directory(), 1, litter_and_hang, NULL), ETIMEDOUT);
    check_nothing_is_left();
}

TEST(so_is_the_work_of_a_run_that_is_killed) {
    CHECK(!pipe(witness));
    CHECK_EQUAL(process_run(die_during_work, NULL).ending, PROCESS_KILLED);
    check_nothing_is_left();
}
