/* A window shows a thread's mix of calls, but not its pace, which tracing changes. The pace of the
 * span before comes from something that the kernel counts in both: reads and writes, page faults,
 * or sleeps. Failing those, it is CPU time if calls are far apart. If not, it is kernel exit. */
#include "profile/estimate.h"

#include "core/stats.h"
#include "system/clock.h"
#include "system/process.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ENDS_BEFORE_CHURN = 4 };
static const double BRIEF_NS = 0.3e9;

static struct profile *profile;
static struct stop_cost stop;

/* In `returning`, a call counts for the nanoseconds of kernel exit that it stands for. */
static struct tally seen, paced, returning, at_least, newborn;
static struct progress known, born;
static double covered_ns, uncovered_ns, stopped_ns;

/* When processes began to come and go, or 0. */
static double churn_began_at;

bool estimate_sees_churn(void) {
    return churn_began_at > 0;
}

/* One stretch of so short a life says little of the rest. */
static bool is_brief(const struct task *task) {
    return estimate_sees_churn() && task->met_at > churn_began_at && task->cpu_ns < BRIEF_NS;
}

static bool step(pid_t id, int request) {
    return !trace(request, id, 0, 0) && waitpid(id, NULL, 0) == id;
}

/* A filter may refuse ptrace by killing the caller, as systemd's do. */
static bool survives_tracing(void) {
    int status = 0;
    pid_t child = process_fork();
    if (child == 0) {
        trace(INTERRUPT, getpid(), 0, 0);
        _exit(0);
    }
    return child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status);
}

bool time_stop(struct stop_cost *cost) {
    enum { STOPS = 61 };
    double times[STOPS];
    pid_t child = survives_tracing() ? process_fork() : -1;
    if (child == 0)
        for (;;)
            syscall(SYS_getppid);
    bool works = child > 0 && !trace(SEIZE, child, 0, MARK_CALLS) && step(child, INTERRUPT) &&
                 ask_about_call(child, &(struct stopped_call){0});
    for (int i = 0; i < STOPS; i++) {
        double start = monotonic_ns();
        works = works && step(child, TO_NEXT_CALL);
        times[i] = monotonic_ns() - start;
    }
    if (child > 0 && !kill(child, SIGKILL))
        waitpid(child, NULL, 0);
    cost->wall_ns = stats_median(times, STOPS);
    cost->cpu_ns = cost->wall_ns / 3; /* until estimate_stop has measured it */
    return works;
}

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
    exits_drain(&task->exits);
    task->span_exit_ns += task->exits.ns;
    task->window_stops = 0;
}

void estimate_call(const struct task *task, int64_t result) {
    /* What comes once in a life is no part of its pace. */
    bool is_once = !result && task_is_in(task, "exit exit_group execve") && !task->born_traced &&
                   !is_brief(task);
    tally_count(is_once ? &seen : task->window, task->name, task->descriptor, result, 1);
    /* A sync is slow enough to be timed between two stops, and no scratch file would be like it. */
    if (task->entered_cpu_ns > 0) {
        struct call *call = profile_call(profile, task->name);
        call->timed++;
        call->timed_wall_ns += most(0, monotonic_ns() - task->entered_at - 2 * stop.wall_ns);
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

static void cover_span(struct task *task, struct tally *tally, const struct tally *mix,
                       double times) {
    tally_add(tally, mix, times);
    covered_ns += task->span.cpu_ns;
    known.faults += task->span.faults;
    task->has_estimate = true;
    task->span = (struct progress){0};
    task->span_exit_ns = 0;
}

static void estimate_span(struct task *task, struct progress window, double calls) {
    double times = calls > 0 ? windows_in_span(task, window, calls) : 0;
    double by_cpu = task->span.cpu_ns / (window.cpu_ns + stop.cpu_ns);
    bool is_dense = calls >= 20 && window.cpu_ns < 4 * calls * stop.cpu_ns;
    if (times >= 0) {
        cover_span(task, &paced, task->window, times);
        exits_close(&task->exits);
    } else if (task->exits.ring.control) {
        tally_add(&at_least, task->window, by_cpu);
        cover_span(task, &returning, task->window, task->span_exit_ns / calls);
    } else if (is_dense && exits_open(&task->exits, task->id, least(500e3, 50 * stop.wall_ns))) {
        uncovered_ns += task->span.cpu_ns;
        task->span = (struct progress){0};
    } else {
        profile->caveats[CAVEAT_ROUGH] |= is_dense;
        cover_span(task, &paced, task->window, by_cpu);
    }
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
    if (task->born_traced || is_brief(task)) {
        tally_add(&newborn, task->window, 1);
        born.cpu_ns += window.cpu_ns;
        born.faults += window.faults;
    }
    /* A thread that slept through the window keeps its span for the next. */
    if (!is_brief(task) && (calls > 0 || window.cpu_ns > 10 * stop.cpu_ns) &&
        (task->span.cpu_ns > 0 || calls > 200))
        estimate_span(task, window, calls);
    exits_drain(&task->exits);
    task->exits.ns = 0;
    task->born_traced = false;
    if (calls > 0 || !task->last_window) {
        free(task->last_window);
        task->last_window = task->window;
    } else {
        free(task->window);
    }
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
    if (place == JUST_RETURNED)
        profile->returning_ns += ns;
}

static void account_for_rest(struct task *task) {
    estimate_close(task);
    task->span.cpu_ns += most(0, task->cpu_ns - task->mark.cpu_ns);
    if (task->exits.ring.control)
        cover_span(task, &returning, task->last_window,
                   (task->span_exit_ns + task->exits.ns) /
                       tally_calls(task->last_window, KIND_COUNT));
    else if (task->has_estimate)
        uncovered_ns += task->span.cpu_ns;
}

void estimate_forget(struct task *task) {
    static int ended;
    if (task->id == task->process && ++ended == ENDS_BEFORE_CHURN) {
        churn_began_at = monotonic_ns();
        newborn.length = 0; /* Those were only beginnings. */
        born = (struct progress){0};
    }
    account_for_rest(task);
    task_forget(task);
}

static bool fits_mean(const struct use *use, double mean_bytes) {
    return use->bytes < 2 * mean_bytes * use->count && 2 * use->bytes > mean_bytes * use->count;
}

/* The kernel's own totals of reads and writes are exact. Those that no window paced are taken to
 * act on what others of their size did. */
static void fit_to_total(enum call_kind kind, double total, double bytes) {
    double missing = most(0, total - tally_io(&seen, kind));
    double estimated = tally_io(&paced, kind);
    struct use busiest = {0};
    for (const struct use *use = seen.uses; use < seen.uses + seen.length; use++)
        if (call_is_in_proc_io(use->name, kind) && use->count > busiest.count &&
            fits_mean(use, bytes / total))
            busiest = *use;
    if (estimated < 1 && missing > 100)
        tally_count(&paced, kind == KIND_READ ? "read" : "write", busiest.descriptor,
                    (long long)(bytes / total), missing);
    for (struct use *use = paced.uses; use < paced.uses + paced.length && estimated >= 1; use++)
        if (call_is_in_proc_io(use->name, kind)) {
            use->count *= missing / estimated;
            use->errors *= missing / estimated;
            use->bytes *= missing / estimated;
        }
}

/* Processes too brief to be found or paced are taken to be like those seen in windows. */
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
        double exit_ns = returning.length ? time_exit() : 0;
        /* Where samples do not land in kernel exit, as under an emulator, they count too few. */
        bool failed = exit_ns <= 0 || tally_calls(&returning, KIND_COUNT) / exit_ns <
                                          tally_calls(&at_least, KIND_COUNT) / 2;
        tally_add(&paced, failed ? &at_least : &returning, failed ? 1 : 1 / exit_ns);
        profile->caveats[CAVEAT_ROUGH] |= failed && returning.length + at_least.length;

        tally_add(&paced, &paced, covered_ns > 0 ? least(3, uncovered_ns / covered_ns) : 0);
        add_unmet(usage);
        if (usage->reads.calls + usage->writes.calls > 0) {
            fit_to_total(KIND_READ, usage->reads.calls, usage->reads.bytes);
            fit_to_total(KIND_WRITE, usage->writes.calls, usage->writes.bytes);
        }
        tally_add(&profile->tally, &paced, 1);
    }
    profile->caveats[CAVEAT_ROUGH] &= profile->estimated;
    stopped_ns = least(stopped_ns, 0.75 * usage->cpu_ns);
    profile->caveats[CAVEAT_SHORT] = stopped_ns > 0.25 * usage->cpu_ns;
    usage->cpu_ns -= stopped_ns;
    usage->system_ns = least(usage->cpu_ns, most(0, usage->system_ns - stopped_ns));
    usage->sleeps = most(0, usage->sleeps - stops);
}
