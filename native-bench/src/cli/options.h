/* The command line. */
#ifndef SYSCOST_OPTIONS_H
#define SYSCOST_OPTIONS_H

#include "run/run.h"

enum { EXIT_USAGE = 2, EXIT_DISTURBED = 3 };

enum command {
    COMMAND_RUN,
    COMMAND_PROFILE,
    COMMAND_LIST,
    COMMAND_MACHINE,
    COMMAND_CHECK,
    COMMAND_HELP,
    COMMAND_VERSION
};

struct options {
    enum command command;
    struct run_request request;
    const char *output;
    const char *machine_id;
    const char *cpu_name;
    const char *sysroot;
    const char *against;
    int pid, seconds, most_calls; /* UNKNOWN if not given */
    bool no_fork, count, all;
    char **operands; /* the words after the options, ending in NULL */
};

/* On a mistake, says on standard error what it was and returns false. */
bool options_parse(int argc, char **argv, struct options *options);

/* Prints "syscost: " and a line to standard error. Returns false. */
__attribute__((format(printf, 1, 2))) bool complain(const char *format, ...);

extern const char HELP[];

#endif
