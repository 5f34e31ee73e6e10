/* Calls that do next to nothing in the kernel, so that what is timed is the crossing. */
#include "probes/catalog.h"
#include "probes/resources.h"
#include "system/inline_syscall.h"

enum { NO_SUCH_SYSCALL = 9999 };

static bool refused_inline(struct subject *subject, const char *call, long result) {
    errno = (int)-result;
    return came_out_wrong(subject, call, result < 0 ? -1 : result);
}

/* The first return after a syscall is slow, so the loop's shape is part of the method: one call
 * into libc from a function that is never inlined, as in perf bench and lmbench. */
__attribute__((noinline, aligned(64))) bool getppid_through_libc(struct subject *subject,
                                                                 uint32_t turns) {
    while (turns--)
        if (syscall(SYS_getppid) < 0)
            return refused(subject, "getppid");
    return true;
}

static bool getpid_through_libc(struct subject *subject, uint32_t turns) {
    while (turns--)
        if (syscall(SYS_getpid) < 0)
            return refused(subject, "getpid");
    return true;
}

static bool getppid_inline(struct subject *subject, uint32_t turns) {
    while (turns--) {
        long result = inline_syscall(SYS_getppid, 0, 0);
        if (result < 0)
            return refused_inline(subject, "getppid", result);
    }
    return true;
}

static bool getpid_inline(struct subject *subject, uint32_t turns) {
    while (turns--) {
        long result = inline_syscall(SYS_getpid, 0, 0);
        if (result < 0)
            return refused_inline(subject, "getpid", result);
    }
    return true;
}

static bool close_bad_fd(struct subject *subject, uint32_t turns) {
    while (turns--) {
        long result = inline_syscall(SYS_close, -1, 0);
        if (result != -EBADF)
            return refused_inline(subject, "close", result);
    }
    return true;
}

/* A filter may answer in the kernel's place, with another error. Signals are no answer. */
static bool note_invalid_errno(struct subject *subject) {
    subject->surroundings->notes->invalid_number_errno =
        (int)-inline_syscall(NO_SUCH_SYSCALL, 0, 0);
    return true;
}

static bool invalid_number(struct subject *subject, uint32_t turns) {
    while (turns--)
        if (inline_syscall(NO_SUCH_SYSCALL, 0, 0) >= 0)
            return declined(subject, "an invalid syscall number was accepted");
    return true;
}

static const struct probe PROBES[] = {
    {HEADLINE_ID, "the headline: getppid through libc's syscall()", getppid_through_libc,
     .flags = QUICK | SETTLES},
    {"getppid_inline", "getppid by the inline instruction", getppid_inline, needs_inline_syscall,
     .flags = QUICK | SETTLES},
    {"getpid_libc", "getpid through libc's syscall()", getpid_through_libc, .flags = SETTLES},
    {"getpid_inline", "getpid by the inline instruction", getpid_inline, needs_inline_syscall,
     .flags = SETTLES},
    {"close_bad_fd", "close(-1), which fails at once", close_bad_fd, .flags = QUICK | SETTLES},
    {"invalid_number", "a syscall number that does not exist", invalid_number, note_invalid_errno,
     .flags = QUICK | SETTLES},
};
const struct group null_calls = GROUP("null", STAGE_CROSSING, PROBES);
