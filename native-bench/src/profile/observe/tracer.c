/* What is done at each kind of stop. */
#include "profile/observe/tracer.h"

#include "profile/observe/proc.h"
#include "system/clock.h"

#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>

static const uint32_t ARCH_IS_64_BIT = 0x80000000;

static void count_call(struct task *task, int64_t result) {
    task->call.result = result;
    target_at_exit(&task->call);
    if (!tracer.started || tracer.leaving || task->call.thread != task->id)
        return;
    tracer.calls++;
    tracer.racing_calls += tally_call(tracer.recording, &task->call);
    sightings_offer(task);
}

static void begin_call(struct task *task, const struct stopped_call *stop) {
    struct call *call = &task->call;
    uint64_t number = (uint64_t)stop->number_or_result;
    number = stop->arch & ARCH_IS_64_BIT && number < OTHER_CALL ? number : OTHER_CALL;
    call->thread = task->id;
    call->process = task->process;
    task->moved = 0;
    /* restart_syscall goes on with the previous call, and is counted as that. */
    if (!call_is((int)number, "restart_syscall") || call->number == OTHER_CALL) {
        call->number = (int)number;
        memcpy(call->arguments, stop->arguments, sizeof call->arguments);
        target_at_entry(call);
    }
    check_call_is_safe(task);
    stopwatch_at_entry(task);
}

/* Returns false if the thread is ending. */
static bool enter_call(struct task *task, const struct stopped_call *stop) {
    if (!task->redoing)
        begin_call(task, stop);
    task_set_in_call(task, true);
    /* A thread can have only one tracer. This one is held until we have left them all. */
    if (task_is_in(task, "ptrace") ||
        (task_is_in(task, "prctl") && stop->arguments[0] == PR_SET_PTRACER))
        tracer.leaving = tracer.must_not_return = task->held = true;
    tracer.recording->caveats[CAVEAT_DEBUGGER] |= task->held;
    if (!task_is_in(task, "exit exit_group"))
        return true;
    if (!tracer.recording->hook && proc_value(task->id, "status", "Seccomp") > 0)
        tracer.recording->hook = SECCOMP_HOOK;
    task->call.work_ns = task->call.waiting_ns = 0;
    count_call(task, 0);
    return false;
}

static void leave_call(struct task *task, int64_t result) {
    if (task->in_call && !repair_call(task, &result) && !is_restart(result)) {
        stopwatch_at_exit(task);
        count_call(task, result);
    }
    task_set_in_call(task, false);
}

static void note_exec(struct task *task, pid_t former_id) {
    /* A thread that calls exec takes its leader's id. */
    struct task *former = task_find(former_id);
    if (former && former != task) {
        task_set_in_call(task, false);
        task->call = former->call;
        task->call.thread = task->id;
        task->reading = former->reading;
        task->redoing = task->arguments_changed = false;
        task_set_in_call(task, true);
        task_forget(former);
    }
    tracer.started = true;
    if (!get_registers(task->id, &(struct registers){0}))
        leave_alone(task->process, CAVEAT_FOREIGN);
}

/* Returns false if the thread is ending. */
static bool note_stop(struct task *task, int event, int signal) {
    struct stopped_call stop;
    unsigned long message = 0;
    int64_t result;
    if (signal == AT_CALL) {
        if (ask_about_call(task->id, &stop) && stop.stage == AT_ENTRY)
            return enter_call(task, &stop);
        leave_call(task, stop.number_or_result);
    } else if (event == EVENT_EXEC) {
        trace(GET_EVENT_MESSAGE, task->id, 0, (long)&message);
        note_exec(task, (pid_t)message);
    } else if (!event || event == EVENT_STOP) {
        if (!task->joined)
            attach_meet(task);
        if ((!event || signal != SIGTRAP) && repair_yields_to(task, signal, &result)) {
            stopwatch_at_exit(task);
            count_call(task, result);
        }
    }
    return true;
}

/* The kernel keeps an ignored signal only if the process's leader is traced, and may then wake any
 * thread with it. So the leader is let go first. A repair holds a thread while it has the wrong
 * arguments, or is not yet back inside its call. */
static bool can_let_go(const struct task *task) {
    const struct task *leader = task_find(task->process);
    return (tracer.leaving || is_left_alone(task->process)) &&
           (!task->redoing || (task->in_call && !task->arguments_changed)) &&
           (!leader || leader == task || leader->is_only_watched || task->must_go);
}

void tracer_handle(pid_t id, int status) {
    struct task *task = task_find(id);
    if (!WIFSTOPPED(status)) {
        if (task)
            task_forget(task);
        return;
    }
    task = task ? task : task_add(id);
    int event = status >> 16;
    int signal = WSTOPSIG(status);
    bool lives = note_stop(task, event, signal);
    int delivered = event || signal == AT_CALL ? 0 : signal;
    /* After Ctrl-Z it must stay stopped until it is continued. */
    bool is_suspended = event == EVENT_STOP && signal != SIGTRAP;
    task->joined = true;
    task->is_only_watched = false;
    task->interrupted = false;
    task->stopped_at = monotonic_ns();
    if (task->held)
        return;
    if (lives && !can_let_go(task)) {
        resume(task, is_suspended ? LISTEN : TO_NEXT_CALL, delivered);
        return;
    }
    /* An ignored signal that is pending would cut its call short. On the way back it is dropped. */
    struct stopped_call stop;
    if (lives && ask_about_call(id, &stop) && stop.stage == AT_ENTRY && stop.arch & ARCH_IS_64_BIT)
        back_out_of_call(id, &stop);
    note_ignored_signal(task->process); /* it may now take one unseen that has woken another */
    resume(task, DETACH, delivered);
    task_forget(task);
}
