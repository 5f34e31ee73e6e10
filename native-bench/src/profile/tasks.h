/* Every thread of the program and of its children, and what the observer knows of each. */
#ifndef SYSCOST_PROFILE_TASKS_H
#define SYSCOST_PROFILE_TASKS_H

#include "profile/exits.h"
#include "profile/profile.h"
#include "profile/stopped.h"

/* A thread's own counters, which run whether or not it is traced. */
struct progress {
    double cpu_ns, io, faults, sleeps;
};

struct task {
    struct task *next;
    pid_t id, process;

    /* As of the last scan. */
    char state;
    int core;
    bool listed, has_children, is_32_bit;
    double cpu_ns, recent_ns, ran_at; /* ran_at is 0 if it has slept since before we came */

    bool attached, fresh, interrupted, in_call, looked_at, execs_again, off_limits;
    double met_at, stopped_at, ignored_at;

    /* Its latest call. */
    char name[CALL_NAME_SIZE];
    struct stopped_call call;
    enum descriptor descriptor;
    double entered_at, sleeps_at_entry, entered_cpu_ns;
    bool redoing, arguments_changed;
    uint64_t return_address;
    int64_t moved; /* by the attempts so far */

    /* A window is a stretch in which it is traced, and a span one in which it runs freely. */
    struct tally *window; /* NULL in a span */
    struct tally *last_window;
    struct exits exits;
    struct progress mark, span;
    long window_stops;
    double stops, stop_cpu_ns, looked_cpu_ns, span_exit_ns;
    bool born_traced, has_estimate;
};

extern struct task *all_tasks;

/* Adds it if it is new. */
struct task *task_find(pid_t id);
void task_forget(struct task *task);

/* Finds the threads of `root` and of its descendants, and updates them. Those gone are unlisted. */
void tasks_scan(pid_t root, bool with_root);

/* Updates `state`, `core` and `is_32_bit`. */
void task_read_state(struct task *task);
double task_cpu_ns(const struct task *task);
struct progress task_progress(const struct task *task);

/* The call that a sleeping thread is in, or false. */
bool task_sleeps_in(const struct task *task, char name[CALL_NAME_SIZE], uint64_t arguments[6]);

/* Whether its latest call is one of these, which spaces separate. */
bool task_is_in(const struct task *task, const char *names);

/* Whether a signal for the whole process may be addressed to it. */
static inline bool takes_signals(const struct task *task) {
    return task->id == task->process || task->has_children;
}

#endif
