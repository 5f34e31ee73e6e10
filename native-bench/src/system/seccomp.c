#include "system/seccomp.h"

#include <errno.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The kernel's ABI, from seccomp(2). Its headers may be old or missing. */
enum { LOAD_WORD = 0x20, JUMP_IF_EQUAL = 0x15, RETURN = 0x06 };
enum { NUMBER_AT = 0, ARGUMENTS_AT = 16, ARGUMENT_BYTES = 8 };
enum { SET_NO_NEW_PRIVS = 38, SET_MODE_FILTER = 1, MODE_FILTER = 2, FLAG_SPEC_ALLOW = 4 };
static const uint32_t ALLOW = 0x7fff0000;

struct instruction {
    uint16_t code;
    uint8_t skip_if_true, skip_if_false;
    uint32_t operand;
};

struct program {
    unsigned short length;
    const struct instruction *instructions;
};

static bool install(const struct instruction *instructions, size_t bytes) {
    struct program program = {(unsigned short)(bytes / sizeof *instructions), instructions};
    if (prctl(SET_NO_NEW_PRIVS, 1UL, 0UL, 0UL, 0UL))
        return false;
#ifdef SYS_seccomp
    /* Without the flag, kernels before 5.16 would turn on SSBD and STIBP as well. */
    if (!syscall(SYS_seccomp, SET_MODE_FILTER, FLAG_SPEC_ALLOW, &program))
        return true;
    if (errno != EINVAL && errno != ENOSYS)
        return false;
#endif
    return !prctl(PR_SET_SECCOMP, (unsigned long)MODE_FILTER, &program, 0UL, 0UL);
}

bool seccomp_deny(long syscall_number, enum seccomp_action action) {
    static const uint32_t RETURN_VALUES[] = {
        [SECCOMP_FAIL] = 0x50000 | EPERM, [SECCOMP_SIGNAL] = 0x30000, [SECCOMP_KILL] = 0x80000000};
    const struct instruction filter[] = {
        {LOAD_WORD, 0, 0, NUMBER_AT},
        {JUMP_IF_EQUAL, 0, 1, (uint32_t)syscall_number},
        {RETURN, 0, 0, RETURN_VALUES[action]},
        {RETURN, 0, 0, ALLOW},
    };
    return install(filter, sizeof filter);
}

bool seccomp_allow_all(void) {
    const struct instruction filter[] = {{RETURN, 0, 0, ALLOW}};
    return install(filter, sizeof filter);
}

bool seccomp_allow_after_reading_arguments(void) {
    const struct instruction filter[] = {
        {LOAD_WORD, 0, 0, ARGUMENTS_AT},
        {JUMP_IF_EQUAL, 2, 0, UINT32_MAX},
        {LOAD_WORD, 0, 0, ARGUMENTS_AT + ARGUMENT_BYTES},
        {JUMP_IF_EQUAL, 0, 0, UINT32_MAX},
        {RETURN, 0, 0, ALLOW},
    };
    return install(filter, sizeof filter);
}
