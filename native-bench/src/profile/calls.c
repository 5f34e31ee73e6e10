#include "profile/calls.h"

#include "machine/tree.h"

const char *const DESCRIPTOR_NAMES[DESCRIPTOR_COUNT] = {
    [ON_DEVICE] = "device",     [ON_EVENT] = "event",    [ON_FILE] = "file",
    [ON_TERMINAL] = "terminal", [ON_PIPE] = "pipe",      [ON_UNIX] = "local socket",
    [ON_UDP] = "UDP socket",    [ON_TCP] = "TCP socket",
};

static const char *const KINDS[KIND_OTHER] = {
    [KIND_READ] = "read readv pread64 preadv preadv2 recvfrom recvmsg",
    [KIND_WRITE] = "write writev pwrite64 pwritev pwritev2 sendto sendmsg",
    [KIND_POLL] = "epoll_wait epoll_pwait epoll_pwait2 poll ppoll select pselect6 sched_yield",
    [KIND_SLEEP] = "nanosleep clock_nanosleep",
    [KIND_LOCK] = "futex futex_waitv",
    [KIND_CLOCK] = "clock_gettime gettimeofday time",
    [KIND_IDENTITY] = "getpid getppid gettid getuid geteuid getgid getegid uname getcwd",
    [KIND_RANDOM] = "getrandom",
    [KIND_PATH] = "stat lstat statx newfstatat access faccessat faccessat2 readlink readlinkat",
    [KIND_OPEN] = "open openat openat2",
    [KIND_MEMORY] = "mmap munmap mremap madvise mprotect brk",
    [KIND_SIGNALS] = "rt_sigprocmask rt_sigaction sigaltstack",
    [KIND_SYNC] = "fsync fdatasync sync syncfs msync sync_file_range",
    [KIND_SPAWN] = "clone clone3 fork vfork",
    [KIND_CONNECTION] = "socket connect accept accept4 shutdown setsockopt getsockopt",
};

static const char *const TAKERS[] = {
    [TAKES_DESCRIPTOR] = "fsync fdatasync sync_file_range fstat lseek ioctl fcntl flock close "
                         "getdents64 ftruncate sendfile sendmmsg recvmmsg connect accept accept4 "
                         "shutdown getsockopt setsockopt",
    [TAKES_PATH] = "stat lstat access open readlink unlink mkdir rename chdir statfs execve",
    [TAKES_FOLDER_AND_PATH] = "statx newfstatat faccessat faccessat2 readlinkat openat openat2 "
                              "unlinkat mkdirat execveat",
};

const struct call_type *call_type(int number) {
    static struct call_type types[OTHER_CALL + 1];
    struct call_type *type = &types[number];
    if (type->name[0])
        return type;
    call_name(number, type->name);
    while (type->kind < KIND_OTHER && !line_has_word(KINDS[type->kind], type->name))
        type->kind++;
    type->takes = type->kind <= KIND_WRITE ? TAKES_DESCRIPTOR : TAKES_NEITHER;
    for (unsigned takes = TAKES_DESCRIPTOR; takes < LENGTH_OF(TAKERS); takes++)
        if (line_has_word(TAKERS[takes], type->name))
            type->takes = takes;
    if (type->kind <= KIND_WRITE)
        type->in_proc_io[type->kind] =
            !line_has_word("recvfrom recvmsg sendto sendmsg", type->name);
    if (line_has_word("sendfile copy_file_range", type->name))
        type->in_proc_io[KIND_READ] = type->in_proc_io[KIND_WRITE] = true;
    return type;
}

bool call_is(int number, const char *names) {
    return line_has_word(names, call_type(number)->name);
}
