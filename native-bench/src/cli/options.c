#include "cli/options.h"

#include "run/selection.h"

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
    "  syscost list                list the probes and their groups\n"
    "  syscost machine [--cpu N] [--sysroot DIR]\n"
    "                              print the machine's facts as JSON\n"
    "  syscost check               exit 0 if the clock is read without a syscall\n"
    "\n"
    "Options of run:\n"
    "  --quick             only the main figures: 3 s rather than up to 30\n"
    "  -o, --output FILE   save here rather than in a dated file; - is standard output\n"
    "  --cpu N             measure this core rather than one of the fastest kind\n"
    "  --only NAME,...     only these probes or groups, and the headline\n"
    "  --dir DIR           make the scratch files on this directory's file system\n"
    "  --machine-id HEX    16 hex digits that tie runs together where no home is kept\n"
    "  --guest             mark the run as that of a guest booted to be measured\n"
    "  --emulated          mark the run as emulated, so that no gallery takes it\n"
    "  --no-fork           start no processes, for sandboxes that kill any that try\n"
    "\n"
    "  -h, --help          print this\n"
    "  -V, --version       print the version\n";

static const char *const COMMANDS[] = {
    [COMMAND_RUN] = "run",     [COMMAND_LIST] = "list", [COMMAND_MACHINE] = "machine",
    [COMMAND_CHECK] = "check", [COMMAND_HELP] = "help", [COMMAND_VERSION] = "version",
};

enum { FOR_RUN = 1 << COMMAND_RUN, FOR_MACHINE = 1 << COMMAND_MACHINE, FOR_ALL = -1 };

/* Sets `flag`, or takes a value into `text`. */
struct option {
    const char *name;
    const char *short_name;
    int commands;
    bool *flag;
    const char **text;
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
    return complain("there is no command '%s'; try run, list, machine, check or --help", word);
}

/* Returns the value attached to the word, "" if there is none, or NULL for another option. */
static const char *match(const struct option *option, const char *word) {
    size_t length = strlen(option->name);
    if (!strncmp(word, option->name, length) && (!word[length] || word[length] == '='))
        return word + length;
    if (option->short_name && !strcmp(word, option->short_name))
        return "";
    return NULL;
}

/* Consumes the option at `*words`, and its value. */
static bool parse_option(const struct option *option, enum command command, char ***words) {
    const char *word = *(*words)++;
    while (option->name && !match(option, word))
        option++;
    if (!option->name && word[0] != '-')
        return complain("unexpected '%s'; a result is saved with -o FILE; see --help", word);
    if (!option->name)
        return complain("there is no option %s; see --help", word);
    if (!(option->commands & 1 << command))
        return complain("%s does not apply to 'syscost %s'; see --help", option->name,
                        COMMANDS[command]);
    const char *attached = match(option, word);
    if (option->flag) {
        *option->flag = true;
        return !attached[0] || complain("%s takes no value", option->name);
    }
    if (attached[0])
        *option->text = attached + 1;
    else if (**words && strncmp(**words, "--", 2) != 0)
        *option->text = *(*words)++;
    else
        *option->text = "";
    return **option->text || complain("%s needs a value; see --help", option->name);
}

static bool check_values(struct options *options, const char *cpu) {
    if (cpu && (cpu[strspn(cpu, "0123456789")] || strlen(cpu) > 6))
        return complain("--cpu takes the number of one core, such as 0, not '%s'", cpu);
    options->request.cpu = cpu ? (int)strtol(cpu, NULL, 10) : UNKNOWN;
    if (options->machine_id && !machine_id_is_valid(options->machine_id))
        return complain("--machine-id takes 16 lower-case hex digits; this makes some:\n"
                        "  od -An -N8 -tx8 /dev/urandom");
    const char *unknown = selection_find_unknown(options->request.only);
    return !unknown || complain("there is no probe or group '%.*s'; 'syscost list' shows them",
                                (int)strcspn(unknown, ","), unknown);
}

bool options_parse(int argc, char **argv, struct options *options) {
    *options = (struct options){.command = COMMAND_RUN};
    const char *cpu = NULL;
    bool help = false;
    bool version = false;
    const struct option table[] = {
        {"--quick", NULL, FOR_RUN, .flag = &options->request.quick},
        {"--output", "-o", FOR_RUN, .text = &options->output},
        {"--cpu", NULL, FOR_RUN | FOR_MACHINE, .text = &cpu},
        {"--only", NULL, FOR_RUN, .text = &options->request.only},
        {"--dir", NULL, FOR_RUN, .text = &options->request.directory},
        {"--machine-id", NULL, FOR_RUN, .text = &options->machine_id},
        {"--guest", NULL, FOR_RUN, .flag = &options->request.guest},
        {"--emulated", NULL, FOR_RUN, .flag = &options->request.emulated},
        {"--no-fork", NULL, FOR_ALL, .flag = &options->no_fork},
        {"--sysroot", NULL, FOR_MACHINE, .text = &options->sysroot},
        {"--help", "-h", FOR_ALL, .flag = &help},
        {"--version", "-V", FOR_ALL, .flag = &version},
        {0},
    };
    char **words = argv + (argc > 0);
    if (*words && **words != '-' && !parse_command(*words++, &options->command))
        return false;
    while (*words)
        if (!parse_option(table, options->command, &words))
            return false;
    if (help || version)
        options->command = help ? COMMAND_HELP : COMMAND_VERSION;
    return check_values(options, cpu);
}
