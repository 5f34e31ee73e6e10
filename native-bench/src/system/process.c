#include "system/process.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

static bool children_forbidden;

static void fail_trapped_call(int number, siginfo_t *info, void *context) {
    (void)number, (void)info;
    mcontext_t *registers = &((ucontext_t *)context)->uc_mcontext;
#if defined(__x86_64__)
    registers->gregs[REG_RAX] = -EPERM;
#elif defined(__aarch64__)
    registers->regs[0] = (unsigned long)-EPERM;
#elif defined(__arm__)
    registers->arm_r0 = (unsigned long)-EPERM;
#else
    (void)registers;
    signal(SIGSYS, SIG_DFL);
    raise(SIGSYS);
#endif
}

void process_tame_signals(void) {
    struct sigaction trapped = {.sa_sigaction = fail_trapped_call, .sa_flags = SA_SIGINFO};
    sigaction(SIGSYS, &trapped, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
}

void process_forbid_children(void) {
    children_forbidden = true;
}

static void become_child(void) {
    static const int FATAL[] = {SIGSYS, SIGINT, SIGTERM, SIGHUP, SIGALRM};
    for (size_t i = 0; i < sizeof FATAL / sizeof FATAL[0]; i++)
        /* What the user chose to ignore, with nohup for one, stays ignored. */
        if (signal(FATAL[i], SIG_DFL) == SIG_IGN && FATAL[i] != SIGALRM)
            signal(FATAL[i], SIG_IGN);
}

/* musl and newer glibc block signals while they fork, which makes a trapped call fatal. So the
 * first child is made by the same call directly, where a trap can be caught. */
static bool fork_is_refused(void) {
#if defined(__x86_64__) || defined(__aarch64__) || defined(__arm__)
    static bool tried;
    if (tried)
        return false;
    tried = true;
#if defined(SYS_fork) && !defined(__GLIBC__)
    long child = syscall(SYS_fork);
#else
    long child = syscall(SYS_clone, (long)SIGCHLD, 0L, 0L, 0L, 0L);
#endif
    if (child == 0)
        _exit(0);
    if (child < 0)
        return errno == EPERM;
    waitpid((pid_t)child, NULL, 0);
#endif
    return false;
}

pid_t process_fork(void) {
    children_forbidden = children_forbidden || fork_is_refused();
    if (children_forbidden) {
        errno = EPERM;
        return -1;
    }
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        prctl(PR_SET_PDEATHSIG, (unsigned long)SIGKILL, 0UL, 0UL, 0UL);
        become_child();
    }
    return child;
}

struct outcome process_run(int (*work)(void *), void *argument) {
    pid_t child = process_fork();
    if (child == 0)
        _exit(work(argument));
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            child = -1;
    if (child < 0)
        return (struct outcome){PROCESS_NOT_STARTED, errno};
    if (WIFSIGNALED(status))
        return (struct outcome){PROCESS_KILLED, WTERMSIG(status)};
    return (struct outcome){PROCESS_EXITED, WEXITSTATUS(status)};
}

bool process_would_survive(int (*work)(void *), void *argument) {
    return process_run(work, argument).ending != PROCESS_KILLED;
}
