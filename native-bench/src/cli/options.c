#include "cli/options.h"

#include "run/selection.h"

#include <ctype.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char HELP[] =
    "syscost measures what a system call costs on this machine. It needs no root,\n"
    "changes no setting and uses no network.\n"
    "\n"
    "Usage:\n"
    "  syscost [run] [OPTION...]   measure, print a summary and save a result\n"
    "  syscost profile [OPTION...] -- COMMAND...\n"
    "                              run COMMAND once, and time and place its calls\n"
    "  syscost profile [OPTION...] [--seconds N] -p PID\n"
    "                              the same for a running process and its children\n"
    "  syscost list                list the probes and their groups\n"
    "  syscost machine [--cpu N] [--sysroot DIR]\n"
    "                              print the machine's facts as JSON\n"
    "  syscost check               exit 0 if the clock is read without a syscall\n"
    "\n"
    "Options of run:\n"
    "  --quick             only the main figures: 3 s rather than up to 30\n"
    "  --runtimes          also time printing a line in C, C++, Go, Rust, Java, Node\n"
    "                      and Python, where installed: up to 30 s more\n"
    "  --sample            also sample the kernel's functions, where that is permitted\n"
    "  -o, --output FILE   save here rather than in a dated file; - is standard output\n"
    "  --cpu N             measure this core rather than one of the fastest kind\n"
    "  --until-quiet SECONDS\n"
    "                      if disturbed, go on for up to this much longer, on other\n"
    "                      cores too unless --cpu is given; exit 3 if still disturbed\n"
    "  --only NAME,...     only these probes or groups, and the headline\n"
    "  --dir DIR           make the scratch files on this directory's file system\n"
    "  --machine-id HEX    16 hex digits that tie runs together where no home is kept\n"
    "  --cpu-name NAME     the CPU's name, on your word, for a guest that hides it\n"
    "  --label NAME        name this host for comparisons; never published unasked\n"
    "  --under TOOL        mark the run as made under this tool, to show what it adds\n"
    "  --guest             mark the run as that of a guest booted to be measured\n"
    "  --emulated          mark the run as emulated, so that no gallery takes it\n"
    "  --no-fork           start no processes, for sandboxes that kill any that try\n"
    "\n"
    "Options of profile, besides -o:\n"
    "  --against FILE      compare with a profile that -o saved\n"
    "  --all               list every call, and what a seccomp filter would add\n"
    "  --count             trace every call, not just the first 150,000: exact counts\n"
    "                      however long that takes, and no CPU time\n"
    "  --fail-above N      with --count, exit 1 if COMMAND makes more than N calls\n"
    "\n"
    "  -h, --help          print this\n"
    "  -V, --version       print the version\n";

static const char *const COMMANDS[] = {
    [COMMAND_RUN] = "run",         [COMMAND_LIST] = "list", [COMMAND_MACHINE] = "machine",
    [COMMAND_CHECK] = "check",     [COMMAND_HELP] = "help", [COMMAND_VERSION] = "version",
    [COMMAND_PROFILE] = "profile",
};

enum { FOR_RUN = 1 << COMMAND_RUN, FOR_MACHINE = 1 << COMMAND_MACHINE, FOR_ALL = -1 };
enum { FOR_PROFILE = 1 << COMMAND_PROFILE };

/* An option sets `flag`, or stores its value in `text` or `number`. If the value is no valid
 * number, the message says what was `wanted`. */
struct row {
    const char *name;
    int letter;
    int commands;
    bool *flag;
    const char **text;
    int *number;
    const char *wanted;
};

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("syscost: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

static bool parse_command(const char *word, enum command *command) {
    for (size_t i = 0; i < LENGTH(COMMANDS); i++) {
        *command = (enum command)i;
        if (!strcmp(word, COMMANDS[i]))
            return true;
    }
    return complain("there is no command '%s'; try run, profile, list, machine, check or --help",
                    word);
}

static bool store(const struct row *row, const char *value) {
    if (row->flag)
        return *row->flag = true;
    if (!value[0] || !strncmp(value, "--", 2))
        return complain("--%s needs a value; see --help", row->name);
    if (row->text)
        *row->text = value;
    else if (value[strspn(value, "0123456789")] || strlen(value) > 9)
        return complain("--%s takes %s, not '%s'", row->name, row->wanted, value);
    else
        *row->number = (int)strtol(value, NULL, 10);
    return true;
}

/* Reads options up to the first other word or "--", and leaves `optind` at what follows. */
static bool parse_rows(int argc, char **argv, const struct row *rows, enum command command) {
    enum { MAX_ROWS = 32, NO_LETTER = 256 };
    struct option longs[MAX_ROWS + 1] = {0};
    char letters[2 * MAX_ROWS + 3] = "+:";
    for (int i = 0; i < MAX_ROWS && rows[i].name; i++) {
        int key = rows[i].letter ? rows[i].letter : NO_LETTER + i;
        longs[i] = (struct option){rows[i].name, !rows[i].flag, NULL, key};
        if (rows[i].letter)
            sprintf(strchr(letters, '\0'), rows[i].flag ? "%c" : "%c:", key);
    }
    for (int at = 1, key; (key = getopt_long(argc, argv, letters, longs, NULL)) >= 0; at = optind) {
        const struct row *row = rows;
        while (row->name && longs[row - rows].val != (key == '?' || key == ':' ? optopt : key))
            row++;
        if (!row->name)
            return complain("there is no option %s; see --help", argv[at]);
        if (!(row->commands & 1 << command))
            return complain("--%s does not apply to 'syscost %s'; see --help", row->name,
                            COMMANDS[command]);
        if (key == '?')
            return complain("--%s takes no value", row->name);
        if (!store(row, key == ':' ? "" : optarg))
            return false;
    }
    return true;
}

// The site would refuse a result with a bad name, so we say so before the run.
static bool check_name(const char *option, const char *name) {
    for (size_t i = 0; name && name[i]; i++)
        if (i == 60 || iscntrl((unsigned char)name[i]))
            return complain("--%s takes at most 60 bytes, on one line; shorten it", option);
    return true;
}

static bool check_values(const struct options *options) {
    if (*options->operands && options->command != COMMAND_PROFILE &&
        options->command != COMMAND_HELP)
        return complain("unexpected '%s'; a result is saved with -o FILE; see --help",
                        *options->operands);
    if (options->machine_id && !machine_id_is_valid(options->machine_id))
        return complain("--machine-id takes 16 lower-case hex digits; this makes some:\n"
                        "  od -An -N8 -tx8 /dev/urandom");
    if (!check_name("label", options->request.label) || !check_name("cpu-name", options->cpu_name))
        return false;
    if (options->request.under && strlen(options->request.under) > 80)
        return complain("--under takes at most 80 bytes; shorten it");
    const char *unknown = selection_find_unknown(options->request.only);
    return !unknown || complain("there is no probe or group '%.*s'; 'syscost list' shows them",
                                (int)strcspn(unknown, ","), unknown);
}

bool options_parse(int argc, char **argv, struct options *options) {
    *options = (struct options){.command = COMMAND_RUN,
                                .request.cpu = UNKNOWN,
                                .request.patience_s = UNKNOWN,
                                .pid = UNKNOWN,
                                .most_calls = UNKNOWN,
                                .seconds = UNKNOWN};
    bool help = false;
    bool version = false;
    const struct row rows[] = {
        {"quick", 0, FOR_RUN, .flag = &options->request.quick},
        {"runtimes", 0, FOR_RUN, .flag = &options->request.runtimes},
        {"sample", 0, FOR_RUN, .flag = &options->request.sample},
        {"output", 'o', FOR_RUN | FOR_PROFILE, .text = &options->output},
        {"cpu", 0, FOR_RUN | FOR_MACHINE, .number = &options->request.cpu,
         .wanted = "the number of one core, such as 0"},
        {"until-quiet", 0, FOR_RUN, .number = &options->request.patience_s,
         .wanted = "a whole number of seconds, such as 30"},
        {"only", 0, FOR_RUN, .text = &options->request.only},
        {"dir", 0, FOR_RUN | FOR_PROFILE, .text = &options->request.directory},
        {"machine-id", 0, FOR_RUN, .text = &options->machine_id},
        {"cpu-name", 0, FOR_RUN, .text = &options->cpu_name},
        {"label", 0, FOR_RUN, .text = &options->request.label},
        {"under", 0, FOR_RUN, .text = &options->request.under},
        {"guest", 0, FOR_RUN, .flag = &options->request.guest},
        {"emulated", 0, FOR_RUN, .flag = &options->request.emulated},
        {"no-fork", 0, FOR_ALL, .flag = &options->no_fork},
        {"sysroot", 0, FOR_MACHINE, .text = &options->sysroot},
        {"pid", 'p', FOR_PROFILE, .number = &options->pid, .wanted = "one process id"},
        {"seconds", 0, FOR_PROFILE, .number = &options->seconds, .wanted = "a whole number"},
        {"against", 0, FOR_PROFILE, .text = &options->against},
        {"all", 0, FOR_PROFILE, .flag = &options->all},
        {"count", 0, FOR_PROFILE, .flag = &options->count},
        {"fail-above", 0, FOR_PROFILE, .number = &options->most_calls,
         .wanted = "a whole number of calls"},
        {"help", 'h', FOR_ALL, .flag = &help},
        {"version", 'V', FOR_ALL, .flag = &version},
        {0},
    };
    /* getopt_long skips the first word, so a command's name takes the program's place. */
    int named = argc > 1 && argv[1][0] != '-';
    if ((named && !parse_command(argv[1], &options->command)) ||
        !parse_rows(argc - named, argv + named, rows, options->command))
        return false;
    options->operands = argv + (argc > 0 ? named + optind : 0);
    if (help || version)
        options->command = help ? COMMAND_HELP : COMMAND_VERSION;
    return check_values(options);
}
