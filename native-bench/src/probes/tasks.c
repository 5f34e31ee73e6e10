/* Signalling a task, waking one and starting one. All stay on our core. */
#include "probes/catalog.h"
#include "system/process.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* From futex(2). With no timeout, either of a 32-bit machine's two calls will do. */
#ifndef SYS_futex
#define SYS_futex SYS_futex_time64
#endif
enum { FUTEX_WAIT = 0, FUTEX_WAKE = 1, FUTEX_PRIVATE = 128 };

static long futex(atomic_int *word, int operation, int value) {
    return syscall(SYS_futex, word, operation, value, NULL, NULL, 0);
}

static bool wake_nobody(struct subject *subject, uint32_t turns) {
    static atomic_int word;
    while (turns--)
        if (!returned(subject, "futex", futex(&word, FUTEX_WAKE | FUTEX_PRIVATE, 1), 0))
            return false;
    return true;
}

enum { OURS, PARTNERS, PARTNER_LIFETIME_S = 120 };

static bool sleep_during(atomic_int *turn, int others) {
    while (atomic_load(turn) == others)
        if (futex(turn, FUTEX_WAIT, others) < 0 && errno != EAGAIN && errno != EINTR)
            return false;
    return true;
}

static bool hand_over(atomic_int *turn, int to) {
    atomic_store(turn, to);
    return futex(turn, FUTEX_WAKE, 1) >= 0 && sleep_during(turn, to);
}

/* The partner is a process, because a second thread would slow libc down for the other probes. */
static bool start_partner(struct subject *subject) {
    atomic_int *turn =
        mmap(NULL, sizeof *turn, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (turn == MAP_FAILED)
        return refused(subject, "mmap");
    subject->state = turn;
    atomic_store(turn, PARTNERS);
    /* We try a futex first. If a filter refused them to the partner, we would wait for ever. */
    if (futex(turn, FUTEX_WAKE, 1) < 0)
        return refused(subject, "futex");
    pid_t partner = process_fork();
    if (partner == 0) {
        /* The alarm ends the partner if a filter has kept it from dying with its parent. */
        alarm(PARTNER_LIFETIME_S);
        while (hand_over(turn, OURS))
            continue;
        _exit(0);
    }
    if (partner < 0)
        return refused(subject, "fork");
    return sleep_during(turn, PARTNERS) || refused(subject, "futex");
}

static bool there_and_back(struct subject *subject, uint32_t turns) {
    while (turns--)
        if (!hand_over(subject->state, PARTNERS))
            return refused(subject, "futex");
    return true;
}

static pid_t self;
static volatile sig_atomic_t was_caught;

static void note_signal(int number) {
    (void)number;
    was_caught = true;
}

/* Whoever started us may have left the signal blocked. */
static bool catch_signal(struct subject *subject) {
    struct sigaction action = {.sa_handler = note_signal};
    sigset_t ours;
    self = getpid();
    if (self <= 0)
        return refused(subject, "getpid");
    return (!sigemptyset(&ours) && !sigaddset(&ours, SIGUSR1) &&
            !sigaction(SIGUSR1, &action, NULL) && !sigprocmask(SIG_UNBLOCK, &ours, NULL)) ||
           refused(subject, "catching a signal");
}

static bool signal_self(struct subject *subject, uint32_t turns) {
    while (turns--) {
        was_caught = false;
        if (kill(self, SIGUSR1))
            return refused(subject, "kill");
        if (!was_caught)
            return declined(subject, "the signal did not arrive at once");
    }
    return true;
}

static int become_true(void *unused) {
    (void)unused;
    execve("/bin/true", (char *[]){"true", NULL}, (char *[]){NULL});
    return 1;
}

static bool run_true(struct subject *subject, uint32_t turns) {
    while (turns--) {
        struct outcome outcome = process_run(become_true, NULL);
        if (outcome.ending == PROCESS_NOT_STARTED) {
            errno = outcome.code;
            return refused(subject, "fork");
        }
        if (outcome.ending != PROCESS_EXITED || outcome.code != 0)
            return declined(subject, "the program true is not installed, or did not start");
    }
    return true;
}

static const struct probe PROBES[] = {
    {"futex_wake", "a futex wake that finds nobody waiting", .run = wake_nobody},
    {"futex_handoff", "waking another process through a futex, and giving it the core",
     there_and_back, start_partner, LONG_BATCH, .operations = 2},
    {"signal", "sending ourselves a signal, and handling it", signal_self, .prepare = catch_signal},
    {"fork_exec", "fork, exec of /bin/true, and waiting for it to exit", .run = run_true},
};
const struct group tasks = GROUP("tasks", STAGE_WORK, PROBES);
