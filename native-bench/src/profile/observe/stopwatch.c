/* A thread's CPU clock is read at each stop. The stops cost it far more than most calls do, and
 * that cost drifts. So a child of ours, the yardstick, makes traced null calls alongside the
 * program's, and its times are taken off. */
#include "profile/observe/tracer.h"
#include "system/clock.h"

#include "system/process.h"

#include <errno.h>

#include <sys/wait.h>
#include <unistd.h>

enum { CALLS_BETWEEN_CHECKS = 100, CALLS_IN_A_CHECK = 5 };
enum { BETWEEN_CALLS, INSIDE_CALL };

static struct task yardstick;
static double stop_ns[2];

/* The first of each check runs with cold caches, and is left out. Each of the others moves the
 * average by `weight`, and one that an interrupt made long counts as twice the average at most. */
static void check_yardstick(int calls, double weight) {
    for (int stop = 0; stop < 2 * calls && yardstick.id > 0; stop++) {
        struct stopped_call call;
        resume(&yardstick, TO_NEXT_CALL, 0);
        while (waitpid(yardstick.id, NULL, 0) < 0 && errno == EINTR)
            continue;
        ask_about_call(yardstick.id, &call);
        double before_ns = yardstick.reading.cpu_ns;
        yardstick.reading = task_read_clock(&yardstick);
        double ns = yardstick.reading.cpu_ns - before_ns;
        double *average = &stop_ns[call.stage == AT_ENTRY ? BETWEEN_CALLS : INSIDE_CALL];
        if (stop >= 2)
            *average = *average > 0 ? *average + weight * (least(ns, 2 * *average) - *average) : ns;
    }
}

void stopwatch_start(void) {
    yardstick = (struct task){.id = process_fork(), .call.number = OTHER_CALL};
    if (yardstick.id == 0)
        for (;;)
            syscall(SYS_getppid);
    cores_settle();
    if (yardstick.id < 0 || trace(SEIZE, yardstick.id, 0, MARK_CALLS))
        return;
    trace(INTERRUPT, yardstick.id, 0, 0);
    while (waitpid(yardstick.id, NULL, 0) < 0 && errno == EINTR)
        continue;
    yardstick.clock = open_clock(yardstick.id);
    check_yardstick(100, 0.1);
    tracer.recording->caveats[CAVEAT_NO_CLOCK] |= stop_ns[INSIDE_CALL] <= 0;
}

void stopwatch_stop(void) {
    if (yardstick.id > 0 && !kill(yardstick.id, SIGKILL))
        waitpid(yardstick.id, NULL, 0);
    if (yardstick.clock > 0)
        close(yardstick.clock);
}

/* The thread's CPU time since its previous stop, less the cost of this one. */
static double lap_ns(struct task *task, int side) {
    double before_ns = task->reading.cpu_ns;
    task->reading = task_read_clock(task);
    tracer.recording->stops++;
    tracer.recording->stops_ns += stop_ns[side];
    return task->reading.cpu_ns - before_ns - stop_ns[side];
}

void stopwatch_at_entry(struct task *task) {
    static int calls;
    task->call.before_ns = lap_ns(task, BETWEEN_CALLS);
    if (++calls % CALLS_BETWEEN_CHECKS == 0)
        check_yardstick(CALLS_IN_A_CHECK, 0.05);
    task->entered_at = monotonic_ns();
    task->idle_at_entry_ns = tracer.idle_ns;
}

/* A call slept if the thread needed a second turn on a core. That counts as waiting while every
 * other thread is inside a call too, or if it is for a disk. */
void stopwatch_at_exit(struct task *task) {
    struct call *call = &task->call;
    struct reading before = task->reading;
    call->work_ns = lap_ns(task, INSIDE_CALL);
    call->ended_at = monotonic_ns();
    double asleep_ns = call->ended_at - task->entered_at - (task->reading.cpu_ns - before.cpu_ns) -
                       (task->reading.queued_ns - before.queued_ns);
    call->slept = task->reading.turns > before.turns + 1;
    if (call->slept && !tracer.awake)
        tracer.idle_ns += most(0, least(asleep_ns, call->ended_at - tracer.changed_at));
    if (call_type(call->number)->kind != KIND_SYNC)
        asleep_ns = least(asleep_ns, tracer.idle_ns - task->idle_at_entry_ns);

    call->waiting_ns = call->slept ? most(0, asleep_ns) : 0;
}
