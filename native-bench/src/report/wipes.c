#include "report/wipes.h"

#include "core/stats.h"
#include "report/json.h"
#include "run/entries.h"

#include <string.h>

const char *const WIPE_VERDICT_NAMES[] = {"wiped", "crowded out", "kept", "unclear"};

static const double FEWEST_CYCLES = 50;
static const double LEAST_GROWTH = 1.25;
static const double MOSTLY = 0.6;
static const double SOME = 0.3;
static const double HARDLY = 0.15;

/* At each size that can tell: the share of the entries that a call lost, and one entry's cost. */
struct losses {
    int count;
    double share[MAX_WIPE_SIZES], after_call[MAX_WIPE_SIZES], when_cold[MAX_WIPE_SIZES];
};

/* What the entries beyond the smallest size add. A cost that is paid once drops out. */
static double rise(const struct wipe_curves *curves, enum wipe_state state, int at) {
    const double *warm = curves->cycles[WIPE_WARM];
    return curves->cycles[state][at] - warm[at] - (curves->cycles[state][0] - warm[0]);
}

static struct losses find_losses(const struct wipe_curves *curves) {
    struct losses losses = {0};
    for (int at = 1; at < curves->count; at++) {
        double cold = rise(curves, WIPE_COLD, at);
        /* Once the work outgrows the structure, warm is cold too. */
        if (losses.count > 0 && cold < LEAST_GROWTH * rise(curves, WIPE_COLD, at - 1))
            break;
        if (cold < FEWEST_CYCLES)
            continue;
        double entries = curves->size[at] - curves->size[0];
        losses.share[losses.count] = rise(curves, WIPE_CALL, at) / cold;
        losses.after_call[losses.count] = rise(curves, WIPE_CALL, at) / entries;
        losses.when_cold[losses.count++] = cold / entries;
    }
    return losses;
}

static enum wipe_verdict verdict_of(const double *share, int count, bool noisy) {
    bool wiped = true, kept = true, rising = true;
    for (int i = 0; i < count; i++) {
        wiped &= share[i] >= MOSTLY;
        kept &= share[i] >= -SOME && share[i] <= HARDLY;
        rising &= i == 0 || share[i] >= share[i - 1] - HARDLY;
    }
    if (kept || wiped)
        return kept ? KEPT : WIPED;
    /* Another thread on the core crowds entries out too. */
    if (noisy)
        return UNCLEAR;
    double first = share[0];
    double last = share[count - 1];
    return rising && first >= -SOME && first <= SOME && last > HARDLY && last - first >= HARDLY
               ? CROWDED_OUT
               : UNCLEAR;
}

struct wipe wipe_judge(const struct wipe_curves *curves) {
    struct losses losses = find_losses(curves);
    if (losses.count < 2)
        return (struct wipe){UNCLEAR, 0};
    enum wipe_verdict verdict = verdict_of(losses.share, losses.count, curves->noisy);
    double *costs = verdict == WIPED ? losses.after_call : losses.when_cold;
    return (struct wipe){verdict, stats_median(costs, (size_t)losses.count)};
}

static bool read_curve(const struct run *run, const char *id, enum wipe_state state,
                       struct wipe_curves *curves) {
    for (struct entry entry = {0}; entry_next(run, &entry);) {
        if (entry.kind != ENTRY_SWEEP || strcmp(entry.probe->id, id) != 0)
            continue;
        curves->noisy |= entry.noisy;
        if (entry.measured < curves->count)
            curves->count = entry.measured;
        for (int at = 0; at < curves->count; at++) {
            curves->size[at] = entry.series[at].subject.size;
            curves->cycles[state][at] = json_as_saved(entry.figures[at].cycles);
        }
        return true;
    }
    return false;
}

#define STRUCTURE(id, name, unit, first, last)                                                     \
    {name, {"wipe_" #id "_warm", "wipe_" #id "_call", "wipe_" #id "_cold"}},
static const struct {
    const char *name;
    const char *sweeps[WIPE_STATES];
} STRUCTURES[] = {EACH_STRUCTURE(STRUCTURE)};

static struct wipe judge_structure(const struct run *run, size_t structure) {
    struct wipe_curves curves = {.noisy = run->causes & 1U << CAUSE_BUSY_SIBLING,
                                 .count = MAX_WIPE_SIZES};
    for (enum wipe_state state = 0; state < WIPE_STATES; state++)
        if (!read_curve(run, STRUCTURES[structure].sweeps[state], state, &curves))
            return (struct wipe){WIPE_VERDICTS, 0};
    return wipe_judge(&curves);
}

void wipes_print(FILE *out, const struct run *run) {
    bool any = false;
    for (enum wipe_verdict verdict = 0; verdict < WIPE_VERDICTS; verdict++) {
        int listed = 0;
        for (size_t i = 0; i < LENGTH(STRUCTURES); i++) {
            struct wipe wipe = judge_structure(run, i);
            if (wipe.verdict != verdict)
                continue;
            if (!listed++)
                fprintf(out, "%s %s:", any ? ";" : "\nAfter a call,", WIPE_VERDICT_NAMES[verdict]);
            fprintf(out, "%s %s", listed > 1 ? "," : "", STRUCTURES[i].name);
            if (verdict == WIPED)
                fprintf(out, " (%.0f cycles an entry to refill)", wipe.refill_cycles);
            any = true;
        }
    }
    if (any)
        fputs(".\n", out);
}
