/* What libc can answer from the vDSO, against the same question forced into the kernel. */
#include "probes/catalog.h"
#include "system/clock.h"

#include <sched.h>
#include <sys/time.h>
#include <unistd.h>

/* Defines a probe that repeats a call, which fails by returning -1. */
#define REPEAT(name, call_name, answer_type, call)                                                 \
    static bool name(struct subject *subject, uint32_t turns) {                                    \
        answer_type answer;                                                                        \
        while (turns--)                                                                            \
            if ((call) == -1)                                                                      \
                return refused(subject, call_name);                                                \
        KEEP(&answer);                                                                             \
        return true;                                                                               \
    }

REPEAT(clock_gettime_vdso, "clock_gettime", struct timespec,
       clock_gettime(CLOCK_MONOTONIC, &answer))
REPEAT(clock_gettime_trap, "clock_gettime", struct kernel_time,
       syscall(SYS_KERNEL_CLOCK, CLOCK_MONOTONIC, &answer))
REPEAT(gettimeofday_vdso, "gettimeofday", struct timeval, gettimeofday(&answer, NULL))
REPEAT(time_vdso, "time", time_t, time(&answer))
REPEAT(getcpu_vdso, "getcpu", int, answer = sched_getcpu())
REPEAT(getcpu_trap, "getcpu", unsigned, syscall(SYS_getcpu, &answer, NULL, NULL))

#if !defined(SYS_gettimeofday) || !defined(SYS_time)
static bool no_such_syscall(struct subject *subject, uint32_t turns) {
    (void)turns;
    return declined(subject, "this architecture has no such syscall");
}
#endif

#ifdef SYS_gettimeofday
REPEAT(gettimeofday_trap, "gettimeofday", struct timeval, syscall(SYS_gettimeofday, &answer, NULL))
#else
#define gettimeofday_trap no_such_syscall
#endif

#ifdef SYS_time
REPEAT(time_trap, "time", time_t, syscall(SYS_time, &answer))
#else
#define time_trap no_such_syscall
#endif

static const struct probe PROBES[] = {
    {"clock_gettime_vdso", "clock_gettime through libc", clock_gettime_vdso, .flags = QUICK},
    {"clock_gettime_trap", "clock_gettime forced into the kernel", clock_gettime_trap,
     .flags = QUICK},
    {"gettimeofday_vdso", "gettimeofday through libc", .run = gettimeofday_vdso},
    {"gettimeofday_trap", "gettimeofday forced into the kernel", .run = gettimeofday_trap},
    {"time_vdso", "time through libc", .run = time_vdso},
    {"time_trap", "time forced into the kernel", .run = time_trap},
    {"getcpu_vdso", "sched_getcpu through libc", .run = getcpu_vdso},
    {"getcpu_trap", "getcpu forced into the kernel", .run = getcpu_trap},
};
const struct group clocks = GROUP("vdso", STAGE_CROSSING, PROBES);
