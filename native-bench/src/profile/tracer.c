#include "profile/tracer.h"

#include "machine/tree.h"
#include "profile/estimate.h"
#include "profile/proc.h"
#include "profile/remainder.h"
#include "profile/repair.h"
#include "profile/sightings.h"
#include "system/clock.h"

#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

static const uint32_t ARCH_IS_64_BIT = 0x80000000;
static const double GUARD_NS = 20e6;

struct tracer tracer;

static void interrupt(struct task *task) {
    task->interrupted |= !trace(INTERRUPT, task->id, 0, 0);
}

/* A thread that must not be woken is attached all the same, so that it stops if a signal wakes it.
 */
static bool seize(struct task *task) {
    char name[CALL_NAME_SIZE];
    bool was_attached = task->attached;
    if (task->off_limits || tracer.leaving || (was_attached && (!task->fresh || task->interrupted)))
        return was_attached;
    tracer.profile->caveats[CAVEAT_FOREIGN] |= task->is_32_bit;
    if (!was_attached &&
        (task->is_32_bit || trace(SEIZE, task->id, 0, MARK_CALLS | FOLLOW_FORKS | REPORT_EXEC)))
        return false;
    task->attached = task->fresh = true;
    task->sleeps_at_entry =
        task->state == 'R' ? -1 : proc_value(task->id, "status", "voluntary_ctxt_switches");
    task_read_state(task);
    bool just_ran = task->state == 'R' || task_cpu_ns(task) > task->cpu_ns;
    task->stopped_at = monotonic_ns();
    task->entered_at = just_ran || !task->ran_at ? task->stopped_at : task->ran_at;
    task->in_call = task->state == 'S' && task_sleeps_in(task, name, task->call.arguments) &&
                    !can_be_woken(name, task->call.arguments, just_ran || task->ran_at > 0);
    if (!task->in_call)
        interrupt(task);
    return true;
}

/* The kernel keeps an ignored signal if the thread that it is addressed to is traced, and while
 * that thread is stopped wakes another with it. So the others are traced first, and let go last. */
static void guard_others(const struct task *task) {
    for (struct task *other = all_tasks; other && takes_signals(task); other = other->next)
        if (other->process == task->process && other != task && other->id != other->process &&
            (!other->attached || other->recent_ns > 1000))
            seize(other);
    if (task->has_children && task->id != task->process)
        seize(task_find(task->process));
}

/* Such a thread takes its own signals, and needs no guard until it stops. */
static bool sleeps_soundly(struct task *task) {
    double now = monotonic_ns();
    if (now < most(task->stopped_at, task->ran_at) + GUARD_NS)
        return false;
    task_read_state(task);
    return task->state == 'Z' || (task->state == 'S' && task->in_call);
}

static bool is_guarding(const struct task *task) {
    for (struct task *other = all_tasks; other && task->id != task->process; other = other->next)
        if (other->process == task->process && other->attached && other != task &&
            (other->id == other->process || (other->has_children && !task->has_children)) &&
            !sleeps_soundly(other))
            return true;
    return false;
}

bool tracer_attach(struct task *task) {
    guard_others(task);
    return seize(task);
}

void tracer_release(void) {
    for (struct task *task = all_tasks; task; task = task->next)
        if (task->attached && !task->redoing && !task->interrupted &&
            (!task->in_call ||
             (takes_signals(task) && !task->fresh && restarts_unseen(task->name))))
            interrupt(task);
}

/* A thread that stopped lately may be getting signals, and one as we exit would go unrepaired. */
bool tracer_can_exit(void) {
    for (const struct task *task = all_tasks; task; task = task->next)
        if (task->attached && task->state != 'Z' &&
            (!task->in_call || task->interrupted || task->arguments_changed ||
             monotonic_ns() < task->stopped_at + GUARD_NS))
            return false;
    return true;
}

/* Whether a program gains privileges that it would not gain under this user's tracer. */
static bool gains_privileges(pid_t id, const char *link, const char *name) {
    char path[PATH_SIZE + 64];
    struct stat file;
    snprintf(path, sizeof path, "/proc/%d/%s%s", (int)id, link, name);
    return geteuid() != 0 && !stat(path, &file) &&
           ((file.st_mode & S_ISUID && file.st_uid != geteuid()) ||
            (file.st_mode & S_ISGID && file.st_gid != getegid()) ||
            getxattr(path, "security.capability", NULL, 0) > 0);
}

static void begin_call(struct task *task, const struct stopped_call *call, bool native) {
    char name[CALL_NAME_SIZE];
    call_name(native ? (long)call->number_or_result : -1, name);
    if (strcmp(name, "restart_syscall") != 0 || !task->name[0])
        memcpy(task->name, name, sizeof name);
    task->call = *call;
    task->moved = 0;
    task->entered_cpu_ns = call_kind(name) == KIND_SYNC && !task->fresh ? task_cpu_ns(task) : 0;
    task->descriptor = moves_bytes(call_kind(name))
                           ? descriptor_of(task->id, (int)call->arguments[0], NULL)
                           : ON_NOTHING;
}

static void count_call(struct task *task, int64_t result) {
    if (task->window && tracer.started)
        estimate_call(task, result);
}

/* Returns the request that resumes it, or 0 to leave it stopped. */
static int enter_call(struct task *task, const struct stopped_call *call) {
    task->in_call = true;
    if (task->redoing)
        return TO_NEXT_CALL;
    task->entered_at = monotonic_ns();
    begin_call(task, call, call->arch & ARCH_IS_64_BIT);
    if (task->window && tracer.started)
        sightings_offer(task);

    char path[PATH_SIZE] = "";
    if (!strcmp(task->name, "execve") && peek(task->id, call->arguments[0], path, PATH_SIZE - 1) &&
        gains_privileges(task->id, path[0] == '/' ? "root" : "cwd/", path)) {
        tracer.profile->caveats[CAVEAT_PRIVILEGED] = true;
        return DETACH;
    }
    /* A thread can have only one tracer. This one waits until we have left them all. */
    if (!strcmp(task->name, "ptrace") ||
        (!strcmp(task->name, "prctl") && call->arguments[0] == PR_SET_PTRACER)) {
        tracer.leaving = tracer.profile->caveats[CAVEAT_DEBUGGER] = task->off_limits = true;
        task->interrupted = false;
        return 0;
    }
    if (task_is_in(task, "exit exit_group")) {
        if (!tracer.profile->hook && proc_value(task->id, "status", "Seccomp") > 0)
            tracer.profile->hook = SECCOMP_HOOK;
        count_call(task, 0);
        estimate_close(task);
        return DETACH;
    }
    /* An interrupt that came too late for the last call is spent, and must be made again. */
    if (task->interrupted || tracer.leaving)
        interrupt(task);
    return TO_NEXT_CALL;
}

static void leave_call(struct task *task, int64_t result) {
    if (task->in_call && !repair_call(task, &result) && !is_restart(result))
        count_call(task, result);
    task->in_call = task->interrupted = false;
    if (task->execs_again)
        set_exec_again(task->id);
}

/* The first stop finds a thread anywhere, perhaps at the end of a call that the stop cut short. */
static void meet(struct task *task) {
    struct registers registers;
    struct stopped_call call = {0};
    if (!get_registers(task->id, &registers))
        return;
    enum place place = find_place(task->id, &registers, &call);
    int64_t result = (int64_t)registers.at[RESULT];
    if (place == IN_CALL) {
        /* This stop is one more sleep. After any other, it is not the call that we found it in. */
        if (task->in_call || task->sleeps_at_entry < 0 ||
            proc_value(task->id, "status", "voluntary_ctxt_switches") > task->sleeps_at_entry + 1)
            task->entered_at = monotonic_ns();
        begin_call(task, &call, true);
        repair_call(task, &result);
    }
    if (task->looked_at)
        estimate_look(task, place);
}

static void note_exec(struct task *task, pid_t former) {
    /* A thread that calls exec takes its leader's id. */
    if (former != task->id) {
        estimate_forget(task_find(former));
        task->redoing = task->arguments_changed = false;
    }
    strcpy(task->name, "execve");
    task->descriptor = ON_NOTHING;
    task->in_call = tracer.started = true;
    task_read_state(task);
    tracer.profile->caveats[CAVEAT_FOREIGN] |= task->is_32_bit;
    /* It was already inside the call when we attached, and so was not given its privileges. */
    tracer.profile->caveats[CAVEAT_PRIVILEGED] |= task->execs_again =
        gains_privileges(task->id, "exe", "");
}

static void note_birth(struct task *parent, pid_t id) {
    /* It may have been met already, and even let go. */
    if (proc_value(id, "status", "TracerPid") != getpid())
        return;
    struct task *child = task_find(id);
    child->attached = child->born_traced = true;
    parent->has_children |= child->process != parent->process;
    tracer.births++;
}

static int note_stop(struct task *task, int event, int signal) {
    struct stopped_call call;
    unsigned long message = 0;
    int64_t result;
    if (signal == (SIGTRAP | 0x80)) {
        if (ask_about_call(task->id, &call) && call.stage == AT_ENTRY)
            return enter_call(task, &call);
        leave_call(task, call.number_or_result);
        /* Its memory and descriptors are now hidden from us, so its calls cannot be repaired. */
        if (!strcmp(task->name, "prctl") && task->call.arguments[0] == PR_SET_DUMPABLE &&
            !task->call.arguments[1] && geteuid() != 0) {
            tracer.profile->caveats[CAVEAT_PRIVILEGED] = true;
            return DETACH;
        }
    } else if (event && event != EVENT_STOP) {
        trace(GET_EVENT_MESSAGE, task->id, 0, (long)&message);
        (event == EVENT_EXEC ? note_exec : note_birth)(task, (pid_t)message);
        return TO_NEXT_CALL;
    } else {
        if (task->fresh)
            meet(task);
        task->in_call = task->interrupted = false;
        if ((!event || signal != SIGTRAP) && repair_yields_to(task, signal, &result))
            count_call(task, result);
    }
    bool stays = task->redoing ||
                 (!task->execs_again && !task->is_32_bit && (tracer.counting || is_guarding(task)));
    /* After Ctrl-Z it must stay stopped until it is continued. */
    return !stays ? DETACH : event && signal != SIGTRAP ? LISTEN : TO_NEXT_CALL;
}

void tracer_handle(pid_t id, int status) {
    struct task *task = task_find(id);
    if (!WIFSTOPPED(status)) {
        estimate_forget(task);
        return;
    }
    int event = status >> 16;
    int signal = WSTOPSIG(status);

    task->born_traced |= !task->attached;
    task->attached = true;
    task->stops++;
    tracer.stops++;
    if (tracer.counting)
        estimate_open(task);
    int request = note_stop(task, event, signal);
    estimate_stop(task);
    task->fresh = task->looked_at = false;
    task->stopped_at = monotonic_ns();
    if (request == DETACH) {
        estimate_close(task);
        task->attached = task->execs_again = task->in_call = task->interrupted = false;
        /* It may now take, unseen, the signal that woke another. */
        note_ignored_signal(task->process);
    } else {
        guard_others(task);
    }
    if (request)
        trace(request, id, 0, event || signal == (SIGTRAP | 0x80) ? 0 : signal);
}
