/* What observing a program leaves for adding up. A run is a few stretches, in which every call is
 * traced, with gaps after them, in which the program runs free and only the kernel counts. */
#ifndef SYSCOST_PROFILE_RECORDING_H
#define SYSCOST_PROFILE_RECORDING_H

#include "profile/calls.h"

#include <stdint.h>
#include <sys/types.h>

enum { TARGET_SIZE = 160, MOST_STRETCHES = 5 };

/* What the kernel counts with no tracer. */
struct usage {
    double wall_ns, cpu_ns, system_ns, sleeps;
    double transfers[2], bytes[2]; /* under KIND_READ and KIND_WRITE */
};

/* One traced call that has ended. Its times are net of what the tracer's stops cost. */
struct call {
    int number;
    pid_t thread, process;
    uint64_t arguments[6];
    int64_t result;
    enum descriptor descriptor;
    char target[TARGET_SIZE];
    double work_ns;   /* CPU time beyond that of a null call; noise can make it negative */
    double before_ns; /* the thread's CPU time since its previous call */
    double waiting_ns, ended_at;
    bool slept;
};

/* What is added up over calls. From MERGEABLE on, these are evidence, which patterns.c explains. */
enum sum {
    CALLS,
    ERRORS,
    EMPTY, /* reads and writes that did not fail, and moved nothing */
    BYTES,
    WORK_NS,
    BEFORE_NS,
    WAITING_NS,
    SMALL, /* reads and writes of less than SMALL_SIZE, with their own bytes and work */
    SMALL_BYTES,
    SMALL_WORK_NS,
    MERGEABLE,
    REPLIES,
    STALLS,
    STALLED_NS,
    REWINDS,
    REPEATS,
    MISSING,
    SPINS,
    NAPS,
    CONTENDED,
    FRESH_UNMAPS,
    FILE_UNMAPS,
    STARTS,
    STARTING_NS,
    SUM_COUNT
};
enum { SMALL_SIZE = 1024 };

/* The calls of one name on one target, within one period. */
struct entry {
    int number;
    enum descriptor descriptor;
    char target[TARGET_SIZE];
    pid_t last_process;
    double sums[SUM_COUNT];
};

/* A stretch is tallied in periods, so that a gap can be judged by the calls next to it. */
enum { PERIOD_CALLS = 10000, MOST_PERIODS = 20, PERIOD_SLOTS = 4096 };
struct period {
    int calls, used_slots;
    struct entry slots[PERIOD_SLOTS];
};

struct stretch {
    int first_period, last_period;
    struct usage began, ended; /* the program's totals at those two moments */
    bool spent;                /* it ended because its budget did */
};

/* A call that was caught with its stack, so that its callers can be named afterwards. */
enum { MOST_SIGHTINGS = 768, STACK_BYTES = 32 * 1024, MOST_FRAMES = 24 };
enum { MOST_IMAGES = 128, MAPS_SIZE = 128 * 1024, MOST_REGISTERS = 34 };
struct sighting {
    int number;
    enum descriptor descriptor;
    char target[TARGET_SIZE];
    double weight; /* how many calls it stands for */
    struct image *image;
    uint64_t registers[MOST_REGISTERS], frames[MOST_FRAMES];
    size_t stack_bytes;
    char stack[STACK_BYTES];
};

/* A process's program and the files that it had mapped. */
struct image {
    pid_t process;
    char version[64], program[2 * TARGET_SIZE], maps[MAPS_SIZE];
    void *session; /* libdw's */
};

/* What a reader should know before trusting the figures. From PRIVILEGED on, calls were missed. */
enum caveat {
    CAVEAT_FAILED,
    CAVEAT_LEFT_RUNNING,
    CAVEAT_ENDED,
    CAVEAT_SHORT,
    CAVEAT_TIMING,
    CAVEAT_NO_CLOCK,
    CAVEAT_PRIVILEGED,
    CAVEAT_DEBUGGER,
    CAVEAT_FOREIGN,
    CAVEAT_FRAGILE,
    CAVEAT_LATE,
    CAVEAT_REFUSED,
    CAVEAT_COUNT
};

struct recording {
    bool caveats[CAVEAT_COUNT];
    bool counts_only; /* --count: there is no budget, and no CPU time is given */
    const char *hook; /* something that is known to run in every call, or NULL */
    struct usage total;
    double stops, stops_ns; /* the tracer's stops, and the CPU time that they cost the program */
    int stretch_count, period, sighting_count, image_count;
    struct stretch stretches[MOST_STRETCHES];
    struct period periods[MOST_PERIODS];
    struct sighting sightings[MOST_SIGHTINGS];
    struct image images[MOST_IMAGES];
};

/* Adds a call to the current period. True if how often it is made depends on timing. */
bool tally_call(struct recording *recording, const struct call *call);

/* Adds `times` the second to the first. Nothing falls below zero. */
void usage_add(struct usage *usage, const struct usage *more, double times);

static inline double least(double a, double b) {
    return a < b ? a : b;
}

static inline double most(double a, double b) {
    return a > b ? a : b;
}

#endif
