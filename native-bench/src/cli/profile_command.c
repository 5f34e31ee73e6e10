#include "cli/commands.h"
#include "cli/saving.h"
#include "profile/observe/launch.h"
#include "profile/observe/proc.h"
#include "profile/profile.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { WATCH_SECONDS = 4 };

static bool check_request(const struct options *options) {
    bool watches = options->pid != UNKNOWN;
    if (watches == (*options->operands != NULL))
        return complain("profile takes a command or a process id%s:\n"
                        "  syscost profile -- COMMAND...\n  syscost profile -p PID",
                        watches ? ", not both" : "");
    if (options->seconds != UNKNOWN && (!watches || options->seconds == 0))
        return complain("--seconds takes 1 or more, and goes with -p PID");
    if (options->count && watches)
        return complain("--count goes with a command, not with -p PID");
    if (options->most_calls != UNKNOWN && !options->count)
        return complain("--fail-above needs exact counts; add --count");
    if (options->no_fork)
        return complain("profile has to start processes; leave out --no-fork");
    return true;
}

static void write_profile(FILE *out, const void *profile) {
    profile_write(out, profile);
}

static bool report(struct profile *profile, struct recording *recording,
                   const struct options *options, struct destination *destination) {
    struct null_call null_call;
    if (!time_null_call(&null_call, recording->hook, options->request.now_ns))
        return complain("cannot time calls here; 'syscost --quick' will say why");
    profile_add_up(profile, recording, null_call);
    profile_place(profile, recording);
    profile_advise(profile);
    profile_print(stderr, profile, options->all);
    if (options->against)
        against_print(stderr, profile);
    if (!options->output)
        return true;
    if (!save(destination, write_profile, profile))
        return !cannot_write(options->output);
    if (destination->stream < 0)
        fprintf(stderr, "\nSaved %s, for --against or the site's \"Does it matter to me?\"\n",
                options->output);
    return true;
}

static bool find_process(struct observation *observation, pid_t pid) {
    observation->pid = (pid_t)proc_value(pid, "status", "Tgid"); /* top -H shows threads' ids */
    if (observation->pid <= 0)
        return complain("no process %d is running; find its id with pgrep NAME", (int)pid);
    if (!proc_add_io(observation->pid, &(struct usage){0}))
        return complain("cannot read /proc/%d/io: run syscost as that process's user, or as root",
                        (int)pid);
    return !complain("watching process %d for %g s; tracing may slow it for part of that",
                     (int)observation->pid, observation->seconds);
}

/* Says why there is no profile, and returns the exit status. */
static int explain_failure(const struct observation *observation) {
    int error = observation->error;
    if (error && observation->keeper) {
        complain("cannot run %s: %s", observation->command[0], strerror(error));
        return error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
    }
    if (error)
        complain("cannot start a process: %s. Nothing was run.\n"
                 "Raise ulimit -u, or the container's limit on processes or memory",
                 strerror(error));
    else if (observation->recording.counts_only && !observation->keeper)
        complain("--count needs tracing, which is refused here. Nothing was run.\n"
                 "It needs Linux 5.3, and in a container perhaps --cap-add SYS_PTRACE");
    else
        complain("the watch ended too soon, so there is no profile");
    if (!observation->command)
        return EXIT_FAILURE;
    return observation->status ? launch_end_like(observation->status) : EXIT_NOT_PROFILED;
}

static int check_budget(const struct profile *profile, int most_calls) {
    if (most_calls == UNKNOWN)
        return EXIT_SUCCESS;
    if (profile->traced > most_calls)
        return !complain("%.0f calls are more than the %d allowed", profile->traced, most_calls);
    if (!missed_calls(profile->caveats))
        return EXIT_SUCCESS;
    complain("some calls could not be counted, so --fail-above cannot tell");
    return EXIT_NOT_PROFILED;
}

int command_profile(const struct options *options) {
    static struct profile profile;
    static struct destination destination = {.stream = -1};
    bool runs = options->pid == UNKNOWN;
    int failure = runs ? EXIT_NOT_PROFILED : EXIT_FAILURE;
    if (!check_request(options) || (options->against && !against_read(options->against)))
        return EXIT_USAGE;
    if (!CAN_PROFILE || access("/proc/self", F_OK)) {
        complain("profile needs /proc, and a 64-bit build for x86 or Arm. Here, count with\n"
                 "strace -c -f, and paste that into the site's \"Does it matter to me?\"");
        return failure;
    }
    if (options->output && !destination_open(&destination, options->output)) {
        cannot_write(options->output);
        return failure;
    }
    struct observation *observation = mmap(NULL, sizeof *observation, PROT_READ | PROT_WRITE,
                                           MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (observation == MAP_FAILED) {
        complain("cannot get memory: %s. Nothing was run. Raise ulimit -v", strerror(errno));
        return failure;
    }
    struct recording *recording = &observation->recording;
    observation->command = runs ? options->operands : NULL;
    observation->seconds = options->seconds == UNKNOWN ? WATCH_SECONDS : options->seconds;
    recording->counts_only = options->count;
    if (!runs && !find_process(observation, options->pid))
        return failure;
    recording->hook = proc_find_hook(runs ? getpid() : observation->pid);
    launch_observer(observation, destination.stream);
    if (observation->error || !observation->complete || recording->total.wall_ns <= 0)
        return explain_failure(observation);
    recording->caveats[CAVEAT_FAILED] = observation->status != 0;
    bool reported = report(&profile, recording, options, &destination);
    if (observation->status)
        return launch_end_like(observation->status);
    return reported ? check_budget(&profile, options->most_calls) : failure;
}
