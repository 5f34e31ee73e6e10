/* CLOCK_MONOTONIC, through libc and by force through the kernel. */
#ifndef SYSCOST_CLOCK_H
#define SYSCOST_CLOCK_H

#include <stdint.h>
#include <sys/syscall.h>
#include <time.h>

/* 32-bit machines have two calls, and libc's timespec may fit either. */
#ifdef SYS_clock_gettime64
#define SYS_KERNEL_CLOCK SYS_clock_gettime64
struct kernel_time {
    int64_t seconds, nanoseconds;
};
#else
#define SYS_KERNEL_CLOCK SYS_clock_gettime
struct kernel_time {
    long seconds, nanoseconds;
};
#endif

double monotonic_ns(void);

/* Any other clock, or -1 if it cannot be read. */
double clock_ns(clockid_t clock);

enum clock_path {
    CLOCK_IN_VDSO,
    CLOCK_HAS_NO_VDSO, /* the kernel mapped none into this process */
    CLOCK_FALLS_BACK,  /* there is one, but reading the clock still enters the kernel */
};

enum clock_path clock_find_path(void);

#endif
