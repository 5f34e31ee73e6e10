#include "cli/commands.h"
#include "cli/saving.h"
#include "profile/launch.h"
#include "profile/runs.h"

#include <stdlib.h>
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
    if (options->no_fork)
        return complain("profile has to start processes; leave out --no-fork");
    return check_scratch_directory(options->request.directory);
}

static void write_profile(FILE *out, const void *profile) {
    profile_write(out, profile);
}

static bool price_and_report(struct profile *profile, const struct options *options,
                             struct destination *destination) {
    if (!profile_price(profile, options->request.directory, options->request.now_ns))
        return complain("cannot time calls here; 'syscost --quick' will say why");
    profile_add_up(profile);
    /* Standard output is the command's, or the file's. */
    FILE *out = options->pid == UNKNOWN || destination->stream == STDOUT_FILENO ? stderr : stdout;
    profile_print(out, profile);
    if (!options->output)
        return true;
    if (!save(destination, write_profile, profile))
        return !cannot_write(options->output);
    if (destination->stream < 0)
        fprintf(out, "\nSaved %s\nTo try other batch sizes, drop it on the site's chapter 7.\n",
                options->output);
    return true;
}

int command_profile(const struct options *options) {
    static struct profile profile;
    static struct destination destination = {.stream = -1};
    int failure = options->pid == UNKNOWN ? EXIT_NOT_PROFILED : EXIT_FAILURE;
    if (!check_request(options))
        return EXIT_USAGE;
    if (!CAN_PROFILE) {
        complain("profile needs a 64-bit build for x86 or Arm.\n"
                 "Here, count with strace -c -f, and paste that into the site's chapter 7");
        return failure;
    }
    if (options->output && !destination_open(&destination, options->output)) {
        cannot_write(options->output);
        return failure;
    }
    if (options->pid != UNKNOWN) {
        int seconds = options->seconds == UNKNOWN ? WATCH_SECONDS : options->seconds;
        bool done = profile_process(&profile, options->pid, seconds) &&
                    price_and_report(&profile, options, &destination);
        return done ? EXIT_SUCCESS : failure;
    }
    int status = 0;
    if (profile_command(&profile, options->operands, options->request.directory, &status) &&
        !price_and_report(&profile, options, &destination) && status == 0)
        return failure;
    return launch_end_like(status);
}
