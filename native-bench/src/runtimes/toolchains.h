/*
 * The programs in native-bench/runtimes/. Each takes a way and a line as arguments. For each number
 * on standard input it prints the line that often, flushes, and writes "done" to standard error.
 */
#ifndef SYSCOST_TOOLCHAINS_H
#define SYSCOST_TOOLCHAINS_H

#include <stdbool.h>

enum way { WAY_USUAL, WAY_BUFFERED, WAY_FLUSHED, WAY_COUNT };
extern const char *const WAY_NAMES[WAY_COUNT];

struct language {
    const char *id, *name, *file, *source;
    const char *version, *build, *start; /* for sh, with the file in $TMPDIR */
    bool buffers_already;                /* so flushing each line is timed too */
    bool has_jit;
};

enum { LANGUAGE_COUNT = 7 };
extern const struct language LANGUAGES[LANGUAGE_COUNT];

/* Sets the environment so that toolchains download nothing and write only to $TMPDIR. */
void languages_confine(void);

#endif
