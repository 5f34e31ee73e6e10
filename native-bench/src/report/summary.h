/* What a person reads after a run. */
#ifndef SYSCOST_SUMMARY_H
#define SYSCOST_SUMMARY_H

#include "run/run.h"

#include <stdio.h>

void summary_print(FILE *out, const struct run *run);

#endif
