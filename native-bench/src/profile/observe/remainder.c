/* What is left of a call that came back early: the bytes, or the time. */
#include "profile/observe/proc.h"
#include "profile/observe/tracer.h"
#include "system/clock.h"

#include <string.h>
#include <sys/socket.h>

enum { MOST_PIECES = 1024 };

/* The signal that woke it may still be pending, or another thread may have taken it. */
static bool was_woken(const struct task *task) {
    unsigned long long pending =
        proc_bits(task->id, "status", "SigPnd", 16) | proc_bits(task->id, "status", "ShdPnd", 16);
    if (task->interrupted ||
        task->ignored_at > (task->redoing ? task->stopped_at : task->entered_at) ||
        pending & ~proc_bits(task->id, "status", "SigBlk", 16))
        return true;
    siginfo_t signal;
    for (const struct task *other = tracer.tasks; other; other = other->next)
        if (other->process == task->process && !trace(GET_SIGNAL, other->id, 0, (long)&signal) &&
            signal.si_signo != SIGTRAP)
            return true;
    return false;
}

/* Whether a call that came back short would have moved all that was asked, if left alone. */
static bool would_go_on(const struct task *task) {
    const uint64_t *arguments = task->call.arguments;
    uint64_t flags = task_is_in(task, "sendto recvfrom")   ? arguments[3]
                     : task_is_in(task, "sendmsg recvmsg") ? arguments[2]
                                                           : 0;
    bool reads = call_type(task->call.number)->kind == KIND_READ;
    if (task_is_in(task, "getrandom"))
        return true;
    if (flags & MSG_DONTWAIT || (reads && task->call.descriptor != ON_DEVICE &&
                                 (flags & (MSG_WAITALL | MSG_PEEK)) != MSG_WAITALL))
        return false;
    struct open_file file = open_file(task->id, (int)arguments[0]);
    /* sendfile stops when a pipe is full, and the reader may be this same thread. */
    bool goes_on = reads ? file.is_stream
                   : task_is_in(task, "sendfile")
                       ? file.kind != ON_PIPE
                       : file.kind >= ON_TERMINAL || task_is_in(task, "copy_file_range");
    return goes_on && descriptor_blocks(task->id, arguments[0]) &&
           (file.kind == ON_PIPE || file.kind == ON_DEVICE || was_woken(task));
}

/* Of several buffers, finds the rest of the first that is unfinished. The others follow in turn. */
static bool find_piece(const struct task *task, uint64_t list, uint64_t count, uint64_t rest[2]) {
    static struct { uint64_t base, length; } pieces[MOST_PIECES];
    size_t got = count > MOST_PIECES ? 0 : peek(task->id, list, pieces, count * sizeof *pieces);
    uint64_t skip = (uint64_t)task->moved;
    for (size_t i = 0; i < got / sizeof *pieces; skip -= pieces[i++].length)
        if (skip < pieces[i].length) {
            rest[0] = pieces[i].base + skip;
            rest[1] = pieces[i].length - skip;
            return true;
        }
    return false;
}

static bool ask_for_rest(const struct task *task, uint64_t arguments[6], uint64_t *scratch,
                         uint64_t scratch_at) {
    enum { LIST = 2, COUNT = 3, MESSAGE_WORDS = 7 }; /* the words of a struct msghdr */
    uint64_t list = arguments[1];
    uint64_t count = arguments[2];
    if (task_is_in(task, "readv writev")) {
        arguments[1] = scratch_at;
        arguments[2] = 1;
        return find_piece(task, list, count, scratch);
    }
    if (task_is_in(task, "sendmsg recvmsg")) {
        uint64_t message[MESSAGE_WORDS] = {0};
        peek(task->id, arguments[1], message, sizeof message);
        arguments[1] = scratch_at;
        scratch[LIST] = scratch_at + sizeof message;
        scratch[COUNT] = 1;
        return find_piece(task, message[LIST], message[COUNT], scratch + MESSAGE_WORDS);
    }
    int length = task_is_in(task, "getrandom")                            ? 1
                 : task_is_in(task, "read pread64 write sendto recvfrom") ? 2
                 : task_is_in(task, "sendfile")                           ? 3
                 : task_is_in(task, "copy_file_range")                    ? 4
                                                                          : 0;
    if (!length || arguments[length] <= (uint64_t)task->moved)
        return false;
    arguments[length - 1] += length <= 2 ? (uint64_t)task->moved : 0; /* the buffer */
    arguments[length] -= (uint64_t)task->moved;
    return true;
}

/* A wait that began in the last millisecond keeps its arguments, so its thread can be let go. */
static void shorten_timeout(const struct task *task, uint64_t arguments[6], uint64_t *scratch,
                            uint64_t scratch_at) {
    double waited_ms = (double)(int64_t)((monotonic_ns() - task->entered_at) / 1e6);
    int timespec = task_is_in(task, "rt_sigtimedwait")           ? 2
                   : task_is_in(task, "epoll_pwait2 semtimedop") ? 3
                                                                 : 0;
    if (waited_ms > 0 && task_is_in(task, "epoll_wait epoll_pwait") && (int)arguments[3] > 0)
        arguments[3] = (uint64_t)most(0, (int)arguments[3] - waited_ms);
    if (waited_ms > 0 && timespec && peek(task->id, arguments[timespec], scratch, 16)) {
        double left_ns = 1e9 * (double)scratch[0] + (double)scratch[1] - 1e6 * waited_ms;
        uint64_t whole_ns = (uint64_t)least(1e18, most(0, left_ns));
        scratch[0] = whole_ns / 1000000000;
        scratch[1] = whole_ns % 1000000000;
        arguments[timespec] = scratch_at;
    }
}

bool find_remainder(const struct task *task, int64_t result, uint64_t arguments[6],
                    uint64_t scratch[SCRATCH_WORDS], uint64_t scratch_at) {
    /* A woken io_uring_enter returns how many requests it submitted, as if its wait were over. */
    if (task_is_in(task, "io_uring_enter")) {
        bool submitted_all = result > 0 && result == (uint32_t)arguments[1];
        arguments[1] = 0;
        return result < 0 || (submitted_all && (uint32_t)arguments[2] && was_woken(task));
    }
    if (!task->moved && result < 0) {
        shorten_timeout(task, arguments, scratch, scratch_at);
        return true;
    }
    /* Bytes that were cut short once are asked for piece by piece, until all have moved. */
    bool was_cut_before = result != task->moved;
    return result &&
           (was_cut_before || task->call.descriptor != ON_FILE || task_is_in(task, "sendfile")) &&
           ask_for_rest(task, arguments, scratch, scratch_at) &&
           (was_cut_before || would_go_on(task));
}
