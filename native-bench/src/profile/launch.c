#include "profile/launch.h"

#include "machine/tree.h"
#include "profile/proc.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const int PASSED_ON[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2};
static bool was_ignored[NSIG];
static volatile sig_atomic_t running, is_repeat, interruption;
static int exec_errors = -1;

static void pass_on(int number, siginfo_t *info, void *context) {
    (void)context;
    int error = errno;
    /* A terminal has sent it to the command too. */
    if (running && info->si_code != SI_KERNEL)
        kill(running, number);
    /* Many a server takes SIGHUP as a request to reload, and if not, dies of it. */
    bool ends = number != SIGUSR1 && number != SIGUSR2 && (number != SIGHUP || !running);
    if (ends && !interruption) {
        interruption = number;
        /* Nobody can see the second run, so it gets only a moment to tidy up. */
        if (is_repeat)
            alarm(2);
    }
    errno = error;
}

static void lose_patience(int number) {
    (void)number;
    if (running)
        kill(running, SIGKILL);
}

void launch_remember_signals(void) {
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        was_ignored[number] = !sigaction(number, NULL, &action) && action.sa_handler == SIG_IGN;
    }
}

void launch_begin(void) {
    struct sigaction action = {.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO};
    for (size_t i = 0; i < LENGTH_OF(PASSED_ON); i++)
        if (!was_ignored[PASSED_ON[i]])
            sigaction(PASSED_ON[i], &action, NULL);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = lose_patience}, NULL);
    prctl(PR_SET_CHILD_SUBREAPER, 1UL, 0UL, 0UL, 0UL);
}

/* Returns errno. */
static int become(char **command, const int streams[3], int gate, const sigset_t *mask) {
    char go;
    prctl(PR_SET_PDEATHSIG, (unsigned long)SIGKILL, 0UL, 0UL, 0UL);
    for (int number = 1; number < NSIG; number++)
        signal(number, was_ignored[number] ? SIG_IGN : SIG_DFL);
    for (int fd = 0; fd < 3; fd++)
        if (streams[fd] >= 0 && dup2(streams[fd], fd) < 0)
            return errno;
    if (read(gate, &go, 1) != 1)
        return ECANCELED;
    sigprocmask(SIG_SETMASK, mask, NULL);
    execvp(command[0], command);
    return errno;
}

pid_t launch(char **command, const int streams[3], bool (*seize)(pid_t child)) {
    int gate[2];
    int errors[2];
    if (pipe2(gate, O_CLOEXEC) || pipe2(errors, O_CLOEXEC | O_NONBLOCK))
        return -1;
    /* Signals wait until there is someone to pass them to. */
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    for (size_t i = 0; i < LENGTH_OF(PASSED_ON); i++)
        sigaddset(&held, PASSED_ON[i]);
    sigprocmask(SIG_BLOCK, &held, &before);
    pid_t child = interruption ? -1 : fork();
    if (child == 0) {
        close(gate[1]);
        int error = become(command, streams, gate[0], &before);
        _exit(write(errors[1], &error, sizeof error) > 0 ? EXIT_CANNOT_RUN : EXIT_NOT_PROFILED);
    }
    bool started = child > 0 && (!seize || seize(child)) && write(gate[1], "", 1) == 1;
    int error = errno;
    running = started ? child : 0;
    is_repeat = seize != NULL;
    exec_errors = errors[0];
    close(errors[1]);
    close(gate[0]);
    close(gate[1]);
    sigprocmask(SIG_SETMASK, &before, NULL);
    errno = error;
    return started ? child : -1;
}

int launch_error(void) {
    int error = 0;
    bool failed = read(exec_errors, &error, sizeof error) > 0;
    close(exec_errors);
    return failed ? error : 0;
}

void launch_forget(void) {
    running = 0;
}

int launch_interruption(void) {
    return interruption;
}

static void kill_if_child(int pid, void *killed) {
    if (proc_value(pid, "status", "PPid") == getpid() && !kill(pid, SIGKILL))
        *(bool *)killed = true;
}

/* Each death makes the dead one's children ours. */
static void kill_all(void) {
    for (bool killed = true; killed;) {
        killed = false;
        proc_each(0, NULL, kill_if_child, &killed);
        for (int flags = killed ? 0 : WNOHANG; waitpid(-1, NULL, __WALL | flags) > 0;)
            flags = WNOHANG;
    }
}

void launch_finish(void) {
    if (interruption)
        kill_all();
    for (size_t i = 0; i < LENGTH_OF(PASSED_ON); i++)
        signal(PASSED_ON[i], was_ignored[PASSED_ON[i]] ? SIG_IGN : SIG_DFL);
}

int launch_end_like(int status) {
    if (!WIFSIGNALED(status))
        return WEXITSTATUS(status);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(WTERMSIG(status), SIG_DFL);
    raise(WTERMSIG(status));
    return 128 + WTERMSIG(status);
}
