/* Turns a recording into rows, with their counts and their times. */
#include "profile/add_up/add_up.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A target gets its own row if it takes this many calls, and this share of those of its name. */
static const double BUSY_CALLS = 20, BUSY_SHARE = 0.15;

bool missed_calls(const bool caveats[CAVEAT_COUNT]) {
    return memchr(caveats + CAVEAT_PRIVILEGED, true, CAVEAT_COUNT - CAVEAT_PRIVILEGED);
}

void sums_add(double sums[SUM_COUNT], const double more[SUM_COUNT], double times) {
    for (int i = 0; i < SUM_COUNT; i++)
        sums[i] += times * more[i];
}

static struct row *add_row(struct profile *profile, int number, enum descriptor descriptor) {
    if (profile->row_count == MOST_ROWS)
        return &profile->rows[MOST_ROWS - 1];
    struct row *row = &profile->rows[profile->row_count++];
    row->number = profile->row_count == MOST_ROWS ? OTHER_CALL : number;
    row->descriptor = descriptor;
    return row;
}

static struct row *find_row(struct profile *profile, int number, enum descriptor descriptor,
                            const char *target) {
    for (struct row *row = profile->rows; row < profile->rows + profile->row_count; row++)
        if (row->number == number && row->descriptor == descriptor &&
            (target ? row->has_one_target && !strcmp(row->target, target) : !row->has_one_target))
            return row;
    return NULL;
}

struct row *row_for(struct profile *profile, int number, enum descriptor descriptor,
                    const char *target) {
    struct row *row = find_row(profile, number, descriptor, target);
    row = row ? row : find_row(profile, number, descriptor, NULL);
    return row ? row : add_row(profile, number, descriptor);
}

static void find_busy_targets(struct profile *profile, const struct recording *recording) {
    const struct period *end = recording->periods + recording->period + 1;
    double of_name[OTHER_CALL + 1] = {0};
    for (const struct period *period = recording->periods; period < end; period++)
        for (const struct entry *it = period->slots; it < period->slots + PERIOD_SLOTS; it++)
            of_name[it->number] += it->sums[CALLS];
    for (const struct period *period = recording->periods; period < end; period++)
        for (const struct entry *it = period->slots; it < period->slots + PERIOD_SLOTS; it++) {
            if (it->sums[CALLS] < 2 || !it->target[0] || profile->row_count >= MOST_ROWS / 2 ||
                find_row(profile, it->number, it->descriptor, it->target))
                continue;
            double calls = 0;
            for (const struct period *other = recording->periods; other < end; other++)
                calls += tally_find(other, it->number, it->descriptor, it->target)->sums[CALLS];
            if (calls < most(BUSY_CALLS, BUSY_SHARE * of_name[it->number]))
                continue;
            struct row *row = add_row(profile, it->number, it->descriptor);
            row->has_one_target = true;
            memcpy(row->target, it->target, TARGET_SIZE);
        }
}

static void add_traced(struct profile *profile, const struct recording *recording) {
    for (int period = 0; period <= recording->period; period++)
        for (int slot = 0; slot < PERIOD_SLOTS; slot++) {
            const struct entry *entry = &recording->periods[period].slots[slot];
            if (entry->sums[CALLS] == 0)
                continue;
            struct row *row = row_for(profile, entry->number, entry->descriptor, entry->target);
            sums_add(row->sums, entry->sums, 1);
            row->count.low = row->count.high = row->traced += entry->sums[CALLS];
            profile->count.low = profile->count.high = profile->traced += entry->sums[CALLS];
        }
    for (int i = 0; i < recording->stretch_count; i++)
        profile->traced_wall_ns +=
            most(0, recording->stretches[i].ended.wall_ns - recording->stretches[i].began.wall_ns);
}

/* Takes the stops out of the program's totals. A traced null call was taken off with them. */
static void find_usage(struct profile *profile, const struct recording *recording,
                       const struct usage *gaps) {
    struct usage *usage = &profile->usage;
    double null_calls_ns = profile->traced * profile->null_call.ns;
    *usage = recording->total;
    usage_add(usage, &recording->stretches[0].began, -1);
    double stops_ns = least(recording->stops_ns, usage->cpu_ns - gaps->cpu_ns) - null_calls_ns;
    stops_ns = most(0, stops_ns);
    usage_add(usage, &(struct usage){0, stops_ns, stops_ns, .sleeps = recording->stops}, -1);
    usage->system_ns = least(usage->cpu_ns, most(usage->system_ns, gaps->system_ns));
    profile->cpu_error_ns = STOPS_ERROR * stops_ns;
    profile->traced_share = usage->cpu_ns > 0 ? most(0, 1 - gaps->cpu_ns / usage->cpu_ns) : 1;
    profile->caveats[CAVEAT_SHORT] = !profile->counts_only && profile->traced > 1000 &&
                                     profile->cpu_error_ns > 0.25 * usage->cpu_ns;
}

/* No call costs less than a null call. The work beyond that is slower when traced, so it is cut to
 * fit the system time if it must be. That time has an error of its own, from its ticks. */
static void price_rows(struct profile *profile) {
    const struct usage *usage = &profile->usage;
    struct row *end = profile->rows + profile->row_count;
    double work_ns = 0;
    for (struct row *row = profile->rows; row < end; row++) {
        profile->calls += row->sums[CALLS];
        work_ns += most(0, row->sums[WORK_NS]);
    }
    double null_ns = least(profile->null_call.ns, usage->cpu_ns / most(1, profile->calls));
    double room_ns = least(usage->cpu_ns, usage->system_ns + TICK_NS + 0.2 * profile->cpu_error_ns);
    double fit = least(1, most(0, room_ns - profile->calls * null_ns) / most(1, work_ns));
    for (struct row *row = profile->rows; row < end; row++) {
        double *sums = row->sums;
        enum call_kind kind = call_type(row->number)->kind;
        row->ns = sums[CALLS] * null_ns + fit * most(0, sums[WORK_NS]);
        double small_ns = null_ns + fit * most(0, sums[SMALL_WORK_NS]) / most(1, sums[SMALL]);
        row->batching_saves_ns =
            least(row->ns, (sums[MERGEABLE] + sums[REPLIES]) * small_ns) * (1 - 1.0 / BATCH_CALLS);
        /* Waiting for one's own threads and children is no cause: theirs is. */
        bool is_cause = kind != KIND_LOCK && kind != KIND_SPAWN &&
                        !call_is(row->number, "wait4 waitid rt_sigsuspend");
        sums[WAITING_NS] = is_cause ? least(sums[WAITING_NS], usage->wall_ns) : 0;
        profile->calls_ns += row->ns;
        profile->waiting_ns = least(usage->wall_ns, profile->waiting_ns + sums[WAITING_NS]);
        profile->batching_saves_ns += row->batching_saves_ns;
    }
    profile->crossing_ns = profile->calls * least(null_ns, profile->null_call.bare_crossing_ns);
}

/* Waiting for the disk is a cost. Waiting for work is not. */
static double cost_ns(const struct row *row) {
    return row->ns + (call_type(row->number)->kind == KIND_SYNC ? row->sums[WAITING_NS] : 0);
}

int most_expensive_first(const void *first, const void *second) {
    const struct row *a = first;
    const struct row *b = second;
    return cost_ns(a) == cost_ns(b) ? a->number - b->number : cost_ns(a) < cost_ns(b) ? 1 : -1;
}

void profile_add_up(struct profile *profile, const struct recording *recording,
                    struct null_call null_call) {
    memset(profile, 0, sizeof *profile);
    memcpy(profile->caveats, recording->caveats, sizeof profile->caveats);
    profile->counts_only = recording->counts_only;
    profile->hook = recording->hook;
    profile->null_call = null_call;
    find_busy_targets(profile, recording);
    add_traced(profile, recording);
    struct usage gaps = add_gaps(profile, recording);
    find_usage(profile, recording, &gaps);
    price_rows(profile);
    double racing = 0;
    for (struct row *row = profile->rows; row < profile->rows + profile->row_count; row++) {
        racing += row->sums[SPINS] + row->sums[CONTENDED];
        row->count.high = missed_calls(profile->caveats) ? INFINITY : row->count.high;
    }
    profile->count.high = missed_calls(profile->caveats) ? INFINITY : profile->count.high;
    profile->caveats[CAVEAT_TIMING] = racing > most(1000, 0.25 * profile->calls);
    qsort(profile->rows, (size_t)profile->row_count, sizeof(struct row), most_expensive_first);
}

struct row profile_call(const struct profile *profile, int number) {
    struct row all = {.number = number};
    double busiest = 0;
    for (const struct row *row = profile->rows; row < profile->rows + profile->row_count; row++) {
        if (row->number != number)
            continue;
        all.descriptor = row->sums[CALLS] > busiest ? row->descriptor : all.descriptor;
        busiest = most(busiest, row->sums[CALLS]);
        sums_add(all.sums, row->sums, 1);
        all.count =
            (struct range){all.count.low + row->count.low, all.count.high + row->count.high};
        all.ns += row->ns;
        all.batching_saves_ns += row->batching_saves_ns;
    }
    return all;
}

double typical_bytes(const struct row *row) {
    const double *sums = row->sums;
    double large = sums[CALLS] - sums[ERRORS] - sums[EMPTY] - sums[SMALL];
    return sums[SMALL] >= large ? sums[SMALL_BYTES] / most(1, sums[SMALL])
                                : (sums[BYTES] - sums[SMALL_BYTES]) / most(1, large);
}
