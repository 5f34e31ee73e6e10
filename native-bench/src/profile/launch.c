#include "profile/launch.h"

#include "machine/tree.h"
#include "profile/proc.h"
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

static const int PASSED_ON[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2};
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

/* syscost tells the keeper of each signal that it gets by this other one. */
static int echo_of(int number) {
    return SIGRTMIN + number;
}

static void echo(int number) {
    int error = errno;
    if (shared->keeper && !shared->ended)
        kill(shared->keeper, echo_of(number));
    else
        shared->cancelled = true;
    errno = error;
}

static void handle_signals(void (*handler)(int)) {
    for (size_t i = 0; i < LENGTH_OF(PASSED_ON); i++)
        if (!was_ignored[PASSED_ON[i]])
            sigaction(PASSED_ON[i], &(struct sigaction){.sa_handler = handler}, NULL);
}

void launch_observer(struct observation *observation) {
    int done[2] = {-1, -1};
    sigset_t all;
    shared = observation;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    pid_t observer = pipe2(done, O_CLOEXEC) ? -1 : fork();
    if (observer == 0)
        observe(observation, done[1]);
    if (observer < 0)
        observation->error = errno;
    close(done[1]);
    handle_signals(echo);
    sigprocmask(SIG_SETMASK, &first_mask, NULL);
    for (char byte; read(done[0], &byte, 1) < 0 && errno == EINTR;)
        continue;
    handle_signals(SIG_DFL);
    close(done[0]);
    for (int tries = 20; tries-- && !waitpid(observer, NULL, WNOHANG);)
        usleep(1000);
}

/* Ours close on exec, and those that were inherited cannot. */
void launch_drop_descriptors(void) {
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    DIR *list = opendir("/proc/self/fd");
    for (const struct dirent *entry; list && (entry = readdir(list));) {
        int fd = (int)strtol(entry->d_name, NULL, 10);
        if (fcntl(fd, F_GETFD) == 0)
            dup2(nothing, fd);
    }
    if (list)
        closedir(list);
    close(nothing);
}

/* A signal that came to both syscost and the keeper was sent to the whole job, as Ctrl-C is, and
 * the command has it already. */
static void pass_on(pid_t command, int received) {
    int number = received > SIGRTMIN ? received - SIGRTMIN : received;
    sigset_t twin;
    sigemptyset(&twin);
    sigaddset(&twin, number == received ? echo_of(number) : number);
    if (sigtimedwait(&twin, NULL,
                     &(struct timespec){.tv_nsec = number == received ? 200000000 : 20000000}) < 0)
        kill(command, number);
}

static double nanoseconds(struct timeval time) {
    return (double)time.tv_sec * 1e9 + (double)time.tv_usec * 1e3;
}

/* The keeper does nothing else, so its totals are those of the processes that it has waited for. */
static void keep(pid_t command) {
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    for (size_t i = 0; i < LENGTH_OF(PASSED_ON); i++)
        if (!was_ignored[PASSED_ON[i]]) {
            sigaddset(&awaited, PASSED_ON[i]);
            sigaddset(&awaited, echo_of(PASSED_ON[i]));
        }
    double start = monotonic_ns();
    for (pid_t ended = 0; ended != command;) {
        ended = waitpid(-1, &shared->status, WNOHANG);
        int received = ended ? 0 : sigwaitinfo(&awaited, NULL);
        if (received > 0 && received != SIGCHLD)
            pass_on(command, received);
    }
    struct usage usage = {.wall_ns = monotonic_ns() - start};
    struct rusage used;
    while (waitpid(-1, NULL, WNOHANG) > 0)
        continue;
    shared->profile.caveats[CAVEAT_LEFT_RUNNING] = waitpid(-1, NULL, WNOHANG) == 0;
    proc_add_io(getpid(), "io", &usage);
    getrusage(RUSAGE_CHILDREN, &used);
    usage.cpu_ns = nanoseconds(used.ru_utime) + nanoseconds(used.ru_stime);
    usage.system_ns = nanoseconds(used.ru_stime);
    usage.faults = (double)used.ru_minflt;
    usage.sleeps = (double)used.ru_nvcsw;
    shared->profile.usage = proc_usage(getpid(), false);
    usage_add(&usage, &shared->profile.usage, 1);
    shared->profile.usage = usage;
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

int launch(struct observation *observation) {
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
            observation->error = errno;
            _exit(EXIT_CANNOT_RUN);
        }
        launch_drop_descriptors();
        close(ready[1]);
        keep(command);
        _exit(0);
    }
    if (keeper < 0) {
        observation->error = errno;
        return -1;
    }
    close(ready[1]);
    return read(ready[0], &byte, 1) == 0 && observation->pid > 0 ? gate[1] : -1;
}

int launch_end_like(int status) {
    if (!WIFSIGNALED(status))
        return WEXITSTATUS(status);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(WTERMSIG(status), SIG_DFL);
    raise(WTERMSIG(status));
    return 128 + WTERMSIG(status);
}
