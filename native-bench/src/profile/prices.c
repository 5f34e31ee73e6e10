/* What each use costs, and what making 64 calls one would leave of it. */
#include "core/stats.h"
#include "probes/catalog.h"
#include "profile/profile.h"
#include "profile/timing.h"
#include "system/process.h"

#include <sys/mman.h>

/* A rarer use is priced as a null call, which keeps a round short. */
static const double BUSY_SHARE = 0.01;
enum { MOST_TIMED = 10, MOST_ROUNDS = 9 };
/* No round starts after this. */
static const double ROUNDS_NS = 0.8e9;

/* The probe that prices a kind of call, and how many calls a turn of it makes. */
static const struct {
    const char *id;
    double calls;
} PROBES[KIND_COUNT] = {
    [KIND_POLL] = {"epoll_wait", 1},        [KIND_CLOCK] = {"clock_gettime_trap", 1},
    [KIND_RANDOM] = {"getrandom_token", 1}, [KIND_PATH] = {"stat", 1},
    [KIND_OPEN] = {"open_close", 2},        [KIND_LOCK] = {"futex_wake", 1},
    [KIND_MEMORY] = {"mmap_munmap", 2},
};

struct job {
    struct profile *profile; /* shared with the parent */
    const char *directory;
    double (*now_ns)(void);
};

/* How many calls of this use become one. */
static double batch_factor(const struct use *use) {
    double factor = use->size_class ? least(BATCH_CALLS, BATCH_BYTES * use->count / use->bytes) : 1;
    return factor < 2 ? 1 : factor;
}

/* Datagrams, events and scattered blocks can share a mode switch, but not their work. */
static bool can_merge(const struct use *use) {
    return use->descriptor != ON_UDP && use->descriptor != ON_EVENT && use->name[0] != 'p';
}

/* Past what the scratch object can take, time is in proportion to size. */
static double transfer_ns(const struct surroundings *here, const struct use *use, double bytes) {
    double timed = least(bytes, (double)largest_transfer(use->descriptor));
    return time_transfer(here, use->descriptor, use->kind == KIND_WRITE, (size_t)(timed + 0.5)) *
           bytes / timed;
}

static void price_use(const struct surroundings *here, struct profile *profile, struct use *use,
                      bool busy) {
    double factor = batch_factor(use);
    double each_ns = profile->null_call_ns;
    if (busy && use->size_class)
        each_ns = transfer_ns(here, use, use->bytes / use->count);
    else if (busy && PROBES[use->kind].id)
        each_ns = time_probe(here, PROBES[use->kind].id) / PROBES[use->kind].calls;
    if (each_ns <= 0) {
        profile->caveats[CAVEAT_UNTIMED] = true;
        each_ns = profile->null_call_ns;
        busy = false;
    }
    double saves_ns = least(each_ns, profile->null_call_ns) * (1 - 1 / factor);
    if (busy && factor > 1 && can_merge(use)) {
        double batched_ns = transfer_ns(here, use, factor * use->bytes / use->count) / factor;
        if (batched_ns > 0 && each_ns - batched_ns > saves_ns)
            saves_ns = each_ns - batched_ns;
    }
    use->ns = use->count * most(each_ns, profile->bare_crossing_ns);
    use->saves_ns = use->count * saves_ns;
}

/* Each exchange with a peer may come with a poll and a sleep, which go when the exchange goes. */
static void price_waiting(const struct surroundings *here, struct profile *profile) {
    struct use *end = profile->tally.uses + profile->tally.length;
    double exchanges = 0;
    double removed = 0;
    for (const struct use *use = profile->tally.uses; use < end; use++)
        if (use->size_class && has_peer(use->descriptor)) {
            exchanges += use->count;
            removed += use->count * (1 - 1 / batch_factor(use));
        }
    if (exchanges == 0)
        return;
    double sleeps = least(profile->usage.sleeps, exchanges);
    double sleep_ns = sleeps > 0 ? most(0, time_sleep(here)) : 0;
    for (struct use *use = profile->tally.uses; use < end; use++) {
        if (use->kind == KIND_POLL)
            use->saves_ns = use->ns * least(1, exchanges / use->count) * removed / exchanges;
        if (use->size_class && has_peer(use->descriptor)) {
            double sleeping_ns = sleep_ns * sleeps * use->count / exchanges;
            use->ns += sleeping_ns;
            use->saves_ns += sleeping_ns * (1 - 1 / batch_factor(use));
        }
    }
}

/* Large transfers can matter though they are few. */
static double weight(const struct use *use) {
    return use->count + use->bytes / (4 * KIB);
}

static bool is_busy(const struct profile *profile, const struct use *use) {
    double total = 0;
    int busier = 0;
    for (int i = 0; i < profile->tally.length; i++) {
        total += weight(&profile->tally.uses[i]);
        busier += weight(&profile->tally.uses[i]) > weight(use);
    }
    return weight(use) >= BUSY_SHARE * total && busier < MOST_TIMED;
}

static int price_all(void *argument) {
    const struct job *job = argument;
    struct profile *profile = job->profile;
    struct notes notes;
    struct surroundings here = {
        .timer = timer_calibrate(job->now_ns), .directory = job->directory, .notes = &notes};
    time_probe(&here, HEADLINE_ID); /* wakes the core */
    profile->null_call_ns = time_probe(&here, HEADLINE_ID);
    if (profile->null_call_ns <= 0)
        return 1;
    /* The cheapest call stands for the bare mode switch, as on the site. */
    profile->bare_crossing_ns = least(profile->null_call_ns, time_probe(&here, "close_bad_fd"));
    if (!profile->hook) /* a filter may kill for it */
        profile->bare_crossing_ns =
            least(profile->bare_crossing_ns, time_probe(&here, "invalid_number"));
    if (profile->bare_crossing_ns <= 0)
        profile->bare_crossing_ns = profile->null_call_ns;
    for (int i = 0; i < profile->tally.length; i++)
        price_use(&here, profile, &profile->tally.uses[i],
                  is_busy(profile, &profile->tally.uses[i]));
    price_waiting(&here, profile);
    profile->start_ns = profile_starts(profile) > 0 ? most(0, time_probe(&here, "fork_exec")) : 0;
    profile->filter_ns = time_filter(&here);
    return 0;
}

static double total_ns(const struct profile *profile) {
    double total = 0;
    for (int i = 0; i < profile->tally.length; i++)
        total += profile->tally.uses[i].ns;
    return total;
}

static struct profile middle_round(const struct profile *rounds, size_t count) {
    double totals[MOST_ROUNDS];
    double filters[MOST_ROUNDS];
    for (size_t i = 0; i < count; i++) {
        totals[i] = total_ns(&rounds[i]);
        filters[i] = rounds[i].filter_ns;
    }
    stats_sort(totals, count);
    while (total_ns(rounds) != totals[(count - 1) / 2])
        rounds++;
    struct profile middle = *rounds;
    middle.filter_ns = stats_median(filters, count);
    return middle;
}

/* A neighbour on the core can raise every price by half for a while, so there are several rounds.
 */
bool profile_price(struct profile *profile, const char *directory, double (*now_ns)(void)) {
    size_t bytes = MOST_ROUNDS * sizeof *profile;
    struct profile *rounds =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (rounds == MAP_FAILED)
        return false;
    size_t count = 0;
    for (double end = now_ns() + ROUNDS_NS; count < MOST_ROUNDS && (!count || now_ns() < end);
         count++) {
        rounds[count] = *profile;
        struct outcome outcome =
            process_run(price_all, &(struct job){&rounds[count], directory, now_ns});
        if (outcome.ending != PROCESS_EXITED || outcome.code)
            break;
    }
    if (count)
        *profile = middle_round(rounds, count);
    munmap(rounds, bytes);
    return count > 0;
}
