#include "profile/advice.h"

#include <string.h>

/* Starting any program takes up to about this many calls. */
static const double FEW_CALLS = 1000, FEW_SYNCS = 20;
/* Of one kind, the loader and a runtime make up to about this many in each process that starts. */
static const double CALLS_OF_A_START = 500, TRANSFERS_OF_A_START = 100;
/* Shares of CPU time. */
static const double WORTH_A_LOOK = 0.05, MUCH_SYSTEM_TIME = 0.3, MUCH_STARTING = 0.25;
/* The share of lookups that go to the commonest path. */
static const double SELDOM_THE_SAME = 0.1;
/* System time over the calls' price, beyond which cold caches are no explanation. */
static const double FAR_SLOWER = 4;

enum { SPINNING = KIND_COUNT, CLOSING, FAILING, STARTS, QUIET, KERNEL_WORK, UNSEEN, HOOK, CAUSES };

static const char *const WORDS[CAUSES][3] = {
    [KIND_READ] = {"batch", "It reads a little at a time.",
                   "Read through a buffer of 64 KiB, such as fread's, or pipeline the requests."},
    [KIND_WRITE] = {"batch", "It writes a little at a time.",
                    "Write through a buffer, such as fwrite's, and flush less often, or pipeline "
                    "the requests."},
    [KIND_SYNC] = {"syncs", "It waits for the disk after every small change.",
                   "Commit many changes in one transaction, or sync once for a batch of them."},
    [KIND_CLOCK] = {"clock", "It reads the clock through the kernel, which is rarely needed.",
                    "Either that is a CPU-time clock, or the vDSO fell back: run syscost check."},
    [KIND_IDENTITY] = {"repeats", "It keeps asking a question whose answer seldom changes.",
                       "Ask once, and keep the answer."},
    [KIND_RANDOM] = {"random", "It asks for random bytes a few at a time.",
                     "Fill a pool in one call, hand it out in slices, and empty it on fork."},
    [KIND_LOCK] = {"locks", "Its threads wait for each other, which may cost more than the calls.",
                   "Hand work over in batches, or hold the lock for less time."},
    [KIND_PATH] =
        {"paths", "It keeps looking up paths.",
         "Keep the answer, or keep the file open. If the path is the time zone's, set TZ."},
    [KIND_MEMORY] = {"memory", "It keeps mapping and unmapping memory, and faulting it in again.",
                     "Reuse the memory: keep a pool, or have the allocator hold on to it."},
    [KIND_SIGNALS] = {"signals",
                      "It keeps setting signal masks, as swapcontext and sigsetjmp do unasked.",
                      "Switch without saving the mask, as _setjmp does, or set it once."},
    [KIND_OTHER] = {"caller", "One call matters, and a buffer would not remove it.",
                    "See whether its caller can make it less often."},
    [SPINNING] = {"spinning", "A loop is spinning: it polls, finds nothing to do, and polls again.",
                  "Block or sleep until there is work. Look for sched_yield, a zero timeout, or a "
                  "descriptor that stays ready and is never served."},
    [CLOSING] = {"closing",
                 "Most calls fail: it closes every descriptor up to the limit, open or not.",
                 "Use close_range, or lower the limit with ulimit -n."},
    [FAILING] = {"failing", "Most calls fail, and such calls are seldom needed.",
                 "Shorten the search path, remember what is missing, or retry less often."},
    [STARTS] = {"processes", "It starts one short process after another.",
                "Give each many items at once, as xargs does, or do the work without one."},
    [QUIET] = {"quiet", "This program hardly calls the kernel, and has little to gain there.",
               "Profile its own code: perf record -g."},
    [KERNEL_WORK] = {"kernel-work",
                     "The kernel's time goes on work or page faults, and not on many small calls.",
                     "Batching will not help. See where it goes: sudo perf record -g."},
    [UNSEEN] = {"unseen", "The calls that were seen cost little, but not all could be seen.",
                "Profile it where it can be traced, or count with strace -c -f."},
    [HOOK] = {"hook",
              "A hook may be making every call slower. Its time is billed to your program, "
              "and an agent's own calls to the agent.",
              "List the hooks: sudo auditctl -l; sudo bpftool link; grep Seccomp in the process's "
              "status."},
};

static const struct runtime BUFFERED = {
    .writing = "It is buffered already. A buffer of 64 KiB would do a little better.",
    .reading = "It is buffered already. A buffer of 64 KiB would do a little better."};

struct sums {
    double count[KIND_COUNT], saves_ns[CAUSES];
    double useful_transfers, errors, failed_closes, idle_ns, failing_ns, waiting_ns,
        scattered_paths;
    const struct runtime *runtime[KIND_COUNT];
};

static void add_call(struct sums *sums, const struct call *call) {
    enum call_kind kind = call_kind(call->name);
    kind = kind == KIND_OPEN ? KIND_PATH : kind;
    double each_ns = call->ns / call->count;
    double useful = moves_bytes(kind) ? call->count - call->errors - call->empty : 0;
    if (sums->count[kind] == 0)
        sums->runtime[kind] = call->typical_bytes >= 4000 ? &BUFFERED : call->runtime;
    sums->count[kind] += call->count;
    if (kind == KIND_PATH && call->target_share > 0 && call->target_share < SELDOM_THE_SAME)
        sums->scattered_paths += call->count;
    sums->useful_transfers += useful;
    sums->waiting_ns += call->waiting_ns;
    if (moves_bytes(kind) || kind == KIND_POLL || kind == KIND_CLOCK)
        sums->idle_ns += each_ns * (call->count - useful);
    /* A lock's errors are its ordinary timeouts and races. */
    sums->errors += kind == KIND_LOCK ? 0 : call->errors;
    sums->failing_ns += kind == KIND_LOCK ? 0 : each_ns * call->errors;
    sums->failed_closes += strcmp(call->name, "close") ? 0 : call->errors;
    /* Calls of no kind have nothing in common, so each stands alone. */
    if (moves_bytes(kind) || call->saves_ns > 0)
        sums->saves_ns[kind] += call->saves_ns;
    else if (kind == KIND_SYNC)
        sums->saves_ns[kind] += (call->ns + call->waiting_ns) * (1 - 1.0 / BATCH_CALLS);
    else if (kind != KIND_OTHER && kind != KIND_POLL)
        sums->saves_ns[kind] += call->ns;
    else if (call->count >= FEW_CALLS)
        sums->saves_ns[KIND_OTHER] = most(sums->saves_ns[KIND_OTHER], call->ns);
}

static bool spins(const struct profile *profile, const struct sums *sums) {
    double polls = sums->count[KIND_POLL];
    double idle = polls + sums->count[KIND_CLOCK] + sums->count[KIND_READ] +
                  sums->count[KIND_WRITE] - sums->useful_transfers;
    return polls >= 0.1 * profile->count && idle >= 0.7 * profile->count &&
           sums->useful_transfers < 0.1 * polls && profile->usage.sleeps < 0.5 * polls;
}

/* Leaves in `saves_ns` what each cure would save. */
static void weigh_cures(const struct profile *profile, struct sums *sums) {
    double *saves = sums->saves_ns;
    for (int i = 0; i < profile->call_count; i++)
        if (profile->calls[i].count > 0)
            add_call(sums, &profile->calls[i]);
    /* The polls that go with batched reads and writes are part of that cure. */
    saves[saves[KIND_READ] > saves[KIND_WRITE] ? KIND_READ : KIND_WRITE] += saves[KIND_POLL];
    saves[KIND_POLL] = 0;
    /* System time that no call explains is the page faults on the new mappings. */
    if (saves[KIND_MEMORY] > profile->calls_ns / 2)
        saves[KIND_MEMORY] +=
            most(0, profile->usage.system_ns - profile->calls_ns + profile->returning_ns);
    /* A file that is opened less often is closed less often. */
    if (saves[KIND_PATH] > saves[KIND_OTHER] &&
        sums->count[KIND_OTHER] < 3 * sums->count[KIND_PATH]) {
        saves[KIND_PATH] += saves[KIND_OTHER];
        saves[KIND_OTHER] = 0;
    }
    for (int kind = KIND_READ; kind < KIND_COUNT; kind++)
        if (sums->count[kind] < (kind == KIND_SYNC ? FEW_SYNCS : FEW_CALLS / 2))
            saves[kind] = 0;
    /* The calls that each start brings with it go when the start goes. */
    double starts = profile_starts(profile);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        if (kind != KIND_SYNC &&
            sums->count[kind] < starts * (moves_bytes((enum call_kind)kind) ? TRANSFERS_OF_A_START
                                                                            : CALLS_OF_A_START))
            saves[kind] = 0;
    saves[STARTS] = starts * profile->start_ns;
    if (profile->source != SOURCE_TRACE)
        saves[STARTS] = least(saves[STARTS], profile->usage.cpu_ns);
    /* A build starts many too, but they do real work. */
    if (saves[STARTS] < MUCH_STARTING * profile->usage.cpu_ns)
        saves[STARTS] = 0;
    if (profile->count < FEW_CALLS)
        return;
    if (spins(profile, sums)) {
        saves[SPINNING] = sums->idle_ns;
        saves[KIND_CLOCK] = saves[KIND_OTHER] = 0;
    } else if (sums->errors >= 0.5 * profile->count) {
        saves[sums->failed_closes >= 0.5 * sums->errors ? CLOSING : FAILING] = sums->failing_ns;
        saves[KIND_PATH] = saves[KIND_OTHER] = 0;
    }
}

static struct finding finding_of(int cause, const struct sums *sums) {
    struct finding finding = {WORDS[cause][0], WORDS[cause][1], WORDS[cause][2],
                              sums->saves_ns[cause], cause == KIND_SYNC};
    const struct runtime *runtime = cause < KIND_COUNT ? sums->runtime[cause] : NULL;
    if (runtime && moves_bytes((enum call_kind)cause))
        finding.cure = cause == KIND_READ ? runtime->reading : runtime->writing;
    if (cause == KIND_PATH && sums->scattered_paths > sums->count[KIND_PATH] / 2)
        finding.cure = "They are many different ones. Skip folders that do not matter, keep small "
                       "things in one file, or remember those that come again.";
    return finding;
}

int advise(const struct profile *profile, struct finding findings[MOST_FINDINGS]) {
    const struct usage *usage = &profile->usage;
    struct sums sums = {0};
    weigh_cures(profile, &sums);
    double worth_ns =
        WORTH_A_LOOK * (profile->source == SOURCE_TRACE ? profile->calls_ns : usage->cpu_ns);
    if (sums.saves_ns[KIND_SYNC] < WORTH_A_LOOK * (usage->cpu_ns + sums.waiting_ns))
        sums.saves_ns[KIND_SYNC] = 0;
    int count = 0;
    while (count < MOST_FINDINGS - 1) {
        int best = 0;
        for (int cause = 0; cause < CAUSES; cause++)
            best = sums.saves_ns[cause] > sums.saves_ns[best] ? cause : best;
        double batching_ns = sums.saves_ns[KIND_READ] + sums.saves_ns[KIND_WRITE];
        if (count ? sums.saves_ns[best] <= most(worth_ns, findings[0].saves_ns / 5)
                  : most(sums.saves_ns[best], batching_ns) <= worth_ns)
            break;
        findings[count++] = finding_of(best, &sums);
        sums.saves_ns[best] = 0;
    }
    /* The kernel splits the time by sampling at its ticks, so a short run's split means little. */
    bool in_kernel = usage->system_ns >= most(20e6, MUCH_SYSTEM_TIME * usage->cpu_ns);
    bool unexplained =
        profile->source != SOURCE_PROC && in_kernel && count &&
        usage->system_ns > FAR_SLOWER * most(profile->priced_ns, strcmp(findings[0].id, "batch")
                                                                     ? findings[0].saves_ns
                                                                     : 0);
    if (count && (profile->hook || unexplained))
        findings[count++] = finding_of(HOOK, &sums);
    if (!count)
        findings[count++] =
            finding_of(profile->source == SOURCE_PROC || some_ran_untraced(profile) ? UNSEEN
                       : in_kernel                                                  ? KERNEL_WORK
                                                                                    : QUIET,
                       &sums);
    return count;
}
