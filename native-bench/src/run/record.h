/* Everything a run measures, in memory that its worker processes share with it. */
#ifndef SYSCOST_RECORD_H
#define SYSCOST_RECORD_H

#include "core/contention.h"
#include "probes/probe.h"

/* One probe at one size. */
struct series {
    struct subject subject;
    uintptr_t probe_offset; /* see record_bind */
    enum stage stage;
    struct batch batch; /* a count of 0 until it is planned */
    uint32_t prepared_by;
    uint32_t stalls;
    bool failed;
    uint32_t batches_run;
    double total_ns; /* the sum over those batches of one operation's time */
};

/* One batch. */
struct sample {
    float ns; /* of one operation */
    float helper_cpu_ns;
    struct conditions conditions;
    uint32_t layout; /* counts from 1; one shift is one layout */
    uint16_t series;
};

enum { MAX_SERIES = 512, NO_SERIES = -1 };

struct record {
    struct series series[MAX_SERIES];
    int series_count;
    int running;               /* the series to blame if the worker dies */
    int fd;                    /* of this memory, or -1 */
    uint32_t workers, layouts; /* started so far */
    bool layouts_differ;       /* or else every worker had the same addresses */
    double
        longest_short_ns;   /* of a longer batch, the calibration at its two ends says too little */
    size_t contended_until; /* earlier samples were taken while other work had the core */
    struct notes notes;
    struct widths widths;
    double wall_ns, cpu_ns; /* while the headline's stage ran */
    size_t sample_count, sample_capacity;
    struct sample samples[];
};

/* NULL if there is no memory for it. */
struct record *record_create(size_t sample_capacity);

/* Adds a series for each of the probe's sizes. */
void record_add_probe(struct record *record, const struct probe *probe, enum stage stage,
                      const struct surroundings *surroundings);

/* These convert between an address in this program and an offset that holds in every layout. */
uintptr_t image_offset(uintptr_t address);
uintptr_t image_address(uintptr_t offset);

/* Makes the subjects point into this process, after one with another layout has had the record. */
void record_bind(struct record *record, const struct surroundings *surroundings);

/* Whether the calibration loops can tell which of a series' batches were quiet. */
bool record_sees_contention(const struct record *record, int series);

/* The probe's first series, or NO_SERIES. */
int record_find(const struct record *record, const char *id);

void record_add_sample(struct record *record, struct sample sample);

/* If the record is filling up, drops the samples from `first` on that ran on a shared core. If that
 * frees too little, it drops all from `first` on. */
void record_make_room(struct record *record, size_t first);

/* Gives up on a series, and on the larger sizes of its sweep. Its subject holds the reason. */
void record_fail(struct record *record, int series);

#endif
