/* Seccomp filters, which last for the rest of the process. Each sets errno on failure. */
#ifndef SYSCOST_SECCOMP_H
#define SYSCOST_SECCOMP_H

#include <stdbool.h>

enum seccomp_action { SECCOMP_FAIL, SECCOMP_SIGNAL, SECCOMP_KILL };

bool seccomp_deny(long syscall_number, enum seccomp_action action);

/* Linux 5.11 and later see that this one always allows, and never run it. */
bool seccomp_allow_all(void);
bool seccomp_allow_after_reading_arguments(void);

#endif
