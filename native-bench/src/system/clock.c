#include "system/clock.h"

#include "core/batch.h"
#include "system/process.h"
#include "system/seccomp.h"

#include <sys/auxv.h>
#include <unistd.h>

enum { CLOCK_ANSWERED, CLOCK_BLOCKED, FILTER_REFUSED };

double clock_ns(clockid_t clock) {
    struct timespec time;
    return clock_gettime(clock, &time) ? -1 : (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

double monotonic_ns(void) {
    /* Times count from the first reading, as a double loses nanoseconds after 104 days of
     * uptime. */
    static time_t origin = -1;
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    if (origin < 0)
        origin = time.tv_sec;
    return (double)(time.tv_sec - origin) * 1e9 + (double)time.tv_nsec;
}

/* With the syscall forbidden, only the vDSO can still tell the time. */
static int read_clock_with_syscall_forbidden(void *unused) {
    (void)unused;
    if (!seccomp_deny(SYS_KERNEL_CLOCK, SECCOMP_FAIL))
        return FILTER_REFUSED;
#if defined(SYS_clock_gettime64) && defined(SYS_clock_gettime)
    seccomp_deny(SYS_clock_gettime, SECCOMP_FAIL);
#endif
    return clock_ns(CLOCK_MONOTONIC) < 0 ? CLOCK_BLOCKED : CLOCK_ANSWERED;
}

static bool read_through_libc(void *unused, uint32_t count) {
    (void)unused;
    struct timespec time;
    while (count--)
        clock_gettime(CLOCK_MONOTONIC, &time);
    return true;
}

static bool read_through_kernel(void *unused, uint32_t count) {
    (void)unused;
    struct kernel_time time;
    while (count--)
        if (syscall(SYS_KERNEL_CLOCK, CLOCK_MONOTONIC, &time))
            return false;
    return true;
}

static bool libc_is_clearly_faster(void) {
    const struct operation ways[] = {{read_through_libc, NULL}, {read_through_kernel, NULL}};
    struct timer timer = timer_calibrate(monotonic_ns);
    struct batch batch = {.count = 50, .duration_ns = timer.step_ns};
    double best[] = {1e9, 1e9};
    for (int trial = 0; trial < 40; trial++) {
        double ns = batch_time(&timer, ways[trial % 2], batch);
        if (ns < 0)
            return true;
        if (ns < best[trial % 2])
            best[trial % 2] = ns;
    }
    return best[0] < 0.75 * best[1];
}

enum clock_path clock_find_path(void) {
    if (!getauxval(AT_SYSINFO_EHDR))
        return CLOCK_HAS_NO_VDSO;
    struct outcome test = process_run(read_clock_with_syscall_forbidden, NULL);
    bool proven = test.ending == PROCESS_EXITED && test.code != FILTER_REFUSED;
    bool in_vdso = proven ? test.code == CLOCK_ANSWERED : libc_is_clearly_faster();
    return in_vdso ? CLOCK_IN_VDSO : CLOCK_FALLS_BACK;
}
