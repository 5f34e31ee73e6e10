/* What the ways of batching share, so that their figures compare. */
#ifndef SYSCOST_BATCHING_H
#define SYSCOST_BATCHING_H

#include "probes/probe.h"

enum { RECORD_BYTES = 64, MAX_RECORDS = 256 };

extern const struct sweep RECORD_BATCHES;

#endif
