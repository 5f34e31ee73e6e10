#include "cli/commands.h"
#include "cli/saving.h"
#include "profile/launch.h"
#include "profile/proc.h"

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
    return check_scratch_directory(options->request.directory);
}

static void write_profile(FILE *out, const void *profile) {
    profile_write(out, profile);
}

static bool report(struct profile *profile, const struct options *options,
                   struct destination *destination, const struct earlier *earlier) {
    if (options->count) {
        profile->usage = (struct usage){0};
        profile->caveats[CAVEAT_SHORT] = false;
    }
    if (!profile_price(profile, options->request.directory, options->request.now_ns))
        return complain("cannot time calls here; 'syscost --quick' will say why");
    profile_add_up(profile);
    profile_print(stderr, profile, options->against ? earlier : NULL);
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
    if (!proc_add_io(observation->pid, "io", &(struct usage){0}))
        return complain("cannot read /proc/%d/io: run syscost as that process's user, or as root",
                        (int)pid);
    return !complain("watching process %d for %g s", (int)observation->pid, observation->seconds);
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
    else if (observation->exact && !observation->keeper)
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
    if (profile->count > most_calls)
        return !complain("%.0f calls are more than the %d allowed", profile->count, most_calls);
    if (!some_ran_untraced(profile))
        return EXIT_SUCCESS;
    complain("some calls could not be counted, so --fail-above cannot tell");
    return EXIT_NOT_PROFILED;
}

int command_profile(const struct options *options) {
    static struct earlier earlier;
    static struct destination destination = {.stream = -1};
    bool runs = options->pid == UNKNOWN;
    int failure = runs ? EXIT_NOT_PROFILED : EXIT_FAILURE;
    if (!check_request(options) || (options->against && !profile_read(&earlier, options->against)))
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
    struct observation *observation =
        mmap(NULL, sizeof *observation, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (observation == MAP_FAILED)
        return explain_failure(&(struct observation){options->operands, .error = errno});
    struct profile *profile = &observation->profile;
    observation->command = runs ? options->operands : NULL;
    observation->seconds = options->seconds == UNKNOWN ? WATCH_SECONDS : options->seconds;
    observation->exact = options->count;
    if (!runs && !find_process(observation, options->pid))
        return failure;
    profile->hook = proc_find_hook(runs ? getpid() : observation->pid);
    launch_observer(observation);
    if (observation->error || !observation->complete || profile->usage.wall_ns <= 0)
        return explain_failure(observation);
    profile->caveats[CAVEAT_FAILED] = observation->status != 0;
    bool reported = report(profile, options, &destination, &earlier);
    if (observation->status)
        return launch_end_like(observation->status);
    return reported ? check_budget(profile, options->most_calls) : failure;
}
