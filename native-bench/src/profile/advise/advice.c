/* Finds a cause for each row from the evidence in it, and keeps the causes that cost enough. */
#include "profile/advise/causes.h"
#include "profile/profile.h"

#include <string.h>

/* Fewer calls than these are no habit: any program's start makes as many. */
static const double MANY = 500, MANY_SLOW = 100, MANY_WAITS = 20;
/* Shares of CPU time, and for waiting, of elapsed time. */
static const double WORTH_A_CURE = 0.1, WORTH_A_SECOND_CURE = 0.04, WORTH_A_LOOK = 0.25;
static const double LARGE_TRANSFER = 16 * 1024, SMALL_CHANGE = 256 * 1024;

/* Whether enough of the row's calls, and at least half of them, gave this evidence. */
static bool shows(const struct row *row, enum sum evidence, double enough) {
    return row->sums[evidence] >= most(enough, row->sums[CALLS] / 2);
}

static double total(const struct profile *profile, const char *names, enum call_kind kind,
                    enum sum sum) {
    double all = 0;
    for (const struct row *row = profile->rows; row < profile->rows + profile->row_count; row++)
        if (names ? call_is(row->number, names) : call_type(row->number)->kind == kind)
            all += row->sums[sum];
    return all;
}

static const struct cause *cause_of_lookups(const struct profile *profile, const struct row *row) {
    if (shows(row, MISSING, MANY))
        return &FAILING;
    /* With a descriptor, these calls are fstat, and the open is what repeats. */
    bool opens = call_type(row->number)->kind == KIND_OPEN;
    if (!shows(row, REPEATS, MANY) || (!opens && row->descriptor))
        return NULL;
    if (opens && total(profile, "unlink unlinkat", 0, CALLS) > row->sums[CALLS] / 4)
        return NULL; /* it is a new file each time, as a database's journal is */
    return !strcmp(row->target, "/etc/localtime") ? &TIME_ZONE : opens ? &REOPENING : &SAME_PATH;
}

static const struct cause *cause_of(const struct profile *profile, const struct row *row) {
    enum call_kind kind = call_type(row->number)->kind;
    double calls = row->sums[CALLS];
    if (row->sums[STALLS] >= MANY_WAITS / 2)
        return &NAGLE;
    if (shows(row, SPINS, MANY))
        return kind == KIND_POLL && !call_is(row->number, "sched_yield") ? &ZERO_TIMEOUT
                                                                         : &SPINNING;
    if (shows(row, NAPS, MANY_WAITS)) /* Go's scheduler naps by itself. */
        return is_written_in(row, "go") ? NULL : &NAPPING;
    if (shows(row, MERGEABLE, MANY))
        return kind == KIND_READ ? &SMALL_READS : &SMALL_WRITES;
    if (shows(row, REPLIES, MANY))
        return &TURNS;
    if (row->sums[REWINDS] >= most(MANY, calls / 3))
        return &SEEKS;
    if (shows(row, CONTENDED, MANY) && kind == KIND_LOCK)
        return &LOCKS;
    if (shows(row, FRESH_UNMAPS, MANY) || shows(row, FILE_UNMAPS, MANY))
        return shows(row, FILE_UNMAPS, MANY) ? &MAPPING_FILES : &REMAPPING;
    if (shows(row, STARTS, MANY_WAITS))
        return &PROCESSES;
    if (kind == KIND_SYNC && calls >= MANY_WAITS &&
        total(profile, NULL, KIND_WRITE, BYTES) < SMALL_CHANGE * total(profile, NULL, kind, CALLS))
        return &SYNCING;
    if (kind == KIND_SPAWN && total(profile, "exit", 0, CALLS) >= most(MANY_SLOW, calls / 2) &&
        calls >= MANY_SLOW)
        return &THREADS;
    /* A program that is both ends is told about the connect, where it chooses to reconnect. */
    bool accepts =
        call_is(row->number, "accept accept4") &&
        calls - row->sums[ERRORS] >= most(MANY_SLOW, 2 * total(profile, "connect", 0, CALLS));
    if (row->descriptor >= ON_UNIX && row->descriptor != ON_UDP &&
        (accepts || (call_is(row->number, "connect") && shows(row, REPEATS, MANY_SLOW))))
        return total(profile, NULL, KIND_WRITE, CALLS) < 10 * calls ? &CONNECTIONS : NULL;
    if (kind == KIND_PATH || kind == KIND_OPEN)
        return cause_of_lookups(profile, row);
    if (calls < MANY)
        return NULL;
    if (call_is(row->number, "close") && shows(row, ERRORS, MANY))
        return &CLOSING;
    return kind == KIND_CLOCK                                    ? &CLOCK
           : kind == KIND_IDENTITY                               ? &IDENTITY
           : kind == KIND_RANDOM && shows(row, SMALL, MANY)      ? &RANDOM
           : kind == KIND_SIGNALS && row->through_context_switch ? &MASKS
                                                                 : NULL;
}

/* Whether the cure for the guilty row would remove the other row's calls too. */
static bool goes_with(const struct cause *cause, const struct row *guilty,
                      const struct row *other) {
    enum call_kind kind = call_type(other->number)->kind;
    bool same_target = !strcmp(guilty->target, other->target);
    if (cause == &TURNS)
        return kind == KIND_POLL || shows(other, REPLIES, 1);
    if (cause == &SEEKS)
        return kind == KIND_READ && same_target;
    if (cause == &SPINNING || cause == &ZERO_TIMEOUT)
        return kind == KIND_CLOCK || other->sums[SPINS] > 0;
    if (cause == &THREADS)
        return kind == KIND_MEMORY || kind == KIND_SIGNALS || kind == KIND_LOCK;
    if (cause == &PROCESSES)
        return kind == KIND_SPAWN || other->sums[STARTS] > 0;
    if (cause == &CONNECTIONS)
        return kind == KIND_CONNECTION || kind == KIND_LOCK || kind == KIND_POLL ||
               other->descriptor == guilty->descriptor || call_is(other->number, "epoll_ctl");
    if (cause == &REOPENING)
        return !moves_bytes(other->number) && kind != KIND_SYNC && same_target;
    if (cause == &LOCKS)
        return other->sums[CONTENDED] > 0;
    return (kind == KIND_SYNC || kind == KIND_MEMORY) && kind == call_type(guilty->number)->kind;
}

/* The time that a cause accounts for. */
static double weigh(const struct profile *profile, const struct cause *cause,
                    const struct row *row) {
    double ns = 0;
    if (cause == &SMALL_READS || cause == &SMALL_WRITES)
        return row->batching_saves_ns;
    if (cause == &NAGLE)
        return row->sums[STALLED_NS];
    bool waits = cause == &SYNCING || cause == &NAPPING;
    for (const struct row *it = profile->rows; it < profile->rows + profile->row_count; it++)
        if (it == row || goes_with(cause, row, it))
            ns += most(it->ns, it->sums[STARTING_NS]) + (waits ? it->sums[WAITING_NS] : 0);
    /* System time that no call explains is the page faults on the new mappings. */
    if (cause == &REMAPPING && ns > profile->calls_ns / 2)
        ns += most(0, profile->usage.system_ns - profile->calls_ns);
    return least(ns, waits ? profile->usage.wall_ns : profile->usage.cpu_ns);
}

static double threshold_ns(const struct profile *profile, const struct cause *cause) {
    const struct usage *usage = &profile->usage;
    if (cause->saving == OF_WAITING || cause == &NAPPING)
        return WORTH_A_LOOK * least(usage->wall_ns, usage->cpu_ns + profile->waiting_ns);
    if (cause == &PROCESSES || cause == &LOCKS)
        return WORTH_A_LOOK * usage->cpu_ns;
    return (profile->finding_count ? WORTH_A_SECOND_CURE : WORTH_A_CURE) * usage->cpu_ns;
}

static void add_finding(struct profile *profile, const struct cause *cause, const struct row *row,
                        double ns) {
    bool needs_language = !cause->cure || (cause == &SEEKS && is_written_in(row, "sh"));
    /* Only a tiny program's life is surely all start. */
    bool is_known = cause->saving && (cause != &PROCESSES ||
                                      row->sums[STARTING_NS] <= TINY_LIFE_NS * row->sums[STARTS]);
    profile->findings[profile->finding_count++] = (struct finding){
        cause->id, cause->finding,    needs_language ? how_to_buffer(row) : cause->cure,
        row,       is_known ? ns : 0, cause->saving == OF_WAITING};
}

/* What to say when no cure is worth it. Only rows of many calls count, as the rest is starting. */
static void add_finding_without_cure(struct profile *profile) {
    const struct usage *usage = &profile->usage;
    const struct row *top = NULL;
    double busy_ns = 0;
    double large_ns = 0;
    for (const struct row *row = profile->rows; row < profile->rows + profile->row_count; row++)
        if (row->sums[CALLS] >= MANY) {
            top = top ? top : row;
            busy_ns += row->ns;
            large_ns += typical_bytes(row) >= LARGE_TRANSFER ? row->ns : 0;
        }
    bool matters = busy_ns > WORTH_A_LOOK * usage->cpu_ns;
    bool is_in_kernel = matters || usage->system_ns > most(50e6, usage->cpu_ns / 2);
    if (matters && large_ns < 0.8 * busy_ns)
        add_finding(profile, &CALLER, top, 0);
    else
        add_finding(profile,
                    missed_calls(profile->caveats) ? &UNSEEN
                    : is_in_kernel                 ? &KERNEL_WORK
                                                   : &QUIET,
                    NULL, 0);
}

void profile_advise(struct profile *profile) {
    const struct cause *causes[MOST_ROWS];
    double weights[MOST_ROWS];
    for (int i = 0; i < profile->row_count; i++) {
        causes[i] = cause_of(profile, &profile->rows[i]);
        weights[i] = causes[i] ? weigh(profile, causes[i], &profile->rows[i]) : 0;
    }
    while (profile->finding_count < MOST_FINDINGS) {
        int best = -1;
        for (int i = 0; i < profile->row_count; i++)
            if (causes[i] && weights[i] > threshold_ns(profile, causes[i]) &&
                (best < 0 || weights[i] > 1.01 * weights[best]))
                best = i;
        if (best < 0)
            break;
        const struct cause *cause = causes[best];
        add_finding(profile, cause, &profile->rows[best], weights[best]);
        /* Each target of small calls gets its own cure. The other calls of a start or a commit
         * go when that goes. */
        for (int i = 0; i < profile->row_count; i++)
            if (i == best || (causes[i] == cause && cause->cure) ||
                goes_with(cause, &profile->rows[best], &profile->rows[i]) || cause == &SYNCING ||
                (cause == &PROCESSES && causes[i] != &SYNCING))
                causes[i] = NULL;
    }
    if (!profile->finding_count)
        add_finding_without_cure(profile);
}
