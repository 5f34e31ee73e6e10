/*
 * Protections that a process can turn on for itself. Some cannot be turned off again, so every
 * turn of every toggle gets a new process, which times the headline call.
 */
#include "probes/catalog.h"
#include "system/seccomp.h"

#include <errno.h>
#include <string.h>
#include <sys/prctl.h>

/* From prctl(2); older headers lack them. */
enum { GET_SPECULATION = 52, SET_SPECULATION = 53, STORE_BYPASS = 0, INDIRECT_BRANCH = 1 };
enum { PER_THREAD = 1, SPECULATING = 2, RESTRICTED = 4 };

static bool restrict_speculation(struct subject *subject, unsigned long kind) {
    int state = prctl(GET_SPECULATION, kind, 0UL, 0UL, 0UL);
    if (state < 0 && (errno == EINVAL || errno == ENODEV))
        return declined(subject, "this kernel has no such control");
    if (state < 0)
        return refused(subject, "prctl");
    if (state == 0)
        return declined(subject, "this CPU is not affected");
    if (!(state & SPECULATING))
        return declined(subject, "it is already on for this process");
    /* Without per-thread control, setting it can succeed and do nothing. */
    if (!(state & PER_THREAD))
        return declined(subject, "the kernel does not let a process turn it on");
    if (prctl(SET_SPECULATION, kind, (unsigned long)RESTRICTED, 0UL, 0UL))
        return refused(subject, "prctl");
    return prctl(GET_SPECULATION, kind, 0UL, 0UL, 0UL) & RESTRICTED ||
           declined(subject, "the kernel accepted the setting but did not apply it");
}

static bool turn_on_ssbd(struct subject *subject) {
    return restrict_speculation(subject, STORE_BYPASS);
}

/* The prctl also succeeds where it only asks for a barrier at the next context switch. */
static bool turn_on_stibp(struct subject *subject) {
    const struct kernel_facts *kernel = &subject->surroundings->machine->kernel;
    for (int i = 0; i < kernel->vulnerability_count; i++)
        if (!strcmp(kernel->vulnerabilities[i].name, "spectre_v2") &&
            strstr(kernel->vulnerabilities[i].state, "STIBP: conditional"))
            return restrict_speculation(subject, INDIRECT_BRANCH);
    return declined(subject, "this kernel does not switch STIBP for one process");
}

static bool add_constant_filter(struct subject *subject) {
    return seccomp_allow_all() || refused(subject, "seccomp");
}

static bool add_argument_filter(struct subject *subject) {
    return seccomp_allow_after_reading_arguments() || refused(subject, "seccomp");
}

static const struct probe PROBES[] = {
    {UNCHANGED_ID, "the process that the others are compared with", getppid_through_libc,
     .flags = QUICK | STARTS_AFRESH},
    {"control", "another unchanged process: should add nothing", getppid_through_libc,
     .flags = QUICK | STARTS_AFRESH},
    {"ssbd", "speculative store bypass disabled", getppid_through_libc, turn_on_ssbd,
     .flags = QUICK | STARTS_AFRESH},
    {"stibp", "indirect branch speculation restricted", getppid_through_libc, turn_on_stibp,
     .flags = QUICK | STARTS_AFRESH},
    {"seccomp_constant", "a seccomp filter that allows everything", getppid_through_libc,
     add_constant_filter, .flags = QUICK | STARTS_AFRESH},
    {"seccomp_arguments", "a seccomp filter that reads the call's arguments", getppid_through_libc,
     add_argument_filter, .flags = QUICK | STARTS_AFRESH},
};
const struct group toggles = GROUP("toggles", STAGE_TOGGLES, PROBES);
