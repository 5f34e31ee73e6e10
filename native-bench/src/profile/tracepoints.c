#include "profile/tracepoints.h"

#include "machine/tree.h"
#include "profile/proc.h"
#include "system/clock.h"

#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The kernel's ABI, from perf_event_open(2). Its headers may be old or missing. */
enum { TYPE_TRACEPOINT = 2, SAMPLE_RAW = 1 << 10, RECORD_SAMPLE = 9, CLOSE_ON_EXEC = 8 };
enum { SET_OUTPUT = 0x2405, HEAD_AT = 1024, TAIL_AT = 1032 };
struct attributes {
    uint32_t type, size;
    uint64_t config, period, sample_type, unused[4];
};
/* A raw_syscalls event follows its length, so its 64-bit fields are not aligned. */
struct __attribute__((packed)) record {
    uint32_t type;
    uint16_t misc, size;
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
        char *ring;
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
    struct attributes attributes = {TYPE_TRACEPOINT,  sizeof attributes, (uint64_t)id,
                                    (uint64_t)period, SAMPLE_RAW,        {0}};
    return id < 0 ? -1
                  : (int)syscall(SYS_perf_event_open, &attributes, (long)thread, -1L, -1L,
                                 (long)CLOSE_ON_EXEC);
}

bool tracepoints_permitted(pid_t pid) {
    int fd = open_event(tracepoint_id("sys_exit"), pid, 1 << 20);
    return fd >= 0 && !close(fd);
}

static size_t page_bytes(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static void attach(int id, void *state) {
    struct sampler *sampler = state;
    struct thread thread = {open_event(sampler->enter_id, id, sampler->period),
                            open_event(sampler->exit_id, id, sampler->period), NULL};
    thread.ring = mmap(NULL, (RING_PAGES + 1) * page_bytes(), PROT_READ | PROT_WRITE, MAP_SHARED,
                       thread.exits, 0);
    if (thread.ring != MAP_FAILED && sampler->count < MOST_THREADS) {
        ioctl(thread.enters, SET_OUTPUT, thread.exits);
        sampler->threads[sampler->count++] = thread;
        return;
    }
    sampler->profile->caveats[CAVEAT_THREADS] = true;
    close(thread.enters);
    close(thread.exits);
}

static void note(struct sampler *sampler, const struct record *record) {
    char name[CALL_NAME_SIZE];
    if (record->type != RECORD_SAMPLE || record->number < 0 || record->number >= NUMBERS)
        return;
    call_name((long)record->number, name);
    enum descriptor *latest = &sampler->latest[record->number];
    if (record->event == sampler->exit_id)
        profile_count(sampler->profile, name, *latest, record->value, sampler->period);
    else if (moves_bytes(call_kind(name)))
        *latest = descriptor_of(sampler->pid, (int)record->value);
}

static void drain(struct sampler *sampler, char *ring) {
    const char *data = ring + page_bytes();
    size_t size = RING_PAGES * page_bytes();
    uint64_t head = __atomic_load_n((uint64_t *)(ring + HEAD_AT), __ATOMIC_ACQUIRE);
    uint64_t *tail = (uint64_t *)(ring + TAIL_AT);
    struct record record = {.size = 1};
    for (uint64_t at = *tail; at < head && record.size; at += record.size) {
        for (size_t i = 0; i < sizeof record; i++)
            ((char *)&record)[i] = data[(at + i) % size];
        note(sampler, &record);
    }
    __atomic_store_n(tail, head, __ATOMIC_RELEASE);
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
        usleep(10000);
        for (int i = 0; i < sampler.count; i++)
            drain(&sampler, sampler.threads[i].ring);
    }
    double calls = 0;
    for (const struct thread *thread = sampler.threads; thread < sampler.threads + sampler.count;
         thread++) {
        uint64_t count = 0;
        calls += read(thread->exits, &count, sizeof count) > 0 ? (double)count : 0;
    }
    for (const struct thread *thread = sampler.threads; thread < sampler.threads + sampler.count;
         thread++) {
        munmap(thread->ring, (RING_PAGES + 1) * page_bytes());
        close(thread->enters);
        close(thread->exits);
    }
    make_up_for_losses(profile, calls);
}
