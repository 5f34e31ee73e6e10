/* Everything a run measures, in memory that its worker processes share with it. */
#ifndef SYSCOST_RECORD_H
#define SYSCOST_RECORD_H

#include "core/gate.h"
#include "probes/probe.h"

/* One probe at one size. */
struct series {
    struct subject subject;
    enum stage stage;
    struct batch batch; /* a count of 0 until it is planned */
    uint32_t prepared_by;
    uint32_t stalls;
    bool failed;
};

/* One batch. */
struct sample {
    float ns; /* of one operation */
    float helper_cpu_ns;
    struct conditions conditions;
    uint16_t series;
    uint16_t turn; /* samples of one turn were taken close together */
};

enum { MAX_SERIES = 512, NO_SERIES = -1 };

struct record {
    struct series series[MAX_SERIES];
    int series_count;
    int running; /* the series to blame if the worker dies */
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

/* The probe's first series, or NO_SERIES. */
int record_find(const struct record *record, const char *id);

void record_add_sample(struct record *record, struct sample sample);

/* Gives up on a series, and on the larger sizes of its sweep. Its subject holds the reason. */
void record_fail(struct record *record, int series);

#endif
