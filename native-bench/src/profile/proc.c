#include "profile/proc.h"

#include "machine/tree.h"
#include "system/clock.h"

#include <dirent.h>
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
    walk->visit(walk->process, thread, children && *children, walk->state);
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

char proc_stat(pid_t pid, const char *name, double fields[STAT_FIELDS]) {
    char *text = proc_text(pid, name);
    char *at = text ? strrchr(text, ')') : NULL;
    char state = (char)(at && at[1] ? at[2] : 0);
    at = state ? at + 3 : NULL;
    for (int field = 0; field < STAT_FIELDS; field++)
        fields[field] = state && field > 3 ? (double)strtoll(at, &at, 10) : 0;
    free(text);
    return state;
}

bool proc_add_io(pid_t pid, const char *name, struct usage *usage) {
    char *io = proc_text(pid, name);
    bool shown = number_in(io, "syscr") >= 0;
    struct usage more = {.reads = {number_in(io, "syscr"), number_in(io, "rchar")},
                         .writes = {number_in(io, "syscw"), number_in(io, "wchar")}};
    usage_add(usage, &more, shown);
    free(io);
    return shown;
}

void usage_add(struct usage *usage, const struct usage *more, double times) {
    usage->cpu_ns = most(0, usage->cpu_ns + times * more->cpu_ns);
    usage->system_ns = least(usage->cpu_ns, most(0, usage->system_ns + times * more->system_ns));
    usage->sleeps = most(0, usage->sleeps + times * more->sleeps);
    usage->faults += times * more->faults;
    usage->reads.calls += times * more->reads.calls;
    usage->reads.bytes += times * more->reads.bytes;
    usage->writes.calls += times * more->writes.calls;
    usage->writes.bytes += times * more->writes.bytes;
}

struct total {
    pid_t skipped;
    struct usage usage;
};

static void add_thread(pid_t process, pid_t thread, bool has_children, void *state) {
    struct total *total = state;
    struct usage more = {.sleeps = proc_value(thread, "status", "voluntary_ctxt_switches")};
    double fields[STAT_FIELDS];
    clockid_t clock;
    (void)has_children;
    if (thread == process && proc_stat(process, "stat", fields) &&
        !clock_getcpuclockid(process, &clock)) {
        double tick_ns = 1e9 / (double)sysconf(_SC_CLK_TCK);
        more.system_ns = tick_ns * (fields[STAT_SYSTEM] + fields[STAT_CHILDREN_SYSTEM]);
        more.cpu_ns = tick_ns * (fields[STAT_CHILDREN_USER] + fields[STAT_CHILDREN_SYSTEM]);
        more.cpu_ns += clock_ns(clock);
        more.faults = fields[STAT_FAULTS] + fields[STAT_CHILDREN_FAULTS];
        proc_add_io(process, "io", &more);
    }
    usage_add(&total->usage, &more, process != total->skipped);
}

struct usage proc_usage(pid_t root, bool with_root) {
    struct total total = {.skipped = with_root ? 0 : root};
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
