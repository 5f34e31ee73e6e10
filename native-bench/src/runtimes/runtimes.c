#include "runtimes/runtimes.h"

#include "core/stats.h"
#include "system/clock.h"
#include "system/process.h"
#include "system/scratch.h"
#include "system/shared_memory.h"
#include "system/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define LINE "GET /index.html 200 OK 5120 bytes 12 ms"
enum { LINE_BYTES = sizeof LINE, FEWEST_LINES = 256, MOST_LINES = 1 << 18, ROUNDS = 9 };
static const double BUDGET_NS = 30e9, ROUND_NS = 15e6, COUNT_NS = 150e6;
static const double WARM_UP_NS = 50e6, JIT_WARM_UP_NS = 800e6;

/* One language's work, in memory that is shared with the child process that does it. */
struct job {
    const struct language *language;
    const cpu_set_t *allowed;
    struct runtime found;
    const char *failure; /* what to say if the work gets no further */
};

struct program {
    pid_t pid;
    int requests;
    FILE *answers;
    clockid_t clock;
};

/* Its standard output goes to `output`, or with the answers if that is -1. */
static struct program start(const char *command, int output) {
    int requests[2], answers[2];
    pid_t pid = pipe2(requests, O_CLOEXEC) || pipe2(answers, O_CLOEXEC) ? -1 : process_fork();
    if (pid < 0)
        _exit(1);
    if (pid == 0) {
        dup2(requests[0], STDIN_FILENO);
        dup2(output < 0 ? answers[1] : output, STDOUT_FILENO);
        dup2(answers[1], STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(1);
    }
    close(requests[0]);
    close(answers[1]);
    return (struct program){pid, requests[1], fdopen(answers[0], "r"), CLOCK_MONOTONIC};
}

/* Returns whether the program ended well. `said` gets the start of its remaining output. */
static bool finish(struct program program, char said[BUFSIZ]) {
    close(program.requests);
    said[fread(said, 1, BUFSIZ - 1, program.answers)] = '\0';
    fclose(program.answers);
    int status = 0;
    return waitpid(program.pid, &status, 0) > 0 && status == 0;
}

/* Only a number may reach the result, whatever else a tool or its wrapper prints. */
static bool read_version(const struct language *language, char version[NOTE_SIZE]) {
    char said[BUFSIZ];
    if (!finish(start(language->version, -1), said))
        return false;
    const char *compiler = strstr(said, "clang version")   ? "clang "
                           : strstr(said, "Free Software") ? "gcc "
                                                           : "";
    /* gcc names its packager first, in brackets. */
    const char *from = compiler[0] == 'g' && strchr(said, ')') ? strchr(said, ')') : said;
    from += strcspn(from, "0123456789");
    size_t length = strspn(from, "0123456789.");
    snprintf(version, NOTE_SIZE, "%s%.*s", compiler, length < 16 ? (int)length : 16, from);
    return length > 0;
}

static bool build(const struct language *language) {
    char path[PATH_MAX], said[BUFSIZ];
    snprintf(path, sizeof path, "%s/%s", getenv("TMPDIR"), language->file);
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    fputs(language->source, file);
    return !fclose(file) && finish(start(language->build, -1), said);
}

/* The time that it took, or -1 unless every line reached the file. */
static double print_lines(struct program program, int file, int lines) {
    char answer[256] = "";
    if (ftruncate(file, 0) || lseek(file, 0, SEEK_SET))
        return -1;
    double started_ns = clock_ns(program.clock);
    dprintf(program.requests, "%d\n", lines);
    while (strcmp(answer, "done\n") != 0)
        if (!fgets(answer, sizeof answer, program.answers))
            return -1;
    double ns = clock_ns(program.clock) - started_ns;
    return lseek(file, 0, SEEK_END) == (off_t)lines * LINE_BYTES ? ns : -1;
}

/* The kernel's own count, which slows nothing. 0 if it keeps none. */
static double writes_by(pid_t pid) {
    char path[32], text[256] = "";
    snprintf(path, sizeof path, "/proc/%d/io", (int)pid);
    int fd = open(path, O_RDONLY);
    const char *count = read(fd, text, sizeof text - 1) > 0 ? strstr(text, "syscw:") : NULL;
    close(fd);
    return count ? strtod(count + strlen("syscw:"), NULL) : 0;
}

static bool time_way(const struct language *language, enum way way, struct printing *printing) {
    char command[256], said[BUFSIZ];
    snprintf(command, sizeof command, "exec %s %s '" LINE "'", language->start, WAY_NAMES[way]);
    int file = scratch_open(getenv("TMPDIR"));
    struct program program = start(command, file);
    int lines = FEWEST_LINES;
    double ns = print_lines(program, file, lines);
    double writes_before = writes_by(program.pid);
    double warm_ns = monotonic_ns() + (language->has_jit ? JIT_WARM_UP_NS : WARM_UP_NS);
    for (bool grew = true; ns >= 0 && (grew || monotonic_ns() < warm_ns);) {
        ns = print_lines(program, file, lines);
        grew = ns < ROUND_NS && lines < MOST_LINES;
        lines *= grew ? 2 : 1;
    }

    /* CPU time leaves out other work on the core, but is no use if this process is a wrapper. */
    if (writes_by(program.pid) > writes_before)
        clock_getcpuclockid(program.pid, &program.clock);
    double rounds[ROUNDS] = {0};
    for (int i = 0; i < ROUNDS && ns >= 0; i++)
        rounds[i] = ns = print_lines(program, file, lines) / lines;
    struct summary summary = stats_summarize(rounds, ROUNDS);

    /* A longer round makes the last flush count for little. The program's "done" is a write too. */
    lines =
        summary.center * MOST_LINES > COUNT_NS ? 1 + (int)(COUNT_NS / summary.center) : MOST_LINES;
    writes_before = writes_by(program.pid);
    bool worked = ns >= 0 && print_lines(program, file, lines) >= 0;
    double writes = writes_by(program.pid) - writes_before - 1;
    *printing = (struct printing){summary.center, summary.spread, writes / lines};
    close(file);
    return finish(program, said) && worked;
}

static void measure(void *argument) {
    struct job *job = argument;
    const struct language *language = job->language;
    cpu_set_t pinned = *job->allowed;
    languages_confine();
    sched_getaffinity(0, sizeof pinned, &pinned);
    sched_setaffinity(0, sizeof pinned, job->allowed);
    job->failure = "it is not installed";
    if (!read_version(language, job->found.version))
        return;
    job->failure = "its compiler is missing, or could not build the program";
    if (!build(language))
        return;
    sched_setaffinity(0, sizeof pinned, &pinned);
    job->failure = "the program failed; if this file system is full or noexec, try --dir";
    for (enum way way = 0; way < (language->buffers_already ? WAY_COUNT : WAY_FLUSHED); way++)
        if (!time_way(language, way, &job->found.ways[way]))
            return;
    job->failure = "";
}

void runtimes_run(struct runtime runtimes[LANGUAGE_COUNT], const char *directory,
                  const cpu_set_t *allowed, void (*progress)(double done, const char *doing)) {
    double end_ns = monotonic_ns() + BUDGET_NS;
    directory = directory ? directory : getenv("TMPDIR");
    directory = directory && directory[0] ? directory : "/tmp";
    int fd = -1;
    struct job *job = shared_memory_create(sizeof *job, &fd);
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        progress((double)i / LANGUAGE_COUNT, LANGUAGES[i].name);
        int error = ENOMEM;
        if (job) {
            *job = (struct job){&LANGUAGES[i], allowed, .failure = "it could not start"};
            error = workspace_run(directory, (end_ns - monotonic_ns()) / 1e9, measure, job);
        }
        if (error == ETIMEDOUT)
            strcpy(runtimes[i].reason, "the 30 s for all languages ran out");
        else if (error)
            snprintf(runtimes[i].reason, REASON_SIZE, "no process or directory for it: %s",
                     strerror(error));
        else if (job->failure[0])
            snprintf(runtimes[i].reason, REASON_SIZE, "%s", job->failure);
        else
            runtimes[i] = job->found;
    }
}
