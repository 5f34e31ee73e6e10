#include "profile/observe/proc.h"
#include "profile/observe/tracer.h"
#include "system/clock.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct tracer tracer;

struct task *task_find(pid_t id) {
    struct task *task = tracer.tasks;
    while (task && task->id != id)
        task = task->next;
    return task;
}

static void count_awake(int change) {
    tracer.awake += change;
    tracer.changed_at = monotonic_ns();
}

int open_clock(pid_t id) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/schedstat", (int)id);
    return open(path, O_RDONLY | O_CLOEXEC);
}

struct task *task_add(pid_t id) {
    struct task *task = task_find(id);
    if (task)
        return task;
    if (!(task = malloc(sizeof *task)))
        abort();
    *task = (struct task){tracer.tasks, id, (pid_t)proc_value(id, "status", "Tgid"),
                          .clock = open_clock(id), .call.number = OTHER_CALL};
    task->reading = task_read_clock(task);
    count_awake(1);
    return tracer.tasks = task;
}

void task_forget(struct task *task) {
    struct task **link = &tracer.tasks;
    while (*link != task)
        link = &(*link)->next;
    task_set_in_call(task, false);
    count_awake(-1);
    tracer.looking -= task->looks;
    *link = task->next;
    close(task->clock);
    free(task);
}

void task_set_in_call(struct task *task, bool in_call) {
    count_awake(task->in_call - in_call);
    task->in_call = in_call;
}

struct reading task_read_clock(const struct task *task) {
    char text[80] = "";
    char *at = text;
    if (pread(task->clock, text, sizeof text - 1, 0) <= 0)
        return task->reading;
    struct reading reading = {.cpu_ns = (double)strtoull(at, &at, 10)};
    reading.queued_ns = (double)strtoull(at, &at, 10);
    reading.turns = (double)strtoull(at, &at, 10);
    return reading;
}
