#include "profile/tracepoints.h"

#include "machine/tree.h"
#include "profile/proc.h"
#include "system/clock.h"
#include "system/perf.h"

#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SET_OUTPUT = 0x2405 }; /* an ioctl of perf_event_open(2) */

/* A raw_syscalls event follows its length, so its 64-bit fields are not aligned. */
struct __attribute__((packed)) record {
    struct perf_header header;
    uint32_t length;
    uint16_t event;
    char common[6];
    int64_t number;
    int64_t value; /* the first argument on the way in, and the result on the way out */
};

enum { MOST_THREADS = 1024, RING_PAGES = 16, NUMBERS = 512 };

struct sampler {
    struct profile *profile;
    pid_t pid;
    int period;
    long long enter_id, exit_id;
    int count;
    struct thread {
        int enters, exits;
        struct perf_ring ring;
    } threads[MOST_THREADS];
    /* The two ends of a call are sampled apart, so a result goes with the latest descriptor seen.
     */
    enum descriptor latest[NUMBERS];
};

static long long tracepoint_id(const char *event) {
    static const char *const MOUNTS[] = {"/sys/kernel/tracing", "/sys/kernel/debug/tracing"};
    char name[64];
    long long id = -1;
    snprintf(name, sizeof name, "events/raw_syscalls/%s/id", event);
    for (size_t i = 0; i < LENGTH_OF(MOUNTS) && id < 0; i++)
        id = tree_number(&(struct tree){.root = MOUNTS[i]}, name);
    return id;
}

static int open_event(long long id, pid_t thread, int period) {
    struct perf_request request = {PERF_TRACEPOINT, (uint64_t)id, (uint64_t)period, PERF_RAW};
    return id < 0 ? -1 : perf_open(request, thread);
}

bool tracepoints_permitted(pid_t pid) {
    int fd = open_event(tracepoint_id("sys_exit"), pid, 1 << 20);
    return fd >= 0 && !close(fd);
}

static void attach(int id, void *state) {
    struct sampler *sampler = state;
    struct thread thread = {.enters = open_event(sampler->enter_id, id, sampler->period),
                            .exits = open_event(sampler->exit_id, id, sampler->period)};
    if (sampler->count < MOST_THREADS && perf_ring_map(&thread.ring, thread.exits, RING_PAGES)) {
        ioctl(thread.enters, SET_OUTPUT, thread.exits);
        sampler->threads[sampler->count++] = thread;
        return;
    }
    sampler->profile->caveats[CAVEAT_THREADS] = true;
    close(thread.enters);
    close(thread.exits);
}

static void note(const void *sample, void *state) {
    const struct record *record = sample;
    struct sampler *sampler = state;
    char name[CALL_NAME_SIZE];
    if (record->number < 0 || record->number >= NUMBERS)
        return;
    call_name((long)record->number, name);
    enum descriptor *latest = &sampler->latest[record->number];
    if (record->event == sampler->exit_id)
        profile_count(sampler->profile, name, *latest, record->value, sampler->period);
    else if (moves_bytes(call_kind(name)))
        *latest = descriptor_of(sampler->pid, (int)record->value);
}

/* A full ring drops samples, but the event's own count misses nothing. */
static void make_up_for_losses(struct profile *profile, double calls) {
    double sampled = 0;
    for (int i = 0; i < profile->use_count; i++)
        sampled += profile->uses[i].count;
    if (sampled > 0)
        profile_scale(profile, calls / sampled);
}

void tracepoints_sample(struct profile *profile, pid_t pid, double seconds, int period) {
    static struct sampler sampler;
    sampler = (struct sampler){profile, pid, period, tracepoint_id("sys_enter"),
                               .exit_id = tracepoint_id("sys_exit")};
    struct rlimit files;
    if (!getrlimit(RLIMIT_NOFILE, &files))
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    proc_each(pid, "task", attach, &sampler);
    for (double end = monotonic_ns() + seconds * 1e9; monotonic_ns() < end;) {
        struct record record;
        usleep(10000);
        for (int i = 0; i < sampler.count; i++)
            perf_ring_drain(&sampler.threads[i].ring, &record, sizeof record, note, &sampler);
    }
    double calls = 0;
    for (const struct thread *thread = sampler.threads; thread < sampler.threads + sampler.count;
         thread++) {
        uint64_t count = 0;
        calls += read(thread->exits, &count, sizeof count) > 0 ? (double)count : 0;
    }
    for (const struct thread *thread = sampler.threads; thread < sampler.threads + sampler.count;
         thread++) {
        perf_ring_unmap(&thread->ring);
        close(thread->enters);
        close(thread->exits);
    }
    make_up_for_losses(profile, calls);
}
