/* Counts calls as they are traced, in a hash table for each period. */
#include "profile/add_up/add_up.h"

#include <string.h>

void usage_add(struct usage *usage, const struct usage *more, double times) {
    usage->wall_ns = most(0, usage->wall_ns + times * more->wall_ns);
    usage->cpu_ns = most(0, usage->cpu_ns + times * more->cpu_ns);
    usage->system_ns = least(usage->cpu_ns, most(0, usage->system_ns + times * more->system_ns));
    usage->sleeps = most(0, usage->sleeps + times * more->sleeps);
    for (int kind = KIND_READ; kind <= KIND_WRITE; kind++) {
        usage->transfers[kind] = most(0, usage->transfers[kind] + times * more->transfers[kind]);
        usage->bytes[kind] = most(0, usage->bytes[kind] + times * more->bytes[kind]);
    }
}

const struct entry *tally_find(const struct period *period, int number, enum descriptor descriptor,
                               const char *target) {
    uint32_t hash = (uint32_t)number * DESCRIPTOR_COUNT + descriptor;
    for (const char *at = target; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 16777619;
    for (;; hash++) {
        const struct entry *entry = &period->slots[hash % PERIOD_SLOTS];
        if (entry->sums[CALLS] == 0 ||
            (entry->number == number && entry->descriptor == descriptor &&
             !strcmp(entry->target, target)))
            return entry;
    }
}

/* A busy target turns up early. So once the table is half full, new targets go uncounted, and once
 * it is nearly full, so do new names. */
static struct entry *entry_for(struct period *period, const struct call *call) {
    struct entry key = {call->number, call->descriptor, .target = ""};
    const struct entry *found = tally_find(period, key.number, key.descriptor, call->target);
    if (found->sums[CALLS] > 0)
        return &period->slots[found - period->slots];
    if (period->used_slots < PERIOD_SLOTS / 2)
        memcpy(key.target, call->target, TARGET_SIZE);
    if (period->used_slots > PERIOD_SLOTS - 4)
        key = (struct entry){.number = OTHER_CALL};
    found = tally_find(period, key.number, key.descriptor, key.target);
    struct entry *entry = &period->slots[found - period->slots];
    if (entry->sums[CALLS] == 0) {
        *entry = key;
        period->used_slots++;
    }
    return entry;
}

bool tally_call(struct recording *recording, const struct call *call) {
    enum { LARGEST_ERRNO = 4095 };
    if (recording->periods[recording->period].calls == PERIOD_CALLS &&
        recording->period < MOST_PERIODS - MOST_STRETCHES)
        recording->period++;
    struct period *period = &recording->periods[recording->period];
    struct entry *entry = entry_for(period, call);
    double *sums = entry->sums;
    period->calls += period->calls < PERIOD_CALLS;
    sums[CALLS]++;
    sums[ERRORS] += call->result < 0 && call->result >= -LARGEST_ERRNO;
    sums[WORK_NS] += call->work_ns;
    sums[BEFORE_NS] += call->before_ns;
    sums[WAITING_NS] += call->waiting_ns;
    const struct call_type *type = call_type(call->number);
    if (call->result >= 0 &&
        (moves_bytes(call->number) || type->in_proc_io[KIND_READ] || type->kind == KIND_RANDOM)) {
        bool is_small = call->result > 0 && call->result < SMALL_SIZE;
        sums[EMPTY] += call->result == 0;
        sums[BYTES] += (double)call->result;
        sums[SMALL] += is_small;
        sums[SMALL_BYTES] += is_small ? (double)call->result : 0;
        sums[SMALL_WORK_NS] += is_small ? call->work_ns : 0;
    }
    return note_patterns(call, entry);
}
