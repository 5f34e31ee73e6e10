/* What the files of this folder share. None of them looks at a running program. */
#ifndef SYSCOST_PROFILE_ADD_UP_H
#define SYSCOST_PROFILE_ADD_UP_H

#include "profile/profile.h"

/* tally.c: the period's slot for calls like these, which is unused if there were none. */
const struct entry *tally_find(const struct period *period, int number, enum descriptor descriptor,
                               const char *target);

/* patterns.c: adds the evidence that a call gives. True if such calls depend on timing. */
bool note_patterns(const struct call *call, struct entry *entry);

/* rows.c: the row of that target if it has its own, or else the row for the rest of its kind. */
struct row *row_for(struct profile *profile, int number, enum descriptor descriptor,
                    const char *target);
void sums_add(double sums[SUM_COUNT], const double more[SUM_COUNT], double times);

/* gaps.c: adds what was not traced, and returns the usage of the gaps. */
struct usage add_gaps(struct profile *profile, const struct recording *recording);

/* The kernel divides CPU time into user and system by sampling at ticks up to this far apart. */
static const double TICK_NS = 10e6;

/* How much of the stops' cost may be left in a time, since they also leave the caches cold. */
static const double STOPS_ERROR = 0.25;

/* frames.c, through elfutils' libdw. The first is false if that is not installed. */
bool frames_load(void);
void frames_unwind(struct sighting *sighting);
void frames_describe(struct sighting *sighting, char text[SITE_SIZE]);
bool frames_mention(const struct sighting *sighting, const char *word);

#endif
