/* What tracing costs and what sampling sees, on a child that makes null calls and counts them. */
#include "core/stats.h"
#include "profile/estimate.h"
#include "system/clock.h"
#include "system/cpus.h"
#include "system/process.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 5, STOPS = 24, LOOKS = 600 };

struct caller {
    pid_t id;
    clockid_t clock;
    volatile long *calls;
};

static bool stop(pid_t id, int request) {
    return !trace(request, id, 0, 0) && waitpid(id, NULL, 0) == id;
}

static bool start(struct caller *caller) {
    caller->calls = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    caller->id = caller->calls == MAP_FAILED ? -1 : process_fork();
    for (; caller->id == 0; ++*caller->calls)
        syscall(SYS_getppid);
    return caller->id > 0 && !clock_getcpuclockid(caller->id, &caller->clock) &&
           !trace(SEIZE, caller->id, 0, MARK_CALLS) && stop(caller->id, INTERRUPT);
}

static void end(const struct caller *caller) {
    if (caller->id > 0 && !kill(caller->id, SIGKILL))
        waitpid(caller->id, NULL, 0);
}

bool time_stop(struct stop_cost *cost) {
    struct caller caller;
    struct stopped_call call;
    double wall[ROUNDS];
    double cpu[ROUNDS];
    bool works = start(&caller) && ask_about_call(caller.id, &call);
    for (int round = 0; works && round < ROUNDS; round++) {
        wall[round] = monotonic_ns();
        cpu[round] = clock_ns(caller.clock);
        for (int i = 0; i < STOPS; i++)
            stop(caller.id, TO_NEXT_CALL);
        wall[round] = (monotonic_ns() - wall[round]) / STOPS;
        cpu[round] = (clock_ns(caller.clock) - cpu[round]) / STOPS;
    }
    if (works)
        *cost = (struct stop_cost){stats_median(wall, ROUNDS), stats_median(cpu, ROUNDS)};
    end(&caller);
    return works;
}

double time_return(void) {
    enum { CONTINUE = 7 };
    struct caller caller = {0};
    struct registers registers;
    struct stopped_call call;
    double each_ns[LOOKS];
    size_t looks = 0, timed = 0;
    double returned = 0;
    bool works = cpu_pin(sched_getcpu()) && start(&caller);
    for (double last = monotonic_ns() + 0.4e9; works && looks < LOOKS && monotonic_ns() < last;) {
        long calls = *caller.calls;
        double cpu_ns = clock_ns(caller.clock);
        trace(CONTINUE, caller.id, 0, 0);
        /* In a long turn, the stop adds nothing to the time of a call. */
        bool is_long = looks % 64 == 0;
        usleep(is_long ? 2000 : 150 + (unsigned)(100 * drand48()));
        works = stop(caller.id, INTERRUPT) && get_registers(caller.id, &registers);
        if (!works || *caller.calls < calls + 10)
            continue;
        looks++;
        if (is_long)
            each_ns[timed++] = (clock_ns(caller.clock) - cpu_ns) / (double)(*caller.calls - calls);
        returned += find_place(caller.id, &registers, &call) == JUST_RETURNED;
    }
    end(&caller);
    return looks ? stats_median(each_ns, timed) * returned / (double)looks : 0;
}
