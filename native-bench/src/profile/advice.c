#include "profile/advice.h"

#include <string.h>

/* Starting any program takes up to about this many calls. */
static const double FEW_CALLS = 1000;
/* Shares of CPU time. */
static const double WORTH_A_LOOK = 0.05;
static const double MUCH_SYSTEM_TIME = 0.3;
/* System time over the calls' price, beyond which cold caches are no explanation. */
static const double FAR_DEARER = 4;

static const struct advice QUIET = {
    "quiet", "This program hardly calls the kernel, and has little to gain there.",
    "Profile its own code: perf record -g"};
static const struct advice KERNEL_WORK = {
    "kernel-work", "The kernel's time goes on work or page faults, and not on many small calls.",
    "Batching will not help. See where it goes: sudo perf record -g"};
static const struct advice UNSEEN = {
    "unseen", "Its reads and writes cost little, but its other calls could not be seen.",
    "Watch it as root, or start it with: syscost profile -- COMMAND"};
static const struct advice SPINNING = {
    "spinning", "A loop is spinning: it polls, finds nothing to do, and polls again.",
    "Batching is the wrong cure. Look for a zero timeout, or a descriptor that\n"
    "stays ready and is never served: strace -f -e trace=%desc -p PID"};
static const struct advice CLOSING = {
    "closing", "Most calls fail: it closes every descriptor up to the limit, open or not.",
    "Use close_range, or lower the limit with ulimit -n"};
static const struct advice FAILING = {
    "failing", "Most calls fail, and such calls are seldom needed.",
    "See which, and why: strace -f -Z. Look for a long search path or a retry"};
static const struct advice BATCH = {
    "batch", "It moves a little at a time, and batching would pay.",
    "Buffer the reads and writes, or pipeline the requests, and profile again"};

static const struct advice BY_KIND[KIND_COUNT] = {
    [KIND_CLOCK] = {"clock", "It reads the clock through the kernel, which is rarely needed.",
                    "Either that is a CPU-time clock, or the vDSO fell back: syscost check"},
    [KIND_IDENTITY] = {"repeats", "It keeps asking a question whose answer seldom changes.",
                       "Keep the answer. A library may be asking; find the caller: strace -f -k"},
    [KIND_RANDOM] = {"random", "It asks for random bytes a few at a time.",
                     "Fill a pool in one call, hand it out in slices, and empty it on fork"},
    [KIND_LOCK] = {"locks", "Its threads wait for each other, which may cost more than the calls.",
                   "Find the lock: sudo perf record -g -e syscalls:sys_enter_futex"},
    [KIND_PATH] = {"paths", "It keeps looking up paths, perhaps inside a library.",
                   "Find the path and the caller: strace -f -k -e trace=%file\n"
                   "If the path is /etc/localtime, set TZ=:/etc/localtime"},
    [KIND_MEMORY] =
        {"memory", "It keeps changing its address space, which costs more than shown.",
         "Have the allocator keep its memory. Find the caller: strace -f -k -e %memory"},
    [KIND_SIGNALS] = {"signals",
                      "It keeps setting signal masks, as swapcontext and sigsetjmp do unasked.",
                      "Find the library that calls: strace -f -k -e trace=%signal"},
};
static const struct advice CALLER = {
    "caller", "Its calls matter, but a buffer would not remove them.",
    "Find who makes the first in the list: strace -f -k -e trace=NAME"};

const struct advice HOOK_ADVICE = {
    "hook", "A hook may be making every call dearer, whoever makes it.",
    "List the hooks: sudo auditctl -l; sudo bpftool link; grep Seccomp /proc/PID/status\n"
    "A hook's time is billed to your program, and an agent's own calls to the agent"};

struct sums {
    double count[KIND_COUNT], ns[KIND_COUNT];
    double useful_transfers, errors, failed_closes;
};

static struct sums add_by_kind(const struct profile *profile) {
    struct sums sums = {0};
    for (const struct call *call = profile->calls; call < profile->calls + profile->call_count;
         call++) {
        enum call_kind kind = call_kind(call->name);
        kind = kind == KIND_OPEN ? KIND_PATH : kind == KIND_WRITE ? KIND_READ : kind;
        sums.count[kind] += call->count;
        /* Calls of no kind have nothing in common, so each stands alone. */
        if (kind != KIND_OTHER || call->ns > sums.ns[kind])
            sums.ns[kind] = call->ns + (kind == KIND_OTHER ? 0 : sums.ns[kind]);
        sums.useful_transfers += kind == KIND_READ ? call->count - call->errors - call->empty : 0;
        /* A lock's errors are its ordinary timeouts and races. */
        sums.errors += kind == KIND_LOCK ? 0 : call->errors;
        sums.failed_closes += strcmp(call->name, "close") ? 0 : call->errors;
    }
    return sums;
}

static bool spins(const struct profile *profile, const struct sums *sums) {
    double polls = sums->count[KIND_POLL];
    double idle = polls + sums->count[KIND_CLOCK] + sums->count[KIND_READ] - sums->useful_transfers;
    return polls >= 0.1 * profile->count && idle >= 0.7 * profile->count &&
           sums->useful_transfers < 0.1 * polls && profile->usage.sleeps < 0.5 * polls;
}

static bool calls_matter(const struct profile *profile) {
    return profile->count >= FEW_CALLS && profile->calls_ns >= WORTH_A_LOOK * profile->usage.cpu_ns;
}

static bool has_much_system_time(const struct profile *profile) {
    /* The kernel splits the time by sampling at its ticks, so a short run's split means little. */
    return profile->usage.system_ns >= 20e6 &&
           profile->usage.system_ns >= MUCH_SYSTEM_TIME * profile->usage.cpu_ns;
}

const struct advice *advise(const struct profile *profile) {
    struct sums sums = add_by_kind(profile);
    bool pays = profile->saves_ns >= WORTH_A_LOOK * profile->usage.cpu_ns;
    if (profile->source == SOURCE_PROC && !(pays && calls_matter(profile)))
        return &UNSEEN;
    if (profile->count >= FEW_CALLS && spins(profile, &sums))
        return &SPINNING;
    if (!calls_matter(profile))
        return has_much_system_time(profile) ? &KERNEL_WORK : &QUIET;
    if (sums.errors >= 0.5 * profile->count)
        return sums.failed_closes >= 0.5 * sums.errors ? &CLOSING : &FAILING;
    int dearest = KIND_OTHER;
    for (int kind = 0; kind < KIND_COUNT; kind++)
        dearest = sums.ns[kind] > sums.ns[dearest] ? kind : dearest;
    if (BY_KIND[dearest].id)
        return &BY_KIND[dearest];
    return pays ? &BATCH : dearest == KIND_READ ? &KERNEL_WORK : &CALLER;
}

bool suspects_hook(const struct profile *profile) {
    bool unexplained = profile->source != SOURCE_PROC && has_much_system_time(profile) &&
                       profile->usage.system_ns > FAR_DEARER * profile->calls_ns;
    return calls_matter(profile) && (profile->hook || unexplained);
}
