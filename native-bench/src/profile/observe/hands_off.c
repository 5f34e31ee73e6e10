/* Some calls cannot be made again exactly once the tracing has woken them, and some programs behave
 * differently under a tracer. Such a process is let go before the call begins, and for good. */
#include "machine/tree.h"
#include "profile/observe/proc.h"
#include "profile/observe/tracer.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

static pid_t *left_alone;
static size_t left_count;

bool is_left_alone(pid_t process) {
    for (size_t i = 0; i < left_count; i++)
        if (left_alone[i] == process)
            return true;
    return false;
}

void leave_alone(pid_t process, enum caveat why) {
    pid_t *longer = realloc(left_alone, (left_count + 1) * sizeof *longer);
    if (!longer)
        abort();
    left_alone = longer;
    left_alone[left_count++] = process;
    tracer.recording->caveats[why] = true;
    tracer.must_not_return |= why == CAVEAT_PRIVILEGED;
}

bool descriptor_blocks(pid_t task, uint64_t fd) {
    char file[32];
    snprintf(file, sizeof file, "fdinfo/%d", (int)fd);
    return !(proc_bits(task, file, "flags", 8) & O_NONBLOCK);
}

/* Whether the program to be executed gains rights that it would not gain under our tracer. */
static bool gains_privileges(const struct task *task) {
    bool has_folder = task_is_in(task, "execveat");
    int folder = has_folder ? (int)task->call.arguments[0] : AT_FDCWD;
    char name[PATH_SIZE] = "";
    char start[32];
    char path[PATH_SIZE + 64];
    struct stat file;
    peek(task->id, task->call.arguments[has_folder], name, sizeof name - 1);
    snprintf(start, sizeof start, name[0] == '/' ? "root" : folder < 0 ? "cwd" : "fd/%d", folder);
    snprintf(path, sizeof path, "/proc/%d/%s%s%s", (int)task->id, start, name[0] ? "/" : "", name);
    return !stat(path, &file) && ((file.st_mode & S_ISUID && file.st_uid != geteuid()) ||
                                  (file.st_mode & S_ISGID && file.st_gid != getegid()) ||
                                  getxattr(path, "security.capability", NULL, 0) > 0);
}

/* A call that is made again would start such a timeout afresh. */
static bool sets_socket_timeout(const struct task *task) {
    const uint64_t *arguments = task->call.arguments;
    int64_t timeout[2] = {0};
    return (int)arguments[1] == SOL_SOCKET &&
           ((int)arguments[2] == SO_RCVTIMEO || (int)arguments[2] == SO_SNDTIMEO) &&
           peek(task->id, arguments[3], timeout, sizeof timeout) && (timeout[0] || timeout[1]) &&
           descriptor_blocks(task->id, arguments[0]);
}

static bool cannot_be_repaired(const struct task *task) {
    enum { RING_WAITS = 1, RING_HAS_TIMEOUT = 8 }; /* from io_uring_enter(2) */
    const uint64_t *arguments = task->call.arguments;
    uint32_t submitted = (uint32_t)arguments[1];
    uint32_t awaited = (uint32_t)arguments[2];
    if (moves_bytes(task->call.number) || task_is_in(task, "ioctl"))
        return (!task->joined || task->call.descriptor == ON_DEVICE) &&
               target_is_driver(task, (int)arguments[0]);
    if (task_is_in(task, "io_uring_enter"))
        return arguments[3] & RING_WAITS && awaited &&
               (arguments[3] & RING_HAS_TIMEOUT || (awaited > 1 && awaited != submitted));
    if (task_is_in(task, "sendmmsg recvmmsg"))
        return !(arguments[3] & MSG_DONTWAIT) && descriptor_blocks(task->id, arguments[0]);
    if (task_is_in(task, "splice"))
        return descriptor_blocks(task->id, arguments[2]) && !(arguments[5] & SPLICE_F_NONBLOCK);
    if (task_is_in(task, "io_getevents io_pgetevents"))
        return arguments[1] > 0;
    return task_is_in(task, "setsockopt") && sets_socket_timeout(task);
}

void check_call_is_safe(const struct task *task) {
    const uint64_t *arguments = task->call.arguments;
    /* Once its memory is hidden from us, its calls cannot be repaired. */
    bool hides = task_is_in(task, "prctl") && arguments[0] == PR_SET_DUMPABLE && !arguments[1];
    bool execs = task_is_in(task, "execve execveat");
    /* A sanitizer reserves terabytes. It uses ptrace at exit, perhaps just as we attach again. */
    tracer.must_not_return |= task_is_in(task, "mmap") && arguments[1] >= 1ULL << 40;
    if (is_left_alone(task->process))
        return;
    if ((hides || execs) && geteuid() != 0 && (hides || gains_privileges(task)))
        leave_alone(task->process, CAVEAT_PRIVILEGED);
    else if (cannot_be_repaired(task))
        leave_alone(task->process, CAVEAT_FRAGILE);
}
