#include "profile/calls.h"

#include "machine/tree.h"

#include <string.h>

static const char *const MEMBERS[KIND_COUNT] = {
    [KIND_READ] = "read readv pread64 preadv preadv2 recvfrom recvmsg",
    [KIND_WRITE] = "write writev pwrite64 pwritev pwritev2 sendto sendmsg",
    [KIND_POLL] = "epoll_wait epoll_pwait epoll_pwait2 poll ppoll select pselect6 sched_yield",
    [KIND_CLOCK] = "clock_gettime gettimeofday time",
    [KIND_IDENTITY] = "getpid getppid gettid getuid geteuid getgid getegid uname getcwd",
    [KIND_RANDOM] = "getrandom",
    [KIND_LOCK] = "futex futex_waitv",
    [KIND_PATH] = "stat lstat statx newfstatat access faccessat faccessat2 readlink readlinkat",
    [KIND_OPEN] = "open openat openat2",
    [KIND_MEMORY] = "mmap munmap mremap madvise mprotect brk",
    [KIND_SIGNALS] = "rt_sigprocmask rt_sigaction sigaltstack",
    [KIND_SYNC] = "fsync fdatasync sync syncfs msync sync_file_range",
};

enum call_kind call_kind(const char *name) {
    for (int kind = 0; kind < KIND_COUNT; kind++)
        if (line_has_word(MEMBERS[kind], name))
            return (enum call_kind)kind;
    return KIND_OTHER;
}

bool call_is_in_proc_io(const char *name, enum call_kind kind) {
    return line_has_word("sendfile copy_file_range", name) ||
           (strstr(name, kind == KIND_READ ? "read" : "write") && call_kind(name) == kind);
}
