/* Runs the whole program in a child, in the test's directory, with a clock that races. */
#ifndef SYSCOST_TEST_PROGRAM_H
#define SYSCOST_TEST_PROGRAM_H

#include "system/seccomp.h"

#include <stdbool.h>

enum { OUTPUT_SIZE = 65536 };

struct program {
    int status; /* the exit status, or minus the signal */
    char out[OUTPUT_SIZE];
    char err[OUTPUT_SIZE];
};

/* `arguments` are separated by spaces. `before` runs in the child, and may be NULL. */
const struct program *syscost(const char *arguments, void (*before)(void));

/* The same under a filter. Skips the test where there can be none. */
const struct program *syscost_denied(const char *arguments, long syscall_number,
                                     enum seccomp_action action);

/* For `before` to replace, or to call from its own clock. */
extern double (*program_clock)(void);
double racing_clock(void);

/* For `before`: skips the test. */
_Noreturn void program_cannot_be_tested(void);

/* The test's directory, sorted and separated by spaces. */
const char *files_here(void);
const char *text_of(const char *file);
void make_file(const char *file, const char *text);

#endif
