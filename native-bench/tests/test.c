/* Runs every test, or those whose file or claim contains the argument. */
#include "test.h"

#include "run/worker.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_TESTS = 512, TIME_LIMIT_S = 120, EXIT_SKIPPED = 77 };

static struct test {
    const char *file;
    const char *claim;
    void (*run)(void);
    bool failed;
} tests[MAX_TESTS];
static int test_count;
static const struct test *current;
static bool current_failed;
static char directory[PATH_MAX];

void test_register(const char *file, const char *claim, void (*run)(void)) {
    if (test_count == MAX_TESTS)
        abort();
    tests[test_count++] = (struct test){file, claim, run, false};
}

const char *test_directory(void) {
    return directory;
}

bool test_is_emulated(void) {
    const char *runner = getenv("TEST_RUNNER");
    return runner && *runner;
}

void test_skip(const char *reason) {
    printf("skipped: %s: %s\n", current->claim, reason);
    exit(current_failed ? EXIT_FAILURE : EXIT_SKIPPED);
}

void test_check(const char *file, int line, const char *source, bool holds) {
    if (holds)
        return;
    printf("%s:%d: %s\n", file, line, source);
    current_failed = true;
}

void test_check_near(const char *file, int line, const char *source, double actual, double expected,
                     double tolerance) {
    if (actual >= expected - tolerance && actual <= expected + tolerance)
        return;
    printf("%s:%d: %s is %.12g, not %.12g\n", file, line, source, actual, expected);
    current_failed = true;
}

void test_check_text(const char *file, int line, const char *actual, const char *expected,
                     bool whole) {
    if (actual == expected ||
        (actual && expected && (whole ? !strcmp(actual, expected) : !!strstr(actual, expected))))
        return;
    printf("%s:%d: expected %s\n%s\nbut got\n%s\n", file, line, whole ? "exactly" : "to find",
           expected ? expected : "NULL", actual ? actual : "NULL");
    current_failed = true;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static int run_in_child(const struct test *test) {
    const char *base = getenv("TMPDIR");
    snprintf(directory, sizeof directory, "%s/syscost-test-XXXXXX", base && *base ? base : "/tmp");
    if (!mkdtemp(directory)) {
        perror(directory);
        return EXIT_FAILURE;
    }
    pid_t child = fork();
    if (child == 0) {
        current = test;
        alarm(TIME_LIMIT_S);
        test->run();
        exit(current_failed ? EXIT_FAILURE : EXIT_SUCCESS);
    }
    int status = 0;
    bool exited = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status);
    if (WIFSIGNALED(status))
        printf("%s\n", strsignal(WTERMSIG(status)));
    nftw(directory, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return exited ? WEXITSTATUS(status) : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    worker_serve(argc, argv);
    int passed = 0;
    int failed = 0;
    int skipped = 0;
    setvbuf(stdout, NULL, _IONBF, 0);
    for (struct test *test = tests; test < tests + test_count; test++) {
        if (argc > 1 && !strstr(test->file, argv[1]) && !strstr(test->claim, argv[1]))
            continue;
        int status = run_in_child(test);
        if (status == EXIT_SUCCESS) {
            passed++;
        } else if (status == EXIT_SKIPPED) {
            skipped++;
        } else {
            test->failed = true;
            failed++;
        }
    }
    /* Last, where a log that is cut short still shows them. */
    for (const struct test *test = tests; test < tests + test_count; test++)
        if (test->failed)
            printf("FAILED: %s\n", test->claim);
    printf("%d passed, %d failed, %d skipped\n", passed, failed, skipped);
    return failed > 0 || passed == 0;
}
