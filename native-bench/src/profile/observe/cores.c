/* A stop costs several times more across cores than on one, so a thread that calls often is moved
 * to the tracer's core. It gets its own cores back at the next tick, and before any call that could
 * see or inherit them. A live process gets them back at once, in case the tracer is killed. */
#include "machine/tree.h"
#include "profile/observe/tracer.h"
#include "system/cpus.h"

#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static const double LONG_RUN_NS = 200e3;
static int own_core;

/* The shortest time slice lets the tracer take the core as soon as it wakes (from Linux 6.12). */
void cores_settle(void) {
    struct {
        uint32_t size, policy;
        uint64_t flags;
        int32_t nice, priority;
        uint64_t slice_ns, unused[2];
    } attributes = {sizeof attributes, .nice = nice(0), .slice_ns = 100000};
    syscall(SYS_sched_setattr, 0L, &attributes, 0L);
    own_core = sched_getcpu();
    own_core = own_core < CPU_SETSIZE && cpu_pin(own_core) ? own_core : -1;
}

static void give_back(struct task *task) {
    if (task->is_moved)
        sched_setaffinity(task->id, sizeof task->cores, &task->cores);
    task->is_moved = false;
}

void cores_give_back(void) {
    for (struct task *task = tracer.tasks; task; task = task->next)
        give_back(task);
}

static void move(struct task *task) {
    cpu_set_t cores;
    if (task->is_moved || own_core < 0 || sched_getaffinity(task->id, sizeof cores, &task->cores) ||
        !CPU_ISSET(own_core, &task->cores) || CPU_COUNT(&task->cores) == 1)
        return;
    /* If it has all the cores that it may have, it will ask for all again, so that it still gains
     * those that its container is given later. */
    cpu_set_t all;
    memset(&all, 0xff, sizeof all);
    if (!sched_setaffinity(task->id, sizeof all, &all) &&
        !sched_getaffinity(task->id, sizeof cores, &cores) && CPU_EQUAL(&cores, &task->cores))
        task->cores = all;
    CPU_ZERO(&cores);
    CPU_SET(own_core, &cores);
    sched_setaffinity(task->id, sizeof cores, &cores);
    tracer.wants_tick = task->is_moved = true;
}

void resume(struct task *task, int request, int signal) {

    bool looks = task->in_call && (task_is_in(task, "sched_getaffinity sched_setaffinity") ||
                                   starts_with(task->call.target, "/proc/"));
    tracer.looking += looks - task->looks;
    task->looks = looks;
    if (looks)
        cores_give_back();
    bool inherits = task->in_call && call_type(task->call.number)->kind == KIND_SPAWN;
    if (request == TO_NEXT_CALL && !tracer.leaving && !tracer.looking && !inherits &&
        task->call.before_ns < LONG_RUN_NS)
        move(task);
    else
        give_back(task);
    trace(request, task->id, 0, signal);
    if (!tracer.keeper)
        give_back(task);
}
