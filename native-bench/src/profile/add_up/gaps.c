/* What was not traced. The kernel counts a gap's reads and writes, and its CPU time. Any other
 * count is a range, which takes the gap to repeat the mix of calls that was traced on either side
 * of it. Where the kernel's counts contradict that, the range has no upper end. */
#include "profile/add_up/add_up.h"

#include <math.h>
#include <string.h>

/* Fewer calls than this in a mix happened once, as a program's start does, and do not repeat. */
static const double RECURRING_CALLS = 20;
/* How far off the number of repeats can be, when reads and writes give it and when time does. */
static const double COUNTED_SPREAD = 1.5, TIMED_SPREAD = 4;
/* A phase that is too short to notice may add this share of calls. */
static const double UNNOTICED_SHARE = 0.1;

/* A call that is under way as a gap begins or ends may be counted on both sides, or on neither. */
static const double CALLS_AT_AN_EDGE = 10;
/* One thread goes to sleep, another wakes it, and one of them may be too late. */
static const double CALLS_OF_A_SLEEP = 3;

struct mix {
    double sums[MOST_ROWS][SUM_COUNT];
    bool is_passing[MOST_ROWS]; /* the row was busy on one side of the gap only */
    double calls, passing_calls, calls_ns, transfers[2], bytes[2];
    /* The kernel counts its own reads of a program as the process's. They are in `transfers`. */
    double reads_of_an_exec, kernel_reads;
    double own_ns,
        least_own_ns; /* the CPU time that it takes untraced, and the least that it can */
};

static void add_period(struct profile *profile, const struct period *period,
                       double sums[MOST_ROWS][SUM_COUNT]) {
    for (const struct entry *it = period->slots; it < period->slots + PERIOD_SLOTS; it++)
        if (it->sums[CALLS] > 0)
            sums_add(sums[row_for(profile, it->number, it->descriptor, it->target) - profile->rows],
                     it->sums, 1);
}

static void find_mix(struct profile *profile, const struct recording *recording, int stretch,
                     struct mix *mix) {
    static double after[MOST_ROWS][SUM_COUNT];
    const struct stretch *before = &recording->stretches[stretch];
    const struct period *last = &recording->periods[before->last_period];
    bool has_after = stretch + 1 < recording->stretch_count && before[1].spent;
    memset(after, 0, sizeof after);
    add_period(profile, last, mix->sums);
    if (last->calls < PERIOD_CALLS / 2 && before->last_period > before->first_period)
        add_period(profile, last - 1, mix->sums);
    if (has_after)
        add_period(profile, last + 1, after);
    for (int i = 0; i < profile->row_count; i++) {
        double *sums = mix->sums[i];
        mix->is_passing[i] =
            has_after && (sums[CALLS] > 3 * after[i][CALLS] || after[i][CALLS] > 3 * sums[CALLS]);
        sums_add(sums, after[i], 1);
        if (sums[CALLS] < RECURRING_CALLS)
            memset(sums, 0, sizeof mix->sums[i]);
        mix->calls += sums[CALLS];
        mix->passing_calls += mix->is_passing[i] ? sums[CALLS] : 0;
        mix->calls_ns += sums[CALLS] * profile->null_call.ns + most(0, sums[WORK_NS]);
        mix->own_ns += sums[BEFORE_NS];
        if (call_is(profile->rows[i].number, "execve"))
            mix->kernel_reads += mix->reads_of_an_exec * (sums[CALLS] - sums[ERRORS]);
        for (int kind = KIND_READ; kind <= KIND_WRITE; kind++)
            if (call_type(profile->rows[i].number)->in_proc_io[kind]) {
                mix->transfers[kind] += sums[CALLS];
                mix->bytes[kind] += sums[BYTES];
            }
    }
    mix->transfers[KIND_READ] += mix->kernel_reads;
    mix->own_ns = most(0, mix->own_ns) + mix->calls_ns;
    double error_ns = STOPS_ERROR * recording->stops_ns * mix->calls / profile->traced;
    mix->least_own_ns = most(mix->calls * profile->null_call.bare_crossing_ns,
                             least(mix->own_ns / TIMED_SPREAD, mix->own_ns - error_ns));
}

/* How many times the mix fits into the gap. */
struct repeats {
    double low, middle, high;
};

static struct repeats find_repeats(const struct mix *mix, const struct usage *gap) {
    if (mix->calls == 0)
        return (struct repeats){0, 0, INFINITY};
    double transfers = mix->transfers[KIND_READ] + mix->transfers[KIND_WRITE];
    double counted = (gap->transfers[KIND_READ] + gap->transfers[KIND_WRITE]) / most(1, transfers);
    /* Ticks that fall on the way out of the kernel go to user time: up to half of a cheap call. */
    double timed = least(gap->cpu_ns / mix->own_ns, 2 * (gap->system_ns + TICK_NS) / mix->calls_ns);
    double surely_in_kernel_ns = most(0, gap->system_ns - 2 * TICK_NS);
    double longest_ns = least(gap->cpu_ns, TIMED_SPREAD * (gap->system_ns + TICK_NS));
    if (transfers < mix->calls / 20)
        return (struct repeats){least(timed, surely_in_kernel_ns / mix->calls_ns) / TIMED_SPREAD,
                                timed, most(timed, longest_ns / mix->least_own_ns)};
    if (counted * mix->calls_ns > 2 * TIMED_SPREAD * (gap->cpu_ns + TICK_NS))
        return (struct repeats){0, timed, counted}; /* it reads and writes more than it did */
    bool is_explained =
        surely_in_kernel_ns < counted * mix->own_ns && mix->passing_calls < mix->calls / 4;
    return (struct repeats){counted / COUNTED_SPREAD, counted,
                            is_explained ? counted * COUNTED_SPREAD : INFINITY};
}

static void add_range(struct range *range, double calls, double low_times, double high_times) {
    range->low += calls * low_times;
    range->high += calls > 0 ? calls * high_times : 0;
}

static void add_counted(struct range *range, double calls) {
    range->low += most(0, calls - CALLS_AT_AN_EDGE);
    range->high += calls + CALLS_AT_AN_EDGE;
}

/* Reads or writes that are like none that were traced get a row with no target. Only their number
 * and their mean size are known, and they are priced as null calls. */
static void add_untraced(struct profile *profile, int kind, double calls, double bytes) {
    int number = 0;
    while (!call_is(number, kind == KIND_READ ? "read" : "write"))
        number++;
    struct row *row = row_for(profile, number, ON_NOTHING, "");
    double small = bytes < calls * SMALL_SIZE;
    sums_add(row->sums,
             (double[SUM_COUNT]){[CALLS] = calls,
                                 [BYTES] = bytes,
                                 [SMALL] = small * calls,
                                 [SMALL_BYTES] = small * bytes},
             1);
    add_counted(&row->count, calls);
}

static void add_gap(struct profile *profile, const struct mix *mix, const struct usage *gap) {
    struct repeats repeats = find_repeats(mix, gap);
    double counted[2] = {0};
    double uncounted = 0;
    double racing = 0;
    for (int kind = KIND_READ; kind <= KIND_WRITE; kind++) {
        double mean = (gap->bytes[kind] + 1) / (gap->transfers[kind] + 1);
        double mean_in_mix = (mix->bytes[kind] + 1) / (mix->transfers[kind] + 1);
        bool is_alike = mix->transfers[kind] > 0 && mean < 16 * mean_in_mix &&
                        mean_in_mix < 16 * mean &&
                        gap->transfers[kind] < 16 * (repeats.middle + 1) * mix->transfers[kind];
        if (is_alike)
            counted[kind] = gap->transfers[kind] / mix->transfers[kind];
        else if (gap->transfers[kind] >= RECURRING_CALLS)
            add_untraced(profile, kind, gap->transfers[kind], gap->bytes[kind]);
        add_range(&profile->count, gap->transfers[kind], 1, 1 + UNNOTICED_SHARE);
    }
    for (int i = 0; i < profile->row_count; i++) {
        struct row *row = &profile->rows[i];
        const struct call_type *type = call_type(row->number);
        double calls = mix->sums[i][CALLS];
        int kind = type->in_proc_io[KIND_READ] ? KIND_READ : KIND_WRITE;
        /* Tracing changes how often a program polls, locks and sleeps. */
        bool races = type->kind >= KIND_POLL && type->kind <= KIND_LOCK;
        double times = type->in_proc_io[kind] ? counted[kind] : repeats.middle;
        if (mix->sums[i][CONTENDED] > 0 || type->kind == KIND_SLEEP)
            times = least(times, CALLS_OF_A_SLEEP * gap->sleeps / most(1, calls));
        double waiting_ns = row->sums[WAITING_NS] + most(0, gap->wall_ns - gap->cpu_ns);
        sums_add(row->sums, mix->sums[i], times);
        row->sums[WAITING_NS] = least(row->sums[WAITING_NS], waiting_ns);
        if (!type->in_proc_io[kind]) {
            add_range(&row->count, calls, races || mix->is_passing[i] ? 0 : repeats.low,
                      races ? INFINITY : repeats.high * (1 + mix->is_passing[i]));
            *(races ? &racing : &uncounted) += calls;
        } else if (calls == mix->transfers[kind]) {
            add_counted(&row->count, calls * counted[kind]);
        } else {
            add_range(&row->count, calls, mix->is_passing[i] ? 0 : counted[kind] / COUNTED_SPREAD,
                      least(mix->transfers[kind] / most(1, calls), 2) * counted[kind]);
        }

        /* The kernel counts sendfile twice. */
        if (type->in_proc_io[KIND_READ] && type->in_proc_io[KIND_WRITE])
            profile->count.low -= calls * counted[KIND_READ] * COUNTED_SPREAD;
    }
    profile->count.low -= mix->kernel_reads * counted[KIND_READ] * COUNTED_SPREAD;
    add_range(&profile->count, uncounted, repeats.low, repeats.high);
    add_range(&profile->count, racing, 0, repeats.high);
    add_range(&profile->count, racing > 0 ? gap->sleeps : 0, 0, CALLS_OF_A_SLEEP);
    profile->count.low = most(profile->count.low - CALLS_AT_AN_EDGE, profile->traced);
    profile->count.high = isinf(repeats.high) ? INFINITY : profile->count.high;
}

/* The reads and writes that the kernel counted from the start of a stretch until `end`, less those
 * that were traced in it. */
static struct usage not_traced(const struct recording *recording, const struct stretch *stretch,
                               struct usage end) {
    struct usage known = stretch->began;
    for (int period = stretch->first_period; period <= stretch->last_period; period++)
        for (int slot = 0; slot < PERIOD_SLOTS; slot++) {
            const struct entry *entry = &recording->periods[period].slots[slot];
            for (int kind = KIND_READ; kind <= KIND_WRITE; kind++)
                if (call_type(entry->number)->in_proc_io[kind]) {
                    known.transfers[kind] += entry->sums[CALLS];
                    known.bytes[kind] += entry->sums[BYTES];
                }
        }
    usage_add(&end, &known, -1);
    return end;
}

struct usage add_gaps(struct profile *profile, const struct recording *recording) {
    static struct mix mix;
    const struct stretch *first = recording->stretches;
    struct usage all = {0};
    double execs = 1;
    for (const struct row *row = profile->rows; row < profile->rows + profile->row_count; row++)
        execs += call_is(row->number, "execve") ? row->traced - row->sums[ERRORS] : 0;
    double kernel_reads = 0;
    for (const struct stretch *it = first; it < first + recording->stretch_count; it++)
        kernel_reads += not_traced(recording, it, it->ended).transfers[KIND_READ];
    for (int i = 0; i == 0 || i < recording->stretch_count; i++) {
        const struct stretch *stretch = first + i;
        if (!stretch->spent && (recording->counts_only || !missed_calls(recording->caveats)))
            continue;
        struct usage gap = i + 1 < recording->stretch_count ? stretch[1].began : recording->total;
        struct usage hidden = not_traced(recording, stretch, gap);
        usage_add(&gap, recording->stretch_count ? &stretch->ended : &stretch->began, -1);
        if (!stretch->spent) { /* calls were missed during the stretch itself */
            memcpy(gap.transfers, hidden.transfers, sizeof gap.transfers);
            memcpy(gap.bytes, hidden.bytes, sizeof gap.bytes);
        }
        mix = (struct mix){.reads_of_an_exec = kernel_reads / execs};
        if (stretch->spent)
            find_mix(profile, recording, i, &mix);
        add_gap(profile, &mix, &gap);
        usage_add(&all, &gap, 1);
    }
    return all;
}
