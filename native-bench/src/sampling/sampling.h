/* `run --sample` profiles the null call's loop, as a check on the breakdown by differences. */
#ifndef SYSCOST_SAMPLING_H
#define SYSCOST_SAMPLING_H

#include "probes/probe.h"
#include "sampling/event.h"
#include "sampling/symbols.h"

/* Its key under a result's `skipped`. */
#define SAMPLING_ID "sampling"

/* All zeros if sampling was not asked for. */
struct sampled {
    enum event_kind event;
    uint32_t samples; /* 0 if there is a reason */
    /* On the one instruction after the syscall's. A sample that falls due on the way out, with
     * interrupts off, is taken there. */
    uint32_t after_syscall;
    uint32_t other_user;
    struct function_counts kernel;
    char reason[REASON_SIZE];
};

/* Samples this thread, on the core where it is, for about a second. */
void sampling_run(struct sampled *sampled);

/* Why perf_event_open gave `error` at this perf_event_paranoid, and what would change that. */
const char *sampling_explain_refusal(int error, long long paranoid);

#endif
