#include "profile/remainder.h"

#include "profile/proc.h"
#include "system/clock.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>

static const char MANY_MESSAGES[] = "sendmmsg recvmmsg";
enum { MOST_PIECES = 1024 };
/* From io_uring_enter(2). */
enum { RING_WAITS = 1, RING_OPTIONS = 8, RING_OTHER_TIMEOUTS = 32 | 64 };

void note_ignored_signal(pid_t process) {
    for (struct task *task = all_tasks; task; task = task->next)
        if (task->process == process)
            task->ignored_at = monotonic_ns();
}

bool returns_amount(const struct task *task) {
    return moves_bytes(call_kind(task->name)) ||
           task_is_in(task, "getrandom sendfile copy_file_range splice sendmmsg recvmmsg "
                            "io_uring_enter");
}

/* The signal that woke it may be waiting still, or another thread may have taken it. */
static bool was_woken(const struct task *task) {
    unsigned long long pending =
        proc_bits(task->id, "status", "SigPnd", 16) | proc_bits(task->id, "status", "ShdPnd", 16);
    if (task->interrupted ||
        task->ignored_at > (task->redoing ? task->stopped_at : task->entered_at) ||
        pending & ~proc_bits(task->id, "status", "SigBlk", 16))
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
    const uint64_t *arguments = task->call.arguments;
    bool is_stream = false;
    enum descriptor on = descriptor_of(task->id, (int)arguments[0], &is_stream);
    uint64_t flags = task_is_in(task, "sendto recvfrom sendmmsg recvmmsg") ? arguments[3]
                     : task_is_in(task, "sendmsg recvmsg")                 ? arguments[2]
                                                                           : 0;
    char file[32];
    bool goes_on = has_peer(on) || task_is_in(task, "sendfile copy_file_range");
    if (task_is_in(task, "getrandom"))
        return true;
    /* Between two pipes it moves all that it can at once, and another try could meet SIGPIPE. */
    if (task_is_in(task, "splice"))
        return on == ON_PIPE && descriptor_of(task->id, (int)arguments[2], NULL) != ON_PIPE &&
               was_woken(task);
    if (task_is_in(task, "recvmmsg")) {
        goes_on = !(flags & MSG_WAITFORONE);
    } else if (task_is_in(task, "sendmmsg")) {
        goes_on = !is_stream; /* or its last message may be half sent */
    } else if (call_kind(task->name) == KIND_READ) {
        goes_on =
            is_stream && (on == ON_DEVICE || (flags & (MSG_WAITALL | MSG_PEEK)) == MSG_WAITALL);
    } else if (on == ON_PIPE && task_is_in(task, "sendfile")) {
        return false; /* It stops when the pipe is full, and the reader may be the same thread. */
    }
    snprintf(file, sizeof file, "fdinfo/%d", (int)arguments[0]);
    return goes_on && !(flags & MSG_DONTWAIT) &&
           !(proc_bits(task->id, file, "flags", 8) & O_NONBLOCK) &&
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

static bool ask_for_rest(const struct task *task, struct remainder *rest) {
    uint64_t *arguments = rest->arguments;
    uint64_t moved = (uint64_t)task->moved;
    uintptr_t piece = (uintptr_t)rest->at + offsetof(struct scratch, piece);
    if (task_is_in(task, "readv writev")) {
        arguments[1] = piece;
        arguments[2] = 1;
        return find_piece(task, task->call.arguments[1], task->call.arguments[2],
                          &rest->scratch.piece);
    }
    if (task_is_in(task, "sendmsg recvmsg")) {
        struct msghdr whole = {0};
        peek(task->id, arguments[1], &whole, sizeof whole);
        memcpy(&rest->scratch.message.msg_iov, &piece, sizeof piece);
        rest->scratch.message.msg_iovlen = 1;
        arguments[1] = rest->at;
        return find_piece(task, (uintptr_t)whole.msg_iov, (uint64_t)whole.msg_iovlen,
                          &rest->scratch.piece);
    }
    bool in_messages = task_is_in(task, MANY_MESSAGES);
    int length = task_is_in(task, "getrandom")                                           ? 1
                 : in_messages || task_is_in(task, "read pread64 write sendto recvfrom") ? 2
                 : task_is_in(task, "sendfile")                                          ? 3
                 : task_is_in(task, "copy_file_range splice")                            ? 4
                                                                                         : 0;
    if (!length || arguments[length] <= moved)
        return false;
    arguments[length - 1] += length > 2 ? 0 : moved * (in_messages ? sizeof(struct mmsghdr) : 1);
    arguments[length] -= moved;
    /* Having moved something, it would not have waited for the pipe to fill again. */
    arguments[5] |= task_is_in(task, "splice") ? SPLICE_F_NONBLOCK : 0;
    /* What is left of its timeout is unknown. But the wake is now the socket's error: take that. */
    arguments[3] |= task_is_in(task, "recvmmsg") && arguments[4] ? MSG_DONTWAIT : 0;
    return true;
}

static long long waited_ms(const struct task *task) {
    return (long long)((monotonic_ns() - task->entered_at) / 1e6);
}

/* Points `timeout` at what is left of the time that it points at. */
static void shorten(const struct task *task, uint64_t *timeout, struct remainder *rest) {
    long long ms = waited_ms(task);
    struct timespec *left = &rest->scratch.timeout;
    if (!ms || !peek(task->id, *timeout, left, sizeof *left))
        return;
    long long ns = left->tv_nsec - ms % 1000 * 1000000;
    left->tv_sec -= (time_t)(ms / 1000 + (ns < 0));
    left->tv_nsec = (long)(ns < 0 ? ns + 1000000000 : ns);
    *left = left->tv_sec < 0 ? (struct timespec){0} : *left;
    *timeout = rest->at + offsetof(struct scratch, timeout);
}

/* Woken, it returns how many it submitted, as if all were well. It waits again for one request
 * only: a wait for several also ends when one times out, which a new wait would miss, and hang. */
static bool wait_in_ring(const struct task *task, int64_t result, struct remainder *rest) {
    uint64_t *arguments = rest->arguments;
    struct ring_options *options = &rest->scratch.ring_options;
    bool waits = arguments[3] & RING_WAITS && (uint32_t)arguments[2];
    if (result >= 0 && !(waits && result && result == (uint32_t)arguments[1] && was_woken(task)))
        return false;
    arguments[1] = 0;
    arguments[2] = waits;
    if ((arguments[3] & (RING_OPTIONS | RING_OTHER_TIMEOUTS)) == RING_OPTIONS &&
        peek(task->id, arguments[4], options, sizeof *options)) {
        shorten(task, &options->timeout, rest);
        if (options->least_us)
            options->least_us =
                (uint32_t)most(1, options->least_us - 1e3 * (double)waited_ms(task));
        arguments[4] = rest->at + offsetof(struct scratch, ring_options);
    }
    return true;
}

bool find_remainder(const struct task *task, int64_t result, struct remainder *rest) {
    uint64_t *arguments = rest->arguments;
    if (task_is_in(task, "io_uring_enter"))
        return wait_in_ring(task, result, rest);
    /* Bytes that were cut short once are asked for piece by piece, until all have moved. */
    bool is_begun = result < 0 || (result != task->moved && !task_is_in(task, MANY_MESSAGES));
    if (task->moved || result >= 0)
        return result && ask_for_rest(task, rest) && (is_begun || would_go_on(task));
    if (task_is_in(task, "epoll_wait epoll_pwait") && (int)arguments[3] > 0)
        arguments[3] = (uint64_t)most(0, (double)((int)arguments[3] - waited_ms(task)));
    if (task_is_in(task, "rt_sigtimedwait"))
        shorten(task, &arguments[2], rest);
    if (task_is_in(task, "epoll_pwait2 semtimedop"))
        shorten(task, &arguments[3], rest);
    if (task_is_in(task, "io_getevents"))
        shorten(task, &arguments[4], rest);
    return true;
}
