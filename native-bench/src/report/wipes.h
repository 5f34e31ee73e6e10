/* Whether a call wipes a structure. The site judges alike (analysis/wipes.ts), and both are held to
 * the cases in tests/wipe_cases.h. */
#ifndef SYSCOST_REPORT_WIPES_H
#define SYSCOST_REPORT_WIPES_H

#include "probes/wipes.h"
#include "run/run.h"

#include <stdio.h>

enum { MAX_WIPE_SIZES = 6 };

struct wipe_curves {
    bool noisy;
    int count;
    double size[MAX_WIPE_SIZES];
    double cycles[WIPE_STATES][MAX_WIPE_SIZES];
};

struct wipe {
    enum wipe_verdict { WIPED, CROWDED_OUT, KEPT, UNCLEAR, WIPE_VERDICTS } verdict;
    double refill_cycles; /* of one entry; 0 if that could not be seen */
};

extern const char *const WIPE_VERDICT_NAMES[WIPE_VERDICTS];

struct wipe wipe_judge(const struct wipe_curves *curves);

/* Silent if the run has none of these probes. */
void wipes_print(FILE *out, const struct run *run);

#endif
