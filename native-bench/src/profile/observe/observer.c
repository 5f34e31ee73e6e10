/* Decides when the program is traced. The first stretch holds most commands whole. After it the
 * program runs free, but for a few shorter stretches that find the later phases of a long run. */
#include "profile/observe/launch.h"
#include "profile/observe/proc.h"
#include "profile/observe/tracer.h"
#include "system/clock.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* A stretch ends when it has spent any of these: calls, calls whose number depends on timing, which
 * tracing distorts, or the CPU time that tracing takes. */
struct budget {
    double calls, racing_calls, cpu_ns;
};
static const struct budget FIRST = {150000, 20000, 3.4e9}, LATER = {10000, 5000, 0.2e9},
                           LIVE = {20000, 10000, 0.3e9}, ENDLESS = {INFINITY, INFINITY, INFINITY};
static const double FIRST_GAP_NS = 0.3e9, GAP_GROWTH = 5;
static const double TICK_NS = 5e6, QUIET_NS = 20e6, LONGEST_HOLD_NS = 0.5e9;

static struct observation *watch;
static struct recording *recording;
static struct budget budget;
static int gate = -1;
static atomic_bool counting, tracing;
static volatile sig_atomic_t ticked;

static pid_t root(void) {
    return watch->command ? watch->keeper : watch->pid;
}

static void tick(int signal) {
    ticked = signal;
}

/* Deals with the stops that have come, or else waits until the next tick unless `flags` forbids.
 * All are collected first, or a quick thread would starve the others. False if none had come. */
static bool serve(int flags) {
    enum { MOST = 64 };
    pid_t ids[MOST];
    int statuses[MOST];
    int count = 0;
    int wanted = tracer.tasks && !tracer.tasks->next ? 1 : MOST;
    flags |= __WALL | __WNOTHREAD;
    while (count < wanted &&
           (ids[count] = waitpid(-1, &statuses[count], flags | (count ? WNOHANG : 0))) > 0)
        count++;
    for (int i = 0; i < count; i++)
        tracer_handle(ids[i], statuses[i]);
    if (!count && !ticked && !(flags & WNOHANG))
        pause();
    return count > 0;
}

/* The pause before each round of interrupts lets a running signal handler end, and shows which
 * threads are busy. A thread may start another until it is attached, so the search is repeated. */
static void attach_to_all(void) {
    for (int searches = 0; searches < 3 && attach_to(root()); searches++) {
        bool is_joining = true;
        for (int ticks = 0; is_joining && ticks <= MOST_VISITS; ticks++) {
            for (double end = monotonic_ns() + TICK_NS; monotonic_ns() < end; ticked = 0)
                serve(0);
            is_joining = attach_interrupt();
        }
    }
}

static void trace_stretch(struct stretch *stretch) {
    tracer.started = false;
    attach_to_all();
    tracer.started = gate < 0;
    stretch->began = proc_usage(root(), true);
    if (gate >= 0 && write(gate, "", 1) == 1)
        gate = -1;
    tracer.calls = tracer.racing_calls = 0;
    double earlier_stops_ns = recording->stops_ns;
    for (double spent_ns = 0; !tracer.leaving;) {
        serve(0);
        if (ticked) {
            cores_give_back();
            tracer.wants_tick = attach_interrupt();
        }
        ticked = 0;
        if ((long)tracer.calls % 100 == 0)
            spent_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID) + recording->stops_ns - earlier_stops_ns;
        stretch->spent = tracer.calls >= budget.calls || spent_ns >= budget.cpu_ns ||
                         tracer.racing_calls >= budget.racing_calls;
        tracer.leaving |= stretch->spent;
    }
    cores_give_back();
    stretch->ended = watch->ended ? recording->total : proc_usage(root(), true);
    stretch->last_period = recording->period;
}

/* Ending this thread detaches from every task at once. That must wait while a call has the wrong
 * arguments or an interrupt is on its way, and for a lull in ignored signals. */
static bool can_end(void) {
    for (const struct task *task = tracer.tasks; task; task = task->next)
        if (task->arguments_changed || task->interrupted || (task->redoing && !task->in_call))
            return false;
    return !tracer.tasks || monotonic_ns() > tracer.ignored_at + QUIET_NS;
}

/* A held thread cannot wait for every repair, which may be waiting for it. Its own process is woken
 * and let go, as its own use of ptrace would wake it anyway, and then the thread is. */
static void release_held(void) {
    struct task *held = tracer.tasks;
    while (held && !held->held)
        held = held->next;
    bool is_last = true;
    for (struct task *task = tracer.tasks; task && held; task = task->next)
        if (task->process == held->process && !task->held) {
            task->must_go = true;
            is_last &= trace(INTERRUPT, task->id, 0, 0) != 0 || ++task->interrupts > 100;
        }
    if (held && is_last) {
        trace(DETACH, held->id, 0, 0);
        task_forget(held);
    }
}

static void *run_tracer(void *stretch) {
    sigset_t alarm;
    sigemptyset(&alarm);
    sigaddset(&alarm, SIGALRM);
    stopwatch_start();
    pthread_sigmask(SIG_UNBLOCK, &alarm, NULL);
    trace_stretch(stretch);
    counting = false;
    stopwatch_stop();
    tracer.ignored_at = monotonic_ns(); /* no signal could be seen while the threads stood still */
    for (double began = monotonic_ns();; ticked = 0) {
        bool served = serve(WNOHANG);
        if (!served && can_end())
            break;
        if (!served)
            serve(0);
        if (ticked && monotonic_ns() > began + LONGEST_HOLD_NS)
            release_held();
    }
    tracing = false;
    return NULL;
}

static pthread_t tracer_thread;

static void begin_stretch(void) {
    struct stretch *stretch = &recording->stretches[recording->stretch_count];
    bool is_first = recording->stretch_count == 0;
    if (!is_first) {
        pthread_join(tracer_thread, NULL);
        recording->period++;
    }
    while (tracer.tasks)
        task_forget(tracer.tasks);
    targets_forget(0);
    budget = recording->counts_only ? ENDLESS : !watch->command ? LIVE : is_first ? FIRST : LATER;
    stretch->first_period = recording->period;
    tracer.leaving = false;
    counting = true;
    tracing = true;
    tracer.wants_tick = true;
    if (!pthread_create(&tracer_thread, NULL, run_tracer, stretch)) {
        recording->stretch_count++;
        return;
    }
    counting = false;
    tracing = false;
    recording->caveats[CAVEAT_REFUSED] = true;
}

/* Each gap is longer than the last. */
static bool is_stretch_due(void) {
    const struct stretch *last = &recording->stretches[recording->stretch_count - 1];
    double gap_ns = FIRST_GAP_NS;
    for (int i = 1; i < recording->stretch_count; i++)
        gap_ns *= GAP_GROWTH;
    return !tracing && watch->command && recording->stretch_count < MOST_STRETCHES && last->spent &&
           !tracer.must_not_return && !recording->caveats[CAVEAT_REFUSED] &&
           monotonic_ns() > last->ended.wall_ns + gap_ns;
}

static void wait_a_tick(void) {
    nanosleep(&(struct timespec){.tv_nsec = (long)TICK_NS}, NULL);
    if (tracing && (tracer.wants_tick || tracer.leaving))
        pthread_kill(tracer_thread, SIGALRM);
}

/* A running process's totals go with it when it ends, so they are read again and again. */
static void follow_running_process(double began) {
    static double next_reading;
    double fields[STAT_FIELDS];
    double now = monotonic_ns();
    bool is_over = now > began + 1e9 * watch->seconds || watch->cancelled;
    if (now < next_reading && !is_over)
        return;
    struct usage usage = proc_usage(watch->pid, true);
    char state = proc_stat(watch->pid, fields);
    recording->caveats[CAVEAT_ENDED] =
        !state || (state == 'Z' && proc_value(watch->pid, "status", "Threads") < 2);
    if (!recording->caveats[CAVEAT_ENDED])
        recording->total = usage;
    watch->ended = is_over || recording->caveats[CAVEAT_ENDED];
    next_reading = now + 50 * (monotonic_ns() - now);
}

/* Reading this file asks for the same permission as attaching does. */
static bool may_attach(pid_t pid) {
    char *text = proc_text(pid, "syscall");
    bool permitted = text && *text && proc_value(pid, "status", "TracerPid") == 0;
    free(text);
    return permitted;
}

void observe(struct observation *observation, int done) {
    struct rlimit files;
    watch = observation;
    recording = tracer.recording = &watch->recording;
    bool traces = tracing_works();
    if (watch->command && ((!traces && recording->counts_only) || (gate = launch_command()) < 0))
        _exit(0);
    launch_drop_descriptors(-1, -1);
    tracer.keeper = watch->keeper;
    prctl(PR_SET_NAME, "observer");
    if (!getrlimit(RLIMIT_NOFILE, &files)) /* each thread's clock is an open file */
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick}, NULL);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL, .sa_flags = SA_NOCLDSTOP}, NULL);

    struct usage first = recording->stretches[0].began = proc_usage(root(), true);
    recording->caveats[CAVEAT_REFUSED] = !traces || !may_attach(watch->pid);
    if (!recording->caveats[CAVEAT_REFUSED])
        begin_stretch();
    if (recording->caveats[CAVEAT_REFUSED])
        close(gate);
    while (!watch->ended && getppid() == watch->syscost) {
        wait_a_tick();
        if (!watch->command)
            follow_running_process(first.wall_ns);
        else if (waitpid(watch->keeper, NULL, WNOHANG | __WNOTHREAD))
            break;
        else if (recording->stretch_count && is_stretch_due())
            begin_stretch();
    }
    watch->syscost = getppid() == watch->syscost ? watch->syscost : 0;
    for (tracer.leaving = true; counting;)
        wait_a_tick();
    watch->complete = watch->ended;
    close(done);
    while (tracing)
        wait_a_tick();
    _exit(0);
}
