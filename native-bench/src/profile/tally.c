#include "profile/profile.h"

#include <stdlib.h>
#include <string.h>

/* Fewer samples of a call say less about its time than a price does. */
enum { ENOUGH_LOOKS = 15 };
enum { FEW_STARTS = 20 };

/* Wide classes, so that a loop of tiny reads is not averaged with a few large ones. */
static int size_class(long long bytes) {
    return (bytes > 0) + (bytes >= 256) + (bytes >= 4096) + (bytes >= BATCH_BYTES / 2);
}

static void add_use(struct tally *tally, const struct use *more, double times) {
    struct use *use = tally->uses;
    struct use *end = use + tally->length;
    while (use < end && (use->descriptor != more->descriptor ||
                         use->size_class != more->size_class || strcmp(use->name, more->name) != 0))
        use++;
    if (use == end && tally->length >= MAX_USES - 1) {
        use = &tally->uses[MAX_USES - 1];
        strcpy(use->name, "other");
        tally->length = MAX_USES;
    } else if (use == end) {
        *use = *more;
        use->kind = call_kind(use->name);
        use->count = use->errors = use->bytes = 0;
        tally->length++;
    }
    use->count += times * more->count;
    use->errors += times * more->errors;
    use->bytes += times * more->bytes;
}

void tally_count(struct tally *tally, const char *name, enum descriptor descriptor,
                 long long result, double times) {
    enum { LARGEST_ERRNO = 4095 };
    struct use use = {.descriptor = descriptor, .count = 1};
    snprintf(use.name, sizeof use.name, "%s", name);
    use.errors = result < 0 && result >= -LARGEST_ERRNO;
    use.size_class = moves_bytes(call_kind(name)) ? size_class(result) : 0;
    use.bytes = use.size_class ? (double)result : 0;
    add_use(tally, &use, times);
}

void tally_add(struct tally *tally, const struct tally *more, double times) {
    for (int i = 0; i < more->length && times > 0; i++)
        if (more->uses[i].count > 0)
            add_use(tally, &more->uses[i], times);
}

double tally_calls(const struct tally *tally, enum call_kind kind) {
    double count = 0;
    for (const struct use *use = tally->uses; use < tally->uses + tally->length; use++)
        count += kind == KIND_COUNT || use->kind == kind ? use->count : 0;
    return count;
}

double tally_io(const struct tally *tally, enum call_kind kind) {
    double count = 0;
    for (const struct use *use = tally->uses; use < tally->uses + tally->length; use++)
        count += call_is_in_proc_io(use->name, kind) ? use->count : 0;
    return count;
}

double profile_starts(const struct profile *profile) {
    const struct tally *tally = &profile->tally;
    double count = 0;
    for (const struct use *use = tally->uses; use < tally->uses + tally->length; use++)
        count += strcmp(use->name, "exit_group") ? 0 : use->count;
    return count < FEW_STARTS ? 0 : count;
}

struct call *profile_call(struct profile *profile, const char *name) {
    for (int i = 0; i < profile->call_count; i++)
        if (!strcmp(profile->calls[i].name, name) || i == MAX_USES - 1)
            return &profile->calls[i];
    struct call *call = &profile->calls[profile->call_count++];
    snprintf(call->name, sizeof call->name, "%.31s", name);
    return call;
}

static int most_expensive_first(const void *first, const void *second) {
    const struct call *a = first;
    const struct call *b = second;
    /* Waiting for the disk is a cost. Waiting for work is not. */
    double more = b->ns + (call_kind(b->name) == KIND_SYNC) * b->waiting_ns -
                  (a->ns + (call_kind(a->name) == KIND_SYNC) * a->waiting_ns);
    return more == 0 ? strcmp(a->name, b->name) : more > 0 ? 1 : -1;
}

static int busiest_first(const void *first, const void *second) {
    const struct use *a = first;
    const struct use *b = second;
    return (a->count < b->count) - (a->count > b->count);
}

/* What a call took in the program beats its price on a scratch object. But samples find a thread
 * that often sleeps waiting for the core, inside its call, so there the price stands. */
static void prefer_samples(struct profile *profile, struct call *call) {
    if (call->timed > 0) {
        double wall_ns = call->count * call->timed_wall_ns / call->timed;
        call->ns = most(call->ns, call->count * call->timed_ns / call->timed);
        wall_ns =
            profile->source == SOURCE_TRACE ? wall_ns : least(wall_ns, profile->usage.wall_ns);
        call->waiting_ns = most(call->waiting_ns, wall_ns - call->ns);
        return;
    }
    bool sleeps_often = profile->usage.sleeps * 200e3 > profile->usage.cpu_ns;
    if (call->looks < ENOUGH_LOOKS || call->count <= 0 ||
        (sleeps_often && (has_peer(call->descriptor) || call_kind(call->name) == KIND_POLL)))
        return;
    double ns = call->running_ns + profile->returning_ns * call->count / profile->count;
    /* Where nothing better counted it, a call with a steady price is counted by that. */
    enum call_kind kind = call_kind(call->name);
    bool steady = kind >= KIND_POLL ? kind != KIND_LOCK && kind != KIND_MEMORY
                                    : moves_bytes(kind) && !call_is_in_proc_io(call->name, kind);
    if (profile->caveats[CAVEAT_ROUGH] && steady && ns > 2 * call->ns) {
        profile->count += call->count * (ns / call->ns - 1);
        call->errors *= ns / call->ns;
        call->count *= ns / call->ns;
    }
    if (call->saves_ns > call->ns / 2)
        call->saves_ns = most(0, call->saves_ns + ns - call->ns);
    call->saves_ns = least(call->saves_ns, ns);
    call->ns = ns;
}

void profile_add_up(struct profile *profile) {
    struct tally *tally = &profile->tally;
    qsort(tally->uses, (size_t)tally->length, sizeof tally->uses[0], busiest_first);
    for (const struct use *use = tally->uses; use < tally->uses + tally->length; use++) {
        struct call *call = profile_call(profile, use->name);
        if (call->count == 0) {
            call->descriptor = use->descriptor;
            call->typical_bytes = use->bytes / use->count;
        }
        call->count += use->count;
        call->errors += use->errors;
        call->empty += moves_bytes(use->kind) && !use->size_class ? use->count - use->errors : 0;
        call->ns += use->ns;
        call->saves_ns += use->saves_ns;
        profile->count += use->count;
        profile->priced_ns += use->ns;
    }
    struct call *end = profile->calls + profile->call_count;
    for (struct call *call = profile->calls; call < end; call++) {
        prefer_samples(profile, call);
        profile->calls_ns += call->ns;
    }
    /* The calls cannot have taken longer than the program. */
    bool too_much = profile->source != SOURCE_TRACE && profile->calls_ns > profile->usage.cpu_ns;
    double scale = too_much ? profile->usage.cpu_ns / profile->calls_ns : 1;
    profile->caveats[CAVEAT_CAPPED] = scale < 0.8;
    for (struct call *call = profile->calls; call < end; call++) {
        call->ns *= scale;
        profile->saves_ns += call->saves_ns *= scale;
    }
    profile->calls_ns *= scale;
    profile->crossing_ns =
        least(profile->calls_ns, scale * profile->count * profile->bare_crossing_ns);
    qsort(profile->calls, (size_t)profile->call_count, sizeof *end, most_expensive_first);
}
