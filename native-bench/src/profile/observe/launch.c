#include "profile/observe/launch.h"

#include "machine/tree.h"
#include "profile/observe/proc.h"
#include "system/clock.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const int PASSED_ON[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT,
                                SIGUSR1, SIGUSR2, SIGTSTP, SIGCONT};
static bool was_ignored[NSIG];
static sigset_t first_mask;
static struct observation *shared;

void launch_remember_signals(void) {
    sigprocmask(SIG_BLOCK, NULL, &first_mask);
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        was_ignored[number] = !sigaction(number, NULL, &action) && action.sa_handler == SIG_IGN;
    }
}

/* syscost tells the keeper about each signal that it gets, by sending this other one. */
static int echo_of(int number) {
    return SIGRTMIN + number;
}

static void echo(int number, siginfo_t *about, void *context) {
    int error = errno;
    (void)context;
    if (!shared->keeper || shared->ended)
        shared->cancelled |= number != SIGTSTP && number != SIGCONT;
    else if (about->si_pid != shared->keeper)
        kill(shared->keeper, echo_of(number));
    errno = error;
}

static void handle_signals(struct sigaction action) {
    for (size_t i = 0; i < LENGTH_OF(PASSED_ON); i++)
        if (!was_ignored[PASSED_ON[i]])
            sigaction(PASSED_ON[i], &action, NULL);
}

void launch_observer(struct observation *observation, int output) {
    int done[2] = {-1, -1};
    sigset_t all;
    shared = observation;
    shared->syscost = getpid();
    monotonic_ns(); /* The first reading sets the origin, which the processes must share. */
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    pid_t observer = pipe2(done, O_CLOEXEC) ? -1 : fork();
    if (observer == 0)
        observe(observation, done[1]);
    if (observer < 0)
        observation->error = errno;
    close(done[1]);
    launch_drop_descriptors(STDERR_FILENO, output);
    handle_signals((struct sigaction){.sa_sigaction = echo, .sa_flags = SA_SIGINFO});
    sigprocmask(SIG_SETMASK, &first_mask, NULL);
    for (char byte; read(done[0], &byte, 1) < 0 && errno == EINTR;)
        continue;
    handle_signals((struct sigaction){.sa_handler = SIG_DFL});
    close(done[0]);
    for (int tries = 20; tries-- && !waitpid(observer, NULL, WNOHANG);)
        usleep(1000);
}

/* Our own descriptors are all marked to close on exec, which tells the inherited ones apart. */
void launch_drop_descriptors(int kept, int also_kept) {
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    DIR *list = opendir("/proc/self/fd");
    for (const struct dirent *entry; list && (entry = readdir(list));) {
        int fd = (int)strtol(entry->d_name, NULL, 10);
        if (entry->d_name[0] != '.' && fd != kept && fd != also_kept && fcntl(fd, F_GETFD) == 0)
            dup2(nothing, fd);
    }
    if (list)
        closedir(list);
    close(nothing);
}

/* A signal that reached syscost alone was meant for the command. One that reached the keeper too
 * was sent to the whole job, as Ctrl-C is, and the command has it already unless it has left the
 * job's process group. One that reached the keeper alone is the command's word to its parent. */
static void pass_on(pid_t command, int received) {
    bool is_echo = received > SIGRTMIN;
    int number = is_echo ? received - SIGRTMIN : received;
    sigset_t twin;
    sigemptyset(&twin);
    sigaddset(&twin, is_echo ? number : echo_of(number));
    struct timespec patience = {.tv_nsec = is_echo ? 20000000 : 200000000};
    bool reached_both = sigtimedwait(&twin, NULL, &patience) > 0;
    pid_t group = getpgid(command);
    if (reached_both && group > 1 && group != getpgrp())
        kill(-group, number);
    else if (!reached_both && is_echo)
        kill(command, number);
}

/* The shell watches only syscost, so syscost must stop and go on when the command does. */
static void await_command(pid_t command) {
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    for (size_t i = 0; i < LENGTH_OF(PASSED_ON); i++)
        if (!was_ignored[PASSED_ON[i]]) {
            sigaddset(&awaited, PASSED_ON[i]);
            sigaddset(&awaited, echo_of(PASSED_ON[i]));
        }
    for (bool stopped = false, ended = false; !ended;) {
        pid_t changed = waitpid(-1, &shared->status, WNOHANG | WUNTRACED | WCONTINUED);
        int received = changed ? 0 : sigwaitinfo(&awaited, NULL);
        if (received > 0 && received != SIGCHLD)
            pass_on(command, received);
        if (changed != command)
            continue;
        bool was_stopped = stopped;
        stopped = WIFSTOPPED(shared->status);
        ended = WIFEXITED(shared->status) || WIFSIGNALED(shared->status);
        if ((stopped || was_stopped) && shared->syscost)
            kill(shared->syscost, stopped ? SIGSTOP : SIGCONT);
    }
}

static double nanoseconds(struct timeval time) {
    return (double)time.tv_sec * 1e9 + (double)time.tv_usec * 1e3;
}

static void keep(pid_t command) {
    await_command(command);
    struct usage usage = {.wall_ns = monotonic_ns()};
    struct rusage used;
    while (waitpid(-1, NULL, WNOHANG) > 0)
        continue;
    shared->recording.caveats[CAVEAT_LEFT_RUNNING] = waitpid(-1, NULL, WNOHANG) == 0;
    proc_add_io(getpid(), &usage);
    getrusage(RUSAGE_CHILDREN, &used);
    usage.cpu_ns = nanoseconds(used.ru_utime) + nanoseconds(used.ru_stime);
    usage.system_ns = nanoseconds(used.ru_stime);
    usage.sleeps = (double)used.ru_nvcsw;
    shared->recording.total = proc_usage(getpid(), false);
    shared->recording.total.wall_ns = 0;
    usage_add(&shared->recording.total, &usage, 1);
    shared->ended = true;
}

static void become_command(int gate, int ready) {
    char byte;
    shared->pid = getpid();
    shared->keeper = getppid();
    close(ready);
    if (read(gate, &byte, 1) < 0 || shared->cancelled)
        raise(SIGKILL);
    for (int number = 1; number < NSIG; number++)
        signal(number, was_ignored[number] ? SIG_IGN : SIG_DFL);
    sigprocmask(SIG_SETMASK, &first_mask, NULL);
    execvp(shared->command[0], shared->command);
}

int launch_command(void) {
    int gate[2];
    int ready[2];
    char byte;
    pid_t keeper = pipe2(gate, O_CLOEXEC) || pipe2(ready, O_CLOEXEC) ? -1 : fork();
    if (keeper == 0) {
        close(gate[1]);
        prctl(PR_SET_CHILD_SUBREAPER, 1UL, 0UL, 0UL, 0UL);
        pid_t command = fork();
        if (command == 0)
            become_command(gate[0], ready[1]);
        if (command <= 0) {
            shared->error = errno;
            _exit(EXIT_CANNOT_RUN);
        }
        launch_drop_descriptors(-1, -1);
        close(ready[1]);
        keep(command);
        _exit(0);
    }
    if (keeper < 0) {
        shared->error = errno;
        return -1;
    }
    close(ready[1]);
    return read(ready[0], &byte, 1) == 0 && shared->pid > 0 ? gate[1] : -1;
}

int launch_end_like(int status) {
    if (!WIFSIGNALED(status))
        return WEXITSTATUS(status);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(WTERMSIG(status), SIG_DFL);
    raise(WTERMSIG(status));
    return 128 + WTERMSIG(status);
}
