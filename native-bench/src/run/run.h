/* One whole run: choose a core, measure, judge. */
#ifndef SYSCOST_RUN_H
#define SYSCOST_RUN_H

#include "run/disturbance.h"
#include "runtimes/runtimes.h"
#include "sampling/sampling.h"

#include <time.h>

struct run_request {
    bool quick;
    bool sample;
    bool runtimes;
    bool guest;
    bool emulated;
    int cpu;               /* or UNKNOWN to choose */
    int patience_s;        /* how much longer to go on while disturbed; or UNKNOWN */
    const char *only;      /* probe ids and group names, separated by commas; or NULL */
    const char *directory; /* or NULL to choose */
    const char *label;     /* or NULL */
    const char *under;     /* what confines the run, in the caller's words; or NULL */
    double (*now_ns)(void);
    void (*progress)(double done, const char *doing);
    void (*waiting)(const char *awaited, int cpu, double left_s);
};

enum { MAX_CORES_TO_TRY = 64 };

/* Large, and pointed into by its record: keep it static. */
struct run {
    struct run_request request;
    struct machine machine;
    struct surroundings surroundings;
    struct record *record;
    struct figures figures;
    struct evidence evidence;
    struct sampled sampled;
    struct runtime runtimes[LANGUAGE_COUNT];
    unsigned causes;
    time_t date;
    double duration_s;
    double waited_s;
    int cores_tried;
    int other_cores[MAX_CORES_TO_TRY], other_core_count; /* noted before pinning hides them */
    char clocksource_after[CLOCKSOURCE_SIZE];
};

/* Returns NULL, or why there is no result. The machine's id is left to the caller. */
const char *run_measure(struct run *run, struct run_request request);

/* A probe's figure, at its first size; NULL if it has none. */
const struct figure *run_figure(const struct run *run, const char *id);

#endif
