/* What one program asked of the kernel and what that cost. observe/ makes a recording, add_up/
 * turns it into rows, advise/ draws findings from those, and output/ prints and saves them. */
#ifndef SYSCOST_PROFILE_H
#define SYSCOST_PROFILE_H

#include "profile/recording.h"

#include <stdio.h>

enum { MOST_ROWS = 512, MOST_FINDINGS = 3, MOST_SITES = 2, SITE_SIZE = 400 };

/* Batching is taken to make this many calls one. */
enum { BATCH_CALLS = 64 };

/* A program that has used no more CPU time than this has done little but start. */
static const double TINY_LIFE_NS = 5e6;

/* Bounds on a count. They are equal if it is exact, and `high` is INFINITY if it is unknown. */
struct range {
    double low, high;
};

/* The calls of one name on one busy target, or on all the other targets of one kind. */
struct row {
    int number;
    enum descriptor descriptor;
    char target[TARGET_SIZE]; /* an example, unless `has_one_target` */
    bool has_one_target;
    double sums[SUM_COUNT]; /* for the whole run, with the middle estimate for the gaps */
    double traced;
    struct range count;
    double ns, batching_saves_ns;

    /* From the sightings. Like the target, these are for the terminal alone. */
    char sites[MOST_SITES][SITE_SIZE];
    const char *program;
    bool through_buffer, through_context_switch;
};

struct finding {
    const char *id, *finding, *cure; /* the cure is empty if no evidence for one was seen */
    const struct row *row;           /* the guilty calls, or NULL */
    double saves_ns;
    bool saves_waiting; /* the saving is elapsed time rather than CPU time */
};

/* One of each, timed on this machine. The filter's is negative if none could be installed. */
struct null_call {
    double ns, bare_crossing_ns, filter_ns;
};

struct profile {
    bool caveats[CAVEAT_COUNT], counts_only, lacks_libdw;
    const char *hook;
    struct null_call null_call;
    struct usage usage; /* net of the tracing, but for `wall_ns` */
    double cpu_error_ns;
    double traced, traced_share, traced_wall_ns; /* the share is of the CPU time */
    struct range count;
    double calls, calls_ns, crossing_ns, waiting_ns, batching_saves_ns;
    int row_count, finding_count;
    struct row rows[MOST_ROWS]; /* the most expensive first */
    struct finding findings[MOST_FINDINGS];
};

/* The steps, in order. The first is false if nothing can be timed here. */
bool time_null_call(struct null_call *null_call, bool is_filtered, double (*now_ns)(void));
void profile_add_up(struct profile *profile, const struct recording *recording,
                    struct null_call null_call);
void profile_place(struct profile *profile, struct recording *recording);
void profile_advise(struct profile *profile);
void profile_print(FILE *out, const struct profile *profile, bool lists_all);
void profile_write(FILE *out, const struct profile *profile);

/* All the rows of one call as one, with the descriptor of the busiest. */
struct row profile_call(const struct profile *profile, int number);

/* The order of rows, for qsort. */
int most_expensive_first(const void *first, const void *second);

/* Whether the program at this path runs scripts. */
bool is_interpreter(const char *path);

/* How to buffer a row's reads or writes, in its program's language if that is known. */
const char *how_to_buffer(const struct row *row);
bool is_written_in(const struct row *row, const char *language);

/* The size of most of a row's reads or writes, which a few large ones do not move. */
double typical_bytes(const struct row *row);

/* Whether some calls were hidden from the tracer, beyond those that its budget left out. */
bool missed_calls(const bool caveats[CAVEAT_COUNT]);

/* For --against. The first complains if the file cannot be read. */
bool against_read(const char *path);
void against_print(FILE *out, const struct profile *profile);

#endif
