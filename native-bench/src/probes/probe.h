/*
 * A probe is one short loop and one row in its file's table; the harness does all the timing.
 * Probes run in a child process that then exits, so they release nothing.
 */
#ifndef SYSCOST_PROBE_H
#define SYSCOST_PROBE_H

#include "core/timer.h"
#include "machine/machine.h"

#include <stdint.h>
#include <sys/types.h>

#define LENGTH(array) (sizeof(array) / sizeof(array)[0])

enum { KIB = 1024, MIB = 1024 * KIB, REASON_SIZE = 161, NOTE_SIZE = 25 };

/* What probes learn on the way, for the result's `run` and `quality`. */
struct notes {
    char file_system[NOTE_SIZE];
    char perl[NOTE_SIZE];
    char python[NOTE_SIZE];
    int invalid_number_errno;
};

/* What every probe may know of the run. */
struct surroundings {
    const struct machine *machine;
    struct timer timer;
    const char *directory; /* for scratch files; NULL to find one */
    uint64_t memory_bytes; /* how much more this process may use */
    int spare_cpu;         /* another core that we may use, or UNKNOWN */
    bool clock_in_vdso;
    struct notes *notes;
};

/* One probe at one size: what `prepare` sets up and `run` uses. */
struct subject {
    const struct probe *probe;
    const struct surroundings *surroundings;
    uint32_t size;
    int fd;
    int peer;
    void *state;
    uint64_t position;
    double timed_ns;      /* a TIMES_ITSELF probe's total for the batch */
    double helper_cpu_ns; /* a HELPER_THREAD probe's, if it can tell */
    char reason[REASON_SIZE];
};

enum probe_flags {
    QUICK = 1 << 0,         /* part of a quick run */
    TIMES_ITSELF = 1 << 1,  /* `run` sets `timed_ns` */
    LONG_BATCH = 1 << 2,    /* starting a batch is costly, so make it longer */
    HELPER_THREAD = 1 << 3, /* another core is busy on purpose, so contention is expected */
    PER_SIZE = 1 << 4,      /* one turn of the loop is `size` operations */
    SETTLES = 1 << 5,       /* the predictors take a while to forget the other probes */
    STARTS_AFRESH = 1 << 6, /* its cost depends on which of the kernel's branches others took */
};

/* A sweep's sizes double from `first` to `last`. */
struct sweep {
    const char *unit;
    uint32_t first;
    uint32_t last;
};

struct probe {
    const char *id;
    const char *about;
    bool (*run)(struct subject *subject, uint32_t turns);
    bool (*prepare)(struct subject *subject);
    unsigned flags;
    const struct sweep *sweep;
    /* Untimed work before each `run`, which then gets at most REFILL_TURNS turns. */
    bool (*refill)(struct subject *subject, uint32_t turns);
    /* How many operations one turn of the loop is, if more than one. */
    uint32_t operations;
};
enum { REFILL_TURNS = 256 };

/* Probes of one stage share a process, and their batches alternate. */
enum stage {
    STAGE_CROSSING,
    STAGE_TOGGLES,
    STAGE_COPY,
    STAGE_WORK,
    STAGE_AFTER_EFFECTS,
    STAGE_WIPES,
    STAGE_BATCHING,
    STAGE_POLLING,
    STAGE_FILES,
    STAGE_THREADS,
    STAGE_DISK,
    STAGE_LANGUAGES,
    STAGE_COUNT
};

struct group {
    const char *name;
    enum stage stage;
    const struct probe *probes;
    size_t count;
};
#define GROUP(name, stage, probes)                                                                 \
    { name, stage, probes, LENGTH(probes) }

/* Each gives the reason why the probe is skipped, and returns false. `refused` adds errno's. */
bool declined(struct subject *subject, const char *reason);
bool refused(struct subject *subject, const char *call);

/* Whether a call returned what it should. A refusal is fast, and must never be timed. */
bool came_out_wrong(struct subject *subject, const char *call, long result);
static inline bool returned(struct subject *subject, const char *call, long result, long wanted) {
    return result == wanted || came_out_wrong(subject, call, result);
}

/* Makes the compiler produce a value that nothing uses. */
#define KEEP(value) __asm__ volatile("" : : "r"(value) : "memory")

#endif
