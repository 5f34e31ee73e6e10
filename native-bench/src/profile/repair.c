#include "profile/repair.h"

#include "machine/tree.h"
#include "profile/proc.h"
#include "system/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

/* From signal(7). Those on sockets fail only if the socket has a timeout. */
static const char FAILS[] = "epoll_wait epoll_pwait epoll_pwait2 rt_sigtimedwait semop semtimedop "
                            "io_getevents io_uring_enter accept accept4 connect recvmmsg sendmmsg";
static const char RESTARTS[] = "futex poll ppoll select pselect6 nanosleep clock_nanosleep wait4 "
                               "waitid pause rt_sigsuspend restart_syscall";

/* Changed arguments point here, below the part of the stack that the program may be using. */
struct scratch {
    struct msghdr message;
    struct iovec piece;
    struct timespec timeout;
};
enum { RED_ZONE = 128, MOST_PIECES = 1024 };

static double last_ignored_at;

void repair_note_detach(void) {
    last_ignored_at = monotonic_ns();
}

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

static bool is(const struct task *task, const char *names) {
    return line_has_word(names, task->name);
}

static unsigned long long proc_bits(pid_t id, const char *file, const char *key, int base) {
    char *text = proc_text(id, file);
    const char *value = text_value(text, key);
    unsigned long long bits = value ? strtoull(value, NULL, base) : 0;
    free(text);
    return bits;
}

/* The signal that woke it may be waiting still, or another thread may have taken it. */
static bool was_woken(const struct task *task) {
    if (task->interrupted || last_ignored_at > task->entered_at ||
        proc_bits(task->id, "status", "SigPnd", 16) || proc_bits(task->id, "status", "ShdPnd", 16))
        return true;
    siginfo_t signal;
    for (const struct task *other = all_tasks; other; other = other->next)
        if (other->process == task->process && !trace(GET_SIGNAL, other->id, 0, (long)&signal) &&
            signal.si_signo != SIGTRAP)
            return true;
    return false;
}

/* Whether the call would have gone on to move all that was asked, if left alone. */
static bool would_go_on(const struct task *task) {
    if (is(task, "getrandom"))
        return true;
    char file[32];
    bool is_stream = false;
    int fd = (int)task->call.arguments[0];
    enum descriptor on = descriptor_of(task->id, fd, &is_stream);
    uint64_t flags = is(task, "sendto recvfrom")   ? task->call.arguments[3]
                     : is(task, "sendmsg recvmsg") ? task->call.arguments[2]
                                                   : 0;
    /* This stops by itself when the pipe is full, and the reader may be the same thread. */
    if (on == ON_PIPE && is(task, "sendfile"))
        return false;
    if (call_kind(task->name) == KIND_READ
            ? !is_stream || (on != ON_DEVICE && (flags & (MSG_WAITALL | MSG_PEEK)) != MSG_WAITALL)
            : !has_peer(on) && !is(task, "sendfile copy_file_range"))
        return false;
    snprintf(file, sizeof file, "fdinfo/%d", fd);
    return !(flags & MSG_DONTWAIT) && !(proc_bits(task->id, file, "flags", 8) & O_NONBLOCK) &&
           (on == ON_PIPE || on == ON_DEVICE || was_woken(task));
}

/* Of several buffers, the rest of the first that is unfinished. The others follow in turn. */
static bool find_piece(const struct task *task, uint64_t list, uint64_t count, struct iovec *rest) {
    static struct iovec pieces[MOST_PIECES];
    size_t got = count > MOST_PIECES ? 0 : peek(task->id, list, pieces, count * sizeof *rest);
    size_t skip = (size_t)task->moved;
    for (size_t i = 0; i < got / sizeof *rest; skip -= pieces[i++].iov_len)
        if (skip < pieces[i].iov_len) {
            *rest = (struct iovec){(char *)pieces[i].iov_base + skip, pieces[i].iov_len - skip};
            return true;
        }
    return false;
}

/* Changes the arguments to ask for what has not been moved. False if nothing is left. */
static bool ask_for_rest(const struct task *task, uint64_t *arguments, struct scratch *scratch,
                         uint64_t at) {
    uint64_t moved = (uint64_t)task->moved;
    if (is(task, "readv writev")) {
        bool found = find_piece(task, arguments[1], arguments[2], &scratch->piece);
        arguments[1] = at + offsetof(struct scratch, piece);
        arguments[2] = 1;
        return found;
    }
    if (is(task, "sendmsg recvmsg")) {
        struct msghdr whole = {0};
        uintptr_t piece = (uintptr_t)at + offsetof(struct scratch, piece);
        peek(task->id, arguments[1], &whole, sizeof whole);
        memcpy(&scratch->message.msg_iov, &piece, sizeof piece);
        scratch->message.msg_iovlen = 1;
        arguments[1] = at;
        return find_piece(task, (uintptr_t)whole.msg_iov, (uint64_t)whole.msg_iovlen,
                          &scratch->piece);
    }
    int length = is(task, "getrandom")                            ? 1
                 : is(task, "read pread64 write sendto recvfrom") ? 2
                 : is(task, "sendfile")                           ? 3
                 : is(task, "copy_file_range")                    ? 4
                                                                  : 0;
    if (!length || arguments[length] <= moved)
        return false;
    arguments[length - 1] += length <= 2 ? moved : 0;
    arguments[length] -= moved;
    return true;
}

static void shorten_timeout(const struct task *task, uint64_t *arguments, struct scratch *scratch,
                            uint64_t at) {
    long long waited_ms = (long long)((monotonic_ns() - task->entered_at) / 1e6);
    int which = is(task, "rt_sigtimedwait") ? 2 : is(task, "io_getevents") ? 4 : 3;
    struct timespec *left = &scratch->timeout;
    if (is(task, "epoll_wait epoll_pwait") && (int)arguments[3] > 0)
        arguments[3] = (uint64_t)most(0, (double)((int)arguments[3] - waited_ms));
    if (!waited_ms || !is(task, "epoll_pwait2 rt_sigtimedwait semtimedop io_getevents") ||
        !peek(task->id, arguments[which], left, sizeof *left))
        return;
    long long ns = left->tv_nsec - waited_ms % 1000 * 1000000;
    left->tv_sec -= (time_t)(waited_ms / 1000 + (ns < 0));
    left->tv_nsec = (long)(ns < 0 ? ns + 1000000000 : ns);
    *left = left->tv_sec < 0 ? (struct timespec){0} : *left;
    arguments[which] = at + offsetof(struct scratch, timeout);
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
    struct scratch scratch = {0};
    uint64_t arguments[6];
    if (!get_registers(task->id, &registers))
        return false;
    uint64_t at = (registers.at[SP] - RED_ZONE - sizeof scratch) & ~(uint64_t)15;
    memcpy(arguments, task->call.arguments, sizeof arguments);
    if (!task->moved)
        shorten_timeout(task, arguments, &scratch, at);
    else if (!ask_for_rest(task, arguments, &scratch, at) ||
             (result == task->moved && !would_go_on(task)))
        return false;
    bool changed = memcmp(arguments, task->call.arguments, sizeof arguments) != 0;
    for (int i = 0; changed && i < 6; i++)
        if (arguments[i] - at < sizeof scratch && !poke(task->id, at, &scratch, sizeof scratch))
            return false;
    task->return_address = registers.at[PC];
    task->arguments_changed = changed;
    set_call(task->id, &registers, task->return_address - CALL_LENGTH, arguments, NUMBER,
             task->call.number_or_result);
    return task->redoing = true;
}

bool repair_call(struct task *task, int64_t *result) {
    bool moves =
        moves_bytes(call_kind(task->name)) || is(task, "getrandom sendfile copy_file_range");
    bool failed = task->redoing ? *result == -EINTR || is_restart(*result)
                                : *result == -EINTR &&
                                      (is(task, FAILS) || (moves && task->descriptor >= ON_UNIX));
    task->moved += moves && *result > 0 ? *result : 0;
    if ((failed || (moves && *result > 0)) && try_again(task, *result))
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
        last_ignored_at = monotonic_ns();
        return false;
    }
    if (!task->redoing)
        return false;
    *result = -EINTR;
    end_repair(task, result);
    return true;
}
