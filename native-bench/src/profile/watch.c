/* A running process, watched without being stopped. */
#include "cli/options.h"
#include "profile/guess.h"
#include "profile/proc.h"
#include "profile/runs.h"
#include "profile/tracepoints.h"
#include "system/clock.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A prime, so as not to fall in step with a loop. A nearly idle process has every call counted. */
enum { BUSY_PERIOD = 61 };
static const double BUSY_SHARE = 0.02;

struct reading {
    pid_t pid;
    struct usage usage;
    int newest_thread;
    bool has_children;
};

static void add_thread(int thread, void *state) {
    struct reading *reading = state;
    char name[64];
    snprintf(name, sizeof name, "task/%d/status", thread);
    double sleeps = proc_value(reading->pid, name, "voluntary_ctxt_switches");
    reading->usage.sleeps += sleeps > 0 ? sleeps : 0;
    reading->newest_thread = thread;
}

static void note_child(int pid, void *state) {
    struct reading *reading = state;
    reading->has_children |= proc_value(pid, "status", "PPid") == reading->pid;
}

/* The totals so far, with the children that it has waited for. False once it has ended. */
static bool take_reading(struct reading *reading) {
    enum { STATE = 3, SYSTEM = 15, CHILDREN_USER = 16, CHILDREN_SYSTEM = 17 }; /* proc(5) */
    double fields[CHILDREN_SYSTEM + 1] = {0};
    clockid_t clock;
    char *stat = proc_text(reading->pid, "stat");
    char *at = stat ? strrchr(stat, ')') : NULL;
    bool alive = at && at[1] && at[2] != 'Z' && !clock_getcpuclockid(reading->pid, &clock);
    at = alive ? at + 3 : NULL;
    for (int field = STATE + 1; alive && field <= CHILDREN_SYSTEM; field++)
        fields[field] = strtod(at, &at) * 1e9 / (double)sysconf(_SC_CLK_TCK);
    free(stat);
    if (!alive)
        return false;
    struct usage *usage = &reading->usage;
    *usage = (struct usage){.wall_ns = monotonic_ns(),
                            .system_ns = fields[SYSTEM] + fields[CHILDREN_SYSTEM]};
    usage->has_io = proc_add_io(reading->pid, 1, usage);
    proc_each(reading->pid, "task", add_thread, reading);
    double own_ns = clock_ns(clock);
    usage->cpu_ns = own_ns + fields[CHILDREN_USER] + fields[CHILDREN_SYSTEM];
    return own_ns >= 0;
}

static struct usage between(const struct usage *start, struct usage end) {
    end.wall_ns -= start->wall_ns;
    end.cpu_ns -= start->cpu_ns;
    end.system_ns -= start->system_ns;
    end.system_ns = end.system_ns < end.cpu_ns ? end.system_ns : end.cpu_ns;
    end.sleeps = end.sleeps > start->sleeps ? end.sleeps - start->sleeps : 0;
    end.reads.calls -= start->reads.calls;
    end.reads.bytes -= start->reads.bytes;
    end.writes.calls -= start->writes.calls;
    end.writes.bytes -= start->writes.bytes;
    return end;
}

/* Reads often, so that a process that ends still leaves its figures. False if it did. */
static bool wait_and_read(struct reading *last, struct open_ends *ends, double seconds) {
    for (double end = monotonic_ns() + seconds * 1e9; monotonic_ns() < end;) {
        struct reading next = *last;
        usleep(100000);
        struct open_ends open = open_ends_of(last->pid, *ends);
        if (!take_reading(&next) || !next.usage.has_io)
            return false;
        *last = next;
        *ends = open;
    }
    return true;
}

static void count_from_proc(struct profile *profile, const char *name, enum descriptor descriptor,
                            double calls, double bytes) {
    if (calls > 0)
        profile_count(profile, name, descriptor, (long long)(bytes / calls + 0.5), calls);
}

/* Tracepoints slow every call, so they give only the mix. The pace comes from the time before. */
static bool count_from_tracepoints(struct profile *profile, struct reading start, double seconds) {
    const struct usage *untraced = &profile->usage;
    int period = untraced->cpu_ns > BUSY_SHARE * untraced->wall_ns ? BUSY_PERIOD : 1;
    struct reading end = start;
    tracepoints_sample(profile, start.pid, seconds, period);
    if (!take_reading(&end)) {
        profile->use_count = 0;
        profile->caveats[CAVEAT_ENDED] = true;
        return false;
    }
    double traced_io = profile_io_calls(profile, KIND_READ) + profile_io_calls(profile, KIND_WRITE);
    double untraced_io = untraced->reads.calls + untraced->writes.calls;
    bool paced_by_io = traced_io >= 100 * period && untraced_io > 0;
    profile_scale(profile,
                  paced_by_io ? untraced_io / traced_io : untraced->wall_ns / 1e9 / seconds);
    profile->caveats[CAVEAT_SAMPLED] = period > 1;
    profile->caveats[CAVEAT_THREADS] |= end.newest_thread != start.newest_thread;
    return true;
}

bool profile_process(struct profile *profile, pid_t pid, double seconds) {
    if (access("/proc/self", F_OK))
        return complain("watching a process needs /proc; mount it, or: syscost profile -- COMMAND");
    double process = proc_value(pid, "status", "Tgid"); /* top -H shows threads' ids */
    struct reading start = {.pid = (pid_t)process};
    if (process <= 0 || !take_reading(&start))
        return complain("no process %d is running; find its id with pgrep NAME", (int)pid);
    if (!start.usage.has_io)
        return complain("cannot read /proc/%d/io: run syscost as that process's user, or as root",
                        (int)pid);
    complain("watching process %d for %g s, without stopping it", (int)start.pid, seconds);
    profile->hook = proc_find_hook(start.pid);
    bool samples = tracepoints_permitted(start.pid);
    seconds /= samples ? 2 : 1;

    struct open_ends before = open_ends_of(start.pid, (struct open_ends){0});
    struct open_ends after = before;
    take_reading(&start);
    struct reading end = start;
    profile->caveats[CAVEAT_ENDED] = !wait_and_read(&end, &after, seconds);
    const struct usage *usage = &profile->usage;
    profile->usage = between(&start.usage, end.usage);
    if (usage->wall_ns <= 0)
        return complain("process %d ended at once; try syscost profile -- COMMAND", (int)pid);
    proc_each(0, NULL, note_child, &end);
    profile->caveats[CAVEAT_CHILDREN] = end.has_children;

    profile->source = SOURCE_TRACEPOINTS;
    if (samples && !profile->caveats[CAVEAT_ENDED] && count_from_tracepoints(profile, end, seconds))
        return true;
    profile->source = SOURCE_PROC;
    profile->caveats[CAVEAT_READS_AND_WRITES_ONLY] = true;
    count_from_proc(profile, "read",
                    guess_descriptor(before.reading, after.reading, usage->reads.bytes),
                    usage->reads.calls, usage->reads.bytes);
    count_from_proc(profile, "write",
                    guess_descriptor(before.writing, after.writing, usage->writes.bytes),
                    usage->writes.calls, usage->writes.bytes);
    profile->caveats[CAVEAT_GUESSED_DESCRIPTORS] = profile->use_count > 0;
    return true;
}
