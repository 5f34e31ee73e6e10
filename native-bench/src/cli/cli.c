#include "cli/cli.h"

#include "cli/commands.h"
#include "profile/observe/launch.h"
#include "system/process.h"
#include "version.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* If a standard stream is closed, the next file opened would take its number and get our text. */
static void plug_closed_streams(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && errno == EBADF && open("/", O_RDONLY) < 0)
            return;
}

static int inform(const struct options *options) {
    switch (options->command) {
    case COMMAND_LIST:
        return command_list();
    case COMMAND_MACHINE:
        return command_machine(options);
    case COMMAND_CHECK:
        return command_check();
    case COMMAND_VERSION:
        printf("syscost %s (result format %d, method %d)\n", SYSCOST_VERSION, RESULT_FORMAT,
               MEASURING_METHOD);
        return EXIT_SUCCESS;
    default:
        fputs(HELP, stdout);
        return EXIT_SUCCESS;
    }
}

int cli_main(int argc, char **argv, double (*now_ns)(void)) {
    struct options options;
    plug_closed_streams();
    launch_remember_signals();
    process_tame_signals();
    if (!options_parse(argc, argv, &options))
        return EXIT_USAGE;
    options.request.now_ns = now_ns;
    if (options.no_fork)
        process_forbid_children();
    if (options.command == COMMAND_RUN)
        return command_run(&options);
    if (options.command == COMMAND_PROFILE)
        return command_profile(&options);

    int status = inform(&options);
    /* A reader that stops early, such as head, is no failure. `check` needs only its status. */
    if (fflush(stdout) == 0 || errno == EPIPE || options.command == COMMAND_CHECK)
        return status;
    complain("cannot write to standard output: %s", strerror(errno));
    return EXIT_FAILURE;
}
