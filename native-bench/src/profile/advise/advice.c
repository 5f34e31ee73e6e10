/* Finds a cause for each row from the evidence in it, and keeps the causes that cost enough. */
#include "machine/tree.h"
#include "profile/advise/causes.h"
#include "profile/profile.h"

#include <string.h>

/* Fewer calls than these are no habit: any program's start makes as many. */
static const double MANY = 500, MANY_SLOW = 100, MANY_WAITS = 20;
/* Shares of CPU time, and for waiting, of elapsed time. */
static const double WORTH_A_CURE = 0.1, WORTH_A_SECOND_CURE = 0.04, WORTH_A_LOOK = 0.25;
static const double LARGE_TRANSFER = 16 * 1024, SMALL_CHANGE = 256 * 1024, TINY_START_NS = 5e6;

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

static enum cause cause_of_lookups(const struct row *row) {
    if (shows(row, MISSING, MANY))
        return FAILING;
    /* With a descriptor, these calls are fstat, and the open is what repeats. */
    bool opens = call_type(row->number)->kind == KIND_OPEN;
    if (!shows(row, REPEATS, MANY) || (!opens && row->descriptor))
        return NO_CAUSE;
    return !strcmp(row->target, "/etc/localtime") ? TIME_ZONE : opens ? REOPENING : SAME_PATH;
}

static enum cause cause_of(const struct profile *profile, const struct row *row) {
    enum call_kind kind = call_type(row->number)->kind;
    double calls = row->sums[CALLS];
    if (row->sums[STALLS] >= MANY_WAITS / 2)
        return NAGLE;
    if (shows(row, SPINS, MANY))
        return kind == KIND_POLL && !call_is(row->number, "sched_yield") ? ZERO_TIMEOUT : SPINNING;
    if (shows(row, NAPS, MANY_WAITS)) /* Go's scheduler naps by itself. */
        return is_written_in(row, "go") ? NO_CAUSE : NAPPING;
    if (shows(row, MERGEABLE, MANY))
        return kind == KIND_READ ? SMALL_READS : SMALL_WRITES;
    if (shows(row, REPLIES, MANY))
        return TURNS;
    if (row->sums[REWINDS] >= most(MANY, calls / 3))
        return SEEKS;
    if (shows(row, CONTENDED, MANY) && kind == KIND_LOCK)
        return LOCKS;
    if (shows(row, FRESH_UNMAPS, MANY) || shows(row, FILE_UNMAPS, MANY))
        return shows(row, FILE_UNMAPS, MANY) ? MAPPING_FILES : REMAPPING;
    if (shows(row, STARTS, MANY_WAITS))
        return PROCESSES;
    if (kind == KIND_SYNC && calls >= MANY_WAITS &&
        total(profile, NULL, KIND_WRITE, BYTES) < SMALL_CHANGE * total(profile, NULL, kind, CALLS))
        return SYNCING;
    if (kind == KIND_SPAWN && total(profile, "exit", 0, CALLS) >= most(MANY_SLOW, calls / 2) &&
        calls >= MANY_SLOW)
        return THREADS;
    /* A program that is both ends is told about the connect, where it chooses to reconnect. */
    bool accepts =
        call_is(row->number, "accept accept4") &&
        calls - row->sums[ERRORS] >= most(MANY_SLOW, 2 * total(profile, "connect", 0, CALLS));
    if (row->descriptor >= ON_UNIX && row->descriptor != ON_UDP &&
        (accepts || (call_is(row->number, "connect") && shows(row, REPEATS, MANY_SLOW))))
        return total(profile, NULL, KIND_WRITE, CALLS) < 10 * calls ? CONNECTIONS : NO_CAUSE;
    if (kind == KIND_PATH || kind == KIND_OPEN)
        return cause_of_lookups(row);
    if (calls < MANY)
        return NO_CAUSE;
    if (call_is(row->number, "close") && shows(row, ERRORS, MANY))
        return CLOSING;
    return kind == KIND_CLOCK                                    ? CLOCK
           : kind == KIND_IDENTITY                               ? IDENTITY
           : kind == KIND_RANDOM && shows(row, SMALL, MANY)      ? RANDOM
           : kind == KIND_SIGNALS && row->through_context_switch ? MASKS
                                                                 : NO_CAUSE;
}

/* Whether the cure for the guilty row would remove the other row's calls too. */
static bool goes_with(enum cause cause, const struct row *guilty, const struct row *other) {
    enum call_kind kind = call_type(other->number)->kind;
    bool same_target = !strcmp(guilty->target, other->target);
    switch (cause) {
    case TURNS:
        return kind == KIND_POLL || (moves_bytes(other->number) && shows(other, REPLIES, 1));
    case SEEKS:
        return kind == KIND_READ && same_target;
    case SYNCING:
        return kind == KIND_SYNC;
    case SPINNING:
    case ZERO_TIMEOUT:
        return kind == KIND_CLOCK || other->sums[SPINS] > 0;
    case LOCKS:
        return other->sums[CONTENDED] > 0;
    case THREADS:
        return kind == KIND_MEMORY || kind == KIND_SIGNALS || kind == KIND_LOCK;
    case PROCESSES:
        return kind == KIND_SPAWN || other->sums[STARTS] > 0;
    case CONNECTIONS:
        return kind == KIND_CONNECTION || kind == KIND_LOCK || kind == KIND_POLL ||
               other->descriptor == guilty->descriptor || call_is(other->number, "epoll_ctl");
    case REOPENING:
        return !moves_bytes(other->number) && kind != KIND_SYNC && same_target;
    case REMAPPING:
    case MAPPING_FILES:
        return kind == KIND_MEMORY;
    default:
        return false;
    }
}

/* A saving is given only where the cure removes time that was measured as it would be untraced. */
static struct finding weigh(const struct profile *profile, enum cause cause,
                            const struct row *row) {
    struct finding it = {WORDS[cause][0], WORDS[cause][1], WORDS[cause][2], .row = row};
    double waiting_ns = 0;
    double starting_ns = 0;
    for (const struct row *other = profile->rows; other < profile->rows + profile->row_count;
         other++)
        if (other == row || goes_with(cause, row, other)) {
            it.weight_ns += other->sums[STARTS] > 0 ? 0 : other->ns;
            waiting_ns += other->sums[WAITING_NS];
            starting_ns += other->sums[STARTING_NS];
        }
    it.saves_waiting = cause == SYNCING || cause == NAGLE || cause == NAPPING;
    if (cause == SMALL_READS || cause == SMALL_WRITES)
        it.weight_ns = row->batching_saves_ns;
    if (it.saves_waiting)
        it.weight_ns = cause == NAGLE ? row->sums[STALLED_NS] : it.weight_ns + waiting_ns;
    /* System time that no call explains is the page faults on the new mappings. */
    if (cause == REMAPPING && it.weight_ns > profile->calls_ns / 2)
        it.weight_ns += most(0, profile->usage.system_ns - profile->calls_ns);
    it.weight_ns = least(it.weight_ns + starting_ns,
                         it.saves_waiting ? profile->usage.wall_ns : profile->usage.cpu_ns);
    bool is_unknown = cause == TURNS || cause == NAPPING || cause == SPINNING ||
                      cause == ZERO_TIMEOUT || cause == LOCKS || cause == THREADS ||
                      cause == CONNECTIONS || cause == MAPPING_FILES || cause == CLOCK ||
                      starting_ns > TINY_START_NS * total(profile, "execve", 0, STARTS);
    it.saves_ns = is_unknown ? 0 : it.weight_ns;
    return it;
}

static bool is_worth(const struct profile *profile, const struct finding *it, double share) {
    double elapsed_ns = least(profile->usage.wall_ns, profile->usage.cpu_ns + profile->waiting_ns);
    bool needs_more = it->saves_waiting || line_has_word("processes locks", it->id);
    return it->weight_ns > (needs_more ? WORTH_A_LOOK : share) *
                               (it->saves_waiting ? elapsed_ns : profile->usage.cpu_ns);
}

/* What to say when no cure is worth it. Only rows of many calls count, since the rest is starting.
 */
static struct finding without_cure(const struct profile *profile) {
    const struct row *top = NULL;
    double busy_ns = 0;
    double large_ns = 0;
    for (const struct row *row = profile->rows; row < profile->rows + profile->row_count; row++)
        if (row->sums[CALLS] >= MANY) {
            top = top ? top : row;
            busy_ns += row->ns;
            large_ns += typical_bytes(row) >= LARGE_TRANSFER ? row->ns : 0;
        }
    const struct usage *usage = &profile->usage;
    bool matters = busy_ns > WORTH_A_LOOK * usage->cpu_ns;
    enum cause cause = matters && large_ns < 0.8 * busy_ns                           ? CALLER
                       : matters || usage->system_ns > most(50e6, usage->cpu_ns / 2) ? KERNEL_WORK
                                                                                     : QUIET;
    cause = cause != CALLER && missed_calls(profile->caveats) ? UNSEEN : cause;
    return (struct finding){WORDS[cause][0], WORDS[cause][1], WORDS[cause][2],
                            .row = cause == CALLER ? top : NULL};
}

void profile_advise(struct profile *profile) {
    static struct finding candidates[MOST_ROWS];
    enum cause causes[MOST_ROWS];
    for (int i = 0; i < profile->row_count; i++) {
        causes[i] = cause_of(profile, &profile->rows[i]);
        candidates[i] =
            causes[i] ? weigh(profile, causes[i], &profile->rows[i]) : (struct finding){0};
    }
    for (profile->finding_count = 0; profile->finding_count < MOST_FINDINGS;) {
        double share = profile->finding_count ? WORTH_A_SECOND_CURE : WORTH_A_CURE;
        int best = -1;
        for (int i = 0; i < profile->row_count; i++)
            if (causes[i] && is_worth(profile, &candidates[i], share) &&
                (best < 0 || candidates[i].weight_ns > 1.01 * candidates[best].weight_ns))
                best = i;
        if (best < 0 &&
            (profile->finding_count || !(profile->findings[0] = without_cure(profile)).row)) {
            profile->finding_count += !profile->finding_count;
            return;
        }
        struct finding *it = &profile->findings[profile->finding_count++];
        if (best < 0)
            continue;
        enum cause cause = causes[best];
        *it = candidates[best];
        if (!it->cure || (cause == SEEKS && is_written_in(it->row, "sh")))
            it->cure = how_to_buffer(it->row);
        /* Each target of small calls gets its own cure. The calls of a start go with the start. */
        for (int i = 0; i < profile->row_count; i++)
            if (i == best || (causes[i] == cause && cause > SMALL_WRITES) ||
                goes_with(cause, it->row, &profile->rows[i]) ||
                (cause == PROCESSES && !candidates[i].saves_waiting))
                causes[i] = NO_CAUSE;
    }
}
