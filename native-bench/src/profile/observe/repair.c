/* Tracing wakes a thread that is blocked in a call in two ways: by the interrupt that attaching
 * needs, and because a traced thread receives even the signals that it ignores. The kernel restarts
 * most calls unseen, but some fail with EINTR or come back short. Those are made again here, for
 * what is left of them. Only registers and free stack are changed, and never the program's code. */
#include "profile/observe/proc.h"
#include "profile/observe/tracer.h"
#include "system/clock.h"

#include <errno.h>
#include <string.h>

/* From signal(7). Those on sockets fail only if the socket has a timeout. */
static const char FAILS[] = "epoll_wait epoll_pwait epoll_pwait2 rt_sigtimedwait semop semtimedop "
                            "io_getevents io_uring_enter accept accept4 connect sendfile";

/* The program may be using this much below its stack pointer. */
enum { RED_ZONE = 128 };

static void end_repair(struct task *task, int64_t *result) {
    struct registers registers;
    *result = task->moved ? task->moved : *result;
    if (get_registers(task->id, &registers))
        set_call(task->id, &registers, task->return_address, task->call.arguments, RESULT, *result);
    task->redoing = task->arguments_changed = false;
}

static bool try_again(struct task *task, int64_t result) {
    struct registers registers;
    uint64_t arguments[6];
    uint64_t scratch[SCRATCH_WORDS] = {0};
    if (!get_registers(task->id, &registers))
        return false;
    uint64_t scratch_at = (registers.at[SP] - RED_ZONE - sizeof scratch) & ~(uint64_t)15;
    memcpy(arguments, task->call.arguments, sizeof arguments);
    if (!find_remainder(task, result, arguments, scratch, scratch_at))
        return false;
    for (int i = 0; i < 6; i++)
        if (arguments[i] == scratch_at && arguments[i] != task->call.arguments[i] &&
            !poke(task->id, scratch_at, scratch, sizeof scratch))
            return false;
    task->return_address = registers.at[PC];
    task->arguments_changed = memcmp(arguments, task->call.arguments, sizeof arguments) != 0;
    set_call(task->id, &registers, task->return_address - CALL_LENGTH, arguments, NUMBER,
             task->call.number);
    return task->redoing = true;
}

bool repair_call(struct task *task, int64_t *result) {
    bool returns_amount = moves_bytes(task->call.number) ||
                          task_is_in(task, "getrandom sendfile copy_file_range io_uring_enter");
    bool on_socket = task->call.descriptor >= ON_UNIX;
    bool failed = task->redoing ? *result == -EINTR || is_restart(*result)
                                : *result == -EINTR &&
                                      (task_is_in(task, FAILS) || (returns_amount && on_socket));
    /* This socket has a timeout that was set before we came, and each new try would reset it. */
    if (failed && on_socket && !task->moved && task->redoing && *result == -EINTR)
        leave_alone(task->process, CAVEAT_FRAGILE);
    task->moved += returns_amount && *result > 0 ? *result : 0;
    if (!task->must_go && (failed || (returns_amount && *result >= 0)) && try_again(task, *result))
        return true;
    *result = task->redoing && failed ? -EINTR : *result;
    if (task->redoing)
        end_repair(task, result);
    return false;
}

void note_ignored_signal(pid_t process) {
    for (struct task *task = tracer.tasks; task; task = task->next)
        if (task->process == process)
            task->ignored_at = monotonic_ns();
}

bool repair_yields_to(struct task *task, int signal, int64_t *result) {
    unsigned long long bit = 1ULL << (signal - 1);
    bool harmless =
        signal == SIGCHLD || signal == SIGWINCH || signal == SIGURG || signal == SIGCONT;
    bool ignored = harmless ? !(proc_bits(task->id, "status", "SigCgt", 16) & bit)
                            : proc_bits(task->id, "status", "SigIgn", 16) & bit;
    if (ignored) {
        tracer.ignored_at = monotonic_ns();
        note_ignored_signal(task->process);
    }
    if (ignored || !task->redoing)
        return false;
    *result = -EINTR;
    end_repair(task, result);
    return true;
}
