/*
 * The parts of the site's bar, for the summary. src/lib/domain/cost/breakdown.ts defines them, and a
 * test holds this to it. Where the site would merge two parts, the summary gives none.
 */
#ifndef SYSCOST_PARTS_H
#define SYSCOST_PARTS_H

#include "run/run.h"

#include <stdio.h>

void parts_print(FILE *out, const struct run *run, int label_width);

#endif
