/* Calls that do next to nothing in the kernel, so that what is timed is the crossing. */
#include "probes/catalog.h"
#include "probes/null_loops.h"
#include "probes/resources.h"
#include "system/inline_syscall.h"

enum { NO_SUCH_SYSCALL = 9999 };

static bool refused_inline(struct subject *subject, const char *call, long result) {
    errno = (int)-result;
    return came_out_wrong(subject, call, result < 0 ? -1 : result);
}

static bool through_libc(struct subject *subject, uint32_t turns, long number, const char *call) {
    return null_loop_through_libc(turns, number, MUST_SUCCEED) >= 0 || refused(subject, call);
}

static bool by_instruction(struct subject *subject, uint32_t turns, long number, const char *call) {
    long result = null_loop_inline(turns, number, MUST_SUCCEED);
    return result >= 0 || refused_inline(subject, call, result);
}

bool getppid_through_libc(struct subject *subject, uint32_t turns) {
    return through_libc(subject, turns, SYS_getppid, "getppid");
}

static bool getpid_through_libc(struct subject *subject, uint32_t turns) {
    return through_libc(subject, turns, SYS_getpid, "getpid");
}

static bool getppid_inline(struct subject *subject, uint32_t turns) {
    return by_instruction(subject, turns, SYS_getppid, "getppid");
}

static bool getpid_inline(struct subject *subject, uint32_t turns) {
    return by_instruction(subject, turns, SYS_getpid, "getpid");
}

static bool getppid_jumping_back(struct subject *subject, uint32_t turns) {
#ifdef HAS_JUMPING_LOOP
    long result = null_loop_jumping_back(turns, SYS_getppid, MUST_SUCCEED);
    return result >= 0 || refused_inline(subject, "getppid", result);
#else
    (void)turns;
    return declined(subject, "it is written for x86-64 only");
#endif
}

static bool close_bad_fd(struct subject *subject, uint32_t turns) {
    long result = null_loop_inline(turns, SYS_close, MUST_FAIL);
    return result == -EBADF || refused_inline(subject, "close", result);
}

/* Notes the error that an invalid number gets, since a filter may answer in the kernel's place. */
static bool note_invalid_errno(struct subject *subject) {
    subject->surroundings->notes->invalid_number_errno =
        (int)-inline_syscall(NO_SUCH_SYSCALL, 0, 0);
    return true;
}

static bool invalid_number(struct subject *subject, uint32_t turns) {
    return null_loop_inline(turns, NO_SUCH_SYSCALL, MUST_FAIL) < 0 ||
           declined(subject, "an invalid syscall number was accepted");
}

static const struct probe PROBES[] = {
    {HEADLINE_ID, "the headline: getppid through libc's syscall()", getppid_through_libc,
     .flags = QUICK | SETTLES | STARTS_AFRESH},
    {"getppid_inline", "getppid by the inline instruction", getppid_inline, needs_inline_syscall,
     .flags = QUICK | SETTLES},
    {"getppid_jump_back", "getppid through a wrapper that leaves by a jump, not a return",
     getppid_jumping_back, .flags = SETTLES},
    {"getpid_libc", "getpid through libc's syscall()", getpid_through_libc,
     .flags = SETTLES | STARTS_AFRESH},
    {"getpid_inline", "getpid by the inline instruction", getpid_inline, needs_inline_syscall,
     .flags = SETTLES},
    {"close_bad_fd", "close(-1), which fails at once", close_bad_fd, .flags = QUICK | SETTLES},
    {"invalid_number", "a syscall number that does not exist", invalid_number, note_invalid_errno,
     .flags = QUICK | SETTLES},
};
const struct group null_calls = GROUP("null", STAGE_CROSSING, PROBES);
