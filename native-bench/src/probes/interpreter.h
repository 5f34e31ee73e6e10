/*
 * An interpreter that runs beside the harness, on its core. Its script prints a version, then for
 * each line `COUNT STATEMENT` runs the statement COUNT times UNROLL times and answers `y`, or `n`
 * if it could not.
 */
#ifndef SYSCOST_INTERPRETER_H
#define SYSCOST_INTERPRETER_H

#include "probes/probe.h"

#include <stdio.h>

#define UNROLL 20

struct interpreter {
    const char *const *command;
    int requests;
    FILE *answers;
};

/* Starts it, unless it is running already. */
bool interpreter_start(struct subject *subject, struct interpreter *interpreter,
                       char version[NOTE_SIZE]);

/* Sets `timed_ns` to the statements' time, less that of asking. */
bool interpreter_time(struct subject *subject, const struct interpreter *interpreter,
                      const char *statement, uint32_t turns);

#endif
