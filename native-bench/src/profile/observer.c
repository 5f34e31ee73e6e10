#include "profile/observer.h"

#include "profile/estimate.h"
#include "profile/guess.h"
#include "profile/launch.h"
#include "profile/proc.h"
#include "profile/sightings.h"
#include "profile/tracer.h"
#include "system/clock.h"
#include "system/cpus.h"

#include <errno.h>
#include <float.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* A window lasts for about this many stops, two a call. The first holds most start-ups whole. */
enum { FIRST_WINDOW = 800, WINDOW = 150, BIRTH = 600, LIVES = 4000 };
/* The time until the next of each, as a multiple of the CPU time that the last took. */
enum { WINDOW_GAP = 100, LIVES_GAP = 25, LOOK_GAP = 60, SCAN_GAP = 80 };

static struct observation *watch;
static struct stop_cost stop;
static struct open_ends first_ends, last_ends;
static struct usage first_usage;
static cpu_set_t allowed;
static double began, scanned_at, next_scan, next_look, next_window, armed_for;
static struct { double size, left, opened_at, updated_at, stops, births; } window;

/* Our own CPU time since this was last asked. */
static double spent_ns(void) {
    static double last;
    double before = last;
    return (last = clock_ns(CLOCK_THREAD_CPUTIME_ID)) - before;
}

static double around(double mean) {
    return mean * (0.5 + drand48());
}

/* Waiting counts while no thread can run, or one waits for a disk. The last to run is the cause. */
static void sample_waiting(double ns) {
    const struct task *waiter = NULL;
    bool runs = watch->exact;
    for (const struct task *task = all_tasks; task; task = task->next) {
        runs |= task->state == 'R' || task->state == 't';
        if (task->state == 'D' ||
            (task->state == 'S' &&
             (!waiter || (waiter->state != 'D' && task->ran_at > waiter->ran_at))))
            waiter = task;
    }
    char name[CALL_NAME_SIZE];
    if (waiter && (waiter->state == 'D' || !runs) && task_sleeps_in(waiter, name, (uint64_t[6]){0}))
        profile_call(&watch->profile, name)->waiting_ns += ns;
}

static void read_usage(void) {
    struct usage usage = proc_usage(watch->pid, true);
    usage_add(&usage, &first_usage, -1);
    usage.wall_ns = monotonic_ns() - began;
    double fields[STAT_FIELDS];
    char state = proc_stat(watch->pid, "stat", fields);
    watch->profile.caveats[CAVEAT_ENDED] =
        !state || (state == 'Z' && proc_value(watch->pid, "status", "Threads") < 2);
    if (!watch->profile.caveats[CAVEAT_ENDED])
        watch->profile.usage = usage;
    watch->ended = watch->profile.caveats[CAVEAT_ENDED] || usage.wall_ns > 1e9 * watch->seconds;
}

static void scan(double now) {
    double cpu_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID);
    tasks_scan(watch->command ? watch->keeper : watch->pid, !watch->command);
    for (struct task *task = all_tasks, *next; task; task = next) {
        next = task->next;
        if (!task->listed && !task->attached && kill(task->id, 0) && errno == ESRCH)
            estimate_forget(task);
        else if (tracer.counting && task->cpu_ns > task->mark.cpu_ns)
            tracer_attach(task);
    }
    sample_waiting(now - scanned_at);
    scanned_at = now;
    if (!watch->command)
        read_usage();
    if (watch->profile.source == SOURCE_PROC && proc_value(watch->pid, "status", "VmSize") > 0)
        last_ends = open_ends_of(watch->pid, last_ends);
    next_scan = now + around(most(2e6, SCAN_GAP * (clock_ns(CLOCK_THREAD_CPUTIME_ID) - cpu_ns)));
}

static void open_window(double size, double now) {
    sched_setaffinity(0, sizeof allowed, &allowed);
    window.size = window.left = size;
    window.opened_at = window.updated_at = now;
    window.stops = tracer.stops;
    window.births = tracer.births;
    tracer.counting = true;
    for (struct task *task = all_tasks; task; task = task->next)
        if (task->state == 'R' || task->cpu_ns > task->mark.cpu_ns)
            tracer_attach(task);
}

static void close_window(void) {
    tracer.counting = false;
    tracer_release();
    for (struct task *task = all_tasks; task; task = task->next)
        estimate_close(task);
}

/* Time refills a window, so a program that seldom calls is traced throughout. */
static void spend_window(double now) {
    double stops = tracer.stops - window.stops;
    window.left += (now - window.updated_at) / (WINDOW_GAP * stop.wall_ns);
    window.left = least(window.size, window.left) - stops;
    if (tracer.births > window.births && window.size < BIRTH)
        window.left = window.size = BIRTH;
    window.stops = tracer.stops;
    window.updated_at = now;
    if (window.left > 0 || watch->exact)
        return;
    close_window();
    watch->profile.estimated = true;
    /* Early windows come sooner, for the sake of a short command. */
    next_window =
        now + around(least(0.7 * (now - began),
                           WINDOW_GAP * least(spent_ns(), 4 * window.size * stop.wall_ns)));
    if (window.size >= LIVES)
        next_window = now + around(LIVES_GAP * (now - window.opened_at));
}

/* Anything done from another core, even moving to the thread's own, stops it at its next call.
 * Only a timer on its own core finds it at a random point. Returns whether it was running. */
static bool look(void) {
    struct task *chosen = NULL;
    double total = 0;
    for (struct task *task = all_tasks; task; task = task->next)
        if (!task->attached && drand48() * (total += task->recent_ns) < task->recent_ns)
            chosen = task;
    if (chosen)
        task_read_state(chosen);
    if (!chosen || chosen->state != 'R')
        return false;
    if (chosen->core != sched_getcpu())
        cpu_pin(chosen->core);

    double cpu_ns = task_cpu_ns(chosen);
    double pause_ns = around(8 * stop.wall_ns);
    nanosleep(&(struct timespec){.tv_nsec = (long)pause_ns}, NULL);
    task_read_state(chosen);
    if (chosen->state == 'R' && chosen->core == sched_getcpu() &&
        task_cpu_ns(chosen) > cpu_ns + pause_ns / 2)
        chosen->looked_at = tracer_attach(chosen);
    return true;
}

static void sample(double now) {
    static bool found_running;
    static double look_ns = 50e3;
    look_ns += (spent_ns() - look_ns) / 8;
    /* A window opens at a random point of the work, unless the program is hardly ever running. */
    if (now > next_window + (found_running ? 0 : 0.2e9)) {
        double running = 0;
        for (const struct task *task = all_tasks; task; task = task->next)
            running += task->state == 'R';
        open_window(estimate_sees_churn() ? LIVES : around(WINDOW * most(1, least(running, 8))),
                    now);
    } else {
        found_running = look();
    }
    double gap = LOOK_GAP * look_ns;
    next_look = monotonic_ns() + around(now - began < 0.1e9 ? gap / 5 : gap);
}

static void wake(int signal) {
    (void)signal;
}

/* Deals with one stop, or returns at `until`. The timer repeats, in case it fires too soon. */
static void serve(double until) {
    long micros = (long)most(1, (until - monotonic_ns()) / 1000);
    if (until != armed_for)
        setitimer(ITIMER_REAL, &(struct itimerval){{0, 2000}, {micros / 1000000, micros % 1000000}},
                  NULL);
    armed_for = until;
    int status;
    pid_t id = waitpid(-1, &status, __WALL);
    if (id == watch->keeper)
        watch->ended = true;
    else if (id > 0)
        tracer_handle(id, status);
    else if (errno == ECHILD)
        pause();
}

static void leave(double deadline) {
    tracer.leaving = true;
    close_window();
    while (!tracer_can_exit() && monotonic_ns() < deadline) {
        serve(monotonic_ns() + 10e6);
        for (struct task *task = all_tasks; task; task = task->next)
            task_read_state(task);
    }
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
}

static void count_from_proc(const char *name, struct end first, struct end last, double calls,
                            double bytes) {
    if (calls > 0)
        tally_count(&watch->profile.tally, name, guess_descriptor(first, last, bytes),
                    (long long)(bytes / calls + 0.5), calls);
}

static void conclude(void) {
    struct profile *profile = &watch->profile;
    const struct usage *usage = &profile->usage;
    profile->estimated |= some_ran_untraced(profile);
    profile->estimated &= !watch->exact;
    estimate_finish(tracer.stops);
    if (profile->source == SOURCE_PROC) {
        count_from_proc("read", first_ends.reading, last_ends.reading, usage->reads.calls,
                        usage->reads.bytes);
        count_from_proc("write", first_ends.writing, last_ends.writing, usage->writes.calls,
                        usage->writes.bytes);
    }
    profile->caveats[CAVEAT_READS_AND_WRITES_ONLY] = profile->source == SOURCE_PROC;
    watch->complete = true;
    sightings_resolve(profile);
}

/* The shortest time slice, so that on waking we take the core at once (Linux 6.12 on). */
static void ask_for_short_turns(void) {
    struct {
        uint32_t size, policy;
        uint64_t flags;
        int32_t nice, priority;
        uint64_t slice_ns, unused[2];
    } attributes = {sizeof attributes, .nice = nice(0), .slice_ns = 100000};
    syscall(SYS_sched_setattr, 0L, &attributes, 0L);
}

static bool begin(void) {
    bool traces = time_stop(&stop);
    int gate = -1;
    if (watch->command && (traces || !watch->exact))
        gate = launch(watch);
    if (watch->command && gate < 0)
        return false;
    estimate_begin(&watch->profile, stop);
    tracer = (struct tracer){&watch->profile, .started = !watch->command};
    sched_getaffinity(0, sizeof allowed, &allowed);
    ask_for_short_turns();
    first_usage = proc_usage(watch->pid, true);
    first_ends = last_ends = open_ends_of(watch->pid, last_ends);
    tasks_scan(watch->pid, true);
    for (struct task *task = all_tasks; task && !watch->command; task = task->next) {
        task->mark = task_progress(task);
        task->looked_cpu_ns = task->cpu_ns;
        task->ran_at = task->recent_ns = 0;
    }
    /* This file asks for the same permission as attaching does. */
    char *permitted = proc_text(watch->pid, "syscall");
    traces &= watch->command ||
              (permitted && *permitted && proc_value(watch->pid, "status", "TracerPid") == 0);
    free(permitted);
    traces = traces && (!watch->command || tracer_attach(task_find(watch->pid)));
    watch->profile.source = !traces ? SOURCE_PROC : watch->exact ? SOURCE_TRACE : SOURCE_SAMPLES;
    watch->profile.estimated = traces && !watch->command;
    next_window = next_scan = scanned_at = began = monotonic_ns();
    srand48((long)(uint64_t)began);
    /* A running process is left alone at first, to learn when its sleeps begin. */
    next_look = began + (watch->command ? 0 : 0.1e9);
    if (traces && watch->command)
        open_window(FIRST_WINDOW, began);
    close(gate);
    return true;
}

void observe(struct observation *observation, int done) {
    pid_t parent = getppid();
    watch = observation;
    if (!begin())
        _exit(0);
    launch_drop_descriptors();
    prctl(PR_SET_NAME, "observer");
    sigset_t alarm;
    sigemptyset(&alarm);
    sigaddset(&alarm, SIGALRM);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = wake}, NULL);
    sigprocmask(SIG_UNBLOCK, &alarm, NULL);

    while (!watch->ended && !watch->cancelled && !tracer.leaving && getppid() == parent) {
        double now = monotonic_ns();
        bool samples = !tracer.counting && watch->profile.source == SOURCE_SAMPLES;
        if (tracer.counting)
            spend_window(now);
        if (samples && now >= next_look)
            sample(now);
        else if (now >= next_scan)
            scan(now);
        serve(samples ? least(next_look, next_scan) : next_scan);
    }
    leave(monotonic_ns() + 0.2e9);
    /* The report takes time, so while there may be stops to serve another process makes it. */
    bool serves = false;
    for (const struct task *task = all_tasks; task; task = task->next)
        serves |= task->attached && task->state && task->state != 'Z';
    if (getppid() == parent && (!serves || fork() == 0)) {
        while (watch->command && !watch->ended && !kill(watch->keeper, 0))
            usleep(5000);
        conclude();
        _exit(0);
    }
    close(done);
    /* A thread that waits to use ptrace may be the one that a repaired call is waiting for. */
    leave(monotonic_ns() + 0.3e9);
    for (struct task *task = all_tasks; task && !tracer_can_exit(); task = task->next)
        if (task->off_limits && task->in_call && !trace(DETACH, task->id, 0, 0))
            task->attached = false;
    leave(DBL_MAX);
    _exit(0);
}
