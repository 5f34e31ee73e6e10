#include "program.h"

#include "cli/cli.h"
#include "core/stats.h"
#include "system/clock.h"
#include "test.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANNOT_BE_TESTED = 77, MAX_WORDS = 16, CLOCK_SPEED = 20 };

double (*program_clock)(void) = racing_clock;

/* It must seem quick to read on any machine, or probes are skipped that a test looks for. So a gap
 * of about one reading never counts as more than SHORT_NS, and only what is longer races. */
double racing_clock(void) {
    static const double SHORT_NS = 1000;
    static double last, shown, reading_ns = 1e9;
    double now = monotonic_ns();
    double gap = now - last;
    if (gap > 0 && gap < reading_ns)
        reading_ns = gap;
    double beyond = gap - stats_larger(SHORT_NS, 3 * reading_ns);
    shown += (gap < SHORT_NS ? gap : SHORT_NS) + CLOCK_SPEED * stats_larger(beyond, 0);
    last = now;
    return shown;
}

void program_cannot_be_tested(void) {
    _exit(CANNOT_BE_TESTED);
}

static void enter_test_directory(void) {
    if (chdir(test_directory()))
        abort();
}

static void read_into(char text[OUTPUT_SIZE], FILE *file) {
    text[0] = '\0';
    if (!file)
        return;
    fseek(file, 0, SEEK_SET);
    text[fread(text, 1, OUTPUT_SIZE - 1, file)] = '\0';
    fclose(file);
}

static int run_program(const char *arguments, void (*before)(void)) {
    char line[512];
    char *words[MAX_WORDS] = {"syscost"};
    int count = 1;
    snprintf(line, sizeof line, "%s", arguments);
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " "))
        words[count++] = word;
    unsetenv("HOME");
    unsetenv("XDG_STATE_HOME");
    setenv("TMPDIR", test_directory(), 1);
    signal(SIGINT, SIG_DFL);
    if (before)
        before();
    int status = cli_main(count, words, program_clock);
    fflush(NULL);
    return status;
}

const struct program *syscost(const char *arguments, void (*before)(void)) {
    static struct program program;
    FILE *out = tmpfile();
    FILE *err = tmpfile();
    enter_test_directory();
    pid_t child = out && err ? fork() : -1;
    if (child == 0) {
        dup2(fileno(out), STDOUT_FILENO);
        dup2(fileno(err), STDERR_FILENO);
        _exit(run_program(arguments, before));
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child)
        abort();
    program.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    if (program.status == CANNOT_BE_TESTED)
        test_skip("this machine cannot set it up");
    read_into(program.out, out);
    read_into(program.err, err);
    return &program;
}

static struct {
    long number;
    enum seccomp_action action;
} denial;

static void deny(void) {
    if (!seccomp_deny(denial.number, denial.action))
        program_cannot_be_tested();
}

const struct program *syscost_denied(const char *arguments, long syscall_number,
                                     enum seccomp_action action) {
    denial.number = syscall_number;
    denial.action = action;
    return syscost(arguments, deny);
}

const char *files_here(void) {
    static char names[1024];
    struct dirent **entries = NULL;
    int count = scandir(test_directory(), &entries, NULL, alphasort);
    names[0] = '\0';
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        size_t used = strlen(names);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            snprintf(names + used, sizeof names - used, "%s%s", used ? " " : "", name);
        free(entries[i]);
    }
    free(entries);
    return names;
}

const char *text_of(const char *file) {
    static char text[OUTPUT_SIZE];
    enter_test_directory();
    read_into(text, fopen(file, "r"));
    return text;
}

void make_file(const char *file, const char *text) {
    enter_test_directory();
    FILE *out = fopen(file, "w");
    if (!out || fputs(text, out) < 0 || fclose(out))
        abort();
}
