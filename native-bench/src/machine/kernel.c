// The kernel's release, its mitigation switches and its own account of each vulnerability.
#include <ctype.h>
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "machine/readers.h"

#define VULNERABILITIES "sys/devices/system/cpu/vulnerabilities"
#define CLOCKSOURCE "sys/devices/system/clocksource/clocksource0/current_clocksource"

// The rest of a command line holds disk ids, addresses and sometimes keys.
static const char SWITCHES[] =
    "mitigations nopti pti kpti nospectre_v1 nospectre_v2 nospectre_bhb spectre_v2 spectre_v2_user "
    "spectre_bhi spec_store_bypass_disable nospec_store_bypass_disable ssbd l1tf mds tsa srbds "
    "tsx_async_abort mmio_stale_data retbleed spec_rstack_overflow gather_data_sampling vmscape "
    "reg_file_data_sampling indirect_target_selection l1d_flush noibrs noibpb no_entry_flush "
    "no_uaccess_flush no_rfi_flush no_stf_barrier nobp tsx nosmt nopcid noinvpcid ibt fred nokaslr "
    "randomize_kstack_offset";

static void read_release(struct kernel_facts *kernel, const struct tree *tree) {
    static const char BANNER[] = "Linux version ";
    struct utsname names;
    char version[sizeof BANNER + sizeof kernel->release];
    if (tree_line(tree, "proc/sys/kernel/osrelease", kernel->release, sizeof kernel->release))
        return;
    if (tree->live && uname(&names) == 0) {
        SET_TEXT(kernel->release, names.release);
    } else if (tree_line(tree, "proc/version", version, sizeof version) &&
               starts_with(version, BANNER)) {
        SET_TEXT(kernel->release, version + strlen(BANNER));
        kernel->release[strcspn(kernel->release, " ")] = '\0'; // the builder's name follows
    }
}

// Splits as the kernel does: at spaces outside double quotes, which are dropped.
static const char *next_argument(const char *from, char *argument, size_t size) {
    size_t length = 0;
    bool quoted = false;
    while (isspace((unsigned char)*from))
        from++;
    if (!*from)
        return NULL;
    for (; *from && (quoted || !isspace((unsigned char)*from)); from++) {
        if (*from == '"')
            quoted = !quoted;
        else if (length + 1 < size)
            argument[length++] = *from;
    }
    argument[length] = '\0';
    return from;
}

// Also respells the name: the kernel reads a dash in it as an underscore.
static bool accept_switch(char *argument) {
    char name[NAME_SIZE];
    size_t length = strcspn(argument, "=");
    for (size_t i = 0; i < length; i++)
        if (argument[i] == '-')
            argument[i] = '_';
    if (!is_plain_id(argument, length))
        return false;
    copy_line(name, length + 1, argument);
    const char *value = argument + length + (argument[length] == '=');
    return line_has_word(SWITCHES, name) &&
           value[strspn(value, "abcdefghijklmnopqrstuvwxyzYN0123456789,_-")] == '\0';
}

static void read_switches(struct kernel_facts *kernel, const struct tree *tree) {
    char *cmdline = tree_text(tree, "proc/cmdline");
    char argument[sizeof kernel->switches[0]] = "";
    kernel->switch_count = cmdline && *cmdline ? 0 : UNKNOWN;
    const char *rest = cmdline;
    while (rest && (rest = next_argument(rest, argument, sizeof argument))) {
        if (strcmp(argument, "--") == 0) // what follows is for init
            break;
        if (kernel->switch_count < MAX_SWITCHES && accept_switch(argument))
            copy_line(kernel->switches[kernel->switch_count++], sizeof argument, argument);
    }
    free(cmdline);
}

static void add_vulnerability(struct kernel_facts *kernel, const struct tree *tree,
                              const char *file) {
    if (kernel->vulnerability_count == MAX_VULNERABILITIES || strlen(file) >= NAME_SIZE)
        return;
    struct vulnerability *entry = &kernel->vulnerabilities[kernel->vulnerability_count];
    SET_TEXT(entry->name, file);
    for (char *letter = entry->name; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : tolower((unsigned char)*letter));
    char name[sizeof VULNERABILITIES + NAME_SIZE];
    snprintf(name, sizeof name, VULNERABILITIES "/%.*s", NAME_SIZE - 1, file);
    if (is_plain_id(entry->name, strlen(entry->name)) &&
        tree_line(tree, name, entry->state, sizeof entry->state))
        kernel->vulnerability_count++;
}

// The directory is listed, because new names keep arriving.
static void read_vulnerabilities(struct kernel_facts *kernel, const struct tree *tree) {
    char path[PATH_SIZE];
    struct dirent **files = NULL;
    int count = tree_path(tree, VULNERABILITIES, path) ? scandir(path, &files, NULL, alphasort) : 0;
    kernel->vulnerability_count = 0;
    for (int i = 0; i < count; i++) {
        add_vulnerability(kernel, tree, files[i]->d_name);
        free(files[i]);
    }
    free((void *)files);
    if (kernel->vulnerability_count == 0)
        kernel->vulnerability_count = UNKNOWN;
}

void read_kernel(struct kernel_facts *kernel, const struct tree *tree) {
    read_release(kernel, tree);
    read_switches(kernel, tree);
    tree_line(tree, CLOCKSOURCE, kernel->clocksource, sizeof kernel->clocksource);
    read_vulnerabilities(kernel, tree);
}

void machine_read_clocksource(char clocksource[CLOCKSOURCE_SIZE]) {
    tree_line(&LIVE, CLOCKSOURCE, clocksource, CLOCKSOURCE_SIZE);
}

bool machine_booted_mitigations_off(const struct kernel_facts *kernel) {
    for (int i = kernel->switch_count - 1; i >= 0; i--)
        if (starts_with(kernel->switches[i], "mitigations="))
            return !strcmp(kernel->switches[i], "mitigations=off");
    return false;
}
