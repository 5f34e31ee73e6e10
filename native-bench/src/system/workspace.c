#include "system/workspace.h"

#include "system/process.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

struct job {
    const char *parent;
    unsigned seconds;
    void (*work)(void *);
    void *argument;
};

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0;
}

/* The supervisor has its own process group, so that it can clean up after its parent has died. */
static int supervise(void *argument) {
    const struct job *job = argument;
    sigset_t endings, before;
    sigemptyset(&endings);
    sigaddset(&endings, SIGCHLD);
    sigaddset(&endings, SIGTERM);
    sigaddset(&endings, SIGALRM);
    sigprocmask(SIG_BLOCK, &endings, &before);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, (unsigned long)SIGTERM, 0UL, 0UL, 0UL);
    prctl(PR_SET_CHILD_SUBREAPER, 1UL, 0UL, 0UL, 0UL);

    char name[] = "syscost-XXXXXX", path[PATH_MAX];
    if (chdir(job->parent) || !mkdtemp(name))
        return errno;
    pid_t worker = realpath(name, path) ? process_fork() : -1;
    if (worker == 0) {
        setpgid(0, 0);
        sigprocmask(SIG_SETMASK, &before, NULL);
        /* Work starts in /, as version managers obey files in parent folders and /tmp is public. */
        if (!setenv("TMPDIR", path, 1) && !chdir("/"))
            job->work(job->argument);
        _exit(0);
    }
    int error = worker < 0 ? errno : 0;
    if (worker > 0) {
        setpgid(worker, worker);
        alarm(job->seconds);
        while (!error && waitpid(worker, NULL, WNOHANG) == 0)
            if (sigwaitinfo(&endings, NULL) != SIGCHLD)
                error = ETIMEDOUT;
        kill(-worker, SIGKILL);
        while (waitpid(-worker, NULL, 0) > 0)
            continue;
    }
    nftw(name, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return error;
}

int workspace_run(const char *parent, double seconds, void (*work)(void *), void *argument) {
    if (seconds < 1)
        return ETIMEDOUT;
    struct job job = {parent, (unsigned)seconds, work, argument};
    struct outcome outcome = process_run(supervise, &job);
    return outcome.ending == PROCESS_KILLED ? EINTR : outcome.code;
}
