/* What one program asked of the kernel, and what that costs here. */
#ifndef SYSCOST_PROFILE_H
#define SYSCOST_PROFILE_H

#include "profile/calls.h"
#include "profile/descriptors.h"

#include <stdio.h>

enum { MAX_USES = 512, TARGET_SIZE = 160, FRAMES_SIZE = 400 };

/* Batching is priced as this many calls made one, in a buffer no larger than this. */
enum { BATCH_CALLS = 64, BATCH_BYTES = 64 * 1024 };

/* Calls of one name, on one kind of descriptor, of about one size. */
struct use {
    char name[CALL_NAME_SIZE];
    enum call_kind kind;
    enum descriptor descriptor;
    int size_class; /* 0 for a call that moved nothing */
    double count, errors, bytes;
    double ns, saves_ns; /* of them all */
};

struct tally {
    int length;
    struct use uses[MAX_USES];
};

/* All calls of one name. */
struct call {
    char name[CALL_NAME_SIZE];
    double count, errors;
    double empty; /* reads and writes that did not fail, and moved nothing */
    double ns, saves_ns;
    double typical_bytes; /* of the busiest use */
    enum descriptor descriptor;

    /* From samples of the program as it ran freely. */
    double looks, running_ns, waiting_ns;
    double timed, timed_ns, timed_wall_ns; /* of those that were timed in the program */

    /* Where most of them come from. The texts are for the terminal alone. */
    char target[TARGET_SIZE], frames[FRAMES_SIZE];
    double target_share;
    const struct runtime *runtime;
};

/* What the kernel keeps count of anyway, with no tracer. */
struct usage {
    double wall_ns, cpu_ns, system_ns, sleeps, faults;
    struct {
        double calls, bytes;
    } reads, writes;
};

enum source { SOURCE_SAMPLES, SOURCE_TRACE, SOURCE_PROC };

/* What a reader should know before trusting the figures. */
enum caveat {
    CAVEAT_FAILED,
    CAVEAT_LEFT_RUNNING,
    CAVEAT_PRIVILEGED,
    CAVEAT_DEBUGGER,
    CAVEAT_FOREIGN,
    CAVEAT_ROUGH,
    CAVEAT_SHORT,
    CAVEAT_READS_AND_WRITES_ONLY,
    CAVEAT_ENDED,
    CAVEAT_UNTIMED,
    CAVEAT_CAPPED,
    CAVEAT_COUNT
};
extern const char *const CAVEATS[CAVEAT_COUNT];

struct profile {
    enum source source; /* SOURCE_TRACE is --count, whose usage means nothing and is zero */
    bool estimated, lacks_libdw;
    struct usage usage;
    bool caveats[CAVEAT_COUNT];
    const char *hook; /* something that runs in every call, or NULL */
    struct tally tally;
    double returning_ns; /* sampled in kernel exit, where the call's name is lost */

    /* One of each, timed here. The filter's is negative if none could be installed. */
    double null_call_ns, bare_crossing_ns, start_ns, filter_ns;

    /* Completed by profile_add_up. The most expensive call comes first. */
    int call_count;
    struct call calls[MAX_USES];
    double count, calls_ns, saves_ns, crossing_ns;
    double priced_ns; /* what the calls would take by their prices alone */
};

/* Counts `times` calls that each returned `result`, which is -errno for a failure. */
void tally_count(struct tally *tally, const char *name, enum descriptor descriptor,
                 long long result, double times);
void tally_add(struct tally *tally, const struct tally *more, double times);

/* How many calls were of this kind. With KIND_COUNT, of any. */
double tally_calls(const struct tally *tally, enum call_kind kind);

/* The same for reads, or writes, of the sort that `usage` counts too. */
double tally_io(const struct tally *tally, enum call_kind kind);

/* How many processes came and went, or 0 if they are too few to matter. */
double profile_starts(const struct profile *profile);

struct call *profile_call(struct profile *profile, const char *name);

/* Times the busy uses on scratch objects, in `directory` if given. False if nothing can be. */
bool profile_price(struct profile *profile, const char *directory, double (*now_ns)(void));

void profile_add_up(struct profile *profile);
void profile_write(FILE *out, const struct profile *profile);

/* Reads a saved profile's totals and counts, and its first prediction. Complains if it cannot. */
struct earlier {
    struct profile profile;
    double predicted_ns;
    bool predicts_waiting;
};
bool profile_read(struct earlier *earlier, const char *path);

/* `earlier` may be NULL. */
void profile_print(FILE *out, const struct profile *profile, const struct earlier *earlier);

static inline bool some_ran_untraced(const struct profile *profile) {
    const bool *caveats = profile->caveats;
    return caveats[CAVEAT_PRIVILEGED] || caveats[CAVEAT_DEBUGGER] || caveats[CAVEAT_FOREIGN];
}

static inline double least(double a, double b) {
    return a < b ? a : b;
}

static inline double most(double a, double b) {
    return a > b ? a : b;
}

#endif
