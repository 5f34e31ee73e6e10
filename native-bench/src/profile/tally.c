#include "profile/profile.h"

#include <stdlib.h>
#include <string.h>

/* Wide classes, so that a loop of tiny reads is not averaged with a few large ones. */
static int size_class(long long bytes) {
    return (bytes > 0) + (bytes >= 256) + (bytes >= 4096) + (bytes >= BATCH_BYTES / 2);
}

static struct use *find_use(struct profile *profile, const char *name, enum descriptor descriptor,
                            long long result) {
    for (struct use *use = profile->uses; use < profile->uses + profile->use_count; use++)
        if (use->descriptor == descriptor && !strcmp(use->name, name) &&
            (!moves_bytes(use->kind) || use->size_class == size_class(result)))
            return use;
    if (profile->use_count == MAX_USES)
        return &profile->uses[MAX_USES - 1];
    if (profile->use_count == MAX_USES - 1)
        name = "other";
    struct use *use = &profile->uses[profile->use_count++];
    *use = (struct use){.kind = call_kind(name), .descriptor = descriptor};
    use->size_class = moves_bytes(use->kind) ? size_class(result) : 0;
    snprintf(use->name, sizeof use->name, "%s", name);
    return use;
}

void profile_count(struct profile *profile, const char *name, enum descriptor descriptor,
                   long long result, double times) {
    enum { LARGEST_ERRNO = 4095 };
    struct use *use = find_use(profile, name, descriptor, result);
    use->count += times;
    if (result < 0 && result >= -LARGEST_ERRNO)
        use->errors += times;
    if (use->size_class)
        use->bytes += times * (double)result;
}

void profile_scale(struct profile *profile, double factor) {
    for (struct use *use = profile->uses; use < profile->uses + profile->use_count; use++) {
        use->count *= factor;
        use->errors *= factor;
        use->bytes *= factor;
    }
}

double profile_io_calls(const struct profile *profile, enum call_kind kind) {
    double count = 0;
    for (const struct use *use = profile->uses; use < profile->uses + profile->use_count; use++)
        if (use->kind == kind && call_is_in_proc_io(use->name))
            count += use->count;
    return count;
}

/* Only what another process feeds or drains depends on pace. */
static bool depends_on_pace(const struct use *use, enum call_kind kind) {
    return use->kind == kind && call_is_in_proc_io(use->name) && has_peer(use->descriptor);
}

static void reconcile(struct profile *profile, enum call_kind kind, double untraced) {
    double traced = profile_io_calls(profile, kind);
    double gap = untraced > traced ? untraced - traced : traced - untraced;
    if (gap < 500 || gap < 0.1 * traced)
        return;
    double paced = 0;
    for (int i = 0; i < profile->use_count; i++)
        paced += depends_on_pace(&profile->uses[i], kind) ? profile->uses[i].count : 0;
    double wanted = untraced - (traced - paced);
    bool explained = paced >= 100 && wanted > 0;
    profile->caveats[explained ? CAVEAT_RESCALED : CAVEAT_RUNS_DIFFER] = true;
    for (struct use *use = profile->uses; use < profile->uses + profile->use_count; use++)
        if (explained && depends_on_pace(use, kind)) {
            use->count *= wanted / paced;
            use->errors *= wanted / paced;
            use->bytes = use->size_class && use->bytes < use->count ? use->count : use->bytes;
        }
}

void profile_reconcile(struct profile *profile) {
    if (!profile->usage.has_io)
        return;
    reconcile(profile, KIND_READ, profile->usage.reads.calls);
    reconcile(profile, KIND_WRITE, profile->usage.writes.calls);
}

static int dearest_first(const void *first, const void *second) {
    const struct call *a = first;
    const struct call *b = second;
    return a->ns == b->ns ? strcmp(a->name, b->name) : a->ns < b->ns ? 1 : -1;
}

static int busiest_first(const void *first, const void *second) {
    const struct use *a = first;
    const struct use *b = second;
    return (a->count < b->count) - (a->count > b->count);
}

static struct call *find_call(struct profile *profile, const struct use *use) {
    for (int i = 0; i < profile->call_count; i++)
        if (!strcmp(profile->calls[i].name, use->name))
            return &profile->calls[i];
    struct call *call = &profile->calls[profile->call_count++];
    *call = (struct call){.descriptor = use->descriptor, .typical_bytes = use->bytes / use->count};
    memcpy(call->name, use->name, sizeof call->name);
    return call;
}

void profile_add_up(struct profile *profile) {
    qsort(profile->uses, (size_t)profile->use_count, sizeof profile->uses[0], busiest_first);
    double priced_ns = 0;
    for (int i = 0; i < profile->use_count; i++)
        priced_ns += profile->uses[i].ns;
    /* The calls cannot have taken longer than the program. */
    double scale = priced_ns > profile->usage.cpu_ns ? profile->usage.cpu_ns / priced_ns : 1;
    profile->caveats[CAVEAT_CAPPED] = scale < 0.8;

    for (const struct use *use = profile->uses; use < profile->uses + profile->use_count; use++) {
        struct call *call = find_call(profile, use);
        call->count += use->count;
        call->errors += use->errors;
        call->empty += moves_bytes(use->kind) && !use->size_class ? use->count - use->errors : 0;
        call->ns += scale * use->ns;
        call->saves_ns += scale * use->saves_ns;
        profile->count += use->count;
        profile->saves_ns += scale * use->saves_ns;
    }
    profile->calls_ns = scale * priced_ns;
    profile->crossing_ns = scale * profile->count * profile->bare_crossing_ns;
    qsort(profile->calls, (size_t)profile->call_count, sizeof profile->calls[0], dearest_first);
}
