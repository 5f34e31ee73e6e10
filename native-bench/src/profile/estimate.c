/* A window shows a thread's mix of calls, but not its pace, which tracing changes. The pace of the
 * span before comes from something that the kernel counts in both: reads and writes, page faults,
 * or sleeps. Failing those, it is CPU time if calls are far apart. If not, it is kernel exit, which
 * takes about as long in every call, so that the samples that land there count the calls. */
#include "profile/estimate.h"

#include "core/stats.h"

#include <stdlib.h>

static struct profile *profile;
static struct stop_cost stop;

/* In `returning`, a call counts for the nanoseconds of kernel exit that it stands for. */
static struct tally seen, paced, returning, by_cpu, newborn;
static struct progress known, born;
static double covered_ns, uncovered_ns, stopped_ns, returns, dense_ns;

void estimate_begin(struct profile *into, struct stop_cost cost) {
    profile = into;
    stop = cost;
}

static void advance(struct task *task, struct progress *by) {
    struct progress now = task_progress(task);
    by->cpu_ns += most(0, now.cpu_ns - task->mark.cpu_ns);
    by->io += most(0, now.io - task->mark.io);
    by->faults += most(0, now.faults - task->mark.faults);
    by->sleeps += most(0, now.sleeps - task->mark.sleeps);
    task->mark = now;
}

/* What a stop costs changes with the cores that the two sides are on. So some of the times between
 * two stops are measured, and the shorter ones are taken to hold nothing else. */
void estimate_stop(struct task *task) {
    enum { KEPT = 12, EVERY = 7 };
    static double times[KEPT];
    static size_t count;
    stopped_ns += stop.cpu_ns;
    if (!task->window || ++task->window_stops % EVERY > 1 || task->window_stops < EVERY)
        return;
    double before = task->stop_cpu_ns;
    task->stop_cpu_ns = task_cpu_ns(task);
    if (task->window_stops % EVERY == 0)
        return;
    times[count++ % KEPT] = task->stop_cpu_ns - before;
    if (count % KEPT == 0) {
        stats_sort(times, KEPT);
        stop.cpu_ns = least(times[KEPT / 3], stop.wall_ns);
    }
}

void estimate_open(struct task *task) {
    if (task->window)
        return;
    if (!(task->window = calloc(1, sizeof *task->window)))
        abort();
    advance(task, &task->span);
    task->window_stops = 0;
}

void estimate_call(const struct task *task, int64_t result) {
    tally_count(task->window, task->name, task->descriptor, result, 1);
    /* A sync is slow enough to be timed between two stops, and no scratch file would be like it. */
    if (task->entered_cpu_ns > 0) {
        struct call *call = profile_call(profile, task->name);
        call->timed++;
        call->timed_ns += most(0, task_cpu_ns(task) - task->entered_cpu_ns - stop.cpu_ns);
    }
}

/* How many such windows the span is worth, or -1 if nothing was counted in both. */
static double windows_in_span(const struct task *task, struct progress window, double calls) {
    double io = tally_io(task->window, KIND_READ) + tally_io(task->window, KIND_WRITE);
    double mappings = tally_calls(task->window, KIND_MEMORY);

    if (io > 0 && io >= calls / 8)
        return task->span.io / io;
    if (mappings > calls / 4 && window.faults > mappings / 4)
        return task->span.faults / window.faults;
    if (window.sleeps > calls / 4)
        return task->span.sleeps / window.sleeps;

    return -1;
}

void estimate_close(struct task *task) {
    if (!task->window)
        return;
    struct progress window = {0};
    advance(task, &window);
    double calls = tally_calls(task->window, KIND_COUNT);
    tally_add(&seen, task->window, 1);
    task->looked_cpu_ns += window.cpu_ns;
    known.cpu_ns += window.cpu_ns;
    known.faults += window.faults;
    window.cpu_ns = most(window.cpu_ns / 3, window.cpu_ns - 2 * calls * stop.cpu_ns);
    if (task->born_traced) {
        tally_add(&newborn, task->window, 1);
        born.cpu_ns += window.cpu_ns;
        born.faults += window.faults;
    } else if (calls > 0 || window.cpu_ns > 10 * stop.cpu_ns) {
        double times = calls > 0 ? windows_in_span(task, window, calls) : 0;
        tally_add(times < 0 ? &returning : &paced, task->window,
                  times < 0 ? task->returning_ns / calls : times);
        if (times < 0) {
            tally_add(&by_cpu, task->window, task->span.cpu_ns / (window.cpu_ns + stop.cpu_ns));
            dense_ns += window.cpu_ns < 2 * calls * stop.cpu_ns ? task->span.cpu_ns : 0;
            returns += task->returns;
        }
        covered_ns += task->span.cpu_ns;
        known.faults += task->span.faults;
        task->has_estimate = true;
        task->span = (struct progress){0};
        task->returning_ns = task->returns = 0;
    }
    task->born_traced = false;
    free(task->window);
    task->window = NULL;
}

void estimate_look(struct task *task, enum place place) {
    double cpu_ns = task_cpu_ns(task);

    double ns = most(0, cpu_ns - task->looked_cpu_ns - stop.cpu_ns);
    task->looked_cpu_ns = cpu_ns;
    if (place == IN_CALL) {
        struct call *call = profile_call(profile, task->name);
        call->looks++;
        call->running_ns += ns;
    }
    if (place == JUST_RETURNED) {
        task->returns++;
        task->returning_ns += ns;
        profile->returning_ns += ns;
    }
}

bool estimate_counts_by_looks(void) {
    return dense_ns > 0.1 * covered_ns;
}

static void account_for_rest(struct task *task) {
    estimate_close(task);
    if (task->has_estimate)
        uncovered_ns += task->span.cpu_ns + most(0, task->cpu_ns - task->mark.cpu_ns);
}

void estimate_forget(struct task *task) {
    account_for_rest(task);
    task_forget(task);
}

/* The kernel's own totals of reads and writes are exact. */
static void fit_to_total(enum call_kind kind, double total, double bytes) {
    double missing = most(0, total - tally_io(&seen, kind));
    double estimated = tally_io(&paced, kind);
    if (estimated < 1 && missing > 100)
        tally_count(&paced, kind == KIND_READ ? "read" : "write", ON_NOTHING,
                    (long long)(bytes / total), missing);
    for (struct use *use = paced.uses; use < paced.uses + paced.length && estimated >= 1; use++)
        if (call_is_in_proc_io(use->name, kind)) {
            use->count *= missing / estimated;
            use->errors *= missing / estimated;
            use->bytes *= missing / estimated;
        }
}

/* Processes too brief to be found are taken to be like those that were born in a window. */
static void add_unmet(const struct usage *usage) {
    double unmet_ns = usage->cpu_ns - known.cpu_ns - covered_ns - uncovered_ns;
    bool faults = born.faults > tally_calls(&newborn, KIND_COUNT) / 8;
    if (unmet_ns > 0.15 * usage->cpu_ns && born.cpu_ns > 0)
        tally_add(&paced, &newborn,
                  faults ? (usage->faults - known.faults) / born.faults : unmet_ns / born.cpu_ns);
}

void estimate_finish(double stops) {
    struct usage *usage = &profile->usage;
    for (struct task *task = all_tasks; task; task = task->next)
        account_for_rest(task);
    tally_add(&profile->tally, &seen, 1);
    if (profile->estimated) {
        double return_ns = returns >= (estimate_counts_by_looks() ? 8 : 100) ? time_return() : 0;
        tally_add(&paced, return_ns > 0 ? &returning : &by_cpu, return_ns > 0 ? 1 / return_ns : 1);
        profile->caveats[CAVEAT_ROUGH] = estimate_counts_by_looks() && returns < 50;
        tally_add(&paced, &paced, covered_ns > 0 ? least(1, uncovered_ns / covered_ns) : 0);
        add_unmet(usage);
        if (usage->reads.calls + usage->writes.calls > 0) {
            fit_to_total(KIND_READ, usage->reads.calls, usage->reads.bytes);
            fit_to_total(KIND_WRITE, usage->writes.calls, usage->writes.bytes);
        }
        tally_add(&profile->tally, &paced, 1);
    }
    stopped_ns = least(stopped_ns, 0.75 * usage->cpu_ns);
    profile->caveats[CAVEAT_SHORT] = stopped_ns > 0.25 * usage->cpu_ns;
    usage->cpu_ns -= stopped_ns;
    usage->system_ns = least(usage->cpu_ns, most(0, usage->system_ns - stopped_ns));
    usage->sleeps = most(0, usage->sleeps - stops);
}
