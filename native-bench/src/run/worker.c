#include "run/worker.h"

#include "run/layout.h"
#include "system/process.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A worker's first stall is forgiven, because it may be Ctrl-Z or a laptop's closed lid. */
enum { THIS_PROCESS = 1, STALL_LIMIT_S = 10, STALLS_FORGIVEN = 1 };

static void supervise(const struct harness *harness, struct shift shift);

/* Each toggle runs in its own fork of this layout. The order rotates from layout to layout, so that
 * no toggle always comes first. */
static void try_each_toggle(const struct assignment *assignment) {
    const struct record *record = assignment->harness.record;
    int members[MAX_SERIES];
    uint32_t count = 0;
    for (int i = 0; i < record->series_count; i++)
        if (shift_includes(&assignment->shift, record, i))
            members[count++] = i;
    struct shift shift = assignment->shift;
    for (uint32_t i = 0; i < count; i++) {
        shift.only_series = members[(i + shift.layout) % count];
        supervise(&assignment->harness, shift);
    }
}

static int work(const struct assignment *assignment) {
    if (assignment->shift.stage == STAGE_TOGGLES && assignment->shift.only_series == NO_SERIES)
        try_each_toggle(assignment);
    else
        harness_work(&assignment->harness, &assignment->shift);
    return 0;
}

static int work_in_child(void *argument) {
    const struct assignment *assignment = argument;
    alarm(STALL_LIMIT_S + (unsigned)(assignment->shift.duration_ns / 1e9));
    if (assignment->shift.only_series == NO_SERIES)
        layout_renew();
    return work(assignment);
}

void worker_serve(int argc, char **argv) {
    const struct assignment *assignment = layout_arrive(argc, argv);
    if (assignment)
        _exit(work(assignment));
}

static void explain(struct subject *subject, struct outcome outcome) {
    if (outcome.ending == PROCESS_NOT_STARTED) {
        errno = outcome.code;
        refused(subject, "fork");
    } else if (outcome.ending == PROCESS_EXITED) {
        declined(subject, "its process exited early");
    } else if (outcome.code == SIGSYS) {
        declined(subject, "killed by a seccomp filter (SIGSYS)");
    } else if (outcome.code == SIGKILL) {
        declined(subject, "killed (SIGKILL), probably for lack of memory");
    } else if (outcome.code == SIGALRM) {
        declined(subject, "it did not finish in time");
    } else {
        snprintf(subject->reason, sizeof subject->reason, "killed by signal %d (%s)", outcome.code,
                 strsignal(outcome.code));
    }
}

/* Blames the series that was running, or the whole shift if none was. */
static void assign_blame(struct record *record, const struct shift *shift, struct outcome outcome) {
    bool stalled = outcome.ending == PROCESS_KILLED && outcome.code == SIGALRM;
    for (int i = 0; i < record->series_count; i++) {
        if (!shift_includes(shift, record, i) ||
            (record->running != NO_SERIES && record->running != i))
            continue;
        if (stalled && record->series[i].stalls++ < STALLS_FORGIVEN)
            continue;
        explain(&record->series[i].subject, outcome);
        record_fail(record, i);
    }
}

static bool has_work(const struct record *record, const struct shift *shift) {
    for (int i = 0; i < record->series_count; i++)
        if (shift_includes(shift, record, i))
            return true;
    return false;
}

static void supervise(const struct harness *harness, struct shift shift) {
    struct record *record = harness->record;
    bool is_whole_stage = shift.only_series == NO_SERIES;
    while (has_work(record, &shift)) {
        shift.worker = THIS_PROCESS + ++record->workers;
        record->running = NO_SERIES;
        struct assignment assignment = {*harness, shift};
        if (is_whole_stage)
            layout_offer(&assignment);
        struct outcome outcome = process_run(work_in_child, &assignment);
        if (is_whole_stage && !layout_settle(harness))
            continue;
        if (outcome.ending == PROCESS_EXITED && outcome.code == 0)
            return;
        /* A child that is killed before any probe ran has met a filter that kills every child. */
        if (outcome.ending == PROCESS_KILLED && outcome.code == SIGSYS &&
            record->running == NO_SERIES) {
            process_forbid_children();
            continue;
        }
        /* Toggles cannot run in this process, as they would stay on for the rest of the run. */
        if (outcome.ending == PROCESS_NOT_STARTED && shift.stage != STAGE_TOGGLES) {
            shift.worker = THIS_PROCESS;
            harness_work(harness, &shift);
            return;
        }
        assign_blame(record, &shift, outcome);
    }
}

void worker_run(const struct harness *harness, enum stage stage, double duration_ns) {
    supervise(harness, (struct shift){.stage = stage,
                                      .only_series = NO_SERIES,
                                      .duration_ns = duration_ns,
                                      .layout = ++harness->record->layouts});
}
