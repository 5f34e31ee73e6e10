/* The result file, as docs/result-format.md describes it. */
#ifndef SYSCOST_RESULT_H
#define SYSCOST_RESULT_H

#include "run/run.h"

#include <stdio.h>

void result_write(FILE *out, const struct run *run);

/* What `syscost machine` prints. */
void result_write_machine(FILE *out, const struct machine *machine);

#endif
