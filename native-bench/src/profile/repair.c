#include "profile/repair.h"

#include "machine/tree.h"
#include "profile/proc.h"
#include "profile/remainder.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

/* From signal(7). Those on sockets fail only if the socket has a timeout. */
static const char FAILS[] = "epoll_wait epoll_pwait epoll_pwait2 rt_sigtimedwait semop semtimedop "
                            "io_getevents io_uring_enter accept accept4 connect recvmmsg sendmmsg "
                            "splice sendfile";
static const char RESTARTS[] = "futex poll ppoll select pselect6 nanosleep clock_nanosleep wait4 "
                               "waitid pause rt_sigsuspend restart_syscall";

enum { RED_ZONE = 128 };

bool restarts_unseen(const char *name) {
    return line_has_word(RESTARTS, name);
}

bool can_be_woken(const char *name, const uint64_t arguments[6], bool start_is_known) {
    if (line_has_word("epoll_wait epoll_pwait", name))
        return start_is_known || (int)arguments[3] < 0;
    if (line_has_word("epoll_pwait2 semtimedop rt_sigtimedwait", name))
        return start_is_known || !arguments[name[0] == 'r' ? 2 : 3];
    return restarts_unseen(name) || moves_bytes(call_kind(name)) ||
           line_has_word("semop accept accept4", name);
}

static void end_repair(struct task *task, int64_t *result) {
    struct registers registers;
    *result = task->moved ? task->moved : *result;
    if (get_registers(task->id, &registers))
        set_call(task->id, &registers, task->return_address, task->call.arguments, RESULT, *result);
    task->redoing = task->arguments_changed = false;
}

static bool try_again(struct task *task, int64_t result) {
    struct registers registers;
    if (!get_registers(task->id, &registers))
        return false;
    struct remainder rest = {.at = (registers.at[SP] - RED_ZONE - sizeof rest) & ~(uint64_t)15};
    memcpy(rest.arguments, task->call.arguments, sizeof rest.arguments);
    if (!find_remainder(task, result, &rest))
        return false;
    bool changed = memcmp(rest.arguments, task->call.arguments, sizeof rest.arguments) != 0;
    for (int i = 0; changed && i < 6; i++)
        if (rest.arguments[i] - rest.at < sizeof rest.scratch &&
            !poke(task->id, rest.at, &rest.scratch, sizeof rest.scratch))
            return false;
    task->return_address = registers.at[PC];
    task->arguments_changed = changed;
    set_call(task->id, &registers, task->return_address - CALL_LENGTH, rest.arguments, NUMBER,
             task->call.number_or_result);
    return task->redoing = true;
}

bool repair_call(struct task *task, int64_t *result) {
    bool moves = returns_amount(task);
    bool failed = task->redoing ? *result == -EINTR || is_restart(*result)
                                : *result == -EINTR && (task_is_in(task, FAILS) ||
                                                        (moves && task->descriptor >= ON_UNIX));
    task->moved += moves && *result > 0 ? *result : 0;
    if ((failed || (moves && *result >= 0)) && try_again(task, *result))
        return true;
    if (task->redoing)
        end_repair(task, result);
    return false;
}

bool repair_yields_to(struct task *task, int signal, int64_t *result) {
    unsigned long long bit = 1ULL << (signal - 1);
    bool harmless =
        signal == SIGCHLD || signal == SIGWINCH || signal == SIGURG || signal == SIGCONT;
    if (harmless ? !(proc_bits(task->id, "status", "SigCgt", 16) & bit)
                 : proc_bits(task->id, "status", "SigIgn", 16) & bit) {
        note_ignored_signal(task->process);
        return false;
    }
    if (!task->redoing)
        return false;
    *result = -EINTR;
    end_repair(task, result);
    return true;
}
