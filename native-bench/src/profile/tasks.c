#include "profile/tasks.h"

#include "machine/tree.h"
#include "profile/proc.h"
#include "system/clock.h"

#include <stdlib.h>
#include <string.h>

struct task *all_tasks;

struct task *task_find(pid_t id) {
    for (struct task *task = all_tasks; task; task = task->next)
        if (task->id == id)
            return task;
    struct task *task = malloc(sizeof *task);
    if (!task)
        abort();
    *task = (struct task){all_tasks, id, (pid_t)proc_value(id, "status", "Tgid"), .state = 'R',
                          .met_at = monotonic_ns()};
    return all_tasks = task;
}

void task_forget(struct task *task) {
    struct task **link = &all_tasks;
    while (*link != task)
        link = &(*link)->next;
    *link = task->next;
    exits_close(&task->exits);
    free(task->last_window);
    free(task);
}

static const char *own(const struct task *task, const char *file) {
    static char name[48];
    snprintf(name, sizeof name, "task/%d/%s", (int)task->id, file);
    return name;
}

void task_read_state(struct task *task) {
    double fields[STAT_FIELDS];
    task->state = proc_stat(task->process, own(task, "stat"), fields);
    task->core = (int)fields[STAT_CORE];
    task->is_32_bit = fields[STAT_STACK] > 0 && fields[STAT_STACK] < UINT32_MAX;
}

double task_cpu_ns(const struct task *task) {
    char *text = proc_text(task->process, own(task, "schedstat"));
    double ns = text ? strtod(text, NULL) : task->cpu_ns;
    free(text);
    return ns;
}

struct progress task_progress(const struct task *task) {
    double fields[STAT_FIELDS];
    struct usage io = {0};
    proc_stat(task->process, own(task, "stat"), fields);
    proc_add_io(task->process, own(task, "io"), &io);
    double sleeps = proc_value(task->id, "status", "voluntary_ctxt_switches");
    return (struct progress){task_cpu_ns(task), io.reads.calls + io.writes.calls,
                             fields[STAT_FAULTS], sleeps - task->stops};
}

bool task_sleeps_in(const struct task *task, char name[CALL_NAME_SIZE], uint64_t arguments[6]) {
    char *text = proc_text(task->process, own(task, "syscall"));
    bool known = text && text[0] >= '0' && text[0] <= '9';
    char *at = text;
    if (known)
        call_name(strtol(at, &at, 10), name);
    for (int i = 0; known && i < 6; i++)
        arguments[i] = strtoull(at, &at, 16);
    if (known && !strcmp(name, "restart_syscall") && task->name[0])
        memcpy(name, task->name, CALL_NAME_SIZE);
    free(text);
    return known;
}

bool task_is_in(const struct task *task, const char *names) {
    return line_has_word(names, task->name);
}

static void update(pid_t process, pid_t id, bool has_children, void *skipped) {
    if (process == *(pid_t *)skipped)
        return;
    struct task *task = task_find(id);
    double cpu_ns = task_cpu_ns(task);
    bool ran = cpu_ns > task->cpu_ns;
    if (ran || task->state != 'S' || task->recent_ns > 1000)
        task_read_state(task);
    task->recent_ns = task->recent_ns / 2 + most(0, cpu_ns - task->cpu_ns);
    task->ran_at = ran || task->state == 'R' ? monotonic_ns() : task->ran_at;
    task->cpu_ns = cpu_ns;
    exits_drain(&task->exits);
    task->listed = true;
    task->has_children = has_children;
}

void tasks_scan(pid_t root, bool with_root) {
    for (struct task *task = all_tasks; task; task = task->next)
        task->listed = false;
    proc_each_thread(root, update, &(pid_t){with_root ? 0 : root});
}
