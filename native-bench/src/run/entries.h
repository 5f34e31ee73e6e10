/* A finished run, probe by probe: `for (struct entry e = {0}; entry_next(run, &e);)`. */
#ifndef SYSCOST_ENTRIES_H
#define SYSCOST_ENTRIES_H

#include "run/run.h"

enum entry_kind { ENTRY_TIMING, ENTRY_SWEEP, ENTRY_TOGGLE, ENTRY_SKIPPED };

struct entry {
    enum entry_kind kind;
    const struct probe *probe;
    const struct series *series; /* one a size, as are the figures */
    const struct figure *figures;
    int measured; /* a sweep ends at the first size that failed */
    bool noisy;
    const char *reason;
    int next;
};

bool entry_next(const struct run *run, struct entry *entry);

#endif
