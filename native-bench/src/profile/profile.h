/* What one program asked of the kernel, and what that costs here. */
#ifndef SYSCOST_PROFILE_H
#define SYSCOST_PROFILE_H

#include "profile/calls.h"
#include "profile/descriptors.h"

#include <stdio.h>

enum { MAX_USES = 512 };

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

/* The uses of one name, added up. */
struct call {
    char name[CALL_NAME_SIZE];
    double count, errors;
    double empty; /* reads and writes that did not fail, and moved nothing */
    double ns, saves_ns;
    enum descriptor descriptor; /* of the busiest use */
    double typical_bytes;       /* likewise */
};

/* What the kernel keeps count of anyway, with no tracer. */
struct usage {
    double wall_ns, cpu_ns, system_ns;
    double sleeps; /* negative if unknown */
    bool has_io;
    struct {
        double calls, bytes;
    } reads, writes;
};

enum source { SOURCE_TRACE, SOURCE_TRACEPOINTS, SOURCE_PROC };

/* What a reader should know before trusting the figures. */
enum caveat {
    CAVEAT_FAILED,
    CAVEAT_RUNS_DIFFER,
    CAVEAT_RESCALED,
    CAVEAT_LEFT_RUNNING,
    CAVEAT_PRIVILEGED,
    CAVEAT_FOREIGN,
    CAVEAT_SAMPLED,
    CAVEAT_READS_AND_WRITES_ONLY,
    CAVEAT_GUESSED_DESCRIPTORS,
    CAVEAT_CHILDREN,
    CAVEAT_THREADS,
    CAVEAT_ENDED,
    CAVEAT_UNTIMED,
    CAVEAT_CAPPED,
    CAVEAT_COUNT
};

struct profile {
    enum source source;
    struct usage usage;
    bool caveats[CAVEAT_COUNT];
    const char *hook; /* something that runs in every call, or NULL */

    int use_count;
    struct use uses[MAX_USES];

    /* One of each, timed here. The filter's is negative if none could be installed. */
    double null_call_ns, bare_crossing_ns, filter_ns, sleep_ns;

    /* From profile_add_up. The dearest call comes first. */
    int call_count;
    struct call calls[MAX_USES];
    double count, calls_ns, saves_ns, crossing_ns;
};

/* Counts `times` calls that each returned `result`, which is -errno for a failure. */
void profile_count(struct profile *profile, const char *name, enum descriptor descriptor,
                   long long result, double times);

void profile_scale(struct profile *profile, double factor);

/* How many calls were reads, or writes, of the sort that `usage` counts too. */
double profile_io_calls(const struct profile *profile, enum call_kind kind);

/* A slowed program may read in other pieces. Where it did, the untraced run's count wins. */
void profile_reconcile(struct profile *profile);

/* Times the busy uses on scratch objects, in `directory` if given. False if nothing can be. */
bool profile_price(struct profile *profile, const char *directory, double (*now_ns)(void));

void profile_add_up(struct profile *profile);
void profile_print(FILE *out, const struct profile *profile);
void profile_write(FILE *out, const struct profile *profile);

#endif
