/* Where calls come from. A sample of them is kept with their stacks, to be unwound afterwards. */
#ifndef SYSCOST_PROFILE_SIGHTINGS_H
#define SYSCOST_PROFILE_SIGHTINGS_H

#include "profile/tasks.h"

enum { STACK_BYTES = 32 * 1024, MOST_FRAMES = 24 };

/* What a process had mapped. */
struct image {
    pid_t process;
    char *maps;
    char program[TARGET_SIZE * 2];
    void *session; /* libdw's */
};

struct sighting {
    char name[CALL_NAME_SIZE], target[TARGET_SIZE];
    double weight;
    struct image *image;
    struct registers registers;
    uint64_t frames[MOST_FRAMES];
    size_t stack_bytes;
    char stack[STACK_BYTES];
};

/* At the entry to a call in a window. */
void sightings_offer(const struct task *task);

/* Fills in each call's target, frames and runtime. */
void sightings_resolve(struct profile *profile);

/* From frames.c, through elfutils' libdw. The first is false if that is not installed. */
bool frames_load(void);
void frames_unwind(struct sighting *sighting);
void frames_describe(struct sighting *sighting, char text[FRAMES_SIZE]);

#endif
