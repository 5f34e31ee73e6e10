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

struct search {
    pid_t skipped;
    bool with_leaders, found;
};

static void seize(pid_t process, pid_t id, void *state) {
    struct search *search = state;
    double fields[STAT_FIELDS];
    if (process == search->skipped || (id == process && !search->with_leaders) || task_find(id) ||
        is_left_alone(process))
        return;
    char thread_state = proc_stat(id, fields);
    if (fields[STAT_STACK] > 0 && fields[STAT_STACK] < UINT32_MAX) {
        leave_alone(process, CAVEAT_FOREIGN);
    } else if (!trace(SEIZE, id, 0, MARK_CALLS | FOLLOW_FORKS | REPORT_EXEC)) {
        task_add(id)->blocked_signals = proc_bits(id, "status", "SigBlk", 16);
        search->found = true;
    } else if (thread_state != 'Z' && proc_value(id, "status", "TracerPid") == 0) {
        leave_alone(process, CAVEAT_PRIVILEGED);
    }
}

bool attach_to(pid_t process, bool with_leaders) {
    struct search search = {.skipped = tracer.is_live ? 0 : process, .with_leaders = with_leaders};
    proc_each_thread(process, seize, &search);
    return search.found;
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
 * run between two visits here, which dates its next call to within a few milliseconds. */
bool attach_interrupt(void) {
    bool some_have_not = false;
    for (struct task *task = tracer.tasks; task; task = task->next) {
        some_have_not |= !task->joined;
        if (task->joined || task->interrupted)
            continue;
        struct reading reading = task_read_clock(task);
        bool has_run = reading.cpu_ns > task->reading.cpu_ns;
        bool sleeps = find_sleeping_call(task);
        task->reading = reading;
        tracer.recording->caveats[CAVEAT_LATE] |= has_run && task->stopped_at > 0;
        task->stopped_at = monotonic_ns();
        if (sleeps)
            check_call_is_safe(task);
        if (!is_left_alone(task->process) && (!sleeps || has_run || loses_nothing(task)))
            task->interrupted = !trace(INTERRUPT, task->id, 0, 0);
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
