/* The first run: the one that the user sees, and the one whose time counts. */
#include "profile/launch.h"
#include "profile/proc.h"
#include "profile/runs.h"
#include "system/clock.h"

#include <errno.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* How long what the command leaves behind has to finish, before it is taken for a daemon. */
static const double GRACE_NS = 0.7e9;

static double nanoseconds(struct timeval time) {
    return (double)time.tv_sec * 1e9 + (double)time.tv_usec * 1e3;
}

/* Waits for one child, as waitpid does. A child's reads and writes become ours as it is reaped. */
static pid_t reap(struct usage *usage, struct streams *streams, int flags, int *status) {
    struct usage after = *usage;
    struct rusage used;
    after.has_io = proc_add_io(getpid(), -1, &after);
    pid_t ended = wait4(-1, status, flags, &used);
    if (ended <= 0 || streams_note_exit(streams, ended, *status))
        return ended;
    proc_add_io(getpid(), 1, &after);
    after.cpu_ns += nanoseconds(used.ru_utime) + nanoseconds(used.ru_stime);
    after.system_ns += nanoseconds(used.ru_stime);
    after.sleeps += (double)used.ru_nvcsw;
    *usage = after;
    return ended;
}

static bool stragglers_finish(struct usage *usage, struct streams *streams) {
    for (double end = monotonic_ns() + GRACE_NS; monotonic_ns() < end && !launch_interruption();) {
        int status;
        pid_t ended = reap(usage, streams, WNOHANG, &status);
        if (ended < 0)
            return true;
        if (ended == 0)
            usleep(5000);
    }
    return false;
}

int run_untraced(struct profile *profile, char **command, struct streams *streams) {
    int status = 0;
    double start = monotonic_ns();
    pid_t child = launch(command, streams->fds, NULL);
    if (child < 0)
        return -1;
    streams_hand_over(streams);
    for (pid_t ended = 0; ended != child;)
        if ((ended = reap(&profile->usage, streams, 0, &status)) < 0 && errno != EINTR)
            return -1;
    launch_forget();
    profile->usage.wall_ns = monotonic_ns() - start;
    streams_close(streams);
    profile->caveats[CAVEAT_LEFT_RUNNING] = !stragglers_finish(&profile->usage, streams);
    errno = launch_error();
    return errno ? -1 : status;
}
