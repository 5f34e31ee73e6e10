/* The tracer follows every thread from call to call, for one stretch. It is a thread of the
 * observer, because the end of a tracing thread detaches from sleepers without waking them. */
#ifndef SYSCOST_PROFILE_TRACER_H
#define SYSCOST_PROFILE_TRACER_H

#include "profile/observe/stopped.h"
#include "profile/recording.h"

#include <sched.h>
#include <stdatomic.h>

/* A thread's CPU time, its time in the queue for a core, and how many turns on one it has had. */
struct reading {
    double cpu_ns, queued_ns, turns;
};

/* A thread that the tracer is attached to. */
struct task {
    struct task *next;
    pid_t id, process;
    bool is_only_watched; /* it is not attached yet */
    int visits;
    bool joined;      /* it has stopped once, and so stops at every call */
    bool interrupted; /* it has been asked to stop */
    bool in_call;
    bool held;    /* it is about to use ptrace, and is kept stopped until we have left */
    bool must_go; /* another thread of its process is held */
    int interrupts;
    unsigned long long blocked_signals; /* as they were when it was attached */

    int clock; /* its schedstat file */
    struct reading reading;
    double stopped_at, entered_at, idle_at_entry_ns;
    bool is_moved; /* it is on the tracer's core, and `cores` are its own */
    cpu_set_t cores;
    bool looks;       /* it is in a call that can see any thread's cores */
    struct call call; /* its latest */

    /* A call that the tracing woke is made again. */
    bool redoing, arguments_changed;
    uint64_t return_address;
    int64_t moved;     /* by the attempts so far */
    double ignored_at; /* when its process last got a signal that it ignores */
};

extern struct tracer {
    struct recording *recording;
    struct task *tasks;
    bool started;        /* calls are counted: not while attaching, nor before the command's exec */
    atomic_bool leaving; /* the stretch is over, and threads are let go as they stop */
    double calls, racing_calls, ignored_at;
    int awake, looking;         /* how many threads are outside a call, and how many look */
    double changed_at, idle_ns; /* when `awake` last changed, and for how long all have slept */
    pid_t keeper; /* the command's parent, or 0 if the program was running before we came */
    atomic_bool wants_tick; /* a thread has not joined, or is on the tracer's core */
    bool must_not_return;   /* attaching for a later stretch could do harm */
} tracer;

/* tracer.c: deals with what waitpid reported. */
void tracer_handle(pid_t id, int status);

/* tasks.c. task_add returns the known one if there is one. */
struct task *task_find(pid_t id);
struct task *task_add(pid_t id);
void task_forget(struct task *task);
void task_set_in_call(struct task *task, bool in_call);
int open_clock(pid_t id);
struct reading task_read_clock(const struct task *task);

/* attach.c. The first is false if tracing is refused here. */
bool tracing_works(void);
enum { MOST_VISITS = 20 };     /* how many ticks a leader waits for its other threads to join */
bool attach_to(pid_t process); /* true if it found a thread to attach to */
bool attach_interrupt(void);   /* true while some have not joined */
void attach_meet(struct task *task); /* at a thread's first stop */

/* hands_off.c: processes that tracing could harm. */
bool is_left_alone(pid_t process);
void leave_alone(pid_t process, enum caveat why);
void check_call_is_safe(const struct task *task);
bool descriptor_blocks(pid_t task, uint64_t fd);

/* stopwatch.c: the CPU time between a thread's stops, less what the stops themselves cost. */
void stopwatch_start(void);
void stopwatch_stop(void);
void stopwatch_at_entry(struct task *task);
void stopwatch_at_exit(struct task *task);

/* cores.c: resumes a thread, on the tracer's core where that goes unseen. */
void cores_settle(void);
void resume(struct task *task, int request, int signal);
void cores_give_back(void);

/* targets.c: what a call acts on. */
struct open_file {
    enum descriptor kind;
    bool is_stream; /* two reads of it give what one long read would */
    bool is_driver; /* a device whose calls a signal may cut short in ways unknown to us */
};
struct open_file open_file(pid_t task, int fd);
bool target_is_driver(const struct task *task, int fd);
void target_at_entry(struct call *call);
void target_at_exit(struct call *call);
void targets_forget(pid_t process); /* or those of every process, given 0 */

/* sightings.c: keeps the stacks of some calls, as they end. */
void sightings_offer(const struct task *task);

/* repair.c. At the end of a call, true if the thread is set to make it again and must stay traced.
 * Otherwise `result` is what the program gets. */
bool repair_call(struct task *task, int64_t *result);

/* At a signal. One that the program would have noticed anyway ends a repair, and then this returns
 * true, and `result` is what the program gets. */
bool repair_yields_to(struct task *task, int signal, int64_t *result);
void note_ignored_signal(pid_t process);

/* remainder.c: changes `arguments` to ask for what the call would have gone on to do, and is false
 * if that is nothing. They may point into a scratch area, which is to be put at `scratch_at`. */
enum { SCRATCH_WORDS = 10 };
bool find_remainder(const struct task *task, int64_t result, uint64_t arguments[6],
                    uint64_t scratch[SCRATCH_WORDS], uint64_t scratch_at);

static inline bool task_is_in(const struct task *task, const char *names) {
    return call_is(task->call.number, names);
}

#endif
