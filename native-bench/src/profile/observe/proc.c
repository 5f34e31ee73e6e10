#include "profile/observe/proc.h"

#include "machine/tree.h"
#include "system/clock.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

/* Calls `visit` for each number in /proc/PID/FOLDER, or with a pid of 0 in /proc itself. */
static void proc_each(pid_t pid, const char *folder, void (*visit)(int number, void *state),
                      void *state) {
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

struct walk {
    pid_t process;
    thread_visitor *visit;
    void *state;
};

static void walk_thread(int thread, void *state) {
    const struct walk *walk = state;
    char name[48];
    snprintf(name, sizeof name, "task/%d/children", thread);
    char *children = proc_text(walk->process, name);
    walk->visit(walk->process, thread, walk->state);
    char *at = children;
    for (long child; at && (child = strtol(at, &at, 10)) > 0;)
        proc_each_thread((pid_t)child, walk->visit, walk->state);
    free(children);
}

void proc_each_thread(pid_t process, thread_visitor *visit, void *state) {
    proc_each(process, "task", walk_thread, &(struct walk){process, visit, state});
}

unsigned long long proc_bits(pid_t pid, const char *name, const char *key, int base) {
    char *text = proc_text(pid, name);
    const char *value = text_value(text, key);
    unsigned long long bits = value ? strtoull(value, NULL, base) : 0;
    free(text);
    return bits;
}

char proc_stat(pid_t pid, double fields[STAT_FIELDS]) {
    char *text = proc_text(pid, "stat");
    char *at = text ? strrchr(text, ')') : NULL;
    char state = (char)(at && at[1] ? at[2] : 0);
    at = state ? at + 3 : NULL;
    for (int field = 0; field < STAT_FIELDS; field++)
        fields[field] = state && field > 3 ? (double)strtoll(at, &at, 10) : 0;
    free(text);
    return state;
}

void proc_link(pid_t pid, const char *name, char *text, size_t size) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", (int)pid, name);
    ssize_t length = readlink(path, text, size - 1);
    text[length > 0 ? length : 0] = '\0';
}

bool proc_add_io(pid_t pid, struct usage *usage) {
    char *io = proc_text(pid, "io");
    bool shown = number_in(io, "syscr") >= 0;
    struct usage more = {.transfers = {number_in(io, "syscr"), number_in(io, "syscw")},
                         .bytes = {number_in(io, "rchar"), number_in(io, "wchar")}};
    usage_add(usage, &more, shown);
    free(io);
    return shown;
}

struct total {
    pid_t skipped;
    struct usage usage;
};

static void add_thread(pid_t process, pid_t thread, void *state) {
    struct total *total = state;
    struct usage more = {.sleeps = proc_value(thread, "status", "voluntary_ctxt_switches")};
    double fields[STAT_FIELDS];
    clockid_t clock;
    if (thread == process && proc_stat(process, fields) && !clock_getcpuclockid(process, &clock)) {
        double tick_ns = 1e9 / (double)sysconf(_SC_CLK_TCK);
        more.system_ns = tick_ns * (fields[STAT_SYSTEM] + fields[STAT_CHILDREN_SYSTEM]);
        more.cpu_ns = tick_ns * (fields[STAT_CHILDREN_USER] + fields[STAT_CHILDREN_SYSTEM]);
        more.cpu_ns += clock_ns(clock);
        proc_add_io(process, &more);
    }
    usage_add(&total->usage, &more, process != total->skipped);
}

struct usage proc_usage(pid_t root, bool with_root) {
    struct total total = {with_root ? 0 : root, {.wall_ns = monotonic_ns()}};
    proc_each_thread(root, add_thread, &total);
    return total.usage;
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
