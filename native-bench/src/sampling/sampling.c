#include "sampling/sampling.h"

#include "machine/tree.h"
#include "probes/catalog.h"
#include "system/clock.h"
#include "system/process.h"

#include <errno.h>
#include <string.h>

/* Ten thousand put a share within one point of the truth, 19 times in 20. */
enum { WANTED_SAMPLES = 10000, FEWEST_SAMPLES = 200, CALLS_BETWEEN_LOOKS = 4096 };
static const double LONGEST_NS = 1.2e9;
static const double SILENT_EVENT_NS = 0.1e9;

static const char KILLED[] =
    "a seccomp filter forbids perf_event_open: allow it, or run outside the container or service";

const char *sampling_explain_refusal(int error, long long paranoid) {
    if (error == ENOMEM)
        return "no memory could be locked for the samples: raise ulimit -l";
    if (error != EACCES && error != EPERM)
        return "this kernel or sandbox offers no sampling through perf_event_open";
    if (paranoid > 1)
        return "not permitted: run as root, or first: sudo sysctl kernel.perf_event_paranoid=1 "
               "(Docker: --cap-add PERFMON --cap-add SYSLOG)";
    return "a seccomp filter or security module forbids perf_event_open: allow it "
           "(Docker: --cap-add PERFMON --cap-add SYSLOG)";
}

static const char *explain_hidden_names(void) {
    if (tree_number(&LIVE, "proc/sys/kernel/kptr_restrict") > 1)
        return "the kernel hides its functions' addresses even from root: first run "
               "sudo sysctl kernel.kptr_restrict=1, then sample as root";
    return "/proc/kallsyms shows no addresses: run as root (Docker: --cap-add SYSLOG), or first: "
           "sudo sysctl kernel.kptr_restrict=0 kernel.perf_event_paranoid=1";
}

#if defined(__x86_64__)
static const unsigned char SYSCALL_INSTRUCTION[] = {0x0f, 0x05};
#elif defined(__aarch64__)
static const unsigned char SYSCALL_INSTRUCTION[] = {0x01, 0x00, 0x00, 0xd4};
#else
#define UNKNOWN_INSTRUCTION
static const unsigned char SYSCALL_INSTRUCTION[] = {0};
#endif

/* The address has just been run, so its page can be read. The page before may not be there. */
static bool follows_syscall(uint64_t address) {
    const size_t length = sizeof SYSCALL_INSTRUCTION;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a sample's address comes as a number
    const void *before = (const void *)(uintptr_t)(address - length);
    return address % (4 * KIB) >= length && !memcmp(before, SYSCALL_INSTRUCTION, length);
}

/* A counter may open and never fire: on the other kind of core, or under some hypervisors. */
static size_t sample_headline(const struct event *event, struct hit *hits) {
    struct subject subject = {0};
    size_t count = 0;
    double start = monotonic_ns();
    while (count < WANTED_SAMPLES && getppid_through_libc(&subject, CALLS_BETWEEN_LOOKS)) {
        count += event_take(event, hits + count, WANTED_SAMPLES - count);
        if (monotonic_ns() - start > (count ? LONGEST_NS : SILENT_EVENT_NS))
            break;
    }
    return count;
}

static const char *sort_hits(struct sampled *sampled, const struct hit *hits, size_t count) {
    static uint64_t addresses[WANTED_SAMPLES];
    size_t in_kernel = 0;
    for (size_t i = 0; i < count; i++) {
        if (hits[i].in_kernel)
            addresses[in_kernel++] = hits[i].address;
        else if (follows_syscall(hits[i].address))
            sampled->after_syscall++;
        else
            sampled->other_user++;
    }
    FILE *kallsyms = fopen("/proc/kallsyms", "re");
    if (!kallsyms)
        return "/proc/kallsyms cannot be read, so the kernel's functions have no names";
    bool named = symbols_count(kallsyms, addresses, in_kernel, &sampled->kernel);
    fclose(kallsyms);
    sampled->samples = named ? (uint32_t)count : 0;
    return named ? "" : explain_hidden_names();
}

static int try_to_open(void *unused) {
    (void)unused;
    return event_open(&(struct event){0}, EVENT_CPU_CLOCK);
}

/* Returns the reason for having no samples, or an empty one. */
static const char *sample(struct sampled *sampled) {
    static struct hit hits[WANTED_SAMPLES];
#ifdef UNKNOWN_INSTRUCTION
    return "sampling is written for x86-64 and arm64 only";
#endif
    if (!process_would_survive(try_to_open, NULL))
        return KILLED;
    int error = 0;
    for (sampled->event = EVENT_CYCLES; sampled->event <= EVENT_CPU_CLOCK; sampled->event++) {
        struct event event;
        error = event_open(&event, sampled->event) ? 0 : errno;
        if (error)
            continue;
        size_t count = sample_headline(&event, hits);
        event_close(&event);
        if (count >= FEWEST_SAMPLES)
            return sort_hits(sampled, hits, count);
    }
    if (!error)
        return "too few samples came: try on an idle machine, or raise "
               "kernel.perf_event_max_sample_rate";
    return sampling_explain_refusal(error,
                                    tree_number(&LIVE, "proc/sys/kernel/perf_event_paranoid"));
}

void sampling_run(struct sampled *sampled) {
    *sampled = (struct sampled){0};
    const char *reason = sample(sampled);
    snprintf(sampled->reason, sizeof sampled->reason, "%s", reason);
}
