/* Attaching to threads that are already running. Attaching alone changes nothing, but a thread
 * stops at its calls only after an interrupt, and that wakes it if it sleeps. */
#include "profile/observe/proc.h"
#include "profile/observe/tracer.h"
#include "system/clock.h"
#include "system/process.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A filter may refuse ptrace by killing the caller, as systemd's do, so a child tries it. */
static int try_tracing(void *unused) {
    trace(INTERRUPT, getpid(), 0, 0); /* before there is a child to leave behind */
    pid_t child = process_fork();
    if (child == 0)
        for (;;)
            pause();
    bool works = child > 0 && !trace(SEIZE, child, 0, 0) && !trace(INTERRUPT, child, 0, 0) &&
                 waitpid(child, unused, 0) == child &&
                 ask_about_call(child, &(struct stopped_call){0});
    if (child > 0 && !kill(child, SIGKILL))
        waitpid(child, NULL, 0);
    return !works;
}

bool tracing_works(void) {
    struct outcome outcome = process_run(try_tracing, NULL);
    return outcome.ending == PROCESS_EXITED && outcome.code == 0;
}

/* A thread that another tracer holds stays watched, and one that is gone or hidden is forgotten. */
static bool seize(struct task *task) {
    double fields[STAT_FIELDS];
    task->blocked_signals = proc_bits(task->id, "status", "SigBlk", 16);
    task->is_only_watched = trace(SEIZE, task->id, 0, MARK_CALLS | FOLLOW_FORKS | REPORT_EXEC);
    if (!task->is_only_watched || proc_value(task->id, "status", "TracerPid") > 0)
        return !task->is_only_watched;
    char state = proc_stat(task->id, fields);
    if (state && state != 'Z' && !proc_add_io(task->id, &(struct usage){0}))
        leave_alone(task->process, CAVEAT_PRIVILEGED);
    if (!state || state == 'Z')
        task_forget(task);
    return false;
}

/* Once a process's leader is attached, an ignored signal can wake any of its threads, and one that
 * has not joined could not be repaired. So a leader of several threads is only watched at first. */
static void add_thread(pid_t process, pid_t id, void *found) {
    double fields[STAT_FIELDS];
    if (tracer.leaving || process == tracer.keeper || task_find(id) || is_left_alone(process))
        return;
    bool is_zombie = proc_stat(id, fields) == 'Z';
    if (fields[STAT_STACK] > 0 && fields[STAT_STACK] < UINT32_MAX)
        leave_alone(process, CAVEAT_FOREIGN);
    else if (!is_zombie && id == process && fields[STAT_THREADS] > 1)
        *(bool *)found = task_add(id)->is_only_watched = true;
    else if (!is_zombie)
        *(bool *)found |= seize(task_add(id));
}

bool attach_to(pid_t process) {
    bool found = false;
    proc_each_thread(process, add_thread, &found);
    return found;
}

/* A leader does not wait for ever for a sleeper that is at least attached. */
static bool must_wait(const struct task *leader) {
    for (const struct task *task = tracer.tasks; task; task = task->next)
        if (task->process == leader->id && task != leader && !task->joined &&
            (task->is_only_watched || leader->visits < MOST_VISITS))
            return true;
    return false;
}

/* Fills in the task's call. False if the thread is running, or sleeps outside any call. */
static bool find_sleeping_call(struct task *task) {
    char *text = proc_text(task->id, "syscall");
    char *at = text;
    bool sleeps = text && text[0] >= '0' && text[0] <= '9';
    if (sleeps)
        task->call.number = (int)least(OTHER_CALL, (double)strtol(at, &at, 10));
    for (int i = 0; sleeps && i < 6; i++)
        task->call.arguments[i] = strtoull(at, &at, 16);
    free(text);
    return sleeps;
}

/* Whether the call goes on as if nothing had happened, however long it has waited already. */
static bool loses_nothing(const struct task *task) {
    const uint64_t *arguments = task->call.arguments;
    if (task_is_in(task, "epoll_wait epoll_pwait"))
        return (int)arguments[3] < 0;
    if (task_is_in(task, "read readv")) /* a socket may have a timeout */
        return open_file(task->id, (int)arguments[0]).kind < ON_UNIX;
    return task_is_in(task, "futex poll ppoll select pselect6 nanosleep clock_nanosleep wait4 "
                            "waitid pause rt_sigsuspend restart_syscall");
}

/* A timeout that began at an unknown time could not be kept. So such a sleeper is left until it has
 * run between two visits, which dates its next call to within a few milliseconds. */
static void visit(struct task *task) {
    struct reading reading = task_read_clock(task);
    bool has_run = reading.cpu_ns > task->reading.cpu_ns;
    bool sleeps = find_sleeping_call(task);
    task->reading = reading;
    task->visits++;
    tracer.recording->caveats[CAVEAT_LATE] |= has_run && tracer.started;
    if (sleeps)
        check_call_is_safe(task);
    if (is_left_alone(task->process) || (sleeps && !has_run && !loses_nothing(task)))
        return;
    bool was_watched = task->is_only_watched;
    if (was_watched && (must_wait(task) || !seize(task)))
        return;
    task->interrupted = !trace(INTERRUPT, task->id, 0, 0);
    if (was_watched)
        attach_to(task->process); /* it may have started threads meanwhile */
}

bool attach_interrupt(void) {
    bool some_have_not = false;
    for (struct task *task = tracer.tasks, *next; task && !tracer.leaving; task = next) {
        next = task->next;
        some_have_not |= !task->joined;
        if (!task->joined && !task->interrupted)
            visit(task);
    }
    return some_have_not;
}

/* The first stop may be at the end of a call that it cut short. It may also be at the return from a
 * signal handler that was running when we attached. Then the call was cut short by that signal, and
 * must stay so. That return is known by the change that it makes to the blocked signals. */
void attach_meet(struct task *task) {
    struct registers registers;
    struct stopped_call ended = {0};
    task->entered_at = monotonic_ns();
    task->reading = task_read_clock(task);
    if (!get_registers(task->id, &registers) || !find_ended_call(task->id, &registers, &ended))
        return;
    if (CALL_LENGTH == 4 && task->blocked_signals & ~proc_bits(task->id, "status", "SigBlk", 16))
        return;
    task->call.number = (int)least(OTHER_CALL, (double)(uint64_t)ended.number_or_result);
    memcpy(task->call.arguments, ended.arguments, sizeof ended.arguments);
    if (moves_bytes(task->call.number))
        task->call.descriptor = open_file(task->id, (int)ended.arguments[0]).kind;
    repair_call(task, &(int64_t){(int64_t)registers.at[RESULT]});
}
