/* The order of the two runs, and what is said when one cannot go ahead. */
#include "cli/options.h"
#include "machine/tree.h"
#include "profile/launch.h"
#include "profile/proc.h"
#include "profile/runs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char WATCH_INSTEAD[] = "start it yourself, and watch it with: syscost profile -p PID";

static int exit_code(int code) {
    return code << 8;
}

/* Looks where execvp will. */
static bool is_privileged(const char *program) {
    const char *folders = getenv("PATH");
    if (strchr(program, '/') || !folders)
        return gains_privileges(program);
    for (const char *end;; folders = end + 1) {
        char path[PATH_SIZE];
        end = strchrnul(folders, ':');
        snprintf(path, sizeof path, "%.*s%s%s", (int)(end - folders), folders,
                 end > folders ? "/" : "", program);
        if (!access(path, X_OK))
            return gains_privileges(path);
        if (!*end)
            return false;
    }
}

/* What a shell makes of <(...). */
static bool is_inherited_pipe(const char *word) {
    const char *path = strstr(word, "/dev/fd/");
    path = path ? path : strstr(word, "/proc/self/fd/");
    struct stat file;
    return path && !stat(path, &file) && S_ISFIFO(file.st_mode) &&
           strtol(strrchr(path, '/') + 1, NULL, 10) > STDERR_FILENO;
}

static bool can_run_twice(char **command) {
    if (is_privileged(command[0]))
        return complain("%s is setuid or has capabilities, and would lose them when traced.\n"
                        "Nothing was run. Run syscost itself as root: sudo syscost profile -- ...",
                        command[0]);
    for (char **word = command; *word; word++)
        if (is_inherited_pipe(*word))
            return complain("%s is a pipe, which cannot be used twice. Nothing was run.\n"
                            "Use a file in its place",
                            *word);
    int refusal = tracing_refusal();
    if (refusal == EAGAIN || refusal == ENOMEM)
        return complain("cannot start a process: %s. Nothing was run.\n"
                        "Raise ulimit -u, or the container's limit on processes or memory",
                        strerror(refusal));
    if (refusal == EIO)
        return complain("tracing needs Linux 5.3 or later. Nothing was run.\nInstead, %s",
                        WATCH_INSTEAD);
    return !refusal ||
           complain("tracing is refused here (ptrace: %s). Nothing was run.\n"
                    "A container needs --cap-add SYS_PTRACE, and kernel.yama.ptrace_scope must be "
                    "0 or 1.\nOr %s",
                    strerror(refusal), WATCH_INSTEAD);
}

static bool first_run_allows_second(char **command, const struct streams *streams, int status) {
    if (launch_interruption())
        return complain("interrupted, so there is no profile.\nFor a server, %s", WATCH_INSTEAD);
    if (WIFSIGNALED(status))
        return complain("%s was ended by a signal (%s), so it is not run again.\nFor a server, %s",
                        command[0], strsignal(WTERMSIG(status)), WATCH_INSTEAD);
    if (streams->input_lost)
        return complain("piped input cannot be read twice, and this was too much to keep (over %d "
                        "MB,\nor the disk is full). It ran once. Save the input, and add < FILE",
                        LARGEST_INPUT_MB);
    return true;
}

static void announce_second_run(char **command, const struct streams *streams, int status) {
    struct stat copy;
    if (status)
        complain("%s failed with status %d. It is profiled all the same", command[0],
                 WEXITSTATUS(status));
    if (streams->copy >= 0 && !fstat(streams->copy, &copy) && copy.st_size > 0)
        complain("piped input cannot be read twice, so the second run reads a copy");
    complain("second run: traced, so slower, and with its output hidden");
}

static bool run_twice(struct profile *profile, char **command, struct streams *streams,
                      int *status) {
    if (!streams_open_first(streams))
        return complain("cannot keep a copy of piped input: %s; use --dir DIR, or < FILE",
                        strerror(errno));
    int first = run_untraced(profile, command, streams);
    if (first < 0) {
        *status = exit_code(errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN);
        return complain("cannot run %s: %s", command[0], strerror(errno));
    }
    *status = first;
    if (!first_run_allows_second(command, streams, first))
        return false;

    announce_second_run(command, streams, first);
    int second = streams_open_second(streams) ? run_traced(profile, command, streams) : -1;
    if (launch_interruption()) {
        *status = launch_interruption();
        return complain("interrupted, so there is no profile");
    }
    if (second < 0) {
        *status = first ? first : exit_code(EXIT_NOT_PROFILED);
        return complain("cannot run %s a second time: %s", command[0], strerror(errno));
    }
    profile->caveats[CAVEAT_FAILED] = first != 0;
    profile->caveats[CAVEAT_RUNS_DIFFER] = second != first;
    profile_reconcile(profile);
    return true;
}

bool profile_command(struct profile *profile, char **command, const char *directory, int *status) {
    struct streams streams = {.directory = directory};
    *status = exit_code(EXIT_NOT_PROFILED);
    if (!can_run_twice(command))
        return false;
    profile->source = SOURCE_TRACE;
    profile->hook = proc_find_hook(getpid());
    complain("%s runs twice, so whatever it does is done twice:\n"
             "first as usual, for its CPU time, and then traced, to count its calls",
             command[0]);
    launch_begin();
    bool done = run_twice(profile, command, &streams, status);
    launch_finish();
    return done;
}
