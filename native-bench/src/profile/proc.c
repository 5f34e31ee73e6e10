#include "profile/proc.h"

#include "machine/tree.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

const char SECCOMP_HOOK[] = "a seccomp filter";

char *proc_text(pid_t pid, const char *name) {
    char path[96];
    snprintf(path, sizeof path, "proc/%d/%s", (int)pid, name);
    return tree_text(&LIVE, path);
}

static double number_in(const char *text, const char *key) {
    const char *value = text_value(text, key);
    return value ? strtod(value, NULL) : -1;
}

double proc_value(pid_t pid, const char *name, const char *key) {
    char *text = proc_text(pid, name);
    double value = number_in(text, key);
    free(text);
    return value;
}

void proc_each(pid_t pid, const char *folder, void (*visit)(int number, void *state), void *state) {
    char path[64] = "/proc";
    if (pid)
        snprintf(path, sizeof path, "/proc/%d/%s", (int)pid, folder);
    DIR *entries = opendir(path);
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));)
        if (entry->d_name[0] >= '0' && entry->d_name[0] <= '9')
            visit((int)strtol(entry->d_name, NULL, 10), state);
    closedir(entries);
}

bool proc_add_io(pid_t pid, double sign, struct usage *usage) {
    char *io = proc_text(pid, "io");
    bool shown = number_in(io, "syscr") >= 0;
    if (shown) {
        usage->reads.calls += sign * number_in(io, "syscr");
        usage->reads.bytes += sign * number_in(io, "rchar");
        usage->writes.calls += sign * number_in(io, "syscw");
        usage->writes.bytes += sign * number_in(io, "wchar");
    }
    free(io);
    return shown;
}

static void note_agent(int pid, void *found) {
    static const char *const AGENTS[] = {"auditd", "auditbeat", "falco",   "sysdig",
                                         "tracee", "tetragon",  "bpftrace"};
    char *name = proc_text(pid, "comm");
    for (size_t i = 0; i < LENGTH_OF(AGENTS); i++)
        if (line_has_word(name, AGENTS[i]))
            *(const char **)found = AGENTS[i];
    free(name);
}

const char *proc_find_hook(pid_t pid) {
    const char *found = proc_value(pid, "status", "Seccomp") > 0 ? SECCOMP_HOOK : NULL;
    proc_each(0, NULL, note_agent, (void *)&found);
    return proc_value(pid, "status", "TracerPid") > 0 ? "a tracer" : found;
}
